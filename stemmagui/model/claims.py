"""What an inferred stemma claims beyond its groups, and how probably. Places count from 0."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Ground = Literal[
    "choice", "verdicts", "edition", "dates", "omissions", "wording", "depth", "contamination"
]

Manner = Literal["shift", "alternation", "correction"]
"""Of using a second exemplar: for one stretch, for several, or reading by reading throughout."""

GROUNDS: Mapping[Ground, str] = {
    "choice": "the editor’s choice",
    "verdicts": "the verdicts on readings",
    "edition": "the editor’s text",
    "dates": "the dates and kinds of the witnesses",
    "omissions": "the direction of omissions and inherited losses",
    "wording": "the usual direction of changes in this tradition",
    "depth": "the witnesses’ distances from it",
    "contamination": "the direction of contamination",
}


@dataclass(frozen=True)
class RootCandidate:
    """A point of the stemma at which the archetype may stand."""

    copy: str
    on_branch: bool
    """Whether it is a lost copy on the link above `copy`, rather than that copy itself."""
    probability: float
    """A percentage."""


@dataclass(frozen=True)
class Question:
    """A place at which to ask “Which is the error?”"""

    start: int
    stop: int
    sides: tuple[tuple[str, ...], tuple[str, ...]]
    """The witnesses of the two readings."""


@dataclass(frozen=True)
class Rooting:
    probability: float
    """That the archetype stands where the stemma has it, as a percentage."""
    rivals: tuple[RootCandidate, ...] = ()
    """The likeliest first."""
    grounds: Mapping[Ground, float] = field(default_factory=dict)
    """The odds that each kind of evidence gives this root against its rivals; strongest first."""
    questions: tuple[Question, ...] = ()
    """The most telling first. There are none once the root is settled."""


@dataclass(frozen=True)
class Descriptus:
    """That one witness descends from another. The stemma draws it only if it is probable."""

    exemplar: str
    copy: str
    probability: float
    """A percentage."""
    shared: tuple[int, ...] = ()
    """For it: the places where the exemplar departs from its source, and the copy follows."""
    mended: tuple[int, ...] = ()
    """Against it: the places where the exemplar has a reading of its own, which the copy lacks."""
    supplied: tuple[tuple[int, int], ...] = ()
    """Against it: the half-open ranges of text that the copy has and the exemplar has lost."""


@dataclass(frozen=True)
class Mixture:
    """That a copy took readings from a second exemplar. The stemma draws it only if it is firm."""

    exemplar: str
    copy: str
    manner: Manner
    share: float
    """The percentage that it took, of the readings in which its two exemplars differ."""
    places: tuple[int, ...]
    """Of those that it took."""
    stretches: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Claims:
    rooting: Rooting | None = None
    descripti: tuple[Descriptus, ...] = ()
    mixtures: tuple[Mixture, ...] = ()
