"""What an editor puts in the text. Unlike a verdict, it has no say in the stemma."""

from dataclasses import dataclass
from typing import Literal

from stemmagui.model.collation import Collation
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

    def displaces(self, other: "TextChoice") -> bool:
        """A place has one text, and one note beside it."""
        overlap = self.start < other.stop and other.start < self.stop
        return overlap and (self.kind == "note") == (other.kind == "note")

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
