"""Running an analysis from the command line."""

import sys
from collections.abc import Sequence

from stemmagui.analysis.duration import long_run_warning
from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.provenance import stored_result
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.result import Result
from stemmagui.model.source import Source
from stemmagui.project.state import Project
from stemmagui.runtime.files import blaming
from stemmagui.runtime.job import Job


def warn_if_long(source: Source, recipe: Recipe) -> None:
    if warning := long_run_warning(source, recipe):
        print(f"{warning} Press Ctrl+C to stop.", file=sys.stderr)


def result_of(project: Project, stored: Sequence[Result], job: Job) -> Result:
    """The project's stored result for its recipe, or else a new one."""
    source = project.judged()
    with blaming(source.name):
        if result := stored_result(stored, source, project.recipe):
            return result
        warn_if_long(source, project.recipe)
        return analyse(source, project.recipe, job)
