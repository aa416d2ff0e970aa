"""The readings that divide the witnesses much as a split does."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from stemmagui.model.collation import Collation

_LEAST_CORRELATION = 0.3


@dataclass(frozen=True)
class Division:
    """How one reading falls on the two sides, at adjacent places where it falls alike."""

    places: range
    witness: str
    """One who has it."""
    inside: tuple[int, int]
    """How many of the group have it, and how many of the group are extant."""
    outside: tuple[int, int]


def divisions(
    collation: Collation, group: Collection[str], others: Collection[str]
) -> tuple[Division, ...]:
    """At each place the reading most correlated with the split; the best places come first.

    In a mixed tradition hardly a reading follows a split exactly, so near misses count.
    """
    sides = [np.flatnonzero([w in side for w in collation.witnesses]) for side in (group, others)]
    rows = np.concatenate(sides)
    places = np.flatnonzero(collation.states[rows].max(axis=0, initial=0) > 0)
    if not len(places):
        return ()
    states = collation.states[np.ix_(rows, places)]
    slots = (states + 1).astype(np.intp) * len(places) + np.arange(len(places))
    size = (int(states.max()) + 2) * len(places)
    inside, outside = (
        np.bincount(part.ravel(), minlength=size).reshape(-1, len(places))[1:].astype(float)
        for part in np.split(slots, [len(sides[0])])
    )
    extant_in, extant_out, holders = inside.sum(axis=0), outside.sum(axis=0), inside + outside
    spread = extant_in * extant_out * holders * (extant_in + extant_out - holders)
    correlation = (inside * extant_out - outside * extant_in) / np.sqrt(np.maximum(spread, 1))
    # Of two readings that mirror each other, the group's own is told.
    chosen = (np.abs(correlation) + 1e-9 * np.sign(correlation)).argmax(axis=0)
    at = chosen, np.arange(len(places))
    # One member's reading says nothing of a group, however few of it are extant.
    told = np.where(correlation[at] > 0, inside[at], extant_in - inside[at])
    kept = (np.abs(correlation[at]) >= _LEAST_CORRELATION) & (told >= min(len(sides[0]), 2))
    strength = np.abs(correlation[at]) * np.sqrt(extant_in * extant_out)
    counts = np.column_stack([inside[at], extant_in, outside[at], extant_out]).astype(int)

    sharing = (states == chosen)[:, kept]
    pattern, places = sharing.view(np.int8) + (states[:, kept] >= 0), places[kept]
    goes_on = (np.diff(places) == 1) & (pattern[:, 1:] == pattern[:, :-1]).all(axis=0)
    begins = np.flatnonzero(np.append(True, ~goes_on)[: len(places)])
    order = np.argsort(-strength[kept][begins], stable=True)
    lengths, begins = np.diff(begins, append=len(places))[order], begins[order]
    columns = places[begins], lengths, rows[sharing[:, begins].argmax(axis=0)], counts[kept][begins]
    return tuple(
        Division(range(start, start + length), collation.witnesses[row], (a, b), (c, d))
        for start, length, row, (a, b, c, d) in zip(*(c.tolist() for c in columns), strict=True)
    )
