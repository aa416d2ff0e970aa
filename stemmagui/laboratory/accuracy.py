"""How well string metrics find a fragment's true translation: what the laboratory reports."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise, permutations
from typing import Final

import numpy as np

from stemmagui.laboratory.parallel_text import ParallelText
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.wording import counted

Pair = tuple[int, int]
"""The language of a fragment, and the language in which its translation is sought."""

EDGES: Final = (0.01, 0.02, 0.05, 0.1, 0.5, 1, 2, 4)
"""The upper ends of the bins of δ = max(a/b, b/a) − 1, for the lengths a and b."""

# The four ways of choosing the rivals against which a true translation is ranked.
ALL, SAME_BIN, EQUAL, AS_TRANSLATION = range(4)

_Z = 1.959964  # for 95 %


@dataclass(frozen=True)
class Scope:
    """Which fragments are compared, by their lengths."""

    name: str
    title: str
    rivals: int
    bin: int | None = None


SCOPES: Final = (
    Scope("all", "All lengths", ALL),
    *(
        Scope(f"{low} to {high}", f"{low} < δ ≤ {high}".removeprefix("0 < "), SAME_BIN, number)
        for number, (low, high) in enumerate(pairwise((0, *EDGES)))
    ),
    Scope("equal", "Exactly equal lengths", EQUAL),
    Scope("as translation", "Rivals as long as the true match", AS_TRANSLATION),
)


@dataclass(frozen=True)
class Accuracy:
    """In per cent, with its 95 % confidence interval."""

    value: float
    low: float
    high: float
    searches: int
    """Each fragment counts once for each language that it is sought in."""
    comparisons: int
    """Of a true translation with a rival."""

    @property
    def interval(self) -> str:
        return f"{self.low:.2f}–{self.high:.2f}"

    @property
    def basis(self) -> str:
        searches = counted(self.searches, "search", "searches")
        return f"{counted(self.comparisons, 'comparison')} in {searches}"

    def __str__(self) -> str:
        return f"{self.value:.2f} % ({self.interval}), from {self.basis}"


@dataclass(frozen=True, eq=False)
class Findings:
    """The counts behind every figure. Each array begins language × language."""

    text: ParallelText
    """As it was given, not transliterated."""
    transliterated: bool
    bins: Ints
    """The bin of each row's true pair."""
    rivals: Ints
    """For each way of choosing them, each row's number of rivals."""
    beaten: Mapping[str, Ints]
    """For each metric, how many of those lie strictly farther off than the true translation."""

    @property
    def pairs(self) -> list[Pair]:
        return list(permutations(range(len(self.text.languages)), 2))

    def searched(self, scope: Scope, pair: Pair | None = None) -> Flags:
        """The rows whose true pair falls in the scope and has a rival there."""
        at = pair or ...
        searched: Flags = self.rivals[at][..., scope.rivals, :] > 0
        return searched if scope.bin is None else searched & (self.bins[at] == scope.bin)

    def accuracy(
        self, metric: str, scope: Scope = SCOPES[0], pair: Pair | None = None
    ) -> Accuracy | None:
        """For one pair, or over all of them. None where there is nothing to compare."""
        searched = self.searched(scope, pair)
        if not searched.any():
            return None
        rows = searched.shape[-1]
        beaten, rivals = (
            counts[pair or ...][..., scope.rivals, :][searched]
            for counts in (self.beaten[metric], self.rivals)
        )
        row_of = np.flatnonzero(searched) % rows
        shares, searches = np.bincount(row_of, beaten / rivals).astype(float), np.bincount(row_of)
        mean, low, high = _estimate(shares[searches > 0], searches[searches > 0])
        return Accuracy(100 * mean, 100 * low, 100 * high, len(rivals), int(rivals.sum()))

    def ranking(self, scope: Scope = SCOPES[0]) -> list[tuple[str, Accuracy]]:
        """The metrics over all pairs, the best first."""
        found = [(m, accuracy) for m in self.beaten if (accuracy := self.accuracy(m, scope))]
        return sorted(found, key=lambda entry: -entry[1].value)


def bins_of(a: Ints, b: Ints) -> Ints:
    """The bin of δ for these lengths; past the last edge, one more than the last bin."""
    # Rounded, so that lengths such as 100 and 101 fall on their edge and not just past it.
    delta = np.round(np.abs(a - b) / np.maximum(np.minimum(a, b), 1), 12)
    bins: Ints = np.searchsorted(EDGES, delta)
    return bins


def _estimate(shares: Floats, searches: Ints) -> tuple[float, float, float]:
    """The mean and its interval, from each row's summed shares and number of searches.

    A row's searches in different languages are far from independent, so the row is the unit.
    As in Agresti and Coull's interval, about two failures and two successes are added, which
    keeps a few rows, or a perfect score, from passing for certainty.
    """
    mean = float(shares.sum() / searches.sum())
    rows = float(searches.sum() ** 2 / (searches**2).sum())
    variance = float((searches * (shares / searches - mean) ** 2).sum() / searches.sum())
    total = rows + _Z**2
    centre = (rows * mean + _Z**2 / 2) / total
    spread = (rows * (variance + mean**2) + _Z**2 / 2) / total - centre**2
    margin = _Z * (spread / total) ** 0.5
    return mean, max(min(centre - margin, mean), 0), min(max(centre + margin, mean), 1)
