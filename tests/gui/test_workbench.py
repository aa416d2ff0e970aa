"""The whole path, from an inferred tree to a saved stemma and its report."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from stemmagui.gui.files import documents, exporting
from stemmagui.project.storage import project_bytes
from stemmagui.runtime.files import bundled
from tests.gui.bench import LEFT, Editor


@pytest.fixture(params=["example", "florilegium", "heinrichi"])
def tradition(request):
    """A collation, its reference, and a group of that with readings of its own."""
    if request.param == "example":
        folder = bundled("resources/example")
        return folder / "collation.tsv", folder / "stemma.dot", set("IJL")
    shared = request.getfixturevalue("shared")
    if request.param == "florilegium":
        return shared / "samples/florilegium.csv", shared / "samples/florilegium.dot", set("BPS")
    folder = shared / "data/heinrichi"
    return folder / "heinrichi_aligned.csv", folder / "heinrichi.graph", {"Ae", "S", "T"}


def test_the_whole_path(window, qtbot, settle, tradition, tmp_path, monkeypatch):
    collation, reference, group = tradition
    window.start([collation], reference)
    settle()
    editor, space = Editor(window, qtbot, settle), window.workspace
    opened, view = space.project, window.stemma.estimate.view

    # Evidence: the group's readings, one of which is found in the table and called an error.
    for number, siglum in enumerate(sorted(group)):
        keys = Qt.KeyboardModifier(Qt.KeyboardModifier.ControlModifier.value * bool(number))
        editor.click(view.viewport(), view.position_of(siglum), keys)
    panel = editor.tabs.evidence
    assert panel.group.text() == ", ".join(sorted(group))
    panel.copy.trigger()
    settle()
    assert len(QApplication.clipboard().text().splitlines()) == len(panel.model.findings) > 0
    editor.click_item(panel.findings, 0)
    places = space.selection.places
    assert places == panel.model.findings[0].places
    assert editor.grid.columnAt(0) <= places.start <= editor.grid.columnAt(editor.grid.width() - 60)
    editor.click(panel.place.error)
    assert sum("(error)" in line for line in panel.place.readings.texts()) == 1

    # Judgement: a new stemma follows from a changed text.
    before = space.result
    editor.judge("Significant Variant")
    assert space.judged.collation.significant == set(places)
    assert space.result.checksum != before.checksum
    assert len(editor.turn_to(editor.tabs.decisions).decisions.texts()) == 2

    # Orientation: the best root is outside the group that shares the error.
    roots = editor.turn_to(editor.tabs.orientation)
    editor.click_item(roots.roots, 0)
    assert roots.roots.texts()[0].endswith("% as drawn")
    editor.click(roots.adopt)
    assert space.project.archetype and space.stemma.tops[0] not in group
    editor.click_item(roots.roots, 0)
    assert roots.reasons.texts()[0].startswith("✓")

    # Editing: the stemma is kept, a witness dragged out of its group, and the two compared.
    kept = editor.turn_to(editor.tabs.hypotheses)
    editor.click(kept.keep)
    qtbot.keyClicks(name := kept.stemmata.focusWidget(), "Rooted")
    qtbot.keyClick(name, Qt.Key.Key_Return)
    window.stemma.commands["Edit This Stemma"].trigger()
    settle()
    leaves = sorted(w for w in space.stemma.witnesses if not space.stemma.children[w])
    moved, exemplar = (next(w for w in leaves if (w in group) == side) for side in (True, False))
    qtbot.mousePress(view.viewport(), LEFT, pos=view.position_of(moved))
    qtbot.mouseMove(view.viewport(), view.position_of(exemplar))
    qtbot.mouseRelease(view.viewport(), LEFT, pos=view.position_of(exemplar))
    settle()
    assert space.stemma.link_above[moved].exemplar == exemplar
    assert "more than" in window.stemma.coincidence_bar.summary.text()
    assert [held.name for held in space.project.hypotheses] == ["Rooted"]
    assert f"{exemplar} is an ancestor" in kept.differences.texts()
    editor.click(kept.refer)
    assert "Rooted" in window.score.detail.text()

    # The figure, the report and the project file.
    style = replace(space.project.style, colour=False, width_mm=85.0)
    space.edit("Change the figure", replace(space.project, style=style))
    settle()
    names = iter(["figure.svg", "report.html", "work.stemma"])
    for module in exporting, documents:
        monkeypatch.setattr(module, "ask_where_to_save", lambda *_: tmp_path / next(names))
    for command in "Stemma…", "Report…", "Save":
        window.menus.commands[command].trigger()
        settle()
    assert f">{moved}<" in (tmp_path / "figure.svg").read_text("utf-8")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "is significant" in report and "is an error" in report and "own drawing" in report
    assert not window.isWindowModified()

    # Every step can be undone, and the saved project brings all of them back.
    finished, stemma = space.project, space.stemma
    while space.project is not opened:
        space.undo()
    settle()
    assert space.result is space.runs[0]
    monkeypatch.setattr(window.documents, "may_discard", lambda: True)
    window.opener.open([tmp_path / "work.stemma"])
    settle()
    assert project_bytes(space.project) == project_bytes(finished)
    assert space.stemma == stemma
