"""How a text ran down a stemma: how careless each scribe was, and how hard each place."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.stemma import Link, Stemma
from stemmagui.recension.slots import Slots
from stemmagui.runtime.job import Job
from stemmagui.trees.reconstruction import ascend, reading_sets

_SECOND_SHARE = 0.3  # of a second exemplar, where nothing says at which places it was followed
_ROUNDS = 4
_SAMPLE = 100_000  # copies × places, from which the lengths are estimated
_BATCH = 300_000  # copies × places, between two chances to cancel
_ROOM = 16_000_000  # beliefs that are held at once
_EVENNESS = 1.0  # the shape of the gamma distribution of the places' rates
_FIRST_LENGTH = 0.02
_PRIOR_CHANGES = 1.0  # a link is taken to have shown so many changes at the usual rate


class Lineage:
    """A stemma as arrays. Copy 0 is the top, or a lost copy above all the tops."""

    def __init__(self, stemma: Stemma, witnesses: Sequence[str], places: int) -> None:
        self.top = stemma.tops[0] if len(stemma.tops) == 1 else ""
        self.descent = {link.copy: link.exemplar for link in stemma.descent}
        self.descent |= {top: "" for top in stemma.tops if not self.top}
        into = {copy: [Link(above, copy)] for copy, above in self.descent.items()}
        into[self.top] = []
        self.names = _in_order(into)
        for link in stemma.contamination:
            # The top has one text, and a copy cannot draw on its own descendants.
            into[link.copy].append(link)
            try:
                self.names = _in_order(into)
            except CycleError:
                into[link.copy].pop()
        self.number = {name: number for number, name in enumerate(self.names)}
        row = {siglum: row for row, siglum in enumerate(witnesses) if siglum in stemma.witnesses}
        self.rows: Ints = np.array([row.get(name, -1) for name in self.names], np.intp)
        self.firsts: Ints = np.cumsum([0, *(len(into[name]) for name in self.names)])
        links = [link for name in self.names for link in into[name]]
        self.exemplars: Ints = np.array([self.number[link.exemplar] for link in links], np.intp)
        ends = {min(end, places) for link in links for pair in link.stretches for end in pair}
        starts = sorted(ends | {0})
        self.pattern: Ints = np.searchsorted(starts, np.arange(places), "right") - 1
        self.shares: Floats = np.array(
            [[s for name in self.names for s in _shares(into[name], at)] for at in starts], float
        )


class Transmission:
    """One layer of a text, its readings or its spellings, fitted to a lineage."""

    def __init__(self, lineage: Lineage, slots: Slots, job: Job) -> None:
        self.lineage, self.slots = lineage, slots
        self._seen = np.ascontiguousarray(slots.states.T)
        changes, self.top_sets = _parsimony(lineage, slots)
        self.rates: Floats = (_EVENNESS + changes) / (_EVENNESS + changes.mean())
        self._flat = np.ones(len(slots.place))
        self.lengths: Floats = np.full(len(lineage.exemplars), _FIRST_LENGTH)
        extant = np.flatnonzero(slots.widths > 1)
        sample = extant[:: len(extant) * len(lineage.names) // _SAMPLE + 1]
        nobody = np.full(len(lineage.names), -1)
        for _ in range(_ROUNDS if len(sample) and len(self.lengths) else 0):
            job.check()
            tally = np.zeros((len(self.lengths), 2))
            self._run(sample, self._flat, nobody, False, np.zeros((0, 0), np.float32), tally)
            usual = (tally[:, 0].sum() + 1) / (tally[:, 1].sum() + 1)
            self.lengths = (tally[:, 0] + _PRIOR_CHANGES) / (tally[:, 1] + _PRIOR_CHANGES / usual)

    def beliefs(
        self, copies: Sequence[str], job: Job, prior: Floats | None = None, blind: bool = False
    ) -> Iterator[Floats]:
        """The chance of each slot, for each of these copies.

        `prior` favours readings at the top. If `blind`, a witness is judged by the others alone.
        """
        at_top, line = self._flat if prior is None else prior, self.lineage
        together, size = _ROOM // len(at_top) + 1, _BATCH // len(line.names) + 1
        places = np.arange(len(self.slots.widths))
        for first in range(0, len(copies), together):
            numbers = [line.number[name] for name in copies[first : first + together]]
            wanted = np.full(len(line.names), -1)
            wanted[numbers] = np.arange(len(numbers))
            found = np.zeros((len(numbers), len(at_top)), np.float32)
            for start in range(0, len(places), size):
                job.check()
                self._run(
                    places[start : start + size], at_top, wanted, blind, found, np.zeros((0, 2))
                )
            yield from (np.maximum(row, 1e-30, dtype=float) for row in found)

    def _run(
        self,
        places: Ints,
        prior: Floats,
        wanted: Ints,
        blind: bool,
        beliefs: Floats,
        changes: Floats,
    ) -> None:
        from stemmagui.recension.kernels import propagate  # it imports numba

        line = self.lineage
        links = line.firsts, line.exemplars, self.lengths, line.shares, line.pattern
        text = self.rates, self.slots.bounds, prior, np.ascontiguousarray(places)
        propagate(self._seen, line.rows, *links, *text, wanted, blind, beliefs, changes)


def _in_order(into: Mapping[str, Sequence[Link]]) -> list[str]:
    graph = {copy: [link.exemplar for link in links] for copy, links in into.items()}
    return list(TopologicalSorter(graph).static_order())


def _shares(links: Sequence[Link], place: int) -> list[float]:
    """How far a copy follows each of its exemplars here. The first is the main one."""
    located = [any(start <= place < stop for start, stop in link.stretches) for link in links]
    if any(located):
        return [here / sum(located) for here in located]
    weights = [_SECOND_SHARE * (not link.stretches) for link in links]
    weights[:1] = [1 - _SECOND_SHARE] * bool(links)
    return [weight / sum(weights) for weight in weights]


def _parsimony(lineage: Lineage, slots: Slots) -> tuple[Ints, Ints]:
    """The fewest changes at each place, and the readings at the top that need no more."""
    sets = reading_sets(slots.states)
    own = {
        name: sets[row] for name, row in zip(lineage.names, lineage.rows, strict=True) if row >= 0
    }
    exemplars: dict[str, list[tuple[str, Flags | None]]] = {}
    for copy, name in enumerate(lineage.names[1:], 1):
        links = range(lineage.firsts[copy], lineage.firsts[copy + 1])
        followed = lineage.shares[:, links].argmax(axis=1)
        exemplars[name] = [
            (
                lineage.names[lineage.exemplars[link]],
                (followed == number)[lineage.pattern] if len(links) > 1 else None,
            )
            for number, link in enumerate(links)
        ]
    anything = np.maximum(np.bitwise_or.reduce(sets, axis=0), 1)
    found = ascend(lineage.names, exemplars, own, anything)
    return found.changes, found.best[lineage.top]
