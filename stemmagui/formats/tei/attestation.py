"""Which reading of an entry each witness has."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from stemmagui.formats.tei.apparatus import EncodedEntry, EncodedReading, has_hand
from stemmagui.formats.tei.attributes import is_conjecture
from stemmagui.formats.tei.witnesses import Witnesses
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION
from stemmagui.model.source import Uncited

# How a witness comes by its reading.
UNCITED, BY_GROUP, BY_NAME = 0, 1, 2


@dataclass(frozen=True)
class Attestation:
    choice: Ints
    """For each row, an index into the entry's readings, or OMISSION or LACUNA."""
    how: Ints
    several: dict[int, list[EncodedReading]]
    """The rows that are cited for more than one reading."""


def find_attestation(
    entry: EncodedEntry, witnesses: Witnesses, default: int, scope: Flags
) -> Attestation:
    choice = np.full(len(witnesses.names), default)
    how = np.zeros(len(witnesses.names), np.int8)
    for index, reading in enumerate(entry.readings):
        # Whoever is cited inside a reading has that reading, unless this entry says otherwise.
        for nested in (nested for inner in reading.entries for nested in inner.with_nested()):
            rows = [row for one in nested.readings for row in witnesses.cited_by(one)]
            choice[witnesses.main[rows]] = index
    groups = [
        (members, index)
        for index, reading in enumerate(entry.readings)
        for members in witnesses.groups(reading)
    ]
    for members, index in sorted(groups, key=lambda group: -len(group[0])):
        choice[members], how[members] = index, BY_GROUP
    named = [witnesses.named(reading) for reading in entry.readings]
    everyone = np.fromiter(chain.from_iterable(named), np.intp)
    choice[everyone] = np.arange(len(named)).repeat([len(rows) for rows in named])
    how[everyone] = BY_NAME
    if witnesses.has_hands:
        follows = witnesses.is_hand & (how == UNCITED) & scope[witnesses.main]
        choice[follows] = choice[witnesses.main[follows]]
    repeated = np.count_nonzero(how == BY_NAME) < len(everyone)
    return Attestation(choice, how, _several(entry, named) if repeated else {})


def _several(entry: EncodedEntry, named: list[list[int]]) -> dict[int, list[EncodedReading]]:
    readings_of = defaultdict(list)
    for reading, rows in zip(entry.readings, named, strict=True):
        for row in set(rows):
            readings_of[row].append(reading)
    return {row: readings for row, readings in readings_of.items() if len(readings) > 1}


def base_reading(entry: EncodedEntry) -> EncodedReading | None:
    """The lemma, or else the one reading that is attributed to nobody."""
    if entry.lemma or any(reading.options for reading in entry.readings):
        return entry.lemma
    unattributed = (
        r for r in entry.readings if not r.citations and not r.conjecture and not r.lost
    )
    return next(unattributed, None)


def is_negative(entry: EncodedEntry) -> bool:
    """Whether the entry names only the witnesses that depart from the text."""
    base = base_reading(entry)
    return not (base.citations or base.conjecture or entry.positive) if base else entry.attached


def mark_repeated_lemmata(entries: Sequence[EncodedEntry]) -> None:
    """An entry that gives its lemma again as a reading, with witnesses, is positive."""
    bare = [entry for entry in entries if entry.lemma and not entry.lemma.citations]
    repeated = [
        max((len(r.citations) for r in entry.readings if _repeats_lemma(r, entry)), default=0)
        for entry in bare
    ]
    # A lone siglum there may be a corrector who restores the text, unless the whole file is so.
    throughout = 2 * sum(map(bool, repeated)) > len(bare) > 2
    for entry, witnesses in zip(bare, repeated, strict=True):
        entry.positive |= throughout or witnesses > 1


def mark_base_editions(entries: Sequence[EncodedEntry], witnesses: Witnesses) -> None:
    """A lemma with a source and no witnesses may be no conjecture, but name the edition used."""
    everyone = len(witnesses.main) - witnesses.is_hand.sum()
    doubtful = {
        entry: (lemma, cited)
        for entry in entries
        if (lemma := entry.lemma) and lemma.conjecture and not is_conjecture(lemma)
        if (cited := _witnesses_cited(entry, witnesses)) < everyone
    }
    others = [entry for entry in entries if entry not in doubtful]
    throughout = len(doubtful) > len(others)
    if throughout or 2 * sum(map(is_negative, others)) > len(others):
        for lemma, cited in doubtful.values():
            lemma.conjecture = not (throughout or lemma.entries or 2 * cited <= everyone)


def _witnesses_cited(entry: EncodedEntry, witnesses: Witnesses) -> int:
    rows = [row for reading in entry.readings for row in witnesses.cited_by(reading)]
    return len(set(witnesses.main[rows].tolist()))


def _repeats_lemma(reading: EncodedReading, entry: EncodedEntry) -> bool:
    plain = not (reading.markers or reading.lost or reading.options)
    return plain and reading.text == entry.text and not any(map(has_hand, reading.citations))


def uncited_choice(entry: EncodedEntry, meaning: Uncited, mostly_negative: bool) -> int:
    """What a witness reads in an entry that does not cite it."""
    base = base_reading(entry)
    if meaning == "by-entry":
        # In a negative apparatus, an entry without a lemma reports an addition.
        meaning = "lemma" if (is_negative(entry) if base else mostly_negative) else "unknown"
    if meaning == "lemma" and base:
        return LACUNA if base.conjecture else entry.readings.index(base)
    return LACUNA if meaning == "unknown" else OMISSION
