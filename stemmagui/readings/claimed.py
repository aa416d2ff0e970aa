"""The readings behind what a run claims or asks, as the apparatus has them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from stemmagui.model.claims import Question
from stemmagui.model.collation import LACUNA
from stemmagui.model.verdicts import Verdict
from stemmagui.readings.apparatus import Apparatus, Reading
from stemmagui.readings.evidence import Finding

_REACH = 8


def findings_at(
    apparatus: Apparatus, places: Sequence[int], group: Collection[str]
) -> tuple[Finding, ...]:
    """What most of the group read at each of the places at which any of them is extant."""
    sigla = apparatus.compared.witnesses
    rows = [row for row, siglum in enumerate(sigla) if siglum in group]
    found = []
    for place, states in zip(
        places, apparatus.compared.states[np.ix_(rows, places)].T, strict=True
    ):
        if len(extant := states[states >= 0]):
            row = rows[int(np.argmax(states == np.bincount(extant).argmax()))]
            found.append(Finding(range(place, place + 1), sigla[row], 0, False))
    return tuple(found)


def partings(apparatus: Apparatus, starts: Sequence[int], one: str, other: str) -> list[int]:
    """Where two witnesses first differ in each variant, which may begin with words they share."""
    spelt = apparatus.spelt
    own, theirs = (spelt.cells[spelt.witnesses.index(siglum)] for siglum in (one, other))
    differing = (own != theirs) & (own != LACUNA) & (theirs != LACUNA)
    return sorted({start + int(differing[start : start + _REACH].argmax()) for start in starts})


@dataclass(frozen=True)
class Dilemma:
    """Two readings, of which one is the error."""

    places: range
    readings: tuple[Reading, Reading]
    verdicts: tuple[Verdict, Verdict]
    """That the first is, or that the second is. A passage counts once, where the two part."""


def dilemma(apparatus: Apparatus, question: Question) -> Dilemma | None:
    """None if the two sides do not differ in words that can be shown."""
    places = range(question.start, question.stop)
    for place in places:
        if here := _opposed(apparatus.readings(place), question):
            one, other = (Verdict(place, reading.words, original=False) for reading in here)
            if whole := _opposed(apparatus.readings(places), question):
                return Dilemma(places, whole, (one, other))
            return Dilemma(range(place, place + 1), here, (one, other))
    return None


def _opposed(readings: Sequence[Reading], question: Question) -> tuple[Reading, Reading] | None:
    def commonest(side: Collection[str]) -> Reading | None:
        held = {reading: len(set(side).intersection(reading.witnesses)) for reading in readings}
        return max(filter(held.get, held), key=held.__getitem__, default=None)

    one, other = map(commonest, question.sides)
    return (one, other) if one and other and one != other else None
