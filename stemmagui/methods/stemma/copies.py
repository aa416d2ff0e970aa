"""How many acts of copying each branch of a binary tree stands for: none, one, or several.

A real copy brings about as many changes as the tradition's other scribes do. So a branch that is
far shorter is chance agreement, and one that is far longer hides lost copies.
"""

from dataclasses import dataclass
from math import lgamma, log
from typing import Self

import numpy as np

from stemmagui.methods.stemma.likelihood import Fit
from stemmagui.model.arrays import Flags, Floats, Ints

_MOST = 5  # copies on one branch
# The values that are weighed against one another. Lengths are in typical copies.
_MEDIANS = np.geomspace(0.2, 2, 18)
_SPREADS = np.array([0.15, 0.3, 0.45, 0.6, 0.8, 1.1])
_USUAL_SPREAD = 0.6  # scribes who differ tenfold in care
_CHAINING = np.array([0.04, 0.08, 0.15, 0.25, 0.4])
_NOISE = 0.02  # what chance agreement adds to a branch
_MENDED = np.array([0.02, 0.05, 0.1, 0.2])  # what an exemplar keeps of its own, its copies mended


@dataclass(frozen=True)
class Care:
    """How long a branch is apt to be in this tradition, over a grid of `lengths`."""

    lengths: Floats
    chaining: float
    """The chance that a copy's exemplar is lost, and has no other surviving offspring."""
    copied: Floats
    """A row for one copy, for two, and so on, each summing to its share of the branches."""
    empty: Floats
    """With no copy at all: a row for inner branches, and one for a witness's own."""

    @classmethod
    def learnt(cls, fit: Fit) -> Self:
        """Averaged over all settings, each weighted by how well it explains the branches."""
        typical = fit.rates.typical
        longest = max(2 * fit.lengths.max(), 8 * typical)
        lengths = np.geomspace(min(0.02, typical / 500), longest, 160)
        curves = fit.curves(lengths).T
        is_leaf = np.arange(len(fit.lengths)) < fit.below.shape[1]
        sums = _sums_of_copies(lengths / typical)
        chains = _CHAINING[:, None] ** np.arange(_MOST) * (1 - _CHAINING[:, None])
        noise = _exponential(lengths / typical, np.array([_NOISE]))[0]
        mended = _exponential(lengths / typical, _MENDED)

        # Axes: chaining, spread, median, mending, branch. The more is lost, the fewer are empty.
        lost = 4 * _CHAINING[:, None] / (1 + _CHAINING[:, None]) ** 2
        vacancy = np.where(is_leaf, 0.45 * (1 - lost), 0.55 - 0.33 * lost)[:, None, None, None]
        if_empty = np.where(is_leaf, mended @ curves, noise @ curves)
        if_copied = np.tensordot(chains, sums @ curves, 1)[:, :, :, None]
        logs = np.log(vacancy * if_empty + (1 - vacancy) * if_copied).sum(axis=-1)
        logs -= (np.log(_SPREADS / _USUAL_SPREAD) ** 2 / 0.72)[:, None, None]
        belief = np.exp(logs - logs.max())
        belief /= belief.sum()
        return cls(
            lengths,
            float(belief.sum(axis=(1, 2, 3)) @ _CHAINING),
            np.einsum("csm,ck,ksml->kl", belief.sum(axis=3), chains, sums, optimize=True),
            np.array([noise, belief.sum(axis=(0, 1, 2)) @ mended]),
        )


def count_copies(fit: Fit, care: Care, kept: Flags) -> Ints:
    """For each branch. Those marked as `kept` are known to hold a copy."""
    curves, n = fit.curves(care.lengths), fit.below.shape[1]
    copied = curves @ care.copied.T
    empty = np.concatenate([curves[:n] @ care.empty[1], curves[n:] @ care.empty[0]])
    odds = np.log(copied.sum(axis=1) / empty * care.chaining / (1 - care.chaining))
    odds[:n] -= np.log(fit.exposure[:n])  # a damaged exemplar must have been copied while whole
    odds[kept] = np.inf
    median: Ints = 1 + (2 * copied.cumsum(axis=1) < copied.sum(axis=1, keepdims=True)).sum(axis=1)
    median[_contracted(fit.parents, odds)] = 0
    return median


def _sums_of_copies(lengths: Floats) -> Floats:
    """Copies × spreads × medians × lengths. A sum of log-normal lengths is nearly log-normal."""
    copies, spread = np.arange(1, _MOST + 1)[:, None, None, None], _SPREADS[:, None, None]
    variance = np.log1p(np.expm1(spread**2) / copies)
    centre = np.log(copies * _MEDIANS[:, None]) + (spread**2 - variance) / 2
    density: Floats = np.exp(-((np.log(lengths) - centre) ** 2) / (2 * variance)) + 1e-7
    density /= density.sum(axis=-1, keepdims=True)
    return density


def _exponential(lengths: Floats, means: Floats) -> Floats:
    return np.diff(-np.expm1(-lengths / means[:, None]), prepend=0, axis=1) + 1e-12


def _contracted(parents: Ints, odds: Floats) -> list[int]:
    """Contract the least likely branch, as long as one is less likely than not.

    A copy with d links weighs (d − 1)! beforehand, as when any copy may be chosen as an exemplar.
    That offsets the many ways in which chance could pair off a large family.
    """
    log_factorial = np.array([lgamma(k + 1) for k in range(2 * len(parents))])
    copy_of = np.arange(len(parents))
    extant = copy_of <= len(parents) // 2
    offspring = np.where(extant, 0, 2)
    contracted: list[int] = []
    while True:
        lower, upper = copy_of[:-1], copy_of[parents[:-1]]
        a, b = offspring[lower], offspring[upper]
        verdict = odds + log_factorial[a] + log_factorial[b] - log_factorial[a + b - 1]
        verdict[(lower == upper) | (extant[lower] & extant[upper])] = np.inf
        if verdict[branch := int(verdict.argmin())] >= 0:
            break
        contracted.append(branch)
        kept, gone = upper[branch], lower[branch]
        offspring[kept] += offspring[gone] - 1
        extant[kept] |= extant[gone]
        copy_of[copy_of == gone] = kept
    # A family may have grown too large since for a witness to be singled out as its head.
    sizes = np.maximum(offspring[copy_of], 1)
    return [b for b in contracted if b > len(parents) // 2 or odds[b] + log(sizes[b]) < 0]
