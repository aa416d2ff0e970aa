"""The editor's text, and the relations and verdicts that a file brings."""

from dataclasses import replace

import pytest

from stemmagui.analysis.provenance import input_checksum
from stemmagui.model.catalogue import Date, Record
from stemmagui.model.source import Source
from stemmagui.model.verdicts import Relation, Verdict
from stemmagui.project.judgements import Decision
from stemmagui.project.ledger import ledger, withdrawn
from stemmagui.project.state import Project
from stemmagui.report.preface import method_paragraph
from tests.letters import collation_of, texts_of

COLLATION = collation_of(A="ab c d e", B="ab x d f", C="ay x - g")
EDITED = Project(Source("test", COLLATION, edition=collation_of(Text="ab c q e")))
RELATIONS = (
    Relation(3, ("e", "f"), "orthographic"),
    Relation(3, ("f", "g"), "orthographic"),
    Relation(1, ("x", "c"), "grammatical"),
)
VERDICTS = Verdict(0, "ab", True), Verdict(0, "ay", False), Verdict(1, "c", True)
ANNOTATED = Project(Source("test", COLLATION, relations=RELATIONS, verdicts=VERDICTS))


def judged(project):
    return list(texts_of(project.judged().collation).values())


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        (Decision("join", 0, 2), "ab c - q e"),
        (Decision("divide", 0, 2, cuts=(("a", "b"),), adds_place=True), "a b c q e"),
        (Decision("divide", 2, 4, cuts=(("", "d"),), adds_place=True), "ab c q ? e"),
        (Decision("same", 1, 2, readings=("x", "c")), "ab x q e"),
        (Decision("trivial", 1, 3), "ab x d e"),
        (Decision("exclude", 0, 1), "? c q e"),
        (Decision("exclude", 0, 1, ("A",)), "ab c q e"),
        (Decision("correct", 1, 2, ("A",), ("c", "k")), "ab c q e"),
        (Decision("right", 1, 2, ("C",)), "ab c q e"),
        (Decision("split", 2, 3, ("B",)), "ab c q e"),
    ],
)
def test_the_editors_text_follows_what_is_decided_for_all_and_is_no_witness(decision, expected):
    source = EDITED.with_decision(decision).with_excluded("C").judged()
    assert texts_of(source.edition) == {"Text": expected}
    without = Project(Source("test", COLLATION)).with_decision(decision).with_excluded("C")
    assert source.collation.checksum == without.judged().collation.checksum


def test_a_text_that_the_editor_brought_stands_in_for_the_files_until_it_is_withdrawn():
    project = replace(EDITED, edition=collation_of(Mine="ay x d e"))
    assert texts_of(project.judged().edition) == {"Mine": "ay x d e"}
    assert [line.text for line in ledger(project)] == ["the editor’s text is “Mine”"]
    project = withdrawn(project, ledger(project))
    assert project == EDITED
    assert withdrawn(project, ledger(project)).judged().edition is None


def test_relations_count_as_the_same_reading_and_leave_the_words_visible():
    assert judged(ANNOTATED) == ["ab x d e", "ab x d e", "ay x - e"]
    assert ANNOTATED.displayed().collation is COLLATION


def test_each_kind_is_one_line_and_can_be_switched_off():
    lines = ledger(ANNOTATED)
    assert [line.text for line in lines] == [
        "the readings that the file relates as “grammatical” are the same, at 1 place",
        "the readings that the file relates as “orthographic” are the same, at 1 place",
        "the file’s verdicts on readings hold, at 2 places",
    ]
    project = withdrawn(ANNOTATED, lines[1:])
    assert (judged(project), project.judged().verdicts) == (
        ["ab x d e", "ab x d f", "ay x - g"],
        (),
    )
    paragraph = method_paragraph(project, None)
    assert lines[0].text in paragraph
    assert "not followed: “orthographic”, “verdicts”." in paragraph


def test_a_significant_place_overrules_the_files_relations():
    assert judged(ANNOTATED.with_decision(Decision("significant", 1, 2)))[0] == "ab c d e"


def test_verdicts_are_put_in_the_words_of_the_judged_collation():
    assert ANNOTATED.judged().verdicts == (*VERDICTS[:2], Verdict(1, "x", True))
    assert ANNOTATED.with_decision(Decision("trivial", 0, 2)).judged().verdicts == ()


def test_the_editors_verdicts_overrule_the_files():
    project = ANNOTATED.with_switched_off(["grammatical"])
    turned = project.with_verdict(Verdict(0, "ay", True)).with_verdict(Verdict(1, "c", False))
    assert turned.judged().verdicts == turned.verdicts
    added = project.with_verdict(Verdict(1, "x", False))
    assert added.judged().verdicts == (*VERDICTS, Verdict(1, "x", False))


def test_the_files_judgements_follow_their_places_and_lapse_in_joined_cells():
    split = Decision("divide", 0, 2, cuts=(("a", "y"),), adds_place=True)
    project = ANNOTATED.with_decision(split)
    assert judged(project) == ["ab - x d e", "ab - x d e", "a y x - e"]
    assert project.judged().verdicts[-1] == Verdict(2, "x", True)
    assert ANNOTATED.with_decision(Decision("join", 1, 3)).judged().verdicts == VERDICTS[:2]


def test_the_parts_of_a_split_witness_have_its_date():
    record = Record(Date(1100, 1199))
    project = Project(Source("test", COLLATION, catalogue={"B": record}))
    catalogue = project.with_decision(Decision("split", 2, 3, ("B",))).judged().catalogue
    assert catalogue["B/1"] == catalogue["B/2"] == record


def test_all_that_a_method_may_read_is_in_the_checksum():
    plain = Project(Source("test", COLLATION))
    projects = (
        plain,
        EDITED,
        replace(EDITED, edition=collation_of(Text="ay x d e")),
        plain.with_verdict(Verdict(0, "ab", True)),
        plain.with_verdict(Verdict(0, "ab", False)),
        Project(Source("test", COLLATION, catalogue={"B": Record(Date(1100, 1199))})),
    )
    assert len({input_checksum(project.judged()) for project in projects}) == len(projects)
    assert input_checksum(EDITED.with_switched_off(["edition"]).judged()) == COLLATION.checksum
