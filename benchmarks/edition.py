"""How right and how quick the reconstructed texts are: python -m benchmarks.edition [PART…]"""

import argparse
import re
import time
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.accuracy import FIRST_SEED, HEINRICHI, SCENARIOS, real, simulated
from benchmarks.timing import print_table, shared
from stemmagui.analysis.pipeline import analyse
from stemmagui.api.editions import edition_of
from stemmagui.api.opening import open_project, with_edition
from stemmagui.api.recensions import recension_of
from stemmagui.formats.stemmata import read_stemma
from stemmagui.model.choices import TextChoice
from stemmagui.model.collation import LACUNA, Collation
from stemmagui.model.source import ImportSettings, Source
from stemmagui.preparation.imputation import draw_donors, filled
from stemmagui.project.state import Project
from stemmagui.recension.slots import Slots
from stemmagui.recension.texts import Recension
from stemmagui.runtime.job import Job
from stemmagui.simulation import Scenario, simulate

EDITED = {
    "balex": "collation.tsv",
    "calpurnius": "collation.tsv",
    "contra-gentes": "texts",
    "de-sabbatis": "texts",
}
BANDS = (0, 60), (60, 85), (85, 95), (95, 99), (99, 101)


def inferred(project: Project) -> Recension:
    return recension_of(project, analyse(project.judged(), project.recipe))


def majority(collation: Collation) -> list[str]:
    slots = Slots.of_readings(collation)
    return list(slots.words[slots.best(slots.counts.astype(float))])


def wrong(readings: Iterable[str], truth: Iterable[str]) -> np.ndarray:
    return np.array([ours != true for ours, true in zip(readings, truth, strict=True)])


def print_calibration(certainty: Sequence[np.ndarray], errors: Sequence[np.ndarray]) -> None:
    said, right = np.concatenate(certainty), ~np.concatenate(errors)
    rows = [
        [f"{low}–{min(high, 100)}", f"{band.sum():,}", f"{said[band].mean():.1f}", f"{share:.1f}"]
        for low, high in BANDS
        if (band := (said >= low) & (said < high)).any()
        for share in [100 * right[band].mean()]
    ]
    print_table(["Certainty", "Places", "Mean", "Right, %"], rows)


def archetypes(runs: int) -> None:
    rows, certainty, errors = [], [], []
    for name, scenario in {"Default": Scenario(), **SCENARIOS}.items():
        counts = np.zeros(3, int)
        for run in range(runs):
            tradition = simulated(scenario, run)
            project = Project(Source(name, tradition.collation))
            ours = inferred(project).archetype
            informed = recension_of(replace(project, draft=tradition.stemma), None).archetype
            texts = majority(tradition.collation), ours.readings, informed.readings
            counts += [wrong(text, tradition.archetype).sum() for text in texts]
            certainty.append(ours.certainty)
            errors.append(wrong(ours.readings, tradition.archetype))
        rows.append([name, *counts])
    rows.append(["All", *np.sum([row[1:] for row in rows], axis=0)])
    print_table(
        ["Errors in the archetype", "Majority", "Inferred stemma", "True stemma"],
        [list(map(str, row)) for row in rows],
    )
    print_calibration(certainty, errors)


def plain_words(text: str) -> list[str]:
    """Without case, accents and punctuation, which are the editor's own."""
    letters = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return re.findall(r"\w+", "".join(letters).casefold())


def editions(_: int) -> None:
    rows, certainty, errors = [], [], []
    for name, texts in EDITED.items():
        folder = shared(f"data/traditions/{name}/edition.txt").parent
        project = open_project([folder / texts], ImportSettings(), Job()).project
        published = read_stemma(folder / "stemma.dot", project.source.witnesses)[0]
        text = inferred(project).archetype
        aligned = with_edition(project, folder / "edition.txt", Job()).edition
        printed = np.array([*aligned.words, "", "", ""], object)[aligned.cells[0]]
        differs = wrong(map(plain_words, text.readings), map(plain_words, printed))
        errors.append(differs[aligned.attested[0]])
        certainty.append(text.certainty[aligned.attested[0]])
        ours = (
            majority(project.displayed().collation),
            text.readings,
            recension_of(replace(project, draft=published), None).archetype.readings,
        )
        edition = plain_words((folder / "edition.txt").read_text("utf-8"))
        rows.append(
            [name, *(Levenshtein.distance(plain_words(" ".join(t)), edition) for t in ours)]
        )
    rows.append(["All", *np.sum([row[1:] for row in rows], axis=0)])
    print_table(
        ["Words that differ from the edition", "Majority", "Inferred stemma", "Published stemma"],
        [list(map(str, row)) for row in rows],
    )
    print_calibration(certainty, errors)


def lacunae(runs: int) -> None:
    """Each run damages twelve witnesses of Heinrichi, and infers the stemma anew."""
    whole, table, certainty, errors = real(HEINRICHI).collation, [], [], []
    words = np.array([*whole.words, "", "", ""], object)
    for name, damage in DAMAGES.items():
        counts = np.zeros(4, int)
        for run in range(runs):
            random, cells = np.random.default_rng(FIRST_SEED + run), whole.cells.copy()
            rows = random.permutation(len(cells))[:12].tolist()
            for row in rows:
                cells[row, damage(whole.cells[row], random)] = LACUNA
            cut = replace(whole, cells=cells)
            recension = inferred(Project(Source("Heinrichi", cut)))
            drawn, common = filled(cut, draw_donors(cut, True, run)), majority(cut)
            for row in rows:
                gone, text = cells[row] != whole.cells[row], recension.copy(whole.witnesses[row])
                guesses = words[drawn.cells[row]], common, text.readings
                missed = [wrong(guess, words[whole.cells[row]])[gone] for guess in guesses]
                counts += gone.sum(), *map(np.sum, missed)
                errors.append(missed[-1])
                certainty.append(text.certainty[gone])
        table.append([name, *map(str, counts), f"{counts[3] / counts[1]:.2f}"])
    print_table(["Cut out", "Cells", "Random draw", "Majority", "Restored", "÷ random"], table)
    print_calibration(certainty, errors)


def stretch(cells: np.ndarray, random: np.random.Generator) -> np.ndarray:
    start = random.choice(np.flatnonzero(cells != LACUNA)[:-120])
    return np.arange(start, start + 120)


DAMAGES = {
    "A stretch of 120 places": stretch,
    "One cell in ten": lambda cells, random: random.random(len(cells)) < 0.1,
    "One word in ten": lambda cells, random: (random.random(len(cells)) < 0.1) & (cells >= 0),
}


def timed(work: Callable[[], object]) -> list[str]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return [f"{time.perf_counter() - wall:.3f}", f"{time.process_time() - cpu:.3f}"]


def speed(_: int) -> None:
    from stemmagui.gui.edition.leaf import leaf_of
    from stemmagui.typesetting.writing import WRITERS

    def project_of(witnesses: int, words: int) -> Project:
        tradition = simulate(Scenario(witnesses, words))
        return Project(Source("Simulated", tradition.collation), draft=tradition.stemma)

    def shown(project: Project) -> object:
        edition = edition_of(project, None, "", Job())
        return leaf_of(edition, range(2450, 2550), Job())

    project = project_of(100, 5000)
    shown(project)
    moved = replace(project, draft=project.draft.rooted_at("A"))
    word = project.source.collation.cell(0, 2500)
    chosen = moved.with_choice(TextChoice(2500, 2501, "reading", (str(word),)))
    rows = [
        ["A change of stemma, 100 × 5,000", "0.5", *timed(lambda: shown(moved))],
        ["A choice, 100 × 5,000", "0.1", *timed(lambda: shown(chosen))],
    ]
    large = project_of(350, 12_000)
    rows.append(["The first text, 350 × 12,000", "", *timed(lambda: shown(large))])
    for suffix in WRITERS:
        took = timed(lambda s=suffix: edition_of(large, None, "", Job()).file(s, Job()))
        rows.append([f"Export as {suffix}, 350 × 12,000", "10", *took])
    print_table(["", "Target, s", "Wall, s", "CPU, s"], rows)


PARTS = {part.__name__: part for part in (archetypes, editions, lacunae, speed)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    for part in args.parts or PARTS:
        PARTS[part](args.runs)
