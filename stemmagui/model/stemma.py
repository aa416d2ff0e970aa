"""The family tree of a text."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from math import isnan
from typing import TYPE_CHECKING, Self

from stemmagui.model.arrays import Floats, Ints
from stemmagui.model.errors import StemmaError
from stemmagui.model.limits import MAX_COPIES
from stemmagui.model.sigla import check_distinct, listed

if TYPE_CHECKING:
    import networkx


@dataclass(frozen=True)
class Link:
    """Text passing from an exemplar to a copy."""

    exemplar: str
    copy: str
    support: float | None = None
    """A percentage."""
    length: float | None = None
    stretches: tuple[tuple[int, int], ...] = ()
    """For contamination: the half-open ranges of places taken from this exemplar, if known."""


def lost_names(taken: Container[str]) -> Iterator[str]:
    """Fresh names for lost copies: *1, *2, …"""
    return (name for number in count(1) if (name := f"*{number}") not in taken)


@dataclass(frozen=True)
class Stemma:
    """Extant and lost copies, joined by descent or contamination.

    A copy has at most one link of descent above it; its other exemplars are contamination.
    Inferred stemmata have one top, published ones may have several.
    """

    witnesses: tuple[str, ...]
    lost: Mapping[str, str] = field(default_factory=dict)
    """Each lost copy's unique name, and the label to draw for it, which may be empty."""
    descent: tuple[Link, ...] = ()
    contamination: tuple[Link, ...] = ()
    rooted: bool = False
    """Whether the top is held to be the archetype, or the orientation is provisional."""

    def __post_init__(self) -> None:
        if len(self.copies) > MAX_COPIES:
            raise StemmaError(f"The stemma is past the limit of {MAX_COPIES:,} copies.")
        check_distinct(self.copies)
        ends = {end for link in self.links for end in (link.exemplar, link.copy)}
        if unknown := ends.difference(self.copies):
            raise StemmaError(f"The stemma links copies that it does not hold: {listed(unknown)}.")
        if len(self.link_above) < len(self.descent):
            raise StemmaError("A copy has two main exemplars; the second is contamination.")
        if circular := set(self.copies).difference(self.top_down):
            raise StemmaError(f"The descent runs in a circle, above {listed(circular)}.")

    @classmethod
    def from_parents(
        cls,
        witnesses: Sequence[str],
        parents: Ints | Sequence[int],
        support: Floats | None = None,
        lengths: Floats | None = None,
    ) -> Self:
        """Build from each node's parent, -1 at the top. The first nodes are the witnesses.

        `support` and `lengths` belong to the link above each node, and are NaN where unknown.
        """

        def value(values: Floats | None, node: int) -> float | None:
            return None if values is None or isnan(values[node]) else float(values[node])

        fresh = lost_names(set(witnesses))
        lost = [next(fresh) for _ in range(len(parents) - len(witnesses))]
        names = [*witnesses, *lost]
        descent = tuple(
            Link(names[parent], names[node], value(support, node), value(lengths, node))
            for node, parent in enumerate(map(int, parents))
            if parent >= 0
        )
        return cls(tuple(witnesses), dict.fromkeys(lost, ""), descent)

    @cached_property
    def copies(self) -> tuple[str, ...]:
        """Every node: the witnesses, then the lost copies."""
        return (*self.witnesses, *self.lost)

    @property
    def links(self) -> tuple[Link, ...]:
        return self.descent + self.contamination

    @cached_property
    def link_above(self) -> Mapping[str, Link]:
        return {link.copy: link for link in self.descent}

    @cached_property
    def children(self) -> Mapping[str, Sequence[str]]:
        children: dict[str, list[str]] = {name: [] for name in self.copies}
        for link in self.descent:
            children[link.exemplar].append(link.copy)
        return children

    @cached_property
    def tops(self) -> tuple[str, ...]:
        """The copies that descend from no other."""
        return tuple(name for name in self.copies if name not in self.link_above)

    @cached_property
    def top_down(self) -> tuple[str, ...]:
        """Every copy, depth first, each after its exemplar."""
        order, waiting = [], list(reversed(self.tops))
        while waiting:
            order.append(name := waiting.pop())
            waiting.extend(reversed(self.children[name]))
        return tuple(order)

    @cached_property
    def groups(self) -> Mapping[str, frozenset[str]]:
        """The witnesses at or below each copy."""
        groups: dict[str, frozenset[str]] = {}
        for name in reversed(self.top_down):
            own = frozenset(() if name in self.lost else (name,))
            groups[name] = own.union(*(groups[child] for child in self.children[name]))
        return groups

    def splits(self, among: Iterable[str] | None = None) -> dict[frozenset[str], str]:
        """The splits with two or more witnesses on each side, and a copy just below each.

        A split is named by the side without the first siglum, whatever the orientation.
        """
        everyone = frozenset(self.witnesses if among is None else among)
        first = min(everyone, default="")
        sides = ((self.groups[link.copy] & everyone, link.copy) for link in self.descent)
        return {
            everyone - side if first in side else side: name
            for side, name in sides
            if 2 <= len(side) <= len(everyone) - 2
        }

    @cached_property
    def graph(self) -> "networkx.DiGraph[str]":
        """The stemma for networkx: nodes have `extant`, edges `contamination`."""
        import networkx  # slow to import, and most commands need none of it

        graph: networkx.DiGraph[str] = networkx.DiGraph()
        graph.add_nodes_from(self.witnesses, extant=True)
        graph.add_nodes_from(self.lost, extant=False)
        for links, second in (self.contamination, True), (self.descent, False):
            graph.add_edges_from(((k.exemplar, k.copy) for k in links), contamination=second)
        networkx.freeze(graph)
        return graph

    def label(self, name: str) -> str:
        """What to draw for a copy."""
        return self.lost.get(name, name)

    def hung_from(self, top: str) -> Self:
        """The same links with `top` uppermost. Support and length stay with their split."""
        turned = set()
        while top in self.link_above:
            turned.add(top)
            top = self.link_above[top].exemplar
        descent = tuple(
            replace(link, exemplar=link.copy, copy=link.exemplar) if link.copy in turned else link
            for link in self.descent
        )
        return replace(self, descent=descent)

    def rooted_at(self, copy: str, on_branch: bool = False) -> Self:
        """Hung from a copy, or from a new one halfway along the link above it."""
        link = self.link_above.get(copy)
        if link is None or not on_branch:
            return self.hung_from(copy)
        new = next(lost_names(self.copies))
        half = replace(link, length=None if link.length is None else link.length / 2)
        halves = replace(half, copy=new), replace(half, exemplar=new)
        descent = (piece for old in self.descent for piece in (halves if old is link else [old]))
        return replace(self, lost={**self.lost, new: ""}, descent=tuple(descent)).hung_from(new)

    def centred(self) -> Self:
        """Hung from the copy that divides the witnesses most evenly: a provisional top."""
        top = self.tops[0]
        half = len(self.groups[top]) / 2
        while heavy := [name for name in self.children[top] if len(self.groups[name]) > half]:
            top = heavy[0]
        return self.hung_from(top)

    def without_branches(self, copies: Iterable[str]) -> Self:
        """Dissolve the groups below these copies: their children pass to the exemplar above.

        A lost copy then vanishes, and a witness stays as one more child.
        """
        dissolved = set(copies).intersection(self.link_above)
        heir: dict[str, str] = {}
        for name in self.top_down:
            heir[name] = heir[self.link_above[name].exemplar] if name in dissolved else name
        gone = dissolved.intersection(self.lost)
        descent = tuple(
            replace(
                link,
                exemplar=heir[link.exemplar],
                support=None if link.copy in dissolved else link.support,
            )
            for link in self.descent
            if link.copy not in gone
        )
        joined = {frozenset((link.exemplar, link.copy)) for link in descent}
        contamination = []
        for link in self.contamination:
            ends = [heir[end] if end in gone else end for end in (link.exemplar, link.copy)]
            if len(pair := frozenset(ends)) == 2 and pair not in joined:
                joined.add(pair)
                contamination.append(replace(link, exemplar=ends[0], copy=ends[1]))
        lost = {name: label for name, label in self.lost.items() if name not in gone}
        return replace(self, lost=lost, descent=descent, contamination=tuple(contamination))

    def collapsed(self, least_support: float) -> Self:
        """Without the groups whose support is below this percentage."""
        return self.without_branches(
            link.copy
            for link in self.descent
            if link.support is not None
            and link.support < least_support
            and self.children[link.copy]
        )
