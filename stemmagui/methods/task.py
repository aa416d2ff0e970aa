"""What a method is given and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from stemmagui.model.arrays import Ints
from stemmagui.model.catalogue import Catalogue
from stemmagui.model.claims import Claims
from stemmagui.model.collation import Collation
from stemmagui.model.distances import Distances
from stemmagui.model.errors import Notice
from stemmagui.model.root_choice import RootChoice
from stemmagui.model.stemma import Stemma
from stemmagui.model.verdicts import Verdict
from stemmagui.runtime.job import Job


@dataclass(frozen=True)
class Task:
    """Three or more witnesses, no two identical, in an order that their texts alone decide.

    A method that breaks ties by position, never by siglum, therefore gives the same stemma
    however the columns were ordered or named.
    """

    collation: Collation
    """Normalised and, if the recipe says so, imputed."""
    original: Collation
    """The same witnesses and places as the scribes spelt them."""
    seed: int = 0
    job: Job = field(default_factory=Job)
    compressor: str | None = None
    preview: Callable[[Stemma], None] = lambda _: None
    """Takes a first stemma, to be shown while the rest is worked out."""
    catalogue: Catalogue = field(default_factory=dict)
    edition: Collation | None = None
    verdicts: tuple[Verdict, ...] = ()
    archetype: RootChoice | None = None
    """These four are the editor's knowledge, as in `Source`. They bear on the root alone."""

    def select(self, rows: Ints) -> Self:
        if len(rows) == len(self.collation.witnesses):
            return self
        return replace(
            self, collation=self.collation.select(rows), original=self.original.select(rows)
        )


@dataclass(frozen=True)
class Inference:
    """One connected stemma of all the task's witnesses, and what was learnt on the way."""

    stemma: Stemma
    measures: Mapping[str, float] = field(default_factory=dict)
    """`quartet_score`, `length`, `stability` (a percentage) and the like."""
    notices: tuple[Notice, ...] = ()
    placements: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For each fragment, the copies it might hang from, with a percentage for each."""
    distances: Distances | None = None
    claims: Claims = field(default_factory=Claims)
