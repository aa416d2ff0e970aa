"""Corrections, split cells, the editor's text and the file's judgements, with the mouse."""

import pytest
from PySide6.QtCore import Qt

from stemmagui.analysis.recipe import Recipe
from stemmagui.gui.workspace import Selection
from stemmagui.model.collation import Collation
from stemmagui.model.source import Source
from stemmagui.model.verdicts import Relation, Verdict
from stemmagui.project.state import Project
from stemmagui.project.storage import load_project
from tests.gui.bench import LEFT, Editor
from tests.letters import collation_of, texts_of

TEXTS = {
    "A": "arma virumque - cano troiae",
    "B": "arma virum que canto troie",
    "C": "alma virum que cano troiae",
    "D": "Alma virumque - canto ?",
}


@pytest.fixture
def editor(window, qtbot, settle):
    source = Source(
        "test",
        collation_of(**TEXTS),
        edition=collation_of(Text="arma virumque - cano ?"),
        relations=(Relation(4, ("troiae", "troie"), "orthographic"),),
        verdicts=(Verdict(0, "alma", True),),
    )
    window.workspace.open(Project(source, Recipe("nj", "mismatch")))
    user = Editor(window, qtbot, settle)
    settle()
    return user


def judged(editor):
    return texts_of(editor.space.judged.collation)


def test_a_double_click_corrects_a_word_which_is_listed_saved_and_undone(editor, qtbot, tmp_path):
    editor.click_cell("B", 3)
    cell = editor.grid.currentIndex()
    qtbot.mouseDClick(editor.grid.viewport(), LEFT, pos=editor.grid.visualRect(cell).center())
    dialog = editor.dialog()
    assert (dialog.word.text(), dialog.buttons.ok.isEnabled()) == ("canto", False)
    qtbot.keyClicks(dialog.word, "cano ")
    qtbot.keyClick(dialog.word, Qt.Key.Key_Return)
    editor.settle()
    assert editor.table()["B"] == "arma virum que cano troie"
    assert cell.data(Qt.ItemDataRole.FontRole).underline()
    listed = editor.turn_to(editor.tabs.decisions).decisions.texts()
    assert listed[-1] == "The text of B at 4 is corrected from “canto” to “cano”"
    assert editor.window.documents.save_to(tmp_path / "work.stemma")
    assert texts_of(load_project(tmp_path / "work.stemma")[0].judged().collation) == judged(editor)
    editor.space.undo()
    assert editor.table()["B"] == TEXTS["B"]


def test_cells_that_differ_are_not_corrected_together(editor):
    editor.space.select(Selection(frozenset("AB"), places=range(3, 4)))
    assert not editor.window.judgements["Correct the Word…"].isEnabled()


def split(editor, siglum, column, word, cut):
    editor.click_cell(siglum, column)
    editor.judge("Split the Cell…")
    dialog = editor.dialog()
    assert not dialog.buttons.ok.isEnabled()
    choice = dialog.choices[word]
    choice.setCurrentText(cut)
    choice.activated.emit(choice.currentIndex())
    adds = dialog.new_place.isChecked()
    editor.accept()
    return adds


def test_a_cell_is_split_into_the_next_in_all_who_have_its_reading(editor):
    assert not split(editor, "A", 1, "virumque", "virum | que")
    assert all(" virum que " in text for text in editor.table().values())


def test_a_split_without_room_adds_a_place_that_is_saved_and_undone(editor, tmp_path):
    before = editor.table()
    assert split(editor, "A", 4, "troiae", "tro | iae")
    assert editor.table()["A"] == "arma virumque om. cano tro iae"
    editor.click_cell("A", 5)
    editor.judge("Mark as an Error")
    assert editor.window.documents.save_to(tmp_path / "work.stemma")
    assert load_project(tmp_path / "work.stemma")[0].verdicts == (Verdict(5, "iae", False),)
    editor.space.undo()
    editor.space.undo()
    editor.settle()
    assert editor.table() == before


def test_the_other_readings_are_cut_so_that_like_goes_with_like(editor):
    texts = {"A": "per foramina", "B": "foramina", "C": "perforamina", "D": "per", "E": "foramen"}
    collation = Collation.from_texts(list(texts), [[text] for text in texts.values()])
    editor.space.open(Project(Source("test", collation), Recipe("nj", "mismatch")))
    editor.settle()
    editor.click_cell("B", 0)
    editor.judge("Split the Cell…")
    editor.accept()
    split = ["per foramina", "om. foramina", "per foramina", "per om.", "om. foramen"]
    assert list(editor.table().values()) == split


def test_the_editors_text_is_a_row_that_cannot_be_selected_as_a_witness(editor):
    assert editor.grid.cells.headerData(0, Qt.Orientation.Vertical) == "Editor’s text"
    assert editor.table()[""] == "arma virumque – cano "
    editor.click_cell("", 3)
    assert editor.space.selection == Selection(places=range(3, 4))
    place = editor.tabs.evidence.place
    assert place.edition.isVisible() and place.edition.text() == "Editor’s text: cano"
    editor.click_cell("", 4)
    assert not place.edition.isVisible()
    assert sorted(editor.space.stemma.witnesses) == list("ABCD")


def test_the_files_judgements_are_switched_off_and_on_by_kind(editor):
    assert judged(editor)["B"].endswith("troiae") and editor.grid.cells.title(4) == "5 ="
    editor.judge("The File’s Judgements…")
    kinds = editor.dialog().kinds
    for row in 0, 2:
        kinds.item(row).setCheckState(Qt.CheckState.Unchecked)
    editor.accept()
    assert (judged(editor), list(editor.table())) == (TEXTS, list("ABCD"))
    assert editor.space.judged.verdicts == (Verdict(0, "alma", True),)
    editor.space.undo()
    editor.settle()
    assert judged(editor)["B"].endswith("troiae") and editor.space.judged.edition


def test_the_editor_overrules_the_files_verdict_whatever_the_spelling(editor):
    editor.click_cell("D", 0)
    readings = editor.tabs.evidence.place.readings
    assert "Alma (original, says the file)  ·  C, D" in readings.texts()
    editor.judge("Mark as an Error")
    assert editor.space.judged.verdicts == (Verdict(0, "alma", False),)
    assert "Alma (error)  ·  C, D" in readings.texts()
