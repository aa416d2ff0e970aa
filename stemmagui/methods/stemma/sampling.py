"""Samples stemmata from their posterior, with the evidence weighted anew in every round.

No model of copying is true, and the posterior of a false one grows sure of whatever fits best.
Random weights for the passages and for the kinds of variant leave a group its probability only if
it holds in all parts of the text and in all kinds of evidence.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from stemmagui.methods.stemma import constants, moves
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.events import EventKind
from stemmagui.methods.stemma.maas import reported_share
from stemmagui.methods.stemma.prior import CopyPrior, Setting
from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import hang, leaves_of
from stemmagui.trees.fitch import length, pack

_CELLS_PER_CALL = 200_000  # nodes × patterns, since a kernel cannot be cancelled
_STAGE = "Weighing the possible stemmata"
_VECTOR = 32  # patterns that a kernel takes at once
_SETTLING = 2  # rounds in which the lengths are found before any branch may vanish


class Sample(NamedTuple):
    tree: Ints
    lengths: Floats
    """For each half-branch, as in `moves.State`."""
    setting: Setting


@dataclass(frozen=True)
class Posterior:
    samples: list[Sample]
    prior: CopyPrior


def changes_on(tree: Ints, characters: Characters) -> float:
    """The fewest that it needs, each by its weight; at least 1."""
    steps = characters.steps
    found = length(tree, pack(characters.states, steps)) * characters.weights.sum() / steps.sum()
    return max(float(found), 1.0)


def typical_copy(changes: float, witnesses: float) -> float:
    return changes / (constants.COPIES_PER_WITNESS * witnesses)


def sample(
    start: Ints,
    characters: Characters,
    exemplar_prior: Floats,
    seed: int,
    job: Job,
    regraft: bool = True,
) -> Posterior:
    """Without `regraft`, the branches stay where they are, and may only vanish."""
    n, total = leaves_of(start), changes_on(start, characters)
    prior = CopyPrior(n, typical_copy(total, n), reported_share(characters))
    patterns = Patterns(characters, np.random.default_rng(seed))
    fewest, most = constants.SAMPLES
    sweeps = int(np.clip(constants.SWEEPS[1] / patterns.states.size, 1, constants.SWEEPS[0]))
    affordable = constants.WORK / (sweeps * patterns.states.size) - constants.BURN_IN
    rounds = constants.BURN_IN + int(np.clip(affordable, fewest, most if regraft else fewest))

    def run(number: int) -> list[Sample]:
        random, found = np.random.default_rng([seed, number]), []
        chain = Chain(start, patterns, total, prior, exemplar_prior, random, job)
        for done in range(rounds):
            if not number:
                job.step(_STAGE, done / rounds)
            found.append(chain.advance(done, sweeps, regraft))
        return found[constants.BURN_IN :]

    chains = job.map(_STAGE, run, range(constants.CHAINS))
    return Posterior([one for both in zip(*chains, strict=True) for one in both], prior)


class Patterns:
    """The distinct characters, then one that never varies for each extent of the witnesses.

    The last are what makes a longer branch cost something.
    """

    def __init__(self, characters: Characters, random: np.random.Generator) -> None:
        self.characters, n = characters, characters.states.shape[1]
        keys = np.column_stack([characters.kinds.astype(np.int8), characters.states])
        _, firsts, self._which = np.unique(
            np.ascontiguousarray(keys).view(f"V{n + 1}").ravel(), True, True
        )
        each, fewest, most = constants.PATTERNS
        weights = np.bincount(self._which, characters.weights).astype(float)
        self._boosts = _thinning(weights, int(np.clip(each * n, fewest, most)), random)
        kept = firsts[self._boosts > 0]
        self.kinds = characters.kinds[kept]

        places = np.linspace(0, len(characters.attested) - 1, constants.EXTENTS).astype(int)
        places = np.append(places, characters.starts[0])
        extents, counts = np.unique(characters.attested[places], axis=0, return_counts=True)
        counts *= extents.sum(axis=1) > 1
        states = np.vstack([characters.states[kept], extents.astype(np.int8) - 1])
        spare = -len(states) % _VECTOR
        self.states = np.pad(states, ((0, spare), (0, 0)), constant_values=-1)
        self.unvaried = np.pad(counts / max(counts.sum(), 1), (0, spare))

    def summed(self, weights: Floats) -> Floats:
        """The weight of each pattern that varies, from those of the characters."""
        summed: Floats = (np.bincount(self._which, weights) * self._boosts)[self._boosts > 0]
        return summed


class Chain:
    def __init__(
        self,
        start: Ints,
        patterns: Patterns,
        total: float,
        prior: CopyPrior,
        exemplar_prior: Floats,
        random: np.random.Generator,
        job: Job,
    ) -> None:
        self._patterns, self._prior, self._exemplar_prior = patterns, prior, exemplar_prior
        self._random, self._job, self._setting = random, job, Setting()
        self._n = n = leaves_of(start)
        self._typical = typical_copy(total, n)
        rarest = min(constants.RECURRENCE / n, constants.RAREST)
        self._gains, self._losses = np.maximum(constants.CLASSES.T, rarest) / self._typical
        self._varying = -np.expm1(-self._gains * total)
        self._mixture = self._pooled(np.zeros((len(EventKind), len(self._gains))))
        self.state = moves.state_of(start, total, patterns.states, len(self._gains))

    def advance(self, done: int, sweeps: int, regraft: bool) -> Sample:
        """One round: new weights, some sweeps over the tree, and new settings of the priors."""
        state, characters, n = self.state, self._patterns.characters, self._n
        weights = characters.weights if done < constants.BURN_IN else self._reweighted()
        model, class_priors = self.model(weights, settling=done < _SETTLING)
        moves.refresh(model, state, class_priors)
        for _ in range(sweeps):
            for nodes in self._sweep():
                draws = self._random.random((len(nodes), moves.DRAWS))
                moves.visit(model, state, nodes, draws, regraft and done > 0)

        kinds, weights = self._patterns.kinds, self._patterns.summed(characters.weights)
        counts = [
            np.bincount(kinds, c[: len(kinds)] * weights, len(EventKind)) for c in state.classes
        ]
        self._mixture = self._pooled(np.transpose(counts))
        if 2 * done >= constants.BURN_IN:  # by when the exemplars have been found
            halves = np.flatnonzero((np.arange(len(state.tree)) < state.tree) & (state.lengths > 0))
            self._setting = self._prior.drawn(state.lengths[halves], halves < n, self._random)
        return Sample(state.tree.copy(), state.lengths.copy(), self._setting)

    def model(self, weights: Floats, settling: bool = False) -> tuple[moves.Model, Floats]:
        """What the kernels need, and classes × patterns of prior weights."""
        patterns, prior, paces = self._patterns, self._prior, self._gains + self._losses
        seen = np.bincount(patterns.characters.kinds, patterns.characters.weights, len(EventKind))
        # For every character that was seen to vary, so many might have.
        sites = self._mixture * seen[:, None] / self._varying
        unvaried = patterns.unvaried * (sites.sum() - seen.sum())
        classes = np.vstack([sites[patterns.kinds], np.tile(sites.sum(axis=0), (len(unvaried), 1))])
        copies = prior.of_copies(self._setting)
        if settling:
            copies[0, 4:] = copies[1, 3:] = -1e3
        model = moves.Model(
            (self._gains / paces).astype(np.float32),
            paces,
            np.concatenate([patterns.summed(weights), unvaried]).astype(np.float32),
            copies,
            prior.of_lengths(self._setting),
            prior.shortest,
            prior.spacing,
            self._exemplar_prior,
            constants.MENDED[0] + constants.MENDED[1] * self._typical,
            max(self._typical, 1.0) ** 0.5,
        )
        return model, np.ascontiguousarray(classes.T)

    def _reweighted(self) -> Floats:
        """Gamma weights with a mean of 1. Where the evidence is scant, its own doubt suffices."""
        characters, gamma = self._patterns.characters, self._random.gamma
        doubt = self._typical / (self._typical + constants.FULL_DOUBT)
        passages = characters.starts * constants.PASSAGES // len(characters.attested)
        factors = gamma(1 / doubt, doubt, constants.PASSAGES)[passages]
        factors *= gamma(1 / (of_kinds := constants.KIND_DOUBT * doubt), of_kinds, len(EventKind))[
            characters.kinds
        ]
        factors[characters.kinds == EventKind.SIGNIFICANT] = 1
        weights: Floats = characters.weights * factors
        weights *= characters.weights.sum() / weights.sum()
        return weights

    def _sweep(self) -> Iterator[Ints]:
        """The inner nodes, depth first, so that few odds need turning from one to the next."""
        order = hang(self.state.tree)[1]
        order, step = order[order >= self._n], 1 + _CELLS_PER_CALL // len(self._patterns.states)
        for start in range(0, len(order), step):
            self._job.check()
            yield order[start : start + step]

    @staticmethod
    def _pooled(counts: Floats) -> Floats:
        """Kinds × classes: each kind's shares, drawn towards those of all kinds together."""
        overall = counts.sum(axis=0) + 1
        counts = counts + constants.POOLING * overall / overall.sum()
        counts[EventKind.SIGNIFICANT] = np.where(np.arange(len(overall)), 1e-9, 1)
        mixture: Floats = counts / counts.sum(axis=1, keepdims=True)
        return mixture


def _thinning(weights: Floats, most: int, random: np.random.Generator) -> Floats:
    """Factors, 0 for all but `most`, that keep the expected weights (priority sampling)."""
    if len(weights) <= most:
        return np.ones(len(weights))
    priorities = weights / (1 - random.random(len(weights)))
    threshold = np.sort(priorities)[-most - 1]
    return np.where(priorities > threshold, np.maximum(threshold / weights, 1), 0)
