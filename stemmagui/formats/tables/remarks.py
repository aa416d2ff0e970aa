"""Rows under the sigla that hold the editor's remarks, and no readings."""

import re
from collections import Counter
from functools import partial
from itertools import takewhile

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.tables.grid import Grid
from stemmagui.formats.tables.layout import SAMPLE

_DATED = re.compile(r"\d{4}|[^\W\d]\.? \d|\b(s|saec)\. ?[ivx]+\b|\dth\b", re.IGNORECASE)
_TOTAL = re.compile(r"^[\d.,% ]+$")
_DIVISION = re.compile(r"(chapter|book|section|part|kapitel|chapitre) (\d+|[IVXLC]+)\.?", re.I)
_MOST_DESCRIPTIONS = 4  # rows under the sigla


def skipped_rows(grid: Grid, log: ImportLog) -> list[int]:
    rows = _remark_rows(grid)
    for row in rows:
        said = " ".join(grid.filled(grid.cells[row]))
        log.skipped("A remark among the readings", said, grid.where(row, 0))
    return rows


def _remark_rows(grid: Grid) -> list[int]:
    """Shelfmarks and dates under the sigla, totals at the foot, and the editor's own headings."""
    cells = grid.cells
    if cells.shape[1] < 3:
        return []

    def holds(pattern: re.Pattern[str], row: int) -> bool:
        texts = grid.filled(cells[row])
        matching = sum(bool(pattern.search(text)) for text in texts)
        # A numeral in the text has its variants too, but most witnesses agree on it.
        varied = len(set(texts)) > 2 and 3 * max(Counter(texts).values()) <= 2 * len(texts)
        return varied and 5 * matching > 4 * cells.shape[1]

    top = list(takewhile(partial(holds, _DATED), range(1, min(len(cells), _MOST_DESCRIPTIONS + 1))))
    inner = range(len(top) + 1, min(len(cells) - 1, SAMPLE))
    # In a text that abounds in numbers, they are readings.
    plain = len(inner) > 2 and not any(
        holds(pattern, row)
        for row in inner[:: 1 + len(inner) // 20]
        for pattern in (_DATED, _TOTAL)
    )
    foot = [len(cells) - 1] if holds(_TOTAL, -1) else []
    alone = np.flatnonzero(~cells[:, 1:].any(axis=1)).tolist()
    headings = [row for row in alone if _DIVISION.fullmatch(grid.values[cells[row, 0]])]
    return sorted(headings + (top + foot if plain else []))
