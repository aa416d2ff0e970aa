"""What a result was made from and by, and so whether it still holds."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from stemmagui.analysis.preparing import suited
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import METHODS
from stemmagui.analysis.result import Result
from stemmagui.model.catalogue import Record
from stemmagui.model.errors import Notice
from stemmagui.model.source import Source
from stemmagui.model.wording import counted
from stemmagui.version import __version__


def input_checksum(source: Source, method: str = Recipe.method) -> str:
    """Of the texts and, if the method finds the root, of all that the editor knows of that."""
    if source.collation:
        texts = source.collation.checksum
    else:
        values = np.ascontiguousarray(source.distances.values if source.distances else (), "<f8")
        texts = hashlib.sha256("\0".join(source.witnesses).encode() + values.tobytes()).hexdigest()
    if not METHODS[method].roots:
        return texts
    known: list[object] = [
        (siglum, record.kind, record.date and record.date.bounds)
        for siglum in source.witnesses
        if (record := source.catalogue.get(siglum)) and (record.date or record.kind != Record.kind)
    ]
    known += sorted((v.place, v.reading, v.original) for v in source.verdicts)
    if source.edition:
        known.append(replace(source.edition, witnesses=("",)).checksum)
    if choice := source.archetype:
        known.append((choice.sides, choice.on_branch))
    return hashlib.sha256(json.dumps([texts, known]).encode()).hexdigest() if known else texts


def release_of(result: Result) -> str:
    return result.versions.get("stemmagui", "of an unknown version")


def is_current(result: Result) -> bool:
    """Another release may find another stemma for the same texts and recipe."""
    return release_of(result) == __version__


def run_key(result: Result) -> tuple[str, Recipe, str]:
    """A later run takes the place of an earlier one with the same key."""
    return result.checksum, result.recipe, release_of(result)


def other_releases(results: Iterable[Result]) -> tuple[Notice, ...]:
    counts = Counter(release_of(run) for run in results if not is_current(run))
    return tuple(
        Notice(
            f"The project keeps {counted(count, 'result')} of StemmaGUI {release}. "
            f"This release, {__version__}, infers its own stemma, which may differ."
        )
        for release, count in counts.items()
    )


def stored_result(results: Iterable[Result], source: Source, recipe: Recipe) -> Result | None:
    """This release's result of this very analysis, if it is among these."""
    recipe = suited(recipe, source)[0]
    wanted = input_checksum(source, recipe.method), recipe
    return next(
        (run for run in results if is_current(run) and (run.checksum, run.recipe) == wanted), None
    )
