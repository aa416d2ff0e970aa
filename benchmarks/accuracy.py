"""Scores the methods on real and simulated traditions: python -m benchmarks.accuracy"""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np

from benchmarks.timing import print_table, shared
from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import METHODS
from stemmagui.comparison.similarity import path_lengths, score
from stemmagui.formats.reading import read_source
from stemmagui.formats.stemmata import read_stemma
from stemmagui.model.collation import LACUNA
from stemmagui.model.source import Source
from stemmagui.simulation import Scenario, Tradition, simulate
from stemmagui.simulation.prose import prose
from stemmagui.simulation.scriptorium import Scriptorium

HEINRICHI = "data/heinrichi/heinrichi_aligned.csv", "data/heinrichi/heinrichi.graph"
BESOIN = "data/besoin/besoin.tsv", "data/besoin/besoin.dot"
FIRST_SEED = 5000  # the method was designed on other seeds
SCENARIOS = {
    "35 witnesses, 45% lost": Scenario(35, lost=0.45),
    "16 witnesses, 25% lost": Scenario(16, lost=0.25),
    "35 witnesses, 70% lost": Scenario(35, lost=0.7),
    "Equal scribes, no habits": Scenario(unevenness=0, habits=0),
    "Wayward scribes": Scenario(
        error_rate=0.03, unevenness=1, coincidence=0.6, mending=0.4, habits=3
    ),
    "Few errors": Scenario(error_rate=0.005),
    "130 words": Scenario(words=130, error_rate=0.04),
    "Contaminated": Scenario(contamination=0.1),
    "Nine in ten lost": Scenario(lost=0.9),
    "Dialects": Scenario(dialects=3),
    "Revisers": Scenario(revisers=0.15),
    "Selected apparatus": Scenario(selection=1),
    "Corrected": Scenario(correction=0.1),
}


@cache
def real(files: tuple[str, str]) -> Tradition:
    collation = read_source([shared(files[0])]).collation
    return Tradition(collation, read_stemma(shared(files[1]), collation.witnesses)[0])


def shuffled(files: tuple[str, str], witnesses: int | None, run: int) -> Tradition:
    """A real tradition with its columns in random order, and perhaps only the first few."""
    collation = real(files).collation
    order = np.random.default_rng(FIRST_SEED + run).permutation(len(collation.witnesses))
    return replace(real(files), collation=collation.select(order[:witnesses]))


def simulated(scenario: Scenario, run: int) -> Tradition:
    return simulate(replace(scenario, seed=FIRST_SEED + run))


def with_scraps(run: int) -> Tradition:
    """Of 90 witnesses, 65 keep only a stretch of 1% to 6% of the text. The rest are scored."""
    tradition = simulated(Scenario(90, 400, lost=0.3, damage=0), run)
    cells, random = tradition.collation.cells.copy(), np.random.default_rng(run)
    rows = random.permutation(len(cells))[25:]
    for row in rows:
        length = round(cells.shape[1] * random.uniform(0.01, 0.06))
        start = random.integers(cells.shape[1] - length)
        cells[row, :start] = cells[row, start + length :] = LACUNA
    scraps, truth = {tradition.collation.witnesses[row]: "" for row in rows}, tradition.stemma
    whole = tuple(siglum for siglum in truth.witnesses if siglum not in scraps)
    truth = replace(truth, witnesses=whole, lost={**truth.lost, **scraps})
    return Tradition(replace(tradition.collation, cells=cells), truth)


def measured(make: Callable[[int], Tradition], method: str, runs: int) -> list[str]:
    """The mean and least score, precision, recall, links of contamination and CPU seconds."""
    scores, counts = [], np.zeros(5)
    for run in range(runs):
        tradition, start = make(run), time.process_time()
        found = analyse(Source("", tradition.collation), Recipe(method, seed=run)).stemma
        spent = time.process_time() - start
        result = score(found, tradition.stemma)
        claimed, true = (set(s.splits(result.witnesses)) for s in (found, tradition.stemma))
        scores.append(result.similarity)
        counts += len(claimed & true), len(claimed), len(true), len(found.contamination), spent
    shares = (counts[0] / max(counts[1], 1), counts[0] / counts[2], *counts[3:] / runs)
    return [f"{np.mean(scores):.1f}", f"{min(scores):.1f}", *(f"{x:.2f}" for x in shares)]


def spliced(tradition: Tradition, run: int, keep_exemplars: bool) -> tuple[Source, int]:
    """With a new witness, "spliced", from two whole ones that are three or more links apart."""
    collation, random = tradition.collation, np.random.default_rng(run)
    whole = [
        row
        for row, siglum in enumerate(collation.witnesses)
        if siglum in tradition.stemma.witnesses and collation.coverage[row] > 0.85
    ]
    apart = path_lengths(tradition.stemma, [collation.witnesses[row] for row in whole]) >= 3
    first, second = (whole[i] for i in random.choice(np.argwhere(apart)))
    shift = int(collation.places * random.uniform(0.3, 0.7))
    text = np.concatenate([collation.cells[first, :shift], collation.cells[second, shift:]])
    rows = np.arange(len(collation.witnesses))
    rest = collation.select(rows if keep_exemplars else np.delete(rows, [first, second]))
    joined = replace(
        rest, witnesses=(*rest.witnesses, "spliced"), cells=np.vstack([rest.cells, text])
    )
    return Source("", joined), shift


def splices(runs: int) -> Iterator[list[object]]:
    makers = {
        "Heinrichi": partial(shuffled, HEINRICHI, None),
        "20 witnesses, 1,000 words": partial(simulated, Scenario(damage=0)),
        "20 witnesses, 300 words": partial(simulated, Scenario(words=300, damage=0)),
    }
    for name, make in makers.items():
        for keep in True, False:
            errors, others = [], 0
            for run in range(runs):
                source, shift = spliced(make(run), run, keep)
                for link in analyse(source, Recipe()).stemma.contamination:
                    if link.copy == "spliced" and link.stretches:
                        errors.append(min(abs(end - shift) for end in link.stretches[0]))
                    else:
                        others += 1
            median = f"{np.median(errors):.0f}" if errors else ""
            yield [name, "extant" if keep else "lost", f"{len(errors)} of {runs}", median, others]


def corrections(runs: int) -> Iterator[list[object]]:
    """A copy takes four readings in ten from a second exemplar, all through the text."""
    found = np.zeros((2, 2), int)
    for run in range(runs):
        tradition = simulated(Scenario(damage=0), run)
        table, random = tradition.collation, np.random.default_rng(run)
        apart = np.argwhere(path_lengths(tradition.stemma, table.witnesses) >= 3)
        text = np.where(random.random(table.places) < 0.4, *table.cells[random.choice(apart)])
        table = replace(
            table, witnesses=(*table.witnesses, "X"), cells=np.vstack([table.cells, text])
        )
        corrected = simulated(Scenario(correction=0.01), run)
        group = corrected.stemma.groups[corrected.stemma.contamination[0].copy]
        for row, (texts, true) in enumerate([(table, {"X"}), (corrected.collation, group)]):
            stemma = analyse(Source("", texts), Recipe()).stemma
            right = [
                true in ({link.copy}, stemma.groups[link.copy]) for link in stemma.contamination
            ]
            found[row] += any(right), right.count(False)
    titles = "Two witnesses three or more links apart", "Any earlier copy, lost or close ones too"
    for title, (flagged, others) in zip(titles, found, strict=True):
        yield [title, f"{flagged} of {runs}", others]


def noise(runs: int) -> Iterator[list[object]]:
    """Independent copies of one text, 5 to 12 of them."""
    kinds = {"Usual scribes": Scenario(), "Wayward scribes": SCENARIOS["Wayward scribes"]}
    for name, scenario in kinds.items():
        found = np.zeros(3, int)
        for run in range(runs):
            random, sigla = (
                np.random.default_rng(FIRST_SEED + run),
                [*"ABCDEFGHIJKL"[: 5 + run % 8]],
            )
            scribes = Scriptorium(prose(scenario.words, random), scenario, random)
            table = scribes.collate(sigla, [scribes.copy(scribes.original) for _ in sigla])[0]
            stemma = analyse(Source("", table), Recipe()).stemma
            firm = any((link.support or 0) >= 90 for link in stemma.descent)
            found += firm, bool(stemma.splits()), any(stemma.children[siglum] for siglum in sigla)
        yield [name, *(f"{count} of {runs}" for count in found)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20, help="for each tradition and method")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    args = parser.parse_args()
    traditions = {
        "Heinrichi": partial(shuffled, HEINRICHI, None),
        "24 of Heinrichi": partial(shuffled, HEINRICHI, 24),
        "Notre besoin": partial(shuffled, BESOIN, None),
        **{name: partial(simulated, scenario) for name, scenario in SCENARIOS.items()},
        "25 whole among 65 scraps": with_scraps,
    }
    for method in args.methods:  # so that no time includes compiling
        analyse(Source("", simulated(Scenario(8, 100), 0).collation), Recipe(method))
    print_table(
        ["Tradition", "Method", "Score", "Least", "Precision", "Recall", "Links", "CPU s"],
        (
            [name, method, *measured(make, method, args.runs)]
            for name, make in traditions.items()
            for method in args.methods
        ),
    )
    if "stemma" in args.methods:
        header = ["Spliced into", "Exemplars", "Flagged", "Places off, median", "Other links"]
        print_table(header, splices(args.runs))
        print_table(["Corrected from", "Flagged", "Other links"], corrections(args.runs))
        print_table(
            ["Independent copies", "A firm group", "Any", "An exemplar"], noise(2 * args.runs)
        )


if __name__ == "__main__":
    main()
