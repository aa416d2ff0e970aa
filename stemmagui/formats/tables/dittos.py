"""Tables that write a word once, and mark with a sign or a blank the witnesses that share it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from stemmagui.formats.import_log import ImportLog, quoted
from stemmagui.formats.tables.grid import BLANK, Grid
from stemmagui.formats.tables.markers import DITTO_SIGNS, may_be_marker
from stemmagui.model.arrays import Ints
from stemmagui.model.source import Ditto

_SAMPLE = 2_000  # places
_FEWEST = 6  # signs, or readings among blanks
_FEWEST_WORDS = 4  # of a base text, where a table of + and − has two
_LEAST_SHARE = 0.2  # of the cells: more than any word has
_STRAY = 0.1  # the share of variants that may needlessly repeat the base text


class Dittos(NamedTuple):
    signs: list[int]
    """The codes of the cells that repeat another."""
    base: int
    """The first column that is written out."""
    meaning: Ditto


def find_dittos(values: Sequence[str], cells: Ints) -> Dittos:
    """In a table of places × witnesses. Without any sign of the habit, the meaning is "none"."""
    cells = cells[:: 1 + len(cells) // _SAMPLE]
    counts = np.bincount(cells.ravel())
    common = np.flatnonzero(counts > max(_LEAST_SHARE * cells.size / 10, 1)).tolist()
    signs = [code for code in common if values[code].casefold() in DITTO_SIGNS]
    if counts[signs].sum() < max(_LEAST_SHARE * cells.size, _FEWEST):
        signs = [BLANK]
    repeats = np.isin(cells, signs)
    is_word = counts > 0
    is_word[is_word] = [not may_be_marker(values[c]) for c in np.flatnonzero(is_word).tolist()]
    is_word[[BLANK, *signs]] = False
    written = is_word[cells]
    base = int((written.mean(axis=0) > 0.5).argmax())
    is_text = written[:, base].mean() > 0.5 and len(set(cells[:, base])) >= _FEWEST_WORDS
    if not is_text or repeats.mean() < _LEAST_SHARE:
        return Dittos(signs, base, "none")
    written[:, base] = False
    # Whatever a sign would have said is never written out.
    like_base = np.count_nonzero(written & (cells == cells[:, [base]]))
    like_previous = np.count_nonzero(written[:, 1:] & (cells[:, 1:] == cells[:, :-1]))
    if signs != [BLANK]:
        return Dittos(signs, base, "previous" if like_base > like_previous else "base")
    variants = np.count_nonzero(written)
    negative = _FEWEST <= variants < repeats.sum() and like_base <= _STRAY * variants
    return Dittos(signs, base, "base" if negative else "none")


def written_out(grid: Grid, log: ImportLog) -> Grid:
    """The first row holds the sigla."""
    if len(grid.cells) < 2 or grid.cells.shape[1] < 2:
        return grid
    signs, base, meaning = find_dittos(grid.values, grid.cells[1:])
    if signs == [BLANK] and log.asked.blanks:
        meaning = "none"
    sign = "A blank" if signs == [BLANK] else " or ".join(quoted(grid.values[s]) for s in signs)
    whom = grid.values[grid.cells[0, base]] if meaning == "base" else "the witness before"
    saying = "" if meaning == "none" else f"{sign} is read as agreement with {whom}."
    if (meaning := log.choose("ditto", meaning, saying)) == "none":
        return grid
    cells = grid.cells.copy()
    body = cells[1:]
    for column in range(meaning == "previous", body.shape[1]):
        repeats = np.isin(body[:, column], signs)
        body[repeats, column] = body[repeats, base if meaning == "base" else column - 1]
    return replace(grid, cells=cells)
