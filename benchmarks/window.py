"""The window under a stopwatch: start-up, the toggle, the longest stalls, and Cancel."""

import argparse
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from unittest import mock

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from benchmarks.distances import plain_loop
from benchmarks.driving import fresh_window, timed
from benchmarks.timing import FORMATS, print_table, saved, seconds, shared
from stemmagui import Job, Recipe, Scenario, export, infer, read, simulate
from stemmagui.analysis.preparing import prepare
from stemmagui.analysis.registry import METHODS
from stemmagui.gui.background import Background
from stemmagui.gui.files import exporting
from stemmagui.gui.theme import use_theme
from stemmagui.gui.workspace import Selection
from stemmagui.project.judgements import Decision

DIALOGS = (
    "Summary of What Was Read…",
    "Import Settings…",
    "Spelling…",
    "Read a Witness…",
    "Tutorial and Manual",
    "About StemmaGUI",
    "String-Metric Laboratory…",
)
FIRST_PAINT = """
import os
from stemmagui.gui import application
application.MainWindow.start = lambda window, *_: (window.repaint(), os._exit(0))
application.run_window([], None)
"""


def start_up(table):
    for title, arguments in (
        ("`--help`", ["-m", "stemmagui", "--help"]),
        ("`info` on Heinrichi", ["-m", "stemmagui", "info", table]),
        ("The window, first painted", ["-c", FIRST_PAINT]),
    ):
        command = [sys.executable, *arguments]
        yield (
            title,
            seconds(lambda c=command: subprocess.run(c, capture_output=True, check=True), 5),
        )


def toggle(window, table):
    space = window.workspace
    timed(lambda: window.opener.open([table], table.with_name("heinrichi.graph")))
    timed(lambda: space.edit("2009", replace(space.project, recipe=Recipe.paper(False))))
    times = {True: [], False: []}
    for _ in range(12):
        space.runner.runs = ()  # so that nothing is looked up
        time_taken, _ = timed(
            window.settings.impute.click,
            lambda: (
                space.result
                and window.score.figure.isEnabled()
                and window.stemma.estimate.drawing()
            ),
        )
        times[window.settings.impute.isChecked()].append(time_taken)
        timed(space.runner.cancel)
    for on, ours in times.items():
        texts = prepare(space.judged.collation, Recipe.paper(on), Job()).imputed(Recipe.paper(on))
        loop = seconds(lambda texts=texts: plain_loop(texts.collation), 5)
        yield "On" if on else "Off", median(ours), loop, median(ours) / loop


def actions(window, folder):
    space, commands = window.workspace, window.menus.commands

    def exported(command, name):
        with mock.patch.object(exporting, "ask_where_to_save", return_value=folder / name):
            commands[command].trigger()

    def select_branch():
        copy = next(iter(space.stemma.splits().values()))
        space.select(Selection(space.stemma.groups[copy], copy))

    def use(recipe):
        space.edit("Change the method", replace(space.project, recipe=recipe))

    yield "Open, infer and score", lambda: window.opener.open([folder / "a.tsv"], folder / "a.dot")
    yield "Select a branch", select_branch
    yield "Select a place", lambda: space.select(Selection(places=range(99, 100)))
    yield "Zoom the heatmap", lambda: window.heatmap.view.zoom_by(1000)
    yield "Colour by agreement", lambda: window.heatmap.colouring.setCurrentIndex(2)
    yield "Zoom the stemma", window.stemma.commands["Zoom In"].trigger
    yield "Show the reference", window.stemma.beside.trigger
    yield "Collapse branches", lambda: window.stemma.findChild(QSlider).setValue(14)
    yield "Show the table", lambda: window.tabs.setCurrentIndex(1)
    yield (
        "Plot relatives",
        lambda: (
            space.select(Selection(frozenset(space.collation.witnesses[:1]))),
            window.tabs.setCurrentIndex(3),
        ),
    )
    for command, names in {
        "Stemma…": ["b.nwk", "b.svg", "b.pdf", "b.png"],
        "Heatmap…": ["c.svg", "c.pdf", "c.png"],
        "Collation…": ["d.tsv", "d.xlsx", "d.xml", "d.nex"],
        "Report…": ["e.html"],
    }.items():
        for name in names:
            title = f"Export {command[:-1].lower()} as {Path(name).suffix}"
            yield title, lambda c=command, n=name: exported(c, n)
    yield "Save", lambda: window.documents.save_to(folder / "a.stemma")
    yield "Load", lambda: window.opener.open([folder / "a.stemma"])
    yield "Neighbour joining on differing places", lambda: use(Recipe("nj", "mismatch"))
    yield "Show the distances", lambda: window.tabs.setCurrentIndex(2)
    yield (
        "Exclude a witness",
        lambda: window.witnesses.item(0).setCheckState(Qt.CheckState.Unchecked),
    )
    yield "Undo", space.undo
    first = frozenset(space.collation.witnesses[:1])
    for command, picked in (
        ("Mark Gaps as Lacunae", Selection(places=range(100, 400))),
        ("Join Cells", Selection(places=range(500, 503))),
        ("Split the Witness Here", Selection(first, places=range(600, 601))),
    ):
        timed(partial(space.select, picked))
        yield command, window.judgements[command].trigger
    word = space.collation.words[space.collation.cells[:, 700].max()]
    split = Decision("divide", 700, 702, cuts=((word[:1], word[1:]),), adds_place=True)
    yield "Split a cell", lambda: space.edit("Split", space.project.with_decision(split))
    for action in (
        *(commands[text] for text in DIALOGS),
        window.stemma.commands["Figure…"],
        window.judgements["Exclude by Coverage…"],
    ):
        yield action.text().replace("&", ""), action.trigger
        for opened in window.findChildren(QWidget):
            if opened.isWindow():
                opened.close()
    yield "Turn dark", partial(use_theme, "dark")
    yield "Turn light", partial(use_theme, "light")


def opening(window, collation, folder):
    """Each format, read until its collation is shown, and then read again and cancelled."""
    space, reader = window.workspace, window.opener.background
    for suffix in FORMATS:
        paths = [saved(collation, folder / f"opened{suffix}")]
        spent, stall = timed(lambda p=paths: window.opener.open(p), lambda: not reader.busy)
        timed(space.runner.cancel)
        delays = []
        for share in 0.2, 0.5, 0.7:
            due = time.perf_counter() + share * spent
            timed(lambda p=paths: window.opener.open(p), lambda due=due: time.perf_counter() > due)
            delays.append(timed(window.activity.cancel.click)[0])
        yield suffix or "Transcriptions", spent, stall, max(delays)


def cancel_delay(source, recipe, after):
    """How long the work goes on behind the window, if it is cancelled after so many seconds."""
    line, start = Background(), time.perf_counter()
    line.start(lambda job: infer(source, recipe, job=job), lambda _: None, print)

    def due():
        return time.perf_counter() - start > after or not line.busy

    timed(lambda: None, due)
    return timed(line.cancel)[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", default=["start", "toggle", "opening", "actions", "cancel"]
    )
    parser.add_argument("--size", type=int, nargs=2, default=[350, 12_000])
    args = parser.parse_args()
    table = shared("data/heinrichi/heinrichi_aligned.csv")
    with fresh_window() as (window, folder):
        if "start" in args.parts:
            print_table(["Start-up", "Seconds"], start_up(table))
        if "toggle" in args.parts:
            print_table(["Toggle", "Ours, s", "Plain loop, s", "Ratio"], toggle(window, table))
        tradition = simulate(Scenario(*args.size, contamination=0.02, seed=7))
        export(tradition.collation, folder / "a.tsv")
        export(tradition.stemma, folder / "a.dot")
        if "opening" in args.parts:
            header = ["Opening", "Seconds", "Longest stall, s", "Seconds to stop"]
            print_table(header, opening(window, tradition.collation, folder))
        if "actions" in args.parts:
            rows = ((title, *timed(action)) for title, action in actions(window, folder))
            print_table(["Action", "Seconds", "Longest stall, s"], rows)
        if "cancel" in args.parts:
            source = read(folder / "a.tsv")
            rows = (
                (method, max(cancel_delay(source, Recipe(method), t) for t in (0.3, 1, 2.5, 6)))
                for method in METHODS
            )
            print_table(["Method", "Seconds to stop"], rows)


if __name__ == "__main__":
    main()
