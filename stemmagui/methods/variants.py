"""The readings that compete at each place, and the letters in which two of them differ."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from stemmagui.model.collation import OMISSION, Collation
from stemmagui.runtime.job import Job


class Reading(NamedTuple):
    code: int
    text: str
    """Empty for an omission."""
    witnesses: int
    """Bit w is set if witness w reads it."""


class Edit(NamedTuple):
    at: int
    old: str
    new: str


def variants(collation: Collation, job: Job) -> Iterator[tuple[int, list[Reading]]]:
    """Each place that anyone attests, with its readings: the commonest first, then by spelling."""
    words = (*collation.words, "")
    bits = [1 << witness for witness in range(len(collation.witnesses))]
    for place, column in enumerate(np.ascontiguousarray(collation.cells.T)):
        job.check()
        cells = column.tolist()
        holders = dict.fromkeys(cells, 0)
        for code, bit in zip(cells, bits, strict=True):
            holders[code] |= bit
        readings = [Reading(c, words[c], held) for c, held in holders.items() if c >= OMISSION]
        if readings:
            yield place, sorted(readings, key=lambda r: (-r.witnesses.bit_count(), r.text))


def members(witnesses: int) -> Iterator[int]:
    """The numbers of the bits that are set."""
    while witnesses:
        yield (witnesses & -witnesses).bit_length() - 1
        witnesses &= witnesses - 1


def edits(old: str, new: str) -> list[Edit]:
    """The separate runs of letters in which two readings differ."""
    found = []
    for equal, run in groupby(Levenshtein.opcodes(old, new).as_list(), lambda op: op[0] == "equal"):
        if not equal:
            steps = list(run)
            start, end = steps[0], steps[-1]
            found.append(Edit(start[1], old[start[1] : end[2]], new[start[3] : end[4]]))
    return found


def akin(first: str, second: str) -> bool:
    """Whether two readings look like forms of one word: at most half their letters differ."""
    most = max(len(first), len(second)) // 2
    return bool(first and second) and Levenshtein.distance(first, second, score_cutoff=most) <= most
