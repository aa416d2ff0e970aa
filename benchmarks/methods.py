"""Times the stemma method against IQ-TREE and PHYLIP's pars: python -m benchmarks.methods

Every program runs as a whole command, from reading its file to writing its tree. `--large` adds
350 witnesses × 12,000 words, which neither peer finishes.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks.timing import print_table, seconds, shared
from stemmagui.formats.reading import read_source
from stemmagui.formats.writing import write_collation
from stemmagui.model.collation import Collation
from stemmagui.runtime.files import write_files
from stemmagui.simulation import Scenario, simulate

PATIENCE = 60  # seconds
PEERS = {
    "IQ-TREE, 1,000 bootstraps": (
        "iqtree2 -s table.nex -st MORPH -m MK -B 1000 -T 1 -seed 1 -redo -quiet"
    ),
    "PHYLIP pars": "phylip pars",
}
# Runs a command, and prints the most memory that it held, in kilobytes on Linux.
PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def ours(folder: Path, method: str, repeats: int) -> tuple[float, int]:
    """Seconds and megabytes."""
    infer = ["-m", "stemmagui", "infer", "table.tsv", "--method", method, "-o", "stemma.dot"]
    command, peaks = [sys.executable, "-c", PEAK, sys.executable, *infer], []
    spent = seconds(lambda: peaks.append(subprocess.check_output(command, cwd=folder)), repeats)
    return spent, int(peaks[-1]) >> 10


def theirs(folder: Path, peer: str) -> float | None:
    """Seconds, which reach PATIENCE if it had to be stopped; None if it is not installed."""
    command = PEERS[peer].split()
    if not shutil.which(command[0]):
        return None

    def run() -> None:
        answers = b"table.phy\nY\n"  # to the questions that pars asks
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                command,
                cwd=folder,
                input=answers,
                check=True,
                capture_output=True,
                timeout=PATIENCE,
            )

    return seconds(run)


def against(spent: float, other: float | None) -> list[object]:
    if other is None:
        return ["not run", ""]
    if other >= PATIENCE:
        return [f"not done in {PATIENCE}", f"over {PATIENCE // spent:.0f}"]
    return [other, other / spent]


def compared(name: str, collation: Collation, peers: list[str]) -> Iterator[list[object]]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for suffix in (".tsv", ".nex", ".phy") if peers else (".tsv",):
            write_files(write_collation(collation, folder / f"table{suffix}"))
        times = {peer: theirs(folder, peer) for peer in peers}
        for method in "stemma", "parsimony":
            spent, peak = ours(folder, method, 3 if peers else 1)
            for peer, other in times.items() or [("", None)]:
                yield [name, method, spent, peak, peer, *against(spent, other)]


def rows(large: bool) -> Iterator[list[object]]:
    heinrichi = read_source([shared("data/heinrichi/heinrichi_aligned.csv")]).collation
    yield from compared("Heinrichi", heinrichi, list(PEERS))
    middling = simulate(Scenario(100, 5000, contamination=0.02)).collation
    yield from compared("100 × 5,000", middling, ["PHYLIP pars"])
    if large:
        long = simulate(Scenario(350, 12_000, contamination=0.02)).collation
        yield from compared("350 × 12,000", long, [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true")
    header = ["Tradition", "Method", "Seconds", "MB", "Peer", "Peer's seconds", "Times faster"]
    print_table(header, rows(parser.parse_args().large))


if __name__ == "__main__":
    main()
