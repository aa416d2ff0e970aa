"""Moves branches to where the likelihood would have them.

Parsimony draws careless scribes together, since they agree by chance. The likelihood knows how
much agreement to expect of them.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from stemmagui.methods.stemma.likelihood import Fit
from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import REACH, behind, forks, leaves_of, nodes_of

_ROUNDS = 4
_WORTH_MOVING = 0.5  # in log likelihood
_WORTH_WATCHING = -3.0  # a part that would lose more by moving is not tried again
_FULL_REACH_CELLS = 300_000  # longer texts leave parsimony less in doubt, and are searched less


class Grafts(NamedTuple):
    """The places that one part of the tree could move to. The first is where it is."""

    joint: int
    walk: Ints
    gains: Floats


def grafts(fit: Fit, joints: Iterable[int], reach: int) -> list[Grafts]:
    """For the part that each of these half-branches faces."""
    senders, n = forks(fit.tree).tolist(), leaves_of(fit.tree)
    walks = [np.array([*_walk(senders, n, joint, reach)], np.int64) for joint in joints]
    if not walks:
        return []
    gains = np.split(fit.gains(np.concatenate(walks)), np.cumsum([len(walk) for walk in walks]))
    return [Grafts(walk[0, 0], walk, gain) for walk, gain in zip(walks, gains, strict=False)]


def regrafted(fit: Fit, job: Job) -> Fit:
    n = leaves_of(fit.tree)
    excess = np.log2(max(fit.characters.states.size / _FULL_REACH_CELLS, 1))
    reach = max(round(REACH - 2 * excess), 1)
    joints = list(range(n, len(fit.tree)))
    for done in range(_ROUNDS):
        job.step("Weighing other places for each branch", done / _ROUNDS)
        sizes = behind(fit.tree).sum(axis=1)
        options = grafts(fit, (joint for joint in joints if 2 * sizes[joint] >= n), reach)
        moves = sorted(((*_best(option), option) for option in options), key=lambda m: -m[0])
        if not moves or moves[0][0] < _WORTH_MOVING:
            break
        tree, nodes, touched = fit.tree.copy(), nodes_of(fit.tree), set[int]()
        for gain, row, option in moves:
            # Moves along separate paths do not disturb one another.
            path = {*nodes[_passed(option.walk, row)].tolist(), nodes[option.joint]}
            if gain >= _WORTH_MOVING and touched.isdisjoint(path):
                touched |= path
                _move(tree, option.joint, option.walk[row, 1])
        joints = [option.joint for gain, _, option in moves if gain > _WORTH_WATCHING]
        fit = Fit(tree, fit.characters, fit.rates, job).start_from(fit).improve(5)
    return fit


def _walk(senders: list[list[int]], n: int, joint: int, reach: int) -> Iterator[tuple[int, ...]]:
    left, right = senders[joint]
    waiting = [(right, left, 0), (left, right, 0)]
    while waiting:
        ahead, aside, depth = waiting.pop()
        yield joint, ahead, aside, depth
        if ahead >= n and depth < reach:
            one, other = senders[ahead]
            waiting += [(one, other, depth + 1), (other, one, depth + 1)]


def _best(option: Grafts) -> tuple[float, int]:
    """The most that a move would gain, and its row of the walk."""
    gains = option.gains.max(axis=1)
    elsewhere = np.where(option.walk[:, 3] > 0, gains - max(gains[0], 0), -np.inf)
    return float(elsewhere.max()), int(elsewhere.argmax())


def _passed(walk: Ints, row: int) -> Ints:
    """The half-branches on the way to this row of a walk, and beside the way."""
    depths = walk[: row + 1, 3]
    rows = [np.flatnonzero(depths == depth)[-1] for depth in range(depths[-1] + 1)]
    return walk[rows, 1:3].ravel()


def _move(tree: Ints, joint: int, target: int) -> None:
    left, right = forks(tree)[joint]
    for a, b in ((left, right), (tree[left], tree[target]), (tree[right], target)):
        tree[a], tree[b] = b, a
