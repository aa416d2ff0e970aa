"""Distances for pairs that share no text, estimated through third witnesses."""

import numpy as np

from stemmagui.model.arrays import Flags, Floats


def connected(known: Flags) -> list[list[int]]:
    """The groups of witnesses that shared text joins, directly or through others."""
    groups, left = [], np.ones(len(known), np.bool_)
    while left.any():
        group = [int(left.argmax())]
        left[group] = False
        for member in group:
            reached = np.flatnonzero(known[member] & left)
            left[reached] = False
            group.extend(reached.tolist())
        groups.append(sorted(group))
    return groups


def estimated(distances: Floats) -> Floats:
    """Each unknown becomes the least, over third witnesses, of the longer way to the pair.

    Pairs that no chain of witnesses joins get the greatest distance known.
    """
    values = np.where(np.isnan(distances), np.inf, distances)
    while len(rows := np.flatnonzero(np.isinf(values).any(axis=1))):
        guessed = values.copy()
        for row in rows:
            unknown = np.isinf(values[row])
            guessed[row, unknown] = np.maximum(values[unknown], values[row]).min(axis=1)
        if np.array_equal(guessed, values):
            guessed[np.isinf(values)] = np.nanmax(distances)
        values = guessed
    return values
