from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.formats.stemmata import read_stemma
from stemmagui.model.stemma import Link
from stemmagui.model.verdicts import Verdict
from stemmagui.readings.apparatus import Apparatus
from stemmagui.readings.coincidences import coincidences
from stemmagui.readings.rooting import rank_roots
from tests.letters import collation_of, stemma_of

STEMMA = stemma_of("ab bA bB ac cC cd dD dE")


def ranked(texts, *verdicts):
    collation = collation_of(**texts)
    return rank_roots(STEMMA, Apparatus(collation, collation), verdicts)


def test_errors_on_both_sides_of_a_branch_put_the_archetype_on_it():
    texts = {"A": "xo", "B": "xo", "C": "xo", "D": "oy", "E": "oy"}
    best, second, *_ = ranked(texts, Verdict(0, "x", False), Verdict(1, "y", False))
    assert (best.copy, best.on_branch, best.against) == ("d", True, ())
    assert best.title == "On the branch to D, E"
    assert best.agreeing == ("“x” at 1 is an error", "“y” at 2 is an error")
    assert second.against == (
        "“x” at 1 is an error, but the archetype would have “x” with A, B, C",
    )


def test_a_branch_is_offered_once_however_many_lost_copies_lie_on_it():
    roots = ranked(dict(zip("ABCDE", "xxooo", strict=True)), Verdict(0, "x", False))
    titles = [root.title for root in roots]
    assert len(set(titles)) == len(titles) == 5 + 3 + 7  # witnesses, forks and branches


def test_verdicts_that_tell_nothing_rank_nothing():
    texts = dict.fromkeys("ABCDE", "o")
    assert ranked(texts, Verdict(0, "o", True), Verdict(0, "gone", False)) == []


@given(st.text("xy-?", min_size=5, max_size=5))
def test_a_root_fits_an_original_reading_when_an_archetype_with_it_costs_nothing(column):
    texts = dict(zip("ABCDE", column, strict=True))
    collation = collation_of(**texts, Z="x")
    for root in ranked(texts, Verdict(0, "x", True)):
        hung = STEMMA.rooted_at(root.copy, root.on_branch)
        outgroup = replace(
            hung,
            witnesses=(*hung.witnesses, "Z"),
            descent=(*hung.descent, Link(hung.tops[0], "Z")),
        )
        added = coincidences(outgroup, collation) - coincidences(STEMMA, collation)
        assert added.tolist() == [len(root.against)]


@pytest.mark.parametrize("on_branch", [False, True])
def test_support_stays_with_its_split(on_branch):
    stemma, _ = read_stemma(Path(__file__).parents[1] / "cases" / "15_reroot_support.nwk")
    hung = stemma.rooted_at("D", on_branch)
    support = {hung.groups[link.copy]: link.support for link in hung.descent if link.support}
    assert support == {frozenset("AB"): 90, frozenset("ABF"): 80, frozenset("ABCF"): 70}
    assert sum(link.length for link in hung.descent) == 9
