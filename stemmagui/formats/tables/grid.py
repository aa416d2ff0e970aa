"""A table's cells before anything is known of their meaning."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple, Self

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import clean
from stemmagui.model.errors import StemmaError
from stemmagui.model.limits import MAX_CELLS

BLANK = 0
_ROOM_FOR_LABELS = 1.05


class Merged(NamedTuple):
    """The first and last row and column of a merged cell, numbered as in the file."""

    top: int
    left: int
    bottom: int
    right: int

    def moved(self, down: int, across: int) -> "Merged":
        return Merged(self.top + down, self.left + across, self.bottom + down, self.right + across)


@dataclass(frozen=True, eq=False)
class Grid:
    """Each cell is an index into `values`, of which the first is blank."""

    values: list[str]
    cells: Ints
    rows: Ints
    """Where each row lies in the file, from 1; `columns` likewise."""
    columns: Ints
    sheet: str = ""
    """Empty for a text file, whose rows are lines."""
    turned: bool = False
    merged: tuple[Merged, ...] = ()

    @classmethod
    def of(
        cls, rows: Iterable[tuple[int, Sequence[str]]], log: ImportLog, sheet: str = ""
    ) -> tuple[Self, Ints]:
        """The grid of these numbered rows, and how many cells each row really had."""
        index: defaultdict[str, int] = defaultdict(count().__next__)
        index[""]
        numbers, lengths, flat, widest = [], [], [], 0
        for number, row in rows:
            log.job.check()
            numbers.append(number)
            lengths.append(len(row))
            widest = max(widest, len(row))
            check_area(len(numbers), widest)
            flat.append(np.fromiter(map(index.__getitem__, row), np.int32, len(row)))
        tidy: defaultdict[str, int] = defaultdict(count().__next__)
        merged = np.array([tidy[_trimmed(value)] for value in index], np.int32)
        cells = np.zeros((len(numbers), widest), np.int32)
        widths = np.array(lengths, np.intp)
        for target, found in zip(cells, flat, strict=True):
            target[: len(found)] = merged[found]
        grid = cls(list(tidy), cells, np.array(numbers, np.intp), np.arange(widest) + 1, sheet)
        return grid, widths

    def take(self, rows: Ints | slice = slice(None), columns: Ints | slice = slice(None)) -> Self:
        cells = self.cells[_as_slice(rows)][:, _as_slice(columns)]
        return replace(self, cells=cells, rows=self.rows[rows], columns=self.columns[columns])

    def turn(self) -> Self:
        return replace(
            self,
            cells=self.cells.T,
            rows=self.columns,
            columns=self.rows,
            turned=not self.turned,
            merged=tuple(Merged(m.left, m.top, m.right, m.bottom) for m in self.merged),
        )

    def trim(self) -> Self:
        """Without empty rows and columns."""
        rows, columns = (np.flatnonzero(self.cells.any(axis=axis)) for axis in (1, 0))
        return self.take(rows, columns)

    def texts(self, cells: Ints) -> list[str]:
        return [self.values[cell] for cell in cells.tolist()]

    def filled(self, cells: Ints) -> list[str]:
        """The texts of those that are not blank."""
        return self.texts(cells[cells != BLANK])

    def lines(self) -> Iterator[list[str]]:
        return map(self.texts, self.cells)

    def line(self, row: int) -> str:
        """Where a row is, for a message. The grid must not be turned."""
        number = self.rows[row]
        return f"sheet {self.sheet}, row {number}" if self.sheet else f"line {number}"

    def where(self, row: int, column: int) -> str:
        down, across = int(self.rows[row]), int(self.columns[column])
        if self.turned:
            down, across = across, down
        if self.sheet:
            return f"sheet {self.sheet}, cell {column_letters(across)}{down}"
        return f"line {down}, column {across}"


def check_area(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS * _ROOM_FOR_LABELS:
        raise StemmaError(
            f"{rows:,} rows × {columns:,} columns are past the limit of {MAX_CELLS:,} cells."
        )


def column_letters(number: int) -> str:
    before, last = divmod(number - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def _as_slice(chosen: Ints | slice) -> Ints | slice:
    """An unbroken run of rising indices as a slice, which takes cells without copying them."""
    if isinstance(chosen, slice) or not chosen.size or chosen[-1] - chosen[0] >= chosen.size:
        return chosen
    return slice(chosen[0], chosen[-1] + 1)


def _trimmed(value: str) -> str:
    return " ".join(value.split()) if value.isprintable() or clean(value) else ""
