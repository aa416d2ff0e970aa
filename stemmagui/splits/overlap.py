"""How far distances can be trusted, given how much text each pair shares."""

from math import ceil

import numpy as np

from stemmagui.model.arrays import Flags, Floats
from stemmagui.model.distances import Distances
from stemmagui.trees.unknown_distances import connected

_AMPLE_SHARE = 1 / 3
"""Of the places of the best-preserved witness."""
_AMPLE_PLACES = 300
"""Enough to place a fragment, however long the whole text is."""
_JOINING = 0.25


def usual_least_places(distances: Distances) -> int:
    """A witness that is extant at fewer places than this is too short to be placed."""
    if distances.overlap is None:
        return 0
    return min(ceil(_AMPLE_SHARE * distances.overlap.max(initial=0)), _AMPLE_PLACES)


def trust_in(distances: Distances) -> Floats:
    """1 for an ample overlap; below that in proportion to it, as a share's precision is."""
    known = ~np.isnan(distances.values)
    if (shared := distances.overlap) is None:
        return known.astype(np.float64)
    trust: Floats = known * np.minimum(shared / max(_AMPLE_SHARE * shared.max(initial=0), 1), 1)
    return trust


def relative(trust: Floats) -> Floats:
    """Each pair's trust as a share of the most that the shorter of the two could have."""
    own = np.maximum(np.diag(trust), np.finfo(float).tiny)
    shares: Floats = trust / np.minimum.outer(own, own)
    return shares


def well_shared(trust: Floats) -> Flags:
    return relative(trust) >= _JOINING


def largest_joined(trust: Floats) -> list[int]:
    """The most witnesses that shared text joins, directly or through others."""
    return max(connected(well_shared(trust)), key=len, default=[])
