"""The non-negative least-squares weights of the splits of a circular order.

Few of the n²/2 splits get any weight. So each round admits the splits at which the error falls
most steeply, fits the admitted ones by conjugate gradients, and drops those that turn negative.
"""

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.job import Job
from stemmagui.splits import kernels

_ROUNDING = 1e-10
"""A weight below this share of the greatest distance is noise."""
_SETTLED = 1e-6
"""The search ends when a round takes less than this share off the squared error."""
_SOLVED = 1e-4
"""Conjugate gradients end when this share of the round's first promise is left."""
_ALIKE = 10
"""How many other splits stand for all in each row of the preconditioner."""


def split_weights(
    distances: Floats, trust: Floats, copies: Ints, job: Job
) -> tuple[Ints, Ints, Floats]:
    """The starts, stops and weights of the arcs, for matrices in circular order.

    Each pair's squared error counts as much as its `trust`. A row stands for so many `copies`.
    """
    n, noise = len(distances), _ROUNDING * distances.max()
    if (exact := _unconstrained(distances)).min() >= -noise:
        starts, stops = np.nonzero(exact > noise)
        return starts, stops, exact[starts, stops]
    trust = np.triu(trust, 1) * np.outer(copies, copies)
    targets = kernels.sums_across(trust * distances)
    splits, weights = np.zeros(0, np.int64), np.zeros(0)
    slopes, error = targets.copy(), float((trust * distances**2).sum())
    cautious = False
    while True:
        job.check()
        tried = np.union1d(splits, kernels.peaks(slopes, noise))
        start = np.zeros(len(tried))
        start[tried.searchsorted(splits)] = weights
        found = _Fit(tried, targets, trust, copies, job).non_negative(start, cautious)
        tried, found = tried[found > noise], found[found > noise]
        starts, stops = np.divmod(tried, n + 2)
        misses = distances - kernels.path_lengths(starts, stops, found, n)
        weighed = trust * misses
        left = float(np.einsum("ij,ij", weighed, misses))
        if left >= error:
            if cautious:
                break
            cautious = True
            continue
        splits, weights, gain, error, cautious = tried, found, error - left, left, False
        if gain <= _SETTLED * error or error <= noise**2:
            break
        slopes = kernels.sums_across(weighed)
        slopes.flat[splits] = 0
    return *np.divmod(splits, n + 2), weights


def _unconstrained(distances: Floats) -> Floats:
    """The weights, at `[start, stop]`, that give the distances exactly (Chepoi and Fichet)."""
    around = np.pad(distances, ((1, 0), (1, 1)), "wrap")
    weights = np.triu(np.diff(np.diff(around, axis=0), axis=1), 1) / 2
    weights[0] = 0
    return weights


class _Fit:
    """Least squares on some splits, of which ever fewer are free to have weight."""

    def __init__(
        self, splits: Ints, targets: Floats, trust: Floats, copies: Ints, job: Job
    ) -> None:
        self._arcs = np.divmod(splits, targets.shape[1])
        self._targets, self._trust, self._job = targets.flat[splits], trust, job
        before = np.append(0, copies.cumsum())
        self._spans = before[self._arcs[0]], before[self._arcs[1]], int(before[-1])
        self._alike = kernels.likest(*self._spans, _ALIKE)
        self._factor = np.empty((len(splits), _ALIKE + 1))
        self._enough = 0.0

    def non_negative(self, weights: Floats, cautious: bool) -> Floats:
        """Dropping all negative weights at once is quick, and nearly always lowers the error.

        The `cautious` way, Lawson and Hanson's, always does: it stops at the first to reach nought.
        """
        free = stale = np.ones(len(weights), np.bool_)
        while True:
            kernels.inverse_factor(*self._spans, self._alike, free, stale, self._factor)
            best = self._solved(weights)
            if not (dropped := best < 0).any():
                return best
            if cautious:
                reach = weights[dropped] / (weights - best)[dropped]
                best = weights + reach.min() * (best - weights)
                dropped[np.flatnonzero(dropped)[reach > reach.min()]] = False
            weights, free = np.where(dropped, 0, best.clip(0)), free & ~dropped
            stale = dropped | dropped[self._alike].any(axis=1)

    def _solved(self, weights: Floats) -> Floats:
        """By preconditioned conjugate gradients, which leave the weights that are not free."""
        slopes = self._targets - kernels.normal_product(*self._arcs, weights, self._trust)
        direction = kernels.preconditioned(self._alike, self._factor, slopes)
        promise = float(slopes @ direction)
        self._enough = self._enough or _SOLVED * promise
        for _ in range(2 * len(weights)):
            if promise <= self._enough:
                break
            self._job.check()
            change = kernels.normal_product(*self._arcs, direction, self._trust)
            if (curvature := direction @ change) <= 0:
                break
            weights = weights + promise / curvature * direction
            slopes -= promise / curvature * change
            step = kernels.preconditioned(self._alike, self._factor, slopes)
            before, promise = promise, float(slopes @ step)
            direction = step + promise / before * direction
        return weights
