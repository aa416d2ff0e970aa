from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stemmagui.model.collation import Collation
from stemmagui.model.stemma import Link, Stemma
from stemmagui.readings.apparatus import Apparatus
from stemmagui.readings.coincidences import coincidences, transmission
from tests.letters import collation_of, stemma_of


def random_case(seed):
    random = np.random.default_rng(seed)
    size = int(random.integers(3, 8))
    names = [chr(ord("A" if random.random() < 0.7 else "a") + node) for node in range(size)]
    names[-1] = names[-1].upper()
    descent = [names[random.integers(node)] + names[node] for node in range(1, size)]
    second = {"".join(names[n] for n in sorted(random.choice(size, 2, False))) for _ in range(3)}
    second = sorted(second - set(descent))[: random.integers(4)]
    stemma = stemma_of(" ".join(descent), " ".join(second))
    sigla = [*stemma.witnesses[int(random.integers(2)) :], "Z"]
    return stemma, collation_of(**{w: "".join(random.choice(list("xxyy-?"), 6)) for w in sigla})


def by_every_labelling(stemma, collation, place):
    known = {
        siglum: collation.cell(row, place)
        for row, siglum in enumerate(collation.witnesses)
        if siglum in stemma.witnesses and collation.attested[row, place]
    }
    readings = set(known.values())
    free = [name for name in stemma.copies if name not in known]

    def changes(held):
        return sum(
            all(held[link.exemplar] != held[name] for link in stemma.links if link.copy == name)
            for name in stemma.link_above
        )

    labellings = (
        known | dict(zip(free, c, strict=True)) for c in product(readings, repeat=len(free))
    )
    return min(map(changes, labellings)) - len(readings) + 1 if readings else 0


@settings(max_examples=150)
@given(st.integers(0, 10**6))
def test_agrees_with_trying_every_labelling(seed):
    stemma, collation = random_case(seed)
    expected = [by_every_labelling(stemma, collation, p) for p in range(collation.places)]
    assert coincidences(stemma, collation).tolist() == expected


@settings(max_examples=100)
@given(st.integers(0, 10**6))
def test_a_transmission_keeps_the_witnesses_readings_and_needs_no_more_changes(seed):
    stemma, collation = random_case(seed)
    for place, needed in enumerate(coincidences(stemma, collation)):
        found = transmission(stemma, Apparatus(collation, collation), place)
        extant = {w: i for i, r in enumerate(found.readings) for w in r.witnesses}
        extant = {w: i for w, i in extant.items() if w in stemma.witnesses}
        assert extant.items() <= found.held.items()
        assert found.coincidences == needed
        assert len(found.arose) == needed + max(len(set(extant.values())) - 1, 0)


def test_a_reading_that_comes_back_below_an_extant_ancestor_is_a_coincidence():
    collation = collation_of(A="x", B="y", C="x")
    assert coincidences(stemma_of("AB BC"), collation).tolist() == [1]
    assert coincidences(stemma_of("aA aB aC"), collation).tolist() == [0]


def test_contamination_explains_agreement_within_its_stretches_only():
    collation = collation_of(A="xx", B="xx", C="yy", D="yy", E="xx")
    stemma = stemma_of("ab ac bA bB cC cD cE", "AE")
    assert coincidences(replace(stemma, contamination=()), collation).tolist() == [1, 1]
    assert coincidences(stemma, collation).tolist() == [0, 0]
    partly = replace(stemma, contamination=(Link("A", "E", stretches=((1, 2),)),))
    assert coincidences(partly, collation).tolist() == [1, 0]
    apparatus = Apparatus(collation, collation)
    assert transmission(partly, apparatus, 0).borrowed == {}
    assert transmission(partly, apparatus, 1).borrowed == {"E": "A"}


@pytest.mark.parametrize("top", "abcABCDE")
def test_the_top_plays_no_part_in_a_tree_and_makes_no_circle_with_contamination(top):
    collation = collation_of(A="xxy", B="xyy", C="yxx", D="yyx", E="xxy")
    stemma = stemma_of("ab ac bA bB cC cD cE", "AE").hung_from(top)
    assert coincidences(replace(stemma, contamination=()), collation).tolist() == [1, 1, 1]
    assert coincidences(stemma, collation).max() <= 1


def test_many_contaminations_are_all_put_to_use():
    takers = "DEFGHIJK"
    stemma = stemma_of(
        "ab aA bB bC " + " ".join(f"B{w}" for w in takers), " ".join(f"A{w}" for w in takers)
    )
    collation = collation_of(A="x", B="y", C="y", **dict.fromkeys(takers, "x"))
    assert coincidences(stemma, collation).tolist() == [0]


def test_a_place_with_more_readings_than_bits():
    sigla = [f"W{number}" for number in range(100)]
    words = ["zy", "zz", "zy", "zz", *sigla[4:]]
    collation = Collation.from_texts(sigla, [[word] for word in words])
    stemma = Stemma.from_parents(sigla, [100, 100, 101, 101, *[102] * 98, -1])
    assert coincidences(stemma, collation).tolist() == [1]
    assert transmission(stemma, Apparatus(collation, collation), 0).coincidences == 1
