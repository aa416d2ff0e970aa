"""The cases of tests/cases/CASES.md, as far as they concern reading."""

import pytest

from stemmagui.formats.reading import read_source
from stemmagui.model.errors import FileError
from stemmagui.model.source import ImportSettings
from tests.sources import CASES, said, texts


def case(number, **settings):
    return read_source([next(CASES.glob(f"{number}_*"))], ImportSettings(**settings))


@pytest.mark.parametrize(
    ("number", "right"),
    [
        (
            "01",
            {
                "A": "in principio erat uerbum",
                "B": "in - erat uerbum",
                "C": "in ? erat uerbum",
                "D": "in ? fuit uerbum",
            },
        ),
        (
            "02",
            {
                "A": "arma uirumque cano Troiae",
                "B": "arma uirosque canto Troiae",
                "F1": "arma uirosque ? ?",
                "F2": "? ? cano Troiae",
            },
        ),
        (
            "03",
            {
                "A": "gallia est omnis diuisa in partes tres",
                "B": "gallia est omnis diuersa in partes tres",
                "C": "gallia ? ? ? ? partes tres",
            },
        ),
        (
            "04",
            {
                "A": "quo usque tandem abutere Catilina",
                "B": "quo - tandem abutere Catilina",
                "F": "? ? tandem tu abutere ?",
            },
        ),
        ("05", {"A": "lex in - lucet", "B": "lex in tenebris lucet"}),
        ("06", {"A": "λογος θεου", "B": "νομος κυριου"}),
        ("07a", {"A": "rex", "B": "rex", "C": "lex"}),
        ("07b", {"A": "rex", "B": "rex", "C": "lex"}),
        (
            "10",
            {
                "A": "sol luna stella -",
                "B": "sol - stella -",
                "C": "sal luna scala -",
                "D": "sal ? scala caeli",
            },
        ),
    ],
)
def test_each_witness_has_its_text(number, right):
    assert texts(case(number)) == right


def test_the_layer_can_be_chosen_and_is_stated():
    before, after = case("05"), case("05", layer="corrected")
    assert texts(after)["A"] == texts(before.other_layers)["A (p.c.)"] == "lux in tenebris lucet"
    assert texts(after.other_layers) == {"A (a.c.)": "lex in - lucet"}
    assert "before correction" in said(before)
    assert "after correction" in said(after)


def test_a_silent_corrector_has_the_first_hand():
    assert texts(case("06").other_layers) == {"Ac": "νομος θεου"}
    assert texts(case("06", layer="corrected"))["A"] == "νομος θεου"


def test_undeclared_and_uncited_witnesses_are_reported():
    assert "undeclared, and read as manuscripts: C" in said(case("07b"))
    assert "never cited: G" in said(case("07b"))


def test_invisible_differences_are_no_variants():
    assert case("09").collation.states.max(axis=0).tolist() == [0, 0, 1]


def test_sigla_stay_as_spelt():
    assert case("12").witnesses == ("A", "a", "A′", "A¹", "A1", "β'", "P. Ant.", "E_2")
    assert "look alike" in said(case("12"))


@pytest.mark.parametrize("number", ["13a", "15"])
def test_a_stemma_is_called_one(number):
    with pytest.raises(FileError, match="is a stemma"):
        case(number)
