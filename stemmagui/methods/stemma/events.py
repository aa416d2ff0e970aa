"""Reads a collation as things that a scribe did, each of which a witness has or has not."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from stemmagui.model.collation import Collation
from stemmagui.preparation.variants import Edit, Variant, akin, edits, members, variants
from stemmagui.runtime.job import Job


class Kind(IntEnum):
    """How readily each kind recurs or is mended is learnt from the tradition."""

    GAP = 0
    PASSAGE = 1
    WORD = 2
    LETTERS = 3
    SPELLING = 4
    SIGNIFICANT = 5


class Event(NamedTuple):
    has: int
    """The witnesses, as bits."""
    known: int
    """Those that could show it."""
    kind: Kind
    sort: frozenset[str] = frozenset()
    """What was exchanged for what, if a scribe might do the same elsewhere."""

    @property
    def rarer(self) -> int:
        """The witnesses on the smaller side."""
        return min(self.has, self.known ^ self.has, key=int.bit_count)


def events(collation: Collation, original: Collation, job: Job) -> list[tuple[int, Event]]:
    """With their places: from the normalised readings, and from the spellings behind them."""
    found: list[tuple[int, Event]] = []
    worded: list[tuple[int, int, int]] = []
    recent: list[Event] = []
    for (place, readings), (_, spellings) in zip(
        variants(collation, job), variants(original, job), strict=True
    ):
        if collation.coded:
            here = [one._replace(sort=frozenset()) for one in _words([[r] for r in readings])]
        else:
            attested = sum(reading.witnesses for reading in readings)
            omitting = sum(reading.witnesses for reading in readings if not reading.text)
            here = [*_wording(readings), *_spelling(readings, spellings)]
            if 2 * omitting.bit_count() <= attested.bit_count():
                worded.append((place, omitting, attested))
            else:
                here.insert(0, Event(attested ^ omitting, attested, Kind.GAP))
        if place in collation.significant:
            found += [(place, one._replace(kind=Kind.SIGNIFICANT)) for one in here]
        else:
            found += [(place, one) for one in _new_events(here, recent)]
        if not collation.coded and (here or readings[0].text):
            recent = here
    found += _omissions(worded, collation.significant)
    return [(place, one) for place, one in found if one.has not in (0, one.known)]


def _wording(readings: list[Variant]) -> Iterator[Event]:
    """Different words, and within the forms of each word, different letters."""
    families: list[list[Variant]] = []
    for reading in readings:
        if reading.text:
            family = next((f for f in families if akin(f[0].text, reading.text)), None)
            if family:
                family.append(reading)
            else:
                families.append([reading])
    yield from _words(families)
    for family in families:
        yield from _letters(family, Kind.LETTERS)


def _words(families: list[list[Variant]]) -> Iterator[Event]:
    """Each word against the commoner ones. A rarer one may have replaced either."""
    known = 0
    for family in families:
        has = sum(reading.witnesses for reading in family)
        if known:
            yield Event(
                has, known | has, Kind.WORD, frozenset((families[0][0].text, family[0].text))
            )
        known |= has


def _spelling(readings: list[Variant], spellings: list[Variant]) -> Iterator[Event]:
    for reading in readings if len(spellings) > len(readings) else ():
        forms = [form for form in spellings if form.witnesses & reading.witnesses]
        yield from _letters(forms, Kind.SPELLING)


def _letters(forms: list[Variant], kind: Kind) -> Iterator[Event]:
    """Each change of letters from the commonest form, so that a variant of a variant has both."""
    changes: defaultdict[Edit, int] = defaultdict(int)
    for form in forms[1:]:
        for edit in edits(forms[0].text, form.text):
            changes[edit] |= form.witnesses
    everyone = sum(form.witnesses for form in forms)
    for edit, has in changes.items():
        overwritten = 0
        for other, theirs in changes.items():
            covers = other.at <= edit.at < other.at + len(other.old)
            if covers and theirs.bit_count() < has.bit_count():
                overwritten |= theirs
        yield Event(has, everyone & ~overwritten | has, kind, _sort_of(edit))


def _sort_of(edit: Edit) -> frozenset[str]:
    """All changes of case are of one sort, and all additions or losses of punctuation."""
    if edit.old.lower() == edit.new.lower():
        return frozenset("aA")
    if not any(map(str.isalnum, edit.old + edit.new)):
        return frozenset((edit.old and ".", edit.new and "."))
    return frozenset((edit.old, edit.new))


def _new_events(here: list[Event], before: list[Event]) -> Iterator[Event]:
    """Changes side by side in the same witnesses, as in a transposition, are one event."""
    seen = list(before)
    for one in here:
        if not any(_same_event(one, other) for other in seen):
            yield one
        seen.append(one)


def _same_event(one: Event, other: Event) -> bool:
    if not one.has & other.has or (other.kind == Kind.SPELLING and one.kind != Kind.SPELLING):
        return False
    differing = ((one.has ^ other.has) & one.known & other.known).bit_count()
    if one.kind == other.kind == Kind.GAP:
        return differing <= (one.has & other.has).bit_count() // 2
    return not differing


def _omissions(
    worded: list[tuple[int, int, int]], significant: frozenset[int]
) -> Iterator[tuple[int, Event]]:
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
        yield worded[start][0], Event(has, known & ~covering | has, kind)
