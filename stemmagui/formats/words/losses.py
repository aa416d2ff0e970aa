"""A partly lost word stands for any reading at its place that fits what is left of it."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from stemmagui.formats.words import marks
from stemmagui.model.collation import Cell, Collation, Gap, clean


def fit_losses(collation: Collation) -> Collation:
    """The collation without marks of loss."""
    words = collation.words
    damaged = np.array([*map(marks.is_damaged, words), False, False, False])
    in_sets = any(marks.is_damaged(w) for options in collation.uncertain.values() for w in options)
    if not (damaged.any() or in_sets):
        return collation
    changes: dict[tuple[int, int], Cell] = {}
    hurt = damaged[collation.cells]
    for place in np.flatnonzero(hurt.any(axis=0)).tolist():
        column = collation.cells[:, place]
        here = [code for code in np.unique(column).tolist() if code >= 0]
        whole = [words[code] for code in here if not damaged[code]]
        cells = {code: _fitted(words[code], whole) for code in here if damaged[code]}
        for row in np.flatnonzero(hurt[:, place]).tolist():
            changes[row, place] = cells[column[row]]
    sets = {at: frozenset(map(marks.shown, one)) for at, one in collation.uncertain.items()}
    return replace(collation, uncertain=sets).with_cells(changes)


def _fitted(word: str, readings: Sequence[str]) -> Cell:
    """Where nothing fits, the witness had a reading of its own."""
    if marks.is_lost(word):
        return Gap.LACUNA
    remains = marks.remains(word)
    fitting = _fitting(remains, readings, clean) or _fitting(remains, readings, _letters)
    if len(fitting) > 1:
        return frozenset(fitting)
    return fitting[0] if fitting else marks.shown(marks.as_restored(word))


def _fitting(
    remains: Iterable[str], readings: Iterable[str], spell: Callable[[str], str]
) -> list[str]:
    first, *inner, last = map(spell, remains)

    def fits(reading: str) -> bool:
        at = len(first)
        for piece in inner:
            if (at := reading.find(piece, at)) < 0:
                return False
            at += len(piece)
        return reading.startswith(first) and reading[at:].endswith(last)

    return [reading for reading in readings if fits(spell(reading))]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.casefold())))
