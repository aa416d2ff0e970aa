"""How the stemma in sight stands: whose its root is, and which of a run's claims bear on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, Self

from stemmagui.model.claims import GROUNDS, Claims, Descriptus, Mixture, RootCandidate, Rooting
from stemmagui.model.sigla import listed
from stemmagui.model.stemma import Stemma
from stemmagui.model.wording import counted

FIRM = 90
"""The support from which a group is called firm."""
SETTLED = 95
"""The percentage from which a root is no longer called uncertain."""

_MANNERS = {
    "shift": "by a shift of exemplar",
    "alternation": "by alternation",
    "correction": "by correction throughout",
}


def percent(probability: float) -> str:
    """No inference is sure, however it rounds."""
    return ">99%" if probability > 99.5 else f"{probability:.0f}%"


@dataclass(frozen=True)
class Standing:
    stemma: Stemma
    """As hung, but not collapsed, so that it has every copy that the claims name."""
    chosen: bool = False
    """Whether the editor set the archetype."""
    rooting: Rooting | None = None
    """Only if the top is the inferred root."""
    descripti: tuple[Descriptus, ...] = ()
    mixtures: tuple[Mixture, ...] = ()

    @classmethod
    def of(cls, stemma: Stemma, claims: Claims) -> Self:
        """Of a stemma just as it was inferred."""
        chosen = bool(claims.rooting and "choice" in claims.rooting.grounds)
        rooting = None if chosen else claims.rooting
        return cls(stemma, chosen, rooting, claims.descripti, claims.mixtures)

    @property
    def root(self) -> Literal["inferred", "chosen", "given", "provisional"]:
        if not self.stemma.rooted:
            return "provisional"
        return "chosen" if self.chosen else "inferred" if self.rooting else "given"

    @property
    def uncertain(self) -> bool:
        return bool(self.rooting and self.rooting.probability < SETTLED)

    def detached(self, stemma: Stemma) -> Stemma:
        """To be edited or kept without these claims: an uncertain root must not pass for set."""
        return replace(stemma, rooted=False) if self.uncertain else stemma

    @property
    def root_sentence(self) -> str:
        if self.rooting:
            probability = percent(self.rooting.probability)
            if self.uncertain:
                return f"The root is uncertain: it is inferred with a probability of {probability}."
            return f"The root is inferred, with a probability of {probability}."
        return {
            "chosen": "The place of the archetype is the editor’s choice.",
            "given": "The archetype stands where the drawing has it.",
            "provisional": "The root is not settled, so the orientation is provisional.",
        }[self.root]

    def ground_sentences(self) -> Iterator[str]:
        if not self.rooting:
            return
        grounds = self.rooting.grounds
        if favouring := [GROUNDS[ground] for ground in grounds if grounds[ground] > 1]:
            yield f"For it: {'; '.join(favouring)}."
        else:
            yield "No one kind of evidence speaks clearly for it."
        if opposing := [GROUNDS[ground] for ground in reversed([*grounds]) if grounds[ground] < 1]:
            yield f"Against it: {'; '.join(opposing)}."

    def point(self, root: RootCandidate) -> str:
        """Where a root would be, for a sentence."""
        if root.on_branch:
            below = self.stemma.groups[root.copy]
            above = frozenset(self.stemma.witnesses) - below
            if 0 < len(above) < len(below) > 6:
                return f"between {listed(above, 6)} and the rest"
            return f"on the branch to {listed(below, 6)}"
        if root.copy in self.stemma.lost:
            return f"at {self.named(root.copy)}"
        return f"at {root.copy} itself"

    def rival_sentences(self, most: int = 3) -> Iterator[str]:
        if rivals := self.rooting.rivals[:most] if self.rooting else ():
            told = (f"{self.point(rival)} ({percent(rival.probability)})" for rival in rivals)
            yield f"Otherwise it is {'; or '.join(told)}."

    def named(self, copy: str) -> str:
        if label := self.stemma.label(copy):
            return label
        return f"the lost ancestor of {listed(self.stemma.groups[copy], 4)}"

    def line_of(self, claim: Descriptus) -> str | None:
        """The exemplar's own copy through which the descent is drawn; None if it is not drawn."""
        copies = self.stemma.children.get(claim.exemplar, ())
        return next((name for name in copies if claim.copy in self.stemma.groups[name]), None)

    def is_drawn(self, mixture: Mixture) -> bool:
        ends = mixture.exemplar, mixture.copy
        return any((link.exemplar, link.copy) == ends for link in self.stemma.contamination)

    def descriptus_sentence(self, claim: Descriptus) -> str:
        probability = percent(claim.probability)
        if self.line_of(claim):
            return f"{claim.copy} descends from {claim.exemplar}: probability {probability}."
        return f"{claim.copy} may descend from {claim.exemplar}: {probability}, not drawn."

    def mixture_sentence(self, mixture: Mixture) -> str:
        kind = "Contamination" if self.is_drawn(mixture) else "Suspected, and not drawn"
        return (
            f"{kind}: {self.named(mixture.exemplar)} → {self.named(mixture.copy)}, "
            f"{_MANNERS[mixture.manner]}, in {mixture.share:.0f}% of the readings in which the two "
            f"exemplars differ ({counted(len(mixture.places), 'place')})."
        )
