"""Turns a collation into things that a scribe did, each of which a witness has or has not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from stemmagui.methods.variants import Edit, Reading, akin, edits, members, variants
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import Collation
from stemmagui.runtime.job import Job

X = dict(power=1.0, jac=2, spell=1.0, dup=0.0, real=0)


class Kind(IntEnum):
    """How readily each kind recurs or is mended is learnt from the tradition."""

    GAP = 0
    WORD = 1
    LETTERS = 2
    SPELLING = 3
    SIGNIFICANT = 4
    PASSAGE = 5


@dataclass(frozen=True)
class Characters:
    states: Ints
    """Characters × witnesses: 1 for the rarer state, 0 for the other, -1 for no evidence."""
    places: Ints
    kinds: Ints
    weights: Floats
    """1 for an independent event; less for one of many that a single habit explains."""
    attested: Flags
    """Places × witnesses: where a change could have been seen."""

    def reweighted(self, weights: Floats) -> Self:
        kept = weights > 0
        return replace(
            self,
            states=self.states[kept],
            places=self.places[kept],
            kinds=self.kinds[kept],
            weights=weights[kept],
        )


class _Found(NamedTuple):
    has: int
    """The witnesses, as bits."""
    known: int
    kind: Kind
    change: tuple[str, ...] = ()


def characters_of(collation: Collation, original: Collation, job: Job) -> Characters:
    """From the normalised readings and, as weaker evidence, the spellings behind them."""
    found: list[tuple[int, _Found]] = []
    worded: list[tuple[int, int, int]] = []
    recent: list[_Found] = []
    for (place, readings), (_, spellings) in zip(
        variants(collation, job), variants(original, job), strict=True
    ):
        if collation.coded:
            here = list(_words([[reading] for reading in readings]))
        else:
            attested = sum(reading.witnesses for reading in readings)
            omitting = sum(reading.witnesses for reading in readings if not reading.text)
            here = [*_wording(readings), *_spelling(readings, spellings)]
            if 2 * omitting.bit_count() <= attested.bit_count():
                worded.append((place, omitting, attested))
            else:
                here.insert(0, _Found(attested ^ omitting, attested, Kind.GAP))
        if place in collation.significant:
            found += [(place, one._replace(kind=Kind.SIGNIFICANT)) for one in here]
        else:
            found += [(place, one) for one in _new_events(here, recent)]
        if not collation.coded and (here or readings[0].text):
            recent = here
    found += _omissions(worded, collation.significant)
    return _tabled(sorted(found, key=lambda item: item[0]), collation, job)


def _wording(readings: list[Reading]) -> Iterator[_Found]:
    """Different words, and within the forms of each word, different letters."""
    families: list[list[Reading]] = []
    for reading in readings:
        if reading.text:
            family = next((f for f in families if _akin(f[0].text, reading.text)), None)
            if family:
                family.append(reading)
            else:
                families.append([reading])
    yield from _words(families)
    for family in families:
        yield from _letters(family, Kind.LETTERS)


def _words(families: list[list[Reading]]) -> Iterator[_Found]:
    """Each word against the commoner ones. A rarer one may have replaced either."""
    known = 0
    for family in families:
        has = sum(reading.witnesses for reading in family)
        if known:
            yield _Found(has, known | has, Kind.WORD, (families[0][0].text, family[0].text))
        known |= has


def _spelling(readings: list[Reading], spellings: list[Reading]) -> Iterator[_Found]:
    for reading in readings if len(spellings) > len(readings) else ():
        forms = [form for form in spellings if form.witnesses & reading.witnesses]
        yield from _letters(forms, Kind.SPELLING)


def _letters(forms: list[Reading], kind: Kind) -> Iterator[_Found]:
    """Each change of letters from the commonest form, so that a variant of a variant has both."""
    changes: defaultdict[Edit, int] = defaultdict(int)
    for form in forms[1:]:
        for edit in _edits(forms[0].text, form.text):
            changes[edit] |= form.witnesses
    everyone = sum(form.witnesses for form in forms)
    for edit, has in changes.items():
        overwritten = 0
        for other, theirs in changes.items():
            if other.at <= edit.at < other.at + len(other.old) and theirs.bit_count() < has.bit_count():
                overwritten |= theirs
        change = (edit.old, edit.new) if edit.old.lower() != edit.new.lower() else ("A", "a")
        yield _Found(has, everyone & ~overwritten | has, kind, change)


_akin, _edits = cache(akin), cache(edits)


def _new_events(here: list[_Found], before: list[_Found]) -> Iterator[_Found]:
    """Changes side by side in the same witnesses, as in a transposition, are one event."""
    seen = list(before)
    for one in here:
        if not any(_same_event(one, other) for other in seen):
            yield one
        seen.append(one)


def _same_event(one: _Found, other: _Found) -> bool:
    if not one.has & other.has or (other.kind == Kind.SPELLING and one.kind != Kind.SPELLING):
        return False
    differing = ((one.has ^ other.has) & one.known & other.known).bit_count()
    if one.kind == other.kind == Kind.GAP:
        return differing <= (one.has & other.has).bit_count() // 2
    return not differing


def _omissions(
    worded: list[tuple[int, int, int]], significant: frozenset[int]
) -> Iterator[tuple[int, _Found]]:
    """Each run of omitted words is one event. `worded` has place, omitting and attesting."""
    runs: defaultdict[tuple[int, int], int] = defaultdict(int)
    starts, before = {}, 0
    for at, (_, omitting, _) in enumerate([*worded, (0, 0, 0)]):
        for witness in members(omitting ^ before):
            if omitting >> witness & 1:
                starts[witness] = at
            else:
                runs[starts[witness], at] |= 1 << witness
        before = omitting
    for (start, stop), has in sorted(runs.items()):
        known = covering = -1
        for _, omitting, attested in worded[start:stop]:
            known, covering = known & attested, covering & omitting
        kind = Kind.GAP
        if stop - start >= 3:
            # A longer gap with the same beginning or end has most likely grown from this one.
            wider = [worded[at][1] if 0 <= at < len(worded) else 0 for at in (start - 1, stop)]
            has, kind = covering & ~(wider[0] & wider[1]), Kind.PASSAGE
        if significant.intersection(place for place, _, _ in worded[start:stop]):
            kind = Kind.SIGNIFICANT
        yield worded[start][0], _Found(has, known & ~covering | has, kind)


def _tabled(found: list[tuple[int, _Found]], collation: Collation, job: Job) -> Characters:
    n = len(collation.witnesses)
    found = [(place, one) for place, one in found if one.has and one.has != one.known]
    has = _unpacked([one.has for _, one in found], n)
    known = _unpacked([one.known for _, one in found], n)
    has ^= known & (2 * has.sum(axis=1) > known.sum(axis=1))[:, None]
    weights = np.ones(len(found))
    habits = defaultdict(list)
    dups = defaultdict(list)
    for row, (_, one) in enumerate(found):
        if one.kind == Kind.SPELLING:
            habits[frozenset(one.change)].append(row)
        elif one.change and one.kind != Kind.SIGNIFICANT and not collation.coded:
            dups[frozenset(one.change)].append(row)
    for rows in habits.values():
        job.check()
        weights[rows] = X["spell"] / _echoes(has[rows]) ** X["power"]
    for rows in dups.values():
        if len(rows) > 1 and X["dup"]:
            weights[rows] = 1 / _echoes(has[rows]) ** X["dup"]
    return Characters(
        has.view(np.int8) - ~known,
        np.array([place for place, _ in found], np.int64),
        np.array([one.kind for _, one in found], np.int64),
        weights,
        collation.attested.T,
    )


def _unpacked(sets: Sequence[int], n: int) -> Flags:
    size = -(-n // 8)
    data = np.frombuffer(b"".join(bits.to_bytes(size, "little") for bits in sets), np.uint8)
    return np.unpackbits(data.reshape(-1, size), axis=1, count=n, bitorder="little").view(np.bool_)


def _echoes(has: Flags) -> Floats:
    """For each case of one change of spelling, how many cases the same scribes account for."""
    marks = has.astype(np.float32)
    sample = marks[:: 1 + len(marks) // 500]
    both = marks @ sample.T
    overlap = both / (marks.sum(axis=1)[:, None] + sample.sum(axis=1) - both)
    echoes: Floats = (overlap.astype(np.float64) ** X["jac"]).sum(axis=1) * len(marks) / len(sample)
    return np.maximum(echoes, 1)
