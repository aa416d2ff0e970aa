"""How far each witness is from each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import check_distinct


@dataclass(frozen=True, eq=False)
class Distances:
    """A symmetric matrix. NaN is unknown: the pair shares no text."""

    witnesses: tuple[str, ...]
    values: Floats
    overlap: Ints | None = None
    """The number of places that both witnesses attest, where the texts are at hand."""

    def __post_init__(self) -> None:
        check_distinct(self.witnesses)
        if self.values.shape != (len(self.witnesses),) * 2:
            raise StemmaError("A distance matrix needs one row and one column for each witness.")
        if not np.allclose(self.values, self.values.T, equal_nan=True):
            raise StemmaError("The distance matrix is not symmetric.")
        self.values.flags.writeable = False

    def between(self, first: str, second: str) -> float:
        return float(self.values[self.witnesses.index(first), self.witnesses.index(second)])

    def select(self, witnesses: Sequence[int] | Ints) -> Self:
        """These witnesses alone, in this order."""
        rows = np.asarray(witnesses, np.intp)
        grid = np.ix_(rows, rows)
        overlap = None if self.overlap is None else self.overlap[grid]
        return type(self)(tuple(self.witnesses[w] for w in rows), self.values[grid], overlap)
