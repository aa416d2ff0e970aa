"""Learns how much each trait counts in a choice among the readings of a place."""

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints

_STEPS = 8


def learnt_weights(
    traits: Floats, place: Ints, chosen: Flags, usual: Floats, stiffness: float
) -> Floats:
    """A conditional logit, by Newton's method, with a normal prior about the `usual` weights.

    `traits` has a row for each reading, and `place` is in order. One reading of each is `chosen`.
    """
    weights = usual.copy()
    if not len(place):
        return weights
    _, starts, group = np.unique(place, return_index=True, return_inverse=True)

    def fit(weights: Floats) -> tuple[float, Floats]:
        scores = traits @ weights
        scores -= np.maximum.reduceat(scores, starts)[group]
        scores -= np.log(np.add.reduceat(np.exp(scores), starts))[group]
        penalty = stiffness * np.sum((weights - usual) ** 2) / 2
        return float(scores[chosen].sum() - penalty), np.exp(scores)

    merit, chances = fit(weights)
    for _ in range(_STEPS):
        centred = traits - np.add.reduceat(traits * chances[:, None], starts)[group]
        slope = centred[chosen].sum(axis=0) - stiffness * (weights - usual)
        curve = (centred.T * chances) @ centred + stiffness * np.eye(len(weights))
        step = np.linalg.solve(curve, slope)
        while (tried := fit(weights + step))[0] < merit and np.abs(step).max() > 1e-6:
            step /= 2
        weights, (merit, chances) = weights + step, tried
        if np.abs(step).max() < 1e-2:
            break
    return weights
