import numpy as np

from stemmagui.methods.fitch import climb, pack
from stemmagui.methods.stemma.characters import characters_of
from stemmagui.methods.stemma.copies import count_copies
from stemmagui.methods.stemma.drawing import draw
from stemmagui.methods.stemma.likelihood import Fit, Rates
from stemmagui.methods.task import Inference, Task
from stemmagui.methods.trees import joined, shortest

X = dict(rounds=4, re=1, steps=12)


def infer(task: Task) -> Inference:
    job = task.job
    characters = characters_of(task.collation, task.original, job)
    states = characters.states
    telling = (states == 1).sum(axis=1) > 1
    tree = joined(states, characters.weights, job)
    weights = np.round(8 * characters.weights).astype(np.int64)
    total = climb(tree, pack(states, weights), job) / 8
    tree, _ = shortest(tree, states, weights * telling, X["rounds"], task.seed, job)
    rates = Rates.guessed(max(total, 1), states.shape[1])
    for _ in range(X["re"]):
        fit = Fit(tree, characters, rates, job)
        fit.improve(6, True)
        weights = np.round(3 * characters.weights * fit.costs()).astype(np.int64)
        tree, _ = shortest(tree, states, weights * telling, X["rounds"], task.seed, job)
    fit = Fit(tree, characters, rates, job)
    fit.improve(X["steps"], True)
    X["fit"] = fit
    return Inference(draw(task.collation.witnesses, fit, count_copies(fit)))
