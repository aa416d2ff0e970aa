"""NEXUS and PHYLIP."""

from pathlib import Path

import numpy as np
import pytest

from tests.sources import texts

FAULTS = Path(__file__).parent / "faults"
RIGHT = {"A": "0 1 0 0", "P Ant": "0 ? - 1", "a": "1 1 0/1 0"}
TAXA = "begin taxa; dimensions ntax=3; taxlabels A 'P Ant' a; end;"


@pytest.mark.parametrize(
    ("form", "matrix"),
    [
        ("", "A 0100\n'P Ant' 0?-1\na 11{01}0"),
        ("", "A 01 [it's [nested]; here]\n00 'P Ant' 0 ? - 1 a 11(0 1)0"),
        ("interleave", "A 01\n'P Ant' 0?\na 11\n\nA 00\n'P Ant' -1\na {01}0"),
        ("matchchar=. MISSING = x gap=*", "A 0100\n'P Ant' .X*1\na 1.{01}."),
        ("nolabels", "0100\n0?-1\n11{01}0"),
        ("transpose", "c1 001\nc2 1?1\nc3 0-{01}\nc4 010"),
        ('equate="R={01}" interleave=no', "A 0100\n'P Ant' 0?-1\na 11R0"),
        ("statesformat=frequency", "A 0100\n'P Ant' 0?-(0:0.0 1:1.0)\na 11(0:0.5 1:0.5)0"),
    ],
)
def test_nexus_characters(read, form, matrix):
    source = read(
        f"#NEXUS\n{TAXA} begin other; what ever; end;\n"
        f"BEGIN CHARACTERS; DIMENSIONS NCHAR=4; FORMAT {form};\nMATRIX\n{matrix}\n;END;"
    )
    assert texts(source) == RIGHT
    assert source.collation.coded


@pytest.mark.parametrize(("case", "right"), [("respectcase", "a"), ("", "A")])
def test_nexus_case(read, case, right):
    source = read(
        f"#nexus\nbegin data; dimensions ntax=2 nchar=1; format {case}; matrix X A Y a; end;"
    )
    assert texts(source) == {"X": "A", "Y": right}


def test_state_labels_give_the_words(read):
    source = read(
        '#NEXUS\nbegin data; dimensions ntax=2 nchar=2; format symbols="a b";'
        "charstatelabels 1 v1 / in_principio om., 2 v2 / 'l''eau' 'a; [b]'; matrix A aa B bb; end;"
    )
    assert texts(source) == {"A": "in principio l'eau", "B": "- a; [b]"}
    assert source.collation.loci == ("v1", "v2")
    assert not source.collation.coded


@pytest.mark.parametrize(
    "content",
    [
        "3 4\nAlpha 0100\nB 0?-1\nC 1100\n",
        " 3 4\nAlpha     01 00\nB         .?-1\nC         1..0\n",
        "3 4\nAlpha 01\nB 0?\nC 11\n\n00\n-1\n00\n",
        "3 4\nAlpha 01\n00\nB 0?\n-1\nC 11\n00\n",
        "3\t4\nAlpha\t0\t1\t0\t0\nB\t0\t?\t-\t1\nC\t1\t1\t0\t0\n",
    ],
)
def test_phylip_characters(read, content):
    assert texts(read(content)) == {"Alpha": "0 1 0 0", "B": "0 ? - 1", "C": "1 1 0 0"}


def test_strict_names_may_hold_blanks_and_touch_the_data(read):
    source = read("2 3\nParis 2718010\nMontecassi011\n")
    assert texts(source) == {"Paris 2718": "0 1 0", "Montecassi": "0 1 1"}


@pytest.mark.parametrize(
    "content",
    [
        "3\nA 0 0.1 0.2\nB 0.1 0 0.3\nC 0.2 0.3 0\n",
        "3\nA 0 0.1\n 0.2\nB 0.1 0\n 0.3\nC 0.2 0.3\n 0\n",
        "3\nA\nB 0.1\nC 0.2 0.3\n",
        "3\nA 0.1 0.2\nB 0.3\nC\n",
        "A 0.0 0.1 0.2\nB 0.1 0.0 0.3\nC 0.2 0.3 0.0\n",
        *(
            f"#NEXUS\nbegin taxa; taxlabels A B C; end; begin distances; format {rest}; end;"
            for rest in (
                "; matrix A 0 B 0.1 0 C 0.2 0.3 0",
                "triangle=upper nodiagonal; matrix A 0.1 0.2 B 0.3 C",
                "nolabels nodiagonal; matrix 0.1 0.2 0.3",
                "triangle=both labels=no; matrix 0 0.1 0.2 ? 0 0.3 0.2 0.3 0",
            )
        ),
    ],
)
def test_distances(read, content):
    source = read(content)
    assert source.collation is None
    assert source.witnesses == ("A", "B", "C")
    np.testing.assert_allclose(
        source.distances.values, [[0, 0.1, 0.2], [0.1, 0, 0.3], [0.2, 0.3, 0]]
    )


def test_a_range_of_symbols(read):
    assert texts(read((FAULTS / "symbol-range.nex").read_bytes()))["A"] == "w x y z"


def test_taxa_cited_by_number(read):
    source = read((FAULTS / "taxon-numbers.nex").read_bytes())
    assert texts(source) == {"Alpha": "0 0", "Beta": "1 0", "G a": "1 1"}


def test_options_denied_in_two_words(read):
    distances = read((FAULTS / "no-labels.nex").read_bytes()).distances
    assert distances.witnesses == ("A", "B", "C")
    assert distances.values.tolist() == [[0, 1, 2], [1, 0, 3], [2, 3, 0]]
