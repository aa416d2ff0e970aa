"""Walks over a binary tree in which only the branches of positive length count."""

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.jit import kernel


@kernel
def steps_between(tree: Ints, lengths: Floats) -> Ints:
    """Leaves × leaves: the branches on the path between them."""
    n = (len(tree) + 6) // 4
    steps, waiting = np.zeros((n, n), np.int16), np.empty((n + 1, 2), np.int64)
    for leaf in range(n):
        waiting[0, 0], waiting[0, 1], count = leaf, 0, 1
        while count:
            count -= 1
            half = waiting[count, 0]
            far, taken = tree[half], waiting[count, 1] + (lengths[half] > 0)
            if far < n:
                steps[leaf, far] = taken
                continue
            for turn in range(1, 3):
                waiting[count, 0] = far - (far - n) % 3 + (far - n + turn) % 3
                waiting[count, 1] = taken
                count += 1
    return steps


@kernel
def split_keys(tree: Ints, keys: Ints) -> Ints:
    """For each half-branch, the exclusive or of the leaves' `keys` on the side without leaf 0."""
    n = len(keys)
    found, order = np.zeros(len(tree), np.int64), np.empty(2 * n - 3, np.int64)
    order[0], count = tree[0], 1
    for at in range(len(order)):
        half = order[at]
        if half >= n:
            for turn in range(1, 3):
                order[count] = tree[half - (half - n) % 3 + (half - n + turn) % 3]
                count += 1
    for at in range(len(order) - 1, -1, -1):
        half = order[at]
        first = half - (half - n) % 3
        key = keys[half] if half < n else found[first] ^ found[first + 1] ^ found[first + 2]
        found[half] = found[tree[half]] = key
    return found
