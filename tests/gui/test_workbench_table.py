from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from stemmagui.analysis.recipe import Recipe
from stemmagui.gui.workspace import Selection
from stemmagui.model.source import Source
from stemmagui.project.state import Project
from tests.gui.bench import Editor
from tests.letters import collation_of, stemma_of, texts_of

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
TEXTS = {
    "A": "Arma uirumque - cano troiae qui",
    "B": "arma virumque - canto troiae quod",
    "C": "alma virum que cano - qui",
    "D": "alma virumque - canto ? ?",
}


@pytest.fixture
def editor(window, qtbot, settle):
    source = Source("test", collation_of(**TEXTS), None, collation_of(Ac=TEXTS["B"]))
    draft = stemma_of("ab bA bB aC aD")
    window.workspace.open(Project(source, Recipe("nj", "mismatch"), draft=draft))
    user = Editor(window, qtbot, settle)
    settle()
    return user


def judged(editor, siglum):
    return texts_of(editor.space.judged.collation)[siglum]


def filter_to(editor, kind):
    choice = editor.window.table.filter
    choice.setCurrentIndex(choice.findData(kind))
    editor.settle()


def test_the_table_shows_original_words_and_marks_what_is_imputed(editor):
    assert editor.table()["A"] == "Arma uirumque om. cano troiae qui"
    assert editor.table()["D"] == "alma virumque om. canto lac. lac."
    recipe = Recipe("nj", "mismatch", missing="impute-all")
    editor.space.edit("Impute", replace(editor.space.project, recipe=recipe))
    editor.settle()
    assert editor.table()["A"] == "Arma uirumque ⟨que⟩ cano troiae qui"


def test_hebrew_runs_from_right_to_left(editor):
    texts = {"A": "אב גד - " * 40, "B": "אב גד הו " * 40}
    editor.space.open(Project(Source("Hebrew", collation_of(**texts))))
    editor.settle()
    grid = editor.grid
    assert grid.columnViewportPosition(0) > grid.columnViewportPosition(1)
    assert editor.window.judgements["Shift On"].shortcut().toString() == "Alt+Left"
    editor.space.select(Selection(places=range(100, 101)))
    assert 0 < grid.columnViewportPosition(100) < grid.viewport().width()


def test_filters_and_search(editor, qtbot):
    recipe = replace(editor.space.project.recipe, normalise=("case", "uv"))
    editor.space.edit("Change the spelling rules", replace(editor.space.project, recipe=recipe))
    editor.click_cell("C", 4)
    editor.judge("Mark Gaps as Lacunae")
    filter_to(editor, "variant")
    assert editor.table()["B"] == "arma virumque om. canto quod"
    editor.click_cell("A", 2)
    editor.click_cell("A", 4, SHIFT)
    assert editor.space.selection.places == range(2, 4)  # and not the hidden place after it
    filter_to(editor, "conflicting")
    assert editor.table()["B"] == "canto"
    pane = editor.window.table
    qtbot.keyClicks(pane.search, "QU")
    editor.settle()
    assert pane.status.text() == "Only in hidden places"
    filter_to(editor, "all")
    found = []
    for _ in range(3):
        qtbot.keyClick(pane.search, Qt.Key.Key_Return)
        editor.settle()
        found.append(editor.space.selection.places.start)
    assert found == [5, 1, 2]


def test_selecting_by_cells_headers_and_keys(editor, qtbot):
    editor.click_cell("A", 0)
    editor.click_cell("D", 0, CONTROL)
    assert editor.space.selection == Selection(frozenset("AD"), places=range(1))
    editor.click_cell("B", 1)
    qtbot.keyClick(editor.grid, Qt.Key.Key_Right, SHIFT)
    assert editor.space.selection == Selection(frozenset("B"), places=range(1, 3))
    header = editor.grid.horizontalHeader().viewport()
    editor.click(header, header.rect().topLeft() + header.rect().center() / 20)
    assert editor.space.selection == Selection(places=range(1))
    editor.click(header, header.rect().bottomRight())  # past the last place
    editor.click(editor.tabs.evidence.place.copy)
    assert QApplication.clipboard().text() == "1 Arma] A B : alma C D"


def test_mending_the_alignment(editor):
    editor.click_cell("A", 1)
    editor.judge("Shift On")
    assert editor.table()["A"] == "Arma om. uirumque cano troiae qui"
    editor.judge("Shift Back")
    editor.click_cell("C", 1)
    editor.click_cell("C", 2, SHIFT)
    editor.judge("Join Cells")
    assert editor.table()["C"] == "alma virum que  cano om. qui"  # nobody omits the gap
    editor.click_cell("A", 5)
    editor.judge("Shift On")
    assert "no empty cell" in editor.message()


def test_same_and_trivial_readings_stay_visible(editor):
    editor.click_cell("A", 3)
    editor.judge("Same Readings…")
    editor.accept()
    editor.click_cell("A", 5)
    editor.judge("Trivial Variant")
    assert judged(editor, "B") == "arma virumque - cano troiae qui"
    assert editor.table()["B"] == "arma virumque om. canto troiae quod"
    assert [editor.grid.cells.title(column) for column in (3, 4, 5)] == ["4 =", "5", "6 ≈"]


def test_passages_witnesses_and_layers_go_out_and_are_withdrawn_one_by_one(editor):
    editor.click_cell("A", 0)
    editor.click_cell("A", 1, SHIFT)
    editor.judge("Exclude the Passage")
    editor.click_cell("B", 1)
    editor.judge("Include the Passage")
    assert judged(editor, "B") == "? virumque - canto troiae quod"
    editor.judge("Exclude by Coverage…")
    editor.dialog().least.setValue(70)
    editor.accept()
    editor.judge("Layers…")
    editor.dialog().layers.item(0).setCheckState(Qt.CheckState.Checked)
    editor.accept()
    editor.click_cell("A", 3)
    editor.judge("Split the Witness Here")
    assert editor.space.judged.witnesses == ("A/1", "A/2", "B", "C", "Ac")
    panel = editor.turn_to(editor.tabs.decisions)
    assert panel.decisions.texts() == [
        "Ac counts as a witness of its own",
        "D is left out",
        "The text of all witnesses at 1 is left out",
        "A is split where it changes exemplar, at 4",
    ]
    for row in 3, 1:
        editor.click_item(panel.decisions, row)
        editor.click(panel.withdraw)
    assert editor.space.judged.witnesses == ("A", "B", "C", "D", "Ac")
    assert judged(editor, "A").startswith("? uirumque")


def test_showing_another_stemma_keeps_the_draft(editor):
    draft, panel = editor.space.project.draft, editor.turn_to(editor.tabs.hypotheses)
    editor.click_item(panel.stemmata, 0)
    editor.click(panel.take)
    assert editor.space.project.draft is None
    editor.click_item(panel.stemmata, 0)
    assert panel.stemmata.currentItem().text(1) == "1"
    editor.click(panel.take)
    assert editor.space.stemma == draft
    editor.click(panel.remove)
    assert not editor.space.project.hypotheses
