"""Corrected words and split cells, and the places that splitting adds."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stemmagui.model.errors import StemmaError
from stemmagui.model.source import Source
from stemmagui.model.stemma import Link
from stemmagui.model.verdicts import Verdict
from stemmagui.project.judgements import Decision
from stemmagui.project.ledger import ledger, withdrawn
from stemmagui.project.reloading import reloaded
from stemmagui.project.state import Project
from stemmagui.report.preface import method_paragraph
from tests.letters import collation_of, stemma_of, texts_of

TEXTS = {"A": "in ab c - e", "B": "in ax c d e", "C": "in ? c d y"}


def project_of(*decisions, **texts):
    project = Project(Source("test", collation_of(**texts or TEXTS)))
    for decision in decisions:
        project = project.with_decision(decision)
    return project


def cut(place, *cuts, adds_place=True):
    pieces = tuple(tuple(text.split("|")) for text in cuts)
    return Decision("divide", place, place + 2, cuts=pieces, adds_place=adds_place)


def correction(siglum, place, old, new):
    return Decision("correct", place, place + 1, (siglum,), (old, new))


def shown(project):
    return list(texts_of(project.displayed().collation).values())


@pytest.mark.parametrize(
    ("decision", "expected", "said"),
    [
        (correction("B", 1, "ax", "ab"), "in ab c d e", "B at 2 is corrected from “ax” to “ab”"),
        (correction("B", 3, "d", ""), "in ax c - e", "B at 4 is corrected from “d” to an omission"),
        (
            correction("C", 1, "", "new"),
            "in new c d y",
            "C at 2 is corrected from no word to “new”",
        ),
    ],
)
def test_a_correction_reaches_the_methods_and_the_report(decision, expected, said):
    project = project_of(decision)
    assert texts_of(project.judged().collation) == TEXTS | {decision.witnesses[0]: expected}
    assert said in method_paragraph(project, None)
    assert texts_of(project.source.collation) == TEXTS


def test_a_correction_never_lands_on_another_word():
    project = project_of(Decision("right", 2, 3, ("A",)), correction("A", 3, "c", "k"))
    assert shown(project)[0] == "in ab - k e"
    assert shown(project.without_decisions([0]))[0] == TEXTS["A"]


def test_a_cell_is_split_into_the_empty_one_after_it():
    project = project_of(
        cut(0, "in|principio", adds_place=False), A="inprincipio -", B="in principio"
    )
    assert shown(project) == ["in principio", "in principio"]


def test_a_split_that_would_overwrite_a_word_is_refused():
    with pytest.raises(StemmaError, match="must be empty"):
        project_of(cut(0, "a|b", adds_place=False), A="ab -", B="ab c")


def test_an_added_place_keeps_its_locus_and_lacunae():
    collation = project_of(cut(1, "a|b", "a|x")).judged().collation
    assert list(texts_of(collation).values()) == ["in a b c - e", "in a x c d e", "in ? ? c d y"]
    assert collation.loci == ("1", "2", "2", "3", "4", "5")


def test_all_that_names_a_place_follows_its_words_when_one_is_added_and_withdrawn():
    draft = replace(stemma_of("aA aB aC"), contamination=(Link("A", "B", stretches=((2, 5),)),))
    before = project_of(Decision("exclude", 0, 2, ("A",)), Decision("trivial", 3, 4))
    before = replace(before, draft=draft).with_verdict(Verdict(4, "y", False))
    after = before.with_decision(cut(1, "a|b", "a|x"))
    judged = after.judged()
    assert list(texts_of(judged.collation).values())[:2] == ["? ? ? c d e", "in a x c d e"]
    assert judged.verdicts == (Verdict(5, "y", False),)
    assert after.draft.contamination[0].stretches == ((3, 6),)
    assert [line.text for line in ledger(after)][1:] == [
        "the variation at 4 is trivial",
        "the cells at 2 are split as “a | b” and “a | x”, which adds a place",
        "“y” at 5 is an error",
    ]
    # What was decided about the added place goes with it.
    after = after.with_decision(correction("B", 2, "x", "z")).with_verdict(Verdict(2, "b", True))
    assert withdrawn(after, [ledger(after)[2]]) == before


def test_an_earlier_shift_does_not_use_a_later_place():
    project = project_of(Decision("right", 0, 1, ("A",)), A="a b c -", B="x yz w v")
    assert shown(project.with_decision(cut(1, "y|z"))) == ["- a - b c", "x y z w v"]


def test_corrections_and_splits_follow_their_words_through_a_reload():
    project = project_of(cut(1, "a|b", "a|x"), correction("B", 2, "x", "b"))
    project = project.with_verdict(Verdict(5, "y", False))
    longer = {siglum: f"t u {text}" for siglum, text in TEXTS.items()}
    after, dropped = reloaded(project, Source("new", collation_of(**longer)))
    assert (shown(after), dropped) == ([f"t u {text}" for text in shown(project)], [])
    assert after.verdicts == (Verdict(7, "y", False),)


def test_what_was_mended_in_the_file_itself_is_not_mended_twice():
    project = project_of(correction("C", 4, "y", "z"), cut(1, "a|x"), correction("A", 3, "c", "k"))
    mended = {"A": "in ab c - e", "B": "in a c d e", "C": "in ? c d z"}
    after, dropped = reloaded(project, Source("new", collation_of(**mended)))
    assert shown(after) == ["in ab k - e", "in a c d e", "in ? c d z"]
    assert [line.split(": ")[1] for line in dropped] == ["these cells have changed in the file"] * 2


STEPS = st.lists(
    st.tuples(st.sampled_from(["cut", "left", "right", "correct"]), st.integers(0, 99)), max_size=8
)


@settings(max_examples=150)
@given(STEPS, st.integers(0, 99))
def test_any_decisions_equal_their_replay_on_one_table_after_another(steps, withdrawal):
    project = project_of(A="abcd efgh - ijkl mnop", B="abcd - efgh ijkl mnox")
    table = project.source
    for kind, number in steps:
        place = number % project.places
        word = table.collation.cell(0, place)
        word = word if isinstance(word, str) else ""
        decision = Decision(kind, place, place + 1, ("A",))
        if kind == "correct":
            decision = correction("A", place, word, word + "z")
        elif kind == "cut":
            decision = cut(place, f"{word[:1]}|{word[1:]}", adds_place=number < 70)
        with suppress(StemmaError):
            if decision.fits(project.places + decision.adds_place):
                project = project.with_decision(decision)
                table = Project(table).with_decision(decision).displayed()
    assert shown(project) == shown(Project(table))
    again, dropped = reloaded(project, replace(project.source))
    assert (again.judgements, dropped) == (project.judgements, [])
    fewer = project.without_decisions([withdrawal % max(len(steps), 1)])
    assert fewer.judged().collation.places == fewer.places
    assert all(decision.fits(fewer.places) for decision in fewer.judgements.decisions)
    assert fewer.displayed().collation.text(1).replace(" ", "") == "abcdefghijklmnox"
