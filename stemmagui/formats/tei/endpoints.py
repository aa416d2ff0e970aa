"""Entries that point at their lemmata, which may overlap: each changes only the words it must."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from stemmagui.formats.tei.apparatus import EncodedApparatus, EncodedEntry, EncodedReading
from stemmagui.formats.tei.attestation import BY_GROUP, UNCITED, find_attestation, is_negative
from stemmagui.formats.tei.places import Places
from stemmagui.formats.tei.shorthand import Written, same_word
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION

_FARTHEST_MOVE = 100  # words

_Move = tuple[Ints, int, Written]
"""Rows, the place beside which their words now stand, and the words."""


class Span(NamedTuple):
    start: int
    end: int
    entry: EncodedEntry


def lay_out(apparatus: EncodedApparatus, places: Places) -> list[Span]:
    """Lay out the text, and find the places that each attached entry concerns."""
    spans = [Span(*entry.span, entry) for entry in apparatus.attached if entry.span]
    insertions = defaultdict(list)
    for start, end, entry in spans:
        if start == end and not entry.only_marks:
            insertions[start].append(entry)
    starts, ends, slots = [], [], {}
    for index in range(len(apparatus.parts) + 1):
        ends.append(len(places.loci))
        for entry in insertions[index]:
            # A lemma that the text lacks stands in the entry alone.
            words = entry.text.split() or [""]
            slots[entry] = Span(len(places.loci), len(places.loci) + len(words), entry)
            places.add_words(words, entry.locus or (places.loci[-1] if places.loci else ""))
        starts.append(len(places.loci))
        if index < len(apparatus.parts):
            places.add(apparatus.parts[index])
    found = [
        slots.get(entry) or Span(starts[start], max(starts[start], ends[end]), entry)
        for start, end, entry in spans
    ]
    for start, end, entry in found:
        places.mark(entry, start, end)
    return found


def overlay(spans: Sequence[Span], places: Places, cells: Ints, how: Ints) -> None:
    """Write each entry's readings over the text; where lemmata overlap, the narrower last."""
    moves: list[_Move] = []
    for span in sorted(spans, key=lambda span: span.start - span.end):
        places.log.job.check()
        if not span.entry.only_marks and span.start < span.end:
            moves += _overlay_entry(span, places, cells, how)
    for rows, target, written in moves:
        for row in rows[cells[rows, target] != LACUNA]:
            both = [places.coder.word(cells[row, target]), " ".join(written.words)]
            cells[row, target] = places.coder[" ".join(both[:: -1 if written.before else 1])]
            how[row, target] = max(how[row, target], BY_GROUP)


def _overlay_entry(span: Span, places: Places, cells: Ints, how: Ints) -> Iterator[_Move]:
    start, end, entry = span
    attestation = find_attestation(entry, places.witnesses, LACUNA, places.everyone.inside)
    if places.uncited != "lemma" and not (places.uncited == "by-entry" and is_negative(entry)):
        silent = (attestation.choice == LACUNA)[:, None] & (how[:, start:end] == UNCITED)
        cells[:, start:end][silent] = OMISSION if places.uncited == "omission" else LACUNA
    worded = [place for place in range(start, end) if places.lemmata[place]] or [start]
    lemma = [places.lemmata[place] for place in worded]
    speaks = (attestation.how != UNCITED) | places.witnesses.is_hand
    spelt: list[dict[EncodedReading | None, str]] = [{None: word} for word in lemma]
    for index, reading in enumerate(entry.readings):
        rows = np.flatnonzero((attestation.choice == index) & speaks)
        written = _written(reading, lemma, entry, places)
        if written.beside and (target := _near(written.beside, start, end, places)) is not None:
            yield rows, target, written
            written = Written([])
        elif written.beside:
            places.not_understood(reading.text, entry)
            written = Written([], lost=True)
        for place, words, new in zip(worded, spelt, _fitted(written.words, lemma), strict=True):
            words |= {} if written.lost else {reading: new}
            if written.lost or new != words[None]:
                cells[rows, place] = LACUNA if written.lost else places.coder[new]
        how[rows, start:end] = np.maximum(how[rows, start:end], attestation.how[rows, None])
    for place, words in zip(worded, spelt, strict=True):
        places.assess(place, entry, words)
    if attestation.several:
        cells[list(attestation.several), start:end] = LACUNA
        places.log.skipped("A witness cited for two readings is read as missing", where=entry.line)


def _written(
    reading: EncodedReading, lemma: list[str], entry: EncodedEntry, places: Places
) -> Written:
    words = [word for word in lemma if word]
    if reading is entry.lemma and not reading.lost:
        return Written(words)
    # The Classical Text Editor prints the lemma after a marker for those witnesses that have it.
    quoted = any(other.markers and other.parts for other in entry.readings)
    if reading.options or (reading.only_marks and not quoted):
        return Written([], lost=True)
    return places.written(reading, reading.text, words, entry)


def _near(word: str, start: int, end: int, places: Places) -> int | None:
    """The nearest place outside the lemma at which the text has this word."""
    for distance in range(_FARTHEST_MOVE):
        for place in (end + distance, start - 1 - distance):
            if 0 <= place < len(places.lemmata) and same_word(word, places.lemmata[place]):
                return place
    return None


def _fitted(words: list[str], lemma: list[str]) -> list[str]:
    """A reading spread over the places of its lemma, so that the words they share line up."""
    shorter = min(len(words), len(lemma))
    head = next((i for i in range(shorter) if not same_word(words[i], lemma[i])), shorter)
    room = shorter - head
    tail = next((i for i in range(room) if not same_word(words[~i], lemma[~i])), room)
    middle, width = words[head : len(words) - tail], len(lemma) - head - tail
    fitted = [
        *words[:head],
        *middle[:width],
        *[""] * (width - len(middle)),
        *words[len(words) - tail :],
    ]
    # An apparatus quotes a word without the punctuation that it has in the text.
    fitted = [
        old if old.strip(".,;:·!?∙") == new != "" else new
        for new, old in zip(fitted, lemma, strict=True)
    ]
    if extra := middle[width:]:
        at = head + width - 1
        fitted[max(at, 0)] = " ".join([fitted[at], *extra] if at >= 0 else [*extra, fitted[0]])
    return fitted
