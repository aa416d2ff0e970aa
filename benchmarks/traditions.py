"""Scores the methods on real traditions: python -m benchmarks.traditions

The figures are those of `measure.py`, which comes with the traditions. It is run in this process.
"""

import argparse
import runpy
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from anyascii import anyascii

from benchmarks.timing import print_table, shared
from stemmagui import Recipe, Result, Source, infer, read
from stemmagui.analysis.preparing import unsuited
from stemmagui.model.collation import OMISSION
from stemmagui.model.verdicts import Verdict

MEASURE = runpy.run_path(str(shared("tools/measure.py")))
FOLDERS = sorted(path for path in shared("data/traditions").iterdir() if path.is_dir())
BANDS = 0, 50, 70, 80, 90, 95, 101
ANSWERS = 10


def source_of(folder: Path, *known: str) -> Source:
    files = {path.stem: path for path in map(folder.joinpath, known) if path.exists()}
    return read(MEASURE["input_of"](folder), **files)


def compared(result: Result, folder: Path, only: str = "") -> tuple[float, float, Counter]:
    """With `only`, as if just the group of that copy were firm."""
    stemma = result.stemma
    links = stemma.descent
    found = {
        "witnesses": stemma.witnesses,
        "edges": [(link.exemplar, link.copy) for link in links],
        "support": [100 * (link.copy == only) if only else link.support for link in links],
        "contamination": [(link.exemplar, link.copy) for link in stemma.contamination],
    }
    return MEASURE["compare"](found, (folder / "stemma.dot").read_text("utf-8"))


def questioned(source: Source, seed: int) -> Result:
    """After the first question has been answered from the editor's text, ten times over."""
    edition, table = source.edition, source.collation
    source, asked = replace(source, edition=None), set()
    result = infer(source, Recipe(seed=seed))
    while len(source.verdicts) < ANSWERS:
        question = next((q for q in result.claims.rooting.questions if q.start not in asked), None)
        if question is None:
            break
        asked.add(place := question.start)
        words = [
            "" if code == OMISSION else texts.words[code]
            for texts, row in [(edition, 0), *((table, w) for w in range(len(table.witnesses)))]
            if (code := texts.cells[row, place]) >= OMISSION
        ]
        same = [word for word in words[1:] if letters(word) == letters(words[0])]
        if edition.attested[0, place] and same:  # or the editor has a third reading
            source = replace(source, verdicts=(*source.verdicts, Verdict(place, same[0], True)))
            result = infer(source, Recipe(seed=seed))
    return result


def letters(word: str) -> str:
    return "".join(filter(str.isalpha, anyascii(word).lower().replace("v", "u")))


def summary(title: str, rows: list[tuple[float, float, Counter]], seeds: int) -> list[object]:
    n = sum((counts for *_, counts in rows), Counter())

    def of(part: str, whole: str) -> str:
        return f"{n[part] / seeds:.3g} of {n[whole] / seeds:.3g}"

    return [
        title,
        *(f"{np.mean([row[k] for row in rows]):.1f}" for k in (0, 1)),
        of("firm wrong", "firm"),
        of("descripti right", "descripti claimed"),
        of("descripti found", "descripti published"),
        of("mixed found", "mixed published"),
        f"{n['mixed unpublished'] / seeds:.3g}",
    ]


def calibration(runs: list[tuple[Result, Path]]) -> Iterator[list[object]]:
    """Of the groups that the reference confirms or contradicts."""
    cases = []
    for result, folder in runs:
        for copy in result.stemma.splits().values():
            support, counts = (
                result.stemma.link_above[copy].support,
                compared(result, folder, copy)[2],
            )
            cases += [(support, not counts["firm wrong"])] * counts["firm"]
    support, right = np.transpose(cases)
    for low, high in pairwise(BANDS):
        if (band := (low <= support) & (support < high)).any():
            means = (f"{mean:.0f}" for mean in (support[band].mean(), 100 * right[band].mean()))
            yield [f"{low}–{high - 1}", int(band.sum()), *means]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--calibration", action="store_true", help="of support; slow")
    args = parser.parse_args()
    seeds, sources = range(args.seeds), {folder: source_of(folder) for folder in FOLDERS}
    runs, scores = {}, {}
    for method in "stemma", "parsimony", "nj":
        runs[method] = [
            (infer(source, Recipe(method, seed=seed)), folder)
            for folder, source in sources.items()
            for seed in seeds
            if not unsuited(source, method)
        ]
        scores[method] = [compared(*run) for run in runs[method]]
    informed = {f: source_of(f, "catalogue.tsv", "edition.txt") for f in FOLDERS}
    informed = {f: source for f, source in informed.items() if source.catalogue or source.edition}
    scores["stemma, informed"] = [
        compared(infer(source, Recipe(seed=seed)), f)
        for f, source in informed.items()
        for seed in seeds
    ]
    scores["stemma, ten answers"] = [
        compared(questioned(source_of(folder, "edition.txt"), seed), folder)
        for folder in FOLDERS
        for seed in seeds
        if (folder / "edition.txt").exists()
    ]
    header = [
        "Rooted",
        "Unrooted",
        "Firm wrong",
        "Descripti right",
        "Found",
        "Mixed found",
        "Others",
    ]
    print_table(["", *header], (summary(name, rows, len(seeds)) for name, rows in scores.items()))

    means = {
        name: np.mean(np.reshape([row[:2] for row in rows], (-1, len(seeds), 2)), axis=1).round()
        for name, rows in scores.items()
    }
    with_knowledge = dict(zip(informed, means["stemma, informed"][:, 0], strict=True))
    print_table(
        ["Tradition", "Witnesses", "Rooted", "Informed", "Unrooted", "Parsimony", "NJ"],
        (
            [
                folder.name,
                len(source.witnesses),
                *(
                    f"{x:.0f}" if x else ""
                    for x in (means["stemma"][k, 0], with_knowledge.get(folder))
                ),
                *(f"{means[method][k, 1]:.0f}" for method in runs),
            ]
            for k, (folder, source) in enumerate(sources.items())
        ),
    )
    if args.calibration:
        print_table(
            ["Support", "Groups", "Mean", "Right, %"], calibration(runs["stemma"][:: len(seeds)])
        )


if __name__ == "__main__":
    main()
