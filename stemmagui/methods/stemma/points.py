"""The points of an unrooted stemma at which the archetype may stand, as a table.

It has a row for each copy, from the top down. The columns are the SPOTS along the branch above the
copy, from its upper end, and then the copy itself.
"""

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.model.arrays import Floats
from stemmagui.model.stemma import Stemma


class Points:
    def __init__(self, stemma: Stemma) -> None:
        self.stemma, self.names = stemma, stemma.top_down
        self.row = {name: row for row, name in enumerate(self.names)}
        above = [stemma.link_above[name] for name in self.names[1:]]
        self.parents = np.array([0, *(self.row[link.exemplar] for link in above)])
        self.lengths = np.array([0, *(link.length or 0 for link in above)])
        self.leaves = np.array([self.row[siglum] for siglum in stemma.witnesses])
        self.positions = np.concatenate([[0], constants.SPOTS, [1]])
        """Along a branch, with both its ends."""
        self.shape = len(self.names), len(self.positions) - 1
        self.below = self.summed(np.eye(len(self.names), dtype=np.float32)[:, self.leaves])
        """Copies × witnesses: 1 for those in its group."""

    def summed(self, values: Floats) -> Floats:
        """For each copy, the sum over it and all below it."""
        sums = values.copy()
        for row in range(len(sums) - 1, 0, -1):
            sums[self.parents[row]] += sums[row]
        return sums

    def inherited(self, values: Floats) -> Floats:
        """For each copy, the sum over it and all above it."""
        sums = values.copy()
        for row in range(1, len(sums)):
            sums[row] += sums[self.parents[row]]
        return sums

    def total(self, terms: Floats) -> Floats:
        """The sum over all branches at each point, less that at the top.

        `terms` is branches × `positions`: what each adds if the root lies there or beyond.
        """
        terms = terms - terms[:, :1]
        terms[0] = 0
        table: Floats = self.inherited(terms[:, -1])[self.parents, None] + terms[:, 1:]
        return table

    def passed(self, table: Floats) -> Floats:
        """For each branch, the part of it that lies above the root, averaged by these chances."""
        own = table.sum(axis=1)
        passed: Floats = self.summed(own) - own + table @ self.positions[1:]
        return passed
