import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from stemmagui.gui.catalogue import DATE, SIGLUM, YEARS, edit_catalogue
from stemmagui.gui.witness_list import WitnessList
from stemmagui.model.catalogue import Date, Record
from stemmagui.model.collation import Collation
from stemmagui.model.source import Source
from stemmagui.project.state import Project
from tests.letters import collation_of

OWN_WORDS = Record(Date(1400, 1500, "in the days of Bessarion"))


@pytest.fixture
def dialog(window, settle):
    texts = collation_of(A="abcde", B="abxde", C="aycde", D="aycdz")
    window.workspace.open(Project(Source("four", texts, catalogue={"D": OWN_WORDS})))
    settle()
    return edit_catalogue(window.workspace, window)


def paste(qtbot, dialog, text):
    QApplication.clipboard().setText(text)
    qtbot.keyClick(dialog.table, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


@pytest.mark.parametrize(
    "text",
    [
        "s. X\tmanuscript\r\n1477\tprint\r\n",
        "B\t1477\tprint\nA\ts. X\t\n",
        "Kind\tSiglum\tDate\nprint\tB\t1477\n\tA\ts. X\n",
    ],
)
def test_pasted_cells_and_a_new_siglum_are_one_edit(window, qtbot, settle, dialog, text):
    space = window.workspace
    before = space.project
    paste(qtbot, dialog, text)
    assert dialog.table.text(0, YEARS) == "901 – 1000"
    dialog.table.put(0, {SIGLUM: "<b>V"})
    dialog.accept()
    settle()
    assert space.judged.catalogue == {
        "<b>V": Record(Date(901, 1000, "s. X")),
        "B": Record(Date(1477, 1477, "1477"), "print"),
        "D": OWN_WORDS,
    }
    assert "<b>V" in space.stemma.witnesses
    tips = [item.toolTip() for item in window.findChild(WitnessList).entries()]
    assert "&lt;b&gt;V" in tips[0] and "s. X" in tips[0] and "1477, print" in tips[1]
    space.undo()
    assert space.project is before


@pytest.mark.parametrize(
    ("column", "text", "cause"), [(DATE, "old", "no date"), (SIGLUM, "B", "same")]
)
def test_a_slip_keeps_the_table_open(window, dialog, column, text, cause):
    dialog.table.put(0, {column: text})
    dialog.accept()
    assert dialog.isVisible() and cause in dialog.remark.text()
    assert not window.workspace.history.undo_name


def test_an_untouched_table_is_no_edit(window, dialog):
    dialog.accept()
    assert not window.documents.modified and not window.workspace.history.undo_name


def test_escape_asks_before_it_discards_what_was_typed(window, qtbot, dialog):
    dialog.table.put(0, {DATE: "1200"})
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert dialog.isVisible()
    with qtbot.waitSignal(dialog.rejected):
        dialog.findChild(QMessageBox).button(QMessageBox.StandardButton.Discard).click()
    assert not window.workspace.history.undo_name


def test_the_editors_text_opens_as_one_edit(window, settle, tmp_path):
    texts = ["arma uirumque cano", "arma uirumque canto", "arua uirumque cano"]
    space = window.workspace
    space.open(Project(Source("three", Collation.from_texts("ABC", map(str.split, texts)))))
    (path := tmp_path / "mine.txt").write_text("arma uirumque canam")
    window.opener.open_edition(path)
    settle()
    assert space.judged.edition.cell(0, 2) == "canam" and window.documents.modified
    assert set(space.stemma.witnesses) == set("ABC")
    space.undo()
    assert space.project.edition is None
