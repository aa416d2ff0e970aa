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

_LEAST_SIGNIFICANCE = 3.0
_SAMPLE = 500  # cases of one sort that stand for all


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

    def of_leaves(self, leaves: Flags) -> Self:
        """Those that vary among these leaves."""
        fewer = replace(self, states=self.states[:, leaves], attested=self.attested[:, leaves])
        return fewer.at(fewer.varying)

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
    found = sorted(events(collation, original, job), key=lambda pair: pair[0])
    places = np.array([place for place, _ in found], np.int64)
    kinds = np.array([event.kind for _, event in found], np.int64)
    n = len(collation.witnesses)
    job.check()
    has = _unpacked([event.rarer for _, event in found], n)
    job.check()
    states = has.view(np.int8) - ~_unpacked([event.known for _, event in found], n)
    job.check()
    weights = np.ones(len(found))
    for rows in _sorts([event for _, event in found]):
        job.check()
        weights[rows] = 1 / _echoes(has[rows])
    if marked := np.count_nonzero(significant := kinds == Kind.SIGNIFICANT):
        # Enough for one such reading to make a branch, unless very many are marked.
        weights[significant] = max(weights.sum() / max(2 * n, marked), _LEAST_SIGNIFICANCE)
    attested = np.ascontiguousarray(collation.attested.T)
    return Characters(states, places, kinds, weights, attested, collation.places)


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


def _echoes(has: Flags) -> Floats:
    """For each case of one sort of change, how many cases much the same witnesses share."""
    marks = has.astype(np.float32)
    sample = marks[:: 1 + len(marks) // _SAMPLE]
    both = (marks @ sample.T).astype(np.float64)
    either = marks.sum(axis=1)[:, None] + sample.sum(axis=1) - both
    echoes: Floats = ((both / np.maximum(either, 1)) ** 2).sum(axis=1) * len(marks) / len(sample)
    return np.maximum(echoes, 1)
