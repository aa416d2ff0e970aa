"""Names the places of an alignment by the numbers and folio marks of its texts."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.words import marks
from stemmagui.formats.words.draft import Draft
from stemmagui.model.collation import LACUNA, Collation, clean

Marks = list[tuple[int, str]]
"""The labels in a text, each with the number of characters before it, blanks apart."""

_LOCUS = re.compile(f"([{marks.LOCI}])")
_REORDERED = "Books or chapters that stand in another order are aligned by their numbers"
_SHORTEST_BOOK = 500  # characters
_OF_A_PAGE = re.compile(r"(?i)\d ?[rv]|^(f|ff|fol|folio|bl|p|page|col)\b")


def put_in_order(drafts: Sequence[Draft]) -> None:
    """Where loci show that the witnesses order whole books differently, by the books' numbers."""
    books = {draft: _books(draft) for draft in drafts if draft.loci}
    orders = {tuple(number for number, _ in own) for own in books.values()}
    if not any(len(order) > 1 and list(order) == sorted(order) for order in orders):
        return
    for draft, own in books.items():
        numbers = [number for number, _ in own]
        if numbers != sorted(numbers) and len(set(numbers)) == len(numbers):
            draft.take(_REORDERED, "")
            draft.text = " ".join(text for _, text in sorted(own))


def _books(draft: Draft) -> list[tuple[int, str]]:
    """The text by the first number of loci such as 2.14; empty if some part is short."""
    pieces = _LOCUS.split(draft.text)
    lines, book = [], None
    for mark, text in zip(pieces[1::2], pieces[2::2], strict=True):
        numbers = re.findall(r"\d{1,9}", draft.loci.label(mark))
        book = int(numbers[0]) if len(numbers) > 1 else book
        lines.append((book, mark + text))
    first = next((book for book, _ in lines if book is not None), 0)
    lines.insert(0, (first, pieces[0]))
    groups = groupby(lines, lambda line: first if line[0] is None else line[0])
    books = [(book, "".join(text for _, text in own)) for book, own in groups]
    return books if all(len(text) >= _SHORTEST_BOOK for _, text in books) else []


def without_loci(text: str, loci: marks.Loci) -> tuple[str, Marks]:
    if not loci:
        return text, []
    pieces = _LOCUS.split(text)
    offsets = np.cumsum([_length(piece) for piece in pieces[::2]]).tolist()
    return "".join(pieces[::2]), list(zip(offsets, map(loci.label, pieces[1::2]), strict=False))


def name_places(
    collation: Collation, found: Sequence[Marks], sigla: Sequence[str], log: ImportLog
) -> tuple[str, ...]:
    """By the witness with most numbers, and where that is lost by the next; else by its leaves."""
    numbers = [[mark for mark in own if not _OF_A_PAGE.search(mark[1])] for own in found]
    by_numbers = max(map(len, numbers)) > (1 if any(map(len, found)) and numbers != found else 0)
    chosen = numbers if by_numbers else found
    rows = sorted((row for row, own in enumerate(chosen) if own), key=lambda r: -len(chosen[r]))
    if not rows:
        return ()
    if not by_numbers:
        log.note(f"The places are named after the leaves of {sigla[rows[0]]}.")
    lengths = np.array([*map(_length, collation.words), 0, 0, 0])
    loci, unnamed = np.full(collation.places, "", object), np.ones(collation.places, np.bool_)
    for row in rows if by_numbers else rows[:1]:
        cells = collation.cells[row]
        offsets, labels = zip(*chosen[row], strict=True)
        starts = np.searchsorted(lengths[cells].cumsum(), offsets, side="right")
        current = np.searchsorted(starts, np.arange(collation.places), side="right")
        named = unnamed & (current > 0) & (cells != LACUNA)
        loci[named] = np.array(["", *labels], object)[current[named]]
        unnamed &= ~named
    return tuple(loci.tolist())


def _length(text: str) -> int:
    """Words of invisible characters alone are not aligned."""
    words = text.split()
    return sum(map(len, words if text.isprintable() else filter(clean, words)))
