"""What a run claims of the stemma as the project shows it."""

from dataclasses import replace

from stemmagui.analysis.result import Result
from stemmagui.model.standing import Standing
from stemmagui.project.state import Project


def standing_of(project: Project, result: Result | None) -> Standing | None:
    """None without a stemma. An edited one has no claims, and one that is rehung no rooting."""
    stemma = project.shown(result.stemma if result else None)
    if stemma is None:
        return None
    if project.draft or not result:
        return Standing(stemma, chosen=stemma.rooted and bool(project.archetype))
    inferred = Standing.of(stemma, result.claims)
    return replace(inferred, chosen=stemma.rooted, rooting=None) if project.top else inferred
