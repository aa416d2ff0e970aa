"""An apparatus as the file states it, before any siglum is resolved."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from stemmagui.formats.markup import Element

# Whether each marker makes a witness extant from there on.
MARKERS = {"witStart": True, "lacunaEnd": True, "witEnd": False, "lacunaStart": False}
CODED = "coded-states"
"""The type of an <ab> whose readings are state codes."""


class Passage(NamedTuple):
    words: str
    locus: str
    edited: str | None = None
    """The editor's words, if they are not the scribes'."""


Citation = str
"""A pointer to a siglum and then, if the reading is one hand's only, a space and its label."""


def in_hand(citation: Citation, label: str) -> Citation:
    """The citation narrowed to a hand such as "a.c.", unless it already is to one."""
    return citation if has_hand(citation) else f"{citation} {label}"


def has_hand(citation: Citation) -> bool:
    return " " in citation


@dataclass(eq=False, slots=True)
class EncodedReading:
    citations: list[Citation]
    parts: list["Passage | EncodedEntry"] = field(default_factory=list)
    markers: list[str] = field(default_factory=list)
    names: tuple[str, ...] = ()
    """By which a witDetail may point here."""
    lost: bool = False
    conjecture: bool = False
    """Whether no witness may inherit it."""
    edited: str | None = None
    """The editor's form of its first passage, if that is not the scribes'."""
    labels: str = ""
    """Its type, its cause and its analyses, and those of its entry."""
    group: Element | None = None
    literal: bool = False
    """Whether its words are marked up as words, and so hold no shorthand."""
    options: list["EncodedReading"] = field(default_factory=list)
    """The readings between which its witnesses cannot be decided."""
    sequence: float | None = None
    """Its rank among the successive readings of one manuscript."""

    @property
    def text(self) -> str:
        """Its words, with the lemma of each entry nested in it."""
        if len(self.parts) == 1 and isinstance(only := self.parts[0], Passage):
            return only.words
        texts = (part.words if isinstance(part, Passage) else part.text for part in self.parts)
        return " ".join(filter(None, texts))

    @property
    def only_marks(self) -> bool:
        return bool(self.markers) and not self.parts

    @property
    def entries(self) -> list["EncodedEntry"]:
        return [part for part in self.parts if isinstance(part, EncodedEntry)]


@dataclass(eq=False, slots=True)
class EncodedEntry:
    readings: list[EncodedReading]
    lemma: EncodedReading | None
    locus: str
    line: str
    element: Element | None = None
    reference: str = ""
    """The line or section that it cites."""
    start: str = ""
    """The identifier of the element at which its lemma starts, if it says; `end` likewise."""
    end: str = ""
    position: int | None = None
    """How many parts of the text precede it; None if it stands outside the text."""
    attached: bool = False
    """Whether its lemma stands in the text, and not in the entry alone."""
    span: tuple[int, int] | None = None
    """The parts of the text that its lemma then fills."""
    positive: bool = False
    """Whether its lemma's witnesses are known to be cited, although not on the lemma."""
    marks: list[EncodedReading] = field(default_factory=list)
    """The markers inside its readings that name witnesses of their own."""
    alike: list[tuple[EncodedReading | None, EncodedReading, str]] = field(default_factory=list)
    """A reading, one that counts with it, and the type of variant. None is the text itself."""
    original: EncodedReading | None = None
    errors: list[EncodedReading] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.lemma.text if self.lemma else ""

    @property
    def only_marks(self) -> bool:
        return all(reading.only_marks for reading in self.readings)

    def with_nested(self) -> Iterator["EncodedEntry"]:
        waiting = [self]
        while waiting:
            yield (entry := waiting.pop())
            waiting += [inner for one in entry.readings[::-1] for inner in one.entries[::-1]]


@dataclass
class EncodedApparatus:
    parts: list[Passage | EncodedEntry] = field(default_factory=list)
    """The text, with the entries that stand in the place of their lemmata."""
    attached: list[EncodedEntry] = field(default_factory=list)
    """The entries that point at their lemmata."""
    apart: list[EncodedEntry] = field(default_factory=list)
    """The entries that stand in a note or outside the text, and point at nothing."""
    anchors: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The parts that each element pointed at spans."""

    def entries(self) -> list[EncodedEntry]:
        outer = [part for part in self.parts if isinstance(part, EncodedEntry)] + self.attached
        return [entry for one in outer for entry in one.with_nested()]
