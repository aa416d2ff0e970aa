"""Climbs from the neighbour-joining tree, then anneals until that finds nothing better."""

import numpy as np

from stemmagui.methods.rhm.blocks import cut
from stemmagui.methods.rhm.sankoff import Tree
from stemmagui.methods.task import Inference, Task
from stemmagui.model.arrays import Ints
from stemmagui.model.errors import Notice
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import hang, joined, with_leaf

_STAGE = "Searching for the best tree"
_NEAR, _FAR = 3, 12  # steps that a branch may move
_LARGE = 3_000_000  # additions for a message, past which the full search would take many minutes
_COOLING = np.geomspace(1, 0.1, 8)
_PATIENCE = 3  # rounds of annealing in vain
_WORTH = 1e-4  # the share of the cost that a round must save, lest large inputs go on and on
_AS_SPELT = Notice("RHM reads the words as spelt, in lower case: rules of spelling do not apply.")


def infer(task: Task) -> Inference:
    collation, job = task.original.comparable, task.job
    start = joined(task.collation.states.T, np.ones(collation.places), job)
    task.preview(Stemma.from_parents(collation.witnesses, hang(start)[0]))
    tree = Tree(with_leaf(start, 0), cut(collation, job), job)
    halves, cost = search(tree, np.random.default_rng(task.seed), job)
    stemma = Stemma.from_parents(collation.witnesses, hang(_unrooted(halves))[0])
    return Inference(stemma, {"rhm_cost": cost}, (_AS_SPELT,))


def search(tree: Tree, random: np.random.Generator, job: Job) -> tuple[Ints, int]:
    """The best tree found, and its cost in bytes."""
    job.step(_STAGE)
    _climb(tree, _NEAR)
    far, patience = (_FAR, _PATIENCE) if tree.work < _LARGE else (_NEAR + 1, 1)
    least, best = _climb(tree, far), list(tree.halves)
    heat, in_vain = _heat(tree), 0
    while in_vain < patience:
        job.step(_STAGE, (in_vain + 1) / (patience + 2))
        for temperature in heat * _COOLING:
            for joint in tree.joints:
                targets, costs = tree.grafts(joint, _NEAR)
                # The least after Gumbel noise is a draw from the Boltzmann distribution.
                if drawn := int((costs - random.gumbel(0, temperature, len(costs))).argmin()):
                    tree.move(joint, targets[drawn])
        cost = _climb(tree, _NEAR)
        in_vain = 0 if cost < least * (1 - _WORTH) else in_vain + 1
        if cost < least:
            least, best = cost, list(tree.halves)
    tree.become(best)
    cost = _climb(tree, far)
    return np.array(tree.halves), cost


def _climb(tree: Tree, reach: int) -> int:
    """Give each branch its best place, until none moves."""
    quiet = 0
    while True:
        for joint in tree.joints:
            targets, costs = tree.grafts(joint, reach)
            if best := int(costs.argmin()):
                tree.move(joint, targets[best])
            quiet = 0 if best else quiet + 1
            if quiet == len(tree.joints):
                return int(costs[0])


def _heat(tree: Tree) -> float:
    """A temperature at which the doubtful branches move and the sure ones stay."""
    options = (tree.grafts(joint, 1)[1] for joint in tree.joints)
    prices = [costs[1:].min() - costs[0] for costs in options if len(costs) > 1]
    return max(float(np.quantile(prices, 0.25)), 1.0)


def _unrooted(halves: Ints) -> Ints:
    """Without the root and the leaf that marks it, since a stemma's top is the editor's choice."""
    marker = (len(halves) + 2) // 4
    first = halves[marker] - (halves[marker] - marker - 1) % 3
    one, other = (halves[side] for side in range(first, first + 3) if side != halves[marker])
    halves = halves.copy()
    halves[one], halves[other] = other, one
    kept = np.ones(len(halves), np.bool_)
    kept[[marker, first, first + 1, first + 2]] = False
    return np.take(kept.cumsum() - 1, halves[kept])
