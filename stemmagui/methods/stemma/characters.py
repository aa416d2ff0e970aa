"""The table of two-state characters, weighted so that one habit does not count as many errors."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from stemmagui.methods.stemma.events import Event, Kind, events
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import Collation
from stemmagui.runtime.job import Job

# A witness has a habit if it shows one sort of spelling this often, and in this share of cases.
_HABIT_CASES, _HABIT_SHARE = 4, 0.3
_LEAST_SIGNIFICANCE = 3.0
_SAMPLE = 500
_JAC = 2


@dataclass(frozen=True)
class Characters:
    """In the order of the text."""

    states: Ints
    """Characters × leaves: 1 for the rarer state, 0 for the other, -1 for no evidence."""
    places: Ints
    kinds: Ints
    weights: Floats
    """1 for an independent event; less for one of many that the same scribes account for."""
    attested: Flags
    """Places × leaves: where a change could have been seen. A place may recur after `length`."""
    length: int

    def at(self, rows: Ints | Flags) -> Self:
        return replace(
            self,
            states=self.states[rows],
            places=self.places[rows],
            kinds=self.kinds[rows],
            weights=self.weights[rows],
        )

    def repeated(self, times: Ints) -> Self:
        return replace(self, weights=self.weights * times).at(times > 0)

    @cached_property
    def varying(self) -> Flags:
        return self._rarer_count > 0

    @cached_property
    def telling(self) -> Flags:
        """Which characters could favour one tree over another by parsimony."""
        return self._rarer_count > 1

    @cached_property
    def _rarer_count(self) -> Ints:
        count: Ints = np.minimum((self.states == 0).sum(axis=1), (self.states == 1).sum(axis=1))
        return count

    def exposure(self, groups: Flags) -> Floats:
        """For each group of leaves, the text attested both in it and outside, the most being 1."""
        starts = np.flatnonzero(np.diff(self.attested, axis=0, prepend=~self.attested[:1]).any(1))
        extents = self.attested[starts].astype(np.float32)
        inside = extents @ groups.T.astype(np.float32)
        both = (inside > 0) & (inside < extents.sum(axis=1, keepdims=True))
        places = np.diff(starts, append=len(self.attested)) @ both
        exposure: Floats = np.maximum(places, 1) / max(places.max(), 1)
        return exposure


def characters_of(collation: Collation, original: Collation, job: Job) -> Characters:
    job.step("Listing the variants")
    found = events(collation, original, job)
    places = np.array([place for place, _ in found], np.int64)
    kinds = np.array([event.kind for _, event in found], np.int64)
    n = len(collation.witnesses)
    has = _unpacked([event.has for _, event in found], n)
    known = _unpacked([event.known for _, event in found], n)
    has ^= known & (2 * has.sum(axis=1) > known.sum(axis=1))[:, None]
    states, weights = has.view(np.int8) - ~known, np.ones(len(found))
    habits: dict[int, Ints] = {}
    for rows in _sorts([event for _, event in found]):
        job.check()
        if kinds[rows[0]] == Kind.SPELLING and (habit := _habit(states[rows])).max() > 0:
            # The habit is one character, and says nothing more wherever it shows.
            states[np.ix_(rows, habit > 0)] = -1
            habits[rows[len(rows) // 2]] = habit
        weights[rows] = 1 / _echoes(states[rows] > 0)
    if marked := np.count_nonzero(significant := kinds == Kind.SIGNIFICANT):
        # Enough for one such reading to make a branch, unless very many are marked.
        weights[significant] = max(weights.sum() / max(2 * n, marked), _LEAST_SIGNIFICANCE)
    characters = Characters(
        np.vstack([states, *habits.values()]),
        np.append(places, places[list(habits)]),
        np.append(kinds, kinds[list(habits)]),
        np.append(weights, np.ones(len(habits))),
        np.ascontiguousarray(collation.attested.T),
        collation.places,
    )
    order = np.argsort(characters.places, kind="stable")
    return characters.at(order[characters.varying[order]])


def _unpacked(sets: Sequence[int], n: int) -> Flags:
    size = -(-n // 8)
    data = np.frombuffer(b"".join(bits.to_bytes(size, "little") for bits in sets), np.uint8)
    return np.unpackbits(data.reshape(-1, size), axis=1, count=n, bitorder="little").view(np.bool_)


def _sorts(found: list[Event]) -> list[list[int]]:
    """The rows of each sort of change that recurs."""
    rows = defaultdict(list)
    for row, event in enumerate(found):
        if event.sort and event.kind != Kind.SIGNIFICANT:
            rows[event.sort, event.kind == Kind.SPELLING].append(row)
    return [same for same in rows.values() if len(same) > 1]


def _habit(states: Ints) -> Ints:
    """Which witnesses have a habit of these spellings, which have not, and which cannot tell."""
    cases, chances = (states > 0).sum(axis=0), (states >= 0).sum(axis=0)
    keen = (cases >= _HABIT_CASES) & (cases >= _HABIT_SHARE * chances)
    return np.where(chances >= _HABIT_CASES, keen, -1).astype(np.int8)


def _echoes(has: Flags) -> Floats:
    """For each case of one sort of change, how many cases much the same witnesses share."""
    marks = has.astype(np.float32)
    sample = marks[:: 1 + len(marks) // _SAMPLE]
    both = (marks @ sample.T).astype(np.float64)
    either = marks.sum(axis=1)[:, None] + sample.sum(axis=1) - both
    echoes: Floats = ((both / np.maximum(either, 1)) ** _JAC).sum(axis=1) * len(marks) / len(sample)
    return np.maximum(echoes, 1)
