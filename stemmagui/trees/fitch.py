"""Fitch's parsimony on 64 characters at once, and the search by pruning and regrafting.

A tree is a table of half-branches, each holding the number of its other half. Leaf i has
half-branch i; inner node v has the three from n + 3v. `sets[h]` holds the states possible at
h's own node, given what lies behind it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numba.extending import intrinsic

from stemmagui.model.arrays import Ints
from stemmagui.runtime.jit import kernel, kernel_with
from stemmagui.runtime.job import Job

_WORK_PER_CALL = 30_000_000


@dataclass(frozen=True)
class Packed:
    """Characters as bits. The 64 in a machine word have one weight."""

    leaves: Ints
    """For each leaf, a plane of words for each state. Later planes are shorter."""
    planes: Ints
    """Where each plane starts, and where the last one ends."""
    weights: Ints


def pack(states: Ints, weights: Ints) -> Packed:
    """From characters × leaves, states numbered from 0 and -1 unknown. Weight 0 drops one."""
    used = np.flatnonzero(weights)
    states = np.vstack([states[used], np.full(states.shape[1], -1, states.dtype)])
    counts, weights = np.maximum(states.max(axis=1), 0) + 1, np.append(weights[used], 0)
    order = np.lexsort((-counts[:-1], weights[:-1]))
    _, firsts, sizes = np.unique(weights[order], return_index=True, return_counts=True)
    words = -(-sizes // 64)
    slots = np.full((words.sum(), 64), -1)  # spare bits get the last character, which is unknown
    offsets = np.repeat(64 * (words.cumsum() - words) - firsts, sizes)
    slots.flat[np.arange(len(order)) + offsets] = order
    slots = slots[np.argsort(-counts[slots[:, 0]], kind="stable")]
    table = np.ascontiguousarray(states[slots.ravel()].T)
    widths = [int((counts[slots[:, 0]] > state).sum()) for state in range(counts.max())]
    parts = (table[:, : 64 * width] for width in widths)
    planes = [np.packbits((part == state) | (part < 0), axis=1) for state, part in enumerate(parts)]
    return Packed(
        np.frombuffer(np.hstack(planes).tobytes(), np.int64).reshape(len(table), sum(widths)),
        np.cumsum([0, *widths], dtype=np.int64),
        weights[slots[:, 0]].astype(np.int64),
    )


def length(tree: Ints, packed: Packed) -> int:
    """The fewest weighted changes that the tree needs."""
    return _survey(tree, _workspace(tree, packed), packed.planes, packed.weights)


def climb(tree: Ints, packed: Packed, job: Job, reach: int = 1 << 30) -> int:
    """Move branches, each at most `reach` steps, while that shortens the tree. Gives its length."""
    sets, turn, quiet = _workspace(tree, packed), 0, 0
    while True:
        job.check()
        turn, quiet, found = _improve(tree, sets, packed.planes, packed.weights, reach, turn, quiet)
        if quiet >= len(tree) - len(packed.leaves):
            return found


def _workspace(tree: Ints, packed: Packed) -> Ints:
    """A row for each half-branch, one for each depth of a walk, and two to spare."""
    sets = np.empty((len(tree) + len(packed.leaves) + 2, packed.leaves.shape[1]), np.int64)
    sets[: len(packed.leaves)] = packed.leaves
    return sets


@intrinsic  # type: ignore[untyped-decorator]
def _count_bits(_: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, args: builder.ctpop(args[0])


@kernel
def _next(half: int, n: int) -> int:
    return half - 2 if (half - n) % 3 == 2 else half + 1


@kernel_with(_nrt=False)
def _clash(first: Ints, second: Ints, planes: Ints, clash: Ints) -> None:
    """Mark the characters in which two sets have no state in common."""
    for word in range(planes[1]):
        clash[word] = ~(first[word] & second[word])
    for plane in range(1, len(planes) - 1):
        x, y = first[planes[plane] : planes[plane + 1]], second[planes[plane] :]
        for word in range(len(x)):
            clash[word] &= ~(x[word] & y[word])


@kernel_with(_nrt=False)
def _join(first: Ints, second: Ints, planes: Ints, clash: Ints, joined: Ints) -> None:
    _clash(first, second, planes, clash)
    for plane in range(len(planes) - 1):
        start = planes[plane]
        x, y, z = first[start : planes[plane + 1]], second[start:], joined[start:]
        for word in range(len(x)):
            z[word] = x[word] & y[word] | (x[word] | y[word]) & clash[word]


@kernel_with(_nrt=False)
def _weigh(clash: Ints, weights: Ints) -> int:
    total = 0
    for word in range(len(weights)):
        total += _count_bits(clash[word]) * weights[word]
    return total


@kernel
def _survey(tree: Ints, sets: Ints, planes: Ints, weights: Ints) -> int:
    """Fill in the sets of all half-branches, and give the tree's length."""
    n, clash = (len(tree) + 6) // 4, sets[-1]
    order = np.empty(n - 2, np.int64)  # of the inner half-branches that face leaf 0
    order[0], listed = tree[0], 1
    for at in range(n - 2):
        side = order[at]
        for _ in range(2):
            side = _next(side, n)
            if tree[side] >= n:
                order[listed] = tree[side]
                listed += 1
    length = 0
    for at in range(n - 3, -1, -1):
        left = _next(order[at], n)
        _join(sets[tree[left]], sets[tree[_next(left, n)]], planes, clash, sets[order[at]])
        length += _weigh(clash, weights)
    for at in range(n - 2):
        left = _next(order[at], n)
        right, above = _next(left, n), sets[tree[order[at]]]
        _join(above, sets[tree[right]], planes, clash, sets[left])
        _join(above, sets[tree[left]], planes, clash, sets[right])
    _clash(sets[0], sets[tree[0]], planes, clash)
    return length + _weigh(clash, weights)


@kernel
def _best_place(tree: Ints, sets: Ints, planes: Ints, weights: Ints, joint: int, reach: int) -> int:
    """The half-branch on which the part that `joint` faces would cost less, or -1."""
    n, halves = (len(tree) + 6) // 4, len(tree)
    moved, joined, clash = sets[tree[joint]], sets[-2], sets[-1]
    _clash(sets[joint], moved, planes, clash)
    best, least = -1, _weigh(clash, weights)
    waiting = np.empty((halves, 4), np.int64)  # a place, the two sets behind it, and its depth
    left, right = tree[_next(joint, n)], tree[_next(_next(joint, n), n)]
    for row in range(2):
        waiting[row, 0], waiting[row, 1], waiting[row, 3] = left, right, 0
        left, right = right, left
    listed = 2 if least else 0
    while listed:
        listed -= 1
        ahead, behind, depth = waiting[listed, 0], waiting[listed, 1], waiting[listed, 3]
        if depth:
            _join(sets[behind], sets[waiting[listed, 2]], planes, clash, sets[halves + depth - 1])
            behind = halves + depth - 1
            _join(sets[behind], sets[ahead], planes, clash, joined)
            _clash(joined, moved, planes, clash)
            cost = _weigh(clash, weights)
            if cost < least:
                best, least = ahead, cost
        if ahead >= n and depth < reach:
            one, other = tree[_next(ahead, n)], tree[_next(_next(ahead, n), n)]
            for _ in range(2):
                waiting[listed, 0], waiting[listed, 1] = one, behind
                waiting[listed, 2], waiting[listed, 3] = other, depth + 1
                one, other, listed = other, one, listed + 1
    return best


@kernel
def _improve(
    tree: Ints, sets: Ints, planes: Ints, weights: Ints, reach: int, turn: int, quiet: int
) -> tuple[int, int, int]:
    """Give one branch after another its best place, for a short while.

    `quiet` counts the branches since the last move; it and `turn` carry over between calls.
    """
    n, length = (len(tree) + 6) // 4, _survey(tree, sets, planes, weights)
    for _ in range(1 + _WORK_PER_CALL // (len(tree) * (sets.shape[1] + 50))):
        if quiet >= len(tree) - n:
            break
        joint, turn, quiet = n + turn, (turn + 1) % (len(tree) - n), quiet + 1
        best = _best_place(tree, sets, planes, weights, joint, reach)
        if best >= 0:
            first, second = _next(joint, n), _next(_next(joint, n), n)
            for a, b in ((tree[first], tree[second]), (first, tree[best]), (second, best)):
                tree[a], tree[b] = b, a
            quiet, length = 0, _survey(tree, sets, planes, weights)
    return turn, quiet, length
