"""Where a table starts, which way it runs, and which of its columns name the places."""

import re

import numpy as np

from stemmagui.formats.account import Account
from stemmagui.formats.tables.grid import BLANK, Grid
from stemmagui.model.arrays import Ints
from stemmagui.model.source import Orientation

_SAMPLE = 300
_MOST_TITLE_CELLS = 4
_MOST_LOCI = 4
_DIGITS = frozenset("0123456789")
# Empty rows are spacing. But a rare one in a long alignment is a place that was emptied when a
# witness was taken out, and it stays, so that the places keep the numbers by which they are cited.
_ROWS_PER_EMPTY_PLACE = 500
_PLACE_HEADING = re.compile(
    r"(locus|loci|place|position|pos|line|verse?|chapter|section|page|folio|ref|reference|row|rank"
    r"|index|id|nr|no\.|number|unit|variation unit|word|stelle|zeile|lieu|ligne|luogo|riga|#|№"
    r"|unnamed: 0)\.?( ?(no|nr|number|id|#)\.?)?",
    re.IGNORECASE,
)
_WITNESS_HEADING = re.compile(
    r"witness(es)?|wit|sigl(um|a|e)|mss?\.?|manuscripts?|codex|tax(on|a)|zeugen?|handschrift|témoins?",
    re.IGNORECASE,
)
_REMARK_HEADING = re.compile(
    r"notes?|comments?|remarks?|translation|lemma|anmerkung(en)?|bemerkung(en)?|kommentar"
    r"|remarques?|commentaires?",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"(#|//)(?!LACUNA#|OM#) ?\S")


def table_part(grid: Grid, account: Account) -> Grid:
    """The grid without its empty rows and columns, its title and the remarks beneath it."""
    whole, grid = grid, grid.trim()
    if not grid.cells.size:
        raise account.error("The table is empty.")
    first_row = account.choose("first_row", int(grid.rows[_title_rows(grid)]))
    start = int(np.searchsorted(grid.rows, first_row))
    if start == len(grid.rows):
        raise account.error(f"The table ends before row {first_row}, where it is set to start.")
    end = len(grid.rows) - _footer_rows(grid.take(slice(start, None)))
    for row in (*range(start), *range(end, len(grid.rows))):
        cause = "Above the table" if row < start else "A remark beneath the table"
        account.skipped(cause, " ".join(filter(None, grid.texts(grid.cells[row]))), grid.line(row))
    table = grid.take(slice(start, end)).trim()
    span = np.flatnonzero((whole.rows >= table.rows[0]) & (whole.rows <= table.rows[-1]))
    if (len(span) - len(table.rows)) * _ROWS_PER_EMPTY_PLACE > len(span):
        return table
    return whole.take(span, table.columns - 1)


def _title_rows(grid: Grid) -> int:
    sample = grid.take(slice(_SAMPLE))
    filled = (sample.cells != BLANK).sum(axis=1)
    for row, cells in enumerate(filled[:-1].tolist()):
        fullest = int(filled[row + 1 :].max())
        usual = max(np.median(filled[row + 1 :]), 2)
        few = cells <= min(fullest // 2, _MOST_TITLE_CELLS) and cells < usual
        text = grid.values[grid.cells[row, 0]]
        labelled = cells < fullest and (text.endswith(":") or _COMMENT.match(text))
        if not (few or labelled or _stands_above_sigla(sample, row)):
            return row
    return len(filled) - 1 if filled[-1] > 1 else 0


def _stands_above_sigla(grid: Grid, row: int) -> bool:
    """Whether a row is a wordy title, or names families, and the next names the witnesses."""
    this, below = grid.cells[row], grid.cells[row + 1]
    if (
        not _distinct(below)
        or not _like_sigla(grid.texts(below))
        or _short(grid, grid.cells[row + 2 :, -1])
    ):
        return False
    # A header may leave its corner blank, but no cell after that.
    start = int((this != BLANK).argmax())
    patchy = ((this[start:] == BLANK) & (below[start:] != BLANK)).any()
    set_apart = grid.rows[row + 1] > grid.rows[row] + 1
    return bool(patchy or (set_apart and any(" " in text for text in grid.texts(this))))


def _like_sigla(labels: list[str]) -> bool:
    labels = [label for label in labels if label]
    return 3 * sum(
        len(label) <= 2 or label.isupper() or not _DIGITS.isdisjoint(label) for label in labels
    ) > 2 * len(labels)


def _footer_rows(grid: Grid) -> int:
    """How many last rows hold a lone sentence each, with an empty row above them."""
    for row in range(len(grid.rows) - 1, max(len(grid.rows) - _SAMPLE, 1), -1):
        first, *rest = grid.texts(grid.cells[row])
        if any(rest) or not rest or " " not in first:
            break
        if grid.rows[row] > grid.rows[row - 1] + 1:
            return len(grid.rows) - row
    return 0


def guess_orientation(grid: Grid, is_word: Ints, coded: bool) -> Orientation:
    """Witnesses agree with one another far more often than a word repeats the one before it."""
    corner = grid.values[grid.cells[0, 0]]
    sample = grid.cells[:_SAMPLE, :_SAMPLE]
    if min(sample.shape) < 2:
        return "columns"
    words = is_word[sample[1:, 1:]] * sample[1:, 1:]
    if not coded:
        whole = is_word[sample] * sample
        across, down = _agreement(whole[1:]), _agreement(whole[:, 1:].T)
        if max(across, down) > 2 * min(across, down):
            return "columns" if across > down or _repeats(sample[1:, 0], 0.5) else "rows"
    top, side = _could_be_sigla(grid.cells[0, 1:]), _could_be_sigla(grid.cells[1:, 0])
    if top != side:
        return "columns" if top else "rows"
    if _WITNESS_HEADING.fullmatch(corner) or _PLACE_HEADING.fullmatch(corner):
        return "rows" if _WITNESS_HEADING.fullmatch(corner) else "columns"
    top, side = _like_loci(grid.texts(sample[0, 1:])), _like_loci(grid.texts(sample[1:, 0]))
    if top != side:
        return "rows" if top else "columns"
    if not coded and _like_sigla(grid.texts(sample[1:, 0])):
        return "columns" if _like_sigla(grid.texts(sample[0, 1:])) or side else "rows"
    labelled = not np.isin(sample[1:, 0], words).any()
    return "rows" if coded and labelled else "columns"


def count_loci(grid: Grid, coded: bool) -> int:
    """How many leading columns name the places, in a grid whose first row holds the sigla."""
    most = min(len(grid.columns) - 1, _MOST_LOCI)
    return next((column for column in range(most) if not _names_places(grid, column, coded)), most)


def remark_columns(grid: Grid, coded: bool) -> list[int]:
    """The columns among the witnesses that hold notes or numbers instead."""
    headings = grid.texts(grid.cells[0])
    return [
        column
        for column, heading in enumerate(headings)
        if _REMARK_HEADING.fullmatch(heading)
        or (not coded and len(headings) > 2 and _names_places(grid, column, coded))
    ]


def _names_places(grid: Grid, column: int, coded: bool) -> bool:
    heading = grid.values[grid.cells[0, column]]
    named = bool(_PLACE_HEADING.fullmatch(heading) or _WITNESS_HEADING.fullmatch(heading))
    body = grid.cells[1 : _SAMPLE + 1]
    body = body[body[:, column] != BLANK]
    own = body[:, column]
    if coded:
        return named or not heading or (own.size > 9 and _distinct(own)) or not _short(grid, own)
    # Where a table's words have digits, it is not the digits that make a column one of loci.
    other = body[:, -1 if column < len(grid.columns) - 1 else 0]
    numbered = _numbered(grid, own) and not _numbered(grid, other)
    if not (named or numbered or not (heading or column)):
        return False
    agrees = (body == own[:, None]).sum(axis=1) > 1
    return bool(2 * agrees.sum() <= own.size)


def _numbered(grid: Grid, cells: Ints) -> bool:
    filled = list(filter(None, grid.texts(cells)))
    return 5 * sum(not _DIGITS.isdisjoint(text) for text in filled) > 4 * len(filled)


def _agreement(words: Ints) -> float:
    """The share of words that another cell of their row repeats next door."""
    both = (words[:, 1:] != BLANK) & (words[:, :-1] != BLANK)
    return float((both & (words[:, 1:] == words[:, :-1])).sum() / max(both.sum(), 1))


def _repeats(cells: Ints, share: float) -> bool:
    filled = cells[cells != BLANK]
    return bool(np.unique(filled).size < (1 - share) * filled.size)


def _distinct(cells: Ints) -> bool:
    return not _repeats(cells, 0)


def _could_be_sigla(cells: Ints) -> bool:
    return not _repeats(cells, 0.25)


def _short(grid: Grid, cells: Ints) -> bool:
    return all(len(text) <= 2 or text[0] in "#{" for text in grid.texts(cells))


def _like_loci(labels: list[str]) -> bool:
    """Whether labels are references such as 2.15, or count upwards."""
    if 2 * sum(bool(re.search(r"\d[.:,/]\d", label)) for label in labels) > len(labels):
        return True
    numbers = [re.sub(r"\D", "", label).lstrip("0") for label in labels]
    return numbers == [str(number + 1) for number in range(len(labels))]
