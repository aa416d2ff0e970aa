"""RHM against the original program, which takes 61 CPU seconds to converge on Heinrichi.

That baseline was measured once, on the machine of docs/speed.md, and is not run here.

python -m benchmarks.rhm [--quick]
"""

import sys
import time
from collections.abc import Iterator

import numpy as np

from benchmarks.timing import print_table, shared
from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.recipe import Recipe
from stemmagui.comparison.similarity import score
from stemmagui.formats.reading import read_source
from stemmagui.formats.stemmata import read_stemma
from stemmagui.model.source import Source
from stemmagui.model.stemma import Stemma
from stemmagui.simulation import Scenario, simulate

ORIGINAL_SECONDS = 61


def run(source: Source, truth: Stemma, seed: int = 0) -> tuple[float, float]:
    start = time.process_time()
    stemma = analyse(source, Recipe("rhm", seed=seed)).stemma
    return time.process_time() - start, score(stemma, truth).similarity


def rows(quick: bool) -> Iterator[list[object]]:
    source = read_source([shared("data/heinrichi/heinrichi_aligned.csv")])
    truth = read_stemma(shared("data/heinrichi/heinrichi.graph"))[0]
    run(source, truth)  # loads the kernels
    spent, scored = np.mean([run(source, truth, seed) for seed in range(10)], axis=0)
    yield ["Heinrichi, mean of 10 seeds", spent, scored, ORIGINAL_SECONDS / spent]
    for size in [(20, 1000)] if quick else [(100, 5000)]:
        made = simulate(Scenario(*size))
        yield ["{} × {:,}".format(*size), *run(Source("", made.collation), made.stemma), ""]


if __name__ == "__main__":
    header = ["Tradition", "CPU seconds", "Score", "Times as fast as the original"]
    print_table(header, rows("--quick" in sys.argv))
