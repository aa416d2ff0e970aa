"""The workbench under a stopwatch: selections, judgements, edits, undo, saving and loading."""

import argparse
from collections import Counter

import dendropy
from dendropy.model.parsimony import fitch_down_pass

from benchmarks.driving import fresh_window, timed
from benchmarks.timing import print_table, seconds, shared
from stemmagui import Job, Recipe, Scenario, infer, read, simulate
from stemmagui.api.readings import apparatus_of
from stemmagui.formats.stemmata import write_stemma
from stemmagui.gui.workspace import Selection
from stemmagui.model.source import Source
from stemmagui.project import redrawing
from stemmagui.project.state import Project
from stemmagui.readings.coincidences import coincidences
from stemmagui.readings.evidence import evidence


def traditions(sizes):
    yield "Heinrichi", read(shared("data/heinrichi/heinrichi_aligned.csv"))
    for witnesses, words in sizes:
        collation = simulate(Scenario(witnesses, words, contamination=0.02, seed=7)).collation
        yield f"{witnesses} × {words:,}", Source("Simulated", collation)


def branch(stemma, rank):
    copy = sorted(stemma.splits().values(), key=lambda name: -len(stemma.groups[name]))[rank]
    return Selection(stemma.groups[copy], copy)


def path(window, folder):
    """Each step, and where it ends before all work has, the sign that it has."""
    space, tabs, table = window.workspace, window.workbench, window.table

    def select_reading():
        tabs.evidence.findings.setCurrentIndex(tabs.evidence.model.index(0))

    def move_witness():
        siglum, exemplar = min(space.selection.witnesses), space.stemma.tops[0]
        window.stemma.editor.redraw("Move", lambda s: redrawing.moved(s, siglum, exemplar))

    yield "Show the table", lambda: window.tabs.setCurrentWidget(table)
    yield "Select a first branch", lambda: space.select(branch(space.stemma, 0))
    yield "Select another", lambda: space.select(branch(space.stemma, 3))
    yield "List what is against it", lambda: tabs.evidence.side.setCurrentIndex(1)
    yield "Select a reading", select_reading
    yield "Search", lambda: table.search.setText("of the")
    yield "Filter to conflicting places", lambda: table.filter.setCurrentIndex(2)
    yield "Select a cell", lambda: table.grid.pick(0, 9, extend=False)
    yield (
        "Mark an error",
        lambda: (tabs.evidence.place.readings.setCurrentRow(1), tabs.evidence.place.error.click()),
    )
    yield "Rank the roots", lambda: tabs.setCurrentWidget(tabs.orientation)
    yield (
        "Set the archetype",
        lambda: (tabs.orientation.roots.setCurrentRow(0), tabs.orientation.adopt.click()),
    )
    yield (
        "Keep a hypothesis",
        lambda: (tabs.setCurrentWidget(tabs.hypotheses), tabs.hypotheses.keep.click()),
    )
    timed(lambda: space.select(branch(space.stemma, 3)))
    yield "Edit the stemma", move_witness
    yield "Undo the edit", space.undo
    timed(lambda: table.grid.pick(0, 9, extend=False))
    yield (
        "Judge a variant, to a first stemma",
        window.judgements["Trivial Variant"].trigger,
        lambda: not space.stale,
    )
    timed(lambda: None)
    yield "Undo the judgement", space.undo
    yield "Save", lambda: window.documents.save_to(folder / "a.stemma")
    yield "Load", lambda: window.opener.open([folder / "a.stemma"])


def plain_evidence(collation, group):
    """The definitions, place by place."""
    members = [siglum in group for siglum in collation.witnesses]
    found = []
    for column in collation.states.T.tolist():
        sides = Counter(), Counter()
        for member, state in zip(members, column, strict=True):
            if state >= 0:
                sides[member][state] += 1
        outside, inside = sides
        common = inside.keys() & outside.keys()
        supports = len(inside) == 1 < inside.total() and not common
        found.append((supports, len(common) > 1))
    return found


def peer_changes(stemma, collation):
    """DendroPy's count of changes on a binary tree, with its tables made beforehand."""
    newick = write_stemma(stemma, ".nwk").decode()
    tree = dendropy.Tree.get(data=newick, schema="newick", case_sensitive_taxon_labels=True)
    tree.resolve_polytomies()
    anything = set(range(int(collation.states.max()) + 1))
    sets = {
        tree.taxon_namespace.get_taxon(siglum): [{s} if s >= 0 else anything for s in row]
        for siglum, row in zip(collation.witnesses, collation.states.tolist(), strict=True)
    }
    return lambda: fitch_down_pass(
        tree.postorder_node_iter(), state_sets_attr_name=None, taxon_state_sets_map=sets
    )


def against_baselines(name, source):
    collation = apparatus_of(Project(source), Job()).compared
    stemma = infer(source, Recipe("nj", "mismatch")).stemma
    group, peer = branch(stemma, 3).witnesses, peer_changes(stemma, collation)
    unavoidable = collation.states.max(axis=0).clip(0).sum()
    assert coincidences(stemma, collation).sum() == peer() - unavoidable
    for job, baseline, ours, theirs in (
        (
            "Evidence",
            "plain loop",
            lambda: evidence(collation, group),
            lambda: plain_evidence(collation, group),
        ),
        ("Coincidences", "DendroPy", lambda: coincidences(stemma, collation), peer),
    ):
        own, other = seconds(ours, 5), seconds(theirs, 2)
        yield name, job, own, baseline, other, other / own


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, nargs=2, action="append", metavar="N")
    sources = dict(traditions(parser.parse_args().size or [(100, 5000), (350, 12_000)]))
    print_table(
        ["Tradition", "Job", "Ours, s", "Baseline", "Its time, s", "Times faster"],
        (row for name, source in sources.items() for row in against_baselines(name, source)),
    )
    with fresh_window() as (window, folder):
        for name, source in sources.items():
            timed(lambda source=source: window.workspace.open(Project(source)))
            window.tabs.setCurrentIndex(0)
            window.workbench.setCurrentIndex(0)
            window.workbench.evidence.side.setCurrentIndex(0)
            window.table.filter.setCurrentIndex(0)
            rows = ((title, *timed(*step)) for title, *step in path(window, folder))
            print_table([name, "Seconds", "Longest stall, s"], rows)


if __name__ == "__main__":
    main()
