"""The readings that compete at each place, and the letters in which two of them differ."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION, Collation
from stemmagui.runtime.job import Job

_CELLS_AT_ONCE = 10_000


class Variant(NamedTuple):
    code: int
    text: str
    """Empty for an omission."""
    witnesses: int
    """Bit w is set if witness w reads it."""


class Edit(NamedTuple):
    at: int
    old: str
    new: str


def variants(collation: Collation, job: Job) -> Iterator[tuple[int, list[Variant]]]:
    """Each place that anyone attests, with its readings: the commonest first, then by spelling."""
    words = (*collation.words, "")
    step = 1 + _CELLS_AT_ONCE // max(len(collation.witnesses), 1)
    for start in range(0, collation.places, step):
        job.check()
        places, codes, holders = _holders(collation.cells[:, start : start + step])
        readings = map(Variant, codes, map(words.__getitem__, codes), holders)
        for place, here in groupby(zip(places, readings, strict=True), itemgetter(0)):
            found = [reading for _, reading in here]
            found.sort(key=lambda reading: (-reading.witnesses.bit_count(), reading.text))
            yield start + place, found


def merged(collation: Collation, key: Callable[[str], str], job: Job) -> Collation:
    """At each place, readings with the same key become the commonest of them."""
    keys = []
    for word in collation.words:
        job.check()
        keys.append(key(word))
    if len(set(keys)) == len(keys):
        return collation
    columns = collation.cells.T.copy()
    for place, readings in variants(collation, job):
        commonest: dict[str, int] = {}
        for code, text, _ in readings:
            if text and (first := commonest.setdefault(keys[code], code)) != code:
                columns[place, columns[place] == code] = first
    return replace(collation, cells=np.ascontiguousarray(columns.T))


def _holders(cells: Ints) -> tuple[list[int], list[int], list[int]]:
    """The place, the code and the witnesses of each reading, in the order of the text."""
    columns = np.ascontiguousarray(cells.T)
    ranked = np.sort(columns, axis=1)
    firsts = (np.diff(ranked, axis=1, prepend=LACUNA) > 0) & (ranked >= OMISSION)
    places, codes = np.nonzero(firsts)[0], ranked[firsts]
    bits = np.packbits(columns[places] == codes[:, None], axis=1, bitorder="little")
    data, size = bits.tobytes(), bits.shape[1]
    sets = [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size or 1)]
    return places.tolist(), codes.tolist(), sets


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
