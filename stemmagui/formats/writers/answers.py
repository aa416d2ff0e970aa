"""Any small table for a spreadsheet, in which numbers are numbers and text stays text."""

import io
from collections.abc import Sequence

from stemmagui.formats.tables.markers import inert
from stemmagui.formats.writing import csv_bytes
from stemmagui.model.errors import StemmaError

Row = Sequence[str | float | None]

TABLE_WRITERS = {".xlsx": "Excel workbook", ".csv": "Comma-separated table"}
"""The workbook comes first, since a spreadsheet that opens a .csv turns the siglum 01 into 1."""

_LONGEST_CELL = (1 << 15) - 1


def write_table(rows: Sequence[Row], suffix: str) -> bytes:
    """The first row is the heading."""
    if suffix.lower() == ".csv":
        return csv_bytes([list(map(_as_text, row)) for row in rows])
    if suffix.lower() != ".xlsx":
        raise StemmaError(f"A table is written as {' or '.join(TABLE_WRITERS)}.")
    from stemmagui.formats.writers.workbook import text_sheet

    stream = io.BytesIO()
    with text_sheet(stream, "Table", len(rows), len(rows[0])) as write:
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                if isinstance(value, str) and len(value) > _LONGEST_CELL:
                    raise StemmaError("A cell is too long for a sheet. Write a .csv file instead.")
                write(number, column, value)
    return stream.getvalue()


def _as_text(value: str | float | None) -> str:
    return inert(value) if isinstance(value, str) else "" if value is None else str(value)
