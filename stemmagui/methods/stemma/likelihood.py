"""Fits a length to every branch of a tree, and a liability to recur to every character."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from stemmagui.methods.stemma.characters import Characters, Kind
from stemmagui.methods.stemma.pruning import sweep
from stemmagui.methods.trees import behind, hang, nodes_of
from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.job import Job

X = dict(gains=(0.01, 0.06), losses=(0.02, 0.25), prior=1.0)
_BLOCK = 64
_CELLS_PER_CALL = 400_000


@dataclass(frozen=True)
class Rates:
    """The classes of character. A branch's length is the number of changes expected on it."""

    total: float
    """The length of the whole tree."""
    typical: float
    """Roughly what one copy adds."""
    gains: Floats
    losses: Floats
    mixture: Floats
    """Kinds × classes: how the characters of each kind are spread over the classes."""

    @classmethod
    def guessed(cls, total: float, leaves: int) -> Self:
        typical = total / (1.3 * leaves)
        gains, losses = np.meshgrid([min(0.02 / leaves, 1e-3), *X["gains"]], X["losses"])
        mixture = np.full((len(Kind), gains.size), 1 / gains.size)
        return cls(total, typical, gains.ravel() / typical, losses.ravel() / typical, mixture)


class Fit:
    """One tree and its characters. A branch goes by the node below it."""

    def __init__(self, tree: Ints, characters: Characters, rates: Rates, job: Job) -> None:
        self.tree, self.characters, self.rates, self._job = tree, characters, rates, job
        self.parents, self.order = hang(tree)
        self.exposure = _exposure(tree, self.parents, characters)
        self.lengths = np.full(len(self.parents), rates.total / max(self.exposure.sum(), 1e-9))
        self.classes = np.empty((len(characters.weights), len(rates.gains)))
        self._drag = np.zeros_like(self.lengths)
        self._price = 1.0

    def improve(self, steps: int, learn: bool = False) -> None:
        """Move the lengths, and with `learn` the mixture, towards their likeliest values."""
        rates = self.rates
        for _ in range(steps):
            slope = -(rates.gains + rates.losses) * self._stay(self.lengths)
            rising, self._drag = self._sweep(slope[:, None], 2).T
            # The whole length is fixed, so a longer branch has its price in shorter ones.
            self._price = max(self.lengths @ (rising - self._drag) / rates.total, 0.05)
            lengths = self.lengths * rising / (self._drag + self._price * self.exposure + 1e-9)
            lengths *= rates.total / max(lengths @ self.exposure, 1e-9)
            self.lengths = np.clip(lengths, 1e-3, 10 * rates.total)
            if learn:
                self._learn()

    def curves(self, lengths: Floats) -> Floats:
        """Branches × lengths: the log likelihood if one branch had that length, up to a constant."""
        coarse = np.geomspace(lengths[0], lengths[-1], 14)
        steps = self._stay(coarse) - self._stay(self.lengths)[:, None]
        # Without its linear part a curve is nearly straight in log length.
        straight = self._sweep(steps, len(coarse)) + np.outer(self._drag, coarse)
        fine = np.array([np.interp(np.log(lengths), np.log(coarse), row) for row in straight])
        return fine - np.outer(self._drag + self._price * self.exposure, lengths)

    def costs(self) -> Floats:
        """For each character, the log odds against one copyist's changing it."""
        rates = self.rates
        gain, loss = self.classes @ rates.gains, self.classes @ rates.losses
        costs: Floats = -np.log(gain ** X.get("g", 0.7) * loss ** (1 - X.get("g", 0.7)) * rates.typical)
        return costs

    def _stay(self, lengths: Floats) -> Floats:
        return np.exp(-np.outer(lengths, self.rates.gains + self.rates.losses))

    def _learn(self) -> None:
        kinds, weights = self.characters.kinds, self.characters.weights
        counts = ((kinds == np.arange(len(Kind))[:, None]) * weights) @ self.classes
        overall = counts.sum(axis=0) + X["prior"]
        counts += 10 * overall / overall.sum()
        self.rates.mixture[:] = counts / counts.sum(axis=1, keepdims=True)

    def _sweep(self, trials: Floats, width: int) -> Floats:
        rates, characters = self.rates, self.characters
        # A class's share is of the characters that were seen to vary.
        priors = rates.mixture / -np.expm1(-rates.gains * rates.total)
        shares, stay = rates.gains / (rates.gains + rates.losses), self._stay(self.lengths)
        totals = np.zeros((len(self.parents), width))
        step = 128
        for start in range(0, len(characters.weights), step):
            self._job.check()
            part = slice(start, start + step)
            block = np.ascontiguousarray(priors[characters.kinds[part]].T)
            classes = np.empty_like(block)
            sweep(np.ascontiguousarray(characters.states[part].T), characters.weights[part], block, self.parents, self.order, shares, stay, np.ascontiguousarray(trials), classes, totals)
            self.classes[part] = classes.T
        return totals


def _exposure(tree: Ints, parents: Ints, characters: Characters) -> Floats:
    """For each branch, the share of the text that is attested on both sides of it."""
    nodes = nodes_of(tree)
    upward = np.flatnonzero(parents[nodes] == nodes[tree])
    attested = characters.attested.astype(np.float32)
    inside = attested @ behind(tree)[upward].T.astype(np.float32)
    both = (inside > 0) & (inside < attested.sum(axis=1)[:, None])
    exposure = np.zeros(len(parents))
    exposure[nodes[upward]] = both.sum(axis=0)
    return exposure / max(exposure.max(), 1)
