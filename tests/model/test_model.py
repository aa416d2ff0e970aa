import pytest

from stemmagui.model.collation import Collation
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import natural_key
from stemmagui.model.stemma import Link, Stemma
from tests.traditions import collation


def test_an_omission_is_a_state_and_a_lacuna_is_none():
    assert collation(A="b a", B="- a", C="? ?", D="c a").states.T.tolist() == [
        [1, 0, -1, 2],
        [0, 0, -1, 0],
    ]


def test_invisible_differences_are_no_variants_but_are_kept():
    spellings = ["ἀρχῇ", "α\u0313ρχη\u0342\u0345", "ἀρ\xadχῇ\xa0"]
    table = Collation.from_texts("ABC", [[word] for word in spellings])
    assert not table.states.any()
    assert [table.cell(w, 0) for w in range(3)] == spellings


def test_sets_of_readings_follow_their_cell():
    either = frozenset({"lux", "lex"})
    table = Collation.from_texts("AB", [["a", "b"], ["c", either]])
    assert table.select([1, 0]).at_places([1, 1]).uncertain == {(0, 0): either, (0, 1): either}


def test_sigla_sort_as_people_sort_them():
    assert sorted(["L10", "b", "L2", "A", "a"], key=natural_key) == ["A", "a", "b", "L2", "L10"]


def test_a_repeated_siglum_is_refused():
    with pytest.raises(StemmaError, match="same siglum: A"):
        Collation.from_texts("ABA", [["x"]] * 3)


def test_circular_descent_is_refused():
    with pytest.raises(StemmaError, match="circle"):
        Stemma(tuple("ABC"), {}, (Link("A", "B"), Link("B", "A")))


def test_collapsing_dissolves_weak_groups_and_keeps_every_witness():
    descent = (
        *(Link("top", "x", 40), Link("x", "A"), Link("x", "B", 30), Link("B", "C")),
        *(Link("top", "y", 90), Link("y", "D"), Link("y", "E")),
    )
    lost = dict.fromkeys(["top", "x", "y"], "")
    weak = Stemma(tuple("ABCDE"), lost, descent, (Link("x", "E"),)).collapsed(50)
    assert weak.children["top"] == ["A", "B", "C", "y"]
    assert weak.contamination == (Link("top", "E"),)
    assert set(weak.lost) == {"top", "y"}
