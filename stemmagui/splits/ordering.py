"""NeighborNet's circular order (Bryant and Moulton 2004).

Witnesses are joined into ever longer chains. A chain counts through two nodes, its ends, whose
distances absorb those of the witnesses between them.
"""

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.jit import kernel, kernel_with
from stemmagui.runtime.job import Job


def circular_order(distances: Floats, job: Job) -> Ints:
    """The rows of a complete matrix around the circle, starting with the first."""
    n = len(distances)
    nodes, between = np.array(distances, np.float64), np.array(distances, np.float64)
    totals = between.sum(axis=1)
    ends = np.repeat(np.arange(n), 2).reshape(n, 2)
    chains = [[row] for row in range(n)]
    for count in range(n, 1, -1):
        job.check()
        first, second = _nearest_chains(between, totals, count)
        first_end, second_end = _nearest_ends(nodes, ends, count, first, second)
        # The first chain is turned to finish with its chosen end, and the second to begin so.
        for chain, turned in (first, first_end == 0), (second, second_end == 1):
            if turned:
                chains[chain].reverse()
                ends[chain] = ends[chain, ::-1]
        _join(nodes, between, totals, ends, count, first, second)
        chains[first] += chains[second]
        chains[second] = chains[count - 1]
    return np.roll(chains[0], -chains[0].index(0))


@kernel
def _nearest_chains(between: Floats, totals: Floats, count: int) -> tuple[int, int]:
    """By the criterion of neighbour joining."""
    least, first, second = np.inf, 0, 1
    for later in range(1, count):
        row, bar = between[later], least + totals[later]
        better = 0
        for earlier in range(later):  # counting is vectorised, and seldom finds anything
            better += (count - 2) * row[earlier] - totals[earlier] < bar
        for earlier in range(later if better else 0):
            value = (count - 2) * row[earlier] - totals[earlier] - totals[later]
            if value < least:
                least, first, second = value, earlier, later
    return first, second


@kernel
def _nearest_ends(
    nodes: Floats, ends: Ints, count: int, first: int, second: int
) -> tuple[int, int]:
    """The same criterion, with the two chains taken apart into their nodes."""
    totals, parts = np.zeros(len(nodes)), count
    for chain in first, second:
        parts += ends[chain, 0] != ends[chain, 1]
        for node in ends[chain]:
            total = 0.0
            for other in range(count):
                left, right = ends[other, 0], ends[other, 1]
                apart = other in (first, second) and left != right
                total += (nodes[node, left] + nodes[node, right]) * (1.0 if apart else 0.5)
            totals[node] = total
    least, chosen = np.inf, (0, 0)
    for first_end in range(2):
        for second_end in range(2):
            x, y = ends[first, first_end], ends[second, second_end]
            value = (parts - 2) * nodes[x, y] - totals[x] - totals[y]
            if value < least:
                least, chosen = value, (first_end, second_end)
    return chosen


@kernel
def _join(
    nodes: Floats, between: Floats, totals: Floats, ends: Ints, count: int, first: int, second: int
) -> None:
    """The joined chain takes the first's row, and the last chain moves into the second's."""
    a, b, c, d = ends[first, 0], ends[first, 1], ends[second, 0], ends[second, 1]
    if a != b:
        _absorb(nodes, ends, count, a, b, c)
    if c != d:
        _absorb(nodes, ends, count, a, c, d)
    ends[first, 1] = d
    totals[first] = 0.0
    for other in range(count):
        if other != first and other != second:
            left, right = ends[other, 0], ends[other, 1]
            mean = (nodes[a, left] + nodes[a, right] + nodes[d, left] + nodes[d, right]) / 4
            totals[other] += mean - between[first, other] - between[second, other]
            totals[first] += mean
            between[first, other] = between[other, first] = mean
    last = count - 1
    ends[second, 0], ends[second, 1], totals[second] = ends[last, 0], ends[last, 1], totals[last]
    for other in range(last):
        between[second, other] = between[other, second] = between[last, other]


@kernel_with(inline="always")
def _absorb(nodes: Floats, ends: Ints, count: int, x: int, y: int, z: int) -> None:
    """Three nodes in a row become two: the outer ones each take a third of the middle one."""
    across = (nodes[x, y] + nodes[x, z] + nodes[y, z]) / 3
    for chain in range(count):
        for end in range(1 + (ends[chain, 0] != ends[chain, 1])):
            other = ends[chain, end]
            if other != x and other != y and other != z:
                for outer in x, z:
                    mixed = (2 * nodes[outer, other] + nodes[y, other]) / 3
                    nodes[outer, other] = nodes[other, outer] = mixed
    nodes[x, z] = nodes[z, x] = across
