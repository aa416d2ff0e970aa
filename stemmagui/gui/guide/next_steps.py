"""What was made of a file, and what the editor can usefully do next."""

from collections.abc import Iterator
from typing import Literal

from stemmagui.analysis.registry import METHODS
from stemmagui.analysis.result import Result
from stemmagui.api.standings import standing_of
from stemmagui.model.source import Source
from stemmagui.model.standing import SETTLED
from stemmagui.project.state import Project

Step = Literal["dates", "text", "root", "edition"]

_TOLD = 4


def guesses(source: Source) -> str:
    """The first things that were skipped, and the first that were guessed."""
    told = []
    for kind in "skipped", "guessed":
        if texts := [notice.text for notice in source.notices if notice.kind == kind]:
            rest = len(texts) - _TOLD
            told += [f"{kind.capitalize()}:", *texts[:_TOLD], *[f"And {rest:,} more."] * (rest > 0)]
    return " ".join(told) or "Nothing was guessed or skipped."


def next_steps(project: Project, result: Result | None) -> Iterator[Step]:
    """Those that are still open, the least work first."""
    source = project.displayed()
    if not source.collation:
        return
    standing = standing_of(project, result)
    rooting = standing and standing.rooting
    if standing and standing.stemma.rooted and not (rooting and rooting.probability < SETTLED):
        yield "edition"
        return
    if METHODS[project.recipe.method].roots:
        if not any(record.date for record in source.catalogue.values()):
            yield "dates"
        if not source.edition and not source.collation.coded:
            yield "text"
    if standing:
        yield "root"
