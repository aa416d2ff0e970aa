import random
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.comparison.similarity import score
from stemmagui.formats.stemmata import read_stemma
from stemmagui.model.errors import NoAnswerError, StemmaError
from stemmagui.model.spanning import as_one_tree
from stemmagui.project import redrawing
from stemmagui.project.matching import suggestions, unmatched
from tests.stemmata import grown, outline, stemma

TREE = stemma("*1>*2:90 *2>A *2>B *1>*3:70 *3>C *3>*4:60 *4>D *4>E *1>F")


def same(found, descent, contamination=""):
    nameless = replace(found, lost=dict.fromkeys(found.lost, ""))
    return outline(nameless) == outline(stemma(descent, contamination))


def test_a_move_keeps_the_support_of_unchanged_groups_alone():
    found = redrawing.moved(TREE, "A", "*3")
    assert same(found, "*1>B *1>*3 *3>A *3>C *3>*4:60 *4>D *4>E *1>F")


def test_a_copy_can_descend_from_a_witness_or_join_a_branch():
    assert redrawing.moved(TREE, "*4", "F").groups["F"] == set("DEF")
    found = redrawing.moved(TREE, "F", "A", on_branch=True)
    assert same(found, "*1>*2 *2>*5 *5>A *5>F *2>B *1>*3:70 *3>C *3>*4:60 *4>D *4>E")


def test_a_named_lost_copy_outlives_its_second_copy():
    found = redrawing.moved(redrawing.named(TREE, "*2", " β "), "A", "F")
    assert found.label(found.link_above["B"].exemplar) == "β"


def test_an_ancestor_takes_the_place_of_its_exemplar():
    found = redrawing.made_ancestor(TREE, "C")
    assert same(found, "*1>*2:90 *2>A *2>B *1>C:70 C>*4:60 *4>D *4>E *1>F")
    assert same(redrawing.made_ancestor(stemma("A>B A>C"), "B"), "B>A A>C")


def test_building_from_nothing():
    tree = redrawing.star("ABCDE")
    tree = redrawing.with_hyparchetype(tree, ["A", "B"])
    tree = redrawing.with_hyparchetype(tree, ["A", "B", "C"])
    groups = {tree.label(name): "".join(sorted(tree.groups[name])) for name in tree.lost}
    assert groups == {"ω": "ABCDE", "α": "AB", "β": "ABC"}
    assert redrawing.without_branch(tree, tree.link_above["A"].exemplar).splits().keys() == {
        frozenset("DE")
    }


def test_a_hyparchetype_gathers_witnesses_from_several_branches():
    found = redrawing.with_hyparchetype(TREE, ["A", "C"])
    assert same(found, "*1>B *1>*5 *5>A *5>C *1>*4:60 *4>D *4>E *1>F")


def test_lettering_goes_from_the_top_down():
    found = redrawing.all_named(redrawing.named(TREE, "*3", "α"))
    assert found.lost == {"*1": "ω", "*2": "β", "*3": "α", "*4": "γ"}


def test_contamination_comes_and_goes():
    mixed = redrawing.with_contamination(TREE, "*2", "C")
    assert redrawing.without_contamination(mixed, mixed.contamination[0]) == TREE
    assert not redrawing.moved(mixed, "C", "*2").contamination
    hanging = stemma("*>A *>B", "A>C")
    assert same(redrawing.without_contamination(hanging, hanging.contamination[0]), "*>A *>B A>C")


def test_witnesses_come_and_go():
    assert same(redrawing.without_witness(stemma("*>A *>B B>C B>D"), "B"), "*>A *>*2 *2>C *2>D")
    assert same(redrawing.without_witness(stemma("*>A *>*2 *2>C *2>D"), "D"), "*>A *>C")
    clashing = redrawing.with_witness(TREE, "*2", "*2")
    assert clashing.groups[clashing.link_above["A"].exemplar] == {"A", "B", "*2"}


@pytest.mark.parametrize(
    ("operation", "arguments", "reason"),
    [
        (redrawing.moved, ("*3", "D"), "own copy"),
        (redrawing.with_contamination, ("D", "*3"), "own descendant"),
        (redrawing.with_contamination, ("*2", "A"), "already joined"),
        (redrawing.named, ("*2", "F"), "already called F"),
        (redrawing.without_branch, ("*1",), "no branch above"),
        (redrawing.with_sigla, ({"A": ["B"]},), "same siglum"),
    ],
)
def test_what_is_refused(operation, arguments, reason):
    with pytest.raises(StemmaError, match=reason):
        operation(TREE, *arguments)


@given(st.integers(0, 9999))
def test_any_edits_leave_one_stemma_with_all_its_witnesses(seed):
    dice, tree = random.Random(seed), grown(9, seed, contaminated=2)
    witnesses = set(tree.witnesses)
    for _ in range(15):
        one, other = dice.sample(tree.copies, 2)
        operation, *arguments = dice.choice(
            [
                (redrawing.moved, one, other, dice.random() < 0.5),
                (redrawing.made_ancestor, dice.choice(tree.witnesses)),
                (redrawing.without_branch, one),
                (redrawing.with_hyparchetype, [one, other][: dice.randint(1, 2)]),
                (redrawing.with_contamination, one, other),
                *((redrawing.without_contamination, link) for link in tree.contamination[:1]),
            ]
        )
        try:
            tree = operation(tree, *arguments)
        except StemmaError as error:
            assert any(word in str(error) for word in ("own", "no exemplar", "no branch", "joined"))
        assert set(tree.witnesses) == witnesses and len(as_one_tree(tree).tops) == 1


def test_a_label_for_two_manuscripts_is_split():
    reference, _ = read_stemma(Path(__file__).parents[1] / "cases/13a_grouped_reference.gv")
    estimate = stemma("*1>A *1>B *1>*2 *2>K2 *2>R2")
    with pytest.raises(NoAnswerError):
        score(estimate, reference)
    assert unmatched(reference, estimate.witnesses) == (["K2R2"], ["K2", "R2"])
    matched = redrawing.with_sigla(reference, suggestions(["K2R2"], ["K2", "R2"]))
    assert same(matched, "*x>A *x>*y *y>B *y>K2 *y>R2")
    assert len(score(estimate, matched).witnesses) == 4


def test_renaming_and_splitting_an_ancestor():
    found = redrawing.with_sigla(stemma("*>a *>BC BC>D"), {"a": ["A"], "BC": ["B", "C"]})
    assert same(found, "*>A *>*2 *2>B *2>C *2>D")


def test_suggestions_are_only_the_unambiguous():
    found = suggestions(["p_ant", "M²", "a", "Z"], ["P. Ant.", "M2", "A", "A'", "Y"])
    assert found == {"p_ant": ("P. Ant.",), "M²": ("M2",)}
