"""From a grid of cells to a collation."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stemmagui.formats.blanks import fill_blanks, meaning_of_blanks
from stemmagui.formats.coding import Coder
from stemmagui.formats.import_log import ImportLog, quoted
from stemmagui.formats.layers import settle_rows
from stemmagui.formats.matrix import as_number, settle_distances
from stemmagui.formats.tables import delimited, workbook
from stemmagui.formats.tables.columns import editors_columns
from stemmagui.formats.tables.dittos import written_out
from stemmagui.formats.tables.grid import BLANK, Grid
from stemmagui.formats.tables.layout import count_loci, ends_in_loci, guess_orientation
from stemmagui.formats.tables.literal import LACUNA_MARK, OMISSION_MARK, literal_loci
from stemmagui.formats.tables.markers import (
    choose_markers,
    may_be_marker,
    parse_cell,
    tells_of_loss,
    unbraced,
)
from stemmagui.formats.tables.remarks import describing_rows, records, skipped_rows
from stemmagui.formats.words.cells import read_cells
from stemmagui.model.arrays import Flags
from stemmagui.model.collation import LACUNA, Collation, Gap, clean
from stemmagui.model.limits import check_size
from stemmagui.model.source import Role, Source

_STATE = re.compile(r"[0-9]{1,2}(\.0)?|[A-Za-z]|z[zuw]|\{.{,9}\}")
_SAMPLE = 2_000  # rows and columns
_SHARE_OF_STATES = 0.9
_FEWEST_LETTER_CODES = 10


def read_delimited(text: str, log: ImportLog) -> Source:
    return read_table(delimited.read_grid(text, log), log)


def read_workbook(data: bytes, log: ImportLog) -> Source:
    return read_table(workbook.read_grid(data, log), log)


def read_document(data: bytes, log: ImportLog) -> Source:
    from stemmagui.formats.tables import documents  # lxml is slow to import

    return read_table(documents.read_grid(data, log), log)


def read_table(grid: Grid, log: ImportLog) -> Source:
    if (labels := literal_loci(grid.lines())) is not None:
        return _read_literal(grid, labels, log)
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
    return _read_columns(*_part_loci(grid, coded, log), is_word, coded, log)


def _read_columns(side: Grid, rest: Grid, is_word: Flags, coded: bool, log: ImportLog) -> Source:
    """The columns of loci, and the rest with their sigla in the first row."""
    texts = _under_sigla(rest, log)
    sigla = _sigla(texts, log)
    fields = describing_rows(texts, side)
    catalogue = records(texts, fields, sigla, log)
    kept = np.asarray(texts.cells.any(axis=1) | ~rest.cells.any(axis=1))
    kept[[*fields, *skipped_rows(texts, side, coded, log)]] = False
    texts = _unmerged(texts).take(rows := np.flatnonzero(kept))
    if not coded:
        texts = written_out(texts, log)
    log.job.check()
    check_size(len(sigla), len(rows) - 1)
    undescribed = [at for at, siglum in enumerate(sigla) if fields and siglum not in catalogue]
    is_word = np.pad(is_word, (0, len(texts.values) - len(is_word)))
    apart = editors_columns(texts, sigla, is_word, coded, undescribed, log)
    roles: dict[str, Role] = {sigla[column]: role for column, role in apart.items()}
    if "kind" in fields.values():
        roles |= {name: one.kind for name, one in catalogue.items() if one.kind != "manuscript"}
    loci = _loci(side.take(rows[1:])) if side.cells.size else ()
    witnesses = np.array([siglum not in roles for siglum in sigla])
    source = settle_rows(_collation(sigla, texts, loci, witnesses, coded, log), log, roles)
    described = {
        siglum: replace(record, kind=source.catalogue.get(siglum, record).kind)
        for siglum, record in catalogue.items()
        if siglum in source.witnesses or siglum in source.catalogue
    }
    return replace(source, catalogue={**source.catalogue, **described})


def _read_literal(grid: Grid, labels: int, log: ImportLog) -> Source:
    gaps = {LACUNA_MARK: Gap.LACUNA, OMISSION_MARK: Gap.OMISSION}
    values = [unbraced(value, literal=True) for value in grid.values]
    sigla = [values[cell] for cell in grid.cells[0, labels:].tolist()]
    loci = [values[cell] for cell in grid.cells[1:, 0].tolist()] if labels else []
    is_word = np.array([bool(value) and value not in gaps for value in values])
    coded = log.choose("coded", _is_coded(replace(grid, values=values), is_word))
    check_size(len(sigla), len(grid.cells) - 1)
    coder = Coder()
    numbers = coder.numbers(gaps.get(v) or parse_cell(v, literal=True) for v in grid.values)
    cells = numbers[grid.cells[1:, labels:].T]
    rows = coder.collation(sigla, cells, loci if any(loci) else (), coded)
    return settle_rows(rows, log, dict.fromkeys(sigla, "manuscript"))


def _unmerged(grid: Grid) -> Grid:
    """A reading merged across witnesses is each one's. Down the text only a gap is repeated."""
    if not grid.merged:
        return grid
    cells, values = grid.cells.copy(), grid.values
    for merged in grid.merged:
        top, bottom = np.searchsorted(grid.rows, (merged.top, merged.bottom + 1))
        left, right = np.searchsorted(grid.columns, (merged.left, merged.right + 1))
        if 0 < top < bottom and left < right and grid.rows[top] == merged.top:
            code = cells[top, left]
            if bottom > top + 1 and tells_of_loss(values[code]):
                values = values if LACUNA_MARK in values else [*values, LACUNA_MARK]
                code = values.index(LACUNA_MARK)
            cells[top : bottom if may_be_marker(values[code]) else top + 1, left:right] = code
    return replace(grid, cells=cells, values=values)


def _is_coded(grid: Grid, is_word: Flags) -> bool:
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


def _part_loci(grid: Grid, coded: bool, log: ImportLog) -> tuple[Grid, Grid]:
    guess, kind = count_loci(grid, coded), "row" if grid.turned else "column"
    first = f"first {kind} is" if guess == 1 else f"first {guess} {kind}s are"
    labels = log.choose("loci", guess, f"The {first} read as loci." if guess else "")
    if not 0 <= labels < grid.cells.shape[1]:
        raise log.error(f"With {labels} {kind}s of loci, none is left for a witness.")
    if not labels and log.asked.loci is None and not coded and ends_in_loci(grid):
        log.guessed(f"The last {kind} is read as loci.")
        return grid.take(columns=slice(-1, None)), grid.take(columns=slice(-1))
    return grid.take(columns=slice(labels)), grid.take(columns=slice(labels, None))


def _under_sigla(grid: Grid, log: ImportLog) -> Grid:
    """Without the columns that have no siglum."""
    for column in np.flatnonzero(grid.cells[0] == BLANK).tolist():
        for row in np.flatnonzero(grid.cells[:, column]).tolist():
            stray = grid.values[grid.cells[row, column]]
            log.skipped("A cell under no siglum", stray, grid.where(row, column))
    return grid.take(columns=np.flatnonzero(grid.cells[0]))


def _sigla(grid: Grid, log: ImportLog) -> list[str]:
    sigla = [clean(unbraced(siglum)) for siglum in grid.texts(grid.cells[0])]
    stems = [re.sub(r"(?i)(?<=.)\.txt$", "", siglum) for siglum in sigla]
    if 2 * sum(map(str.__ne__, stems, sigla)) > len(sigla):
        sigla = stems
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
    texts: Grid,
    loci: tuple[str, ...],
    witnesses: Flags,
    coded: bool,
    log: ImportLog,
) -> Collation:
    values, raw = texts.values, texts.cells[1:].T
    if coded:  # statistics programs write state 1 as 1.0 in a column that has gaps
        values = [value.removesuffix(".0") for value in values]
    markers = choose_markers(values, raw, coded, log)
    coder = Coder()
    cells = coder.numbers(markers.get(value) or parse_cell(value) for value in values)[raw]
    blank = raw == BLANK
    guess = "lacuna" if coded else meaning_of_blanks((cells == LACUNA)[witnesses], blank[witnesses])
    fill_blanks(cells, blank, guess, log)
    log.job.check()
    rows = coder.collation(sigla, cells, loci, coded)
    literal = {word for value in values if value[:1] == "{" and (word := unbraced(value)) != value}
    if log.asked.lacuna_markers is not None or log.asked.omission_markers is not None:
        literal.update(filter(may_be_marker, values))
    return rows if coded else read_cells(rows, log, literal)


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
