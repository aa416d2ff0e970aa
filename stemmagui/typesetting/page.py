"""A stretch of the text with its entries, as every writer and the window receive it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Face = Literal["words", "term", "siglum", "raised", "sign", "note"]
"""The text's own words; the editor's Latin, in italics; sigla; a hand's mark or a number above
the line; brackets, colons and spaces; the editor's note."""

_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Run(NamedTuple):
    text: str
    face: Face = "words"

    def __str__(self) -> str:
        if self.face != "raised":
            return self.text
        return self.text.translate(_RAISED_DIGITS) if self.text.isdecimal() else f"({self.text})"


SPACE, BRACKET, COLON = Run(" ", "sign"), Run("] ", "sign"), Run(" : ", "sign")


class Word(NamedTuple):
    """What is printed at a place, or for a conjecture at several, with its daggers or brackets."""

    text: str
    places: range
    number: str = ""
    """Of the section or verse that begins with it."""
    tied: bool = False

    @property
    def space(self) -> str:
        """What goes before it: nothing, if it is a stop or a comma with a place of its own."""
        return " " if self.number or self.text.strip(".,;:!?·،؛؟") else ""


@dataclass(frozen=True)
class Note:
    """An entry of the apparatus, ready to print: `lemma`, a bracket, and `body`."""

    places: range
    words: range
    """Which words of its paragraph it belongs to. A long one goes on into the next paragraph."""
    locus: str
    lemma: tuple[Run, ...]
    """The words, or the first of them, an ellipsis and the last."""
    body: tuple[Run, ...]
    occurrence: int = 0
    """Which one is meant, from 1, where the lemma's first words recur under the same locus."""

    @property
    def runs(self) -> tuple[Run, ...]:
        mark = [Run(str(self.occurrence), "raised")] if self.occurrence else []
        return (self.lemma[0], *mark, *self.lemma[1:], BRACKET, *self.body)

    def __str__(self) -> str:
        return "".join(map(str, self.runs))


@dataclass(frozen=True)
class Paragraph:
    number: str
    """Of the chapter that begins with it, or ""."""
    words: tuple[Word, ...]
    notes: tuple[Note, ...]
    """By their first word, the longer first. They may overlap."""
