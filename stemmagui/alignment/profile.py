"""The places made so far, with what is read at each."""

import numpy as np

from stemmagui.alignment.lexicon import Numbered
from stemmagui.model.arrays import Flags, Floats, Ints

_LOW_HALF = (1 << 32) - 1
_NEIGHBOURHOOD = (1, 2, 4, 8)  # doubling steps, which reach 15 places to each side


class PairCounts:
    """How often each pair of numbers has been seen, in order of the first."""

    def __init__(self) -> None:
        self._pairs: Ints = np.zeros(0, np.int64)
        self.counts: Ints = np.zeros(0, np.int32)

    def add(self, firsts: Ints, seconds: Ints) -> None:
        """Count these pairs, of which no two are equal."""
        pairs = np.sort(firsts << 32 | seconds)
        at = np.searchsorted(self._pairs, pairs)
        known = at < len(self._pairs)
        known[known] = self._pairs[at[known]] == pairs[known]
        self.counts[at[known]] += 1
        self._pairs = np.insert(self._pairs, at[~known], pairs[~known])
        self.counts = np.insert(self.counts, at[~known], 1)

    def remove(self, firsts: Ints, seconds: Ints) -> None:
        self.counts[np.searchsorted(self._pairs, np.sort(firsts << 32 | seconds))] -= 1
        kept = self.counts > 0
        self._pairs, self.counts = self._pairs[kept], self.counts[kept]

    def spans(self, firsts: Ints) -> tuple[Ints, Ints]:
        """Where the pairs that begin with each of these numbers start and stop."""
        order = np.argsort(firsts)  # searching in order is several times as fast
        spans = np.empty((2, len(firsts)), np.int64)
        spans[0, order] = np.searchsorted(self._pairs, firsts[order] << 32)
        spans[1, order] = np.searchsorted(self._pairs, firsts[order] << 32 | _LOW_HALF)
        return spans[0], spans[1]

    def firsts(self) -> Ints:
        return self._pairs >> 32

    def seconds(self, at: Ints | slice = slice(None)) -> Ints:
        return self._pairs[at] & _LOW_HALF


class Profile:
    """A place keeps its name, a number, however many are later put before it."""

    def __init__(self) -> None:
        self.names: Ints = np.zeros(0, np.int64)
        """Of the places, in the order of the text."""
        self.readings = PairCounts()
        """Pairs of a place's name and a form."""
        self.landmarks = PairCounts()
        """Pairs of a landmark and a place's name."""
        self._words: Ints = np.zeros(0, np.int64)  # at each place, by name
        self._edges: Ints = np.zeros((2, 0), np.int64)  # of those, how many begin or end a passage

    def add(self, text: Numbered, path: Ints) -> Ints:
        """Take in a text along a path from `kernels.trace`, and name the place of each word."""
        new = path % 2 == 0
        names = np.empty(len(path), np.int64)
        names[~new] = self.names[path[~new] // 2]
        names[new] = len(self._words) + np.arange(new.sum())
        self.names = np.insert(self.names, path[new] // 2, names[new])
        self._words = np.append(self._words, np.zeros_like(names[new]))
        self._edges = np.pad(self._edges, ((0, 0), (0, new.sum())))
        self._count(text, names, 1)
        self.readings.add(names, text.forms)
        self.landmarks.add(text.landmarks, names)
        return names

    def remove(self, text: Numbered, names: Ints) -> None:
        self._count(text, names, -1)
        self.names = self.names[self._words[self.names] > 0]
        self.readings.remove(names, text.forms)
        self.landmarks.remove(text.landmarks, names)

    def _count(self, text: Numbered, names: Ints, change: int) -> None:
        self._words[names] += change
        self._edges[0, names[text.broken[:-1]]] += change
        self._edges[1, names[text.broken[1:]]] += change

    def torn(self) -> Flags:
        """Before each place, and after the last: whether all the texts there mark a lacuna."""
        before, after = (self._edges == self._words)[:, self.names]
        torn: Flags = np.append(before, True) & np.append(True, after)
        return torn

    def positions(self) -> Ints:
        """The position in the text of each place, by name."""
        positions = np.zeros_like(self._words)
        positions[self.names] = np.arange(len(self.names))
        return positions

    def extant(self) -> Ints:
        """How many texts are extant at each place: the most words at any place near it."""
        most = self._words[self.names]
        for step in _NEIGHBOURHOOD:
            most[step:] = np.maximum(most[step:], most[:-step])
            most[:-step] = np.maximum(most[step:], most[:-step])
        return most

    def filled(self) -> Floats:
        """The share of the texts extant at each place that have a word there."""
        return self._words[self.names] / self.extant()
