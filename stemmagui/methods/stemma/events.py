"""Reads a collation as things that a scribe did, each of which a witness has or has not."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.model.collation import LACUNA, Collation
from stemmagui.preparation.variants import Edit, Variant, akin, edits, members, variants
from stemmagui.runtime.job import Job


class EventKind(IntEnum):
    """How readily each kind recurs or is mended is learnt from the tradition."""

    GAP = 0
    PASSAGE = 1
    WORD = 2
    LETTERS = 3
    SPELLING = 4
    LOSS = 5
    SIGNIFICANT = 6


@dataclass(slots=True)
class Event:
    has: int
    """The witnesses, as bits."""
    known: int
    """Those that could show it."""
    kind: EventKind
    theirs: str = ""
    others: str = ""
    """The words of those who have it, and of the rest; for letters, both are the commonest form."""
    sort: tuple[str, str] | None = None
    """What they have and what the rest have, if the same exchange might be made elsewhere."""
    start: int = 0
    stop: int = 0

    @property
    def rarer(self) -> int:
        """The witnesses on the smaller side."""
        return min(self.has, self.known ^ self.has, key=int.bit_count)


@dataclass(frozen=True)
class _Word:
    """A place at which most witnesses have a word."""

    place: int
    text: str
    omitting: int
    attested: int


def events(collation: Collation, original: Collation, job: Job) -> tuple[list[Event], list[str]]:
    """In the order of the text; and the commonest word at each place, or "" if most have none."""
    found: list[Event] = []
    worded: list[_Word] = []
    recent: list[tuple[Event, Event]] = []
    for (place, readings), (_, spellings) in zip(
        variants(collation, job), variants(original, job), strict=True
    ):
        if collation.coded:
            here = [Event(one.has, one.known, one.kind) for one in _words([[r] for r in readings])]
        else:
            attested = sum(reading.witnesses for reading in readings)
            omitting = sum(reading.witnesses for reading in readings if not reading.text)
            word = next((reading.text for reading in readings if reading.text), "")
            here = [*_wording(readings), *_spelling(readings, spellings)]
            if 2 * omitting.bit_count() <= attested.bit_count():
                worded.append(_Word(place, word, omitting, attested))
            elif word:
                here.insert(0, Event(attested ^ omitting, attested, EventKind.GAP, word))
        for one in here:
            one.start, one.stop = place, place + 1
            if place in collation.significant:
                one.kind = EventKind.SIGNIFICANT
        joined = _joined(here, [] if place in collation.significant else recent)
        found += [one for one, whole in joined if one is whole]
        if not collation.coded and (here or readings[0].text):
            recent = joined
    found += [*_omissions(worded, collation.significant), *_losses(collation)]
    for one in found:
        if one.kind == EventKind.GAP and " " not in one.theirs + one.others:
            one.sort = one.theirs, one.others
    text = [""] * collation.places
    for common in worded:
        text[common.place] = common.text
    return sorted((e for e in found if e.has not in (0, e.known)), key=lambda e: e.start), text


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
        yield from _letters(family, EventKind.LETTERS)


def _words(families: list[list[Variant]]) -> Iterator[Event]:
    """Each word against the commoner ones. A rarer one may have replaced either."""
    known = 0
    for family in families:
        has = sum(reading.witnesses for reading in family)
        if known:
            words = family[0].text, families[0][0].text
            yield Event(has, known | has, EventKind.WORD, *words, words)
        known |= has


def _spelling(readings: list[Variant], spellings: list[Variant]) -> Iterator[Event]:
    """Where word division was levelled, one spelling may lie in two readings, or be no word."""
    for reading in readings if len(spellings) > 1 else ():
        forms = [
            form._replace(witnesses=both)
            for form in spellings
            if form.text and (both := form.witnesses & reading.witnesses)
        ]
        yield from _letters(forms, EventKind.SPELLING)


def _letters(forms: list[Variant], kind: EventKind) -> Iterator[Event]:
    """Each change of letters from the commonest form, so that a variant of a variant has both."""
    changes: defaultdict[Edit, int] = defaultdict(int)
    for form in forms[1:]:
        for edit in edits(forms[0].text, form.text):
            changes[edit] |= form.witnesses
    everyone = sum(form.witnesses for form in forms)
    word = forms[0].text if forms else ""
    for edit, has in changes.items():
        overwritten = 0
        for other, theirs in changes.items():
            covers = other.at <= edit.at < other.at + len(other.old)
            if covers and theirs.bit_count() < has.bit_count():
                overwritten |= theirs
        known = everyone & ~overwritten | has
        yield Event(has, known, kind, word, word, _sort_of(edit))


def _sort_of(edit: Edit) -> tuple[str, str]:
    """Changes of case are all of one sort, as are those of punctuation, with no direction."""
    if edit.old.lower() == edit.new.lower():
        return "A", "A"
    return (edit.new, edit.old) if any(map(str.isalnum, edit.old + edit.new)) else (".", ".")


def _joined(here: list[Event], before: list[tuple[Event, Event]]) -> list[tuple[Event, Event]]:
    """Each change, with the event that it is part of, which grows to hold it.

    Changes side by side in the same witnesses, as in a transposition, are one event.
    """
    seen = list(before)
    for one in here:
        whole = next((whole for other, whole in seen if _same_event(one, other)), one)
        if whole.stop < one.stop and one.kind != EventKind.SPELLING:
            whole.stop = one.stop
            if one.kind == EventKind.GAP and not whole.others:
                whole.theirs += f" {one.theirs}"
            added = whole.kind == EventKind.GAP and whole.theirs.count(" ") + 1 >= constants.PASSAGE
            if added or whole.kind == EventKind.WORD:
                whole.kind, whole.sort = EventKind.PASSAGE, None
        seen.append((one, whole))
    return seen[len(before) :]


def _same_event(one: Event, other: Event) -> bool:
    if not one.has & other.has or (other.kind == EventKind.SPELLING != one.kind):
        return False
    differing = ((one.has ^ other.has) & one.known & other.known).bit_count()
    if not one.others and not other.others and one.theirs:  # two added words
        return differing <= (one.has & other.has).bit_count() // 2
    return not differing


def _omissions(worded: list[_Word], significant: frozenset[int]) -> Iterator[Event]:
    """Each run of omitted words is one event."""
    runs: defaultdict[tuple[int, int], int] = defaultdict(int)
    starts, before = {}, 0
    for at, omitting in enumerate([*(word.omitting for word in worded), 0]):
        for witness in members(omitting ^ before):
            if omitting >> witness & 1:
                starts[witness] = at
            else:
                runs[starts[witness], at] |= 1 << witness
        before = omitting
    for (start, stop), has in sorted(runs.items()):
        words, known, covering = worded[start:stop], -1, -1
        for word in words:
            known, covering = known & word.attested, covering & word.omitting
        kind = EventKind.GAP
        if len(words) >= constants.PASSAGE:
            # A longer gap with the same beginning or end has most likely grown from this one.
            wider = [
                worded[at].omitting if 0 <= at < len(worded) else 0 for at in (start - 1, stop)
            ]
            has, kind = covering & ~(wider[0] & wider[1]), EventKind.PASSAGE
        if significant.intersection(word.place for word in words):
            kind = EventKind.SIGNIFICANT
        text, bounds = " ".join(word.text for word in words), (words[0].place, words[-1].place + 1)
        yield Event(has, known & ~covering | has, kind, "", text, None, *bounds)


def _losses(collation: Collation) -> Iterator[Event]:
    """A lacuna with the same bounds in two witnesses was inherited. Other damage says nothing."""
    lost = collation.cells == LACUNA
    rows, edges = np.nonzero(np.diff(lost, axis=1, prepend=False, append=False))
    runs = np.column_stack([rows[::2], edges[::2], edges[1::2]])
    sharing: defaultdict[tuple[int, int], int] = defaultdict(int)
    for row, start, stop in runs[runs[:, 2] - runs[:, 1] >= constants.SHORTEST_LOSS].tolist():
        sharing[start, stop] |= 1 << row
    for (start, stop), has in sharing.items():
        if has.bit_count() > 1:
            spared = sum(1 << row for row in np.flatnonzero(~lost[:, start:stop].all(1)).tolist())
            yield Event(has, has | spared, EventKind.LOSS, "", "", ("?", "?"), start, stop)
