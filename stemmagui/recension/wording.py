"""A text as it is read: the copy's words, with what the editor and the stemma have to say."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from stemmagui.recension.texts import CopyText, Recension

Standing = Literal["plain", "undecided", "chosen", "conjecture", "crux", "restored", "lost"]

_SIGNS: dict[Standing, str] = {"crux": "†{}†", "restored": "⟨{}⟩", "lost": "[…]"}


class Phrase(NamedTuple):
    places: range
    words: str
    standing: Standing

    @property
    def printed(self) -> str:
        return _SIGNS.get(self.standing, "{}").format(self.words) if self.shows else ""

    @property
    def shows(self) -> bool:
        return bool(self.words) or self.standing in ("crux", "lost")


def phrases(recension: Recension, text: CopyText, places: range) -> Iterator[Phrase]:
    """A place each, except that whatever stands between signs, or is conjectured, is one phrase.

    The archetype's text is the edition's, and so has the conjectures and cruces.
    """
    marks: dict[int, tuple[Standing, int, str | None]] = {}
    if text is recension.archetype:
        marks = _marks(recension, places)

    def mark(place: int) -> tuple[Standing, int, str | None]:
        if place in marks:
            return marks[place]
        if text.lost[place] or text.restored[place]:
            return "lost" if text.lost[place] else "restored", 0, None
        return "plain", place, None

    for (standing, _, instead), run in groupby(places, mark):
        here = list(run)
        words = " ".join(filter(None, text.readings[here[0] : here[-1] + 1]))
        yield Phrase(range(here[0], here[-1] + 1), words if instead is None else instead, standing)


def running_text(recension: Recension, text: CopyText, places: range) -> str:
    return " ".join(phrase.printed for phrase in phrases(recension, text, places) if phrase.shows)


def edited(recension: Recension) -> CopyText:
    """The archetype's text with the editor's conjectures, each at the first of its places."""
    text = recension.archetype
    readings, certainty = list(text.readings), text.certainty.copy()
    for place, (standing, first, words) in _marks(recension, range(len(readings))).items():
        if standing == "conjecture":
            readings[place], certainty[place] = (words or "") * (place == first), 100
    return CopyText(text.name, tuple(readings), certainty, text.restored, text.lost)


def _marks(recension: Recension, places: range) -> dict[int, tuple[Standing, int, str | None]]:
    """For each marked place: how it stands, a number that its phrase shares, and other words."""
    marks: dict[int, tuple[Standing, int, str | None]] = {}
    for passage in recension.undecided:
        if passage.start < places.stop and places.start < passage.stop:
            marks |= {place: ("undecided", place, None) for place in passage}
    for place in places:
        if recension.chosen[place]:
            marks[place] = "chosen", place, None
        elif place in recension.emended:
            marks[place] = "conjecture", place, recension.emended[place]
        elif recension.corrupt[place]:
            marks[place] = "crux", -1, None
    for choice in recension.choices:
        if choice.kind == "conjecture":
            marks |= dict.fromkeys(choice.places, ("conjecture", choice.start, choice.text))
        elif choice.kind == "crux":
            marks |= dict.fromkeys(choice.places, ("crux", choice.start, None))
    return marks
