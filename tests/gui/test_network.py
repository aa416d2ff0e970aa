import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QInputDialog

import stemmagui
from stemmagui.gui.files import exporting
from stemmagui.gui.workspace import Selection
from stemmagui.project.storage import load_project, project_bytes

TABLE = """A B C D E P
rex rex lex lex lex rex
sol sol sal sal sal [...]
mons mons pons pons pons [...]
ara ora ora ara ara [...]
mare mare mare mane mane [...]
via via via via vita [...]
""".replace(" ", "\t")


@pytest.fixture
def pane(window, settle):
    QApplication.clipboard().setText(TABLE)
    window.opener.paste()
    settle()
    assert window.network.network is None
    window.menus.commands["Network"].trigger()
    settle()
    return window.network


def cells(listing):
    model = listing.model()
    rows, columns = range(model.rowCount()), range(model.columnCount())
    return [[model.index(row, column).data() for column in columns] for row in rows]


def texts(pane, role):
    shapes = pane.view.drawing.figure.shapes
    return {s.plain: s.fill for s in shapes if s.role == role and hasattr(s, "plain")}


def test_it_shows_the_fit_the_splits_and_who_is_left_out(pane):
    assert pane.lists.fit.text().startswith("Fit 100.00%")
    assert pane.lists.notices.text() == "Left out: P."
    assert cells(pane.lists.splits)[0] == ["0.5000", "A, B"]
    assert cells(pane.lists.witnesses)[-1] == ["P", "left out"]
    assert set(texts(pane, "siglum")) == set("ABCDE")


def test_a_split_lists_its_readings_and_a_reading_colours_the_network(pane, qtbot, settle):
    layout, space = pane.view.drawing.layout, pane.workspace
    middle = pane.view.mapFromScene(*(layout.edges(0)[0] + layout.steps[0] / 2).tolist())
    qtbot.mouseClick(pane.view.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    settle()
    assert space.selection.witnesses == {"A", "B"}
    assert cells(pane.lists.readings)[0] == ["rex sol mons\n1–3", "2/2", "0/3"]
    pane.lists.readings.setCurrentIndex(pane.lists.readings.model().index(0, 0))
    settle()
    assert space.selection == Selection(frozenset("AB"), places=range(3))
    fills = texts(pane, "siglum")
    assert fills["A"] == fills["B"] != fills["C"] == fills["E"]
    assert {"rex", "lex"} <= set(texts(pane, "legend"))


def test_the_selection_is_shared(pane, qtbot):
    view = pane.view
    for siglum, keys in (
        ("D", Qt.KeyboardModifier.NoModifier),
        ("E", Qt.KeyboardModifier.ControlModifier),
    ):
        qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, keys, view.position_of(siglum))
    assert pane.workspace.selection.witnesses == {"D", "E"}
    assert cells(pane.lists.splits)[pane.lists.splits.currentIndex().row()][1] == "D, E"
    qtbot.keyClick(view, Qt.Key.Key_Escape)
    assert pane.workspace.selection == Selection()


def test_its_settings_are_undone_and_saved_and_leave_the_stemma_alone(pane, settle, tmp_path):
    space, controls, first = pane.workspace, pane.controls, pane.network
    result = space.result
    controls.hiding.setValue(controls.hiding.maximum())
    controls.groups.trigger()
    settle()
    assert pane.network is first
    assert not (pane.view.drawing.shown & ~first.trivial).any()
    assert "the stemma’s groups" in " ".join(texts(pane, "key"))
    controls.distance.setCurrentIndex(controls.distance.findData("ncd"))
    controls.fragments.trigger()
    dialog = controls.findChild(QInputDialog)
    dialog.setIntValue(1)
    dialog.accept()
    settle()
    assert pane.network.measure.startswith("Compression")
    assert not pane.network.left_out
    assert space.result is result
    (tmp_path / "p.stemma").write_bytes(project_bytes(space.project))
    saved = load_project(tmp_path / "p.stemma").project
    assert (saved.network, saved.network_style) == (
        space.project.network,
        space.project.network_style,
    )
    for _ in range(4):
        space.undo()
    settle()
    assert (pane.network.splits, controls.hiding.value()) == (first.splits, 0)


def test_cancelled_work_can_be_taken_up(pane, window, settle):
    pane.controls.distance.setCurrentIndex(pane.controls.distance.findData("ncd"))
    window.activity.cancel.click()
    settle()
    assert (pane.network, pane.view.dimmed, pane.resume.isVisible()) == (None, True, True)
    pane.resume.click()
    settle()
    assert (bool(pane.network), pane.view.dimmed, pane.resume.isVisible()) == (True, False, False)


def test_without_an_answer_it_says_why(pane, settle):
    pane.workspace.edit("Exclude", pane.workspace.project.with_excluded("BCDE"))
    settle()
    assert "at least two" in pane.message.text()
    assert (pane.view.drawing, pane.resume.isVisible()) == (None, False)


def test_the_export_is_current_although_the_page_is_out_of_sight(
    pane, window, settle, tmp_path, monkeypatch
):
    window.menus.commands["Stemma"].trigger()
    space = window.workspace
    space.edit("Exclude", space.project.with_excluded("E"))
    monkeypatch.setattr(exporting, "ask_where_to_save", lambda *_: tmp_path / "n.nex")
    window.menus.commands["Network…"].trigger()
    settle()
    stemmagui.export(stemmagui.network(space.project.judged()), tmp_path / "fresh.nex")
    assert (tmp_path / "n.nex").read_bytes() == (tmp_path / "fresh.nex").read_bytes()


def test_each_page_keeps_its_height(pane, window):
    tall = window.pages.height()
    window.pages.turn_to(window.stemma)
    assert window.pages.height() < tall
    window.pages.turn_to(pane)
    assert window.pages.height() == tall
