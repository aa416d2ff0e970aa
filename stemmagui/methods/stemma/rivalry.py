"""A group must beat its rivals in a plain count of readings, whatever the model makes of them.

Contamination and dialect favour a false group in proportion to the length of the text, so no length
of text makes a narrow lead sure.
"""

from math import erf

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.events import EventKind
from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.job import Job

_WORDING = EventKind.GAP, EventKind.PASSAGE, EventKind.WORD, EventKind.LOSS, EventKind.SIGNIFICANT


def ceilings(characters: Characters, quartets: Ints, job: Job) -> Floats:
    """The most support that each branch may have, from 4 × branches × quartets of leaves, ab|cd.

    A tie with a rival leaves three quarters: half from the model, and half of the rest. A rival that
    leads in wording alone counts too, since letters and spelling go with the dialect.
    """
    telling = characters.at(characters.rarer_count > 1)
    signs = np.array([-1, 1, 0], np.int8)[np.ascontiguousarray(telling.states.T)]
    wording = telling.independence * np.isin(telling.kinds, _WORDING)
    weights, found = np.column_stack([telling.weights, wording]), []
    for a, b, c, d in quartets.transpose(1, 0, 2):
        job.check()
        pairings = ((a, b, c, d), (a, c, b, d), (a, d, b, c))
        parted = [np.abs(signs[w] + signs[x] - signs[y] - signs[z]) == 4 for w, x, y, z in pairings]
        own, *others = np.sum(parted, axis=1) @ weights / len(a)
        rival = np.maximum(*others)
        in_all, in_wording = map(_ahead, own, rival)
        outworded = rival[1] >= max(own[1], 0.9)
        found.append((1 + min(in_all, in_wording if outworded else 1)) / 2)
    return np.array(found)


def _ahead(own: float, rival: float) -> float:
    """The probability that a lead is no accident."""
    chance, bias = constants.RIVALRY
    variance = chance * (own + rival) + (bias * (own + rival)) ** 2
    return (1 + erf((own - rival) / (2 * variance + 1e-9) ** 0.5)) / 2
