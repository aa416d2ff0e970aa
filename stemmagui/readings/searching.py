"""Finds words and loci in a collation, as loosely as people type them."""

import numpy as np

from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import Collation, clean
from stemmagui.model.derived import derived
from stemmagui.preparation.normalisation import RULES

_IGNORED = ("case", "accents", "sigma", "uv", "ij")


def find(collation: Collation, query: str) -> Ints:
    """The place and the first witness of each match, in the order of the text.

    A match is a locus, part of a cell, or a phrase that runs on through a witness's next cells.
    """
    wanted = _folded(query)
    if not wanted:
        return np.zeros((0, 2), np.intp)
    words, cells = derived(collation, _vocabulary), collation.cells

    def holding(text: str) -> Flags:
        # Negative codes index from the end.
        return np.array([*(text in word for word in words), False, False, False])

    hits = holding(wanted)[cells]
    if len(pieces := wanted.split()) > 1:
        tests = [holding(piece) for piece in pieces]
        for row in range(len(cells)):
            places = np.flatnonzero(cells[row] >= 0)
            room = max(len(places) - len(pieces) + 1, 0)
            runs = [test[cells[row, places[n : n + room]]] for n, test in enumerate(tests)]
            hits[row, places[:room][np.logical_and.reduce(runs)]] = True
    named = np.array([collation.locus(p) == query.strip() for p in range(collation.places)], bool)
    places = np.flatnonzero(hits.any(axis=0) | named)
    return np.column_stack([places, hits[:, places].argmax(axis=0)])


def _vocabulary(collation: Collation) -> list[str]:
    return [_folded(word) for word in collation.words]


def _folded(text: str) -> str:
    text = clean(text)
    for rule in _IGNORED:
        text = RULES[rule].spell(text)
    return text
