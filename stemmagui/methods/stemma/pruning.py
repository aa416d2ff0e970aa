"""The likelihood of two-state characters on a tree, by Felsenstein's pruning.

A character belongs to one of several classes, each with its share of time in state 1 and its
pace. Along a branch it keeps its state with probability `stay`, and otherwise draws a new one.
Messages are odds of state 1 against state 0, so one number serves and nothing needs rescaling.
"""

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.jit import kernel_with

_CERTAIN = 1e12  # the odds that a witness reads what the collation says
_fast = kernel_with(fastmath={"reassoc", "contract", "arcp", "nsz"})


@_fast
def sweep(
    states: Ints,
    weights: Floats,
    priors: Floats,
    parents: Ints,
    order: Ints,
    shares: Floats,
    stay: Floats,
    trials: Floats,
    classes: Floats,
    totals: Floats,
) -> None:
    """Work through a block of characters: `states` is leaves × characters.

    `priors` and the posteriors, `classes`, are classes × characters, `stay` is nodes × classes.
    `trials` is nodes × trials × classes: the change in log likelihood if the branch above a node
    had that `stay` instead is added to `totals`. If there is one trial it holds the derivative
    of `stay`, and `totals` gets the rising and falling parts of the slope.
    """
    n, size = states.shape
    below = np.empty((len(parents), len(shares), size))
    passed = np.empty((len(parents), len(shares), size))
    _upwards(states, priors, parents, order, shares, stay, below, passed, classes)
    change, slopes = np.empty(size), np.empty((len(shares), size))
    for node in order[1:]:
        for c in range(len(shares)):
            one, zero, kept = shares[c], 1 - shares[c], stay[node, c]
            whole, own, sent = below[parents[node], c], below[node, c], passed[node, c]
            posterior, slope = classes[c], slopes[c]
            for i in range(size):
                rest = whole[i] / sent[i]
                drawn = (zero + one * rest) * (1 - kept)
                apart = (zero + one * own[i]) * (zero + one * rest)
                together = zero + one * own[i] * rest
                slope[i] = posterior[i] * (together - apart) / (kept * together + (1 - kept) * apart)
                sent[i] = (drawn + kept * rest) / (drawn + kept)
            if node >= n:
                for i in range(size):
                    own[i] *= sent[i]
        for trial in range(trials.shape[1]):
            for i in range(size):
                change[i] = 0.0
            for c in range(len(shares)):
                step, slope = trials[node, trial, c], slopes[c]
                for i in range(size):
                    change[i] += step * slope[i]
            if trials.shape[1] == 1:
                _add_slope(change, weights, totals[node])
            else:
                totals[node, trial] += _logged(change, weights)


@_fast
def _upwards(
    states: Ints,
    priors: Floats,
    parents: Ints,
    order: Ints,
    shares: Floats,
    stay: Floats,
    below: Floats,
    passed: Floats,
    classes: Floats,
) -> None:
    n, size = states.shape
    for c in range(len(shares)):
        one, zero, chance = shares[c], 1 - shares[c], classes[c]
        for i in range(size):
            chance[i] = priors[c, i]
        for node in range(len(parents)):
            own, seen = below[node, c], states[node % n]
            for i in range(size):
                own[i] = 1.0
            for i in range(size if node < n else 0):
                own[i] = _CERTAIN if seen[i] > 0 else 1 / _CERTAIN if seen[i] == 0 else 1.0
        for node in order[:0:-1]:
            kept, own = stay[node, c], below[node, c]
            sent, above = passed[node, c], below[parents[node], c]
            for i in range(size):
                drawn = (zero + one * own[i]) * (1 - kept)
                sent[i] = (drawn + kept * own[i]) / (drawn + kept)
                above[i] *= sent[i]
                chance[i] *= drawn + kept
            for i in range(size if node < n else 0):
                chance[i] *= 1 / _CERTAIN if own[i] > 1 else 1.0
        top = below[order[0], c]
        for i in range(size):
            chance[i] *= zero + one * top[i]
    for i in range(size):
        total = 1e-300
        for c in range(len(shares)):
            total += classes[c, i]
        for c in range(len(shares)):
            classes[c, i] /= total


@_fast
def _add_slope(slopes: Floats, weights: Floats, total: Floats) -> None:
    rising = falling = 0.0
    for i in range(len(slopes)):
        rising += weights[i] * max(slopes[i], 0.0)
        falling += weights[i] * max(-slopes[i], 0.0)
    total[0] += rising
    total[1] += falling


@_fast
def _logged(changes: Floats, weights: Floats) -> float:
    """The weighted sum of log(1 + change). Most changes are small enough for a short series."""
    total = 0.0
    for i in range(len(changes)):
        x = changes[i]
        total += weights[i] * (x * (1 - x * (0.5 - x / 3)) if abs(x) < 0.2 else np.log(max(1 + x, 1e-9)))
    return total
