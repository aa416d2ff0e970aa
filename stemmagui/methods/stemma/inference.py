"""The steps of the method, in order. docs/method.md explains them."""

from functools import partial

import numpy as np

from stemmagui.methods.stemma.characters import characters_of
from stemmagui.methods.stemma.copies import Care
from stemmagui.methods.stemma.doubt import (
    objections,
    placements,
    resampled,
    stability,
    with_support,
)
from stemmagui.methods.stemma.drawing import Drawing
from stemmagui.methods.stemma.scraps import find_scraps, with_scraps
from stemmagui.methods.stemma.search import changes_on, fitted, search
from stemmagui.methods.task import Inference, Task
from stemmagui.model.arrays import Ints
from stemmagui.model.errors import Notice
from stemmagui.model.stemma import Stemma
from stemmagui.trees.binary import hang, joined


def infer(task: Task) -> Inference:
    collation, job, sigla = task.collation, task.job, task.collation.witnesses
    characters = every = characters_of(collation, task.original, job)
    if not len(characters.weights):
        return _star(task)
    start = joined(characters.states, characters.weights, job)
    task.preview(Stemma.from_parents(sigla, hang(start)[0]))

    others = ~find_scraps(collation, changes_on(start, characters))
    if not others.all() and len((fewer := every.of_leaves(others)).weights):
        collation, characters = collation.select(np.flatnonzero(others)), fewer
        start = joined(characters.states, characters.weights, job)

    fit, shifts = search(start, characters, task.seed, job)
    draw = partial(Drawing, care=Care.learnt(fit), collation=collation, shifts=shifts, taken=sigla)
    drawing = draw(fit)
    task.preview(with_scraps(drawing.stemma, every, sigla, fit.rates.typical, job)[0])

    samples = resampled(fit, lambda sample: draw(sample).stemma, task.seed, job)
    fragments = [collation.witnesses[leaf] for leaf in drawing.fragments]
    stemma = with_support(drawing.stemma, samples, fragments)
    measures = {"stability": stability(stemma, samples, job), "resamplings": len(samples)}
    whole, homes = with_scraps(stemma, every, sigla, fit.rates.typical, job)
    notices = objections(stemma, characters, collation)
    return Inference(whole, measures, notices, placements(drawing, stemma) | homes)


def finished(tree: Ints, task: Task) -> Inference:
    """Another method's binary tree, with the branches, ancestors and lost copies that it earns."""
    characters = characters_of(task.collation, task.original, task.job)
    if not len(characters.weights):
        return _star(task)
    fit = fitted(tree, characters, task.job).improve(6, learn=True)
    stemma = Drawing(fit, Care.learnt(fit), task.collation).stemma
    return Inference(stemma, notices=objections(stemma, characters, task.collation))


def _star(task: Task) -> Inference:
    n = len(task.collation.witnesses)
    notice = Notice("The witnesses agree wherever they can be compared, so nothing groups them.")
    return Inference(
        Stemma.from_parents(task.collation.witnesses, [n] * n + [-1]), notices=(notice,)
    )
