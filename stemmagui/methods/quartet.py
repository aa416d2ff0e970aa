"""The quartet tree of Cilibrasi and Vitányi (2005), found by exact moves from a good start.

A tree is a table of each node's neighbours: leaves first, with one each, then inner nodes
with three.
"""

import numpy as np

from stemmagui.methods.task import Inference
from stemmagui.model.arrays import Floats, Ints
from stemmagui.model.distances import Distances
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.jit import kernel, kernel_with
from stemmagui.runtime.job import Job
from stemmagui.trees.joining import neighbour_joining

_WALKS = 2  # not the number of threads, on which no result may depend
_WORK_PER_CALL = 20_000_000


def infer(distances: Distances, seed: int, job: Job) -> Inference:
    d = np.array(distances.values, np.float64)
    np.fill_diagonal(d, 0)
    start = _neighbours(neighbour_joining(d, job)[0])
    _climb(start, d, job)
    walks = job.map(
        "Searching for the best tree",
        lambda walk: _walk(start, d, np.random.default_rng([seed, walk]), job),
        range(_WALKS),
    )
    tree, cost = min(walks, key=lambda walk: walk[1])
    least, most = np.sum(job.map("Scoring the tree", lambda a: _bounds(d, a), range(len(d))), 0)
    fit = (most - cost) / (most - least) if most - least > 1e-12 * most else 1.0
    parents = _survey(tree, d)[0]
    return Inference(Stemma.from_parents(distances.witnesses, parents), {"quartet_score": fit})


def _neighbours(parents: Ints) -> Ints:
    tree = np.full((len(parents), 3), -1)
    for node, parent in enumerate(parents[:-1]):
        tree[node, tree[node].argmin()] = parent
        tree[parent, tree[parent].argmin()] = node
    return tree


def _climb(tree: Ints, d: Floats, job: Job) -> float:
    """Move branches while that helps, and give the cost."""
    node = quiet = 0
    while quiet < len(d) - 2:
        job.check()
        node, quiet, cost = _improve(tree, d, node, quiet)
    return cost


def _walk(start: Ints, d: Floats, random: np.random.Generator, job: Job) -> tuple[Ints, float]:
    """Shake the best tree and climb again, until that has long found nothing better."""
    best = start.copy()
    least = _climb(best, d, job)
    patience = left = min(40, 1 + 400_000 // len(d) ** 2)
    while left and len(d) > 5:
        tree = best.copy()
        _shake(tree, random.integers(1 << 30, size=(random.integers(2, len(d)), 3)))
        cost, left = _climb(tree, d, job), left - 1
        if cost < least * (1 - 1e-12):
            best, least, left = tree, cost, patience
    return best, least


@kernel_with(fastmath={"reassoc", "nnan", "nsz"})
def _bounds(d: Floats, a: int) -> tuple[float, float]:
    """The summed cheapest and dearest pairings of the quartets whose last member is `a`."""
    least = most = 0.0
    for b in range(a):
        for c in range(b):
            ab, ac, bc = d[a, b], d[a, c], d[b, c]
            for e in range(c):
                x, y, z = ab + d[c, e], ac + d[b, e], bc + d[a, e]
                least += min(x, y, z)
                most += max(x, y, z)
    return least, most


@kernel
def _outwards(tree: Ints, top: int, avoid: int, order: Ints, above: Ints) -> int:
    """List the nodes from `top` outwards, not passing `avoid`, and count them."""
    order[0], above[top], listed, at = top, avoid, 1, 0
    while at < listed:
        node = order[at]
        at += 1
        for side in range(3):
            other = tree[node, side]
            if other >= 0 and other != above[node]:
                order[listed], above[other] = other, node
                listed += 1
    return listed


@kernel
def _survey(tree: Ints, d: Floats) -> tuple[Ints, Floats, Floats, float]:
    """Hang the tree from its last node, and give its cost after three things for each node.

    These are its parent, the summed distances from its leaves to each leaf, and their total
    across the branch above it.
    """
    n, nodes = len(d), len(tree)
    order, parents = np.empty(nodes, np.int64), np.empty(nodes, np.int64)
    _outwards(tree, nodes - 1, -1, order, parents)
    towards, members = np.zeros((nodes, n)), np.zeros((nodes, n), np.bool_)
    sizes, across = np.zeros(nodes), np.zeros(nodes)
    for at in range(nodes - 1, 0, -1):
        node, parent = order[at], parents[order[at]]
        if node < n:
            members[node, node], sizes[node] = True, 1
            for leaf in range(n):
                towards[node, leaf] = d[node, leaf]
        total = 0.0
        for leaf in range(n):
            total += 0.0 if members[node, leaf] else towards[node, leaf]
        for leaf in range(n):
            towards[parent, leaf] += towards[node, leaf]
            members[parent, leaf] |= members[node, leaf]
        across[node] = total
        sizes[parent] += sizes[node]
    cost = 0.0
    for node in range(n, nodes):
        crossing = 0.0
        for other in tree[node]:
            crossing += across[other if parents[other] == node else node]
        for other in tree[node]:
            below = parents[other] == node
            size = sizes[other] if below else n - sizes[node]
            cost += size * (size - 1) / 2 * (crossing / 2 - across[other if below else node])
    return parents, towards, across, cost


@kernel
def _improve(tree: Ints, d: Floats, turn: int, quiet: int) -> tuple[int, int, float]:
    """Give the branches at one inner node after another their best place, for a short while.

    `quiet` counts the nodes since the last move; both it and `turn` carry over between calls.
    """
    n, nodes = len(d), len(tree)
    parents, towards, across, cost = _survey(tree, d)
    order, above = np.empty(nodes, np.int64), np.empty(nodes, np.int64)
    sizes, near, change = np.empty(nodes), np.empty(nodes), np.empty(nodes)
    work = 0
    while quiet < n - 2 and work < _WORK_PER_CALL:
        joint, turn, quiet, work = n + turn, (turn + 1) % (n - 2), quiet + 1, work + 60 * n
        for side in range(3):
            branch = tree[joint, side]
            below = parents[branch] == joint
            listed = _outwards(tree, joint, branch, order, above)
            # The size of each subtree of the rest, and its summed distance to the branch.
            for at in range(listed):
                node = order[at]
                sizes[node] = near[node] = 0.0
                if node < n:
                    sizes[node] = 1.0
                    near[node] = (
                        towards[branch, node] if below else towards[-1, node] - towards[joint, node]
                    )
            for at in range(listed - 1, 0, -1):
                sizes[above[order[at]]] += sizes[order[at]]
                near[above[order[at]]] += near[order[at]]
            # Passing a fork changes only the quartets with one leaf in each of the branch,
            # the way ahead, the way not taken, and all that lies behind.
            moved, gain, target = n - sizes[joint], -1e-12 * cost, -1
            for at in range(1, listed):
                ahead = order[at]
                fork = above[ahead]
                if fork == joint:
                    change[ahead] = 0.0
                    continue
                aside = tree[fork, 0] + tree[fork, 1] + tree[fork, 2] - ahead - above[fork]
                out_ahead = across[ahead if parents[ahead] == fork else fork]
                out_aside = across[aside if parents[aside] == fork else fork]
                out_fork = across[fork if parents[fork] == above[fork] else above[fork]]
                between = (out_ahead + out_aside - out_fork) / 2
                behind = sizes[joint] - sizes[fork]
                change[ahead] = (
                    change[fork]
                    + near[ahead] * behind * sizes[aside]
                    + (out_aside - near[aside] - between) * moved * sizes[ahead]
                    - (near[joint] - near[fork]) * sizes[ahead] * sizes[aside]
                    - between * moved * behind
                )
                if change[ahead] < gain:
                    gain, target = change[ahead], ahead
            if target >= 0:
                _graft(tree, joint, side, target, above[target])
                parents, towards, across, cost = _survey(tree, d)
                quiet, work = 0, work + 4 * n * n
    return turn, quiet, cost


@kernel
def _shake(tree: Ints, dice: Ints) -> None:
    """Move a random branch to a random place, once for each row of dice."""
    n = len(tree) // 2 + 1
    order, above = np.empty(len(tree), np.int64), np.empty(len(tree), np.int64)
    for throw in range(len(dice)):
        joint, side = n + dice[throw, 0] % (n - 2), dice[throw, 1] % 3
        listed = _outwards(tree, joint, tree[joint, side], order, above)
        if listed > 3:
            target = order[3 + dice[throw, 2] % (listed - 3)]
            _graft(tree, joint, side, target, above[target])


@kernel
def _graft(tree: Ints, joint: int, side: int, first: int, second: int) -> None:
    """Move `joint`, with its branch on `side`, onto the link between `first` and `second`."""
    left, right = tree[joint, (side + 1) % 3], tree[joint, (side + 2) % 3]
    _relink(tree, left, joint, right)
    _relink(tree, right, joint, left)
    _relink(tree, first, second, joint)
    _relink(tree, second, first, joint)
    tree[joint, (side + 1) % 3], tree[joint, (side + 2) % 3] = first, second


@kernel
def _relink(tree: Ints, node: int, old: int, new: int) -> None:
    for side in range(3):
        if tree[node, side] == old:
            tree[node, side] = new
