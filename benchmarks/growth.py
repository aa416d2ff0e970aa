"""What ten times the words cost in time and memory: python -m benchmarks.growth

Each job runs in a new process, after a tiny run that loads its code. Memory is the rise in the
process's peak, which only POSIX reports.
"""

import multiprocessing
import resource
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.timing import FORMATS, print_table, saved, seconds
from stemmagui import Recipe, Scenario, infer, read, simulate
from stemmagui.analysis.registry import METHODS

WITNESSES = 50
WORDS = 40, 4_000, 40_000


def opening(name, folder):
    read(folder / name)


def inferring(method, folder):
    infer(read(folder / "table.tsv"), Recipe(method))


def measured(job, tiny, folder):
    """Seconds and megabytes."""
    job(tiny)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    spent = seconds(partial(job, folder))
    return spent, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) >> 10


def in_new_process(*call):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(*call).result()


def tradition(words, folder):
    collation = simulate(Scenario(WITNESSES, words, seed=3)).collation
    for suffix in FORMATS:
        saved(collation, folder / str(words) / f"table{suffix}")
    return folder / str(words)


def rows(folder):
    # A child starts with its parent's peak, so the parent holds no tradition.
    tiny, *folders = (in_new_process(tradition, words, folder) for words in WORDS)
    jobs = {f"Read {end or 'texts'}": partial(opening, f"table{end}") for end in FORMATS}
    jobs |= {f"Infer by {method}": partial(inferring, method) for method in METHODS}
    for title, job in jobs.items():
        short, long = (in_new_process(measured, job, tiny, each) for each in folders)
        yield title, short[0], long[0], long[0] / short[0], short[1], long[1]


def main():
    sizes = [f"{WITNESSES} × {words:,}" for words in WORDS[1:]]
    header = ["Job", *(f"{s}, s" for s in sizes), "Growth", *(f"{s}, MB" for s in sizes)]
    with tempfile.TemporaryDirectory() as name:
        print_table(header, rows(Path(name)))


if __name__ == "__main__":
    main()
