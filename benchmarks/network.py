"""NeighborNet against fast-nnt and phangorn: `python -m benchmarks.network [WITNESSES ...]`.

Needs `fastnntpy` from the `peers` extra. R's phangorn is a second opinion on the fit, if present.
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import chain

import fastnntpy
import numpy as np

import stemmagui
from benchmarks.timing import print_table, shared
from stemmagui.model.arrays import Floats
from stemmagui.trees.unknown_distances import estimated

REAL = (
    "samples/more/3_john.xml",
    "samples/Mark.UBS4.csv",
    "samples/ubs_ephesians.xml",
    "data/heinrichi/heinrichi_aligned.csv",
)
WORDS = {350: 12_000, 1000: 2_000}
MOST_FOR_PHANGORN = 70  # its matrix of pairs × splits is dense
PHANGORN = """
suppressMessages(library(phangorn)); d <- as.matrix(read.table(file("stdin")))
rownames(d) <- colnames(d); p <- as.matrix(cophenetic(neighborNet(as.dist(d))$splits))
cat(100 * (1 - sum((p[colnames(d), colnames(d)] - d)^2) / sum(d^2)))
"""

Splits = list[tuple[list[int], float]]


def complete(texts: stemmagui.Source | stemmagui.Collation) -> Floats:
    """The peers know nothing of overlaps, so all get the same full matrix, without fragments."""
    return estimated(stemmagui.network(texts).distances.values)


def ours(matrix: Floats) -> Splits:
    network = stemmagui.network(stemmagui.Distances(tuple(map(str, range(len(matrix)))), matrix))
    return [(list(map(int, split.witnesses)), split.weight) for split in network.splits]


def fast_nnt(matrix: Floats, ordering: str = "multiway") -> Splits:
    labels = list(map(str, range(len(matrix))))
    found = fastnntpy.run_neighbour_net(matrix, ordering_method=ordering, labels=labels)
    return [([w - 1 for w in split[3]], split[1]) for split in found.get_splits_records()]


def phangorn_fit(matrix: Floats) -> str:
    if len(matrix) > MOST_FOR_PHANGORN or not shutil.which("Rscript"):
        return ""
    table = "\n".join(" ".join(map(str, row)) for row in matrix.tolist())
    run = subprocess.run(["Rscript", "-e", PHANGORN], input=table, capture_output=True, text=True)
    return f"{float(run.stdout):.3f}" if run.returncode == 0 else ""


def fit(matrix: Floats, splits: Splits) -> str:
    sides = np.zeros((len(splits), len(matrix)))
    for side, (members, _) in zip(sides, splits, strict=True):
        side[members] = 1
    across = (sides.T * [weight for _, weight in splits]) @ (1 - sides)
    return f"{100 * (1 - ((across + across.T - matrix) ** 2).sum() / (matrix**2).sum()):.3f}"


def timed(method: Callable[[Floats], Splits], matrix: Floats) -> tuple[Splits, float, float]:
    """With the CPU time of all threads, and the wall-clock time."""
    cpu, wall = time.process_time(), time.perf_counter()
    splits = method(matrix)
    return splits, time.process_time() - cpu, time.perf_counter() - wall


def shuffled(matrix: Floats) -> Floats:
    """Out of the circular order that `complete` found, which would be a hint."""
    order = np.random.default_rng(0).permutation(len(matrix))
    return matrix[np.ix_(order, order)]


def fits() -> Iterator[list[object]]:
    for path in REAL:
        matrix = shuffled(complete(stemmagui.read(shared(path))))
        found = ours(matrix), fast_nnt(matrix), fast_nnt(matrix, "closest-pair")
        figures = (fit(matrix, splits) for splits in found)
        yield [path.rpartition("/")[2], len(matrix), *figures, phangorn_fit(matrix)]


def times(sizes: list[int]) -> Iterator[list[object]]:
    for size in sizes:
        scenario = stemmagui.Scenario(witnesses=size, words=WORDS.get(size, 200), damage=0)
        matrix = shuffled(complete(stemmagui.simulate(scenario).collation))  # and compiles
        own, peer = timed(ours, matrix), timed(fast_nnt, matrix)
        clocks = ((own[clock], peer[clock], peer[clock] / own[clock]) for clock in (1, 2))
        yield [len(matrix), *chain(*clocks), fit(matrix, own[0]), fit(matrix, peer[0])]


if __name__ == "__main__":
    clocks = [
        f"{who}, {clock}" for clock in ("CPU", "wall") for who in ("Ours", "fast-nnt", "Ratio")
    ]
    sizes = list(map(int, sys.argv[1:])) or list(WORDS)
    print_table(["Witnesses", *clocks, "Our fit", "fast-nnt’s"], times(sizes))
    peers = "fast-nnt", "fast-nnt, closest pair", "phangorn"
    print_table(["Fit, %", "Witnesses", "Ours", *peers], fits())
