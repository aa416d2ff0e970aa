from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QPalette, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialogButtonBox, QWidget

from stemmagui.figures.figure import Text
from stemmagui.gui.stemma.figure_dialog import FigureDialog
from stemmagui.gui.workspace import Selection
from stemmagui.model.errors import NoAnswerError
from stemmagui.project.state import Project
from tests.gui.stemma_driver import TREE, Driver
from tests.stemmata import stemma
from tests.traditions import source


@pytest.fixture
def user(qtbot, workspace, settle):
    return Driver(qtbot, workspace, settle)


def texts(figure, role):
    return [s.plain for s in figure.shapes if isinstance(s, Text) and s.role == role]


def test_clicks_select_branches_and_witnesses(user, workspace):
    user.click("*2")
    assert workspace.selection == Selection(frozenset("AB"), "*2")
    user.click("D")
    assert workspace.selection == Selection(frozenset("D"))
    user.click(user.line_above("D"))
    assert workspace.selection == Selection(frozenset("DEF"), "D")
    user.click("A", Qt.KeyboardModifier.ControlModifier)
    user.click("E", Qt.KeyboardModifier.ControlModifier)
    assert workspace.selection == Selection(frozenset("ADF"))
    user.click(QPoint(2, 2))
    assert workspace.selection == Selection()


def test_the_keyboard_walks_the_stemma(user, workspace, qtbot):
    walked = []
    for key in Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Escape:
        qtbot.keyClick(user.view, key)
        walked.append(workspace.selection.copy)
    assert walked == ["*1", "*2", "C", "*1", None]


def test_a_selection_made_elsewhere_lights_up(user, workspace):
    before = user.view.grab().toImage()
    workspace.select(Selection(frozenset("C")))
    after, at = user.view.grab().toImage(), user.view.position_of
    assert after.pixel(at("C")) != before.pixel(at("C"))
    assert after.pixel(at("A")) == before.pixel(at("A"))


def test_hanging_and_setting_the_archetype(user, workspace):
    user.click("C")
    user.command("Hang from Here")
    assert user.view.drawing.tree.tops == ("C",) and texts(user.pane.figure(), "provisional")
    user.command("This Is the Archetype")
    assert not texts(user.pane.figure(), "provisional")
    user.click("A")
    user.command("The Archetype Is on This Branch")
    assert "A" in workspace.stemma.children[workspace.stemma.tops[0]] and workspace.stemma.rooted
    user.command("Unset the Archetype")
    assert workspace.stemma == TREE


def test_the_slider_previews_and_then_makes_one_edit(user, workspace):
    slider = user.pane.support.slider
    slider.setSliderDown(True)
    for step in 5, 10:
        slider.setValue(step)
    assert texts(user.pane.figure(), "support") == ["90"] and not workspace.history.undo_name
    slider.setSliderDown(False)
    assert workspace.project.style.least_support == 50 and not workspace.stemma.children["D"]
    workspace.undo()
    assert slider.value() == 0 and len(texts(user.pane.figure(), "support")) == 2


@pytest.mark.parametrize("places", [range(1, 2), range(1, 4)])
def test_a_place_colours_the_stemma_by_its_readings(user, workspace, places):
    workspace.select(Selection(places=places))
    user.settle()
    figure = user.pane.figure()
    assert figure is user.view.drawing.figure
    assert texts(figure, "legend") == ["At 2:", "a", "virum", "b", "uirus"]
    assert texts(figure, "origin") == ["b"]


def test_the_reference_stands_beside_the_estimate(user, workspace):
    assert not user.pane.beside.isEnabled()
    reference = stemma("*>*1 *1>A *1>B *1>C *>*2 *2>D *2>E *2>F")
    workspace.edit(
        "Reference", replace(workspace.project, reference=reference, reference_name="<r>")
    )
    user.pane.beside.trigger()
    user.settle()
    figure, other = user.pane.figure(), user.pane.reference.view
    assert other.isVisible() and texts(figure, "heading") == ["Inferred stemma", "Reference: <r>"]
    inks = {(s.plain, s.fill) for s in figure.shapes if s.role == "witness"}
    assert len(inks) == 6 and len({ink for _, ink in inks}) == 2
    user.qtbot.mouseClick(other.viewport(), Qt.MouseButton.LeftButton, pos=other.position_of("*1"))
    assert workspace.selection == Selection(frozenset("ABC"))


def test_zooming_keeps_the_point_under_the_pointer(user):
    view, fitted = user.view, user.view.zoom
    for _ in range(4):
        user.command("Zoom In")
    view.ensureVisible(*view.drawing.boxes["C"].middle, 1, 1)
    at = QPointF(view.position_of("C"))
    notch = (QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(
        view.viewport(), QWheelEvent(at, at, *notch, Qt.ScrollPhase.NoScrollPhase, False)
    )
    assert view.zoom > 3 * fitted and (view.position_of("C") - at.toPoint()).manhattanLength() <= 3
    user.drag(user.line_above("C"), user.line_above("C") + QPoint(30, 0))
    assert view.position_of("C").x() == pytest.approx(at.x() + 30, abs=3)
    user.command("Fit")
    assert view.zoom == fitted


def test_dragging_nudges_a_copy_in_the_export_too(user, workspace):
    before, at = user.view.drawing.boxes["B"], user.view.position_of("B")
    user.drag("B", at + QPoint(0, 14))
    assert user.view.drawing.boxes["B"].top == pytest.approx(
        before.top + 14 / user.view.zoom, abs=1
    )
    assert user.pane.figure() is user.view.drawing.figure and not workspace.project.draft
    user.command("Reset Positions")
    assert user.view.drawing.boxes["B"] == before


def test_a_fragment_shows_where_else_it_might_hang(user, workspace):
    user.click("C")
    plain = user.view.grab().toImage()
    workspace.runner.result = replace(workspace.result, placements={"C": {"*1": 60, "*2": 40}})
    workspace.changed.emit()
    assert user.view.grab().toImage() != plain


def test_the_old_picture_is_dimmed_until_the_new_one_comes(user, workspace):
    recipe = replace(workspace.project.recipe, seed=1)
    workspace.edit("Seed", replace(workspace.project, recipe=recipe))
    assert user.view.dimmed and user.view.drawing.tree.witnesses == TREE.witnesses
    user.settle()
    assert not user.view.dimmed


def test_the_reason_is_shown_when_there_is_no_stemma(user, workspace):
    workspace.open(Project(source(A="x y"), workspace.project.recipe))
    user.settle()
    assert user.pane.estimate.message.text() == workspace.message != ""
    with pytest.raises(NoAnswerError):
        user.pane.figure()


def test_a_dark_theme_changes_the_screen_and_not_the_export(user):
    light = user.pane.figure()
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, QColor("#101010"))
    palette.setColor(QPalette.ColorRole.Text, QColor("#f0f0f0"))
    user.pane.setPalette(palette)
    user.settle()
    image, at = user.view.grab().toImage(), user.view.position_of("A")
    assert image.pixelColor(2, 2).name() == "#101010"
    assert max(image.pixelColor(at + QPoint(x, -2)).lightness() for x in range(-8, 8)) > 150
    assert user.pane.figure() == light


def test_the_figure_dialog_keeps_its_choices_once_accepted(user, workspace):
    user.command("Figure…")
    dialog = user.pane.findChild(FigureDialog)
    dialog.column.setCurrentIndex(dialog.column.findData("One column"))
    dialog.switches["italic"].click()
    assert not workspace.history.undo_name
    dialog.accept()
    assert (workspace.project.style.width_mm, workspace.project.style.italic) == (85, True)


def test_cancelling_the_figure_dialog_changes_nothing(user):
    before = user.pane.figure()
    user.command("Figure…")
    dialog = user.pane.findChild(FigureDialog)
    dialog.switches["bars"].click()
    assert user.pane.figure() != before
    dialog.reject()
    assert user.pane.figure() == before


def test_every_control_has_a_tooltip(user):
    user.command("Figure…")
    controls = [
        w for w in user.pane.findChildren(QWidget) if isinstance(w, QAbstractButton) and w.text()
    ]
    controls = [w for w in controls if not isinstance(w.parent(), QDialogButtonBox)]
    assert len(controls) > 10 and all(control.toolTip().endswith(".") for control in controls)


def test_the_stemma_takes_the_whole_window_and_gives_it_back(window, qtbot):
    before = window.stemma.size()
    window.stemma.enlarged.trigger()
    qtbot.waitUntil(lambda: window.stemma.size() == window.centralWidget().size())
    window.tabs.setCurrentWidget(window.table)
    qtbot.waitUntil(lambda: window.stemma.size() == before)
    assert window.table.isVisible() and window.workbench.isVisible()


def test_a_witness_selected_elsewhere_is_brought_into_view(user, workspace):
    user.view.zoom_by(8, user.point("A"))
    assert not user.view.viewport().rect().contains(user.point("F"))
    workspace.select(Selection(frozenset("F")))
    assert user.view.viewport().rect().contains(user.point("F"))


def test_a_copy_dropped_on_another_starts_the_editor_and_does_not_cover_it(user, workspace):
    user.drag("A", "F")
    assert workspace.project.draft.link_above["A"].exemplar == "F"
    assert not workspace.project.style.nudges


def test_a_double_click_zooms_in_and_back(user, qtbot):
    whole = user.view.zoom
    for closer in True, False:
        qtbot.mouseDClick(user.view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(3, 3))
        assert (user.view.zoom > whole) == closer
