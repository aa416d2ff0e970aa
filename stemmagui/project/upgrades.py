"""Brings the stored form of a project, or of a run, from one version of the format to the next.

A step changes plain JSON in place. It uses none of today's classes, which will have moved on.
A field that a step leaves out takes its default.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

Stored = dict[str, Any]


class Step(NamedTuple):
    project: Callable[[Stored], None]
    run: Callable[[Stored], None] = lambda _: None


def _project_1_to_2(project: Stored) -> None:
    """The years of the figure's style become the editor's entries in the catalogue."""
    years = project["style"].pop("dates")
    project["source"]["catalogue"] = [
        [siglum, {"date": {"earliest": year, "latest": year}}] for siglum, year in years
    ]
    project["cataloguing"] = {"entered": [[siglum, ["date"]] for siglum, _ in years]}


STEPS = {1: Step(_project_1_to_2)}
"""By the version that a step starts from."""

VERSION = max(STEPS) + 1


def steps_from(version: int) -> list[Step]:
    return [STEPS[old] for old in range(version, VERSION)]
