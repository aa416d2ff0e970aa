"""Excel workbooks in which no reading can become a formula or a date."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import xlsxwriter

from stemmagui.formats.writers.tables import faithful, tab_separated
from stemmagui.model.collation import Collation
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1 << 20, 1 << 14, (1 << 15) - 1
_MOST_CELLS_HELD = 1_000_000  # a larger sheet is streamed, which is slower but spares memory
_COLUMN_WIDTH = 16
_CREATED = datetime(2000, 1, 1, tzinfo=UTC)  # so that one collation always gives the same bytes


def write_xlsx(collation: Collation, job: Job) -> bytes:
    table, _ = faithful(collation, tab_separated, job)
    height, width = table.cells.shape
    if height > _MOST_ROWS or width > _MOST_COLUMNS or max(map(len, table.texts)) > _LONGEST_CELL:
        raise StemmaError(
            f"A sheet holds {_MOST_ROWS:,} rows, {_MOST_COLUMNS:,} columns and "
            f"{_LONGEST_CELL:,} characters a cell, too few. Write a .csv file instead."
        )
    stream = io.BytesIO()
    with text_sheet(stream, "Collation", height, width) as write:
        for number, row in enumerate(table.rows(job)):
            for column, text in enumerate(row):
                write(number, column, text)
    return stream.getvalue()


@contextmanager
def text_sheet(
    stream: io.BytesIO, name: str, height: int, width: int
) -> Iterator[Callable[[int, int, str | float | None], None]]:
    """A workbook of one sheet under a fixed heading. Write its cells row by row."""
    mode = "in_memory" if height * width <= _MOST_CELLS_HELD else "constant_memory"
    with xlsxwriter.Workbook(stream, {mode: True}) as book:
        book.set_properties({"created": _CREATED})
        sheet, as_text = book.add_worksheet(name), book.add_format({"num_format": "@"})
        as_number = book.add_format()
        sheet.set_column(0, width - 1, _COLUMN_WIDTH, as_text)
        sheet.freeze_panes(1, 0)

        def write(row: int, column: int, value: str | float | None) -> None:
            if isinstance(value, int | float):
                sheet.write_number(row, column, value, as_number)
            elif value and value.startswith("<r>"):  # the library would take it for markup
                sheet.write_rich_string(row, column, value[0], value[1], value[2:], as_text)
            elif value:
                sheet.write_string(row, column, value, as_text)

        yield write
