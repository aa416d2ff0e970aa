"""What the benchmarks share: the data, the clock and the table."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from stemmagui.formats.writing import write_collation
from stemmagui.model.collation import Collation
from stemmagui.runtime.files import write_files

FORMATS = "", ".tsv", ".xlsx", ".xml", ".nex", ".json"
SHARED = Path(__file__).parents[2] / "shared"


def shared(path: str) -> Path:
    """A file of others' data, which is kept beside the project. Stops if it is absent."""
    if not (SHARED / path).exists():
        print(f"Skipped: ../shared/{path} is absent.")
        sys.exit()
    return SHARED / path


def saved(collation: Collation, path: Path) -> Path:
    """In the format that the suffix names or, without one, as a folder of transcriptions."""
    if not path.suffix:
        path.mkdir(parents=True)
        for row, siglum in enumerate(collation.witnesses):
            (path / f"{siglum}.txt").write_text(collation.text(row), "utf-8")
        return path
    if path.suffix != ".json":
        write_files(write_collation(collation, path))
        return path
    table = [
        [[{"t": collation.words[code]}] if code >= 0 else [] for code in place]
        for place in collation.cells.T.tolist()
    ]
    path.write_text(json.dumps({"witnesses": collation.witnesses, "table": table}), "utf-8")
    return path


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The best wall-clock time of several runs."""
    best = float("inf")
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        best = min(best, time.perf_counter() - start)
    return best


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, each row as soon as it is measured. Floats keep three digits."""
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        cells = (f"{float(f'{c:.3g}'):g}" if isinstance(c, float) else str(c) for c in row)
        print("| " + " | ".join(cells) + " |", flush=True)
    print()
