"""The likelihood of two-state characters on a tree, by Felsenstein's pruning.

A character belongs to one of several classes, each with a pace and a share of time spent in
state 1. Along a branch of length t it keeps its state with probability exp(−pace · t), and
otherwise draws a new one. Messages are odds of state 1 against state 0, which need no rescaling:
`odds[h]` at a half-branch's own node, and `sent[h]` at the far end of the branch.
"""

from typing import Final, NamedTuple

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.jit import kernel_with

BLOCK: Final = 64  # characters worked on together
SPOTS: Final = (0.1, 0.5, 0.9)  # where along a branch a graft is tried, from its far end
_CERTAIN: Final = 1e12  # the odds that a witness reads what the collation says
_FAST = {"reassoc", "contract", "arcp", "nsz"}
_entry = kernel_with(fastmath=_FAST)
_inner = kernel_with(fastmath=_FAST, _nrt=False)


class Model(NamedTuple):
    tree: Ints
    forks: Ints
    """For each inner half-branch, the two half-branches that send to its node."""
    upward: Ints
    """A half of each branch, every one after those below it."""
    lengths: Floats
    """For each half-branch."""
    shares: Floats
    paces: Floats
    priors: Floats
    """Kinds × classes."""


class Blocks(NamedTuple):
    states: Ints
    """Blocks × leaves × BLOCK."""
    kinds: Ints
    weights: Floats
    classes: Floats
    """Blocks × classes × BLOCK: filled with each character's posterior."""


@_entry
def try_lengths(model: Model, blocks: Blocks, steps: Floats, totals: Floats) -> None:
    """Sum what would happen if a branch's chance of keeping a state changed by these steps.

    `steps` is branches × trials × classes, in the order of `upward`, and `totals` gets the change
    in log likelihood of each trial. A single trial is a derivative instead, and `totals` gets
    the rising and the falling part of the slope.
    """
    kinds = len(model.shares)
    odds, sent = (
        np.empty((len(model.tree), kinds, BLOCK)),
        np.empty((len(model.tree), kinds, BLOCK)),
    )
    slopes, change, stay = np.empty((kinds, BLOCK)), np.empty(BLOCK), _stay(model, 1.0)
    for block in range(len(blocks.states)):
        _propagate(model, blocks, block, stay, odds, sent)
        weights = blocks.weights[block]
        for branch in range(len(model.upward)):
            half = model.upward[branch]
            for c in range(kinds):
                one, zero, kept = model.shares[c], 1 - model.shares[c], stay[half, c]
                below, above = odds[half, c], odds[model.tree[half], c]
                for i in range(BLOCK):
                    apart = (zero + one * below[i]) * (zero + one * above[i])
                    together = zero + one * below[i] * above[i]
                    slope = (together - apart) / (kept * together + (1 - kept) * apart)
                    slopes[c, i] = blocks.classes[block, c, i] * slope
            for trial in range(steps.shape[1]):
                _fill(change, 0.0)
                for c in range(kinds):
                    step = steps[branch, trial, c]
                    for i in range(BLOCK):
                        change[i] += step * slopes[c, i]
                if steps.shape[1] > 1:
                    totals[branch, trial] += _log_sum(change, 1.0, weights)
                    continue
                rising = falling = 0.0
                for i in range(BLOCK):
                    rising += weights[i] * max(change[i], 0.0)
                    falling += weights[i] * max(-change[i], 0.0)
                totals[branch, 0] += rising
                totals[branch, 1] += falling


@_entry
def try_grafts(model: Model, blocks: Blocks, walks: Ints, totals: Floats) -> None:
    """Sum the change in log likelihood if a part of the tree moved, for each row of `walks`.

    A row holds the joint that faces the part, the half-branch to graft on, the half-branch that
    the walk has just passed by, and the number of steps taken; walks are depth first.
    """
    tree, kinds = model.tree, len(model.shares)
    odds, sent = np.empty((len(tree), kinds, BLOCK)), np.empty((len(tree), kinds, BLOCK))
    near, rest, ratio = np.empty((kinds, BLOCK)), np.empty((kinds, BLOCK)), np.empty(BLOCK)
    arriving = np.empty((len(tree) // 4 + 2, kinds, BLOCK))
    stay, whole, parts = (
        _stay(model, 1.0),
        np.empty(kinds),
        np.empty((len(SPOTS), len(tree), kinds)),
    )
    for spot in range(len(SPOTS)):
        shares = _stay(model, SPOTS[spot])
        for half in range(len(tree)):
            for c in range(kinds):
                parts[spot, half, c] = shares[half, c]
    for block in range(len(blocks.states)):
        _propagate(model, blocks, block, stay, odds, sent)
        for row in range(len(walks)):
            joint, ahead, aside, depth = walks[row, 0], walks[row, 1], walks[row, 2], walks[row, 3]
            moved = sent[tree[joint]]
            for c in range(kinds):
                one, zero = model.shares[c], 1 - model.shares[c]
                if depth:
                    for i in range(BLOCK):
                        near[c, i] = arriving[depth - 1, c, i] * sent[aside, c, i]
                    whole[c] = stay[ahead, c]
                    continue
                whole[c] = stay[ahead, c] * stay[aside, c]  # the joint's two branches become one
                for i in range(BLOCK):
                    near[c, i], here = odds[aside, c, i], one * odds[joint, c, i]
                    without = (zero + here) / (zero + here * moved[c, i])
                    rest[c, i] = blocks.classes[block, c, i] * without
            for spot in range(len(SPOTS)):
                _fill(ratio, 0.0)
                for c in range(kinds):
                    one, zero = model.shares[c], 1 - model.shares[c]
                    far = parts[spot, ahead, c] * (1.0 if depth else parts[spot, aside, c])
                    close, beyond = whole[c] / far, odds[ahead, c]
                    for i in range(BLOCK):
                        x = (zero + one * beyond[i]) * (1 - far)
                        y = (zero + one * near[c, i]) * (1 - close)
                        yes = one * (x + far * beyond[i]) * (y + close * near[c, i])
                        no = zero * (x + far) * (y + close)
                        ratio[i] += rest[c, i] * (no + yes * moved[c, i]) / (no + yes)
                totals[row, spot] += _log_sum(ratio, 0.0, blocks.weights[block])
            for c in range(kinds):
                _send(near[c], model.shares[c], whole[c], arriving[depth, c])


@_entry
def _stay(model: Model, part: float) -> Floats:
    """The chance of keeping a state along this part of each branch."""
    stay = np.empty((len(model.tree), len(model.paces)))
    for half in range(len(model.tree)):
        for c in range(len(model.paces)):
            stay[half, c] = np.exp(-part * min(model.lengths[half] * model.paces[c], 50.0))
    return stay


@_inner
def _propagate(
    model: Model, blocks: Blocks, block: int, stay: Floats, odds: Floats, sent: Floats
) -> None:
    """Fill in all the messages of one block, and its characters' classes."""
    tree, upward, forks = model.tree, model.upward, model.forks
    states, classes = blocks.states[block], blocks.classes[block]
    for c in range(len(model.shares)):
        one, zero, chance = model.shares[c], 1 - model.shares[c], classes[c]
        for i in range(BLOCK):
            chance[i] = model.priors[blocks.kinds[block, i], c]
        for step in range(2 * len(upward)):
            rising = step < len(upward)
            half = upward[step] if rising else tree[upward[2 * len(upward) - 1 - step]]
            own, kept = odds[half, c], stay[half, c]
            if half < len(states):
                seen = states[half]
                for i in range(BLOCK):
                    own[i] = _CERTAIN if seen[i] > 0 else 1 / _CERTAIN if seen[i] == 0 else 1.0
                    chance[i] *= 1 / _CERTAIN if seen[i] > 0 else 1.0
            else:
                first, second = sent[forks[half, 0], c], sent[forks[half, 1], c]
                for i in range(BLOCK):
                    own[i] = first[i] * second[i]
            if rising:
                for i in range(BLOCK):
                    chance[i] *= (zero + one * own[i]) * (1 - kept) + kept
            if rising or tree[half] >= len(states):
                _send(own, one, kept, sent[half, c])
        for i in range(BLOCK):
            chance[i] *= zero + one * sent[upward[-1], c, i] * odds[tree[upward[-1]], c, i]
    for i in range(BLOCK):
        total = 1e-300
        for c in range(len(classes)):
            total += classes[c, i]
        for c in range(len(classes)):
            classes[c, i] /= total


@_inner
def _send(odds: Floats, share: float, kept: float, sent: Floats) -> None:
    for i in range(BLOCK):
        drawn = (1 - share + share * odds[i]) * (1 - kept)
        sent[i] = (drawn + kept * odds[i]) / (drawn + kept)


@_inner
def _fill(values: Floats, value: float) -> None:
    for i in range(BLOCK):
        values[i] = value


@_inner
def _log_sum(values: Floats, offset: float, weights: Floats) -> float:
    """The weighted sum of logarithms, by a series: the library's would not be vectorised."""
    total = 0.0
    for i in range(BLOCK):
        bits = np.float64(max(values[i] + offset, 1e-12)).view(np.int64)
        exponent = (bits - 0x3FE6A09E667F3BCD) >> 52  # leaves a factor between √½ and √2
        factor = np.int64(bits - (exponent << 52)).view(np.float64)
        z = (factor - 1) / (factor + 1)
        series = 2 * z * (1 + z * z * (1 / 3 + z * z * (1 / 5 + z * z / 7)))
        total += weights[i] * (np.int32(exponent) * 0.6931471805599453 + series)
    return total
