"""Names the places of an alignment by the numbers and folio marks of its texts."""

import re
from collections.abc import Sequence

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.words import marks
from stemmagui.model.collation import LACUNA, Collation, clean

Marks = list[tuple[int, str]]
"""The labels in a text, each with the number of characters before it, blanks apart."""

_LOCUS = re.compile(f"([{marks.LOCI}])")
_OF_A_PAGE = re.compile(r"(?i)\d ?[rv]|^(f|ff|fol|folio|bl|p|page|col)\b")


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
    return sum(len(word) for word in text.split() if word.isalnum() or clean(word))
