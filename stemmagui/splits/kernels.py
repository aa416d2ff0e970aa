"""The linear algebra of circular splits, none of which builds the matrix of pairs × splits.

A split is the arc `start <= position < stop` of the circular order, with `start >= 1`. Lists of
splits are sorted by `start`. Of a square matrix only the part above the diagonal is read.
"""

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.runtime.jit import kernel, kernel_with

_vectorised = kernel_with(fastmath={"reassoc", "contract", "nsz"})


@_vectorised
def _depths(starts: Ints, stops: Ints, weights: Floats, n: int) -> Floats:
    """For each position, the weight of the arcs that hold it."""
    depths = np.zeros(n + 1)
    for split in range(len(starts)):
        depths[starts[split]] += weights[split]
        depths[stops[split]] -= weights[split]
    for position in range(n):
        depths[position + 1] += depths[position]
    return depths[:n]


@_vectorised
def path_lengths(starts: Ints, stops: Ints, weights: Floats, n: int) -> Floats:
    """For each pair, the weight of the splits that part it; nought below the diagonal."""
    lengths, depths = np.zeros((n, n)), _depths(starts, stops, weights, n)
    beyond, split = depths.copy(), 0
    for i in range(n):
        while split < len(starts) and starts[split] == i:
            arc, twice = beyond[i : stops[split]], 2 * weights[split]
            for j in range(len(arc)):
                arc[j] -= twice
            split += 1
        row, rest, depth = lengths[i, i + 1 :], beyond[i + 1 :], depths[i]
        for j in range(len(row)):
            row[j] = depth + rest[j]
    return lengths


@_vectorised
def sums_across(values: Floats) -> Floats:
    """For every split, at `[start, stop]`, the sum of the values of the pairs that it parts."""
    n = len(values)
    own = np.zeros(n)
    for i in range(n):
        for j in range(i + 1, n):
            own[i] += values[i, j]
            own[j] += values[i, j]
    sums = np.zeros((n + 1, n + 2))
    for start in range(n - 1, 0, -1):
        added = own[start]
        for last in range(start, n):
            added -= 2 * values[start, last] if last > start else 0.0
            sums[start, last + 1] = sums[start + 1, last + 1] + added
    return sums


@kernel
def peaks(slopes: Floats, least: float) -> Ints:
    """The splits, as flat indices, whose slope is above `least` and that of the adjacent arcs."""
    n, width = len(slopes) - 1, slopes.shape[1]
    found = []
    for start in range(1, n):
        for stop in range(start + 1, n + 1):
            slope = slopes[start, stop]
            if slope > least and (
                stop - start in (1, n - 1)
                or (
                    slope > max(slopes[start - 1, stop], slopes[start, stop - 1])
                    and slope >= max(slopes[start + 1, stop], slopes[start, stop + 1])
                )
            ):
                found.append(start * width + stop)
    return np.array(found, np.int64)


@_vectorised
def normal_product(starts: Ints, stops: Ints, weights: Floats, trust: Floats) -> Floats:
    """`sums_across(trust * path_lengths(...))` at these splits alone, in one pass over `trust`."""
    n, count = len(trust), len(starts)
    depths = _depths(starts, stops, weights, n)
    # Rows are taken from the last up, so that each arc is met when its own pairs are summed.
    beyond, columns, rows = -depths, np.zeros(n), np.zeros(n + 1)
    product, split = np.empty(count), count - 1
    for i in range(n - 1, -1, -1):
        row, rest, below = trust[i, i + 1 :], beyond[i + 1 :], columns[i + 1 :]
        depth, total = depths[i], 0.0
        for j in range(len(row)):
            value = row[j] * (depth + rest[j])
            below[j] += value
            total += value
        rows[i + 1] = total
        while split >= 0 and starts[split] == i:
            arc, within = beyond[i : stops[split]], columns[i : stops[split]]
            twice, total = 2 * weights[split], 0.0
            for j in range(len(arc)):
                arc[j] += twice
                total += within[j]
            product[split] = -2 * total
            split -= 1
    for i in range(n):
        rows[i + 1] += rows[i] + columns[i]
    for split in range(count):
        product[split] += rows[stops[split]] - rows[starts[split]]
    return product


@kernel_with(inline="always")
def _parted_by_both(a: float, b: float, c: float, d: float, n: float) -> float:
    """The number of pairs that both the arc from a to b and that from c to d part."""
    both = max(min(b, d) - max(a, c), a - a)
    first, second = b - a - both, d - c - both
    return both * (n - both - first - second) + first * second


@kernel_with(fastmath=True)
def likest(starts: Ints, stops: Ints, n: int, most: int) -> Ints:
    """For each split, those of the smaller splits that are most correlated with it, then -1."""
    count = len(starts)
    pairs = (stops - starts) * (n - stops + starts)
    order = np.argsort(pairs, kind="mergesort")
    a, b = starts[order].astype(np.float32), stops[order].astype(np.float32)
    scales, size = (1 / np.sqrt(pairs[order])).astype(np.float32), np.full(1, n, np.float32)[0]
    found = np.full((count, most), -1, np.int64)
    likeness, best = np.empty(count, np.float32), np.empty(most, np.float32)
    for rank in range(count):
        c, d, chosen = a[rank], b[rank], found[order[rank]]
        for other in range(rank):
            likeness[other] = _parted_by_both(a[other], b[other], c, d, size) * scales[other]
        best[:] = bar = np.float32(0)
        for other in range(rank - 1, -1, -1):
            if likeness[other] > bar:
                at = most - 1
                while at and best[at - 1] < likeness[other]:
                    best[at], chosen[at] = best[at - 1], chosen[at - 1]
                    at -= 1
                best[at], chosen[at] = likeness[other], order[other]
                bar = best[most - 1]
    return found


@_vectorised
def inverse_factor(
    starts: Ints, stops: Ints, n: int, alike: Ints, free: Flags, stale: Flags, factor: Floats
) -> None:
    """Renew the `stale` rows of a sparse F for which FᵀF is near the normal matrix's inverse.

    A row is what is left of a split after regression on the free splits `alike`, scaled to unit
    length; its own coefficient comes last.
    """
    most = alike.shape[1]
    lower, slots = np.empty((most + 1, most + 1)), np.empty(most + 1, np.int64)
    a, b, row = np.empty(most + 1), np.empty(most + 1), np.empty(most + 1)
    for split in range(len(starts)):
        if not stale[split]:
            continue
        factor[split] = 0.0
        if not free[split]:
            continue
        size = 0
        for slot in range(most + 1):
            other = alike[split, slot] if slot < most else split
            if other >= 0 and free[other]:
                a[size], b[size], slots[size] = starts[other], stops[other], slot
                size += 1
        for i in range(size):  # Cholesky, with the diagonal kept as reciprocals
            for j in range(i + 1):
                value = _parted_by_both(a[i], b[i], a[j], b[j], float(n))
                for k in range(j):
                    value -= lower[i, k] * lower[j, k]
                lower[i, j] = value * lower[j, j] if j < i else 1 / np.sqrt(value)
            row[i] = i == size - 1
        for i in range(size - 1, -1, -1):
            factor[split, slots[i]] = value = row[i] * lower[i, i]
            for j in range(i):
                row[j] -= lower[i, j] * value


@_vectorised
def preconditioned(alike: Ints, factor: Floats, slopes: Floats) -> Floats:
    """FᵀF times the slopes."""
    most, step = alike.shape[1], np.zeros(len(slopes))
    for split in range(len(slopes)):
        value = factor[split, most] * slopes[split]
        for slot in range(most):
            value += factor[split, slot] * slopes[alike[split, slot]]
        step[split] += factor[split, most] * value
        for slot in range(most):
            step[alike[split, slot]] += factor[split, slot] * value
    return step
