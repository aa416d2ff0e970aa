"""What an editor puts in the text. Unlike a verdict, it has no say in the stemma."""

from dataclasses import dataclass
from typing import Literal

from stemmagui.model.collation import Collation
from stemmagui.model.verdicts import Verdict
from stemmagui.model.wording import quoted

ChoiceKind = Literal["reading", "conjecture", "crux", "note"]


@dataclass(frozen=True)
class TextChoice:
    start: int
    stop: int
    kind: ChoiceKind
    readings: tuple[str, ...] = ()
    """The chosen reading of each place, as a witness spells it; "" for an omission."""
    text: str = ""
    """Of a note or a conjecture. An empty conjecture strikes the words out."""
    author: str = ""
    """Of a conjecture."""

    @property
    def places(self) -> range:
        return range(self.start, self.stop)

    def meets(self, places: range) -> bool:
        return self.start < places.stop and places.start < self.stop

    def defies(self, verdict: Verdict) -> bool:
        if not self.readings or verdict.place not in self.places:
            return False
        return (self.readings[verdict.place - self.start] == verdict.reading) != verdict.original

    def left_by(self, later: "TextChoice") -> list["TextChoice"]:
        """What remains of it. A reading may stand under a crux or conjecture, and notes by all."""
        if "note" in (self.kind, later.kind):
            return [] if (self.kind, self.places) == (later.kind, later.places) else [self]
        if not self.meets(later.places) or self.kind == "reading" != later.kind:
            return [self]
        ends = (self.start, later.start), (later.stop, self.stop)
        return [
            TextChoice(
                start, stop, "reading", self.readings[start - self.start : stop - self.start]
            )
            for start, stop in ends
            if start < stop and self.kind == "reading"
        ]

    def describe(self, collation: Collation) -> str:
        first, last = collation.locus(self.start), collation.locus(self.stop - 1)
        where = first if first == last else f"{first}–{last}"
        match self.kind:
            case "reading":
                return f"the text at {where} has {quoted(' '.join(filter(None, self.readings)))}"
            case "conjecture":
                whose = f" of {self.author}" if self.author else ""
                return f"the text at {where} has {quoted(self.text)}, by a conjecture{whose}"
            case "crux":
                return f"the text at {where} is a crux"
        return f"the note on {where} is {quoted(self.text)}"
