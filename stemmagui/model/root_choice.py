"""The point from which the editor hangs the stemma, remembered by the witnesses around it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from stemmagui.model.arrays import Ints
from stemmagui.model.stemma import Stemma


@dataclass(frozen=True)
class RootChoice:
    copy: str
    """A lost copy's name means little in another stemma, and serves only to break ties."""
    sides: tuple[tuple[str, ...], ...]
    """The groups into which the witnesses fall at this point."""
    archetype: bool
    on_branch: bool = False
    """Whether the point is a new lost copy on the link above `copy`."""

    @classmethod
    def at(cls, stemma: Stemma, copy: str, archetype: bool, on_branch: bool = False) -> Self:
        hung = stemma.rooted_at(copy, on_branch)
        top = next(name for name in hung.tops if copy == name or copy in hung.children[name])
        groups = [hung.groups[child] for child in hung.children[top]]
        if top not in hung.lost:
            groups.append(frozenset([top]))
        sides = tuple(sorted(tuple(sorted(group)) for group in groups if group))
        return cls(copy, sides, archetype, top != copy)

    def hang(self, stemma: Stemma) -> Stemma:
        """Any stemma of much the same witnesses, hung from its point most like this one."""
        return replace(stemma.rooted_at(*self.point(stemma)), rooted=self.archetype)

    def point(self, stemma: Stemma) -> tuple[str, bool]:
        """The copy, and whether the point is on the link above it."""
        if not self.on_branch and (self.copy,) in self.sides and self.copy in stemma.witnesses:
            return self.copy, False
        return self._nearest(stemma)

    def _nearest(self, stemma: Stemma) -> tuple[str, bool]:
        """The point that parts, and keeps together, most nearly the same pairs of witnesses."""
        side_of = {siglum: side for side, group in enumerate(self.sides) for siglum in group}
        below = {name: np.zeros(len(self.sides), np.int64) for name in stemma.copies}
        for name in reversed(stemma.top_down):
            if name in side_of:
                below[name][side_of[name]] += 1
            if link := stemma.link_above.get(name):
                below[link.exemplar] += below[name]
        everyone = np.sum([below[top] for top in stemma.tops], axis=0)
        ranks = {}
        for name in stemma.copies:
            above = _misfit(everyone - below[name])
            around = above + sum(_misfit(below[child]) for child in stemma.children[name])
            ranks[name, False] = (around, self.on_branch, name != self.copy)
            if self.on_branch and name in stemma.link_above:
                ranks[name, True] = (above + _misfit(below[name]), False, name != self.copy)
        return min(ranks, key=ranks.__getitem__)


def _misfit(counts: Ints) -> int:
    """Twice the pairs that a group joins wrongly less those it joins rightly, by side counts."""
    size = int(counts.sum())
    return size * (size - 1) - 2 * int(counts @ (counts - 1))
