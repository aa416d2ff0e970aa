from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.recipe import Recipe
from stemmagui.methods import parsimony
from stemmagui.methods.task import Task
from stemmagui.model.collation import LACUNA, OMISSION, Collation
from stemmagui.trees.binary import hang, with_leaf
from stemmagui.trees.fitch import length, pack
from tests.traditions import collation

TRIPOD = np.array([3, 4, 5, 0, 1, 2])


def all_trees(leaves):
    if leaves == 3:
        return [TRIPOD]
    smaller = all_trees(leaves - 1)
    return [with_leaf(t, half) for t in smaller for half in range(len(t)) if half < t[half]]


def sankoff(tree, states):
    """The changes of each character, by dynamic programming over all states."""
    (parents, order), kinds = hang(tree), np.arange(max(states.max(), 0) + 1)
    costs = np.zeros((len(parents), len(states), len(kinds)))
    costs[: states.shape[1]] = np.where(
        (states.T[..., None] == kinds) | (states.T[..., None] < 0), 0, 99
    )
    for node in order[:0:-1]:
        costs[parents[node]] += np.minimum(costs[node], costs[node].min(axis=1, keepdims=True) + 1)
    return costs[-1].min(axis=1)


@given(st.integers(0, 999), st.integers(3, 90), st.integers(1, 70))
def test_length_equals_a_slow_twins_for_any_number_of_states(seed, leaves, kinds):
    random, tree = np.random.default_rng(seed), TRIPOD
    for _ in range(leaves - 3):
        tree = with_leaf(tree, random.integers(len(tree)))
    states = random.integers(-1, random.integers(1, kinds + 1, (150, 1)), (150, leaves))
    weights = random.integers(4, size=150)
    assert length(tree, pack(states, weights)) == sankoff(tree, states) @ weights


@given(st.integers(0, 999), st.integers(3, 6))
def test_the_search_finds_the_shortest_of_all_trees(seed, leaves):
    cells = np.random.default_rng(seed).integers(LACUNA, 3, (leaves, 25))
    table = Collation(tuple("ABCDEF"[:leaves]), ("a", "b", "c"), cells)
    least = min(sankoff(tree, table.states.T).sum() for tree in all_trees(leaves))
    assert parsimony.infer(Task(table, table)).measures["length"] == least


def test_a_significant_place_outweighs_two_others():
    table = collation(A="a a a", B="a a b", C="b b a", D="b b b")
    for marked, group in ((), "CD"), ((2,), "BD"):
        table = replace(table, significant=frozenset(marked))
        assert set(parsimony.infer(Task(table, table)).stemma.splits()) == {frozenset(group)}


def test_heinrichi_is_as_short_as_phylip_makes_it(heinrichi):
    cells = heinrichi.collation.cells
    blanks_missing = replace(heinrichi.collation, cells=np.where(cells == OMISSION, LACUNA, cells))
    result = analyse(
        replace(heinrichi, collation=blanks_missing), Recipe("parsimony", normalise=())
    )
    assert result.measures["length"] <= 4953
