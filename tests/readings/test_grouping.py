import random
from collections import Counter
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui import Scenario, simulate
from stemmagui.figures.heatmap import Heatmap
from stemmagui.readings.grouping import NONE, grouping
from tests.letters import collation_of


def two_families(seed, slips=0.05, length=300):
    """A–D and P–S differ at every third place. M leaves the first family halfway."""
    dice = random.Random(seed)
    first, second = "x" * length, "yxx" * (length // 3)
    exemplars = dict.fromkeys("ABCD", first) | dict.fromkeys("PQRS", second)
    exemplars["M"] = first[: length // 2] + second[length // 2 :]
    return {
        siglum: "".join(dice.choice("xyz-?") if dice.random() < slips else c for c in text)
        for siglum, text in exemplars.items()
    }


def commonest(words):
    ranked = Counter(word for word in words if word != "?").most_common(2)
    return ranked[0][0] if ranked and (len(ranked) < 2 or ranked[0][1] > ranked[1][1]) else None


def plain_sides(texts, groups, siglum, leader):
    """The places at which a witness begins to side with that group against its own, and back."""
    own = next(members for members in groups.values() if siglum in members)
    away, back = set(), set()
    for place, column in enumerate(zip(*texts.values(), strict=True)):
        if sum(n > 1 for word, n in Counter(column).items() if word != "?") < 2:
            continue
        ours = commonest(texts[w][place] for w in own if w != siglum)
        theirs = commonest(texts[w][place] for w in groups[leader])
        if ours and theirs and ours != theirs:
            away |= {place} if texts[siglum][place] == theirs else set()
            back |= {place} if texts[siglum][place] == ours else set()
    return ([p for p in side if p - 1 not in side] for side in (away, back))


@pytest.mark.parametrize("seed", range(20))
def test_the_changes_agree_with_the_definition(seed):
    texts = two_families(seed, slips=0.5)
    found = grouping(collation_of(**texts))
    assert (found.away > 0).any()
    for row, siglum in enumerate(texts):
        sides = [list(plain_sides(texts, found.groups, siglum, one)) for one in found.leaders]
        for group, run in groupby(range(len(found.stretches)), found.follows[row].__getitem__):
            parts = list(run)
            for part in parts:
                leads = [
                    sum(p in found.stretches[part] for p in away)
                    - sum(p in found.stretches[part] for p in back)
                    for away, back in sides
                ]
                leads[found.home[row]] = 0
                best = leads.index(max(leads)) if max(leads) > 1 else found.home[row]
                assert group in (best, NONE)
            if group not in (NONE, found.home[row]):
                places = range(found.stretches[parts[0]].start, found.stretches[parts[-1]].stop)
                expected = [sum(p in places for p in side) for side in sides[group]]
                assert [found.away[row, parts[0]], found.back[row, parts[0]]] == expected


@pytest.mark.parametrize("seed", range(5))
def test_a_change_of_exemplar_is_clear_and_nothing_else_is(seed):
    found = grouping(collation_of(**two_families(seed)))
    assert found.clear.any(axis=1).tolist() == [False] * 8 + [True]
    begins, ends = (found.leaders[group] for group in found.follows[-1, [0, -1]])
    assert begins in "ABCD"
    assert ends in "PQRS"


def test_without_contamination_hardly_one_witness_in_a_hundred_clearly_changes():
    traditions = (
        simulate(Scenario(40, 2000, contamination=0, seed=seed)) for seed in range(10, 20)
    )
    found = [grouping(tradition.collation) for tradition in traditions]
    assert min(len(one.leaders) for one in found) > 2
    assert sum(one.clear.any(axis=1).sum() for one in found) <= 4


@given(st.lists(st.text("xxyyz-?", min_size=30, max_size=30), min_size=2, max_size=9))
def test_any_collation_is_grouped_and_drawn(rows):
    collation = collation_of(**dict(zip("ABCDEFGHI", rows, strict=False)))
    found = grouping(collation)
    assert all(leader in members for leader, members in found.groups.items())
    assert Heatmap.of_grouping(collation, found).shades.shape == collation.cells.shape


def test_the_order_of_the_file_plays_no_part():
    texts = two_families(1, slips=0.3)
    found, again = (
        grouping(collation_of(**dict(order))) for order in (texts.items(), reversed(texts.items()))
    )
    assert found.leaders == again.leaders
    assert np.array_equal(found.follows, again.follows[::-1])


@pytest.mark.parametrize("texts", [{"A": "x"}, {"A": "xy", "B": "xz", "C": "??"}])
def test_too_little_variation_gives_no_groups(texts):
    found = grouping(collation_of(**texts))
    assert (found.groups, found.stretches) == ({}, ())
