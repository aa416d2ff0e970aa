"""The text and the entries that stand in it, laid out as places."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from stemmagui.formats.coding import Coder
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.tei.apparatus import MARKERS, EncodedReading, Entry, Text
from stemmagui.formats.tei.extents import Mark
from stemmagui.formats.tei.shorthand import Written, write_out
from stemmagui.formats.tei.support import Support, find_support, uncited_choice
from stemmagui.formats.tei.witnesses import Witnesses
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION
from stemmagui.model.limits import check_size
from stemmagui.model.source import Uncited


class _Scope(NamedTuple):
    """The witnesses that a nested entry concerns, and what the others have meanwhile."""

    inside: Flags
    others: Ints
    how: Ints


class Places:
    """A word of the text is one place, and so is an entry, unless others are nested in it."""

    def __init__(
        self, witnesses: Witnesses, uncited: Uncited, mostly_negative: bool, log: ImportLog
    ) -> None:
        self.witnesses, self.uncited, self.log = witnesses, uncited, log
        self.coder = Coder()
        self.lemmata: list[str] = []
        self.loci: list[str] = []
        self.marks: list[Mark] = []
        self._mostly_negative = mostly_negative
        self._columns: dict[int, tuple[Ints, Ints]] = {}
        rows = len(witnesses.names)
        self.everyone = _Scope(np.ones(rows, bool), np.zeros(rows, int), np.zeros(rows, np.int8))

    def add(self, part: Text | Entry) -> None:
        if isinstance(part, Text):
            self.add_words(part.words.split(), part.locus)
        else:
            self._add_entry(part, self.everyone)

    def add_words(self, words: list[str], locus: str) -> None:
        self.log.job.check()
        self.lemmata += words
        self.loci += [locus] * len(words)
        check_size(len(self.witnesses.names), len(self.loci))

    def tabulate(self) -> tuple[Ints, Ints]:
        """The coder's number for each cell, and how its witness comes by it."""
        text = self.coder.numbers(self.lemmata)
        cells = np.tile(text, (len(self.witnesses.names), 1))
        how = np.zeros(cells.shape, np.int8)
        for place, (column, cited) in self._columns.items():
            cells[:, place], how[:, place] = column, cited
        return cells, how

    def mark(self, entry: Entry, start: int, end: int) -> None:
        """A witness resumes where the entry starts and breaks off where it ends, in file order."""
        broken_off: set[int] = set()
        for reading in entry.readings:
            for marker in reading.markers:
                for row in self.witnesses.cited_by(reading):
                    if not MARKERS[marker]:
                        broken_off.add(row)
                    self.marks.append(
                        Mark(end if row in broken_off else start, row, marker, entry.line)
                    )

    def written(
        self, reading: EncodedReading, text: str, lemma: list[str], entry: Entry
    ) -> Written:
        """A reading's words with any shorthand written out."""
        if reading.lost:
            return Written([], lost=True)
        if reading.literal or reading is entry.lemma or self.uncited == "omission":
            return Written(text.split())
        written = write_out(text, lemma)
        if not written.understood and reading.citations:
            self.not_understood(text, entry)
        return written

    def not_understood(self, text: str, entry: Entry) -> None:
        where = f"{entry.line}, locus {entry.locus}" if entry.locus else entry.line
        self.log.skipped("Not understood, and so read as missing", text, where)

    def _add_entry(self, entry: Entry, scope: _Scope) -> None:
        start = len(self.loci)
        if not entry.only_marks:
            default = uncited_choice(entry, self.uncited, self._mostly_negative)
            support = find_support(entry, self.witnesses, default, scope.inside)
            column = np.where(scope.inside, self._first_cells(entry, support), scope.others)
            how = np.maximum(support.how, scope.how * (support.choice != LACUNA))
            how = np.where(scope.inside, how, scope.how)
            nests = any(reading.entries for reading in entry.readings)
            if not nests or (column[scope.inside] >= 0).any():
                self._add_column(column, how, _opening(entry.lemma), entry.locus)
            if nests:
                others = np.where(column == LACUNA, LACUNA, OMISSION)
                for index, reading in enumerate(entry.readings):
                    inside = scope.inside & (support.choice == index)
                    self._add_rest(reading, _Scope(inside, others, how), entry.locus)
        self.mark(entry, start, len(self.loci))

    def _first_cells(self, entry: Entry, support: Support) -> Ints:
        """Each row's reading, as far as the first entry nested in it."""
        lemma = entry.text.split()
        firsts = [self._number(reading, lemma, entry) for reading in entry.readings]
        cells: Ints = np.array([*firsts, LACUNA, OMISSION], np.int32)[support.choice]
        for row, readings in support.several.items():
            cells[row] = self._either(readings, lemma, entry)
        return cells

    def _number(self, reading: EncodedReading, lemma: list[str], entry: Entry) -> int:
        if reading.options:
            return self._either(reading.options, lemma, entry)
        if reading.only_marks:
            return LACUNA
        written = self.written(reading, _opening(reading), lemma, entry)
        if written.beside:
            self.not_understood(reading.text, entry)
        return LACUNA if written.lost or written.beside else self.coder[" ".join(written.words)]

    def _either(self, readings: Iterable[EncodedReading], lemma: list[str], entry: Entry) -> int:
        each = [self.written(one, one.text, lemma, entry) for one in readings if not one.only_marks]
        return self.coder.either(" ".join(written.words) for written in each if not written.lost)

    def _add_rest(self, reading: EncodedReading, scope: _Scope, locus: str) -> None:
        if not scope.inside.any():
            return
        for part in reading.parts[bool(_opening(reading)) :]:
            if isinstance(part, Entry):
                self._add_entry(part, scope)
            else:
                column = np.where(scope.inside, self.coder[part.words], scope.others)
                self._add_column(column, scope.how, part.words, locus)

    def _add_column(self, column: Ints, how: Ints, lemma: str, locus: str) -> None:
        self._columns[len(self.loci)] = (column.astype(np.int32), how)
        self.add_words([lemma], locus)


def _opening(reading: EncodedReading | None) -> str:
    first = reading.parts[0] if reading and reading.parts else None
    return first.words if isinstance(first, Text) else ""
