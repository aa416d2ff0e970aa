import csv
import io
import random
from fractions import Fraction
from functools import cache
from statistics import fmean

import pytest
from lxml import etree

from stemmagui.laboratory.accuracy import SCOPES
from stemmagui.laboratory.chart import curves_of
from stemmagui.laboratory.experiment import experiment, mistakes
from stemmagui.laboratory.exporting import findings_bytes
from stemmagui.laboratory.inputs import example_text, tradition_text, usual_languages
from stemmagui.laboratory.parallel_text import ParallelText
from stemmagui.laboratory.reading import read_parallel
from stemmagui.metrics.strings.measures import distance, measure
from stemmagui.metrics.strings.registry import METRICS
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.errors import CancelledError, NoAnswerError, StemmaError
from stemmagui.model.source import Source
from stemmagui.runtime.job import Job

EDGES = [Fraction(edge) for edge in ("0.01", "0.02", "0.05", "0.1", "0.5", "1", "2", "4")]
known_distance = cache(distance)


def parallel(**columns):
    rows = len(next(iter(columns.values())))
    fragments = tuple(map(tuple, columns.values()))
    return ParallelText("book", tuple(columns), fragments, tuple(map(str, range(rows))))


def random_book(seed, rows, lengths=(0, 2, 4, 4, 6, 8, 10, 11, 20, 21, 50, 51, 100, 101, 102)):
    draw = random.Random(seed)
    return parallel(
        **{
            name: ["".join(draw.choices("abcd", k=draw.choice(lengths))) for _ in range(rows)]
            for name in "xyz"
        }
    )


def bin_of(x, y):
    delta = Fraction(max(len(x), len(y)), min(len(x), len(y))) - 1
    return next((number for number, edge in enumerate(EDGES) if delta <= edge), None)


def slow_searches(own, other, metric, scope):
    """For each search, whether each rival lies farther off: the definition, word for word."""
    for row, (query, true) in enumerate(zip(own, other, strict=True)):
        rivals = [text for at, text in enumerate(other) if text and query and true and at != row]
        if scope.bin is not None:
            rivals = [r for r in rivals if bin_of(query, r) == bin_of(query, true) == scope.bin]
        elif scope.name == "equal":
            rivals = [r for r in rivals if len(r) == len(true) == len(query)]
        elif scope.name == "as translation":
            rivals = [r for r in rivals if len(r) == len(true)]
        if rivals:
            near = known_distance(metric, query, true)
            yield [known_distance(metric, query, r) > near + 1e-12 for r in rivals]


@pytest.mark.parametrize("metric", ["lv", "hamming", "jw", "mncs", "ncd"])
def test_agrees_with_the_definition(metric, monkeypatch):
    monkeypatch.setattr("stemmagui.laboratory.experiment._TILE_ROWS", 7)
    text = random_book(0, 24)
    findings = experiment(text, [metric])
    for scope in SCOPES:
        everything = []
        for pair in findings.pairs:
            own, other = (text.fragments[language] for language in pair)
            searches = list(slow_searches(own, other, metric, scope))
            everything += searches
            found = findings.accuracy(metric, scope, pair)
            if not searches:
                assert found is None
                continue
            assert found.value == pytest.approx(100 * fmean(map(fmean, searches)))
            assert (found.searches, found.comparisons) == (len(searches), sum(map(len, searches)))
            assert 0 <= found.low <= found.value <= found.high <= 100
        if everything:
            overall = findings.accuracy(metric, scope).value
            assert overall == pytest.approx(100 * fmean(map(fmean, everything)))


def test_each_pair_is_measured_once(monkeypatch):
    measured = []

    def counting(metric, pairs):
        measured.append(len(pairs.firsts) * len(pairs.seconds))
        return measure(metric, pairs)

    monkeypatch.setattr("stemmagui.laboratory.experiment.measure", counting)
    experiment(random_book(1, 600, [3, 5]), ["lv"])
    assert sum(measured) == 3 * 600 * 600
    assert max(measured) <= 256 * 256


def test_threads_and_column_order_change_nothing():
    text = random_book(2, 300, range(12))
    backwards = parallel(**dict(reversed(list(zip("xyz", text.fragments, strict=True)))))
    metrics = [name for name, metric in METRICS.items() if not metric.slow]
    one = experiment(text, metrics, job=Job(threads=1))
    other = experiment(backwards, metrics, job=Job(threads=4))
    for metric in metrics:
        assert (one.beaten[metric] == other.beaten[metric][::-1, ::-1]).all()


def test_a_tie_is_no_success():
    findings = experiment(parallel(x=["aa", "bb", "cc"], y=["aa", "aa", "cc"]), ["lv"])
    assert findings.accuracy("lv", pair=(0, 1)).value == pytest.approx(100 * (0.5 + 0 + 1) / 3)


def test_the_interval_is_agresti_and_coulls_on_yes_or_no():
    # Each row has one rival of its length: 15 rows tie with it and 5 beat it.
    x = [letter * length for length in range(1, 11) for letter in "ab"]
    y = [text if row < 5 else "c" * len(text) for row, text in enumerate(x)]
    found = experiment(parallel(x=x, y=y), ["lv"]).accuracy("lv", SCOPES[-2], (0, 1))
    assert (found.value, found.low, found.high) == pytest.approx((25, 10.81, 47.25), abs=0.01)


def test_transliteration_lets_scripts_meet():
    text = parallel(la=["Platon", "Sokrat", "Gomer"], ru=["Платон", "Сократ", "Гомер"])
    assert experiment(text, ["jaccard"]).accuracy("jaccard").value == 100
    assert experiment(text, ["jaccard"], transliterate=False).accuracy("jaccard").value == 0


def test_mistakes_name_the_nearest_rival():
    text = parallel(x=["scribe", "codex", "lacuna", "ink"], y=["copista", "codice", "lacuna", ""])
    (mistake,), count = mistakes(experiment(text, ["lv"]), "lv", SCOPES[0], (0, 1))
    assert (count, mistake.row, mistake.nearest_row, mistake.rivals) == (1, 0, 1, 2)
    assert (mistake.true_distance, mistake.nearest_distance) == (6, 4)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"x": ["a", "b"]}, "two languages"),
        ({"x": ["a"], "y": ["b"]}, "two rows"),
        ({"x": ["a", ""], "y": ["", "b"]}, "counterpart"),
        ({"x": ["a", "b"], "y": ["a", "b" * 100_001]}, "of y at 1 is past the limit"),
        ({str(name): ["a"] * 60 for name in range(200)}, "past the limit"),
    ],
)
def test_what_cannot_be_tried_says_why(columns, message):
    with pytest.raises(StemmaError, match=message):
        experiment(parallel(**columns), ["lv"])


def test_can_be_cancelled():
    job = Job(lambda stage, _: stage.startswith("Comparing") and job.cancel())
    with pytest.raises(CancelledError):
        experiment(example_text(), ["dl"], job=job)


def test_a_tradition_leaves_damaged_passages_out():
    texts = [["a", "b", "c", Gap.LACUNA, "e"], ["a", "", "c", "d", "e"]]
    source = Source("t", Collation.from_texts(["B", "A"], texts))
    text = tradition_text(source, 2)
    assert (text.languages, text.fragments) == (("A", "B"), (("a", "c d"), ("a b", "")))
    assert text.labels == ("place 1", "place 3")
    with pytest.raises(NoAnswerError, match="too short"):
        tradition_text(source, 3)


def test_a_large_tradition_is_sampled():
    texts = [[Gap.LACUNA] * 30 * w + ["word"] * (3_000 - 30 * w) for w in range(20)]
    text = tradition_text(Source("t", Collation.from_texts(list(map(str, range(20))), texts)))
    assert len(text.labels) == 300
    assert "300 of the 1,000" in text.notices[0].text
    assert usual_languages(text) == list(map(str, range(12)))


def test_charts_order_the_pairs_by_accuracy():
    findings = experiment(example_text(), ["mlcs"])
    curves = curves_of(findings, SCOPES[0])
    values = [findings.accuracy("mlcs", pair=pair).value for pair in curves.pairs]
    assert len(values) == 30
    assert values == sorted(values)
    assert set(list(curves.pairs.values())[-1]) == {"Italian", "Spanish"}


def test_exports_keep_names_as_text():
    text = parallel(**{"=1+1": ["ab", "cd"], "<b>": ["ab", "cd"]})
    findings = experiment(text, ["lv"])
    rows = list(csv.DictReader(io.StringIO(findings_bytes(findings, ".csv").decode("utf-8-sig"))))
    assert [(row["from"], row["accuracy"], row["comparisons"]) for row in rows[:3]] == [
        ("", "100.0000", "4"),
        ("{=1+1}", "100.0000", "2"),
        ("<b>", "100.0000", "2"),
    ]
    words = list(etree.fromstring(findings_bytes(findings, ".svg")).itertext())
    assert words.count("<b> → =1+1") == 4  # all lengths, the first bin and the two equalities


def test_mlcs_beats_lcs_on_a_real_book(shared):
    findings = experiment(read_parallel([shared / "data/parallel/udhr.tsv"]), ["lcs", "mlcs"])
    assert findings.accuracy("mlcs").value > findings.accuracy("lcs").value
