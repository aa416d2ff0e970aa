"""Word division is spelling: the same letters are one reading, wherever the spaces fall."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION, Cell, Collation
from stemmagui.preparation.variants import merged, variants
from stemmagui.runtime.job import Job

_WIDEST = 5  # neighbouring places
_CELLS_AT_ONCE = 200_000
_BASE, _MODULUS = 0x9E3779B97F4A7C15, 1 << 64
_LETTERS_PER_SLIP = 4

_Hashes = NDArray[np.uint64]


def redivided(collation: Collation, job: Job) -> Collation:
    """Each witness's letters divided as most witnesses divide them."""
    collation = merged(collation, _letters, job)
    columns = collation.cells.T.copy()
    significant = sorted(collation.significant)
    columns[significant] = LACUNA
    letters = [*map(_letters, collation.words), "", "", ""]
    for start, stop in _disputed(columns, letters, job):
        _agree(columns[start:stop], letters)
    changes = dict(_nearly_agreeing(replace(collation, cells=columns.T.copy()), job))
    columns[significant] = collation.cells.T[significant]
    collation = replace(collation, cells=np.ascontiguousarray(columns.T))
    return collation.with_cells(changes) if changes else collation


def _letters(reading: str) -> str:
    return reading.replace(" ", "")


def _disputed(columns: Ints, letters: list[str], job: Job) -> Iterator[tuple[int, int]]:
    """The runs of places over which two witnesses have the same letters, divided otherwise."""
    hashes = np.array([_hash(text) for text in letters], np.uint64)
    shifts = np.array([pow(_BASE, len(text), _MODULUS) for text in letters], np.uint64)
    step = 1 + _CELLS_AT_ONCE // max(columns.shape[1], 1)
    for first in range(0, len(columns), step):
        job.check()
        block = columns[first : first + step + _WIDEST - 1]
        own, shift, known = hashes[block], shifts[block], block >= OMISSION
        together, whole = own, known
        for last in range(1, min(_WIDEST, len(block))):
            together = together[:-1] * shift[last:] + own[last:]
            whole = whole[:-1] & known[last:]
            texts = _distinct(together * whole)
            # Only where both ends differ: otherwise a shorter run is the one in dispute.
            disputed = _distinct((together ^ own[:-last] >> 1) * whole) > texts
            disputed &= _distinct((together ^ own[last:] >> 1) * whole) > texts
            for start in (first + np.flatnonzero(disputed[:step])).tolist():
                job.check()
                yield start, start + last + 1


def _hash(text: str) -> int:
    value = 0
    for letter in text:
        value = (value * _BASE + ord(letter)) % _MODULUS
    return value


def _distinct(rows: _Hashes) -> Ints:
    counts: Ints = np.count_nonzero(np.diff(np.sort(rows, axis=1), axis=1), axis=1)
    return counts


def _agree(columns: Ints, letters: list[str]) -> None:
    """The same letters get the division whose cells most witnesses have, or else the finest."""
    holders = defaultdict(list)
    for row, cells in enumerate(zip(*columns.tolist(), strict=True)):
        holders[cells].append(row)
    support: Counter[tuple[int, int]] = Counter()
    divisions = defaultdict(list)
    for cells, rows in holders.items():
        support.update(dict.fromkeys(enumerate(cells), len(rows)))
        if min(cells) >= OMISSION:
            divisions["".join(letters[code] for code in cells)].append(cells)
    for same in (same for same in divisions.values() if len(same) > 1):
        best = max(same, key=lambda c: (sum(support[at] for at in enumerate(c)), -c.count(-1), c))
        columns[:, [row for cells in same for row in holders[cells]]] = np.array(best)[:, None]


def _nearly_agreeing(collation: Collation, job: Job) -> Iterator[tuple[tuple[int, int], Cell]]:
    """A word that is joined or split, and spelt otherwise too, is no omission or addition."""
    usual = np.full(collation.places, LACUNA)
    for place, readings in variants(collation, job):
        usual[place] = readings[0].code
    cells, words = collation.cells, (*collation.words, "")
    differs = (cells != usual) & (cells >= OMISSION)
    omitted = (cells == OMISSION) != (usual == OMISSION)
    rows, places = np.nonzero(differs[:, :-1] & differs[:, 1:] & (omitted[:, :-1] ^ omitted[:, 1:]))
    known: dict[tuple[int, ...], tuple[str, str] | None] = {}
    done = (-1, -1)
    for row, place in zip(rows.tolist(), places.tolist(), strict=True):
        codes = (*cells[row, place : place + 2].tolist(), *usual[place : place + 2].tolist())
        if codes not in known:
            job.check()
            known[codes] = _divided_like(*(_letters(words[code]) for code in codes))
        if (pieces := known[codes]) and (row, place) != done:
            done = row, place + 1
            yield from (((row, place), pieces[0]), (done, pieces[1]))


def _divided_like(first: str, second: str, left: str, right: str) -> tuple[str, str] | None:
    """The two cells divided as the usual two are, if both pieces are plainly in the whole."""
    own, distance = first + second, Levenshtein.distance
    pieces, whole = ((left, right), own) if left and right else ((first, second), left + right)
    slips = distance(own, left + right)
    if not all(pieces) or slips * _LETTERS_PER_SLIP > len(whole):
        return None
    if slips + min(2, *map(len, pieces)) > min(distance(piece, whole) for piece in pieces):
        return None
    if not (left and right):
        return (own, "") if left else ("", own)
    cuts = range(max(len(left) - slips, 1), min(len(left) + slips + 1, len(own)))
    cut = min(cuts, key=lambda at: distance(own[:at], left) + distance(own[at:], right), default=0)
    return own[:cut], own[cut:]
