"""The readings of all places in one flat list, so that a text is worked on at once."""

from typing import Self

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import LACUNA, OMISSION, Collation
from stemmagui.model.sigla import natural_key

_HAIR = 1e-8


class Slots:
    """A place has a slot for each of its readings, and a last for all that no witness has."""

    def __init__(self, states: Ints, cells: Ints, collation: Collation) -> None:
        """`cells` give the words of the `states`, in the codes of the `collation`."""
        self.states, self.witnesses = states, collation.witnesses
        self.widths: Ints = states.max(axis=0, initial=-1).astype(np.intp) + 2
        self.bounds: Ints = np.append(0, np.cumsum(self.widths))
        self.place: Ints = np.repeat(np.arange(len(self.widths)), self.widths)
        self.unknown: Ints = self.bounds[1:] - 1
        self.counts: Ints = np.zeros(len(self.place), np.intp)
        self.holder: Ints = np.zeros(len(self.place), np.intp)
        """The row of the witness with the first siglum that has the reading."""
        rows = sorted(range(len(states)), key=lambda row: natural_key(self.witnesses[row]))
        for row in reversed(rows):
            own = self.of(row)
            self.counts[own] += 1
            self.holder[own] = row
        self.counts[self.unknown] = 0
        self.attested: Flags = self.counts > 0
        codes = cells[self.holder, self.place] if len(rows) else self.place
        self.codes: Ints = np.where(self.attested, codes, LACUNA)
        self.words = np.array([*collation.words, ""], object)[np.maximum(self.codes, OMISSION)]
        # A tie goes to the same witnesses at every place, whatever the order of the columns.
        ranks = np.argsort(rows)[self.holder] / len(rows) if len(rows) else 0
        self._preference = (1 + _HAIR * (self.counts - ranks)) * self.attested

    @classmethod
    def of_readings(cls, compared: Collation) -> Self:
        return cls(compared.states, compared.comparable.cells, compared.comparable)

    @classmethod
    def of_spellings(cls, compared: Collation, spelt: Collation) -> Self:
        """Each within one reading. A place that is left out of the analysis keeps its words."""
        readings, forms = compared.states.astype(np.int32), spelt.states
        readings[:, (readings < 0).all(axis=0)] = 0
        pairs = readings * (int(forms.max(initial=0)) + 1) + forms
        pairs[(readings < 0) | (forms < 0)] = -1
        return cls(_numbered(pairs), spelt.comparable.cells, spelt.comparable)

    def of(self, row: int) -> Ints:
        """A witness's slot at each place: the last where it is no evidence."""
        return np.where(self.states[row] < 0, self.unknown, self.bounds[:-1] + self.states[row])

    def at(self, place: int) -> range:
        """Those that witnesses have."""
        return range(self.bounds[place], self.unknown[place])

    def sums(self, values: Floats) -> Floats:
        """For each place."""
        sums: Floats = np.add.reduceat(values, self.bounds[:-1])
        return sums

    def shares(self, values: Floats) -> Floats:
        shares: Floats = values / np.maximum(self.sums(values), 1e-300)[self.place]
        return shares

    def best(self, values: Floats) -> Ints:
        """Each place's highest slot that a witness has, or else its last."""
        weighed = (values + 1e-200) * self._preference
        highest = np.maximum.reduceat(weighed, self.bounds[:-1])
        numbers = np.where(weighed == highest[self.place], np.arange(len(weighed)), -1)
        best: Ints = np.maximum.reduceat(numbers, self.bounds[:-1])
        return best

    def holders(self, slots: Ints) -> list[int]:
        """The witnesses that have each of these, as bits."""
        places = self.place[slots]
        states = (slots - self.bounds[places]).astype(self.states.dtype)
        having = np.take(self.states, places, axis=1) == states
        packed = np.ascontiguousarray(np.packbits(having, axis=0, bitorder="little").T)
        return [int.from_bytes(row, "little") for row in map(bytes, packed)]


def _numbered(values: Ints) -> Ints:
    """Each column's values numbered from 0 in their order; -1 stays."""
    columns = np.ascontiguousarray(values.T)
    order = np.argsort(columns, axis=1)
    ranked = np.take_along_axis(columns, order, axis=1)
    numbers = np.cumsum(np.diff(ranked, axis=1, prepend=-1) != 0, axis=1, dtype=np.int16)
    states = np.empty_like(numbers)
    np.put_along_axis(states, order, numbers - 1, axis=1)
    return np.ascontiguousarray(states.T)
