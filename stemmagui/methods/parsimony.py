"""Plain maximum parsimony: the binary tree that needs the fewest changes of reading."""

import numpy as np

from stemmagui.methods.task import Inference, Task
from stemmagui.model.arrays import Ints
from stemmagui.model.stemma import Stemma
from stemmagui.trees.binary import hang, joined, shortest

_SIGNIFICANT = 5  # the weight of a place that the editor has marked


def infer(task: Task) -> Inference:
    collation = task.collation
    weights = np.ones(collation.places, np.int64)
    weights[sorted(collation.significant)] = _SIGNIFICANT
    states, fixed = _shared_readings(collation.states.T)
    telling = states.max(axis=1) > 0
    start = joined(states, weights.astype(np.float64), task.job)
    task.preview(Stemma.from_parents(collation.witnesses, hang(start)[0]))
    rounds = int(np.clip(60_000 // len(collation.witnesses) ** 2, 4, 30))
    tree, length = shortest(start, states, weights * telling, rounds, task.seed, task.job)
    stemma = Stemma.from_parents(collation.witnesses, hang(tree)[0])
    return Inference(stemma, {"length": length + int(fixed @ weights)})


def _shared_readings(states: Ints) -> tuple[Ints, Ints]:
    """Places × witnesses without singular readings, and the changes that those cost on any tree."""
    places, kinds = np.arange(len(states))[:, None], int(states.max(initial=0)) + 2
    counts = np.bincount((places * kinds + states + 1).ravel(), minlength=len(states) * kinds)
    counts = counts.reshape(-1, kinds)
    counts[:, 0] = 0
    shared, singular = counts > 1, (counts == 1).sum(axis=1)
    numbers = np.where(shared, shared.cumsum(axis=1) - 1, -1).astype(np.int16)
    return numbers[places, states + 1], np.maximum(singular - ~shared.any(axis=1), 0)
