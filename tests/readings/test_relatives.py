import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import typed_sigla
from stemmagui.readings.relatives import (
    Relative,
    fewest_shared,
    nearest_relatives,
    profile,
    relatives,
    scant_last,
    scant_pairs,
)
from tests.letters import collation_of


def traditions(length):
    rows = st.lists(st.text("xxxyz-?", min_size=length, max_size=length), min_size=5, max_size=5)
    return rows.map(lambda texts: dict(zip("ABCDE", texts, strict=True)))


def shared(one, other):
    return [(a, b) for a, b in zip(one, other, strict=True) if "?" not in (a, b)]


@given(traditions(9))
def test_relatives_agree_with_the_definition(texts):
    expected = []
    for siglum in "BCDE":
        pairs = shared(texts["A"], texts[siglum])
        share = 100 * sum(a == b for a, b in pairs) / len(pairs) if pairs else None
        expected.append((siglum, share, len(pairs)))
    expected.sort(key=lambda row: (-(row[1] or 0), -row[2]))
    found = relatives(collation_of(**texts), "A")
    assert [(r.witness, r.agreement, r.shared) for r in found] == expected


def test_the_interval_is_wilsons():
    # The closed form for all successes: n / (n + z²).
    assert Relative("B", 10, 10, True).interval == pytest.approx((1000 / 13.8416, 100))
    for bound in Relative("B", 200, 150, False).interval:
        share = bound / 100
        assert abs(0.75 - share) == pytest.approx(1.96 * math.sqrt(share * (1 - share) / 200))


def test_a_match_on_ten_places_does_not_head_the_list():
    texts = {"A": "x" * 1000, "B": "y" * 20 + "x" * 980, "C": "x" * 900 + "z" * 100}
    texts["P"] = "x" * 10 + "?" * 990
    collation = collation_of(**texts)
    found = profile(collation, "A").relatives
    assert [(r.witness, r.scant) for r in scant_last(found)] == [
        ("B", False),
        ("C", False),
        ("P", True),
    ]
    [notice] = scant_pairs(collation)
    assert "in 3 pairs" in str(notice)
    assert str(notice).endswith("pairs with P.")
    pairs = [pair for two in combinations(texts.values(), 2) for pair in shared(*two)]
    assert fewest_shared(collation) == math.ceil(5 * len(pairs) / sum(a != b for a, b in pairs))


def test_a_profile_leaves_out_the_places_that_nobody_has():
    found = profile(collation_of(A="xy??", B="xxx?", C="xxx?"), "A")
    assert found.summary == "extant at 2 of 3 places (67%), with 1 singular reading"


@given(traditions(50), st.sets(st.sampled_from("BCDE"), min_size=1))
def test_chosen_curves_agree_with_the_definition(texts, chosen):
    found = nearest_relatives(collation_of(**texts), "A", chosen=sorted(chosen))
    own = texts["A"]
    extant = [place for place, word in enumerate(own) if word != "?"]
    assert found.differences.keys() == (chosen if extant else set())
    for siglum, values in found.differences.items():
        for middle, value in zip(found.places, values, strict=True):
            start = min(max(middle - found.window // 2, extant[0]), extant[-1] + 1 - found.window)
            window = range(start, start + found.window)
            both = [p for p in window if "?" not in (own[p], texts[siglum][p])]
            inherited = [p for p in both if any(texts[w][p] == own[p] for w in "BCDE")]
            differing = sum(own[p] != texts[siglum][p] for p in inherited)
            if 2 * len(both) < found.window:
                assert np.isnan(value)
            else:
                assert value == pytest.approx(100 * differing / len(both))


def test_an_unknown_witness_is_named():
    with pytest.raises(StemmaError, match="no witness called a"):
        relatives(collation_of(A="x", B="y"), "a")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("01,1; 1739  01", ["01", "1", "1739"]),
        ("P. Ant., A (a.c.) A", ["P. Ant.", "A (a.c.)", "A"]),
        ("a,b,A", ["a,b", "A"]),
        ("17, 17390", ["17", "17390"]),
        (" , ", []),
    ],
)
def test_sigla_are_read_as_typed(text, expected):
    assert typed_sigla(text, ["1", "01", "1739", "P. Ant.", "A", "A (a.c.)", "a,b"]) == expected
