"""Fits a length to every branch of a tree, and a liability to recur to every character."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.events import Kind
from stemmagui.methods.stemma.pruning import BLOCK, SPOTS, Blocks, Model, try_grafts, try_lengths
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import behind, forks, hang, nodes_of

# For each class, the chances that a typical copyist makes such a variant and that he undoes it.
# The first two all but never recur; the last is not handed down at all.
_CLASSES = ((0, 0.02), (0, 0.4), (0.01, 0.05), (0.02, 0.4), (0.12, 0.4), (1e8, 3e8))
_TRIALS = 14  # lengths at which a curve is worked out, to be interpolated
_WORK_PER_CALL = 100_000  # blocks × branches
_GUESSED_CHARACTERS = 10  # how firmly a kind is at first expected to behave like the others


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

    @staticmethod
    def typical_of(total: float, witnesses: float) -> float:
        return total / (1.3 * witnesses)

    @classmethod
    def guessed(cls, total: float, witnesses: int) -> Self:
        typical = cls.typical_of(total, witnesses)
        unrepeatable = min(0.02 / witnesses, 0.001)
        gains, losses = np.maximum(np.array(_CLASSES).T, unrepeatable)
        mixture = np.full((len(Kind), gains.size), 1 / gains.size)
        mixture[Kind.SIGNIFICANT] = np.arange(gains.size) == 0
        return cls(total, typical, gains / typical, losses / typical, mixture)

    @property
    def paces(self) -> Floats:
        return self.gains + self.losses


class Fit:
    """A binary tree fitted to characters. A branch goes by the node below it; the top has none."""

    def __init__(self, tree: Ints, characters: Characters, rates: Rates, job: Job) -> None:
        self.tree, self.characters, self.rates = tree, characters, rates
        self._job = job.part()
        self._job.threads = job.threads
        self.parents, self.order = hang(tree)
        nodes = nodes_of(tree)
        self.branch_of = np.where(self.parents[nodes] == nodes[tree], nodes, nodes[tree])
        """For each half-branch."""
        self._upward = np.flatnonzero(self.branch_of == nodes)
        self.below: Flags = behind(tree)[self._upward]
        """For each branch, the leaves under it."""
        self.exposure = characters.exposure(self.below)
        self.lengths: Floats = np.full(len(self.below), rates.total / self.exposure.sum())
        self._blocks = _in_blocks(characters, len(rates.gains))
        self._price = 1.0

    def improve(self, steps: int, learn: bool = False) -> Self:
        """Move the lengths, and with `learn` the mixture, towards their likeliest values."""
        total, paces = self.rates.total, self.rates.paces
        for _ in range(steps):
            slope = -paces * self._stay(self.lengths)
            rising, falling = self._try_lengths(slope[:, None], 2).T
            # The whole length is fixed, so a longer branch has its price in shorter ones.
            self._price = max(self.lengths @ (rising - falling) / total, 0.05)
            lengths = self.lengths * rising / (falling + self._price * self.exposure)
            lengths *= total / max(lengths @ self.exposure, 1e-9)
            self.lengths = np.clip(lengths, 1e-3, total)
            if learn:
                self._learn()
        return self

    def start_from(self, other: "Fit") -> Self:
        """Take the lengths of the branches that another tree has too."""
        known = dict(zip(other.splits, other.lengths.tolist(), strict=True))
        lengths = [known.get(split, 0.0) for split in self.splits]
        # A length near zero would take many steps to grow again.
        self.lengths = np.maximum(lengths, self.rates.typical / 8)
        return self

    @property
    def splits(self) -> list[bytes]:
        """A key for each branch, the same in every tree that has it."""
        return [row.tobytes() for row in np.packbits(self.below ^ self.below[:, :1], axis=1)]

    def curves(self, lengths: Floats) -> Floats:
        """Each branch's likelihood, at most 1, if it had one of a geometric row of lengths."""
        coarse = np.geomspace(lengths[0], lengths[-1], _TRIALS)
        steps = self._stay(coarse) - self._stay(self.lengths)[:, None]
        logs = self._try_lengths(steps, _TRIALS) @ _cubic_blend(len(lengths))
        logs -= np.outer(self._price * self.exposure, lengths)
        curves: Floats = np.exp(logs - logs.max(axis=1, keepdims=True))
        return curves

    def gains(self, walks: Ints) -> Floats:
        """The change in log likelihood for each graft of these walks, at each of the SPOTS."""
        model = self._model()
        return self._summed(
            lambda blocks, totals: try_grafts(model, blocks, walks, totals),
            (len(walks), len(SPOTS)),
        )

    def costs(self) -> Floats:
        """For each character, its weight times the log odds against a copyist's making it."""
        chances = np.minimum(self.rates.gains * self.rates.typical, 1)
        costs: Floats = (
            -np.log(np.clip(self._classes() @ chances, 1e-9, 1)) * self.characters.weights
        )
        return costs

    def _classes(self) -> Floats:
        classes = self._blocks.classes.transpose(0, 2, 1).reshape(-1, len(self.rates.gains))
        return classes[: len(self.characters.weights)]

    def _stay(self, lengths: Floats) -> Floats:
        return np.exp(-np.outer(lengths, self.rates.paces))

    def _learn(self) -> None:
        kinds, weights = self.characters.kinds, self.characters.weights
        counts = ((kinds == np.arange(len(Kind))[:, None]) * weights) @ self._classes()
        overall = counts.sum(axis=0) + 1
        counts += _GUESSED_CHARACTERS * overall / overall.sum()
        counts[Kind.SIGNIFICANT] = self.rates.mixture[Kind.SIGNIFICANT]
        self.rates = replace(self.rates, mixture=counts / counts.sum(axis=1, keepdims=True))

    def _model(self) -> Model:
        rates, paces = self.rates, self.rates.paces
        # A class's share is of the characters that were seen to vary.
        priors = rates.mixture / -np.expm1(-rates.gains * rates.total)
        upward, lengths = self._upward[self.order[:0:-1]], self.lengths[self.branch_of]
        return Model(
            self.tree, forks(self.tree), upward, lengths, rates.gains / paces, paces, priors
        )

    def _try_lengths(self, steps: Floats, width: int) -> Floats:
        model, rising = self._model(), self.order[:0:-1]
        steps = np.ascontiguousarray(steps[rising])
        totals = self._summed(
            lambda blocks, totals: try_lengths(model, blocks, steps, totals), (len(steps), width)
        )
        return totals[np.argsort(rising)]

    def _summed(self, add: Callable[[Blocks, Floats], None], shape: tuple[int, int]) -> Floats:
        """Over all characters, in portions that do not depend on the number of threads."""
        portion = int(np.clip(_WORK_PER_CALL // (shape[0] + 2 * len(self.tree)), 1, 12))

        def work(start: int) -> Floats:
            totals = np.zeros(shape)
            add(Blocks._make(part[start : start + portion] for part in self._blocks), totals)
            return totals

        starts = range(0, len(self._blocks.states), portion)
        return sum(self._job.map("", work, starts), np.zeros(shape))


def _cubic_blend(points: int) -> Floats:
    """Trials × points: Lagrange's weights of the four trials around each point."""
    at = np.linspace(0, _TRIALS - 1, points)
    first = np.clip(at.astype(int) - 1, 0, _TRIALS - 4)
    blend = np.zeros((_TRIALS, points))
    for k in range(4):
        factors = [(at - first - j) / (k - j) for j in range(4) if j != k]
        blend[first + k, np.arange(points)] = np.prod(factors, axis=0)
    return blend


def _in_blocks(characters: Characters, classes: int) -> Blocks:
    count = -(-len(characters.weights) // BLOCK)
    spare = count * BLOCK - len(characters.weights)
    states = np.pad(characters.states, ((0, spare), (0, 0)), constant_values=-1)
    return Blocks(
        np.ascontiguousarray(states.reshape(count, BLOCK, -1).transpose(0, 2, 1)),
        np.pad(characters.kinds, (0, spare)).reshape(count, BLOCK),
        np.pad(characters.weights, (0, spare)).reshape(count, BLOCK),
        np.zeros((count, classes, BLOCK)),
    )
