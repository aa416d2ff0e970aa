"""How copies come about and survive: the prior on a stemma and on the lengths of its branches.

Any copy may become an exemplar, so a copy with d links weighs (d − 1)!, and a lost one λ times
that. Summed over the rows of lost copies that a branch may hide, a stemma of n witnesses with L
lost branchings has the prior

    λ^L (1 − λ)^(n − L) ∏ (d − 1)!

and a branch holds k copies with probability (1 − λ) λ^(k − 1). Each copy adds a log-normal length,
and some branches are the work of a reviser. In an apparatus that leaves out singular readings, the
witnesses' own branches are shorter by the share that it reports. λ and the log-normal are learnt.
"""

from math import lgamma
from typing import NamedTuple

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.model.arrays import Flags, Floats, Ints

_FLOOR = 1e-5  # no length is impossible


class Setting(NamedTuple):
    """Positions on the grids of the constants."""

    loss_rate: int = 4
    spread: int = 4
    median: int = 17


class CopyPrior:
    def __init__(self, witnesses: int, typical: float, reported: float = 1.0) -> None:
        self._witnesses, self._typical = witnesses, typical
        self._logs = logs = np.log(constants.LENGTHS)
        self.shortest, self.spacing = typical * constants.LENGTHS[0], float(logs[1] - logs[0])
        rates, medians = constants.LOSS_RATES, np.log(constants.MEDIANS)[:, None]
        self._rows = rates[:, None] ** np.arange(constants.LONGEST_ROW)
        self._rows /= self._rows.sum(axis=1, keepdims=True)

        # Copies × spreads × medians × lengths. A sum of log-normal lengths is nearly log-normal.
        copies = np.arange(1, constants.LONGEST_ROW + 1)[:, None, None, None]
        spreads = constants.SPREADS[:, None, None]
        variance = np.log1p(np.expm1(spreads**2) / copies)
        centre = np.log(copies) + medians + (spreads**2 - variance) / 2
        share, excess, deviation = constants.REVISERS
        self._sums = (1 - share) * _normal(logs, centre, variance + self.spacing**2 / 12)
        self._sums += share * _normal(logs, medians + excess, np.array(deviation**2)) + _FLOOR
        self._densities = np.log(np.tensordot(self._rows, self._sums, 1))

        shift = round(np.log(reported) / self.spacing)
        self._unselected = np.minimum(np.arange(len(logs)) - shift, len(logs) - 1)
        usual, doubt = constants.USUAL_SPREAD
        self._hyperprior = np.log(np.gradient(rates))[:, None, None]
        self._hyperprior = self._hyperprior - np.log(spreads[..., 0] / usual) ** 2 / (2 * doubt**2)

    def of_copies(self, setting: Setting) -> Floats:
        """The log prior of a copy, by its extant witnesses (0, 1 or more) and its ends.

        An end is a link, or the witness itself. A copy with m ends is any of (2m − 5)!! binary
        trees, which share its prior.
        """
        ends, rate = np.arange(self._witnesses + 3), constants.LOSS_RATES[setting.loss_rate]
        orders = np.array([lgamma(max(links, 1)) for links in ends.tolist()])
        trees = np.cumsum(np.log(np.maximum(2 * ends - 5, 1)))
        lost = orders - trees + np.log(rate / (1 - rate))
        return np.array(
            [lost, orders[np.maximum(ends - 1, 0)] - trees, np.full(len(ends), -np.inf)]
        )

    def of_lengths(self, setting: Setting) -> Floats:
        """The log density at each length of the grid, for inner branches and for terminal ones."""
        inner = self._densities[setting]
        both = np.array([inner, inner[self._unselected]])
        densities: Floats = both - self._logs - np.log(self._typical)
        return densities

    def drawn(self, lengths: Floats, terminal: Flags, random: np.random.Generator) -> Setting:
        """A setting from its posterior, given the lengths of the branches that hold a copy."""
        at, size, rates = self._positions(lengths), len(self._logs), constants.LOSS_RATES
        counts = np.bincount(np.where(terminal, self._unselected[at], at), minlength=size)
        lost = len(lengths) + 1 - self._witnesses
        shape = lost * np.log(rates) + (self._witnesses - lost) * np.log1p(-rates)
        logs = self._densities @ counts + self._hyperprior + shape[:, None, None]
        chances = np.exp(logs - logs.max()).cumsum()
        chosen = np.searchsorted(chances, random.random() * chances[-1])
        return Setting(*map(int, np.unravel_index(chosen, logs.shape)))

    def more_copies(self, lengths: Floats, settings: list[Setting]) -> Floats:
        """For branches of these lengths, the chances of over one copy, over two, and so on."""
        rates, spreads, medians = np.transpose(settings)
        joint = self._rows[rates].T[:, :, None] * self._sums[:, spreads, medians]
        at_most = (joint / joint.sum(axis=0)).mean(axis=1).cumsum(axis=0)
        more: Floats = 1 - at_most.T[self._positions(lengths)]
        return more

    def _positions(self, lengths: Floats) -> Ints:
        at = np.round(np.log(np.maximum(lengths / self.shortest, 1)) / self.spacing)
        positions: Ints = np.minimum(at.astype(int), len(self._logs) - 1)
        return positions


def _normal(x: Floats, mean: Floats, variance: Floats) -> Floats:
    density: Floats = np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
    return density
