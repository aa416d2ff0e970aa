"""What each witness and each of its layers reads, as far as the apparatus tells them apart."""

import re
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION, UNCERTAIN, Collation, clean
from stemmagui.model.sigla import natural_key
from stemmagui.typesetting.established import EstablishedText
from stemmagui.typesetting.style import ApparatusStyle

MARKED = re.compile(r"(.+?) \((.+)\)")
"""A siglum with the mark of a layer, such as M (a.c.)."""


def layers_of(text: EstablishedText) -> dict[str, str]:
    """The manuscript of each layer that is not a witness itself."""
    spelt = text.apparatus.spelt
    if not text.layers or text.layers.places != spelt.places:
        return {}
    found = {}
    for name in text.layers.witnesses:
        marked = MARKED.fullmatch(name)
        stem = max(filter(name.startswith, spelt.witnesses), key=len, default="")
        owner = text.layer_of.get(name) or (marked[1] if marked else stem)
        if owner in spelt.witnesses and name not in spelt.witnesses:
            found[name] = owner
    return found


class Variation:
    """A table of rows × places, whose first column is the first of `places`."""

    def __init__(
        self, text: EstablishedText, lemmata: Sequence[str], style: ApparatusStyle, places: range
    ) -> None:
        spelt, part = text.apparatus.spelt.comparable, slice(places.start, places.stop)
        order = sorted(range(len(spelt.witnesses)), key=lambda w: natural_key(spelt.witnesses[w]))
        owners = layers_of(text)
        self.places = places
        self.sigla = [*(spelt.witnesses[row] for row in order), *owners]
        self.owner = {self.sigla.index(name): self.sigla.index(of) for name, of in owners.items()}
        """The row of each layer's manuscript."""
        passed_over = () if style.eliminated else text.eliminated
        self.cited = np.array([owners.get(name, name) not in passed_over for name in self.sigla])
        self.words = list(spelt.words)
        self.options: dict[int, frozenset[str]] = {}
        """For the code of an uncertain cell, what it may read."""
        self._sorted, self._added = spelt.words, dict[str, int]()

        self.lemma: Ints = np.array([self.code(clean(word)) for word in lemmata[part]], np.int32)
        cells = self._resolved(spelt, order, spelt.cells[order, part])
        layers = self._layers(text.layers, list(owners), cells)
        self.cells: Ints = np.vstack([cells, layers])
        if not style.spelling:
            self._level(text.apparatus.compared.comparable.cells[order, part])

    def code(self, word: str) -> int:
        if not word:
            return OMISSION
        at = bisect_left(self._sorted, word)
        if self._sorted[at : at + 1] == (word,):
            return at
        if word not in self._added:
            self._added[word] = len(self.words)
            self.words.append(word)
        return self._added[word]

    def _resolved(self, collation: Collation, rows: Sequence[int], cells: Ints) -> Ints:
        """With a word of its own for each set of possible readings."""
        for row, column in np.argwhere(cells == UNCERTAIN).tolist():
            options = frozenset(map(clean, collation.uncertain[rows[row], self.places[column]]))
            named = "/".join(option or "om." for option in sorted(options))
            cells[row, column] = code = self.code(f"{named}(?)") if options else LACUNA
            if options:
                self.options[code] = options
        return cells

    def _layers(self, layers: Collation | None, names: list[str], witnesses: Ints) -> Ints:
        if not layers or not names:
            return witnesses[:0]
        rows = [layers.witnesses.index(name) for name in names]
        own = layers.cells[rows, self.places.start : self.places.stop]
        used, inverse = np.unique(own, return_inverse=True)
        codes = [self.code(clean(layers.words[c])) if c >= 0 else c for c in used.tolist()]
        cells = self._resolved(layers, rows, np.array(codes, np.int32)[inverse.reshape(own.shape)])
        return np.where(cells == LACUNA, witnesses[list(self.owner.values())], cells)

    def _level(self, compared: Ints) -> None:
        """Readings that count as one are spelt as the lemma is, or else as most have them."""
        cells = self.cells
        states = np.vstack([compared, np.full_like(cells[len(compared) :], LACUNA)])
        # A layer's word counts as it does in any witness that has it.
        for layer in self.owner:
            alike = cells[: len(compared)] == cells[layer]
            states[layer] = np.where(alike, compared, LACUNA).max(axis=0)
        known = (states >= OMISSION) & (cells != LACUNA)
        of_lemma = np.where(known & (cells == self.lemma), states, LACUNA).max(axis=0)
        np.copyto(cells, self.lemma, where=known & (states == of_lemma))

        rows, columns = np.nonzero(known & (states != of_lemma) & self.cited[:, None])
        if not len(rows):
            return
        kinds, forms = int(states.max()) + 2, len(self.words) + 1
        reading = columns * kinds + states[rows, columns] + 1
        spellings, counts = np.unique(
            reading * forms + cells[rows, columns] + 1, return_counts=True
        )
        ranked = spellings[np.lexsort((-counts, spellings // forms))]
        cells[rows, columns] = ranked[np.searchsorted(ranked // forms, reading)] % forms - 1
