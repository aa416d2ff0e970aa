"""Excel and OpenDocument workbooks, their cells read as they are displayed."""

import datetime
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from stemmagui.formats.archive import open_archive
from stemmagui.formats.import_log import ImportLog, quoted
from stemmagui.formats.tables.extent import table_part
from stemmagui.formats.tables.grid import Grid, Merged, check_area, column_letters
from stemmagui.model.errors import CancelledError, StemmaError
from stemmagui.model.limits import MAX_CELLS

_FAR_FEWER = 5
_PADDED = re.compile(r"(0+)(?:\.(0+))?")


def read_grid(data: bytes, log: ImportLog) -> Grid:
    is_xlsx = b"xl/workbook.xml" in data
    knows_merged = is_xlsx or not data.startswith(b"PK")  # the library does, but not in .ods
    padded, uncomputed = _survey(data) if data.startswith(b"PK") else (False, False)
    with _opened(data) as book:
        name = _choose_sheet(book, log)
        if not knows_merged and _needs_markup(data):
            from stemmagui.formats.tables.documents import sheet_grid

            return sheet_grid(data, name, log)
        sheet = book.get_sheet_by_name(name, load_merged_cells=knows_merged)
        margin: list[Any] = [""] * (sheet.start or (0, 0))[1]
        merged = (knows_merged and sheet.merged_cell_ranges) or []
    rows: Iterable[list[Any]] = (margin + row for row in sheet.iter_rows(preserve_errors=True))
    if padded or uncomputed:
        rows = list(rows)
        if uncomputed or any(float in map(type, row) for row in rows):
            _apply_number_formats(data, name, rows, log)
    numbered = ((number, _shown(row, number, name, log)) for number, row in enumerate(rows, 1))
    ranges = tuple(Merged(*first, *last).moved(1, 1) for first, last in merged)
    return table_part(replace(Grid.of(numbered, log, name)[0], merged=ranges), log)


def sheet_names(data: bytes) -> list[str]:
    with _opened(data) as book:
        return list(book.sheet_names)


@contextmanager
def _opened(data: bytes) -> Iterator[CalamineWorkbook]:
    try:
        yield CalamineWorkbook.from_filelike(io.BytesIO(data))
    except (StemmaError, CancelledError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in the library is no Exception
        raise StemmaError(
            f"The workbook is damaged, too large or locked by password ({error})."
        ) from error


def _survey(data: bytes) -> tuple[bool, bool]:
    """Whether a zipped workbook pads numbers with zeros, and whether a formula lacks its value."""
    uncomputed = False
    with open_archive(data) as archive:
        parts = archive.namelist()
        styles = archive.read("xl/styles.xml") if "xl/styles.xml" in parts else b""
        for name in parts:
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                _check_extent(sheet := archive.read(name))
                uncomputed |= bool(re.search(rb"</f>(<v ?/>|<v></v>)?</c>", sheet))
    return bool(re.search(rb'formatCode="0[0.]+"|numFmtId="2"', styles)), uncomputed


def _needs_markup(data: bytes) -> bool:
    """Whether an .ods has merged cells, or values shown otherwise than the library gives them."""
    with open_archive(data) as archive:
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    reformatted = rb'value="([-\d.]*)"[^>]*><text:p>(?!\1<)'
    patterns = (rb'-spanned="(?!1")', rb"(?:date|time)-value=", reformatted)
    return any(re.search(pattern, content) for pattern in patterns)


def _check_extent(sheet: bytes) -> None:
    """One stray cell far away would make the library lay out everything before it."""
    height = max(map(int, re.findall(rb'<row r="(\d{1,9})"[^>/]*>', sheet)), default=0)
    # Short column names are many, and matter only in a very tall sheet.
    letters = b"{3}" if height * 26**2 < MAX_CELLS else b"{1,3}"
    columns = set(re.findall(rb' r="([A-Z]%s)\d+"[^>/]*>' % letters, sheet))
    last = max(columns, key=lambda column: (len(column), column), default=b"")
    check_area(height, sum((c - 64) * 26**i for i, c in enumerate(reversed(last))))


def _choose_sheet(book: CalamineWorkbook, log: ImportLog) -> str:
    names = book.sheet_names
    if (asked := log.asked.sheet) is not None:
        by_number = {str(number): name for number, name in enumerate(names, 1)}
        if (name := asked if asked in names else by_number.get(asked)) is None:
            raise log.error(f"There is no sheet {quoted(asked)}, only {', '.join(names)}.")
        log.record("sheet", name)
        return name
    visible = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    if not visible:
        raise log.error("The workbook has no visible sheet of cells.")
    if len(visible) == 1:
        return log.choose("sheet", visible[0])
    likeness = {name: _likeness(book, name) for name in visible}
    # A list of the manuscripts may have its agreements too, but far fewer.
    most = max(agree for agree, _ in likeness.values())
    name = (
        next(name for name in visible if _FAR_FEWER * likeness[name][0] > most)
        if most
        else max(visible, key=likeness.__getitem__)
    )
    others = ", ".join(quoted(other) for other in visible if other != name and any(likeness[other]))
    saying = f"Sheet {quoted(name)} is read, and not {others}." if others else ""
    return log.choose("sheet", name, saying)


def _likeness(book: CalamineWorkbook, name: str) -> tuple[int, int]:
    """How many neighbouring cells agree, unless it is too few for a collation; and all cells."""
    rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=200)
    filled = sum(cell != "" for row in rows for cell in row)
    agree = max(
        sum(a == b != "" for line in lines for a, b in pairwise(line))
        for lines in (rows, zip(*rows, strict=True))
    )
    return agree if 8 * agree > filled else 0, filled


def _apply_number_formats(data: bytes, name: str, rows: list[list[Any]], log: ImportLog) -> None:
    """Show 1 as 01, or 2.1 as 2.10, where the workbook does; refuse formulae without values."""
    import openpyxl

    sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True)[name]
    for row, cells in zip(rows, sheet.iter_rows(min_row=1, min_col=1), strict=False):
        log.job.check()
        for column, cell in enumerate(cells[: len(row)]):
            if cell.data_type == "f" and row[column] == "" and '""' not in str(cell.value):
                raise log.error(
                    "This formula has no stored value. Open the workbook in a spreadsheet "
                    "program and save it again.",
                    f"sheet {name}, cell {cell.coordinate}",
                )
            if isinstance(row[column], float) and (
                form := _PADDED.fullmatch(cell.number_format or "")
            ):
                row[column] = f"{row[column]:0{len(form[0])}.{len(form[2] or '')}f}"


def _shown(row: list[Any], number: int, sheet: str, log: ImportLog) -> list[str]:
    if set(map(type, row)) == {str}:
        return row
    for column, cell in enumerate(row):
        if type(cell) is str:
            continue
        if isinstance(cell, bool):
            row[column] = str(cell).upper()
        elif isinstance(cell, int | float):
            row[column] = f"{cell:.15g}"
        elif isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
            row[column] = str(cell)
        else:
            where = f"sheet {sheet}, cell {column_letters(column + 1)}{number}"
            log.skipped("A spreadsheet error, read as missing", cell.value, where)
            row[column] = "#LACUNA#"
    return row
