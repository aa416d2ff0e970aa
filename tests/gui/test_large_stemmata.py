"""Opening, searching and folding a stemma too large to take in at once."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt

from stemmagui.figures.figure import Text
from stemmagui.figures.style import Family
from stemmagui.gui.stemma.figure_dialog import FigureDialog
from stemmagui.gui.workspace import Selection
from stemmagui.project.cataloguing import renamed
from tests.gui.stemma_driver import LEFT, Driver
from tests.gui.test_stemma_editor import answer, right_click
from tests.stemmata import grown


@pytest.fixture
def user(qtbot, workspace, settle):
    return Driver(qtbot, workspace, settle)


def restyle(user, workspace, **changes):
    style = replace(workspace.project.style, **changes)
    workspace.edit("Figure", replace(workspace.project, style=style))
    user.settle()


def show(user, workspace, tree):
    workspace.edit("Draft", replace(workspace.project, draft=tree))
    user.settle()


def in_sight(user):
    area = user.view.viewport().rect()
    return {name for name in user.view.drawing.tree.witnesses if area.contains(user.point(name))}


@pytest.mark.parametrize("count", [90, 150, 900])
def test_a_large_stemma_opens_on_sigla_that_can_be_read(user, workspace, count):
    show(user, workspace, grown(count, 1))
    assert user.view.zoom >= 0.9 and 10 < len(in_sight(user)) < count
    user.command("Fit")
    assert len(in_sight(user)) == count


def test_what_is_in_sight_is_painted_although_the_rest_is_not(user, workspace):
    show(user, workspace, grown(900, 1))
    for siglum in "W7", "W450", "W899":
        user.view.zoom_to(user.view.drawing.boxes[siglum].middle)
        image, at = user.view.viewport().grab().toImage(), user.point(siglum)
        assert min(image.pixelColor(at + QPoint(x, 0)).lightness() for x in range(-12, 8)) < 140


def test_a_click_on_the_number_of_a_cut_leads_to_its_other_end(user, workspace):
    show(user, workspace, grown(900, 1))
    tags = [s for s in user.view.drawing.figure.shapes if isinstance(s, Text) and s.role == "tag"]
    near, far = ((tag.x, tag.y - 3) for tag in tags if tag.plain == tags[-1].plain)
    user.view.zoom_to(near)
    area = user.view.viewport().rect()
    assert not area.contains(user.view.mapFromScene(*far))
    user.click(user.view.mapFromScene(*near))
    assert area.contains(user.view.mapFromScene(*far))


def test_typing_a_siglum_zooms_to_it(user, workspace, qtbot):
    show(user, workspace, grown(900, 1))
    user.command("Fit")
    qtbot.keyClick(user.view, "w")
    qtbot.keyClicks(user.pane.finder, "73")
    assert workspace.selection.witnesses == {"W73"} <= in_sight(user) and user.view.zoom > 1
    qtbot.keyClick(user.pane.finder, Qt.Key.Key_Return)
    assert workspace.selection.witnesses == {"W730"} <= in_sight(user)


@pytest.mark.parametrize("layout", ["top-down", "left-to-right", "radial"])
def test_a_branch_is_folded_unfolded_and_undone(user, workspace, qtbot, layout):
    restyle(user, workspace, layout=layout)
    right_click(user, user.line_above("D"))["Fold as a Family…"].trigger()
    answer(user, "<b>Byz")
    assert [fold.label for fold in user.view.drawing.folds.values()] == ["<b>Byz (3)"]
    user.click("C")
    user.click("E")
    assert workspace.selection == Selection(frozenset("DEF"), "D")
    qtbot.mouseDClick(user.view.viewport(), LEFT, pos=user.point("E"))
    user.settle()
    assert not user.view.drawing.folds
    assert workspace.project.style.families == (Family("<b>Byz", frozenset("DEF"), False),)
    user.command("Fold Its Family Again")
    assert user.view.drawing.folds
    for _ in range(3):
        workspace.undo()
    assert not workspace.project.style.families and not workspace.project.draft


def test_a_fold_of_siblings_is_no_copy_to_be_dragged(user, workspace):
    restyle(user, workspace, families=(Family("x", frozenset("ABC")),))
    user.click("C")
    assert workspace.selection == Selection(frozenset("ABC"))
    user.drag("C", "F")
    assert not workspace.project.draft


def test_a_family_follows_a_renamed_witness(user, workspace):
    restyle(user, workspace, families=(Family("x", frozenset("AB")),))
    [family] = renamed(workspace.project, {"A": "01"}, workspace.stemma).style.families
    assert family.witnesses == {"01", "B"}


def test_the_arrow_keys_turn_with_the_layout(user, workspace, qtbot):
    restyle(user, workspace, layout="left-to-right")
    walked = []
    for key in Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Left:
        qtbot.keyClick(user.view, key)
        walked.append(workspace.selection.copy)
    assert walked == ["*1", "*2", "C", "*1"]


def test_the_dialog_sets_the_layout_and_the_pane_says_what_does_not_fit(user, workspace):
    show(user, workspace, grown(400, 1))
    user.command("Figure…")
    dialog = user.pane.findChild(FigureDialog)
    dialog.arrangement.setCurrentIndex(dialog.arrangement.findData("radial"))
    dialog.accept()
    user.settle()
    notice = user.pane.estimate.notice
    assert user.view.drawing.layout == "radial" and "too much for an A4" in notice.text()
    workspace.undo()
    user.settle()
    assert notice.isHidden()
