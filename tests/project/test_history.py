from contextlib import suppress
from dataclasses import replace
from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from stemmagui.model.errors import StemmaError
from stemmagui.model.verdicts import Verdict
from stemmagui.project.history import History
from stemmagui.project.judgements import Decision, DecisionKind
from stemmagui.project.ledger import ledger, withdrawn
from stemmagui.project.state import Project
from stemmagui.project.storage import project_bytes
from tests.project.whole import STEMMA, plain, whole_project

KINDS = (*get_args(DecisionKind), "witness", "verdict", "top", "withdraw", "hypothesis")
EDITS = st.lists(st.tuples(st.sampled_from(KINDS), st.integers(0, 4), st.integers(0, 99)))


def edited(project, kind, place, number):
    sigla, entries = project.mended().witnesses, ledger(project)
    siglum = sigla[number % len(sigla)]
    match kind:
        case "witness":
            return project.with_excluded(project.judgements.excluded_witnesses ^ {siglum})
        case "verdict":
            return project.with_verdict(Verdict(place, "ὁ", number % 2 == 0))
        case "top":
            return project.with_top(STEMMA, STEMMA.copies[place], True)
        case "withdraw":
            return withdrawn(project, entries[number % 3 :: 3])
        case "hypothesis":
            return project.with_hypothesis("Mine", STEMMA)
    readings = ("λόγος", "νόμος") if kind in ("same", "correct") else ()
    decision = Decision(kind, place, place + 2, (siglum,), readings)
    if kind == "divide":
        decision = Decision(kind, place, place + 2, cuts=(("ἐν", "ἀρχῇ"),), adds_place=True)
    with suppress(StemmaError):
        return project.with_decision(decision)
    return project


def state(project):
    return project_bytes(project), plain(project.judged())


@given(EDITS)
def test_undo_restores_every_state_and_redo_brings_it_back(edits):
    history = History(Project(whole_project()[0].source))
    states = [state(history.project)]
    for edit in edits:
        before = history.project
        history.do(edit[0], edited(before, *edit))
        if history.project is not before:
            states.append(state(history.project))
    for expected in reversed(states[:-1]):
        history.undo()
        assert state(history.project) == expected
    assert (history.undo_name, history.modified) == ("", False)
    for expected in states[1:]:
        history.redo()
        assert state(history.project) == expected
    assert history.redo_name == ""


def test_steps_are_named_and_a_new_edit_forgets_what_could_be_redone():
    first = whole_project()[0]
    history = History(first)
    history.do("Nothing", replace(first))
    history.do("Exclude a", first.with_excluded("a"))
    history.saved = history.project
    assert (history.undo_name, history.modified) == ("Exclude a", False)
    history.undo()
    assert (history.undo_name, history.redo_name, history.modified) == ("", "Exclude a", True)
    history.do("Drop the draft", replace(first, draft=None))
    assert history.redo_name == ""


def test_withdrawing_the_whole_ledger_leaves_the_source_as_it_was_read():
    project = whole_project()[0]
    bare = withdrawn(project, ledger(project))
    judged = bare.judged()
    assert judged.collation is project.source.collation
    assert (judged.edition, judged.verdicts) == (project.source.edition, ())
