"""The text and the entries that stand in it, laid out as places."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from stemmagui.formats.coding import Coder
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.tei.apparatus import MARKERS, EncodedEntry, EncodedReading, Passage
from stemmagui.formats.tei.assessments import Spellings, relations_at, verdicts_at
from stemmagui.formats.tei.attestation import (
    Attestation,
    base_reading,
    find_attestation,
    uncited_choice,
)
from stemmagui.formats.tei.emendations import spread
from stemmagui.formats.tei.extents import Mark
from stemmagui.formats.tei.shorthand import Written, write_out
from stemmagui.formats.tei.witnesses import Witnesses
from stemmagui.formats.words import marks
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION, Cell, Gap
from stemmagui.model.limits import check_size
from stemmagui.model.source import Uncited
from stemmagui.model.verdicts import Relation, Verdict


class _Concerned(NamedTuple):
    """The witnesses that a nested entry concerns, and what the others have meanwhile."""

    inside: Flags
    others: Ints
    how: Ints
    edition: Cell | None = None
    """What the editor's text has meanwhile; None if it follows the nested entry too."""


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
        self.relations: list[Relation] = []
        self.verdicts: list[Verdict] = []
        self._edited: dict[int, Cell] = {}
        self._mostly_negative = mostly_negative
        self._columns: dict[int, tuple[Ints, Ints]] = {}
        rows = len(witnesses.names)
        self.everyone = _Concerned(
            np.ones(rows, bool), np.zeros(rows, int), np.zeros(rows, np.int8)
        )

    def add(self, part: Passage | EncodedEntry) -> None:
        if isinstance(part, Passage):
            start = len(self.loci)
            self.add_words(part.words.split(), part.locus)
            if part.edited is not None:
                self._edited.update(
                    enumerate(spread(part.edited.split(), part.words.split()), start)
                )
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

    def edition(self) -> list[Cell]:
        """The editor's text at each place."""
        cells = (self._edited.get(place, words) for place, words in enumerate(self.lemmata))
        return [
            _legible(cell) if isinstance(cell, str) and marks.is_damaged(cell) else cell
            for cell in cells
        ]

    def assess(self, place: int, entry: EncodedEntry, spelt: Spellings) -> None:
        self.relations += relations_at(place, entry, spelt)
        self.verdicts += verdicts_at(place, entry, spelt)

    def mark(self, entry: EncodedEntry, start: int, end: int) -> None:
        """A witness resumes where the entry starts and breaks off where it ends, in file order."""
        broken_off: set[int] = set()
        for reading in entry.readings + entry.marks:
            for marker in reading.markers:
                for row in dict.fromkeys(self.witnesses.cited_by(reading)):
                    if not MARKERS[marker]:
                        broken_off.add(row)
                    self.marks.append(
                        Mark(end if row in broken_off else start, row, marker, entry.line)
                    )

    def written(
        self, reading: EncodedReading, text: str, lemma: list[str], entry: EncodedEntry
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

    def not_understood(self, text: str, entry: EncodedEntry) -> None:
        where = f"{entry.line}, locus {entry.locus}" if entry.locus else entry.line
        self.log.skipped("Not understood, and so read as missing", marks.shown(text), where)

    def _add_entry(self, entry: EncodedEntry, concerned: _Concerned) -> None:
        start = len(self.loci)
        if not entry.only_marks:
            default = uncited_choice(entry, self.uncited, self._mostly_negative)
            attestation = find_attestation(entry, self.witnesses, default, concerned.inside)
            lemma = entry.text.split()
            firsts = [self._number(reading, lemma, entry) for reading in entry.readings]
            column, how = self._first_cells(entry, attestation, firsts), attestation.how
            if concerned is not self.everyone:
                column = np.where(concerned.inside, column, concerned.others)
                how = np.maximum(how, concerned.how * (attestation.choice != LACUNA))
                how = np.where(concerned.inside, how, concerned.how)
            nests = any(reading.entries for reading in entry.readings)
            adopted = base_reading(entry) or entry.original
            edited = (
                self._edited_opening(adopted, default)
                if concerned.edition is None
                else concerned.edition
            )
            if not nests or (column[concerned.inside] >= 0).any():
                if entry.alike or entry.errors:
                    self.assess(start, entry, self._spellings(entry, firsts))
                self._add_column(column, how, _opening(entry.lemma), entry.locus, edited)
            if nests:
                others = np.where(column == LACUNA, LACUNA, OMISSION)
                meanwhile = edited if edited is Gap.LACUNA else Gap.OMISSION
                for index, reading in enumerate(entry.readings):
                    inside = concerned.inside & (attestation.choice == index)
                    follows = reading is adopted and concerned.edition is None
                    nested = _Concerned(inside, others, how, None if follows else meanwhile)
                    self._add_rest(reading, nested, entry.locus)
        self.mark(entry, start, len(self.loci))

    def _edited_opening(self, adopted: EncodedReading | None, default: int) -> Cell:
        if not adopted:
            # In a negative apparatus, an entry without a lemma reports an addition.
            return Gap.OMISSION if default == OMISSION and self._mostly_negative else Gap.LACUNA
        if adopted.edited is not None:
            return adopted.edited
        return Gap.LACUNA if adopted.lost or adopted.only_marks else _opening(adopted)

    def _spellings(self, entry: EncodedEntry, firsts: list[int]) -> Spellings:
        """Of the readings that lie whole at one place."""
        return {
            reading: self.coder.word(number)
            for reading, number in zip(entry.readings, firsts, strict=True)
            if number != LACUNA and not reading.entries and not reading.options
        }

    def _first_cells(
        self, entry: EncodedEntry, attestation: Attestation, firsts: list[int]
    ) -> Ints:
        """Each row's reading, as far as the first entry nested in it."""
        cells: Ints = np.array([*firsts, LACUNA, OMISSION], np.int32)[attestation.choice]
        for row, readings in attestation.several.items():
            cells[row] = self._either(readings, entry.text.split(), entry)
        return cells

    def _number(self, reading: EncodedReading, lemma: list[str], entry: EncodedEntry) -> int:
        if reading.options:
            return self._either(reading.options, lemma, entry)
        if reading.only_marks:
            return LACUNA
        written = self.written(reading, _opening(reading), lemma, entry)
        if written.beside:
            self.not_understood(reading.text, entry)
        return LACUNA if written.lost or written.beside else self.coder[" ".join(written.words)]

    def _either(
        self, readings: Iterable[EncodedReading], lemma: list[str], entry: EncodedEntry
    ) -> int:
        each = [self.written(one, one.text, lemma, entry) for one in readings if not one.only_marks]
        return self.coder.either(" ".join(written.words) for written in each if not written.lost)

    def _add_rest(self, reading: EncodedReading, concerned: _Concerned, locus: str) -> None:
        if not concerned.inside.any():
            return
        for part in reading.parts[bool(_opening(reading)) :]:
            if isinstance(part, EncodedEntry):
                self._add_entry(part, concerned)
            else:
                column = np.where(concerned.inside, self.coder[part.words], concerned.others)
                own = part.words if part.edited is None else part.edited
                edited = own if concerned.edition is None else concerned.edition
                self._add_column(column, concerned.how, part.words, locus, edited)

    def _add_column(self, column: Ints, how: Ints, lemma: str, locus: str, edited: Cell) -> None:
        self._edited[len(self.loci)] = edited
        self._columns[len(self.loci)] = (column.astype(np.int32, copy=False), how)
        self.add_words([lemma], locus)


def _legible(words: str) -> Cell:
    """What the editor restores is part of the editor's text."""
    words = words.replace(marks.RESTORED, "").replace(marks.END_RESTORED, "")
    return Gap.LACUNA if marks.is_lost(words) else marks.shown(words)


def _opening(reading: EncodedReading | None) -> str:
    first = reading.parts[0] if reading and reading.parts else None
    return first.words if isinstance(first, Passage) else ""
