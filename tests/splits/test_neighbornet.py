from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stemmagui
from stemmagui import Collation, Distances, Gap, Job, Recipe, StemmaError
from stemmagui.model.errors import CancelledError
from stemmagui.splits import delta, weights
from stemmagui.splits.neighbornet import MAX_NETWORK_WITNESSES
from stemmagui.splits.ordering import circular_order
from tests.networks import circular_system, matrix_of, named, noisy

SEEDS = st.integers(0, 2**32)


def by_side(network):
    everyone = frozenset(range(len(network.witnesses)))
    sides = ((frozenset(map(int, split.witnesses)), split.weight) for split in network.splits)
    return {everyone - side if 0 in side else side: weight for side, weight in sides}


@given(st.integers(2, 60), st.sampled_from([0.02, 0.1, 0.5, 1.0]), SEEDS)
def test_a_circular_system_is_recovered_exactly(n, density, seed):
    splits = circular_system(n, density, seed)
    network = stemmagui.network(named(matrix_of(splits, n)))
    assert by_side(network) == pytest.approx(splits, abs=1e-9)
    assert network.fit == pytest.approx(100)


@given(st.integers(6, 30), SEEDS)
def test_so_is_one_that_was_rounded_in_a_file(n, seed):
    splits = circular_system(n, 0.2, seed)
    found = by_side(stemmagui.network(named(matrix_of(splits, n).round(6))))
    assert {side: w for side, w in found.items() if w > 1e-4} == pytest.approx(splits, abs=1e-4)


@given(st.integers(4, 22), SEEDS, st.booleans())
def test_the_weights_meet_the_conditions_for_the_least_squares(n, seed, uneven):
    dice, values = np.random.default_rng(seed), noisy(n, seed)
    trust = dice.choice([0, 0.1, 1, 1, 1], (n, n)) if uneven else np.ones((n, n))
    copies = dice.integers(1, 4, n) if uneven else np.ones(n, int)
    order = circular_order(values, Job())
    values = values[np.ix_(order, order)]
    starts, stops, fitted = weights.split_weights(values, trust, copies, Job())
    found = dict(zip(zip(starts, stops, strict=True), fitted, strict=True))

    arcs, pairs = list(combinations(range(1, n + 1), 2)), np.triu_indices(n, 1)
    parts = np.array(
        [((a <= pairs[0]) & (pairs[0] < b)) ^ ((a <= pairs[1]) & (pairs[1] < b)) for a, b in arcs]
    )
    x = np.array([found.get(arc, 0) for arc in arcs])
    counts = (trust * np.outer(copies, copies))[pairs]
    slopes = parts @ (counts * (values[pairs] - x @ parts))
    tolerance = 1e-4 * np.sqrt(counts.sum() * (counts * values[pairs] ** 2).sum())
    assert (fitted > 0).all()
    assert slopes.max() < tolerance
    assert np.abs(slopes[x > 0]).max(initial=0) < tolerance


def test_the_cautious_way_ends_where_the_quick_one_does(monkeypatch):
    arguments = noisy(25, 3), np.ones((25, 25)), np.ones(25, int), Job()
    quick, solve = weights.split_weights(*arguments), weights._Fit.non_negative
    monkeypatch.setattr(weights._Fit, "non_negative", lambda fit, x, _: solve(fit, x, True))
    for own, other in zip(quick, weights.split_weights(*arguments), strict=True):
        assert own == pytest.approx(other, abs=1e-3)


def test_the_fit_is_that_of_the_splits():
    values = noisy(30, 1)
    network = stemmagui.network(named(values))
    misses = matrix_of(by_side(network), 30) - values
    assert 90 < network.fit < 100
    assert network.fit == pytest.approx(100 * (1 - (misses**2).sum() / (values**2).sum()))


def test_neither_the_order_of_the_witnesses_nor_their_sigla_matter():
    values, order = noisy(25, 2).round(1), np.random.default_rng(0).permutation(25)
    first = by_side(stemmagui.network(named(values)))
    second = by_side(stemmagui.network(named(values[np.ix_(order, order)])))
    assert matrix_of(second, 25) == pytest.approx(matrix_of(first, 25)[np.ix_(order, order)])


def test_identical_witnesses_are_never_parted():
    rows = [*range(20), 3, 3, 11]
    for side in by_side(stemmagui.network(named(noisy(20, 4)[np.ix_(rows, rows)]))):
        assert (3 in side) == (20 in side) == (21 in side)
        assert (11 in side) == (22 in side)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("shared", [0, 2])
def test_pairs_with_little_or_no_shared_text_do_not_distort_it(seed, shared):
    true = matrix_of(circular_system(24, 0.08, seed), 24)
    values, overlap = true.copy(), np.full((24, 24), 1000)
    for block in np.s_[:3, 3:6], np.s_[3:6, :3]:
        values[block], overlap[block] = 0 if shared else np.nan, shared
    network = stemmagui.network(Distances(named(true).witnesses, values, overlap))
    misses = (matrix_of(by_side(network), 24) - true)[overlap == 1000]
    assert np.abs(misses).max() < 0.02 * true.mean()
    assert "(9)" in network.notices[0].text


def texts(**witnesses):
    cells = [[Gap.LACUNA if c == "?" else c for c in text] for text in witnesses.values()]
    return Collation.from_texts(list(witnesses), cells)


WHOLE = {"A": "aaaaaaaaaaaa", "B": "aaaabbaaaaaa", "C": "bbbabbaaaaaa", "D": "bbbaaaaaaaab"}


@pytest.mark.parametrize("missing", ["overlap", "impute"])
def test_a_fragment_is_left_out_and_named(missing):
    recipe = Recipe(distance="mismatch", missing=missing)
    network = stemmagui.network(texts(**WHOLE, P="ab??????????"), recipe)
    assert network.left_out == ("P",)
    assert network.notices[0].text == "Left out, as extant at fewer than 4 places: P."
    assert [12 * split.weight for split in network.splits] == pytest.approx([3, 2, 1])
    assert not stemmagui.network(texts(**WHOLE, P="ab??????????"), least_places=2).left_out


def test_witnesses_that_share_nothing_with_the_rest_are_left_out():
    halves = {siglum: text + "?" * 6 for siglum, text in WHOLE.items()}
    network = stemmagui.network(texts(**halves, X="?" * 12 + "aaaaaa", Y="?" * 12 + "aaaaab"))
    assert network.left_out == ("X", "Y")


def test_delta_is_the_ratio_of_a_box_s_sides():
    assert stemmagui.network(texts(**WHOLE)).delta == pytest.approx(dict.fromkeys("ABCD", 2 / 3))
    assert stemmagui.network(texts(A="aa", B="ab", C="bb")).delta == {}


def test_delta_agrees_with_a_loop_over_the_quartets_in_full_and_by_sample(monkeypatch):
    d, scores = noisy(12, 5), [[] for _ in range(12)]
    for quartet in combinations(range(12), 4):
        i, j, k, m = quartet
        low, middle, high = sorted([d[i, j] + d[k, m], d[i, k] + d[j, m], d[i, m] + d[j, k]])
        for witness in quartet:
            scores[witness].append((high - middle) / (high - low))
    assert delta.delta_scores(d, np.ones_like(d)) == pytest.approx(np.mean(scores, axis=1))
    monkeypatch.setattr(delta, "_MOST_IN_FULL", 0)
    assert delta.delta_scores(d, np.ones_like(d)) == pytest.approx(
        np.mean(scores, axis=1), abs=0.01
    )


def test_too_few_and_too_many_witnesses_are_refused():
    with pytest.raises(StemmaError, match="at least two"):
        stemmagui.network(texts(A="ab"))
    with pytest.raises(StemmaError, match="limit of 2,500"):
        stemmagui.network(texts(**{f"W{w}": "a" for w in range(MAX_NETWORK_WITNESSES + 1)}))


def test_it_can_be_cancelled():
    job = Job(lambda *_: job.cancel())
    with pytest.raises(CancelledError):
        stemmagui.network(named(noisy(30, 0)), job=job)


def test_3_john_has_the_family_of_1739_and_fits_as_well_as_in_fast_nnt(shared):
    network = stemmagui.network(stemmagui.read(shared / "samples/more/3_john.xml"))
    assert network.split_of({"1241", "1739", "1881"}) is not None
    assert "P74" in network.left_out
    assert network.fit > 98.83  # fast-nnt 0.4's better ordering, on these 131 witnesses
