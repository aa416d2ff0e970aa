"""The reconstructed texts as rows of the collation table."""

from collections.abc import Mapping
from typing import NamedTuple

from stemmagui.analysis.result import Result
from stemmagui.api.recensions import recension_of
from stemmagui.project.state import Project
from stemmagui.recension.proof import branches
from stemmagui.recension.texts import CopyText
from stemmagui.runtime.job import Job


class Reconstructions(NamedTuple):
    lost: tuple[CopyText, ...] = ()
    restored: Mapping[str, CopyText] = {}
    """The witnesses that have lacunae."""


def reconstructions(project: Project, result: Result | None, job: Job) -> Reconstructions:
    recension = recension_of(project, result, job)
    stemma, coverage = recension.stemma, recension.apparatus.spelt.coverage_of
    names = [name for name in branches(recension) if coverage.get(name, 0) < 1]
    texts = dict(zip(names, recension.copies(names, job), strict=True))
    return Reconstructions(
        tuple(text for name, text in texts.items() if name in stemma.lost),
        {name: text for name, text in texts.items() if name not in stemma.lost},
    )
