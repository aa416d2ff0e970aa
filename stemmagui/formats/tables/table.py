"""From a grid of cells to a collation."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from stemmagui.formats.blanks import fill_blanks, long_run
from stemmagui.formats.coding import Coder
from stemmagui.formats.import_log import ImportLog, quoted
from stemmagui.formats.layers import settle_rows
from stemmagui.formats.matrix import as_number, settle_distances
from stemmagui.formats.tables.dittos import written_out
from stemmagui.formats.tables.grid import BLANK, Grid
from stemmagui.formats.tables.layout import count_loci, guess_orientation, remark_columns
from stemmagui.formats.tables.markers import (
    LACUNA_MARK,
    choose_markers,
    may_be_marker,
    parse_cell,
    unbraced,
)
from stemmagui.formats.tables.remarks import skipped_rows
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, Collation, clean
from stemmagui.model.limits import check_size
from stemmagui.model.source import Blanks, Source

_STATE = re.compile(r"[0-9]{1,2}(\.0)?|[A-Za-z]|z[zuw]|\{.{,9}\}")
_SAMPLE = 2_000  # rows and columns
_SHARE_OF_STATES = 0.9
_FEWEST_LETTER_CODES = 10


def read_table(grid: Grid, log: ImportLog) -> Source:
    if min(grid.cells.shape) < 2 and not log.asked.orientation:
        lacks = "no row beneath its first" if len(grid.cells) < 2 else "only one column"
        raise log.error(
            f"The table has {lacks}. A collation needs sigla, and readings for each.", grid.line(0)
        )
    if distances := _read_distances(grid, log):
        return distances
    is_word = np.array([bool(value) and not may_be_marker(value) for value in grid.values])
    coded = _is_coded(grid, is_word)
    saying = "The cells are read as coded states, not words." if coded else ""
    coded = log.choose("coded", coded, saying)
    orientation = guess_orientation(grid, is_word, coded)
    saying = "Each row is read as a witness." if orientation == "rows" else ""
    if log.choose("orientation", orientation, saying) == "rows":
        grid = grid.turn()
    grid = _without_repeated_header(grid, log)
    labels = _choose_loci(grid, coded, log)
    texts = _under_sigla(grid.take(columns=slice(labels, None)), log)
    only_strays = grid.cells[:, labels:].any(axis=1) & (np.count_nonzero(texts.cells, axis=1) == 0)
    places = np.flatnonzero(~only_strays[1:]) + 1
    sigla = _sigla(texts, log)
    if not coded:
        places = places[~np.isin(places, skipped_rows(texts, log))]
        texts = written_out(texts, log)
    log.job.check()
    check_size(len(sigla), len(places))
    loci = _loci(grid.take(places, slice(labels))) if labels else ()
    rows = _collation(sigla, grid.values, texts.take(places).cells.T, loci, coded, log)
    return settle_rows(rows, log, [sigla[column] for column in remark_columns(texts, coded)])


def _is_coded(grid: Grid, is_word: Ints) -> bool:
    """States are small numbers, or letters that start again from A at every place."""
    body = grid.cells[1 : _SAMPLE + 1, 1 : _SAMPLE + 1]
    counts = np.bincount(body.ravel(), minlength=len(grid.values)) * is_word
    states = counts[[bool(_STATE.fullmatch(value)) for value in grid.values]].sum()
    if states <= _SHARE_OF_STATES * counts.sum():
        return False
    commonest = grid.values[counts.argmax()]
    return commonest[0].isdigit() or (
        commonest in "AaBb" and max(body.shape) >= _FEWEST_LETTER_CODES
    )


def _without_repeated_header(grid: Grid, log: ImportLog) -> Grid:
    repeats = np.flatnonzero((grid.cells == grid.cells[0]).all(axis=1))[1:]
    if not repeats.size or log.chosen.coded:
        return grid
    for row in repeats:
        log.skipped("The sigla are repeated here", where=grid.where(row, 0))
    return grid.take(np.delete(np.arange(len(grid.cells)), repeats))


def _choose_loci(grid: Grid, coded: bool, log: ImportLog) -> int:
    guess, kind = count_loci(grid, coded), "row" if grid.turned else "column"
    first = f"first {kind} is" if guess == 1 else f"first {guess} {kind}s are"
    labels = log.choose("loci", guess, f"The {first} read as loci." if guess else "")
    if not 0 <= labels < grid.cells.shape[1]:
        raise log.error(f"With {labels} {kind}s of loci, none is left for a witness.")
    return labels


def _under_sigla(grid: Grid, log: ImportLog) -> Grid:
    """Without the columns that have no siglum."""
    for column in np.flatnonzero(grid.cells[0] == BLANK).tolist():
        for row in np.flatnonzero(grid.cells[:, column]).tolist():
            stray = grid.values[grid.cells[row, column]]
            log.skipped("A cell under no siglum", stray, grid.where(row, column))
    return grid.take(columns=np.flatnonzero(grid.cells[0]))


def _sigla(grid: Grid, log: ImportLog) -> list[str]:
    sigla = [clean(unbraced(siglum)) for siglum in grid.texts(grid.cells[0])]
    if all(re.fullmatch(r".+\.txt", siglum, re.IGNORECASE) for siglum in sigla):
        sigla = [siglum[:-4] for siglum in sigla]
    counts = Counter(sigla)
    for column, siglum in reversed(list(enumerate(sigla))):
        if counts[siglum] > 1:
            advice = (
                "The table seems to lack its sigla."
                if 2 * counts[siglum] > len(sigla) and len(siglum) > 1
                else "Each witness needs its own."
            )
            raise log.error(
                f"The siglum {quoted(siglum)} is a duplicate of the one at "
                f"{grid.where(0, sigla.index(siglum))}. {advice}",
                grid.where(0, column),
            )
    return sigla


def _loci(labels: Grid) -> tuple[str, ...]:
    """A locus left blank continues the one above."""
    rows = np.arange(len(labels.cells))[:, None]
    latest = np.maximum.accumulate(np.where(labels.cells != BLANK, rows, 0), axis=0)
    filled = np.take_along_axis(labels.cells, latest, axis=0)
    return tuple(".".join(labels.filled(row)) for row in filled)


def _collation(
    sigla: Sequence[str],
    values: Sequence[str],
    raw: Ints,
    loci: tuple[str, ...],
    coded: bool,
    log: ImportLog,
) -> Collation:
    if coded:  # statistics programs write state 1 as 1.0 in a column that has gaps
        values = [value.removesuffix(".0") for value in values]
    markers = choose_markers(values, raw, coded, log)
    coder = Coder()
    cells = coder.numbers(markers.get(value) or parse_cell(value) for value in values)[raw]
    # A stray "[...]" does not show that the editor marked every lacuna.
    marked = LACUNA_MARK in values or (cells == LACUNA).sum() >= long_run(cells.shape[1])
    guess: Blanks = "lacuna" if coded else "omission" if marked else "by-length"
    fill_blanks(cells, raw == BLANK, guess, log)
    log.job.check()
    return coder.collation(sigla, cells, loci, coded)


def _read_distances(grid: Grid, log: ImportLog) -> Source | None:
    """A square of numbers, if its sides have the same sigla or its numbers have fractions."""
    count = len(grid.rows) - 1
    extra = len(grid.columns) - count
    if count < 2 or extra not in (0, 1) or log.asked.coded:
        return None
    body = grid.cells[1:, extra:]
    numbers = [as_number(value) for value in grid.values]
    if any(numbers[cell] is None for cell in np.unique(body).tolist()):
        return None
    values = np.array(numbers, float)[body]
    labels = grid.turn() if extra else grid
    labels = labels.take(columns=slice(extra, None))
    if np.array_equal(labels.cells[0], grid.cells[0, 1:]) or (np.modf(values)[0] > 0).any():
        return settle_distances(_sigla(labels, log), values, log)
    return None
