"""Where each witness leaves the text, in the units that an editor would report."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION
from stemmagui.runtime.job import Job
from stemmagui.typesetting.lemmata import folded
from stemmagui.typesetting.variation import Variation

ILLEGIBLE = "[…]"
_REACH = 12  # places, over which words are taken to have moved
_LEAP = 3  # words; an omission of so many is never told together with a change beside it


class Departure(NamedTuple):
    """What stands for the words of some columns; nothing, if they are left out."""

    start: int
    stop: int
    words: tuple[str, ...]


class Departures:
    def __init__(self, table: Variation, conjectures: Sequence[range], job: Job) -> None:
        """A conjecture, given by its columns, is answered by all that a witness has there."""
        self._table, self._lemma = table, table.lemma.tolist()
        self._columns = np.ascontiguousarray(table.cells.T)
        self.lost: Flags = table.cells == LACUNA
        self.differs: Flags = (table.cells != table.lemma) & ~self.lost
        self.rows: defaultdict[Departure, int] = defaultdict(int)
        """Who has each, as a bit for every row."""
        free = np.ones(len(table.lemma), bool)
        for columns in conjectures:
            free[columns.start : columns.stop] = False
            self._against_conjecture(columns)
        for (start, stop, _, moved), rows in self._stretches(free, job).items():
            job.check()
            cells = table.cells[rows[0], start:stop].tolist()
            bits = sum(1 << row for row in rows)
            pieces = [(0, len(cells))] if moved else self._pieces(start, cells)
            for first, last in pieces:
                words = self._words(cells[first:last])
                if words == self._words(self._lemma[start + first : start + last]):
                    # The same words, which the alignment has put in other columns.
                    self.differs[rows, start + first : start + last] = False
                else:
                    self.rows[Departure(start + first, start + last, words)] |= bits

    def _words(self, cells: list[int]) -> tuple[str, ...]:
        words = self._table.words
        return tuple(" ".join([words[code] for code in cells if code >= 0]).split())

    def _against_conjecture(self, columns: range) -> None:
        part = slice(columns.start, columns.stop)
        conjecture = self._words(self._lemma[part])
        for row, cells in enumerate(self._table.cells[:, part].tolist()):
            words: list[str] = []
            for lost, run in groupby(cells, LACUNA.__eq__):
                words += [ILLEGIBLE] if lost else self._words(list(run))
            self.lost[row, part] = gone = words == [ILLEGIBLE] and OMISSION not in cells
            self.differs[row, part] = differs = not gone and tuple(words) != conjecture
            if differs and self._table.cited[row]:
                self.rows[Departure(columns.start, columns.stop, tuple(words))] |= 1 << row

    def _stretches(self, free: Flags, job: Job) -> dict[tuple[int, int, bytes, bool], list[int]]:
        """The rows that have each unbroken stretch of differences, or each transposition."""
        table, found = self._table, defaultdict(list)
        weights = self._weights()
        for row in np.flatnonzero(table.cited).tolist():
            job.check()
            cells, differs = table.cells[row], self.differs[row] & free
            if not len(at := np.flatnonzero(differs)):
                continue
            barriers = np.cumsum(self.lost[row] | ~free)[at]
            agreements = np.cumsum(~differs & (cells != OMISSION) | ~free)[at]
            joined = agreements[1:] == agreements[:-1]
            moved = np.zeros(len(at), bool)
            gains = weights[cells[at]] - weights[table.lemma[at]]
            for first, last in _balanced(at, gains, barriers):
                joined[max(first - 1, 0) : last + 1] = False
                joined[first:last] = moved[first] = True
            firsts = np.flatnonzero(np.append(True, ~joined))
            stops = at[np.append(firsts[1:], len(at)) - 1] + 1
            for start, stop, whole in zip(
                at[firsts].tolist(), stops.tolist(), moved[firsts].tolist(), strict=True
            ):
                found[start, stop, cells[start:stop].tobytes(), whole].append(row)
        return found

    def _weights(self) -> Ints:
        """A number for each cell's words, such that their order does not change the sum."""
        table = self._table
        weights = np.zeros(len(table.words) + 2, np.int64)
        used = np.union1d(table.cells[self.differs], table.lemma)
        for code in used[used >= 0].tolist():
            words = table.words[code].split()
            weights[code] = sum(crc32(folded(w).encode(errors="replace")) + 1 for w in words)
        return weights

    def _pieces(self, start: int, cells: list[int]) -> Iterator[tuple[int, int]]:
        """Neighbouring differences are one entry if they make one change."""
        if len(cells) == 1:
            yield 0, 1
            return
        lemma = self._lemma[start : start + len(cells)]
        changed = [i for i, code in enumerate(cells) if code != lemma[i]]
        steps: list[list[int]] = []
        for gap, run in groupby(changed, lambda i: (cells[i] < 0) - (lemma[i] < 0)):
            columns = list(run)
            steps += [columns] if gap else [[i] for i in columns]
        first = 0
        for left, right in pairwise(steps):
            if not self._belong_together(start, cells, left, right):
                yield first, left[-1] + 1
                first = right[0]
        yield first, len(cells)

    def _belong_together(
        self, start: int, cells: list[int], left: list[int], right: list[int]
    ) -> bool:
        own = cells[left[-1]], cells[right[0]]
        lemma = self._lemma[start + left[-1]], self._lemma[start + right[0]]
        if OMISSION in own and OMISSION in lemma:
            return True
        if max(len(left), len(right)) >= _LEAP:
            return False
        words = self._table.words
        for one, two in ((own, lemma), (lemma, own)):
            # One word for two, as where they are differently divided.
            if OMISSION in one:
                whole = folded(words[max(one)])
                if whole.startswith(folded(words[two[0]])) and whole.endswith(
                    folded(words[two[1]])[1:]
                ):
                    return True
        before, after = self._columns[start + left[-1]], self._columns[start + right[0]]
        apart = (before == own[0]) != (after == own[1])
        return not (apart & (np.minimum(before, after) != LACUNA)).any()


def _balanced(at: Ints, gains: Ints, barriers: Ints) -> Iterator[tuple[int, int]]:
    """The first and last of each short series of differences that loses the words it gains."""
    sums = np.append(0, np.cumsum(gains))
    ends = np.zeros(len(at), np.intp)
    for lag in range(min(_REACH, len(at) - 1), 0, -1):
        even = (sums[lag + 1 :] == sums[: -lag - 1]) & (gains[:-lag] != 0)
        near = (at[lag:] - at[:-lag] <= _REACH) & (barriers[lag:] == barriers[:-lag])
        ends[:-lag][even & near] = lag
    last = -1
    for first in np.flatnonzero(ends).tolist():
        if first > last:
            yield first, (last := first + int(ends[first]))
