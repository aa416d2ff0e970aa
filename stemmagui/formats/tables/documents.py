"""Tables as word processors and OpenDocument mark them up."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from rapidfuzz import fuzz

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import Element, local_name
from stemmagui.formats.tables.extent import table_part
from stemmagui.formats.tables.grid import Grid, Merged, check_area
from stemmagui.formats.tables.layout import SAMPLE, like_sigla
from stemmagui.formats.transcriptions.documents import open_document
from stemmagui.formats.transcriptions.styled import Run
from stemmagui.model.source import AS_GUESSED
from stemmagui.runtime.job import Job

_TABLES, _ROWS = ("{*}tbl", "{*}table"), ("{*}tr", "{*}table-row")
_CELLS = ("{*}tc", "{*}table-cell", "{*}covered-table-cell")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ALIKE = 60  # per cent of their letters


@dataclass
class Table:
    rows: list[list[str]] = field(default_factory=list)
    merged: list[Merged] = field(default_factory=list)

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def side(self) -> list[str]:
        return [row[0] if row else "" for row in self.rows]

    def grid(self, log: ImportLog, sheet: str = "") -> Grid:
        grid, _ = Grid.of(enumerate(self.rows, 1), log, sheet)
        return table_part(replace(grid, merged=tuple(self.merged)), log)


def holds_collation(data: bytes) -> bool:
    """Whether a document has a table of witnesses. A transcription's has numbered lines."""
    rows = max(_tables(data, ImportLog("", AS_GUESSED, Job())), key=_size, default=Table()).rows[
        :SAMPLE
    ]
    if len(rows) < 2 or (width := max(map(len, rows))) < 2:
        return False
    if any(len(row) > 2 and all(row[1:]) and like_sigla(row[1:]) for row in rows[:1]):
        return True
    columns = [[row[at] if at < len(row) else "" for row in rows] for at in range(width)]
    for lines in rows, columns:
        pairs = [pair for line in lines for pair in pairwise(line) if all(pair)]
        # Two columns that are only alike may be two levels of one transcription.
        least = _ALIKE if width > 2 else 100
        alike = {a for a, b in pairs if not re.search(r"\d", a) and fuzz.ratio(a, b) >= least}
        if len(alike) > 1 and 3 * sum(a in alike for a, _ in pairs) > len(pairs):
            return True
    return False


def read_grid(data: bytes, log: ImportLog) -> Grid:
    """The largest table, with those that continue it under the same sigla or beside them."""
    tables = [table for table in _tables(data, log) if table.width]
    largest = max(tables, key=_size)
    in_blocks = like_sigla(largest.side) and len(set(largest.side)) == len(largest.rows)
    in_blocks &= sum(table.side[1:] == largest.side[1:] for table in tables) > 1
    in_blocks &= not all(table.rows[0] == largest.rows[0] for table in tables)
    whole = Table()
    for number, table in enumerate(tables, 1):
        if in_blocks and table.side[1:] == largest.side[1:]:
            _join_beside(whole, table)
        elif not in_blocks and table.width == largest.width and _goes_on(whole, table, largest):
            _join_below(whole, table)
        else:
            log.skipped("A table of another form", " ".join(table.rows[0]), f"table {number}")
    return whole.grid(log)


def sheet_grid(data: bytes, name: str, log: ImportLog) -> Grid:
    """A sheet of an OpenDocument workbook, as it is displayed."""
    root, runs = open_document(data, log)
    sheet = next(e for e in root.iter(*_TABLES) if _attributes(e).get("name") == name)
    return _table(sheet, runs).grid(log, name)


def _goes_on(whole: Table, table: Table, largest: Table) -> bool:
    first = [cell for cell in table.rows[0] if cell]
    if not whole.rows:
        return table is largest or table.rows[0] == largest.rows[0] or like_sigla(first)
    return table.rows[0] == whole.rows[0] or not (
        like_sigla(first) and len(set(first)) == len(first)
    )


def _join_below(whole: Table, table: Table) -> None:
    repeated = int(bool(whole.rows) and table.rows[0] == whole.rows[0])
    whole.merged += [cells.moved(len(whole.rows) - repeated, 0) for cells in table.merged]
    whole.rows += table.rows[repeated:]


def _join_beside(whole: Table, table: Table) -> None:
    repeated, width = int(bool(whole.rows)), whole.width
    whole.merged += [cells.moved(0, width - repeated) for cells in table.merged]
    whole.rows = [
        [*row, *[""] * (width - len(row)), *more[repeated:]]
        for row, more in zip(whole.rows or [[]] * len(table.rows), table.rows, strict=True)
    ]


def _size(table: Table) -> int:
    return sum(map(len, table.rows))


def _tables(data: bytes, log: ImportLog) -> list[Table]:
    root, runs = open_document(data, log)
    outer = (e for e in root.iter(*_TABLES) if next(e.iterancestors(*_TABLES), None) is None)
    return [_table(element, runs) for element in outer]


def _table(element: Element, runs: Callable[[Element], Iterator[Run]]) -> Table:
    """Empty rows and cells are laid out only before others, since sheets end in a million."""
    table, number = Table(), 0
    reaching: dict[int, int] = {}  # for each column, the merged cell that Word may continue
    for row in _own(element, _ROWS, _TABLES):
        cells: list[str] = []
        column = _count(row, "gridBefore", 0)
        for cell in _own(row, _CELLS, _ROWS):
            step = _count(cell, "gridSpan") * (copies := _count(cell, "number-columns-repeated"))
            wide = max(step // copies, _count(cell, "number-columns-spanned"))
            tall = _count(cell, "number-rows-spanned")
            merging = cell.find("{*}tcPr/{*}vMerge")
            if merging is not None and _attributes(merging).get("val") != "restart":
                if (at := reaching.get(column)) is not None:
                    table.merged[at] = table.merged[at]._replace(bottom=number + 1)
            elif wide > 1 or tall > 1 or merging is not None:
                reaching[column] = len(table.merged)
                table.merged.append(Merged(number + 1, column + 1, number + tall, column + wide))
            covered = local_name(cell) == "covered-table-cell"
            if not covered and (text := _typed(runs(cell))):
                check_area(number + 1, column + copies)
                cells += [""] * (column - len(cells)) + [text] * copies
            column += step
        copies = _count(row, "number-rows-repeated")
        if cells:
            check_area(number + copies, len(cells))
            table.rows += [[]] * (number - len(table.rows)) + [cells] * copies
        number += copies
    return table


def _own(parent: Element, tags: tuple[str, ...], holders: tuple[str, ...]) -> Iterator[Element]:
    """Without those of a table within a cell."""
    return (e for e in parent.iter(*tags) if next(e.iterancestors(*holders)) is parent)


def _attributes(element: Element) -> dict[str, str]:
    return {str(key).rpartition("}")[2]: str(value) for key, value in element.items()}


def _count(element: Element, name: str, default: int = 1) -> int:
    """OpenDocument gives it in an attribute, and Word in an element among the properties."""
    if name.startswith("grid"):
        found = element.find(f"*/{{*}}{name}")
        value = "" if found is None else _attributes(found).get("val", "")
    else:
        value = _attributes(element).get(name, "")
    return max(int(value), default) if re.fullmatch("[0-9]{1,9}", value) else default


def _typed(runs: Iterable[Run]) -> str:
    """A cell as it would be typed in a table without formatting."""
    pieces = []
    for struck, group in groupby(
        (run for run in runs if not run[0].hidden), lambda run: run[0].struck
    ):
        text = "".join(text.translate(_RAISED) if style.raised else text for style, text in group)
        pieces.append(f"⟦{text}⟧" if struck and text.strip() else text)
    return " ".join("".join(pieces).split())
