"""The distances between witnesses that a recipe asks for."""

from dataclasses import replace

import numpy as np

from stemmagui.analysis.excerpting import extant_part
from stemmagui.analysis.preparing import prepare, suited
from stemmagui.analysis.recipe import Recipe
from stemmagui.metrics.mismatch import mismatch_distances
from stemmagui.metrics.ncd import compression_distances
from stemmagui.model.collation import Collation
from stemmagui.model.distances import Distances
from stemmagui.model.errors import Notice
from stemmagui.model.sigla import listed, natural_key
from stemmagui.model.source import Source
from stemmagui.runtime.job import Job


def measure(source: Source, recipe: Recipe, job: Job) -> tuple[Distances, tuple[Notice, ...]]:
    """The matrix alone, whatever the recipe's method."""
    source = extant_part(source)
    recipe, notices = suited(replace(recipe, method="nj"), source)
    if source.collation is None:
        assert source.distances
        return source.distances, notices
    prepared = prepare(source.collation, recipe, job).imputed(recipe)
    distances = distances_of(prepared.collation, recipe, job)
    return distances, notices + unknown_pairs(distances, "their distance is left empty")


def distances_of(collation: Collation, recipe: Recipe, job: Job) -> Distances:
    """For a collation that is already normalised and imputed."""
    shared_only = recipe.missing == "overlap"
    if recipe.distance == "ncd":
        return compression_distances(collation, recipe.compressor, shared_only, job)
    if recipe.distance == "mismatch":
        return mismatch_distances(collation, shared_only, job)
    from stemmagui.metrics.strings.witnesses import string_distances

    return string_distances(collation, recipe.distance, shared_only, job)


def unknown_pairs(distances: Distances, consequence: str) -> tuple[Notice, ...]:
    pairs = np.argwhere(np.triu(np.isnan(distances.values)))
    if not len(pairs):
        return ()
    names = ("–".join(sorted((distances.witnesses[w] for w in p), key=natural_key)) for p in pairs)
    count = "One pair shares" if len(pairs) == 1 else f"{len(pairs):,} pairs share"
    return (Notice(f"{count} no text, so {consequence}: {listed(names, 6)}."),)
