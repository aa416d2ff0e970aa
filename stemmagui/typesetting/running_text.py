"""The words as printed, with the editor's signs, in paragraphs and sections."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from stemmagui.model.choices import TextChoice
from stemmagui.model.collation import LACUNA, clean
from stemmagui.typesetting.established import EstablishedText
from stemmagui.typesetting.page import Word

LOST = "***"
_PART = re.compile(r"\D*\d+(?:[-–]\d+)?[a-z]?(?![a-z\d])|\D*\d+|\D+")
_FULL_STOPS = tuple(".!?;؟۔।॥׃։።。")
_PARAGRAPH = 120  # words, after which a text without chapters is broken at the next chance


class RunningText:
    def __init__(self, text: EstablishedText) -> None:
        span = text.places
        self.choices = [choice for choice in text.choices if choice.meets(span)]
        self.lemmata = list(text.readings)
        """What the witnesses are compared with at each place."""
        self.conjectures = [
            range(max(choice.start, span.start), min(choice.stop, span.stop))
            for choice in self.choices
            if choice.kind == "conjecture" and clean(choice.text)
        ]
        worded = (c for c in self.choices if c.kind == "conjecture" and clean(c.text))
        for places, choice in zip(self.conjectures, worded, strict=True):
            rest = [""] * (len(places) - 1)
            self.lemmata[places.start : places.stop] = [clean(choice.text), *rest]

        printed = self._with_signs(text)
        self.starts = [place for place in span if printed[place]] or list(span[:1])
        """The first place of each word."""
        self.span, spelt = span, text.apparatus.spelt
        addresses = _addresses(spelt.loci)
        self.loci = ["".join(addresses[p]) if addresses else spelt.locus(p) for p in self.starts]
        self.paragraphs: dict[int, str] = {}
        """The first word of each, and its number."""
        self.words: list[Word] = []
        stops = {places.start: places.stop for places in self.conjectures}
        tied = {place for tie in text.ties for place in tie}
        before: tuple[str, ...] = ()
        opened = 0
        for index, place in enumerate(self.starts):
            address = (addresses[place] if addresses else ()) or before
            chapter, number = "".join(address[:-1]), address[-1] if address != before else ""
            if not index or chapter != "".join(before[:-1]):
                self.paragraphs[opened := index] = chapter
            elif _is_break(index - opened, bool(number), bool(chapter), self.words[-1].text):
                self.paragraphs[opened := index] = ""
            places, number = range(place, stops.get(place, place + 1)), number.lstrip(" .,:_")
            self.words.append(Word(printed[place] or LOST, places, number, place in tied))
            before = address

    def within(self, places: range) -> range:
        """The words that begin at these places."""
        return range(bisect_left(self.starts, places.start), bisect_left(self.starts, places.stop))

    def anchor(self, places: range) -> range:
        """The words of these places or, if they have none, the word next to them."""
        if words := self.within(places):
            return words
        last = min(max(words.start - 1, 0), len(self.words) - 1)
        return range(last, last + 1)

    def _with_signs(self, text: EstablishedText) -> list[str]:
        printed = list(self.lemmata)
        nowhere = (text.apparatus.spelt.cells == LACUNA).all(axis=0)
        for places in _stretches(nowhere.tolist()):
            if not any(printed[places.start : places.stop]):
                printed[places.start] = LOST
        if text.restored is not None:
            for places in _stretches(np.asarray(text.restored).tolist()):
                _enclose(printed, places, "⟨", "⟩")
        for choice in self.choices:
            if choice.kind == "crux" and not _enclose(printed, choice.places, "†", "†"):
                printed[choice.start] = "†"
            elif signs := _SIGNS.get(emendation(choice, text.readings)):
                _enclose(printed, choice.places, *signs)
        return printed


_SIGNS = {"suppl.": ("⟨", "⟩"), "secl.": ("[", "]")}


def emendation(choice: TextChoice, readings: Sequence[str]) -> str:
    """The term for a conjecture, as it supplies, strikes out or replaces words; else ""."""
    if choice.kind != "conjecture":
        return ""
    if not clean(choice.text):
        return "secl."
    return "coni." if any(readings[choice.start : choice.stop]) else "suppl."


def _stretches(flags: Sequence[bool]) -> Iterator[range]:
    start = 0
    for flag, run in groupby(flags):
        stop = start + len(list(run))
        if flag:
            yield range(start, stop)
        start = stop


def _enclose(printed: list[str], places: range, opening: str, closing: str) -> bool:
    if worded := [place for place in places if printed[place]]:
        printed[worded[0]] = opening + printed[worded[0]]
        last = printed[worded[-1]]
        word = last.rstrip(".,;:!?·")
        printed[worded[-1]] = word + closing + last[len(word) :]
    return bool(worded)


def _addresses(loci: Sequence[str]) -> list[tuple[str, ...]]:
    """Each locus in its parts, such as chapter and verse, without the number of the word."""
    parts = {locus: tuple(_PART.findall(clean(locus))) for locus in set(loci)}
    if 2 * len(parts) > sum(map(bool, loci)):
        parts = {locus: address[:-1] for locus, address in parts.items()}
    return [parts[locus] for locus in loci] if any(parts.values()) else []


def _is_break(length: int, numbered: bool, in_chapter: bool, before: str) -> bool:
    """A paragraph that has grown long ends with a sentence, or else a section, or else anywhere."""
    usual = _PARAGRAPH * (3 if in_chapter else 1)
    if length < usual:
        return False
    return before.endswith(_FULL_STOPS) or (numbered and length > 1.5 * usual) or length > 3 * usual
