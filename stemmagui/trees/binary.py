"""Unrooted binary trees as tables of half-branches, and the search for the shortest."""

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.runtime.job import Job
from stemmagui.trees.fitch import climb, pack
from stemmagui.trees.joining import neighbour_joining
from stemmagui.trees.unknown_distances import estimated

_WALKS = 2  # not the number of threads, on which no result may depend
REACH = 8  # steps that a branch may move in a quick climb


def leaves_of(tree: Ints) -> int:
    return (len(tree) + 6) // 4


def nodes_of(tree: Ints) -> Ints:
    """The node of each half-branch: leaves first, then the inner nodes."""
    n, halves = leaves_of(tree), np.arange(len(tree))
    return np.where(halves < n, halves, n + (halves - n) // 3)


def forks(tree: Ints) -> Ints:
    """For each inner half-branch, the far halves of its node's other two branches."""
    n = leaves_of(tree)
    others = tree[n:].reshape(-1, 3)[:, [1, 2, 2, 0, 0, 1]].reshape(-1, 2)
    return np.concatenate([np.zeros((n, 2), np.int64), others])


def from_parents(parents: Ints) -> Ints:
    """From a binary tree whose top, the last node, has three children."""
    n = len(parents) // 2 + 1
    tree = np.empty(4 * n - 6, np.int64)
    free = [*range(n), *range(n, len(tree), 3)]
    for node, parent in enumerate(parents[:-1].tolist()):
        tree[free[node]], tree[free[parent]] = free[parent], free[node]
        free[node] += 1
        free[parent] += 1
    return tree


def hang(tree: Ints) -> tuple[Ints, Ints]:
    """Each node's parent under the last node, and the nodes from there down, depth first."""
    n, nodes = leaves_of(tree), nodes_of(tree)
    neighbours = nodes[tree].tolist()
    parents, order, waiting = [-1] * (2 * n - 2), [], [2 * n - 3]
    while waiting:
        order.append(node := waiting.pop())
        for other in neighbours[3 * node - 2 * n : 3 * node - 2 * n + 3] if node >= n else ():
            if other != parents[node]:
                parents[other] = node
                waiting.append(other)
    return np.array(parents, np.int64), np.array(order, np.int64)


def behind(tree: Ints) -> Flags:
    """For each half-branch, the leaves on its own side."""
    (parents, order), nodes = hang(tree), nodes_of(tree)
    below = np.eye(len(parents), leaves_of(tree), dtype=np.bool_)
    for node in order[:0:-1]:
        below[parents[node]] |= below[node]
    upward = parents[nodes] == nodes[tree]
    return np.where(upward[:, None], below[nodes], ~below[nodes[tree]])


def with_leaf(tree: Ints, target: int) -> Ints:
    """With one more leaf, the last, on the branch of this half."""
    n = leaves_of(tree)
    grown = np.concatenate([tree[:n], [0], tree[n:], [0, 0, 0]])
    grown += grown >= n
    target += target >= n
    for half, other in enumerate((n, target, grown[target]), len(grown) - 3):
        grown[half], grown[other] = other, half
    return grown


def joined(states: Ints, weights: Floats, job: Job) -> Ints:
    """The neighbour-joining tree of characters × leaves, by their weighted share of differences."""
    scale = np.sqrt(weights).astype(np.float32)[:, None]

    def agreements(marks: Flags) -> Floats:
        job.check()
        rows = marks.any(axis=1)
        scaled = marks[rows] * scale[rows]
        return (scaled.T @ scaled).astype(np.float64)

    shared = agreements(states >= 0)
    alike = sum(agreements(states == state) for state in range(states.max(initial=0) + 1))
    with np.errstate(invalid="ignore"):
        distances = np.round(1 - alike / shared, 4)
    np.fill_diagonal(distances, 0)
    return from_parents(neighbour_joining(estimated(distances), job)[0])


def shortest(
    start: Ints, states: Ints, weights: Ints, rounds: int, seed: int, job: Job
) -> tuple[Ints, int]:
    """The best tree found, and its length, by Nixon's ratchet.

    Each round climbs on a random part of the characters to leave a local optimum, then on all.
    Without any round, branches move only a little way.
    """
    packed = pack(states, weights)
    start = start.copy()
    if not rounds:
        return start, climb(start, packed, job, REACH)
    least = climb(start, packed, job)

    def walk(number: int) -> tuple[Ints, int]:
        random, best, length = np.random.default_rng([seed, number]), start, least
        for _ in range(rounds):
            tree, kept = best.copy(), random.random(len(weights)) < random.uniform(0.15, 0.6)
            climb(tree, pack(states, weights * kept), job, REACH)
            if (found := climb(tree, packed, job, REACH)) <= length:
                best, length = tree, found
        return best, climb(best := best.copy(), packed, job)

    walks = job.map("Searching for the best tree", walk, range(_WALKS))
    return min(walks, key=lambda found: found[1])
