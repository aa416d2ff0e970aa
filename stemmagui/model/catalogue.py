"""What is known of the witnesses besides their texts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

WitnessKind = Literal["manuscript", "print", "version", "quotation", "edition", "reconstruction"]


@dataclass(frozen=True)
class Date:
    """The first and the last year in which a witness can have been made; negative for BC."""

    earliest: int
    latest: int
    written: str = ""
    """As the editor gave it, such as "s. XI 3/4"."""


@dataclass(frozen=True)
class Record:
    """A witness's entry in the catalogue."""

    date: Date | None = None
    kind: WitnessKind = "manuscript"
    shelfmark: str = ""
    note: str = ""


Catalogue = Mapping[str, Record]
"""By siglum. A witness without an entry is an undated manuscript."""
