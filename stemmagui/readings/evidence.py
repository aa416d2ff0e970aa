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

MOST, FEW = 66.0, 10.0
"""In per cent of those who are extant: two in three of a group, and one in ten of the others."""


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
    others: frozenset[str]
    """Those whom the group is set against."""
    supporting: tuple[Finding, ...]
    """All the group's extant members share the reading, and none of the others does."""
    conflicting: tuple[Finding, ...]
    """Two readings each join members with others, so one of the agreements is not inherited."""
    characteristic: tuple[Finding, ...]
    """Most of the extant members share the reading, and few of the extant others."""


def evidence(
    collation: Collation,
    witnesses: Iterable[str],
    against: Iterable[str] | None = None,
    most: float = MOST,
    few: float = FEW,
) -> Evidence:
    """For a collation that is judged and normalised, and not imputed.

    An agreement takes two members, unless one alone is set `against` others. Of those, one must
    be extant. Without them, the group is set against everyone else.
    """
    if not 50 < most <= 100 or not 0 <= few < 50:
        raise StemmaError("“Most” must be over 50 per cent, and “few” under 50.")
    group = frozenset(witnesses)
    named = against is not None
    others = frozenset(collation.witnesses) - group if against is None else frozenset(against)
    members = among(collation, group)
    if both := group & others:
        raise StemmaError(f"{listed(both)} cannot be both in the group and against it.")
    index = reading_index(collation)
    # How many members, and how many others, have each reading; and are extant at its place.
    inside = index.count(members)
    outside = index.count(among(collation, others)) if named else index.totals - inside
    extant_in, extant_out = index.by_place(inside), index.by_place(outside)
    size_in, size_out = max(len(group), 1), max(len(others), 1)

    agreed = inside >= (1 if named and len(group) == 1 else 2)
    weight = inside / size_in * (extant_out - outside) / size_out
    supports = agreed & (inside == extant_in) & (outside == 0) & (extant_out >= named)
    typical = agreed & (100 * inside >= most * extant_in) & (100 * outside <= few * extant_out)
    # A reading that keeps to one side may have arisen there, and so contradicts nothing.
    crosses = (inside > 0) & (outside > 0)
    fewer_in, fewer_out = (
        np.minimum(count, index.by_place(count) - count)
        for count in (inside * crosses, outside * crosses)
    )
    conflict = 2 * fewer_in / size_in * 2 * fewer_out / size_out
    return Evidence(
        group,
        others,
        index.findings(supports, weight, members),
        index.findings(conflict > 0, conflict, members),
        index.findings(typical & (extant_out > 0), weight, members),
    )


def singular_readings(collation: Collation, siglum: str) -> tuple[Finding, ...]:
    """Those that it alone has, where another witness is extant; the strongest first."""
    witness, index = among(collation, [siglum]), reading_index(collation)
    others = index.by_place(index.totals) - 1
    alone = (index.count(witness) == 1) & (index.totals == 1) & (others > 0)
    return index.findings(alone, others / max(len(witness) - 1, 1), witness)


def among(collation: Collation, sigla: Iterable[str]) -> Flags:
    """Which witnesses these are. An unknown siglum is refused."""
    wanted = frozenset(sigla)
    if unknown := wanted.difference(collation.witnesses):
        raise StemmaError(
            f"There is no witness called {listed(unknown)}. "
            f"The witnesses are {listed(collation.witnesses, 40)}."
        )
    return np.array([siglum in wanted for siglum in collation.witnesses], np.bool_)


def reading_index(collation: Collation) -> "ReadingIndex":
    return derived(collation, ReadingIndex)


class ReadingIndex:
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

    @property
    def informative(self) -> Ints:
        """The places with two readings that two witnesses each share: no other tells of groups."""
        return np.flatnonzero(np.bincount(self._place, self.totals > 1) > 1)

    def count(self, witnesses: Flags) -> Ints:
        counts = np.zeros(len(self._place), np.int64)
        for row in np.flatnonzero(witnesses):
            counts[self._starts + 1 + self._states[row]] += 1
        counts[self._starts] = 0
        return counts

    def by_place(self, counts: Ints) -> Ints:
        """For each reading, the sum over all the readings of its place."""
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
