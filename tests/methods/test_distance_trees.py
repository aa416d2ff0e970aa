from itertools import combinations

import dendropy
import numpy as np
import pytest

from stemmagui.comparison.similarity import path_lengths
from stemmagui.methods import nj, quartet
from stemmagui.model.distances import Distances
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job
from stemmagui.trees.unknown_distances import estimated


def random_distances(n, seed):
    values = np.random.default_rng(seed).random((n, n))
    values += values.T
    np.fill_diagonal(values, 0)
    return Distances(tuple(f"W{i}" for i in range(n)), values)


def slow_quartet_score(stemma, distances):
    steps, d = path_lengths(stemma, distances.witnesses), distances.values
    cost = least = most = 0
    for a, b, c, e in combinations(range(len(d)), 4):
        pairings = [(a, b, c, e), (a, c, b, e), (a, e, b, c)]
        costs = [d[p, q] + d[r, s] for p, q, r, s in pairings]
        cost += costs[np.argmin([steps[p, q] + steps[r, s] for p, q, r, s in pairings])]
        least, most = least + min(costs), most + max(costs)
    return (most - cost) / (most - least)


def every_tree(n):
    """The links of each unrooted binary tree, by adding leaves to every branch in turn."""
    trees = [[(0, n), (1, n), (2, n)]]
    for leaf in range(3, n):
        joint = n + leaf - 2
        trees = [
            [*tree[:i], *tree[i + 1 :], (low, joint), (joint, high), (leaf, joint)]
            for tree in trees
            for i, (low, high) in enumerate(tree)
        ]
    return trees


@pytest.mark.parametrize("n", [4, 5, 9, 14])
def test_the_quartet_score_is_that_of_the_tree_given(n):
    distances = random_distances(n, n)
    found = quartet.infer(distances, 0, Job())
    assert len(found.stemma.lost) == n - 2
    expected = slow_quartet_score(found.stemma, distances)
    assert found.measures["quartet_score"] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(4))
def test_the_quartet_search_finds_the_best_of_all_trees(seed):
    distances = random_distances(7, seed)
    best = max(
        slow_quartet_score(
            Stemma.from_parents(distances.witnesses, [dict(tree).get(i, -1) for i in range(12)]),
            distances,
        )
        for tree in every_tree(7)
    )
    assert quartet.infer(distances, 0, Job()).measures["quartet_score"] == pytest.approx(best)


@pytest.mark.parametrize(("name", "complearn"), [("raw", 0.956995), ("imputed", 0.940823)])
def test_the_quartet_score_is_at_least_complearns(shared, name, complearn):
    lines = (shared / f"data/heinrichi/complearn-ncd-{name}.txt").read_text().splitlines()
    values = np.array([line.split()[1:] for line in lines], float)
    distances = Distances(tuple(line.split()[0] for line in lines), (values + values.T) / 2)
    for seed in range(5):
        assert quartet.infer(distances, seed, Job()).measures["quartet_score"] > complearn - 5e-7


@pytest.mark.parametrize("seed", range(5))
def test_neighbour_joining_agrees_with_dendropy(seed):
    distances = random_distances(12, seed)
    names = dendropy.TaxonNamespace(distances.witnesses)
    matrix = dendropy.PhylogeneticDistanceMatrix()
    rows = zip(names, distances.values, strict=True)
    matrix.compile_from_dict({a: dict(zip(names, row, strict=True)) for a, row in rows}, names)
    groups = [{leaf.taxon.label for leaf in node.leaf_iter()} for node in matrix.nj_tree()]
    sides = [set(distances.witnesses) - group if "W0" in group else group for group in groups]
    expected = {frozenset(side) for side in sides if 2 <= len(side) <= 10}
    assert set(nj.infer(distances, 0, Job()).stemma.splits()) == expected


def test_unknown_distances_are_estimated_along_a_chain_of_witnesses():
    nan = np.nan
    chain = np.array([[0, 1, nan, nan], [1, 0, 3, nan], [nan, 3, 0, 2], [nan, nan, 2, 0]])
    assert estimated(chain).tolist() == [[0, 1, 3, 3], [1, 0, 3, 3], [3, 3, 0, 2], [3, 3, 2, 0]]
