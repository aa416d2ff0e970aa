"""A project's stemma turned into the texts of its copies."""

from dataclasses import replace

from stemmagui.analysis.result import Result
from stemmagui.api.readings import apparatus_of
from stemmagui.model.claims import Rooting
from stemmagui.model.errors import NoAnswerError
from stemmagui.model.letters import lettered
from stemmagui.model.stemma import Stemma
from stemmagui.project.judging import trivial_places
from stemmagui.project.state import Project
from stemmagui.recension.archetype import archetype_of
from stemmagui.recension.texts import Recension
from stemmagui.runtime.job import Job


def needs_inference(project: Project) -> bool:
    """Not if the editor has drawn the stemma, nor if there is only one that the texts allow."""
    return not project.draft and len(project.displayed().witnesses) > 2


def recension_of(project: Project, result: Result | None, job: Job | None = None) -> Recension:
    """On the stemma as shown. It takes a `result` if it `needs_inference`."""
    job, stemma = job or Job(), project.drawn(result.stemma if result else None)
    apparatus = apparatus_of(project, job)
    if stemma is None and not needs_inference(project):
        few = apparatus.spelt.witnesses
        stemma = replace(Stemma.from_parents(few, [len(few)] * len(few) + [-1]), rooted=True)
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
