"""PHYLIP files of characters or of distances, with strict or relaxed names."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from stemmagui.formats.import_log import ImportLog, quoted
from stemmagui.formats.matrix import as_number, settle_distances
from stemmagui.formats.states import Alphabet, settle_states, split_states
from stemmagui.model.errors import FileError
from stemmagui.model.limits import check_size
from stemmagui.model.source import Source

NAME_WIDTH = 10

Line = tuple[str, str]
"""Where it is, and its text."""
Naming = Callable[[str], tuple[str, str]]
Split = Callable[[str], list[str]]
Rows = tuple[list[str], list[list[str]]]


def read(text: str, log: ImportLog) -> Source:
    lines = [(f"line {n}", line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    head = re.fullmatch(r"\s*([0-9]{1,12})(?:\s+([0-9]{1,12})(?:\s+[A-Za-z ]+)?)?\s*", lines[0][1])
    # CompLearn writes a square matrix with no count above it.
    count, lines = (int(head[1]), lines[1:]) if head else (len(lines), lines)
    places = int(head[2]) if head and head[2] else None
    check_size(count, count if places is None else places)
    if not count or places == 0:
        raise log.error("The matrix is said to be empty.", "line 1")
    if places is None:
        return _read_distances(lines, count, log)
    names, rows = _first_that_fits(
        lambda naming, layout: layout(lines, naming, [places] * count, split_states, log),
        (_interleaved, _sequential),
    )
    return settle_states(names, rows, Alphabet(match="."), (), log)


def _relaxed(line: str) -> tuple[str, str]:
    name, *rest = line.split(maxsplit=1)
    return name, "".join(rest)


def _strict(line: str) -> tuple[str, str]:
    return line[:NAME_WIDTH].strip(), line[NAME_WIDTH:]


def _first_that_fits(attempt: Callable[..., Rows], layouts: Sequence[object]) -> Rows:
    """The file does not say which dialect it is in, but only one makes the counts come out."""
    faults = []
    for naming in (_relaxed, _strict):
        for layout in layouts:
            try:
                return attempt(naming, layout)
            except FileError as fault:
                faults.append(fault)
    raise faults[0]


def _interleaved(
    lines: list[Line], naming: Naming, widths: list[int], split: Split, log: ImportLog
) -> Rows:
    if len(lines) < len(widths):
        raise log.error(f"The file has {len(lines)} of its {len(widths)} rows: it seems cut short.")
    names, rows = [], []
    for turn, (_, line) in enumerate(lines):
        log.job.check()
        if turn < len(widths):
            name, line = naming(line)
            names.append(name)
            rows.append(split(line))
        else:
            rows[turn % len(widths)] += split(line)
    for (where, _), name, row, width in zip(lines, names, rows, widths, strict=False):
        _check_row(name, row, width, where, log)
    return names, rows


def _sequential(
    lines: list[Line], naming: Naming, widths: list[int], split: Split, log: ImportLog
) -> Rows:
    names: list[str] = []
    rows: list[list[str]] = []
    waiting = iter(lines)
    for width in widths:
        log.job.check()
        if not (first := next(waiting, None)):
            raise log.error(
                f"The file has {len(rows)} of its {len(widths)} rows: it seems cut short."
            )
        name, rest = naming(first[1])
        row = split(rest)
        while len(row) < width and (more := next(waiting, None)):
            row += split(more[1])
        _check_row(name, row, width, first[0], log)
        names.append(name)
        rows.append(row)
    if extra := next(waiting, None):
        raise log.error(f"The file has more than its {len(widths)} rows.", extra[0])
    return names, rows


def _check_row(name: str, row: list[str], width: int, where: str, log: ImportLog) -> None:
    if len(row) != width or not name:
        raise log.error(f"The row of {quoted(name)} has {len(row)} cells, not {width}.", where)


def _read_distances(lines: list[Line], count: int, log: ImportLog) -> Source:
    def attempt(naming: Naming, given: np.ndarray) -> Rows:
        names, rows = _sequential(lines, naming, given.sum(axis=1).tolist(), str.split, log)
        numbers = [as_number(cell) for row in rows for cell in row]
        if None in numbers:
            cell = [cell for row in rows for cell in row][numbers.index(None)]
            raise log.error(f"{quoted(cell)} is not a distance.")
        values[given] = numbers
        return names, rows

    values = np.full((count, count), np.nan)
    below, with_diagonal = np.tri(count, k=-1, dtype=bool), np.tri(count, dtype=bool)
    shapes = (with_diagonal | below.T, below, with_diagonal, below.T, with_diagonal.T)
    names, _ = _first_that_fits(attempt, shapes)
    return settle_distances(names, values, log)
