"""The editor's decisions about the text. They change what the methods are given."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

from stemmagui.model.collation import Collation
from stemmagui.model.sigla import listed
from stemmagui.model.wording import quoted
from stemmagui.readings.apparatus import locus_of

Kind = Literal[
    "lacuna",
    "omission",
    "left",
    "right",
    "join",
    "split",
    "exclude",
    "same",
    "trivial",
    "significant",
]

MOVES: tuple[Kind, ...] = ("left", "right", "join")

_WORDING: dict[Kind, str] = {
    "lacuna": "the gaps of {who} at {where} are lacunae",
    "omission": "the gaps of {who} at {where} are omissions",
    "left": "the words of {who} at {where} are shifted one place back",
    "right": "the words of {who} at {where} are shifted one place on",
    "join": "the cells of {who} at {where} are joined",
    "split": "{who} is split where it changes exemplar, at {where}",
    "exclude": "the text of {who} at {where} is left out",
    "same": "{what} are the same reading at {where}",
    "trivial": "the variation at {where} is trivial",
    "significant": "the variation at {where} is significant",
}


@dataclass(frozen=True)
class Decision:
    """One judgement on the places from `start` up to, but without, `stop`."""

    kind: Kind
    start: int
    stop: int
    witnesses: tuple[str, ...] = ()
    """Whom it concerns; empty for everyone."""
    readings: tuple[str, ...] = ()
    """The readings held to be the same, "" for an omission. The first stands for the rest."""

    @property
    def places(self) -> range:
        return range(self.start, self.stop)

    @property
    def parts(self) -> tuple[str, ...]:
        """The sigla of the two witnesses that a split makes."""
        split = self.witnesses if self.kind == "split" else ()
        return tuple(f"{siglum}/{part}" for siglum in split for part in (1, 2))

    def fits(self, places: int) -> bool:
        """Whether it makes sense in a collation of this many places."""
        return 0 <= self.start < self.stop <= places and bool(self.readings) == (
            self.kind == "same"
        )

    def describe(self, collation: Collation) -> str:
        """A clause that can stand in a sentence."""
        return _WORDING[self.kind].format(
            who=listed(self.witnesses) or "all witnesses",
            where=locus_of(collation, self.places),
            what=" and ".join(map(quoted, self.readings)),
        )


@dataclass(frozen=True)
class Judgements:
    excluded_witnesses: frozenset[str] = frozenset()
    layers: frozenset[str] = frozenset()
    """The source's other layers that count as witnesses of their own."""
    decisions: tuple[Decision, ...] = ()
    """In the order in which they were taken."""

    @property
    def excluded_passages(self) -> list[Decision]:
        return [decision for decision in self.decisions if decision.kind == "exclude"]

    def without(self, withdrawn: Iterable[int]) -> Self:
        """Withdraw the decisions at these positions, and with a split all about its parts."""
        positions, gone, kept = set(withdrawn), set[str](), []
        for position, decision in enumerate(self.decisions):
            left = tuple(siglum for siglum in decision.witnesses if siglum not in gone)
            if position in positions or (decision.witnesses and not left):
                gone.update(decision.parts)
            else:
                kept.append(replace(decision, witnesses=left))
        return replace(
            self, excluded_witnesses=self.excluded_witnesses - gone, decisions=tuple(kept)
        )

    def with_passage_included(self, places: range) -> Self:
        """Cut these places out of every excluded passage."""
        kept = []
        for decision in self.decisions:
            if decision.kind == "exclude":
                before = replace(decision, stop=min(decision.stop, places.start))
                after = replace(decision, start=max(decision.start, places.stop))
                kept += [piece for piece in (before, after) if piece.places]
            else:
                kept.append(decision)
        return replace(self, decisions=tuple(kept))
