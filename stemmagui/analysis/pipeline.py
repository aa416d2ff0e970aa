"""Runs a recipe on a source."""

import pkgutil
import platform
import zlib
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from stemmagui.analysis.canonical_order import CanonicalOrder, canonical_order
from stemmagui.analysis.distances import distances_of, unknown_pairs
from stemmagui.analysis.excerpting import extant_part, renumbered
from stemmagui.analysis.preparing import Prepared, prepare, suited
from stemmagui.analysis.provenance import input_checksum
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import METHODS
from stemmagui.analysis.result import Result
from stemmagui.methods.task import Inference, Task
from stemmagui.model.collation import Collation
from stemmagui.model.derived import derived
from stemmagui.model.distances import Distances
from stemmagui.model.source import Source
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job
from stemmagui.trees.unknown_distances import estimated
from stemmagui.version import __version__

VERSIONS = {
    "stemmagui": __version__,
    "python": platform.python_version(),
    "numpy": np.__version__,
    "zlib": zlib.ZLIB_RUNTIME_VERSION,
}


def analyse(
    source: Source,
    recipe: Recipe,
    job: Job | None = None,
    preview: Callable[[Stemma], None] = lambda _: None,
    prepared: Prepared | None = None,
) -> Result:
    """`preview` may be given a first stemma. `prepared` is for a sample of a normalised text."""
    job = job or Job()
    if source.collation and not prepared and (part := extant_part(source)) is not source:
        found = renumbered(analyse(part, recipe, job, preview), source.collation.extent.start)
        return replace(found, checksum=input_checksum(source, found.recipe.method))
    recipe, notices = suited(recipe, source)
    order = canonical_order(source)
    if source.collation:
        prepared = prepared or prepare(source.collation, recipe, job)
        first = _from_readings(source, prepared.imputed(recipe), order, recipe, job, preview)
        others = [
            _from_readings(
                source, prepared.imputed(recipe, draw), order, recipe, job, lambda _: None
            )
            for draw in range(1, recipe.draws if recipe.imputes else 1)
        ]
    else:
        assert source.distances
        first, others = _from_distances(source.distances, order, recipe, job), []
    return Result(
        recipe,
        input_checksum(source, recipe.method),
        VERSIONS,
        order.completed(first.stemma),
        first.distances,
        {name: float(value) for name, value in first.measures.items()},
        first.placements,
        tuple(order.completed(other.stemma) for other in others),
        notices + order.notices + first.notices,
        claims=order.completed_claims(first.claims, first.stemma),
    )


def _from_readings(
    source: Source,
    prepared: Prepared,
    order: CanonicalOrder,
    recipe: Recipe,
    job: Job,
    preview: Callable[[Stemma], None],
) -> Inference:
    method = METHODS[recipe.method]
    if method.from_distances:
        return _from_distances(distances_of(prepared.collation, recipe, job), order, recipe, job)
    if len(order.texts) == 2:
        return _two_texts(order)
    job.step("Building the stemma")
    task = Task(
        # The same values as last time, and so with whatever the method has kept on them.
        derived(prepared.collation, Collation.select, order.rows),
        derived(prepared.original, Collation.select, order.rows),
        recipe.seed,
        job,
        recipe.compressor,
        lambda stemma: preview(order.completed(stemma)),
        order.records(source.catalogue),
        source.edition,
        source.verdicts,
        source.archetype,
    )
    inference: Inference = pkgutil.resolve_name(method.code)(task)
    return inference


def _from_distances(
    distances: Distances, order: CanonicalOrder, recipe: Recipe, job: Job
) -> Inference:
    job.step("Building the tree")
    chosen = distances.select(order.rows)
    notices = unknown_pairs(chosen, "their distance is estimated through third witnesses")
    if len(order.texts) == 2:
        inference = _two_texts(order)
    else:
        infer = pkgutil.resolve_name(METHODS[recipe.method].code)
        inference = infer(replace(chosen, values=estimated(chosen.values)), recipe.seed, job)
    return replace(inference, distances=distances, notices=notices + inference.notices)


def _two_texts(order: CanonicalOrder) -> Inference:
    return Inference(Stemma.from_parents([order.witnesses[w] for w in order.rows], [-1, 0]))
