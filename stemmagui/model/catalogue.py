"""What is known of the witnesses besides their texts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypedDict

WitnessKind = Literal["manuscript", "print", "version", "quotation", "edition", "reconstruction"]

FIRST_YEAR, LAST_YEAR = -4000, 2100
"""The open end of a date such as “ante 1300” or “post 1300”."""


@dataclass(frozen=True)
class Date:
    """The first and the last year in which a witness can have been made; negative for BC."""

    earliest: int
    latest: int
    written: str = ""
    """As the editor gave it, such as "s. XI 3/4"."""

    @property
    def bounds(self) -> tuple[int | None, int | None]:
        """The earliest year and the latest, with None for an open end."""
        return (
            None if self.earliest <= FIRST_YEAR else self.earliest,
            None if self.latest >= LAST_YEAR else self.latest,
        )

    @property
    def middle(self) -> int:
        """The one year that best stands for it: its middle, or its only known end."""
        known = [year for year in self.bounds if year is not None] or [0]
        return sum(known) // len(known)


@dataclass(frozen=True)
class Record:
    """What the catalogue holds on a witness."""

    date: Date | None = None
    kind: WitnessKind = "manuscript"
    shelfmark: str = ""
    note: str = ""


class Entry(TypedDict, total=False):
    """The fields of a record that an editor sets."""

    date: Date | None
    kind: WitnessKind
    shelfmark: str
    note: str


Catalogue = Mapping[str, Record]
"""By siglum. A witness without a record is an undated manuscript."""


@dataclass(frozen=True)
class Cataloguing:
    """What of a source's sigla and catalogue is the editor's own, and so outlasts a reload."""

    sigla: Mapping[str, str] = field(default_factory=dict)
    """For each renamed witness, its siglum in the file and the one in use."""
    entered: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """By the siglum in use, the fields of its record that the editor has set."""
