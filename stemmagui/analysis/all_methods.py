"""Every method on the same source."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from stemmagui.analysis.duration import long_run_warning
from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.preparing import unsuited
from stemmagui.analysis.provenance import stored_result
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import METHODS
from stemmagui.analysis.result import Result
from stemmagui.comparison.similarity import score
from stemmagui.model.errors import NoAnswerError
from stemmagui.model.source import Source
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job


@dataclass(frozen=True)
class MethodRun:
    recipe: Recipe
    result: Result | None = None
    score: float | None = None
    likeness: float | None = None
    """Sign similarity to the first method that gave a stemma."""
    reason: str = ""
    """Why there is no result."""


def run_all_methods(
    source: Source, recipe: Recipe, reference: Stemma | None, stored: Sequence[Result], job: Job
) -> Iterator[MethodRun]:
    """Each method's entry as soon as it is ready."""
    first = None
    for own in map(recipe.by, METHODS):
        if reason := unsuited(source, own.method) or long_run_warning(source, own):
            yield MethodRun(own, reason=reason)
            continue
        result = stored_result(stored, source, own) or analyse(source, own, job)
        first = first or result.stemma
        similarity = None
        with suppress(NoAnswerError):
            similarity = score(result.stemma, reference).similarity if reference else None
        yield MethodRun(result.recipe, result, similarity, score(result.stemma, first).similarity)


def disputed_groups(
    stemmata: Sequence[Stemma],
) -> tuple[list[tuple[frozenset[str], list[bool]]], int]:
    """The groups that not all have, with who has them, commonest first; and how many all have."""
    everyone = frozenset(stemmata[0].witnesses)
    splits = [stemma.splits() for stemma in stemmata]
    rows = [
        (min(side, everyone - side, key=len), [side in own for own in splits])
        for side in set[frozenset[str]]().union(*splits)
    ]
    disputed = [(group, found) for group, found in rows if not all(found)]
    disputed.sort(key=lambda row: (-sum(row[1]), len(row[0]), sorted(row[0])))
    return disputed, len(rows) - len(disputed)
