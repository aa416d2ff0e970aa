"""Delta scores: how far the quartets of each witness are from a tree (Holland and others 2002)."""

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.jit import kernel_with

_MOST_IN_FULL = 160
"""Past so many witnesses, each is set against the same random sample of triples."""
_SAMPLE = 60_000
_ROUNDING = 1e-9


def delta_scores(distances: Floats, trust: Floats) -> Floats:
    """A quartet counts as much as its least trusted pair. NaN for a witness without any."""
    n = len(distances)
    if n <= _MOST_IN_FULL:
        i, j, k = np.ogrid[:n, :n, :n]
        triples = np.argwhere((i < j) & (j < k))
    else:
        triples = np.random.default_rng(0).integers(n, size=(_SAMPLE, 3))
    known = np.nan_to_num(distances)
    others = trust * (1 - np.eye(n))
    return _means(known, others, np.ascontiguousarray(triples), _ROUNDING * known.max())


@kernel_with(fastmath={"reassoc", "contract", "nsz"})
def _means(d: Floats, trust: Floats, triples: Ints, noise: float) -> Floats:
    sums, counts = np.zeros(len(d)), np.zeros(len(d))
    for row in range(len(triples)):
        i, j, k = triples[row, 0], triples[row, 1], triples[row, 2]
        least = min(trust[i, j], trust[i, k], trust[j, k])
        ij, ik, jk = d[i, j], d[i, k], d[j, k]
        for w in range(len(d)):
            a, b, c = ij + d[k, w], ik + d[j, w], jk + d[i, w]
            high, low = max(a, b, c), min(a, b, c)
            middle = max(min(a, b), min(max(a, b), c))
            count = min(least, trust[i, w], trust[j, w], trust[k, w])
            sums[w] += count * (high - middle) / (high - low) if high - middle > noise else 0.0
            counts[w] += count
    return sums / counts
