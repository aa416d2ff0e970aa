"""Who is nearest to a witness, passage by passage. A change of exemplar shows as a crossing."""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import Collation

_POINTS = 200
_RELATIVES = 5
_WINDOWS = 8  # to the whole text


@dataclass(frozen=True)
class Relatives:
    places: Ints
    """The middle of each window."""
    window: int
    differences: dict[str, Floats]
    """The percentage of each window at which a relative differs; NaN where too little is shared."""


def nearest_relatives(collation: Collation, siglum: str, without: Container[str] = ()) -> Relatives:
    """The few witnesses that are nearest for longest. Readings of its own are left out of count."""
    states, row = collation.states, collation.witnesses.index(siglum)
    others = [w for w, name in enumerate(collation.witnesses) if w != row and name not in without]
    window = max(collation.places // _WINDOWS, min(collation.places, 20))
    places = np.unique(np.linspace(0, collation.places - 1, _POINTS).astype(int))
    starts = np.clip(places - window // 2, 0, collation.places - window)
    if not others:
        return Relatives(places, window, {})

    def in_windows(flags: Flags) -> Ints:
        sums = np.pad(np.cumsum(flags, axis=1, dtype=np.int32), ((0, 0), (1, 0)))
        return sums[:, starts + window] - sums[:, starts]

    shared = (states[others] >= 0) & (states[row] >= 0)
    agrees = shared & (states[others] == states[row])
    compared = in_windows(shared)
    differing = 100 * in_windows(shared & ~agrees & agrees.any(axis=0)) / np.maximum(compared, 1)
    differing[compared < window / 2] = np.inf
    # Each window votes for its nearest, with less and less for the runners-up.
    ranks = np.argsort(np.argsort(differing, axis=0, kind="stable"), axis=0)
    votes = np.where(np.isinf(differing), 0, 0.4**ranks).sum(axis=1)
    differing[np.isinf(differing)] = np.nan
    nearest = [w for w in np.argsort(-votes, kind="stable")[:_RELATIVES] if votes[w]]
    return Relatives(
        places, window, {collation.witnesses[others[w]]: differing[w] for w in nearest}
    )
