"""What lost copies read, by parsimony: Hartigan's rule, on all places at once.

A set of readings is an integer with a bit for each. Arrays of sets may have leading axes, for
several trials at once.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from stemmagui.model.arrays import Flags, Ints

Node = TypeVar("Node", bound=Hashable)

MOST_READINGS = 64


class Ascent(NamedTuple, Generic[Node]):
    changes: Ints
    """The fewest that each place needs."""
    best: dict[Node, Ints]
    """Each copy's readings that need the fewest changes below it."""
    next_best: dict[Node, Ints]
    """Those that need one more."""


def reading_sets(states: Ints) -> Ints:
    """From witnesses × places of states; no evidence, or a 65th reading, is the empty set."""
    states = states.copy()
    for place in np.flatnonzero(states.max(axis=0, initial=0) >= MOST_READINGS):
        column = states[:, place]
        ranks = np.argsort(np.argsort(-np.bincount(column[column >= 0]), kind="stable"))
        column[:] = np.append(np.where(ranks < MOST_READINGS, ranks, -1), -1)[column]
    bits = [1 << state for state in range(int(states.max(initial=0)) + 1)]
    table: Ints = np.array([*bits, 0], np.min_scalar_type(bits[-1]))
    return np.take(table, states)


def ascend(
    order: Sequence[Node],
    exemplars: Mapping[Node, Sequence[tuple[Node, Flags | None]]],
    own: Mapping[Node, Ints],
    anything: Ints,
    with_next_best: bool = False,
) -> Ascent[Node]:
    """From the witnesses up. `order` has every copy after its exemplars.

    A copy follows each of its `exemplars` at the flagged places, or everywhere for None.
    `anything` holds each place's readings, any of which will do where a copy's own is not known.
    Separate pieces are taken to descend from one lost copy.
    """
    changes: Ints = np.zeros(anything.shape, np.int16)
    wishes: defaultdict[Node | None, list[Ints]] = defaultdict(list)
    best, next_best = {}, {}
    for node in reversed(order):
        options = np.where(own[node], own[node], anything) if node in own else anything
        best[node], next_best[node] = options, np.zeros((), anything.dtype)
        if below := wishes.pop(node, None):
            counts = _counted(below)
            best[node], granted = _most_wished(counts, options)
            changes = changes + (len(below) - granted)
            if with_next_best:
                next_best[node] = _wished_by(counts, options, granted - 1)
        if not exemplars.get(node):
            wishes[None].append(best[node])
        for exemplar, followed in exemplars.get(node, ()):
            wish = best[node] if followed is None else np.where(followed, best[node], anything)
            wishes[exemplar].append(wish)
    granted = _most_wished(_counted(wishes[None]), anything)[1]
    return Ascent(changes + (len(wishes[None]) - granted), best, next_best)


def reconstruct(
    order: Sequence[Node], exemplar: Mapping[Node, Node], own: Mapping[Node, Ints], anything: Ints
) -> tuple[Ints, dict[Node, Ints]]:
    """The fewest changes on a tree, and each copy's readings in any history that needs no more.

    Neither depends on the point from which the tree hangs.
    """
    links = {node: [(above, None)] for node, above in exemplar.items()}
    changes, best, next_best = ascend(order, links, own, anything, with_next_best=True)
    for node in order:
        if node in exemplar:
            above, below = best[exemplar[node]], best[node]
            changed = (above & ~below) != 0
            best[node] = above & below | (below | above & next_best[node]) * changed
    return changes, best


def _counted(wishes: Sequence[Ints]) -> list[Ints]:
    """How many of the wishes include each reading, in binary, the lowest digit first."""
    digits: list[Ints] = []
    for count, carry in enumerate(wishes, 1):
        for position, digit in enumerate(digits):
            digits[position], carry = digit ^ carry, digit & carry
        if count.bit_length() > len(digits):
            digits.append(carry)
    return digits


def _most_wished(counts: Sequence[Ints], options: Ints) -> tuple[Ints, Ints]:
    """Of the options, those with the highest count; and that count."""
    granted: Ints = np.zeros((), np.int8 if len(counts) < 8 else np.int16)
    for digit in reversed(counts):
        leading = options & digit
        reached = leading != 0
        options, granted = leading | options * ~reached, 2 * granted + reached
    return options, granted


def _wished_by(counts: Sequence[Ints], options: Ints, wanted: Ints) -> Ints:
    for position, digit in enumerate(counts):
        options = options & (digit ^ options * ((wanted & 1 << position) == 0))
    return options * (wanted >= 0)
