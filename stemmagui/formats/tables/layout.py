"""Which way a table runs, and which of its columns hold no witness."""

import re

import numpy as np

from stemmagui.formats.tables.grid import BLANK, Grid
from stemmagui.formats.tables.literal import LACUNA_MARK
from stemmagui.formats.tables.markers import may_be_marker
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.source import Orientation

SAMPLE = 300
_FEW = 60  # cells that show what a column holds
_MOST_LOCI = 4
_CHANCE = 3  # agreements that prove nothing
_DIGITS = frozenset("0123456789")
_PLACE_HEADING = re.compile(
    r"(locus|loci|place|position|pos|line|verse?|chapter|section|page|folio|ref|reference|row|rank"
    r"|index|id|nr|no\.|number|unit|variation unit|word|stelle|zeile|lieu|ligne|luogo|riga|#|№"
    r"|unnamed: 0)\.?( ?(no|nr|number|id|#)\.?)?",
    re.IGNORECASE,
)
_WITNESS_HEADING = re.compile(
    r"witness(es)?|wit|sigl(um|a|e)|mss?\.?|manuscripts?|codex|tax(on|a)|zeugen?|handschrift"
    r"|témoins?",
    re.IGNORECASE,
)


def guess_orientation(grid: Grid, is_word: Flags, coded: bool) -> Orientation:
    """By the first sign that points one way only."""
    sample = grid.cells[:SAMPLE, :SAMPLE]
    if min(sample.shape) < 2:
        return "columns"
    corner, top, side = grid.values[sample[0, 0]], sample[0, 1:], sample[1:, 0]
    above, beside = grid.texts(top), grid.texts(side)
    words = is_word[sample] * sample
    # Witnesses agree with one another far more often than a word repeats the one before it.
    across, down = (0, 0) if coded else (_agreements(words[1:]), _agreements(words[:, 1:].T))
    differ_above, differ_beside = not _repeats(top, 0.25), not _repeats(side, 0.25)
    for in_columns, in_rows in (
        (across > 2 * down + _CHANCE, down > 2 * across + _CHANCE and not _repeats(side, 0.5)),
        (False, not corner and _names_units(above, beside) and distinct(side)),
        (differ_above, differ_beside and (differ_above or across <= down)),
        (_like_references(beside), _like_references(above)),
        (_PLACE_HEADING.fullmatch(corner), _WITNESS_HEADING.fullmatch(corner) and across <= down),
        (not coded and like_sigla(above), not coded and like_sigla(beside)),
        (across > down, down > max(across, len(side) > len(top))),
        (_count_upwards(beside), _count_upwards(above) and not np.isin(side, words[1:, 1:]).any()),
    ):
        if bool(in_columns) != bool(in_rows):
            return "columns" if in_columns else "rows"
    return "rows" if coded and not np.isin(side, words[1:, 1:]).any() else "columns"


def count_loci(grid: Grid, coded: bool) -> int:
    """How many leading columns name the places, in a grid whose first row holds the sigla."""
    most = min(len(grid.columns) - 1, _MOST_LOCI)
    return next((column for column in range(most) if not names_places(grid, column, coded)), most)


def ends_in_loci(grid: Grid) -> bool:
    last = len(grid.columns) - 1
    return (
        last > 1 and _numbered(grid, grid.cells[1:SAMPLE, last]) and names_places(grid, last, False)
    )


def _is_aside(grid: Grid, column: int) -> bool:
    """Whether a column holds a few labels or remarks, none of which any witness reads."""
    rows = np.flatnonzero(grid.cells[1:, column]) + 1
    sparse = 4 * len(rows) < len(grid.rows)
    if not sparse and 4 * len(np.unique(grid.cells[rows, column])) > len(rows):
        return False
    rows = rows[:: 1 + len(rows) // SAMPLE]
    rows = rows[[not may_be_marker(text) for text in grid.texts(grid.cells[rows, column])]]
    body = np.sort(grid.cells[rows], axis=1)
    others_agree = ((body[:, 1:] == body[:, :-1]) & (body[:, 1:] != BLANK)).any(axis=1)
    agrees = (body == grid.cells[rows, column, None]).sum(axis=1) > 1
    return bool(len(rows) > 2 and 20 * agrees.sum() <= len(rows) < 2 * others_agree.sum())


def names_places(grid: Grid, column: int, coded: bool) -> bool:
    heading = grid.values[grid.cells[0, column]]
    if not coded and not like_sigla([heading]) and _is_aside(grid, column):
        return True
    named = bool(_PLACE_HEADING.fullmatch(heading) or _WITNESS_HEADING.fullmatch(heading))
    rows = np.flatnonzero(grid.cells[1 : SAMPLE + 1, column]) + 1
    own = grid.cells[rows, column]
    if coded:
        return (
            named or not heading or (own.size > 9 and distinct(own)) or not like_states(grid, own)
        )
    # Where a table's words have digits, it is not the digits that make a column one of loci.
    others = np.delete(np.arange(len(grid.columns)), column)[
        -min(len(grid.columns) // 2, _MOST_LOCI) :
    ]
    enough = own.size > 2 or (2 * own.size >= len(grid.rows) - 1 and not like_sigla([heading]))
    numbered = enough and _numbered(grid, own[:: 1 + own.size // _FEW])
    numbered = numbered and not _numbered(grid, grid.cells[rows][:, others].ravel(), 0.6)
    if not (named or numbered or not (heading or column)):
        return False
    agrees = (grid.cells[rows] == own[:, None]).sum(axis=1) > 1
    return bool(2 * agrees.sum() <= own.size)


def _numbered(grid: Grid, cells: Ints, share: float = 0.8) -> bool:
    texts = [text for text in grid.filled(cells) if text != LACUNA_MARK]
    return sum(not _DIGITS.isdisjoint(text) for text in texts) > share * len(texts)


def _agreements(words: Ints) -> int:
    """How many different words the next cell of their row repeats."""
    return np.unique(words[:, 1:][(words[:, 1:] != BLANK) & (words[:, 1:] == words[:, :-1])]).size


def _repeats(cells: Ints, share: float) -> bool:
    filled = cells[cells != BLANK]
    return bool(np.unique(filled).size < (1 - share) * filled.size)


def distinct(cells: Ints) -> bool:
    return not _repeats(cells, 0)


def like_states(grid: Grid, cells: Ints) -> bool:
    texts = grid.texts(cells)
    return 4 * sum(
        len(text) <= 2 or text[0] in "#{" or text.endswith(".0") for text in texts
    ) >= 3 * len(texts)


def like_sigla(labels: list[str]) -> bool:
    """Whether most labels are short, in capitals or numbered, as words seldom are."""
    marked = [
        len(one) <= 2 or one.isupper() or not _DIGITS.isdisjoint(one) for one in labels if one
    ]
    return 3 * sum(marked) > 2 * len(marked)


def _like_references(labels: list[str]) -> bool:
    return 2 * sum(bool(re.search(r"\d[.:,/]\d", label)) for label in labels) > len(labels)


def _names_units(above: list[str], beside: list[str]) -> bool:
    """Whether a header runs u1, u2, u3, and the first column less like places than that."""
    if _count_upwards(beside):
        return _count_upwards(above) and beside[0].startswith("0")
    return _is_series(above) and not (_is_series(beside) or _like_references(beside))


def _is_series(labels: list[str]) -> bool:
    """Whether one stem has rising numbers, close together."""
    parts = [re.fullmatch(r"(\D*)(\d{1,9})[a-z]?", label) for label in labels]
    numbers = [int(part[2]) for part in parts if part]
    if len(numbers) < max(len(labels), 3) or len({part[1] for part in parts if part}) > 1:
        return False
    return numbers == sorted(numbers) and numbers[-1] - numbers[0] < 2 * len(numbers)


def _count_upwards(labels: list[str]) -> bool:
    numbers = [re.sub(r"\D", "", label).lstrip("0") for label in labels]
    return numbers == [str(number + 1) for number in range(len(labels))]
