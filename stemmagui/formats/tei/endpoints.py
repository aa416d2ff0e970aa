"""Entries that point at their lemmata, which may overlap: each changes only the words it must."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from stemmagui.formats.tei.apparatus import EncodedApparatus, EncodedReading, Entry
from stemmagui.formats.tei.places import Places
from stemmagui.formats.tei.shorthand import Written, same_word
from stemmagui.formats.tei.support import BY_GROUP, UNCITED, find_support, is_negative
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION

_FARTHEST_MOVE = 100  # words

_Move = tuple[Ints, int, Written]
"""Rows, the place beside which their words now stand, and the words."""


class Span(NamedTuple):
    start: int
    end: int
    entry: Entry


def lay_out(apparatus: EncodedApparatus, places: Places) -> list[Span]:
    """Lay out the text, and find the places that each attached entry concerns."""
    spans = [span for entry in apparatus.attached if (span := _parts(entry, apparatus, places))]
    insertions = defaultdict(list)
    for start, end, entry in spans:
        if start == end and not entry.only_marks:
            insertions[start].append(entry)
    starts, ends, slots = [], [], {}
    for index in range(len(apparatus.parts) + 1):
        ends.append(len(places.loci))
        for entry in insertions[index]:
            slots[entry] = Span(len(places.loci), len(places.loci) + 1, entry)
            places.add_words([""], entry.locus)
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


def _parts(entry: Entry, apparatus: EncodedApparatus, places: Places) -> Span | None:
    first, last = apparatus.anchors.get(entry.start), apparatus.anchors.get(entry.end)
    start = first[0] if first else None if entry.start else entry.position
    end = last[1] if last else None if entry.end else entry.position
    if first and not entry.end and (end is None or first[0] < first[1] <= end):
        end = first[1]
    if start is None or end is None or start > end:
        places.log.skipped("An entry whose lemma is not found in the text", where=entry.line)
        return None
    return Span(start, end, entry)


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
    support = find_support(entry, places.witnesses, LACUNA, places.everyone.inside)
    if places.uncited != "lemma" and not (places.uncited == "by-entry" and is_negative(entry)):
        silent = (support.choice == LACUNA)[:, None] & (how[:, start:end] == UNCITED)
        cells[:, start:end][silent] = OMISSION if places.uncited == "omission" else LACUNA
    worded = [place for place in range(start, end) if places.lemmata[place]] or [start]
    lemma = [places.lemmata[place] for place in worded]
    speaks = (support.how != UNCITED) | places.witnesses.is_hand
    for index, reading in enumerate(entry.readings):
        rows = np.flatnonzero((support.choice == index) & speaks)
        written = _written(reading, lemma, entry, places)
        if written.beside and (target := _near(written.beside, start, end, places)) is not None:
            yield rows, target, written
            written = Written([])
        elif written.beside:
            places.not_understood(reading.text, entry)
            written = Written([], lost=True)
        for place, old, new in zip(worded, lemma, _fitted(written.words, lemma), strict=True):
            if written.lost or new != old:
                cells[rows, place] = LACUNA if written.lost else places.coder[new]
        how[rows, start:end] = np.maximum(how[rows, start:end], support.how[rows, None])
    if support.several:
        cells[list(support.several), start:end] = LACUNA
        places.log.skipped("A witness cited for two readings is read as missing", where=entry.line)


def _written(reading: EncodedReading, lemma: list[str], entry: Entry, places: Places) -> Written:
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
