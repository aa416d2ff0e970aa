"""What was made of a file, and what the editor can usefully do next."""

from collections.abc import Iterator
from typing import Literal

from stemmagui.analysis.registry import METHODS
from stemmagui.analysis.result import Result
from stemmagui.api.standings import standing_of
from stemmagui.model.source import Source
from stemmagui.model.standing import FIRM
from stemmagui.model.wording import counted
from stemmagui.project.state import Project

Step = Literal["dates", "text", "root", "edition"]


def guesses(source: Source) -> str:
    """What was skipped, or else guessed, with the count of the rest."""
    told = [
        f"{kind.capitalize()}: {notice.text}"
        for kind in ("skipped", "guessed")
        for notice in source.notices
        if notice.kind == kind
    ]
    if len(told) > 1:
        return f"{counted(len(told), 'point')} to check. {told[0]}"
    return told[0] if told else "Nothing was guessed or skipped."


def next_steps(project: Project, result: Result | None) -> Iterator[Step]:
    """Those that are still open, the least work first."""
    source = project.displayed()
    if not source.collation:
        return
    standing = standing_of(project, result)
    rooting = standing and standing.rooting
    if standing and standing.stemma.rooted and not (rooting and rooting.probability < FIRM):
        yield "edition"
        return
    if METHODS[project.recipe.method].roots:
        if not any(record.date for record in source.catalogue.values()):
            yield "dates"
        if not source.edition and not source.collation.coded:
            yield "text"
    if standing:
        yield "root"
