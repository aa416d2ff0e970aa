"""Where a table starts and ends, among titles, remarks and empty rows."""

import re

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.tables.grid import BLANK, Grid
from stemmagui.formats.tables.layout import SAMPLE, distinct, like_sigla, like_states
from stemmagui.formats.tables.literal import literal_loci

_MOST_TITLE_CELLS = 4
_LONGEST_PREAMBLE = 12
# Empty rows are spacing. But a rare one in a long alignment is a place where no remaining witness
# has a word, and it stays, so that the places keep the numbers by which they are cited.
_ROWS_PER_EMPTY_PLACE = 500
_COMMENT = re.compile(r"(#|//)(?!LACUNA#|OM#) ?\S")


def table_part(grid: Grid, log: ImportLog) -> Grid:
    """The grid without its empty rows and columns, its title and the remarks beneath it."""
    whole, grid = grid, grid.trim()
    if not grid.cells.size:
        raise log.error("The table is empty.")
    if literal_loci(grid.lines()) is not None:
        return grid
    first_row = log.choose("first_row", int(grid.rows[_title_rows(grid)]))
    start = int(np.searchsorted(grid.rows, first_row))
    if start == len(grid.rows):
        raise log.error(f"The table ends before row {first_row}, where it is set to start.")
    end = len(grid.rows) - _footer_rows(grid.take(slice(start, None)))
    for row in (*range(start), *range(end, len(grid.rows))):
        cause = "Above the table" if row < start else "A remark beneath the table"
        log.skipped(cause, " ".join(grid.filled(grid.cells[row])), grid.line(row))
    table = grid.take(slice(start, end)).trim()
    span = np.flatnonzero((whole.rows >= table.rows[0]) & (whole.rows <= table.rows[-1]))
    if (len(span) - len(table.rows)) * _ROWS_PER_EMPTY_PLACE > len(span):
        return table
    return whole.take(span, table.columns - 1)


def _title_rows(grid: Grid) -> int:
    sample = grid.take(slice(SAMPLE))
    filled = (sample.cells != BLANK).sum(axis=1)
    for row, cells in enumerate(filled[:-1].tolist()):
        fullest, usual = filled[row + 1 :].max(), max(np.median(filled[row + 1 :]), 2)
        few = cells <= min(fullest // 2, _MOST_TITLE_CELLS) and cells < usual
        # A fragment in the first row has few cells too, but shares them with the rows below.
        shared = (sample.cells[row + 1 :, 1:] == sample.cells[row, 1:]) & (
            sample.cells[row, 1:] != BLANK
        )
        few &= not shared.any()
        text = grid.values[grid.cells[row, 0]]
        labelled = cells < fullest and (text.endswith(":") or _COMMENT.match(text))
        above_sigla = (_names_families, _names_manuscripts, _is_preamble)
        if not (few or labelled or any(is_so(sample, row) for is_so in above_sigla)):
            return row
    return len(filled) - 1 if filled[-1] > 1 else 0


def _names_families(grid: Grid, row: int) -> bool:
    """A header may leave its corner blank, but no cell after that above a row of sigla."""
    this, below = grid.cells[row], grid.cells[row + 1]
    start = int((this != BLANK).argmax())
    patchy = ((this[start:] == BLANK) & (below[start:] != BLANK)).any()
    return bool(patchy) and _holds_sigla(grid, row + 1)


def _names_manuscripts(grid: Grid, row: int) -> bool:
    """Whether a row has shelfmarks, and the next their sigla."""
    names, sigla = grid.filled(grid.cells[row]), grid.filled(grid.cells[row + 1])
    wordy = 2 * sum(" " in name for name in names) > len(names)
    return wordy and len(sigla) > 3 and max(map(len, sigla)) < 5 and _holds_sigla(grid, row + 1)


def _is_preamble(grid: Grid, row: int) -> bool:
    """Whether a row is among a few narrow or wordy ones, with an empty row and sigla below."""
    gaps = np.flatnonzero(np.diff(grid.rows[row : row + _LONGEST_PREAMBLE]) > 1)
    if not gaps.size or not _holds_sigla(grid, header := row + int(gaps[0]) + 1):
        return False
    narrow = not grid.cells[row:header, -1].any()
    return narrow or (header == row + 1 and not like_sigla(grid.texts(grid.cells[row])))


def _holds_sigla(grid: Grid, row: int) -> bool:
    cells, words = grid.cells[row], grid.cells[row + 1 :, -1]
    return (
        distinct(cells)
        and like_sigla(grid.texts(cells))
        and not like_states(grid, words[words != BLANK])
    )


def _footer_rows(grid: Grid) -> int:
    """How many last rows hold a lone sentence each, with an empty row above them."""
    for row in range(len(grid.rows) - 1, max(len(grid.rows) - SAMPLE, 1), -1):
        first, *rest = grid.texts(grid.cells[row])
        if any(rest) or not rest or " " not in first:
            break
        if grid.rows[row] > grid.rows[row - 1] + 1:
            return len(grid.rows) - row
    return 0
