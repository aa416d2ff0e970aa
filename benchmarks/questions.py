"""The daily questions under a stopwatch: by themselves, beside a plain loop, and in the window."""

import argparse
import time
from dataclasses import replace
from itertools import compress

from benchmarks.driving import fresh_window, timed
from benchmarks.timing import print_table, seconds
from benchmarks.workbench import plain_evidence
from stemmagui import Recipe, Scenario, simulate
from stemmagui.api.readings import apparatus_of
from stemmagui.gui.workspace import Selection
from stemmagui.model.source import Source
from stemmagui.project.state import Project
from stemmagui.readings.evidence import evidence, reading_index
from stemmagui.readings.grouping import grouping
from stemmagui.readings.loci import passage
from stemmagui.readings.relatives import nearest_relatives, profile


def plain_relatives(collation, siglum):
    rows = collation.states.tolist()
    own = rows[collation.witnesses.index(siglum)]
    return [sum(a == b >= 0 for a, b in zip(own, row, strict=True)) for row in rows]


def by_themselves(collation):
    """Each on a collation that has its index of readings, which is timed first, and no answer."""
    sigla = collation.witnesses
    half = len(sigla) // 2
    for title, ask, baseline in (
        ("Index the readings, once", reading_index, None),
        ("Profile", lambda c: profile(c, sigla[3]), lambda: plain_relatives(collation, sigla[3])),
        ("Two against two", lambda c: evidence(c, sigla[:2], sigla[2:4]), None),
        (
            "Half against half",
            lambda c: evidence(c, sigla[:half], sigla[half:]),
            lambda: plain_evidence(collation, set(sigla[:half])),
        ),
        ("Curves", lambda c: nearest_relatives(c, sigla[3]), None),
        ("Grouping", grouping, None),
        ("Find a passage", lambda c: passage(c, "2.5..7"), None),
    ):
        spent = []
        for _ in range(3):
            fresh = replace(collation)
            _ = fresh.states
            if ask is not reading_index:
                reading_index(fresh)
            start = time.process_time()
            spent.append((seconds(lambda: ask(fresh)), time.process_time() - start))  # noqa: B023
        wall, cpu = min(spent)
        yield title, wall, cpu, seconds(baseline) / wall if baseline else ""


def in_the_window(window):
    space, about, commands = window.workspace, window.workbench.about, window.menus.commands
    sigla = space.collation.witnesses
    half = len(sigla) // 2
    yield "Select a first witness", lambda: space.select(Selection(frozenset(sigla[:1])))
    yield "Select another", lambda: space.select(Selection(frozenset(sigla[3:4])))
    yield "One against one", lambda: about.ask(sigla[:1], sigla[1:2])
    yield "Half against half", lambda: about.ask(sigla[:half], sigla[half:])
    yield "Leave the question", about.stop
    yield "Grouping", commands["How Does the Grouping Change?"].trigger
    yield "Open the passage dialog", commands["Analyse a Passage…"].trigger


def changes_of_group():
    """How often the grouping finds a clear change, where there is none and where there is one."""
    for contamination in 0, 0.1:
        found = asked = 0
        for seed in range(20, 40):
            tradition = simulate(Scenario(40, 2000, contamination=contamination, seed=seed))
            stemma, groups = tradition.stemma, grouping(tradition.collation)
            mixed = {w for link in stemma.contamination for w in stemma.groups[link.copy]}
            counted = mixed if contamination else set(groups.witnesses)
            found += len(counted.intersection(compress(groups.witnesses, groups.clear.any(axis=1))))
            asked += len(counted)
        yield "Contaminated" if contamination else "Uncontaminated", asked, found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, nargs=2, default=(350, 12_000), metavar="N")
    parser.add_argument("--changes", action="store_true", help="count clear changes of group")
    if (args := parser.parse_args()).changes:
        print_table(["Witnesses", "In all", "With a clear change"], changes_of_group())
        return
    texts = simulate(Scenario(*args.size, contamination=0.02, seed=7)).collation
    loci = tuple(f"{place * 10 // texts.places + 1}.{place // 20}" for place in range(texts.places))
    project = Project(Source("Simulated", replace(texts, loci=loci)), Recipe("nj", "mismatch"))
    print_table(
        ["Question", "Seconds", "CPU seconds", "Times faster than a plain loop"],
        by_themselves(apparatus_of(project).compared),
    )
    with fresh_window() as (window, _):
        timed(lambda: window.workspace.open(project))
        rows = []
        for title, step in in_the_window(window):
            start = time.process_time()
            rows.append((title, *timed(step), time.process_time() - start))
        print_table(["In the window", "Seconds", "Longest stall, s", "CPU seconds"], rows)


if __name__ == "__main__":
    main()
