"""A project's stemma turned into the texts of its copies."""

from stemmagui.analysis.result import Result
from stemmagui.api.readings import apparatus_of
from stemmagui.model.claims import Rooting
from stemmagui.model.errors import NoAnswerError
from stemmagui.model.letters import lettered
from stemmagui.project.judging import trivial_places
from stemmagui.project.state import Project
from stemmagui.recension.archetype import archetype_of
from stemmagui.recension.texts import Recension
from stemmagui.runtime.job import Job


def recension_of(project: Project, result: Result | None, job: Job | None = None) -> Recension:
    """On the stemma as shown. Without a `result` it takes the draft."""
    job, stemma = job or Job(), project.drawn(result.stemma if result else None)
    apparatus = apparatus_of(project, job)
    if stemma is None:
        raise NoAnswerError("There is no stemma to reconstruct the text on.")
    if set(stemma.witnesses).isdisjoint(apparatus.spelt.witnesses):
        raise NoAnswerError("The stemma has none of the collation’s witnesses.")
    archetype = archetype_of(apparatus, lettered(stemma), _rooting(project, result), job)
    verdicts, trivial = project.all_verdicts(), trivial_places(project.judgements)
    return Recension(apparatus, archetype, verdicts, project.choices, trivial)


def _rooting(project: Project, result: Result | None) -> Rooting | None:
    """None if the top is the editor's own. A method that finds no root leaves it quite open."""
    if project.draft or project.top or not result:
        return None
    return result.claims.rooting or Rooting(0)
