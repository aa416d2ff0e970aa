"""The kernel against a sum over every history."""

from itertools import product

import numpy as np
import pytest

from stemmagui.model.collation import Collation, Gap
from stemmagui.model.stemma import Link, Stemma
from stemmagui.recension.kernels import UNSEEN
from stemmagui.recension.logit import learnt_weights
from stemmagui.recension.slots import Slots
from stemmagui.recension.transmission import Lineage, Transmission
from stemmagui.runtime.job import Job


def slow_beliefs(model, place, prior):
    line, slots = model.lineage, model.slots
    k, copies = slots.widths[place], len(line.names)
    fresh = np.array([*[1] * (k - 1), UNSEEN]) / (k - 1 + UNSEEN)
    chance = model.rates[place] * model.lengths / (1 + model.rates[place] * model.lengths)
    seen = [slots.states[row, place] if row >= 0 else -1 for row in line.rows]
    shares, beliefs = line.shares[line.pattern[place]], np.zeros((copies, k))
    for history in product(*([state] if state >= 0 else range(k) for state in seen)):
        weight = fresh[history[0]] * prior[slots.bounds[place] + history[0]]
        for copy, own in enumerate(history[1:], 1):
            weight *= sum(
                shares[link]
                * (
                    (1 - chance[link]) * (history[line.exemplars[link]] == own)
                    + chance[link] * fresh[own]
                )
                for link in range(line.firsts[copy], line.firsts[copy + 1])
            )
        beliefs[np.arange(copies), history] += weight
    return beliefs / beliefs.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("stretches", "tolerance"), [(None, 1e-5), (((2, 7),), 1e-5), ((), 0.12)], ids=str
)
def test_beliefs_are_the_sums_over_all_histories(seed, stretches, tolerance):
    random, names = np.random.default_rng(seed), list(random_names(seed))
    descent = tuple(Link(names[random.integers(n)], names[n]) for n in range(1, len(names)))
    others = [name for name in names[:-1] if name != descent[-1].exemplar]
    second = () if stretches is None else (Link(others[-1], names[-1], stretches=stretches),)
    stemma = Stemma(tuple("ABCDE"), dict.fromkeys("xyz", ""), descent, second)
    cells = ["a", "a", "a", "b", "c", Gap.OMISSION, Gap.LACUNA]
    texts = [[cells[n] for n in random.integers(len(cells), size=12)] for _ in "ABCDE"]
    slots = Slots.of_readings(Collation.from_texts("ABCDE", texts))
    model = Transmission(Lineage(stemma, "ABCDE", 12), slots, Job())
    prior = random.uniform(0.2, 2, len(slots.place))
    ours = np.array(list(model.beliefs(model.lineage.names, Job(), prior)))
    slow = np.hstack([slow_beliefs(model, place, prior) for place in range(12)])
    assert ours == pytest.approx(slow, abs=tolerance)


def random_names(seed):
    return map(str, np.random.default_rng(seed + 100).permutation(list("ABCDExyz")))


def test_the_weights_of_traits_are_recovered():
    random, true = np.random.default_rng(0), np.array([1.5, -0.7, 0.0])
    traits, place = random.normal(size=(12_000, 3)), np.arange(12_000) // 3
    merit = (traits @ true + random.gumbel(size=12_000)).reshape(-1, 3)
    chosen = (merit == merit.max(axis=1, keepdims=True)).ravel()
    assert learnt_weights(traits, place, chosen, np.zeros(3), 1) == pytest.approx(true, abs=0.1)
