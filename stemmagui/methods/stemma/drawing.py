"""Turns a fitted binary tree into a stemma."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from stemmagui.methods.stemma.contamination import Shift
from stemmagui.methods.stemma.copies import Care, count_copies
from stemmagui.methods.stemma.likelihood import Fit
from stemmagui.model.arrays import Flags
from stemmagui.model.collation import Collation
from stemmagui.model.stemma import Link, Stemma, lost_names

_FRAGMENT = 0.5  # of what the fullest witnesses have


def fragments_of(collation: Collation) -> Flags:
    """Too little of these survives to call them anyone's exemplar."""
    fragments: Flags = collation.coverage < _FRAGMENT * np.quantile(collation.coverage, 0.9)
    return fragments


class Drawing:
    """The leaves are the witnesses, then the text that each shift borrowed."""

    def __init__(
        self,
        fit: Fit,
        care: Care,
        collation: Collation,
        shifts: Sequence[Shift] = (),
        taken: Sequence[str] = (),
    ) -> None:
        """No lost copy is given a name that is `taken`."""
        witnesses = collation.witnesses
        self.fit, self._witnesses, self._shifts = fit, witnesses, shifts
        n = len(witnesses)
        self._borrowed = range(n, n + len(shifts))
        self.fragments = np.flatnonzero(fragments_of(collation)).tolist()
        self._contaminated = list(map(self._source_of, shifts, self._borrowed))
        kept = np.zeros(len(fit.lengths), np.bool_)
        kept[[*self.fragments, *self._borrowed]] = True
        kept[[branch for branch, _ in self._contaminated]] = True
        self._copies = count_copies(fit, care, kept)
        self._fresh = lost_names({*witnesses, *taken})
        self.names = self._named()
        """For each node, the copy that it has become part of."""
        self.stemma = self._drawn()

    def _source_of(self, shift: Shift, borrowed: int) -> tuple[int, int]:
        """The branch that cuts the group off from its borrowed text, and its node by the group."""
        below, n = self.fit.below, len(self._witnesses)
        sides, group = (below ^ below[:, [borrowed]])[:, :n], shift.group[:n]
        likeness = (sides & group).sum(axis=1) / (sides | group).sum(axis=1)
        branch = int(likeness.argmax())
        return branch, int(self.fit.parents[branch]) if below[branch, borrowed] else branch

    def _named(self) -> list[str]:
        parents, (top, *others) = self.fit.parents.tolist(), self.fit.order.tolist()
        head = list(range(len(parents)))
        for node in others:
            head[node] = node if self._copies[node] else head[parents[node]]
        names = {head[leaf]: siglum for leaf, siglum in enumerate(self._witnesses)}
        names |= dict.fromkeys(self._borrowed, "")
        for node in (top, *others):
            if head[node] not in names:
                names[node] = next(self._fresh)
        return [names[node] for node in head]

    def _drawn(self) -> Stemma:
        fit, names = self.fit, self.names
        descent: list[Link] = []
        for node in fit.order[1:].tolist():
            if (copies := int(self._copies[node])) and node not in self._borrowed:
                between = [next(self._fresh) for _ in range(copies - 1)]
                line = [names[fit.parents[node]], *between, names[node]]
                length = round(float(fit.lengths[node]) / copies, 2)
                descent += [Link(*ends, length=length) for ends in pairwise(line)]
        extant = set(self._witnesses)
        ends = (end for link in descent for end in (link.exemplar, link.copy))
        lost = {name: "" for name in ends if name not in extant}
        return Stemma(tuple(self._witnesses), lost, tuple(descent), self._contamination(descent))

    def _contamination(self, descent: list[Link]) -> tuple[Link, ...]:
        joined = {frozenset((link.exemplar, link.copy)) for link in descent}
        stretches: dict[tuple[str, str], list[tuple[int, int]]] = {}
        sources = [self.fit.parents[leaf] for leaf in self._borrowed]
        for shift, source, (_, node) in zip(self._shifts, sources, self._contaminated, strict=True):
            ends = self.names[source], self.names[node]
            if ends[0] != ends[1] and frozenset(ends) not in joined and ends[::-1] not in stretches:
                stretches.setdefault(ends, []).append((shift.start, shift.stop))
        return tuple(Link(*ends, stretches=tuple(sorted(s))) for ends, s in stretches.items())
