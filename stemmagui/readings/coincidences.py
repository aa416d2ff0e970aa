"""How often a stemma needs a reading to arise twice, or to come back once it was gone.

A place with k readings needs k − 1 changes on any stemma, and each further change is a
coincidence. A contaminated copy follows, place by place, whichever exemplar serves best.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np

from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import Collation
from stemmagui.model.spanning import with_orphans_adopted
from stemmagui.model.stemma import Link, Stemma
from stemmagui.readings.apparatus import Apparatus, Reading
from stemmagui.runtime.job import Job
from stemmagui.trees.reconstruction import ascend, reading_sets

_MOST_COMBINATIONS = 64
"""Of exemplars, for all to be tried. Past that they are changed one at a time while it helps."""

Choice = Mapping[str, Ints]
"""For each contaminated copy, the number of the exemplar that it follows at each place."""


def coincidences(stemma: Stemma, collation: Collation, job: Job | None = None) -> Ints:
    """The fewest needed at each place. Witnesses that only one of the two holds are ignored."""
    needed = np.zeros(collation.places, np.int64)
    places = np.flatnonzero(collation.states.max(axis=0, initial=0) > 0)
    if len(places):
        network = _Network(stemma, collation, places)
        needed[places] = network.best(job or Job())[0]
    return needed


@dataclass(frozen=True)
class Transmission:
    """How the readings of one place came down, in one of the ways that need fewest changes."""

    readings: tuple[Reading, ...]
    held: Mapping[str, int]
    """For each copy, which of `readings` it has or, if it is lost or lacunose, is taken to have."""
    arose: frozenset[str]
    """The copies whose reading is not their exemplar's."""
    borrowed: Mapping[str, str]
    """The copies that here follow a contaminating exemplar, and that exemplar."""
    coincidences: int


def transmission(stemma: Stemma, apparatus: Apparatus, place: int) -> Transmission:
    """`held` is empty if no witness of the stemma is extant at the place."""
    readings = apparatus.readings(place)
    known = {w: number for number, r in enumerate(readings) for w in r.witnesses}
    extant = {siglum: known[siglum] for siglum in stemma.witnesses if siglum in known}
    if not extant:
        return Transmission(readings, {}, frozenset(), {}, 0)
    # Numbered like `readings`, so that ties go to the better attested.
    column = Collation.from_texts(list(known), [[f"{number:05}"] for number in known.values()])
    network = _Network(stemma, column, np.array([0]), place)
    needed, choice = network.best(Job())
    best = network.changes(choice, slice(None))[1]
    held, arose, borrowed = dict[str, int](), set(), {}
    for name in network.order:
        options = int(best[name].item())
        held[name] = (options & -options).bit_length() - 1
        if not (links := network.exemplars[name]):
            held[name] = extant.get(name, held[name])
            continue
        exemplar = links[int(choice[name].item()) if name in choice else 0].exemplar
        held[name] = extant.get(
            name, held[exemplar] if options >> held[exemplar] & 1 else held[name]
        )
        if held[name] != held[exemplar]:
            arose.add(name)
        elif held[name] != held[links[0].exemplar]:
            borrowed[name] = exemplar
    return Transmission(readings, held, frozenset(arose), borrowed, int(needed[0]))


class _Network:
    """A stemma without circles, and the bit of each witness's reading at some places."""

    def __init__(self, stemma: Stemma, collation: Collation, places: Ints, first: int = 0) -> None:
        """`first` is the place of the whole text at which this collation begins."""
        self.exemplars = _exemplars(with_orphans_adopted(stemma))
        self.order = _exemplars_first(self.exemplars)
        self._places = places + first
        held = set(stemma.witnesses)
        rows = [row for row, siglum in enumerate(collation.witnesses) if siglum in held]
        bits = reading_sets(np.take(collation.states[rows], places, axis=1))
        present = np.bitwise_or.reduce(bits, axis=0)
        self._unavoidable = np.maximum(np.bitwise_count(present).astype(np.int64) - 1, 0)
        # Any of the place's readings will do for a copy whose own is not known.
        self._any: Ints = np.maximum(present, 1)
        self._own = {collation.witnesses[row]: own for row, own in zip(rows, bits, strict=True)}

    def best(self, job: Job) -> tuple[Ints, Choice]:
        """The fewest coincidences, and the choice of exemplars that gives them."""
        counts = {name: len(links) for name, links in self.exemplars.items() if len(links) > 1}
        choice = {name: np.zeros(len(self._places), np.int16) for name in counts}
        needed = self.changes(choice, slice(None))[0] - self._unavoidable
        exhaustive = prod(counts.values()) <= _MOST_COMBINATIONS
        trials = np.array(list(_trials(list(counts.values()), exhaustive)), np.int16)
        waiting = np.flatnonzero(needed)
        while counts and len(waiting):
            job.check()
            tried = {
                name: np.where(column[:, None] < 0, choice[name][waiting], column[:, None])
                for name, column in zip(counts, trials.T, strict=True)
            }
            found = self.changes(tried, waiting)[0] - self._unavoidable[waiting]
            better = np.flatnonzero(found.min(axis=0) < needed[waiting])
            winner, waiting = found.argmin(axis=0)[better], waiting[better]
            needed[waiting] = found[winner, better]
            for name in counts:
                choice[name][waiting] = tried[name][winner, better]
            waiting = waiting[:0] if exhaustive else waiting[needed[waiting] > 0]
        return needed, choice

    def changes(self, choice: Choice, at: Ints | slice) -> tuple[Ints, dict[str, Ints]]:
        """The fewest changes, and each copy's best readings. Choices may come in rows of trials."""
        exemplars: dict[str, list[tuple[str, Flags | None]]] = {}
        for name, links in self.exemplars.items():
            followed = self._followed(links, choice[name], at) if len(links) > 1 else None
            exemplars[name] = [
                (link.exemplar, None if followed is None else followed == number)
                for number, link in enumerate(links)
            ]
        own = {name: sets[at] for name, sets in self._own.items()}
        return ascend(self.order, exemplars, own, self._any[at])[:2]

    def _followed(self, links: Sequence[Link], chosen: Ints, at: Ints | slice) -> Ints:
        """Outside the stretches of a contamination, the copy follows its main exemplar."""
        places = self._places[at]
        for number, link in enumerate(links):
            if number and link.stretches:
                inside = np.any([(a <= places) & (places < b) for a, b in link.stretches], axis=0)
                chosen = np.where((chosen == number) & ~inside, 0, chosen)
        return chosen


def _trials(counts: Sequence[int], exhaustive: bool) -> Iterator[Sequence[int]]:
    """Exemplars for the contaminated copies to try; -1 leaves a copy's as it is."""
    if exhaustive:
        yield from product(*map(range, counts))
        return
    for copy, count in enumerate(counts):
        for number in range(count):
            yield [number if other == copy else -1 for other in range(len(counts))]


def _exemplars(stemma: Stemma) -> dict[str, list[Link]]:
    """The links above each copy, its descent first."""
    above: dict[str, list[Link]] = {name: [] for name in stemma.top_down}
    for link in stemma.descent:
        above[link.copy].append(link)
    for link in stemma.contamination:
        # Hanging a stemma anew can leave a copy contaminated from its own descendant.
        if link.copy in _exemplars_first(above, [link.exemplar]):
            link = Link(link.copy, link.exemplar, stretches=link.stretches)
        above[link.copy].append(link)
    return above


def _exemplars_first(above: Mapping[str, Sequence[Link]], copies: Sequence[str] = ()) -> list[str]:
    """These copies, or all, with their ancestors; each comes after all its exemplars."""
    placed: dict[str, None] = {}
    waiting = list(reversed(copies or list(above)))
    while waiting:
        if missing := [k.exemplar for k in above[waiting[-1]] if k.exemplar not in placed]:
            waiting += missing
        else:
            placed[waiting.pop()] = None
    return list(placed)
