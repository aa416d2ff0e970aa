"""Neighbour joining (Saitou and Nei 1987)."""

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.job import Job


def neighbour_joining(distances: Floats, job: Job) -> tuple[Ints, Floats]:
    """Each node's parent and branch length, for three or more leaves at known distances.

    Leaves come first and every node precedes its parent. The last node has three children.
    """
    n = len(distances)
    d = np.array(distances, np.float64)
    np.fill_diagonal(d, 0)
    nodes = np.arange(n)
    parents, lengths = np.full(2 * n - 2, -1), np.full(2 * n - 2, np.nan)
    for new in range(n, 2 * n - 3):
        job.check()
        left = len(d)
        reach = d.sum(axis=1) / (left - 2)
        criterion = d - reach
        criterion -= reach[:, None]
        np.fill_diagonal(criterion, np.inf)
        i, j = sorted(divmod(int(criterion.argmin()), left))
        first = (d[i, j] + reach[i] - reach[j]) / 2
        parents[nodes[[i, j]]] = new
        lengths[nodes[[i, j]]] = first, d[i, j] - first
        # The new node takes row i, and the last row moves into row j.
        d[i] = d[:, i] = (d[i] + d[j] - d[i, j]) / 2
        d[j] = d[-1]
        d[:, j] = d[:, -1]
        nodes[i], nodes[j] = new, nodes[-1]
        d, nodes = d[:-1, :-1], nodes[:-1]
    parents[nodes] = 2 * n - 3
    lengths[nodes] = d.sum(axis=1) - d.sum() / 4
    return parents, np.maximum(lengths, 0)
