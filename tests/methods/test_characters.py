import numpy as np
import pytest

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import characters_of
from stemmagui.methods.stemma.events import EventKind
from stemmagui.runtime.job import Job
from tests.traditions import collation, random_words


def characters(**texts):
    table = collation(**texts)
    return characters_of(table, table, Job())


def patterns(**texts):
    return sorted("".join("01?"[state] for state in row) for row in characters(**texts).states)


def test_a_skipped_line_or_a_transposition_is_one_event():
    assert patterns(A="a b c d e", B="a - - - e", C="a b c d e") == ["010"]
    assert patterns(A="rex est", B="est rex", C="rex est") == ["010"]


def test_a_variant_of_a_variant_shows_its_source():
    assert patterns(A="deus", B="deus", C="deus", D="deum", E="meum") == ["00001", "00011"]


def test_an_omission_or_lacuna_hides_a_variant():
    assert patterns(A="lux", B="lux", C="rosa", D="-", E="?") == ["0001?", "001??"]


@pytest.mark.parametrize(
    ("others", "own", "kind", "places"),
    [
        ("a b c d e", "a - c d e", EventKind.GAP, (1, 2)),
        ("a b c d e", "a - - - e", EventKind.PASSAGE, (1, 4)),
        ("a - - - e", "a b c d e", EventKind.PASSAGE, (1, 4)),
        ("a rosa e", "a lux e", EventKind.WORD, (1, 2)),
        ("a rosa alba", "a lux noua", EventKind.PASSAGE, (1, 3)),
        ("a rosa e", "a rota e", EventKind.LETTERS, (1, 2)),
    ],
)
def test_each_change_has_its_kind_and_its_places(others, own, kind, places):
    found = characters(A=others, B=others, C=own)
    assert (*found.kinds, *found.starts, *found.stops) == (kind, *places)


def test_a_loss_is_inherited_only_if_its_bounds_are_the_same():
    def lacking(start):
        return " ".join(["x"] * start + ["?"] * (60 - start))

    texts = {
        "A": lacking(60),
        "B": lacking(30),
        "C": lacking(30),
        "D": lacking(35),
        "E": lacking(9),
    }
    assert patterns(**texts, F=lacking(60)) == ["0110?0"]


def test_a_habit_counts_about_once_and_as_spelling():
    words = [f"{word}ae" for word in random_words(30, letters="bcdfg")]
    plain, habit = " | ".join(words), " | ".join(words).replace("ae", "e")
    found = characters(A=plain, B=plain, C=plain, D=habit, E=habit)
    assert len(found.kinds) == 30 and set(found.kinds) == {EventKind.SPELLING}
    assert found.independence.sum() == pytest.approx(30 ** (1 - constants.ECHO))


@pytest.mark.parametrize(
    ("others", "own", "hints"),
    [
        ("in arce alta manet", "in arce - manet", ["omission"]),
        ("rex est et dux est hic", "rex est - - - hic", ["omission", "same ending"]),
        ("rosa alba rosa", "rosa alba rofa", []),
    ],
)
def test_the_likely_innovation_has_the_hint_whichever_side_is_the_rarer(others, own, hints):
    expected = sum(constants.HINTS[name] for name in hints)
    assert characters(A=others, B=others, C=own).hints.sum() == pytest.approx(expected)
    assert characters(A=own, B=own, C=others).hints.sum() == pytest.approx(-expected)


def test_one_exchange_is_one_sort_whichever_way_it_runs():
    common = "hath | hath | has | lux"
    sorts = characters(A=common, B=common, C="has | has | hath | rosa").sorts.tolist()
    assert sorts[0] == sorts[1] == -sorts[2] != 0 and sorts[3] == 0


def test_a_doubled_word_is_the_later_reading():
    found = characters(A="in arce - manet", B="in arce - manet", C="in arce arce manet")
    assert np.sign(found.hints).tolist() == [1]
