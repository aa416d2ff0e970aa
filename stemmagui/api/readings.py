"""A project's readings, as its judgements and its rules of spelling make them agree."""

from stemmagui.analysis.preparing import prepare
from stemmagui.api.heatmaps import NO_READINGS
from stemmagui.model.errors import NoAnswerError
from stemmagui.project.state import Project
from stemmagui.readings.apparatus import Apparatus
from stemmagui.runtime.job import Job


def apparatus_of(project: Project, job: Job | None = None) -> Apparatus:
    judged, displayed = project.judged().collation, project.displayed().collation
    if judged is None or displayed is None:
        raise NoAnswerError(NO_READINGS)
    return Apparatus(prepare(judged, project.recipe, job or Job()).collation, displayed)
