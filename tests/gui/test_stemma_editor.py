from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QInputDialog, QMessageBox

from stemmagui.formats.stemmata import read_stemma
from stemmagui.gui.stemma.matching import MatchSiglaDialog
from stemmagui.project.redrawing import named
from tests.gui.stemma_driver import TREE, Driver
from tests.stemmata import stemma


@pytest.fixture
def user(qtbot, workspace, settle):
    driver = Driver(qtbot, workspace, settle)
    driver.command("Edit This Stemma")
    return driver


def answer(user, text):
    dialog = next(d for d in user.pane.findChildren(QInputDialog) if d.isVisible())
    dialog.setTextValue(text)
    dialog.accept()
    user.settle()


def listed_places(user):
    places = user.pane.coincidence_bar.places
    return [places.item(row).text().strip() for row in range(places.count())]


def right_click(user, at):
    QApplication.sendEvent(
        user.view.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at)
    )
    menu = QApplication.activePopupWidget()
    menu.hide()
    return {action.text().replace("&", ""): action for action in menu.actions()}


def test_dragging_a_witness_shows_what_it_costs_and_where(user, workspace):
    coincidence_bar = user.pane.coincidence_bar
    assert coincidence_bar.summary.text() == "1 coincidence: as many as inferred"
    user.drag("A", "F")
    assert workspace.stemma.link_above["A"].exemplar == "F"
    assert (
        coincidence_bar.summary.text() == "3 coincidences: 2 more than before, 2 more than inferred"
    )
    assert listed_places(user) == ["+1 alma (1)", "+1 virum (2)", "+1 cano (3)", "−1 qui (5)"]
    coincidence_bar.places.setCurrentRow(1)
    assert workspace.selection.places == range(1, 2)
    workspace.undo()
    user.settle()
    assert workspace.stemma == TREE and "2 fewer than before" in coincidence_bar.summary.text()


def test_dropping_on_a_line_makes_a_common_exemplar(user, workspace):
    user.drag("B", user.line_above("C"))
    assert workspace.stemma.groups[workspace.stemma.link_above["B"].exemplar] == set("BC")


def test_contamination_is_added_by_dragging_and_removed_by_its_menu(user, workspace):
    user.drag("B", "C", Qt.KeyboardModifier.ShiftModifier)
    (link,) = workspace.stemma.contamination
    assert (link.exemplar, link.copy) == ("C", "B")
    route = user.view.drawing.routes[link]
    right_click(user, user.view.mapFromScene(*route[len(route) // 2]))[
        "Remove This Contamination"
    ].trigger()
    assert workspace.stemma == TREE


def test_the_context_menu_acts_on_what_was_clicked(user, workspace):
    offered = right_click(user, user.point("A"))
    assert "Name the Lost Copy…" not in offered
    offered["Make It an Ancestor"].trigger()
    assert workspace.stemma.children["A"] == ["B"]


def test_building_a_stemma_from_nothing_without_dragging(user, workspace):
    user.command("Start from Nothing")
    user.click("A")
    user.click("B", Qt.KeyboardModifier.ControlModifier)
    user.command("Add a Hyparchetype Above")
    user.click(new := workspace.stemma.link_above["A"].exemplar)
    user.command("Name the Lost Copy…")
    answer(user, "ψ")
    user.click("C")
    user.command("Choose Its Exemplar…")
    answer(user, "ψ")
    user.command("Add Contamination…")
    answer(user, "D")
    assert workspace.stemma.groups[new] == set("ABC") and len(workspace.stemma.contamination) == 1
    user.click(new)
    user.command("Collapse the Branch")
    assert list(workspace.stemma.lost.values()) == ["ω"]
    for _ in range(7):
        workspace.undo()
    assert workspace.project.draft is None


def test_a_witness_is_taken_out_and_placed_again(user, workspace):
    user.click("C")
    user.command("Take the Witness Out")
    assert user.pane.coincidence_bar.summary.text().endswith("Not placed or counted: C")
    user.click("E")
    user.command("Place a Witness…")
    answer(user, "C")
    assert workspace.stemma.children["E"] == ["C"]


def test_an_impossible_edit_is_refused_with_the_reason(user, workspace):
    user.drag("D", "E")
    assert "own copy" in user.pane.findChild(QMessageBox).text()
    assert workspace.stemma == TREE


def test_leaving_the_editor_loses_no_work(user, workspace):
    user.drag("A", "F")
    edited = workspace.stemma
    user.pane.coincidence_bar.closer.click()
    assert workspace.stemma == TREE and not user.pane.coincidence_bar.isVisible()
    assert [hypothesis.stemma for hypothesis in workspace.project.hypotheses] == [edited]


def test_starting_from_a_file_matches_its_sigla(user, workspace, tmp_path):
    (path := tmp_path / "mine.nwk").write_text("((a,B),C,(D,EF));")
    user.pane.editor.start_from_file(path)
    user.settle()
    user.pane.findChild(MatchSiglaDialog).accept()
    assert sorted(workspace.stemma.witnesses) == list("ABCDEF")
    assert frozenset("DEF") in workspace.stemma.groups.values()


def test_the_editor_can_overrule_a_suggested_match(qtbot):
    reference, _ = read_stemma(Path(__file__).parents[1] / "cases/13a_grouped_reference.gv")
    assert not MatchSiglaDialog.needed(reference, ["A", "B", "K2R2", "Z"])
    dialog = MatchSiglaDialog(reference, ["A", "B", "K2", "R2"], None)
    qtbot.addWidget(dialog)
    assert sorted(dialog.matched().witnesses) == ["A", "B", "K2", "R2"]
    dialog.choices["R2"].setCurrentIndex(0)
    assert sorted(dialog.matched().witnesses) == ["A", "B", "K2"]


def test_leaving_a_witness_out_saves_no_coincidence(user):
    user.click("A")
    user.command("Take the Witness Out")
    assert user.pane.coincidence_bar.summary.text().startswith(
        "0 coincidences: as many as before, as many"
    )


def test_lost_intermediaries_are_dropped_unless_named_or_contaminating(user, workspace):
    chains = stemma("*>*1:70 *1>*2:70 *2>A *2>B *>*3 *3>C *>*4 *4>D *>*5 *5>E *>F", "*4>F")
    user.pane.editor.start_from(named(chains, "*5", "α"))
    user.command("Drop the Lost Intermediaries")
    assert set(workspace.stemma.lost) == {"*", "*2", "*4", "*5"}
    assert workspace.stemma.link_above["*2"].support == 70
    assert not user.pane.commands["Drop the Lost Intermediaries"].isEnabled()


def test_lost_copies_are_lettered_from_left_to_right(user, workspace):
    user.pane.editor.start_from(stemma("*>*1 *1>E *1>F *>*2 *2>C *2>D *>*3 *3>A *3>B"))
    user.command("Letter All Lost Copies")
    across = sorted(["*1", "*2", "*3"], key=lambda name: user.point(name).x())
    assert [workspace.stemma.label(name) for name in across] == ["α", "β", "γ"]


@pytest.mark.parametrize("layout", ["top-down", "left-to-right", "radial"])
@pytest.mark.parametrize("way", ["drag", "line", "hyparchetype"])
def test_a_copy_becomes_its_exemplars_sibling(qtbot, workspace, settle, layout, way):
    user = Driver(qtbot, workspace, settle)
    style = replace(workspace.project.style, layout=layout)
    workspace.edit("Figure", replace(workspace.project, style=style))
    settle()
    if way == "drag":
        user.drag("E", user.line_above("D"))
    elif way == "line":
        right_click(user, user.line_above("E"))["Not a Copy of This"].trigger()
    else:
        user.click("D")
        user.click("E", Qt.KeyboardModifier.ControlModifier)
        user.command("Add a Hyparchetype Above")
    tree = workspace.stemma
    new = tree.link_above["D"].exemplar
    assert sorted(tree.children[new]) == ["D", "E"] and tree.children["D"] == ["F"]
    assert tree.link_above[new].exemplar == "*1" and not workspace.project.style.nudges


def test_a_drop_is_announced_before_it_happens(user, workspace, qtbot):
    viewport, said = user.view.viewport(), []
    qtbot.mousePress(viewport, Qt.MouseButton.LeftButton, pos=user.point("D"))
    for at in user.line_above("C"), "C", "E", QPoint(3, 3), "A":
        qtbot.mouseMove(viewport, user.point(at))
        said.append(user.view.forecast)
    qtbot.keyPress(user.view, Qt.Key.Key_Shift)
    assert [*said, user.view.forecast] == [
        "Make D and C copies of one lost exemplar",
        "Make D a copy of C",
        "Not possible: E descends from D",
        "Move D on the page only",
        "Make D a copy of A",
        "Contaminate D from A",
    ]
    qtbot.keyClick(user.view, Qt.Key.Key_Escape)
    qtbot.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=user.point("A"))
    assert not user.view.forecast and workspace.stemma == TREE


def test_context_menus_offer_only_what_applies(user):
    witness, background = (right_click(user, at) for at in (user.point("C"), QPoint(3, 3)))
    assert all(action.isEnabled() for action in (*witness.values(), *background.values()))
    assert "Take the Witness Out" in witness and "Letter All Lost Copies" in background
    assert "Not a Copy of This" not in witness and witness.keys() & background.keys() == {""}
