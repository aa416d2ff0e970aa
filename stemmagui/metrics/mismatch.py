"""The share of places at which two witnesses differ."""

import numpy as np

from stemmagui.metrics.stretches import overlap
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import OMISSION, Collation
from stemmagui.model.distances import Distances
from stemmagui.runtime.job import Job


def mismatch_distances(
    collation: Collation, shared_only: bool = True, job: Job | None = None
) -> Distances:
    """Differing places over the places compared. Without `shared_only`, a lacuna is a blank."""
    n, shared = len(collation.witnesses), overlap(collation)
    states = collation.states if shared_only else np.maximum(collation.comparable.cells, OMISSION)
    # Unattested cells get two different codes, so that they never agree.
    others = np.where(states < 0, -2, states) if shared_only else states

    def agreements(first: int) -> Ints:
        row = np.zeros(n, np.int64)
        same = np.packbits(others[:first] == states[first], axis=1)
        row[:first] = np.bitwise_count(same).sum(axis=1)
        return row

    agreed = np.array((job or Job()).map("Comparing the witnesses", agreements, range(n)))
    compared = shared if shared_only else collation.places
    with np.errstate(invalid="ignore"):
        values = (compared - agreed - agreed.T) / compared
    np.fill_diagonal(values, 0)
    return Distances(collation.witnesses, values, shared)
