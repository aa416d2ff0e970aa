"""Numbered lines, for the formats in which nothing else breaks them."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from stemmagui.model.bidi import right_to_left
from stemmagui.typesetting.lemmata import Recurrences
from stemmagui.typesetting.page import BRACKET, COLON, Note, Paragraph, Run, Word

_WIDTH = 68  # letters
RIGHT_TO_LEFT_MARK = "\u200f"


class Lined(NamedTuple):
    number: str
    lines: dict[int, list[Word]]
    notes: list[Note]
    """Cited by line."""


def lined(paragraphs: Sequence[Paragraph]) -> Iterator[Lined]:
    words = [word for paragraph in paragraphs for word in paragraph.words]
    numbers: list[int] = []
    line = 0
    for paragraph in paragraphs:
        line, filled = line + 1, len(paragraph.number)
        for index, word in enumerate(paragraph.words):
            size = len(word.text) + 1 + (len(word.number) + 3 if word.number else 0)
            if index and word.space and filled + size > _WIDTH:
                line, filled = line + 1, 0
            filled += size
            numbers.append(line)
    recurrences, starts = Recurrences(words, numbers), [word.places.start for word in words]
    offset = 0
    for paragraph in paragraphs:
        own = range(offset, offset + len(paragraph.words))
        lines = {n: [words[i] for i in run] for n, run in groupby(own, numbers.__getitem__)}
        notes = []
        for note in paragraph.notes:
            at = offset + note.words.start
            first, last = numbers[at], numbers[last_word(starts, note)]
            locus = str(first) if first == last else f"{first}–{last}"
            occurrence = recurrences.occurrence(at, note.lemma)
            notes.append(replace(note, locus=locus, occurrence=occurrence))
        yield Lined(paragraph.number, lines, notes)
        offset = own.stop


def last_word(starts: Sequence[int], note: Note) -> int:
    """Among all the words, given by their first places."""
    return bisect_left(starts, note.places.stop) - 1


def runs_leftward(paragraphs: Sequence[Paragraph]) -> bool:
    return right_to_left("".join(word.text for p in paragraphs[:20] for word in p.words))


def directed(runs: Sequence[Run], leftward: bool) -> Sequence[Run]:
    """With marks that keep the parts of an entry in order, where it is read from the right."""
    if not leftward:
        return runs
    mark = RIGHT_TO_LEFT_MARK
    return [
        Run(mark + run.text + mark, run.face)
        if run in (BRACKET, COLON)
        # A full stop at the end of a Latin term would otherwise go before it.
        else Run(run.text + "\u200e", run.face)
        if run.face in ("term", "siglum", "raised") and not run.text.isdecimal()
        else run
        for run in runs
    ]
