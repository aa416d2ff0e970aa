"""The string metrics against R's stringdist, and the two experiments of Znamenskij (2018)."""

import argparse
import random
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from anyascii import anyascii

from benchmarks.timing import print_table, seconds
from stemmagui.laboratory.experiment import experiment
from stemmagui.laboratory.inputs import example_text
from stemmagui.laboratory.parallel_text import ParallelText
from stemmagui.metrics.strings.measures import measure
from stemmagui.metrics.strings.pairs import Pairs
from stemmagui.metrics.strings.registry import METRICS
from stemmagui.runtime.job import Job

R_TEN = ["osa", "lv", "dl", "hamming", "lcs", "qgram", "cosine", "jaccard", "jw", "soundex"]
TWELVE = [name for name in METRICS if name != "ncd"]

R_SCRIPT = """
library(stringdist)
arguments <- commandArgs(TRUE)
a <- readLines(arguments[1])
b <- readLines(arguments[2])
for (method in arguments[-(1:2)]) {
  taken <- system.time(d <- stringdistmatrix(a, b, method = method, nthread = 1))[["elapsed"]]
  cat(taken, format(sum(d[is.finite(d)]), digits = 15), "\\n")
}
"""


def book(languages, rows, letters):
    """The example's sentences, drawn at random and cut to lengths that vary as a book's do."""
    draw = random.Random(0)
    columns = [[anyascii(sentence) for sentence in column] for column in example_text().fragments]
    columns += [[sentence[::-1] for sentence in column] for column in columns]
    table = []
    for _ in range(rows):
        length = letters * draw.gammavariate(2, 1 / 2)
        chosen = draw.choices(range(len(columns[0])), k=2 + int(length) // 10)
        texts = (" ".join(column[i] for i in chosen) for column in columns[:languages])
        table.append([text[: 1 + round(length * draw.uniform(0.85, 1.15))] for text in texts])
    names, labels = (tuple(map(str, range(count))) for count in (languages, rows))
    return ParallelText("generated", names, tuple(zip(*table, strict=True)), labels)


def stringdist(firsts, seconds):
    """Each metric's time in R, and the sum of its distances."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("time.R", "a.txt", "b.txt")]
        for file, lines in zip(files, ([R_SCRIPT], firsts, seconds), strict=True):
            file.write_text("\n".join(lines) + "\n", "ascii")
        done = subprocess.run(["Rscript", *files, *R_TEN], capture_output=True, check=True)
    return [tuple(map(float, line.split())) for line in done.stdout.splitlines()]


def against_r(rows):
    texts = book(2, rows, 170).fragments
    theirs = stringdist(*texts)

    def ours(metrics):
        pairs = Pairs(*texts, Job(threads=1))
        return [measure(metric, pairs) for metric in metrics]

    def row(name, metrics, in_r):
        own = seconds(lambda: ours(metrics), repeats=3)
        sums = [table[np.isfinite(table)].sum() for table in ours(metrics)]
        agree = np.allclose(sums, [total for _, total in in_r], rtol=1e-9)
        taken = sum(time for time, _ in in_r)
        return name, taken, own, taken / own, "yes" if agree else "NO"

    lines = [row(metric, [metric], [in_r]) for metric, in_r in zip(R_TEN, theirs, strict=True)]
    print(f"{rows} × {rows} texts of about 170 characters, on one thread\n")
    header = ["Metric", "stringdist, s", "StemmaGUI, s", "Times faster", "Same sum"]
    print_table(header, [*lines, row("all ten", R_TEN, theirs)])


def timed(title, shape, metrics, in_paper):
    text = book(*shape)
    size = "{} × {:,} × {}".format(*shape)
    return title, size, len(metrics), seconds(lambda: experiment(text, metrics)), in_paper


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--second", action="store_true", help="run the second experiment alone")
    parser.add_argument("--scale", type=float, default=1, help="a share of the rows, to try it out")
    args = parser.parse_args()
    experiment(book(2, 40, 50), list(METRICS))  # compiles the kernels
    first, second = (7, round(270 * args.scale), 200), (5, round(4_000 * args.scale), 130)
    if args.second:
        runs = [("Second", second, TWELVE, "several days")]
    else:
        runs = [("First", first, TWELVE, "nearly 4 hours"), ("First, NCD", first, ["ncd"], "")]
        if shutil.which("Rscript"):
            against_r(round(270 * args.scale))
        else:
            print("Skipped the comparison with stringdist: R is not installed.\n")
    print(f"The paper's experiments on generated text, on {Job().threads} threads\n")
    header = ["Experiment", "Languages × fragments × characters", "Metrics", "s", "In the paper"]
    print_table(header, (timed(*run) for run in runs))


if __name__ == "__main__":
    main()
