"""What the editor says of each character's direction, by verdicts or by a text of their own."""

import unicodedata
from collections.abc import Iterable
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein

from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.events import EventKind
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import OMISSION, Collation, clean
from stemmagui.model.verdicts import Verdict
from stemmagui.runtime.job import Job


def by_edition(characters: Characters, spelt: Collation, edition: Collation, job: Job) -> Floats:
    """+1 where the editor's text has state 1, −1 where it has 0: that of the nearest spelling."""

    @cache
    def letters(word: str) -> str:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFD", word.casefold())))

    def distance(code: int, own: int) -> float:
        if code < OMISSION or (code == OMISSION) != (own == OMISSION):
            return np.inf
        if code == OMISSION:
            return 0
        return Levenshtein.distance(letters(spelt.words[code]), letters(edition.words[own]))

    sides = np.zeros(len(characters.kinds))
    said = edition.attested[0, characters.starts] & (characters.kinds != EventKind.LOSS)
    for row in np.flatnonzero(characters.substantive & said).tolist():
        job.check()
        place, states = characters.starts[row], characters.states[row]
        codes, own = spelt.cells[:, place], int(edition.cells[0, place])
        distances = {code: distance(code, own) for code in set(codes.tolist())}
        least = min(distances.values())
        nearest = [code for code, far in distances.items() if far == least < np.inf]
        sides[row] = _side(states[None], (codes[:, None] == nearest).any(axis=1))[0]
    return sides


def by_verdicts(
    characters: Characters, compared: Collation, spelt: Collation, verdicts: Iterable[Verdict]
) -> tuple[Ints, Ints, Floats]:
    """The characters that were judged; +1 where state 1 is original, else −1; and their weights.

    The characters of one place share a weight of 1.
    """
    code_of = {word: code for code, word in enumerate(spelt.words)} | {"": OMISSION}
    judged: dict[int, int] = {}
    for verdict in verdicts:
        place = verdict.place
        writing = spelt.cells[:, place] == code_of.get(clean(verdict.reading), len(code_of))
        if not writing.any():
            continue
        holders = compared.cells[:, place] == compared.cells[writing.argmax(), place]
        rows = np.flatnonzero((characters.starts <= place) & (place < characters.stops))
        rows = rows[characters.kinds[rows] != EventKind.LOSS]
        sides = _side(states := characters.states[rows], holders)
        if not verdict.original:  # only a state that nobody else has is thereby condemned
            sides *= -1 * ~((states == (sides > 0)[:, None]) & ~holders).any(axis=1)
        judged |= zip(rows[sides != 0].tolist(), sides[sides != 0].tolist(), strict=True)
    rows = np.array([*judged], np.intp)
    _, which, counts = np.unique(characters.starts[rows], return_inverse=True, return_counts=True)
    return rows, np.array([*judged.values()], np.int8), 1 / counts[which]


def _side(states: Ints, witnesses: Flags) -> Ints:
    """+1 or −1 for each character if these witnesses agree in it, else 0."""
    theirs = states[:, witnesses]
    side: Ints = (theirs == 1).any(axis=1).astype(np.int8) - (theirs == 0).any(axis=1)
    return side
