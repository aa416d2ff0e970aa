import bz2
import zlib
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.metrics.blocksort import code_length, suffix_array
from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.metrics.mismatch import mismatch_distances
from stemmagui.metrics.ncd import compression_distances
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.errors import NoAnswerError
from tests.traditions import collation, copied, random_words


@pytest.mark.parametrize(
    ("text", "bits"),
    [
        (b"a", 12.648807),
        (b"aaaaaaaaaa", 26.163028),
        (b"abracadabra", 76.096371),
        (b"mississippi", 76.790176),
        (b"the quick brown fox jumps over the lazy dog", 325.746386),
    ],
)
def test_blocksort_gives_complearns_code_lengths(text, bits):
    assert code_length(text) == pytest.approx(bits, abs=1e-6)


@given(st.lists(st.integers(1, 3), min_size=1, max_size=80), st.integers(1, 6))
def test_suffixes_sort_as_python_sorts_them(part, repeats):
    text = [*part * repeats, 0]
    expected = sorted(range(len(text)), key=lambda start: text[start:])
    assert suffix_array(np.array(text, np.int32)).tolist() == expected


def plain_ncd(x, y, size):
    x, y = x.encode(), y.encode()
    together = (size(x + y) + size(y + x)) / 2
    return (together - min(size(x), size(y))) / max(size(x), size(y))


@pytest.mark.parametrize("shared_only", [False, True])
@pytest.mark.parametrize(
    ("name", "compress"), [("gzip", zlib.compress), ("bzip2", bz2.compress)], ids=["gzip", "bzip2"]
)
def test_distances_equal_the_plain_formula(name, compress, shared_only):
    table = copied(7, 300)
    values = compression_distances(table, name, shared_only).values
    for a, b in combinations(range(7), 2):
        both = table.at_places(np.flatnonzero(table.attested[a] & table.attested[b]))
        pair = both if shared_only else table
        expected = plain_ncd(pair.text(a), pair.text(b), lambda text: len(compress(text, 9)))
        assert values[a, b] == values[b, a] == pytest.approx(expected)


@pytest.mark.parametrize("name", COMPRESSORS)
def test_texts_past_the_window_still_recognise_each_other(name):
    count = COMPRESSORS[name].window // 5
    words = np.random.default_rng(0).choice(random_words(3000, 0, "αβγδεζηθικλμνξοπρστυ"), count)
    near = words.copy()
    near[::200] = "λάθος"
    texts = [words.tolist(), near.tolist(), words[::-1].tolist()]
    distances = compression_distances(Collation.from_texts("ABC", texts), name)
    assert distances.between("A", "B") < 0.4
    assert distances.between("A", "C") > 0.7


def test_one_reading_past_the_window_is_refused():
    table = Collation.from_texts("AB", [["x" * 40_000], ["y"]])
    with pytest.raises(NoAnswerError, match="place 1 is longer than gzip"):
        compression_distances(table)


@pytest.mark.parametrize("measure", [compression_distances, mismatch_distances])
def test_identical_is_zero_and_no_shared_text_is_unknown(measure):
    distances = measure(collation(A="arma cano", B="arma cano", F="arma ?", G="? canto"))
    assert distances.between("A", "B") == 0
    assert distances.between("A", "G") > 0
    assert np.isnan(distances.between("F", "G"))


def test_a_shared_lacuna_is_no_agreement_unless_texts_are_kept_as_they_stand():
    table = collation(A="in principio erat v", B="in - erat v", C="in ? erat v", D="in ? fuit v")
    shared, kept = mismatch_distances(table), mismatch_distances(table, shared_only=False)
    assert [shared.between(*pair) for pair in ("AB", "AC", "CD")] == [1 / 4, 0, 1 / 3]
    assert [kept.between(*pair) for pair in ("AC", "BC", "CD")] == [1 / 4, 0, 1 / 4]


def damaged(only_a, only_b, both, n=2000):
    """The paper's Figure 4: C is whole, and A and B each lack a part of their own and a third."""
    words = random_words(n)

    def lacking(*parts):
        return [Gap.LACUNA if any(p in part for part in parts) else w for p, w in enumerate(words)]

    common = range(n - both, n)
    texts = [lacking(range(only_a), common), lacking(range(only_a, only_a + only_b), common), words]
    return Collation.from_texts("ABC", texts)


@pytest.mark.parametrize(("only_a", "only_b", "both"), [(200, 100, 500), (100, 100, 250)])
def test_propositions_1_and_2_shared_damage_draws_witnesses_together(only_a, only_b, both):
    assert only_a + (only_a - only_b) < both <= 2000 / 4
    table = damaged(only_a, only_b, both)
    kept = compression_distances(table, shared_only=False)
    assert kept.between("A", "B") < kept.between("A", "C")
    assert kept.between("A", "B") < kept.between("B", "C")
    assert not compression_distances(table).values.any()


def test_without_shared_damage_the_whole_text_is_the_nearer():
    kept = compression_distances(damaged(300, 300, 0), shared_only=False)
    assert kept.between("A", "C") < kept.between("A", "B")
