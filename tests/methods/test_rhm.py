import zlib
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.recipe import Recipe
from stemmagui.comparison.similarity import score
from stemmagui.methods.rhm import infer, sankoff
from stemmagui.methods.rhm.blocks import cut
from stemmagui.methods.rhm.sankoff import Tree
from stemmagui.methods.task import Task
from stemmagui.model.collation import Collation
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import nodes_of, with_leaf
from tests.traditions import collation, copied, random_words


@cache
def copying(exemplar, copy):
    if copy in ("", exemplar):
        return 0
    return len(zlib.compress((exemplar + copy).encode(), 9)) - len(
        zlib.compress(exemplar.encode(), 9)
    )


def slow_cost(table, tree):
    """The cost of a rooted tree of nested pairs, straight from the definition."""

    def as_copy_of(exemplar, node):
        if isinstance(node, int):
            return copying(exemplar, texts[node])
        return min(copying(exemplar, own) + below(own, node) for own in versions)

    def below(own, node):
        if (own, node) not in known:
            known[own, node] = sum(as_copy_of(own, child) for child in node)
        return known[own, node]

    total = 0
    for start, stop in pairwise([*range(0, table.places, 10), table.places]):
        block = table.at_places(range(start, stop))
        texts = [block.text(row).lower() for row in range(len(table.witnesses))]
        versions, known = set(texts) - {""}, {}
        total += min((below(own, tree) for own in versions), default=0)
    return total


def nested(halves):
    """The tree that hangs from the last leaf."""
    nodes, leaves = nodes_of(np.array(halves)), (len(halves) + 6) // 4

    def behind(half):
        sides = [h for h in np.flatnonzero(nodes == nodes[half]) if h != half]
        return int(half) if half < leaves else tuple(behind(halves[side]) for side in sides)

    return behind(halves[leaves - 1])


def all_trees(leaves):
    def with_one_more(tree):
        yield tree, leaves - 1
        if isinstance(tree, tuple):
            yield from ((left, tree[1]) for left in with_one_more(tree[0]))
            yield from ((tree[0], right) for right in with_one_more(tree[1]))

    return (
        [0] if leaves == 1 else [t for less in all_trees(leaves - 1) for t in with_one_more(less)]
    )


def essays():
    """Readings so long that their costs need 32 bits."""
    texts = [[" ".join(random_words(1500, seed)), "a"] for seed in (0, 0, 1, 2, 3, 3, 4)]
    return Collation.from_texts(list("ABCDEFG"), texts)


@pytest.mark.parametrize("table", [copied(7, 45), copied(9, 400, 1), essays()])
def test_every_move_costs_what_the_definition_says(table):
    random, halves = np.random.default_rng(0), np.array([3, 4, 5, 0, 1, 2])
    for _ in range(len(table.witnesses) - 2):
        halves = with_leaf(halves, int(random.integers(len(halves))))
    tree = Tree(halves, cut(table, Job()), Job())
    for joint in random.choice(tree.joints, 30).tolist():
        targets, costs = tree.grafts(joint, int(random.integers(1, 6)))
        if drawn := int(random.integers(len(targets))):
            tree.move(joint, targets[drawn])
        assert costs[drawn] == slow_cost(table, nested(tree.halves))


@pytest.mark.parametrize(("witnesses", "seed"), [(3, 0), (4, 1), (5, 2), (6, 3)])
def test_the_search_finds_the_best_of_all_trees(witnesses, seed):
    table = copied(witnesses, 60, seed)
    inference = infer(Task(table, table))
    assert inference.measures["rhm_cost"] == min(slow_cost(table, t) for t in all_trees(witnesses))
    assert len(inference.stemma.descent) == 2 * witnesses - 3


def test_threads_change_nothing(monkeypatch):
    table = copied(8, 700)
    alone = infer(Task(table, table, job=Job(threads=1)))
    monkeypatch.setattr(sankoff, "_WORTH_THREADS", 0)
    together = infer(Task(table, table, job=Job(threads=3)))
    assert (alone.measures, alone.stemma.descent) == (together.measures, together.stemma.descent)


def test_texts_that_differ_only_in_case_cost_nothing():
    table = collation(A="a b", B="A b", C="a B", D="A B")
    assert infer(Task(table, table)).measures["rhm_cost"] == 0


def test_heinrichi(heinrichi, heinrichi_truth):
    stemma = analyse(heinrichi, Recipe("rhm")).stemma
    assert score(stemma, heinrichi_truth).similarity >= 82
