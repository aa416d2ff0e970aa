"""The aligner's speed against CollateX, and what aligning does to the stemma.

python -m benchmarks.alignment [--quick]
"""

import sys
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.timing import print_table, seconds, shared
from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.recipe import Recipe
from stemmagui.comparison.similarity import score
from stemmagui.formats.reading import read_source
from stemmagui.formats.stemmata import read_stemma
from stemmagui.formats.transcriptions import collate
from stemmagui.model.collation import Collation
from stemmagui.model.source import Source
from stemmagui.model.stemma import Stemma
from stemmagui.simulation import Scenario, simulate


def texts_of(collation: Collation) -> dict[str, str]:
    return {siglum: collation.text(row) for row, siglum in enumerate(collation.witnesses)}


def collatex_seconds(texts: dict[str, str]) -> float:
    import collatex

    collation = collatex.Collation()
    for siglum, text in texts.items():
        collation.add_plain_witness(siglum, text)
    return seconds(lambda: collatex.collate(collation, segmentation=False))


def speed(quick: bool) -> Iterator[list[object]]:
    texts = texts_of(read_source([shared("data/heinrichi/texts")]).collation)
    texts = dict(list(texts.items())[: 3 if quick else None])
    ours, theirs = seconds(partial(collate, texts), 3), collatex_seconds(texts)
    yield [f"Heinrichi, {len(texts)} texts", ours, theirs, theirs / ours]
    for size in [(10, 5000), (10, 50_000), (100, 5000), (350, 12_000)][: 1 if quick else None]:
        texts = texts_of(simulate(Scenario(*size)).collation)
        yield ["{} × {:,}".format(*size), seconds(partial(collate, texts)), "", ""]


def both_scores(table: Collation, truth: Stemma) -> list[float]:
    results = (analyse(Source("", c), Recipe()) for c in (table, collate(texts_of(table))))
    return [score(result.stemma, truth).similarity for result in results]


def accuracy(runs: int) -> Iterator[list[object]]:
    table = read_source([shared("data/heinrichi/heinrichi_aligned.csv")]).collation
    truth = read_stemma(shared("data/heinrichi/heinrichi.graph"))[0]
    yield ["Heinrichi", *both_scores(table, truth)]
    subsets = (np.random.default_rng(seed).permutation(37)[:24] for seed in range(runs))
    scores = [both_scores(table.select(subset), truth) for subset in subsets]
    yield [f"24 of its witnesses, mean of {runs}", *np.mean(scores, axis=0)]
    besoin = read_source([shared("data/besoin/besoin.tsv")]).collation
    yield ["*Notre besoin*", *both_scores(besoin, read_stemma(shared("data/besoin/besoin.dot"))[0])]
    for title, settings in {
        "35 witnesses": {"witnesses": 35, "lost": 0.45},
        "16 careless witnesses": {"witnesses": 16, "error_rate": 0.06, "habits": 4, "skips": 2},
    }.items():
        traditions = (simulate(Scenario(**settings, seed=seed)) for seed in range(runs))
        scores = [both_scores(made.collation, made.stemma) for made in traditions]
        yield [f"Simulated, {title}, mean of {runs}", *np.mean(scores, axis=0)]


if __name__ == "__main__":
    quick = "--quick" in sys.argv
    print_table(["Tradition", "From its table", "From its texts"], accuracy(2 if quick else 20))
    print_table(["Texts", "StemmaGUI, s", "CollateX, s", "Times as fast"], speed(quick))
