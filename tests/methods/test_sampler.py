"""The sampler against exact answers: sums over all histories, and over all small stemmata."""

from collections import Counter
from itertools import combinations, product
from math import factorial, prod

import numpy as np
import pytest

from stemmagui.methods.stemma import constants, moves
from stemmagui.methods.stemma.prior import CopyPrior, Setting
from stemmagui.methods.stemma.sampling import _thinning
from stemmagui.trees.binary import from_parents, hang, nodes_of
from stemmagui.trees.paths import split_keys, steps_between

SHARES, PACES = np.array([0.05, 0.4], np.float32), np.array([0.02, 0.15])
CLASSES = np.array([0.7, 0.3])


def ladder(n):
    return from_parents(
        np.array([n, *range(n, 2 * n - 2), 2 * n - 3, *range(n + 1, 2 * n - 2), -1])
    )


def model_of(n, weights, exemplar_prior=0.0, setting=Setting()):  # noqa: B008
    prior = CopyPrior(n, 5.0)
    return moves.Model(
        SHARES,
        PACES,
        np.array(weights, np.float32),
        prior.of_copies(setting),
        prior.of_lengths(setting),
        prior.shortest,
        prior.spacing,
        np.full(n, exemplar_prior),
        1.0,
        3.0,
    )


def walk(model, states, sweeps, seed=0):
    n, random = states.shape[1], np.random.default_rng(seed)
    state = moves.state_of(ladder(n), 5.0 * n, states, len(PACES))
    moves.refresh(model, state, np.tile(CLASSES[:, None], len(states)))
    for _ in range(sweeps):
        draws = random.random((n - 2, moves.DRAWS))
        moves.visit(model, state, np.arange(n, 2 * n - 2), draws, True)
        yield state


def likelihoods(tree, lengths, pattern):
    """For each class, the sum over every state of every node."""
    nodes, n = nodes_of(tree), len(pattern)
    length = dict(zip(zip(nodes, nodes[tree], strict=True), np.abs(lengths), strict=True))
    parents, found = hang(tree)[0], np.zeros(len(PACES))
    options = [(0, 1) if state < 0 else (state,) for state in (*pattern, *[-1] * (n - 2))]
    for history in product(*options):
        drawn = [SHARES if state else 1 - SHARES for state in history]
        chance = drawn[-1]
        for node, parent in enumerate(parents[:-1]):
            kept = np.exp(-PACES * length[node, parent])
            chance = chance * ((1 - kept) * drawn[node] + kept * (history[node] == history[parent]))
        found += chance
    return found


@pytest.mark.parametrize("seed", range(4))
def test_the_classes_stay_those_of_a_sum_over_all_histories_through_every_move(seed):
    states = np.random.default_rng(seed).choice([0, 1, -1], (6, 6), p=[0.55, 0.3, 0.15])
    *_, state = walk(model_of(6, [1] * 6), states, 30, seed)
    for pattern, found in zip(states, state.classes.T, strict=True):
        exact = CLASSES * likelihoods(state.tree, state.lengths, pattern)
        assert found == pytest.approx(exact / exact.sum(), abs=2e-3)


def test_without_evidence_stemmata_are_drawn_as_often_as_the_prior_says():
    """Four witnesses: counted by their lost branchings L and exemplars, each weighs ∏ (d − 1)!."""
    rate = constants.LOSS_RATES[Setting().loss_rate]
    lost = rate / (1 - rate)
    exact = {
        (2, 0): 3 * (2 * lost) ** 2,  # two pairs
        (1, 0): factorial(3) * lost,  # a star
        (1, 1): 12 * 2 * lost,  # three meet, and one of them has a copy
        (0, 1): 4 * 2,  # a star around a witness
        (0, 2): 12,  # a chain
    }
    seen = Counter()
    for state in walk(model_of(4, [0]), np.full((1, 4), -1), 60_000):
        exemplars = int((state.lengths[:4] <= 0).sum())
        seen[int((state.lengths > 0).sum()) // 2 - 3, exemplars] += 1 / 60_000
    total = sum(exact.values())
    assert seen == pytest.approx(
        {kind: weight / total for kind, weight in exact.items()}, abs=0.015
    )


def test_with_evidence_the_three_pairings_are_drawn_by_their_marginal_likelihoods():
    states = np.array([[1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 1], [0, 0, 0, 0]])
    weights = [2, 1, 1, 4]
    model, random = model_of(4, weights, -np.inf), np.random.default_rng(1)
    grid = model.shortest * np.exp(model.spacing * np.arange(model.length_prior.shape[1]))
    chances = np.exp(model.length_prior[0]) * grid
    kept = np.exp(-random.choice(grid, (5, 40_000, 1), p=chances / chances.sum()) * PACES)

    def sent(branch, one, zero):
        drawn = (1 - kept[branch]) * (SHARES * one + (1 - SHARES) * zero)
        return drawn + kept[branch] * one, drawn + kept[branch] * zero

    def likelihood(pattern):
        a, b, c, d = (np.array(sent(leaf, state, 1 - state)) for leaf, state in enumerate(pattern))
        one, zero = sent(4, *a * b) * c * d
        return (SHARES * one + (1 - SHARES) * zero) @ CLASSES

    exact = [
        prod(likelihood(row) ** w for row, w in zip(states[:, order], weights, strict=True)).mean()
        for order in ([0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2])
    ]
    seen = np.zeros(3)
    for state in walk(model, states, 40_000):
        steps = steps_between(state.tree, state.lengths)[0, 1:]
        seen += (steps == 2) * (steps.max() == 3)
    assert seen / seen.sum() == pytest.approx(np.array(exact) / sum(exact), abs=0.02)


def test_paths_and_splits_agree_with_a_plain_walk():
    *_, state = walk(model_of(9, [0]), np.full((1, 9), -1), 50)
    tree, nodes, parents = state.tree, nodes_of(state.tree), hang(state.tree)[0]
    halves = {nodes[h]: h for h in range(len(tree)) if parents[nodes[h]] == nodes[tree[h]]}
    lines = [[leaf] for leaf in range(9)]
    for line in lines:
        while parents[line[-1]] in halves:
            line.append(parents[line[-1]])
    steps, keys = steps_between(tree, state.lengths), split_keys(tree, 1 << np.arange(9))
    for a, b in combinations(range(9), 2):
        assert steps[a, b] == sum(state.lengths[halves[v]] > 0 for v in {*lines[a]} ^ {*lines[b]})
    for node, half in halves.items():
        below = sum(1 << leaf for leaf, line in enumerate(lines) if node in line)
        assert keys[half] == keys[tree[half]] == (below ^ 511 if below & 1 else below)


def test_the_prior_on_lengths_is_a_density_and_learns_the_scribes_care():
    prior, random = CopyPrior(200, 20.0), np.random.default_rng(0)
    lengths = 20 * constants.LENGTHS
    for row in prior.of_lengths(Setting()):
        assert np.exp(row) @ lengths * prior.spacing == pytest.approx(1, abs=0.01)
    drawn = 20 * random.lognormal(np.log(0.5), 0.3, 205)
    setting = prior.drawn(drawn, np.arange(205) < 120, random)
    assert constants.MEDIANS[setting.median] == pytest.approx(0.5, rel=0.2)
    assert (
        constants.SPREADS[setting.spread] <= 0.3 and constants.LOSS_RATES[setting.loss_rate] < 0.1
    )


def test_in_a_selected_apparatus_the_terminal_branches_are_expected_to_be_short():
    inner, terminal = CopyPrior(40, 10.0, 0.1).of_lengths(Setting()).argmax(axis=1)
    assert constants.LENGTHS[terminal] / constants.LENGTHS[inner] == pytest.approx(0.1, rel=0.2)


def test_a_branch_twice_as_long_as_equal_scribes_make_holds_two_copies():
    setting = Setting(loss_rate=4, spread=0, median=18)
    one = 10 * constants.MEDIANS[18]
    more = CopyPrior(9, 10.0).more_copies(np.array([one, 2 * one]), [setting])
    assert (more > 0.5).sum(axis=1).tolist() == [0, 1]


def test_thinning_keeps_every_pattern_s_weight_on_average():
    weights, random = np.array([5, 1, 0.5, 0.2, 0.1, 0.1]), np.random.default_rng(0)
    factors = np.array([_thinning(weights, 3, random) for _ in range(20_000)])
    assert (np.count_nonzero(factors, axis=1) == 3).all()
    assert factors.mean(axis=0) == pytest.approx([1] * 6, abs=0.08)
