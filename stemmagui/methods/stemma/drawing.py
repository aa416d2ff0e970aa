"""Turns a binary tree, and the number of copies on each branch, into a stemma."""

from collections.abc import Sequence
from itertools import pairwise

from stemmagui.methods.stemma.likelihood import Fit
from stemmagui.model.arrays import Ints
from stemmagui.model.stemma import Link, Stemma, lost_names


def draw(witnesses: Sequence[str], fit: Fit, copies: Ints) -> Stemma:
    parents, order = fit.parents.tolist(), fit.order.tolist()
    head = {}
    for node in order:
        head[node] = head[parents[node]] if node != order[0] and not copies[node] else node
    fresh = lost_names(set(witnesses))
    names = {head[leaf]: siglum for leaf, siglum in enumerate(witnesses)}
    lost, descent = [], []
    for node in order:
        if head[node] == node:
            if node not in names:
                names[node] = next(fresh)
                lost.append(names[node])
            if node != order[0]:
                between = [next(fresh) for _ in range(copies[node] - 1)]
                lost += between
                line = [names[head[parents[node]]], *between, names[node]]
                descent += [Link(a, b, length=fit.lengths[node] / copies[node]) for a, b in pairwise(line)]
    return Stemma(tuple(witnesses), dict.fromkeys(lost, ""), tuple(descent))
