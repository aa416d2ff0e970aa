import gc
import weakref

from stemmagui.analysis.preparing import prepare
from stemmagui.analysis.recipe import Recipe
from stemmagui.model.derived import derived
from stemmagui.model.source import Source
from stemmagui.project.judgements import Decision
from stemmagui.project.state import Project
from stemmagui.readings.evidence import evidence
from stemmagui.readings.searching import find
from stemmagui.runtime.job import Job
from tests.letters import collation_of


def test_each_owner_keeps_its_last_answer_whatever_the_aids():
    first, second, calls = collation_of(A="a"), collation_of(A="a"), []

    def work(owner, number, aid):
        calls.append(number)
        return 2 * number

    asked = (first, 1), (second, 2), (first, 1), (first, 3), (second, 2), (first, 1)
    answers = [derived(owner, work, number, aid=object()) for owner, number in asked]
    assert (answers, calls) == ([2, 4, 2, 6, 4, 2], [1, 2, 3, 1])


def test_all_that_was_derived_goes_with_its_project_at_once():
    project = Project(Source("test", collation_of(A="ab-", B="ab-", C="xyz", D="xbz")))
    project = project.with_decision(Decision("lacuna", 2, 3)).with_excluded("D")
    judged = project.with_decision(Decision("trivial", 1, 2)).judged().collation
    compared = prepare(judged, Recipe(), Job()).collation
    assert evidence(compared, "AB").supporting and len(find(judged, "x"))
    watched = [weakref.ref(each) for each in (project.source.collation, judged, compared)]
    gc.disable()
    try:
        del project, judged, compared
        assert [each() for each in watched] == [None] * 3
    finally:
        gc.enable()
