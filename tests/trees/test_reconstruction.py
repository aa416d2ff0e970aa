from itertools import product

import numpy as np
import pytest

from stemmagui.trees.reconstruction import reading_sets, reconstruct


@pytest.mark.parametrize("seed", range(25))
def test_it_agrees_with_trying_every_history(seed):
    random = np.random.default_rng(seed)
    exemplar = {node: int(random.integers(node)) for node in range(1, 8)}
    states = random.integers(-1, 3, (8, 6))
    states[random.random(8) < 0.4] = -1
    own = dict(enumerate(reading_sets(states)))
    changes, found = reconstruct(range(8), exemplar, own, np.full(6, 7, np.uint8))
    for place, column in enumerate(states.T):
        histories = np.array([*product(*((0, 1, 2) if s < 0 else (s,) for s in column))])
        costs = sum(histories[:, copy] != histories[:, above] for copy, above in exemplar.items())
        best = np.bitwise_or.reduce(1 << histories[costs == costs.min()])
        assert changes[place] == costs.min()
        assert [found[node][place] for node in range(8)] == best.tolist()


def test_a_family_of_hundreds_is_counted():
    own = {node: np.array([1 if node <= 150 else 2], np.uint8) for node in range(1, 302)}
    changes, found = reconstruct(range(302), dict.fromkeys(own, 0), own, np.array([3], np.uint8))
    assert (changes[0], found[0][0]) == (150, 2)
