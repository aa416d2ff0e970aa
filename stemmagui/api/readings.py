"""A project's readings, as its judgements and its rules of spelling make them agree."""

from stemmagui.analysis.preparing import prepare
from stemmagui.api.heatmaps import NO_READINGS
from stemmagui.model.errors import NoAnswerError
from stemmagui.model.verdicts import Verdict
from stemmagui.project.judging import trivial_places
from stemmagui.project.state import Project
from stemmagui.readings.apparatus import Apparatus
from stemmagui.runtime.job import Job


def apparatus_of(project: Project, job: Job | None = None) -> Apparatus:
    judged, displayed = project.judged().collation, project.displayed().collation
    if judged is None or displayed is None:
        raise NoAnswerError(NO_READINGS)
    return Apparatus(prepare(judged, project.recipe, job or Job()).collation, displayed)


def binding_verdicts(project: Project, places: range) -> tuple[Verdict, ...]:
    """Those at these places, unless the variants there are trivial."""
    trivial = trivial_places(project.judgements)
    return tuple(v for v in project.all_verdicts() if v.place in places and v.place not in trivial)
