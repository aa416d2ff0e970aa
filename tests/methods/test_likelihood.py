"""The kernels against a sum over all states of the inner nodes."""

from itertools import product

import numpy as np
import pytest

from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.grafting import grafts
from stemmagui.methods.stemma.likelihood import Fit, Rates
from stemmagui.methods.stemma.pruning import SPOTS
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import forks, from_parents, nodes_of


@pytest.fixture
def fit():
    random = np.random.default_rng(0)
    states = random.choice(np.array([-1, 0, 0, 0, 1], np.int8), (70, 6))
    places, weights = np.arange(70), random.uniform(0.2, 1, 70)
    characters = Characters(states, places, places % 5, weights, np.ones((70, 6), bool), 70)
    tree = from_parents(np.array([6, 6, 7, 8, 8, 9, 7, 9, 9, -1]))
    return Fit(tree, characters, Rates.guessed(50, 6), Job()).improve(3, learn=True)


def log_likelihood(fit, tree, lengths):
    """`lengths` are by half-branch."""
    rates, states, nodes = fit.rates, fit.characters.states, nodes_of(tree)
    shares = np.array([rates.losses, rates.gains]) / rates.paces
    total = 0
    for inner in product((0, 1), repeat=4):
        chance = np.prod(shares[list(inner)], axis=0)
        for half in np.flatnonzero(np.arange(len(tree)) < tree):
            stay, far = np.exp(-rates.paces * lengths[half]), inner[nodes[tree[half]] - 6]
            step = (1 - stay) * shares + stay * (np.arange(2) == far)[:, None]
            if half < 6:
                chance = chance * np.vstack([step, np.ones_like(stay)])[states[:, half]]
            else:
                chance = chance * step[inner[nodes[half] - 6]] / shares[inner[nodes[half] - 6]]
        total = total + chance
    priors = rates.mixture / -np.expm1(-rates.gains * rates.total)
    return np.log((priors[fit.characters.kinds] * total).sum(axis=1)) @ fit.characters.weights


def test_curves_bend_as_the_likelihood_does(fit):
    grid = np.geomspace(0.5, 40, 27)
    for branch, curve in enumerate(fit.curves(grid)):
        lengths = [np.where(fit.branch_of == branch, t, fit.lengths[fit.branch_of]) for t in grid]
        rest = np.log(curve) - [log_likelihood(fit, fit.tree, each) for each in lengths]
        # All that remains is the price of length, which is a straight line.
        assert rest == pytest.approx(np.polyval(np.polyfit(grid, rest, 1), grid), abs=0.05)


def test_each_graft_gains_what_the_moved_tree_does(fit):
    before = log_likelihood(fit, fit.tree, fit.lengths[fit.branch_of])
    for option in grafts(fit, range(6, 18), 8):
        left, right = forks(fit.tree)[option.joint]
        for (_, target, _, depth), gains in zip(option.walk, option.gains, strict=True):
            for spot, gain in zip(SPOTS, gains, strict=True) if depth else ():
                tree, lengths = fit.tree.copy(), fit.lengths[fit.branch_of]
                for a, b, length in (
                    (left, right, lengths[left] + lengths[right]),
                    (tree[left], tree[target], (1 - spot) * lengths[target]),
                    (tree[right], target, spot * lengths[target]),
                ):
                    tree[[a, b]], lengths[[a, b]] = (b, a), length
                assert gain == pytest.approx(log_likelihood(fit, tree, lengths) - before, abs=1e-3)
