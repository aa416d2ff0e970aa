"""Systems of splits whose distances are known."""

from itertools import combinations

import numpy as np

from stemmagui.model.distances import Distances


def circular_system(n, density, seed):
    """Weights by the side that lacks witness 0. The circle is shuffled."""
    dice = np.random.default_rng(seed)
    circle = [0, *(1 + dice.permutation(n - 1)).tolist()]
    arcs = [arc for arc in combinations(range(1, n + 1), 2) if dice.random() < density]
    return {frozenset(circle[a:b]): dice.uniform(0.01, 1) for a, b in arcs}


def matrix_of(splits, n):
    values = np.zeros((n, n))
    for side, weight in splits.items():
        inside = np.isin(np.arange(n), list(side))
        values += weight * (inside[:, None] != inside)
    return values


def noisy(n, seed):
    """Between random points, which no circular system fits."""
    points = np.random.default_rng(seed).normal(size=(n, 5))
    return np.abs(points[:, None] - points).sum(axis=2)


def named(values):
    return Distances(tuple(map(str, range(len(values)))), values)
