"""A hidden Markov model of a copy that follows now one exemplar and now another.

Each place at which the two differ is a vote. While the copy follows the second, the log odds of a
vote for it are higher by `swing`, about their level over the whole text. Over a part x of the text
the copy keeps its exemplar with probability exp(−switches · x), and otherwise turns to the second
with probability `share`.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.model.arrays import Flags, Floats
from stemmagui.runtime.jit import kernel


class Votes(NamedTuple):
    second: Flags
    level: Floats
    """The probability of each one's going to the second exemplar, if nothing changes."""
    weights: Floats
    positions: Floats
    """From 0 to 1."""


def switching(votes: Votes) -> tuple[float, Floats]:
    """The log odds against no change; and at each vote the chance that the second is followed."""
    grid = np.array([*product(constants.SWITCHES, constants.SWINGS, constants.SHIFT_SHARES)])
    followed = np.empty(len(votes.second))
    logs = np.array([_forward(votes, a, b, c, followed) for a, b, c in grid.tolist()])
    switches, swing, share = grid[logs.argmax()].tolist()
    _forward(votes, switches, swing, share, followed)
    _backward(votes.positions, switches, share, followed)
    return float(logs.max() + np.log(np.exp(logs - logs.max()).mean())), followed


@kernel
def _forward(votes: Votes, switches: float, swing: float, share: float, followed: Floats) -> float:
    lower, higher = np.exp(-swing * share), np.exp(swing * (1 - share))
    total, second, last = 0.0, share, 0.0
    for k in range(len(followed)):
        kept, level = np.exp(-switches * (votes.positions[k] - last)), votes.level[k]
        second, last = kept * second + (1 - kept) * share, votes.positions[k]
        # Each exemplar's likelihood for this vote, over that with no change.
        if_first = (lower if votes.second[k] else 1) / (1 - level + level * lower)
        if_second = (higher if votes.second[k] else 1) / (1 - level + level * higher)
        joint = second * if_second ** votes.weights[k]
        either = joint + (1 - second) * if_first ** votes.weights[k]
        followed[k] = second = joint / either
        total += np.log(either)
    return total


@kernel
def _backward(positions: Floats, switches: float, share: float, followed: Floats) -> None:
    """From the chances given the votes so far, to those given all."""
    for k in range(len(followed) - 2, -1, -1):
        kept = np.exp(-switches * (positions[k + 1] - positions[k]))
        stays, later = kept + (1 - kept) * share, followed[k + 1]
        expected = min(max(kept * followed[k] + (1 - kept) * share, 1e-12), 1 - 1e-12)
        followed[k] *= stays * later / expected + (1 - stays) * (1 - later) / (1 - expected)
