"""Rows under the sigla that describe the witnesses or divide the text, and hold no readings."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from stemmagui.formats.catalogue import field_named, read_entry
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.tables.grid import BLANK, Grid
from stemmagui.formats.tables.layout import SAMPLE
from stemmagui.model.catalogue import Record
from stemmagui.model.errors import StemmaError

_CENTURY = re.compile(
    r"(?i)\b(s|saec|sec)\.? ?([ivx]+|\d\d?)\b|\d(th|st|nd|rd) ?c|\b(c|ca)\. ?\d{3}|\d\. ?J(ahr)?h"
    r"|\b[ivx]+(e|ème) s\b"
)
_YEAR = re.compile(r"\d{3,4}|\b[IVX]+\b|\dth\b")
_SHELFMARK = re.compile(r"[^\W\d][.,]? \d")
_TOTAL = re.compile(r"^[\d.,% ]+$")
_DIVISION = re.compile(r"(chapter|book|section|part|kapitel|chapitre) (\d+|[IVXLC]+)\.?", re.I)
_RULE = re.compile(r":?-{3,}:?")
_MOST_DATES = 20  # that are tried, to know a row
_MOST_DESCRIPTIONS = 6  # rows under the sigla


def describing_rows(texts: Grid, labels: Grid) -> dict[int, str]:
    """The rows just under the sigla, each with the field of the catalogue that it fills."""
    fields = {}
    for row in range(1, min(len(texts.cells) - 1, _MOST_DESCRIPTIONS + 1)):
        if not texts.cells[row].any():
            continue
        field = field_named(" ".join(labels.filled(labels.cells[row]))) or _field_of(texts, row)
        if not field:
            break
        fields[row] = field
    return fields


def records(
    texts: Grid, fields: Mapping[int, str], sigla: Sequence[str], log: ImportLog
) -> dict[str, Record]:
    """What cannot be read as a date or a kind is kept as a note."""
    found = {}
    for column, siglum in enumerate(sigla):
        cells: dict[str, str] = {}
        notes = []
        for row, field in fields.items():
            if not (text := texts.values[texts.cells[row, column]]):
                continue
            if field in ("note", "siglum") or field in cells or not _fits(field, text):
                notes.append(text)
            else:
                cells[field] = text
        with suppress(StemmaError):
            if entry := read_entry(cells | ({"note": "; ".join(notes)} if notes else {})):
                found[siglum] = Record(**entry)
    for row, field in fields.items():
        log.guessed(f"Read into the catalogue as each witness's {field}.", texts.where(row, 0))
    return found


def skipped_rows(texts: Grid, labels: Grid, coded: bool, log: ImportLog) -> list[int]:
    """Headings, rules, a row of units under the sigla, and totals at the foot."""
    cells = texts.cells
    alone = np.flatnonzero(~cells[:, 1:].any(axis=1)).tolist() if cells.shape[1] > 2 else []
    rows = {row for row in alone if _DIVISION.fullmatch(texts.values[cells[row, 0]])}
    rows.update(row for row in alone if not cells[row, 0] and _is_heading(labels, row))
    if len(cells) > 2 and all(map(_RULE.fullmatch, texts.texts(cells[1]))):
        rows.add(1)
    if not coded and _stands_out(texts, len(cells) - 1, _TOTAL):
        rows.add(len(cells) - 1)
    for row in sorted(rows):
        said = " ".join([*labels.filled(labels.cells[row]), *texts.filled(cells[row])])
        log.skipped("A remark among the readings", said, texts.where(row, 0))
    return sorted(rows)


def _is_heading(labels: Grid, row: int) -> bool:
    """Whether the label of a row without readings is not in the form of the loci around it."""

    def form(row: int) -> str:
        label = " ".join(labels.filled(labels.cells[row]))
        return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", label))

    around = range(max(row - 10, 1), min(row + 10, len(labels.cells)))
    forms = {form(other) for other in around if other != row}
    return bool(own := form(row)) and not any(own[:2] == other[:2] for other in forms)


def _field_of(texts: Grid, row: int) -> str | None:
    cells = texts.filled(texts.cells[row])[:_MOST_DATES]
    dates = [t for t in cells if (_CENTURY.search(t) or _YEAR.search(t)) and _fits("date", t)]
    if 2 * len(dates) > len(cells):
        by_century = 2 * sum(bool(_CENTURY.search(text)) for text in dates) > len(cells) > 1
        return "date" if by_century or _stands_out(texts, row, _YEAR) else None
    if _stands_out(texts, row, _SHELFMARK):
        return "shelfmark"
    return "note" if _stands_out(texts, row, _YEAR) else None


def _fits(field: str, text: str) -> bool:
    try:
        read_entry({field: text})
    except StemmaError:
        return False
    return True


def _stands_out(texts: Grid, row: int, pattern: re.Pattern[str]) -> bool:
    """Whether most cells of a row have a pattern that the text has not, each in its own way."""

    def holds(row: int) -> bool:
        cells = texts.filled(texts.cells[row])
        matching = sum(bool(pattern.search(text)) for text in cells)
        # A numeral in the text has its variants too, but most witnesses agree on it.
        varied = len(set(cells)) > 2 and 3 * max(Counter(cells).values()) <= 2 * len(cells)
        return varied and 5 * matching > 4 * len(cells) and 2 * len(cells) > texts.cells.shape[1]

    if not holds(row):
        return False
    inner = texts.cells[1:-1][:SAMPLE]
    inner = np.delete(inner, row - 1, axis=0) if row <= len(inner) else inner
    # In a text that abounds in numbers, they are readings.
    words = inner[min(len(inner) // 2, _MOST_DESCRIPTIONS) :]
    sample = texts.texts(words[words != BLANK][:SAMPLE])
    return len(inner) > 2 and 4 * sum(bool(pattern.search(text)) for text in sample) < len(sample)
