from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from stemmagui.gui.workspace import Selection
from stemmagui.model.verdicts import Verdict
from tests.recension.traditions import project

TEXTS = {
    "A": "lux est <b>via et sol",
    "B": "lux est <b>via et sol",
    "C": "nox est <b>via et luna",
    "D": "nox est <b>via et luna",
    "E": "nox erat <b>via ? ?",
}


@pytest.fixture
def page(window, qtbot, settle):
    window.workspace.open(project("o>x o>y x>A x>B y>C y>D D>E", **TEXTS))
    window.pages.turn_to(window.edition)
    with qtbot.waitActive(window):
        window.activateWindow()
    settle()
    window.edition.text.setFocus()
    return window.edition


def words(page):
    return " ".join(page.text.toPlainText().split()[:5])


def test_the_keyboard_settles_every_tie_without_a_new_run(window, page, qtbot, settle):
    space = window.workspace
    result = space.result
    assert page.choices.count.text() == "2 undecided"
    qtbot.keyClick(page.text, "n")
    assert space.selection.places == range(1)
    assert page.choices.title.text().startswith("At 1: a tie")
    qtbot.keyClick(page.text, "2")
    assert space.selection.places == range(4, 5)
    qtbot.keyClick(page.text, "1")
    assert space.result is result
    settle()
    assert (words(page), page.choices.count.text()) == ("lux est <b>via et luna", "0 undecided")
    assert "lux] nox" in page.notes.toPlainText().replace("\u200e", "")
    space.undo()
    settle()
    assert page.choices.count.text() == "1 undecided"


def test_a_shared_error_is_a_crux_and_then_a_conjecture(window, page, qtbot, settle):
    space = window.workspace
    space.select(Selection(places=range(3, 4)))
    qtbot.keyClick(page.text, "e")
    settle()
    assert space.project.verdicts == (Verdict(3, "et", original=False),)
    assert "†et†" in words(page)
    assert "(error)" in window.workbench.evidence.place.readings.texts()[0]
    page.choices.commands["Conjecture…"].trigger()
    [dialog] = (dialog for dialog in page.findChildren(QDialog) if dialog.isVisible())
    dialog.words.setText("next")
    dialog.author.setText("Bentley")
    dialog.accept()
    settle()
    assert "<b>via next" in words(page)
    assert "Bentley" in page.notes.toPlainText()


def test_a_descriptus_is_restored_and_eliminated(window, page, settle):
    assert "erat" in page.notes.toPlainText()
    page.copy.setCurrentIndex(page.copy.findData("E"))
    page.side.setCurrentWidget(page.proof)
    settle()
    assert words(page) == "nox erat <b>via ⟨et luna⟩"
    assert page.proof.summary.text().startswith("E descends from D")
    page.proof.eliminate.click()
    page.copy.setCurrentIndex(0)
    settle()
    assert window.workspace.project.eliminated == {"E"}
    assert "erat" not in page.notes.toPlainText()


def test_the_table_shows_lost_text_and_follows_the_stemma(window, page, settle):
    window.show_tab(window.tabs.indexOf(window.table))
    window.table.lost_text.click()
    settle()
    cells = window.table.grid.cells

    def rows():
        return {
            cells.headerData(row, Qt.Orientation.Vertical): cells.data(cells.index(row, 4))
            for row in range(cells.rowCount())
        }

    assert (rows()["α"], rows()["β"], rows()["E"]) == ("sol", "luna", "⟨luna⟩")
    assert rows()["ω"].endswith("?")
    held = window.workspace.project
    window.workspace.edit("Root", replace(held, draft=held.draft.rooted_at("x")))
    settle()
    assert rows()["ω"] == "sol"
    window.table.lost_text.click()
    assert (list(rows()), rows()["E"]) == (list(TEXTS), "lac.")


def test_turning_to_the_page_takes_the_keys_from_the_settings(window, page):
    window.pages.bar.setCurrentIndex(0)
    window.settings.method.setFocus()
    window.pages.bar.setCurrentIndex(window.pages.indexOf(page))
    assert page.text.hasFocus()
