"""An Excel workbook whose every cell is text, so that no reading can become a formula or a date."""

import io
from datetime import UTC, datetime

import xlsxwriter

from stemmagui.formats.writers.tables import faithful, tab_separated
from stemmagui.model.collation import Collation
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1 << 20, 1 << 14, (1 << 15) - 1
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
    with xlsxwriter.Workbook(stream, {"constant_memory": True}) as book:
        book.set_properties({"created": _CREATED})
        sheet, as_text = book.add_worksheet("Collation"), book.add_format({"num_format": "@"})
        sheet.set_column(0, width - 1, _COLUMN_WIDTH, as_text)
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(table.rows(job)):
            for column, text in enumerate(row):
                if text.startswith("<r>"):  # the library would take it for markup
                    sheet.write_rich_string(number, column, text[0], text[1], text[2:], as_text)
                elif text:
                    sheet.write_string(number, column, text, as_text)
    return stream.getvalue()
