from itertools import permutations

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.comparison.similarity import score
from stemmagui.model.errors import NoAnswerError
from stemmagui.model.stemma import Link, Stemma


def random_stemma(seed):
    random = np.random.default_rng(seed)
    names = random.permutation(list("ABCDEFGxyz")).tolist()
    descent = tuple(Link(names[random.integers(i)], names[i]) for i in range(1, 10))
    # Some copies hang by contamination alone, as in published stemmata.
    loose = descent[: seed % 3]
    contamination = (*loose, Link(*names[-2:]), Link(names[3], names[7]))
    return Stemma(tuple("ABCDEFG"), dict.fromkeys("xyz", ""), descent[len(loose) :], contamination)


@given(st.integers(0, 10_000))
def test_the_score_is_the_mean_over_every_triple(seed):
    stemmata = random_stemma(seed), random_stemma(seed + 1)
    one, two = (dict(networkx.shortest_path_length(s.graph.to_undirected())) for s in stemmata)
    triples = [
        1 - abs(np.sign(one[a][b] - one[a][c]) - np.sign(two[a][b] - two[a][c])) / 2
        for a, b, c in permutations("ABCDEFG", 3)
    ]
    assert score(*stemmata).similarity == pytest.approx(100 * np.mean(triples))


@given(st.integers(0, 10_000), st.sampled_from("ABCDEFGxyz"))
def test_hanging_a_stemma_from_another_copy_changes_nothing(seed, top):
    stemma = random_stemma(seed)
    assert top in stemma.hung_from(top).tops
    assert score(stemma.hung_from(top), stemma).similarity == 100


def test_two_shared_witnesses_give_no_score():
    with pytest.raises(NoAnswerError, match=r"Only in the estimate: C\. Only in the reference: D"):
        score(Stemma.from_parents("ABC", [-1, 0, 0]), Stemma.from_parents("ABD", [-1, 0, 0]))
