"""The editor's decisions about the text. They change what the methods are given."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from stemmagui.model.collation import Collation
from stemmagui.model.sigla import listed
from stemmagui.model.wording import quoted
from stemmagui.readings.apparatus import locus_of

DecisionKind = Literal[
    "lacuna",
    "omission",
    "left",
    "right",
    "join",
    "divide",
    "correct",
    "split",
    "exclude",
    "same",
    "trivial",
    "significant",
    "passage",
]

MOVES: tuple[DecisionKind, ...] = ("left", "right", "join")
_ON_PASSAGES: tuple[DecisionKind, ...] = ("exclude", "trivial", "significant", "passage")

_WORDING: dict[DecisionKind, str] = {
    "lacuna": "the gaps of {who} at {where} are lacunae",
    "omission": "the gaps of {who} at {where} are omissions",
    "left": "the words of {who} at {where} are shifted one place back",
    "right": "the words of {who} at {where} are shifted one place on",
    "join": "the cells of {who} at {where} are joined",
    "divide": "the cells at {where} are split as {cuts}{added}",
    "correct": "the text of {who} at {where} is corrected from {old} to {new}",
    "split": "{who} is split where it changes exemplar, at {where}",
    "exclude": "the text of {who} at {where} is left out",
    "same": "{what} are the same reading at {where}",
    "trivial": "the variation at {where} is trivial",
    "significant": "the variation at {where} is significant",
    "passage": "only the passage {where} is analysed",
}


@dataclass(frozen=True)
class Decision:
    """One judgement on the places from `start` up to, but without, `stop`."""

    kind: DecisionKind
    start: int
    stop: int
    witnesses: tuple[str, ...] = ()
    """Whom it concerns; empty for everyone."""
    readings: tuple[str, ...] = ()
    """The readings held to be the same, "" for an omission; the first stands for the rest.
    Or a word, "" for none, and its correction."""
    cuts: tuple[tuple[str, str], ...] = ()
    """Each reading that is divided: what stays at the first place, and what goes to the last."""
    adds_place: bool = False
    """Whether that last place is a new one, which the source lacks."""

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
        return (
            0 <= self.start < self.stop <= places
            and bool(self.readings) == (self.kind in ("same", "correct"))
            and (self.kind != "correct" or len(self.readings) == 2)
            and bool(self.cuts) == (self.kind == "divide")
            and (len(self.places) > 1 if self.cuts else not self.adds_place)
        )

    def cut_of(self, reading: str) -> tuple[str, str] | None:
        """How this reading is divided, if it is."""
        spaced = (cut for cut in self.cuts if " ".join(cut).strip() == reading)
        return next(spaced, None) or next((c for c in self.cuts if "".join(c) == reading), None)

    def with_place(self, added: int) -> Self:
        """Renumbered. What holds for a passage holds for both parts of its last cell."""
        grows = self.stop > added or (self.stop == added and self.kind in _ON_PASSAGES)
        return replace(self, start=self.start + (self.start >= added), stop=self.stop + grows)

    def without_places(self, removed: Sequence[int]) -> Self:
        """Renumbered, for places in ascending order."""
        start, stop = (place - bisect_left(removed, place) for place in (self.start, self.stop))
        return replace(self, start=start, stop=stop) if removed else self

    def describe(self, collation: Collation) -> str:
        """A clause that can stand in a sentence."""
        old, new = (self.readings or ("",))[0], (self.readings or ("",))[-1]
        return _WORDING[self.kind].format(
            who=listed(self.witnesses) or "all witnesses",
            where=locus_of(collation, self.places),
            what=" and ".join(map(quoted, self.readings)),
            old=quoted(old) if old else "no word",
            new=quoted(new) if new else "an omission",
            cuts=" and ".join(quoted(" | ".join(cut).strip()) for cut in self.cuts),
            added=", which adds a place" * self.adds_place,
        )


@dataclass(frozen=True)
class Judgements:
    excluded_witnesses: frozenset[str] = frozenset()
    layers: frozenset[str] = frozenset()
    """The source's other layers that count as witnesses of their own."""
    decisions: tuple[Decision, ...] = ()
    """In the order in which they were taken. All count their places with the added ones."""
    switched_off: frozenset[str] = frozenset()
    """The kinds of the file's own judgements that are not followed."""

    @property
    def added_places(self) -> list[int]:
        return sorted(decision.stop - 1 for decision in self.decisions if decision.adds_place)

    @property
    def excluded_passages(self) -> list[Decision]:
        return [decision for decision in self.decisions if decision.kind == "exclude"]

    @property
    def passage(self) -> range | None:
        """The places to which the analysis is confined, if it is."""
        return next((d.places for d in self.decisions if d.kind == "passage"), None)

    def outside_passage(self, places: int) -> tuple[Decision, ...]:
        """The exclusions that the passage amounts to, in a text of so many places."""
        if not (passage := self.passage):
            return ()
        return Decision("exclude", 0, passage.start), Decision("exclude", passage.stop, places)

    def with_passage(self, places: range | None) -> Self:
        """In place of any earlier one; None is the whole text."""
        others = tuple(decision for decision in self.decisions if decision.kind != "passage")
        own = (Decision("passage", places.start, places.stop),) if places else ()
        return replace(self, decisions=others + own)

    def with_decision(self, decision: Decision) -> Self:
        earlier = self.decisions
        if decision.adds_place:
            earlier = tuple(taken.with_place(decision.stop - 1) for taken in earlier)
        return replace(self, decisions=(*earlier, decision))

    def without(self, withdrawn: Iterable[int]) -> tuple[Self, list[int]]:
        """Withdraw the decisions at these positions, and tell which places go with them.

        With a split witness goes all about its parts, and with an added place all about that.
        """
        positions, gone, removed, kept = set(withdrawn), set[str](), list[int](), []
        for position, decision in enumerate(self.decisions):
            left = tuple(siglum for siglum in decision.witnesses if siglum not in gone)
            ends = {decision.start, decision.stop - 1}
            uprooted = (decision.cuts or decision.parts) and not ends.isdisjoint(removed)
            if position in positions or (decision.witnesses and not left) or uprooted:
                gone.update(decision.parts)
                removed += [decision.stop - 1] * decision.adds_place
            else:
                kept.append(replace(decision, witnesses=left))
        removed.sort()
        renumbered = (decision.without_places(removed) for decision in kept)
        decisions = tuple(decision for decision in renumbered if decision.places)
        excluded = self.excluded_witnesses - gone
        return replace(self, excluded_witnesses=excluded, decisions=decisions), removed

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
