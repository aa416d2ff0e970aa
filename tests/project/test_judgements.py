from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.model.collation import Collation
from stemmagui.model.distances import Distances
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import Source
from stemmagui.model.verdicts import Verdict
from stemmagui.project.judgements import Decision
from stemmagui.project.state import Project
from tests.letters import collation_of, stemma_of, texts_of


def project_of(*decisions, **texts):
    project = Project(Source("test", collation_of(**texts)))
    for decision in decisions:
        project = project.with_decision(decision)
    return project


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        (Decision("lacuna", 0, 6, ("A",)), "a ? b c ? d"),
        (Decision("omission", 3, 6, ("A",)), "a - b c - d"),
        (Decision("left", 2, 4, ("A",)), "a b c - ? d"),
        (Decision("left", 3, 4, ("A",)), "a b c - ? d"),
        (Decision("right", 0, 1, ("A",)), "- a b c ? d"),
        (Decision("right", 2, 3, ("A",)), "a - ? b c d"),
        (Decision("join", 0, 4, ("A",)), "a b c - - - ? d"),
        (Decision("join", 3, 5, ("A",)), "a - b ? ? d"),
    ],
)
def test_mending_shows_in_the_table_and_reaches_the_methods(decision, expected):
    project = project_of(decision, A="a-bc?d", B="a-bc?d")
    for source in project.displayed(), project.judged():
        assert texts_of(source.collation) == {"A": expected, "B": "a - b c ? d"}


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        (Decision("exclude", 1, 3), ["x ? ?", "y ? ?", "y ? ?", "? ? ?"]),
        (Decision("exclude", 0, 1, ("B",)), ["x x -", "? y z", "y y z", "? y y"]),
        (Decision("same", 0, 1, readings=("x", "y")), ["x x -", "x y z", "x y z", "? y y"]),
        (Decision("same", 2, 3, readings=("z", "")), ["x x z", "y y z", "y y z", "? y y"]),
        (Decision("trivial", 0, 3), ["y y z", "y y z", "y y z", "? y z"]),
    ],
)
def test_weighing_reaches_the_methods_and_leaves_the_words_visible(decision, expected):
    project = project_of(decision, A="xx-", B="yyz", C="yyz", D="?yy")
    assert list(texts_of(project.judged().collation).values()) == expected
    assert project.displayed() is project.source


def test_the_last_word_on_a_variant_holds():
    trivial, significant = Decision("trivial", 0, 2), Decision("significant", 1, 2)
    judged = project_of(trivial, significant, A="xx", B="yy", C="yy").judged().collation
    assert (texts_of(judged)["A"], judged.significant) == ("y x", {1})
    judged = project_of(significant, trivial, A="xx", B="yy", C="yy").judged().collation
    assert (texts_of(judged)["A"], judged.significant) == ("y y", set())


def test_a_split_witness_keeps_earlier_decisions_and_takes_later_ones_with_it():
    project = project_of(
        Decision("exclude", 0, 1, ("A",)),
        Decision("split", 2, 3, ("A",)),
        Decision("lacuna", 3, 4, ("A/2",)),
        A="abc-",
        B="abcd",
    )
    assert texts_of(project.judged().collation) == {
        "A/1": "? b ? ?",
        "A/2": "? ? c ?",
        "B": "a b c d",
    }
    withdrawn = project.with_excluded(["A/1"]).without_decisions([1]).judgements
    assert withdrawn.decisions == project.judgements.decisions[:1]
    assert not withdrawn.excluded_witnesses


@pytest.mark.parametrize(
    ("decision", "reason"),
    [
        (Decision("left", 0, 1, ("A",)), "no empty cell"),
        (Decision("lacuna", 0, 2), "no omission"),
        (Decision("split", 0, 1, ("A",)), "text before and after"),
        (Decision("split", 2, 3, ("A",)), "text before and after"),
    ],
)
def test_a_mending_that_cannot_be_done_is_refused_with_the_reason(decision, reason):
    with pytest.raises(StemmaError, match=reason):
        project_of(decision, A="ab?", B="abc")


def test_uncertain_readings_move_with_their_cells():
    either = frozenset(["x", "y"])
    collation = Collation.from_texts("AB", [["a", either, ""], ["a", "x", either]])
    project = Project(Source("test", collation)).with_decision(Decision("right", 1, 2, ("A",)))
    project = project.with_decision(Decision("split", 2, 3, ("A",)))
    assert project.judged().collation.uncertain == {(1, 2): either, (2, 2): either}


@given(
    st.text("abc-?", min_size=6, max_size=6), st.integers(0, 5), st.integers(1, 3), st.booleans()
)
def test_shifting_never_loses_or_reorders_words(text, start, length, right):
    decision = Decision("right" if right else "left", start, min(start + length, 6), ("A",))
    project = project_of(A=text)
    mended = replace(project, judgements=replace(project.judgements, decisions=(decision,)))
    assert mended.judged().collation.text(0) == project.source.collation.text(0)


def test_witnesses_layers_and_passages_go_out_and_come_back():
    source = Source("test", collation_of(A="abc", B="abd"), None, collation_of(Ac="abe"))
    project = Project(source).with_layers(["Ac"]).with_excluded(["B"])
    assert texts_of(project.judged().collation) == {"A": "a b c", "Ac": "a b e"}
    assert project.mended().witnesses == ("A", "B", "Ac")
    judgements = project.with_decision(Decision("exclude", 0, 3)).judgements
    project = replace(project, judgements=judgements.with_passage_included(range(1, 2)))
    assert texts_of(project.judged().collation)["Ac"] == "? b ?"


def test_witnesses_can_be_left_out_of_bare_distances():
    source = Source("test", distances=Distances(tuple("ABC"), 1 - np.eye(3)))
    assert Project(source).with_excluded("B").judged().distances.witnesses == ("A", "C")


def test_what_does_not_touch_the_texts_recomputes_nothing():
    project = project_of(Decision("trivial", 0, 1), A="x", B="y")
    judged = project.judged().collation
    assert project.with_verdict(Verdict(0, "x", True)).judged().collation is judged


def test_a_place_has_one_original():
    project = project_of(A="x", B="y", C="z")
    for verdict in Verdict(0, "x", True), Verdict(0, "z", False), Verdict(0, "y", True):
        project = project.with_verdict(verdict)
    assert project.verdicts == (Verdict(0, "z", False), Verdict(0, "y", True))


@pytest.mark.parametrize(
    ("copy", "on_branch", "sides"),
    [("c", False, ["ABF", "C", "DE"]), ("d", True, ["ABCF", "DE"]), ("E", False, ["ABCDF"])],
)
def test_the_top_survives_a_recomputation(copy, on_branch, sides):
    first = stemma_of("ab bA bB ac cC cd dD dE aG")
    # Its lost copies have other names, G is gone and F is new.
    second = stemma_of("cA cB cF ca aC ab bD bE")
    shown = project_of(A="x").with_top(first, copy, True, on_branch).shown(second)
    groups = (shown.groups[child] for child in shown.children[shown.tops[0]])
    assert sorted("".join(sorted(group)) for group in groups) == sides
    assert shown.rooted


def test_a_draft_is_shown_instead_and_can_be_hung_anew():
    draft, inferred = stemma_of("ab bA bB aC"), stemma_of("aA aB aC")
    project = replace(project_of(A="x"), draft=draft)
    assert project.shown(inferred) is draft
    assert project.with_top(draft, "b", False).shown(inferred).tops == ("b",)
