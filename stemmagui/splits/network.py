"""A weighted system of circular splits."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.distances import Distances
from stemmagui.model.errors import Notice
from stemmagui.model.sigla import natural_key


@dataclass(frozen=True)
class Split:
    witnesses: tuple[str, ...]
    """The smaller side."""
    weight: float


@dataclass(frozen=True, eq=False)
class Network:
    """Split number `s` parts `witnesses[starts[s]:stops[s]]` from the rest; heaviest first."""

    distances: Distances
    """Those that were fitted, in circular order."""
    trust: Floats
    """How much each pair counted, from 0 to 1."""
    starts: Ints
    stops: Ints
    weights: Floats
    fit: float
    """The percentage of the distances' sum of squares that the splits account for."""
    left_out: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()
    measure: str = ""
    """What kind of distance it is, in the editor's words."""

    @property
    def witnesses(self) -> tuple[str, ...]:
        """In circular order."""
        return self.distances.witnesses

    @cached_property
    def splits(self) -> tuple[Split, ...]:
        rank = {siglum: i for i, siglum in enumerate(sorted(self.witnesses, key=natural_key))}
        return tuple(
            Split(tuple(sorted(self.side(split), key=rank.__getitem__)), weight)
            for split, weight in enumerate(self.weights.tolist())
        )

    @cached_property
    def delta(self) -> dict[str, float]:
        """From 0, as in a tree, to 1. A witness that is in no measurable quartet has none."""
        from stemmagui.splits.delta import delta_scores

        scores = zip(self.witnesses, delta_scores(self.distances.values, self.trust), strict=True)
        return {siglum: float(score) for siglum, score in scores if not np.isnan(score)}

    @property
    def mean_delta(self) -> float | None:
        return fmean(self.delta.values()) if self.delta else None

    @cached_property
    def trivial(self) -> Flags:
        """Which splits part just one witness from the rest."""
        return np.isin(self.stops - self.starts, (1, len(self.witnesses) - 1))

    def side(self, split: int) -> tuple[str, ...]:
        """The smaller one."""
        start, stop, sigla = self.starts[split], self.stops[split], self.witnesses
        return (
            sigla[start:stop] if 2 * (stop - start) <= len(sigla) else sigla[stop:] + sigla[:start]
        )

    def split_of(self, group: Collection[str]) -> int | None:
        """The split with this group for a side, witnesses that the network lacks aside."""
        inside = np.array([siglum in group for siglum in self.witnesses])
        if len(arc := np.flatnonzero(inside != inside[0])) and np.ptp(arc) == len(arc) - 1:
            found = np.flatnonzero((self.starts == arc[0]) & (self.stops == arc[-1] + 1))
            return int(found[0]) if len(found) else None
        return None
