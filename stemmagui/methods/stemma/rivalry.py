"""A group must beat its rivals in a plain count of readings, whatever the model makes of them.

Contamination and dialect favour a false group in proportion to the length of the text, so no length
of text makes a narrow lead sure.
"""

from typing import NamedTuple

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.events import EventKind
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.runtime.job import Job

_ONE_VARIANT = 0.9  # on average over the quartets
_WORDING = EventKind.GAP, EventKind.PASSAGE, EventKind.WORD, EventKind.LOSS, EventKind.SIGNIFICANT


class Rivalry(NamedTuple):
    """Branches × (all variants by their weights, changes of wording alone)."""

    own: Floats
    rival: Floats
    """For the better of the two other ways of pairing the quartets."""

    @property
    def tied(self) -> Flags:
        ample, lead = constants.TIED
        own, rival = self.own[:, 0], self.rival[:, 0]
        tied: Flags = (own + rival >= ample) & (own < lead * rival)
        return tied

    @property
    def ceilings(self) -> Floats:
        """The most support: a half from the model, and the other half by the chance of a true lead.

        A rival that leads in wording counts too, since letters and spelling go with the dialect.
        """
        (chance, bias), both = constants.RIVALRY, self.own + self.rival
        scores = (self.own - self.rival) / np.sqrt(chance * both + (bias * both) ** 2 + 1e-9)
        ahead = 1 / (1 + np.exp(-1.7 * scores))  # the normal distribution, to within 0.01
        ahead[self.rival < _ONE_VARIANT] = 1
        ahead[self.own[:, 1] > self.rival[:, 1], 1] = 1
        ceilings: Floats = (1 + ahead.min(axis=1, initial=1)) / 2
        return ceilings


def rivalry(characters: Characters, quartets: Ints, job: Job) -> Rivalry:
    """`quartets` is 4 × branches × draws of leaves, of which each branch parts ab from cd."""
    telling = characters.at(characters.rarer_count > 1)
    signs = np.array([-1, 1, 0], np.int8)[np.ascontiguousarray(telling.states.T)]
    wording = telling.independence * np.isin(telling.kinds, _WORDING)
    weights, counts = np.column_stack([telling.weights, wording]), []
    for a, b, c, d in quartets.transpose(1, 0, 2):
        job.check()
        pairings = ((a, b, c, d), (a, c, b, d), (a, d, b, c))
        parted = [np.abs(signs[w] + signs[x] - signs[y] - signs[z]) == 4 for w, x, y, z in pairings]
        counts.append(np.sum(parted, axis=1, dtype=np.int8) @ weights / len(a))
    table = np.reshape(counts, (-1, 3, 2))
    return Rivalry(table[:, 0], table[:, 1:].max(axis=1))
