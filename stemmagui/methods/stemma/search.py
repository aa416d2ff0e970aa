"""Finds the binary tree from which the stemma is made."""

import numpy as np

from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.contamination import Shift, find_shifts, parted
from stemmagui.methods.stemma.grafting import regrafted
from stemmagui.methods.stemma.likelihood import Fit, Rates
from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import REACH, leaves_of, shortest
from stemmagui.trees.fitch import climb, length, pack

_STEPS_PER_NAT = 3  # parsimony counts in whole numbers
_STEPS_PER_CHANGE = 8
_ROUNDS = 4


def search(start: Ints, characters: Characters, seed: int, job: Job) -> tuple[Fit, list[Shift]]:
    """Parsimony comes near quickly, and the likelihood has the last word."""
    n = leaves_of(start)
    plain = np.round(_STEPS_PER_CHANGE * characters.weights * characters.telling).astype(np.int64)
    tree = shortest(start, characters.states, plain, _ROUNDS, seed, job)[0]
    costs = fitted(tree, characters, job).costs()
    tree = shortest(tree, characters.states, in_steps(costs, characters), _ROUNDS, seed, job)[0]

    shifts: list[Shift] = []
    found = find_shifts(tree, characters, costs, n, (), job)
    while found and len(shifts) < n // 3:
        shifts.append(shift := max(found, key=lambda shift: shift.surprise))
        tree, characters, origins = parted(tree, characters, shift)
        costs = costs[origins]
        climb(tree, pack(characters.states, in_steps(costs, characters)), job, REACH)
        found = find_shifts(tree, characters, costs, n, found, job)
    return regrafted(fitted(tree, characters, job), job).improve(6, learn=True), shifts


def fitted(tree: Ints, characters: Characters, job: Job) -> Fit:
    """The tree as it stands, with its lengths and the classes of its characters."""
    job.step("Weighing the readings")
    rates = Rates.guessed(max(changes_on(tree, characters), 1), leaves_of(tree))
    return Fit(tree, characters, rates, job).improve(8, learn=True)


def changes_on(tree: Ints, characters: Characters) -> float:
    """The fewest that it needs, each by its weight."""
    steps = np.round(_STEPS_PER_CHANGE * characters.weights).astype(np.int64)
    return length(tree, pack(characters.states, steps)) / _STEPS_PER_CHANGE


def in_steps(costs: Floats, characters: Characters) -> Ints:
    """Costs as whole numbers for parsimony; 0 where a character cannot tell trees apart."""
    return np.round(_STEPS_PER_NAT * costs * characters.telling).astype(np.int64)
