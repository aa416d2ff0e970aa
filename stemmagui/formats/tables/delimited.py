"""CSV and TSV, in which a quotation mark may enclose a cell or begin a word."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.tables.extent import table_part
from stemmagui.formats.tables.grid import BLANK, Grid, check_area
from stemmagui.formats.tables.literal import literal_separator
from stemmagui.model.arrays import Ints
from stemmagui.model.limits import MAX_CELLS
from stemmagui.model.wording import counted

SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "vertical bar"}
_DECLARED = re.compile(r'"?sep=(.)"?[^\w\n]*\n', re.IGNORECASE)
_SAMPLE_LINES = 200
_SAMPLE_BYTES = 1 << 20
_SAMPLE_CELLS = 5_000


def read_grid(text: str, log: ImportLog) -> Grid:
    literal = literal_separator(text)
    separator = log.choose("separator", literal or find_separator(text) or "")
    if len(separator) != 1 or separator in '"\r\n':
        raise log.error(
            "No tab, comma or semicolon divides the lines into columns of equal number. "
            "A table needs a column for each witness."
        )
    if declared := _DECLARED.match(text):
        text = text[declared.end() - 1 :]
    guess = '"' in text and (literal == "," if literal else is_quoted(text, separator))
    saying = "Quotation marks are read as part of the words." if '"' in text and not guess else ""
    quoting = log.choose("quoting", guess, saying)
    rows = _quoted_rows(text, separator) if quoting else _plain_rows(text, separator)
    try:
        grid, widths = Grid.of(rows, log)
    except csv.Error as error:
        raise log.error(f"The quotation marks do not pair up ({error}).") from error
    table = table_part(grid, log)
    return _checked_shape(table, widths[np.searchsorted(grid.rows, table.rows)], text, log)


def check_separators(data: bytes) -> None:
    """Refuse a table that is past the limit, before any time goes into decoding it."""
    if len(data) > MAX_CELLS:
        mark = max((mark.encode() for mark in SEPARATORS), key=data[:_SAMPLE_BYTES].count)
        lines = data.count(b"\n") + 1
        check_area(lines, round(data.count(mark) / lines) + 1)


def find_separator(text: str) -> str | None:
    """The mark that divides the most lines into the same number of cells."""
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = [line.rstrip("\n") for line in islice(filter(str.strip, _lines(text)), _SAMPLE_LINES)]
    # Words hold commas, but never tabs.
    if 2 * sum("\t" in line.strip() for line in lines) > len(lines):
        return "\t"
    regular = {mark: _regular_lines(lines, mark) for mark in SEPARATORS}
    best = max(regular, key=regular.__getitem__)
    return best if 2 * regular[best][0] >= len(lines) > 0 else None


def _regular_lines(lines: list[str], mark: str) -> tuple[int, int]:
    """The most lines that have the mark equally often, and how often."""
    unquoted = re.sub(r'"[^"]*"', "", "\n".join(lines)).split("\n")
    counts = [Counter(line.count(mark) for line in version) for version in (lines, unquoted)]
    return max(
        ((n, marks) for tally in counts for marks, n in tally.items() if marks), default=(0, 0)
    )


def is_quoted(text: str, separator: str) -> bool:
    """Whether the quotation marks are those that a spreadsheet puts around cells."""
    mark = re.escape(separator)
    opening = re.compile(rf'(?:{mark}|\n|\A) *+"')
    cell = re.compile(rf'((?:[^"]++|"")*+)" *(?![^{mark}\n])')
    width = Counter(line.count(separator) for line in islice(_lines(text), _SAMPLE_LINES))
    marks = max(width, key=lambda n: (n > 0, width[n]), default=0)
    enclosed: list[str] = []
    at = 0
    while len(enclosed) < _SAMPLE_CELLS and (opened := opening.search(text, at)):
        if not (closed := cell.match(text, opened.end())):
            return False
        if separator in closed[1] and _spans_cells(
            text, opened.end(), closed.end(), separator, marks
        ):
            return False
        enclosed.append(closed[1])
        at = closed.end()
    if separator != "\t" or not enclosed:
        return bool(enclosed)
    # Spreadsheets quote all text in a tab file, or else only the cells that need it.
    needed = all(re.search(r'[\s",;\']|^$', content) for content in enclosed)
    return needed or not re.search(r'(?<![^\t\n])[^\W\d][^\t\n"]*\t(?<!NA\t)', text)


def _spans_cells(text: str, start: int, end: int, separator: str, marks: int) -> bool:
    """Whether a pair of quotation marks would swallow cells of rows that are whole without it."""
    if "\n" in text[start:end]:
        return text.count(separator, start, end) >= marks
    return separator == "\t"


def _lines(text: str) -> Iterator[str]:
    """One at a time, so that a long text is never copied."""
    start = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        yield text[start:end]
        start = end


def _plain_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(_lines(text), 1):
        if not line.isspace() or separator in line:
            yield number, line.rstrip("\n").split(separator)


def _quoted_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    number = 1
    for row in reader:
        if row:
            yield number, row
        number = reader.line_num + 1


def _checked_shape(table: Grid, widths: Ints, text: str, log: ImportLog) -> Grid:
    """Refuse rows whose cells may have slipped into the wrong columns."""
    width = int(widths[0])
    if len(widths) > 1 and (widths[1:] == width + 1).all() and (table.cells[1:, -1] != BLANK).any():
        # R leaves out the heading of the first column.
        table.cells[0] = np.roll(table.cells[0], 1)
        return table
    beyond = (table.cells[:, table.columns > width] != BLANK).any(axis=1)
    if beyond.any():
        row = int(beyond.argmax())
        raise log.error(
            f"This row has {widths[row]} cells, but the first has {width}. "
            "Perhaps a cell holds the separator, or a heading is missing.",
            table.line(row),
        )
    short = np.flatnonzero(widths < min(width, table.columns[-1]))
    if short.tolist() == [len(widths) - 1] and "\t" not in text and not text.endswith("\n"):
        raise log.error(
            f"The file ends after {widths[-1]} of this row's {width} cells: it seems cut short.",
            table.line(-1),
        )
    if short.size:
        log.guessed(
            f"The cells missing from the end of {counted(short.size, 'short row')} "
            "are read as blank. This is the first.",
            table.line(short[0]),
        )
    return table
