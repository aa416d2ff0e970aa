"""What an editor holds about the readings at a place."""

from dataclasses import dataclass

from stemmagui.model.collation import Collation
from stemmagui.model.wording import quoted


@dataclass(frozen=True)
class Verdict:
    place: int
    reading: str
    """As some witness spells it; empty for an omission."""
    original: bool
    """Otherwise it is an error."""

    def describe(self, collation: Collation) -> str:
        found = "original" if self.original else "an error"
        return f"{quoted(self.reading)} at {collation.locus(self.place)} is {found}"


@dataclass(frozen=True)
class Relation:
    """Readings that a file's editor holds to be one, such as two spellings."""

    place: int
    readings: tuple[str, ...]
    """As witnesses spell them, "" for an omission. The first stands for the rest."""
    kind: str
    """In the file's own word, such as "orthographic"."""
