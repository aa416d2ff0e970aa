import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import DamerauLevenshtein

from stemmagui.metrics.strings import lane_kernels
from stemmagui.metrics.strings.measures import common_substrings, distance, measure, normalised
from stemmagui.metrics.strings.pairs import Pairs
from stemmagui.metrics.strings.registry import METRICS
from stemmagui.metrics.strings.witnesses import string_distances
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job

SOUND = [name for name, metric in METRICS.items() if metric.between_witnesses]


def slow_ncs(x, y):
    table = [[0] * (len(y) + 1) for _ in range(len(x) + 1)]
    for i in range(1, len(x) + 1):
        for j in range(1, len(y) + 1):
            best, k = max(table[i - 1][j], table[i][j - 1]), 1
            while k <= min(i, j) and x[i - k] == y[j - k]:
                best, k = max(best, table[i - k][j - k] + k * (k + 1) // 2), k + 1
            table[i][j] = best
    return table[-1][-1]


def slow_jaro(x, y):
    reach, taken, found = max(max(len(x), len(y)) // 2 - 1, 0), set(), []
    for i, letter in enumerate(x):
        near = range(max(i - reach, 0), min(i + reach + 1, len(y)))
        if free := [j for j in near if y[j] == letter and j not in taken]:
            taken.add(free[0])
            found.append(letter)
    if not (m := len(found)):
        return float(x != y)
    swaps = sum(a != y[j] for a, j in zip(found, sorted(taken), strict=True)) / 2
    return 1 - (m / len(x) + m / len(y) + (m - swaps) / m) / 3


TWINS = {
    "dl": DamerauLevenshtein.distance,
    "jw": slow_jaro,
    "mncs": lambda x, y: max(len(x), len(y)) + abs(len(x) - len(y)) / 4 - slow_ncs(x, y),
    "qgram": lambda x, y: ((Counter(x) - Counter(y)) + (Counter(y) - Counter(x))).total(),
    "jaccard": lambda x, y: len(set(x) ^ set(y)) / max(len(set(x + y)), 1),
}


def ncs(x, y):
    return common_substrings(Pairs([x], [y], Job()))[0, 0]


def test_agrees_with_r(shared):
    lines = (shared / "data/parallel/stringdist.tsv").read_text("utf-8").splitlines()
    header, *rows = (line.split("\t") for line in lines)
    pairs = Pairs([row[0] for row in rows], [row[1] for row in rows], Job())
    for column, metric in enumerate(header[2:], 2):
        for row, ours in zip(rows, measure(metric, pairs).diagonal(), strict=True):
            if metric != "soundex" or (row[0] + row[1]).isascii():
                theirs = float(row[column].replace("NA", "nan"))
                assert ours == pytest.approx(theirs, abs=1e-12, nan_ok=True), (metric, row[:2])


@pytest.mark.parametrize(
    ("x", "y", "count"),
    [
        ("abc", "abc", 6),
        ("abc", "adc", 2),
        ("four", "for", 4),
        ("stemma", "stemmata", 21),
        ("scribe", "scirbe", 7),
        ("MONOrkOne", "OrkMONOne", 13),
    ],
)
def test_ncs_values(x, y, count):
    assert ncs(x, y) == ncs(y, x) == count


def test_the_papers_formulas():
    assert distance("mlcs", "stemma", "stemmata") == 2
    assert distance("mncs", "stemma", "stemmata") == 8 + 2 / 4 - 21


@pytest.mark.parametrize(
    ("x", "y", "differ"),
    [("a b b", "Ap", 0), ("abyb", "ab", 1), ("bwb", "b", 0), (" ab", "ab", 1), ("1bc", "1pk", 0)],
)
def test_soundex_passes_over_what_r_does(x, y, differ):
    assert distance("soundex", x, y) == differ


@pytest.mark.parametrize("metric", TWINS)
@pytest.mark.parametrize("alphabet", ["ab", "aaaaaaab", "abcd", "aβג𝔓\0 efgh"])
def test_kernels_agree_with_slow_twins(metric, alphabet):
    draw = random.Random(alphabet)
    texts = ["".join(draw.choices(alphabet, k=draw.randrange(45))) for _ in range(48)]
    firsts, seconds = ["", *texts[:8]], [*texts[6:], ""]
    expected = [[TWINS[metric](x, y) for y in seconds] for x in firsts]
    assert np.allclose(measure(metric, Pairs(firsts, seconds, Job())), expected, 0, 1e-12)


@given(st.lists(st.text("abc", min_size=1, max_size=25), min_size=1, max_size=4), st.randoms())
def test_ncs_of_overlapping_repeats(pieces, draw):
    x, y = ("".join(draw.choices(pieces, k=4)) for _ in range(2))
    assert ncs(x, y) == slow_ncs(x, y)


def test_long_texts_outgrow_no_number():
    text = "".join(random.Random(0).choices("abcdefghijklmnopqrstuvwxyz", k=9_000))
    swapped = text[:4_000] + "XY" + text[4_000:], text[:4_000] + "YX" + text[4_000:]
    pairs = Pairs([swapped[0], "YX"], [swapped[1], "XY"], Job())
    assert measure("dl", pairs).tolist() == [[1, 9_000], [9_000, 1]]
    assert ncs(*swapped) == 4_000 * 4_001 // 2 + 1 + 5_000 * 5_001 // 2


def test_the_largest_count_that_lanes_hold():
    pieces = lane_kernels.LONGEST // 16
    letters = [chr(0x4E00 + i) for i in range(15 * pieces)]
    runs = ["".join(letters[start : start + 15]) for start in range(0, len(letters), 15)]
    assert ncs("".join(runs), "-".join(runs)) == 120 * pieces


def test_an_alphabet_too_large_for_lanes():
    firsts = [
        "".join(map(chr, range(0x10000 + i, 0x10000 + i + 3_000))) for i in range(0, 69_000, 3_000)
    ]
    second = firsts[0][:2]
    assert measure("dl", Pairs(firsts, [second], Job()))[:, 0].tolist() == [2_998] + [3_000] * 22


def test_ncd_sees_across_long_texts():
    text = "".join(random.Random(0).choices("abcdefgh ", k=40_000))
    assert distance("ncd", text, text + "a") < 0.05 < 0.9 < distance("ncd", text, text[::-1])


@given(st.text("abcé ", max_size=12), st.text("abcé ", max_size=12))
def test_metrics_are_symmetric_and_normalise_into_the_unit_range(x, y):
    pairs = Pairs([x, y], [x, y], Job())
    for metric in METRICS:
        table = measure(metric, pairs)
        assert np.allclose(table, table.T, equal_nan=True)
    for metric in SOUND:
        table = normalised(metric, pairs)
        assert table[0, 0] == table[1, 1] == 0 <= table[0, 1] <= 1


LOST = Gap.LACUNA
TRADITION = Collation.from_texts(
    "ABCDE",
    [
        ["in", "principio", "erat", "verbum"],
        ["in", "principio", LOST, LOST],
        [LOST, LOST, "erat", "uerbum"],
        ["in", "principio", "", "verbum"],
        ["in", "principio", "erat", "verbum"],
    ],
)


def test_a_lacuna_is_no_difference_but_an_omission_is():
    shared = string_distances(TRADITION, "lv")
    assert shared.between("A", "B") == 0
    assert shared.between("A", "C") == pytest.approx(1 / len("erat verbum"))
    assert shared.between("A", "D") == pytest.approx(5 / 24)
    assert math.isnan(shared.between("B", "C"))
    assert string_distances(TRADITION, "lv", shared_only=False).between("A", "B") == 0.5


@pytest.mark.parametrize("metric", SOUND)
@pytest.mark.parametrize("shared_only", [True, False])
def test_witness_distances_ignore_order_and_threads(metric, shared_only):
    long = TRADITION.at_places(list(range(4)) * 30)
    forth = string_distances(long, metric, shared_only, Job(threads=1))
    back = string_distances(long.select([4, 3, 2, 1, 0]), metric, shared_only, Job(threads=3))
    assert np.array_equal(forth.values, back.values[::-1, ::-1], equal_nan=True)
    assert forth.between("A", "E") == 0 < forth.between("A", "C") <= 1


def test_normalised_mncs_grows_with_the_number_of_breaks():
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 239)))
    broken = [
        "".join("-" if (i + 1) % n == 0 else c for i, c in enumerate(text)) for n in (120, 60)
    ]
    breaks = normalised("mncs", Pairs([text], broken, Job()))[0] * len(text)
    assert breaks == pytest.approx([1, 3], rel=0.03)


def test_an_unsound_distance_is_refused():
    with pytest.raises(StemmaError, match="no sound distance"):
        string_distances(TRADITION, "hamming")
