"""Reading collations: TEI against teiphy, and how time grows with the size of each format.

python -m benchmarks.reading [--small]
"""

import contextlib
import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import teiphy
from lxml import etree

from benchmarks.timing import print_table, saved, seconds, shared
from stemmagui.formats.reading import read_source
from stemmagui.formats.writing import COLLATION_WRITERS
from stemmagui.model.collation import Collation
from stemmagui.simulation import Scenario, simulate


def read_with_teiphy(path: Path) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        teiphy.Collation(etree.parse(path, etree.XMLParser(remove_comments=True)), ["*", "T"])


def against_teiphy(paths: list[Path], output: Path) -> Iterator[list[object]]:
    programs = Path(sys.executable).parent
    for path in paths:
        ours = seconds(partial(read_source, [path]), 9)
        theirs = seconds(partial(read_with_teiphy, path), 9)
        yield [path.name, "reading", ours, theirs, theirs / ours]
        ours, theirs = (
            seconds(partial(subprocess.run, command, capture_output=True, check=True), 3)
            for command in (
                [programs / "stemmagui", "convert", path, "-o", output],
                [programs / "teiphy", path, output],
            )
        )
        yield [path.name, "the command, to NEXUS", ours, theirs, theirs / ours]


def growth(whole: Collation, folder: Path) -> Iterator[list[object]]:
    tenth = whole.at_places(range(whole.places // 10))
    for suffix in [*COLLATION_WRITERS, ".json"]:
        short, long = saved(tenth, folder / f"short{suffix}"), folder / f"long{suffix}"
        writing = seconds(partial(saved, whole, long))
        little = seconds(partial(read_source, [short]), 3)
        much = seconds(partial(read_source, [long]))
        yield [suffix, little, much, much / little, writing if suffix != ".json" else ""]


def main() -> None:
    witnesses, words = (20, 1_000) if "--small" in sys.argv else (350, 12_000)
    whole = simulate(Scenario(witnesses=witnesses, words=words)).collation
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        middling = whole.select(range(min(witnesses, 100))).at_places(range(words // 10))
        files = [shared("samples/ubs_ephesians.xml"), saved(middling, folder / "simulated.xml")]
        print_table(
            ["TEI file", "Job", "StemmaGUI, s", "teiphy, s", "Times faster"],
            against_teiphy(files, folder / "x.nex"),
        )
        size = f"{len(whole.witnesses)} × {whole.places:,}"
        header = ["Format", "Reading a tenth, s", f"Reading {size}, s", "Growth", "Writing, s"]
        print_table(header, growth(whole, folder))


if __name__ == "__main__":
    main()
