from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.model.collation import Collation
from stemmagui.model.errors import StemmaError
from stemmagui.readings.loci import between, citation, passage, ticks

VERSES = "Lk.1.1 Lk.1.4 Lk.2.3-4 Lk.2.9.1 Lk.2.9.2 Lk.10.1 Lk.10.12 Lk.11.2"
UNITS = "B7K1V1U2 B7K1V1U4-8 B7K1V1U4 B7K1V10U2 B7K2V1U2"
CHAPTERS = "_ 1.1 1.1 1.2 2.1 2.1 12.1"


def with_loci(loci):
    names = [locus.strip("_") for locus in loci.split()]
    return Collation.from_texts("A", [["x"] * len(names)], names if any(names) else ())


@pytest.mark.parametrize(
    ("loci", "cited", "first", "last"),
    [
        (VERSES, "Lk.1.4..Lk.2.9", 2, 5),
        (VERSES, "Lk.1", 1, 2),
        (VERSES, "lk 2:3 .. LK 10,1", 3, 6),
        (VERSES, "1:2..10:30", 2, 7),
        (VERSES, "Lk.3..", 6, 8),
        (VERSES, "..Lk.2.5", 1, 3),
        (VERSES, "2..3", 2, 3),
        (UNITS, "B7K1V1", 1, 3),
        (UNITS, "B7K1V1U4", 3, 3),
        (UNITS, "1:10..2:1", 4, 5),
        (UNITS, "1..2", 1, 2),
        (CHAPTERS, "1.1..1.1", 2, 3),
        (CHAPTERS, "1..2", 2, 6),
        (CHAPTERS, "#1..#2", 1, 2),
        (CHAPTERS, "1..5", 1, 5),
        ("_ _ _ _", "2..3", 2, 3),
        ("praef. † Ζ", "†..ζ", 2, 3),
    ],
)
def test_a_passage_is_found_as_it_is_cited(loci, cited, first, last):
    assert passage(with_loci(loci), cited) == range(first - 1, last)


@pytest.mark.parametrize(
    ("cited", "message"),
    [
        ("Mk.1..Mk.2", "no locus or place “Mk.1”.*from Lk.1.1 to Lk.11.2"),
        ("1..9", "no locus or place “9”"),
        ("0..2", "no locus or place “0”"),
        ("1.." + "9" * 5000, "no locus or place"),
        ("Lk.10..Lk.1", "No place lies"),
        ("Lk.1.2", "No place lies"),
        ("..", "Say where"),
    ],
)
def test_a_passage_that_is_not_there_is_refused(cited, message):
    with pytest.raises(StemmaError, match=message):
        passage(with_loci(VERSES), cited)


@given(st.lists(st.text("12a.-_#", min_size=1, max_size=4), min_size=1, max_size=8), st.data())
def test_any_passage_can_be_cited(loci, data):
    collation = with_loci(" ".join(loci))
    start = data.draw(st.integers(0, len(loci) - 1))
    places = range(start, data.draw(st.integers(start + 1, len(loci))))
    assert between(collation, *citation(collation, places)) == places


def test_ticks_prefer_chapters_and_keep_their_distance():
    loci = [f"{chapter}.{verse}" for chapter in range(1, 6) for verse in range(1, 11)]
    collation = with_loci(" ".join(loci))
    assert [loci[p] for p in ticks(collation, range(50), 15)] == ["1.1", "3.1", "5.1"]
    close = ticks(collation, range(5, 50), 3.5)
    assert {10, 20, 30, 40} < set(close)
    assert min(b - a for a, b in pairwise(close)) == 4
    assert ticks(with_loci("_ " * 50), range(50), 15) == [19, 39]
