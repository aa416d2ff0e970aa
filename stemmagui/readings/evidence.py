"""The readings that speak for and against a group of witnesses."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import Collation
from stemmagui.model.derived import derived
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import listed


@dataclass(frozen=True)
class Finding:
    """One reading, over all the adjacent places at which just the same witnesses share theirs."""

    places: range
    witness: str
    """One who has it."""
    strength: float
    """The letters by which it differs from its chief rival, times the shares of the group and
    of the others that bear it out."""
    significant: bool


@dataclass(frozen=True)
class Evidence:
    """The places that the editor holds significant come first, and then the strongest."""

    group: frozenset[str]
    supporting: tuple[Finding, ...]
    """All the group's extant members, two at least, share the reading, and nobody else does."""
    conflicting: tuple[Finding, ...]
    """Members and others share the reading, while both members and others read otherwise."""


def evidence(collation: Collation, witnesses: Iterable[str]) -> Evidence:
    """For a collation that is judged and normalised, and not imputed."""
    group = frozenset(witnesses)
    if unknown := group.difference(collation.witnesses):
        raise StemmaError(
            f"There is no witness called {listed(unknown)}. "
            f"The witnesses are {listed(collation.witnesses, 40)}."
        )
    members = np.array([siglum in group for siglum in collation.witnesses])
    index = derived(collation, _ReadingIndex)
    # How many members, and how many others, have each reading; and are extant at its place.
    inside = index.count(members)
    outside = index.totals - inside
    extant_in, extant_out = index.extant(inside), index.extant(outside)
    size_in, size_out = max(len(group), 1), max(len(members) - len(group), 1)

    supports = (inside >= 2) & (inside == extant_in) & (outside == 0)
    weight = extant_in / size_in * extant_out / size_out
    supporting = index.findings(supports, weight, members)

    crossing = np.minimum(inside, extant_in - inside), np.minimum(outside, extant_out - outside)
    weight = 2 * crossing[0] / size_in * 2 * crossing[1] / size_out
    return Evidence(group, supporting, index.findings(weight > 0, weight, members))


class _ReadingIndex:
    """Every reading of every place, numbered through the whole text."""

    def __init__(self, collation: Collation) -> None:
        self._witnesses, self._significant = collation.witnesses, list(collation.significant)
        self._states = states = collation.states
        # Each place has a slot for "no evidence" before its readings, and it is kept at nought.
        widths = states.max(axis=0, initial=-1).astype(np.intp) + 2
        self._starts = np.cumsum(widths) - widths
        self._place = np.repeat(np.arange(collation.places), widths)
        self.totals = self.count(np.ones(len(states), bool))
        codes = np.zeros(len(self._place), np.intp)
        for row, cells in zip(states, collation.comparable.cells, strict=True):
            codes[self._starts + 1 + row] = cells
        self._words = np.array([*collation.comparable.words, ""], object)[np.maximum(codes, -1)]
        by_count = np.lexsort((-self.totals, self._place))
        commonest, second = by_count[self._starts], by_count[self._starts + (widths > 1)]
        is_commonest = commonest[self._place] == np.arange(len(self._place))
        self._rival = np.where(is_commonest, second[self._place], commonest[self._place])

    def count(self, witnesses: Flags) -> Ints:
        counts = np.zeros(len(self._place), np.int64)
        for row in np.flatnonzero(witnesses):
            counts[self._starts + 1 + self._states[row]] += 1
        counts[self._starts] = 0
        return counts

    def extant(self, counts: Ints) -> Ints:
        return np.bincount(self._place, counts).astype(np.int64)[self._place]

    def findings(self, chosen: Flags, weight: Floats, members: Flags) -> tuple[Finding, ...]:
        """Of the chosen readings one for each place: the weightiest, and then the rarest."""
        slots = np.flatnonzero(chosen)
        slots = slots[np.lexsort((self.totals[slots], -weight[slots], self._place[slots]))]
        places, firsts = np.unique(self._place[slots], return_index=True)
        if not len(slots := slots[firsts]):
            return ()
        rivals = self._words[self._rival[slots]]
        letters = cpdist(self._words[slots], rivals, scorer=Levenshtein.distance)
        states = np.take(self._states, places, axis=1)
        sharing = states == (slots - self._starts[places] - 1).astype(states.dtype)
        pattern = sharing.view(np.int8) + (states >= 0)
        goes_on = (np.diff(places) == 1) & (pattern[:, 1:] == pattern[:, :-1]).all(axis=0)
        begins = np.flatnonzero(np.append(True, ~goes_on))
        strengths = np.add.reduceat(letters * weight[slots], begins)
        marked = np.logical_or.reduceat(np.isin(places, self._significant), begins)
        starts, lengths = places[begins], np.diff(begins, append=len(places))
        holders = (sharing[:, begins] & members[:, None]).argmax(axis=0)
        order = np.lexsort((starts, -strengths, ~marked))
        columns = (
            values[order].tolist() for values in (starts, lengths, holders, strengths, marked)
        )
        return tuple(
            Finding(range(start, start + length), self._witnesses[row], strength, mark)
            for start, length, row, strength, mark in zip(*columns, strict=True)
        )
