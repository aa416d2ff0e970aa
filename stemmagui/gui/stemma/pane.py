"""The window's central widget: the stemma, its reference beside it, and their controls."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QSlider,
    QSplitter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from stemmagui.figures.figure import Figure
from stemmagui.figures.panels import panels
from stemmagui.figures.style import FigureStyle
from stemmagui.gui.actions import Command, Commands
from stemmagui.gui.stemma import menus
from stemmagui.gui.stemma.editor import StemmaEditor
from stemmagui.gui.stemma.figure_dialog import FigureDialog
from stemmagui.gui.stemma.hits import Hit
from stemmagui.gui.stemma.panel import StemmaPanel
from stemmagui.gui.stemma.sketch import Sketch
from stemmagui.gui.stemma.tally import Tally
from stemmagui.gui.stemma.view import Drop
from stemmagui.gui.widgets import label
from stemmagui.gui.workspace import Workspace
from stemmagui.model.errors import NoAnswerError

_ZOOM_STEP = 1.4
_SUPPORT_STEP = 5


class StemmaPane(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._trial: FigureStyle | None = None
        """A style that is shown while the editor is still choosing it."""
        self.editor = StemmaEditor(workspace, self)
        self.estimate, self.reference = StemmaPanel(draggable=True), StemmaPanel(draggable=False)
        self.commands = Commands()
        self._make_menus()
        closer = QToolButton()
        closer.setText("Back to the inferred stemma")
        closer.setToolTip("Stop editing; your stemma is kept among the hypotheses.")
        closer.clicked.connect(self.editor.stop)
        self.tally = Tally(workspace, closer)
        self._splitter = QSplitter(childrenCollapsible=False)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(self._controls())
        layout.addWidget(self.tally)
        layout.addWidget(self._splitter, 1)
        self.tally.hide()
        for panel in self.estimate, self.reference:
            self._splitter.addWidget(panel)
            panel.view.picked.connect(workspace.select)
            workspace.opened.connect(panel.view.fit)
        self.estimate.view.dropped.connect(self._drop)
        self.estimate.view.opened.connect(self._open)
        self.estimate.view.menu_wanted.connect(self._offer_menu)
        for signal in (
            workspace.stemma_changed,
            workspace.collation_changed,
            workspace.prepared_changed,
            workspace.selection_changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def figure(self) -> Figure:
        """What is on screen, without the marks of the selection."""
        own, other = self.estimate.drawing(), self.reference.drawing()
        if not own:
            raise NoAnswerError("There is no stemma to export.")
        if not other:
            return own.figure
        both = [
            (self.estimate.title.text(), own.figure),
            (self.reference.title.text(), other.figure),
        ]
        return panels(both, stacked=bool(self._workspace.project.style.width_mm))

    def menu_actions(self) -> list[QAction]:
        """For the window's Stemma menu."""
        return self._menu.actions()

    def _make_menus(self) -> None:
        editor, workspace, fill = self.editor, self._workspace, self.commands.fill
        self._orient = fill(QMenu("&Orient", self), menus.orienting(editor, workspace))
        self._changes = fill(QMenu(self), menus.editing(editor)).actions()
        starts = menus.starting(editor, workspace)
        self._edit = fill(QMenu("&Edit", self), [*starts, None, *self._changes])
        self.beside = QAction("Show the &Reference", self, checkable=True)
        self.beside.setIconText("Beside reference")
        self.beside.setToolTip("Show the reference stemma side by side with this one.")
        self.beside.toggled.connect(self._set_beside)
        figure = Command(
            "&Figure…",
            "Choose the colours, width, font and century scale of the figure.",
            self._choose_style,
            possible=lambda: workspace.stemma,
        )
        reset = Command(
            "Reset &Positions",
            "Put back every copy that was nudged by dragging.",
            editor.reset_nudges,
            possible=lambda: workspace.project.style.nudges,
        )
        keys = QKeySequence.StandardKey
        zooms = (
            Command(
                "Zoom &Out",
                "Zoom out; the mouse wheel does the same.",
                lambda: self._zoom(1 / _ZOOM_STEP),
                keys.ZoomOut,
            ),
            Command(
                "Zoom &In",
                "Zoom in; drag the background to pan.",
                lambda: self._zoom(_ZOOM_STEP),
                keys.ZoomIn,
            ),
            Command("Fi&t", "Show the whole stemma.", lambda: self._zoom(0), "Ctrl+0"),
        )
        entries = [self._orient, self._edit, None, self.beside, figure, reset, None, *zooms]
        self._menu = fill(QMenu(self), entries)

    def _controls(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setContentsMargins(4, 2, 4, 2)
        row.setSpacing(2)
        for menu, tip in (
            (self._orient, "Hang the stemma from the selected copy, or set the archetype."),
            (self._edit, "Redraw the stemma by hand."),
        ):
            opener = QToolButton(autoRaise=True)
            opener.setText(menu.title().replace("&", "") + " ")
            opener.setToolTip(tip)
            opener.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            opener.setMenu(menu)
            row.addWidget(opener)
        self.commands["Figure…"].setIconText("Figure…")
        for action in self.commands["Figure…"], self.beside:
            row.addWidget(_button(action))
        row.addStretch()
        self._threshold = label(wrap=False, muted=True)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(100 // _SUPPORT_STEP)
        self.slider.setPageStep(2)
        self.slider.setToolTip("Collapse the branches whose support is below this percentage.")
        self.slider.setFixedWidth(110)
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(self._slide)
        row.addWidget(self._threshold)
        row.addSpacing(4)
        row.addWidget(self.slider)
        row.addSpacing(12)
        for name, sign in ("Zoom Out", "−"), ("Zoom In", "+"), ("Fit", "Fit"):
            self.commands[name].setIconText(sign)
            row.addWidget(_button(self.commands[name]))
        return row

    def _refresh(self) -> None:
        workspace, project, view = self._workspace, self._workspace.project, self.estimate.view
        sketch = self._sketch()
        self.beside.setEnabled(bool(project.reference))
        beside = self.beside.isChecked() and bool(project.reference and sketch)
        self.estimate.show_sketch(sketch)
        self.reference.show_sketch(sketch.of_reference() if sketch and beside else None)
        self.reference.setVisible(beside)
        self.estimate.title.setVisible(beside)
        self.estimate.title.setText("Edited stemma" if project.draft else "Inferred stemma")
        self.reference.title.setText(f"Reference: {project.reference_name}".rstrip(": "))
        view.dim(workspace.stale)
        view.takes_drops = bool(project.draft)
        waiting = "Working out the stemma…" if project.source.witnesses and not sketch else ""
        self.estimate.message.setText("" if project.draft else workspace.message or waiting)
        selection, result = workspace.selection, workspace.result
        placements = result.placements if result and not project.draft else {}
        alone = min(selection.witnesses) if len(selection.witnesses) == 1 else ""
        view.show_selection(selection, placements.get(alone, {}))
        self.reference.view.show_selection(replace(selection, copy=None), {})
        self._show_threshold()
        self.commands.update()

    def _sketch(self) -> Sketch | None:
        workspace, project = self._workspace, self._workspace.project
        style, stemma = self._trial or project.style, workspace.stemma
        if style.least_support != project.style.least_support:
            whole = project.shown(workspace.runner.stemma)
            stemma = whole and whole.collapsed(style.least_support)
        if not stemma:
            return None
        sketch = Sketch(stemma, style, workspace.collation, project.reference)
        places, prepared = workspace.selection.places, workspace.prepared
        if len(places) == 1 and prepared:
            return replace(sketch, compared=prepared.collation, place=places[0])
        return sketch

    def _show_threshold(self) -> None:
        project = self._workspace.project
        least = (self._trial or project.style).least_support
        whole = project.draft or self._workspace.runner.stemma
        supported = whole and any(link.support is not None for link in whole.descent)
        self._threshold.setText(f"Collapse below {least:g}%" if least else "Collapse weak branches")
        self.slider.setEnabled(bool(supported or least))
        self.slider.blockSignals(True)
        self.slider.setValue(round(least / _SUPPORT_STEP))
        self.slider.blockSignals(False)

    def _slide(self) -> None:
        style = replace(
            self._workspace.project.style, least_support=self.slider.value() * _SUPPORT_STEP
        )
        if self.slider.isSliderDown():
            self._try_style(style)
        else:
            self._keep_style(style, "Collapse Weak Branches")

    def _choose_style(self) -> None:
        dialog = FigureDialog(self._workspace.project.style, self.editor.stemma.witnesses, self)
        dialog.changed.connect(self._try_style)
        dialog.accepted.connect(lambda: self._keep_style(dialog.chosen(), "Change the Figure"))
        dialog.rejected.connect(lambda: self._try_style(None))
        dialog.open()

    def _try_style(self, style: FigureStyle | None) -> None:
        self._trial = style
        self._refresh()

    def _keep_style(self, style: FigureStyle, name: str) -> None:
        self._trial = None
        self._workspace.edit(name, replace(self._workspace.project, style=style))

    def _set_beside(self) -> None:
        self._refresh()
        self._splitter.setSizes([self.width()] * 2)

    def _zoom(self, factor: float) -> None:
        for panel in self.estimate, self.reference:
            panel.view.zoom_by(factor)

    def _drop(self, drop: Drop) -> None:
        # Names of lost copies mean nothing once the stemma has changed under the pointer.
        if self.estimate.view.drawing is self.estimate.drawing():
            self.editor.drop(drop)

    def _open(self, hit: Hit) -> None:
        if (
            self._workspace.project.draft
            and self.editor.copy == hit.copy in self.editor.stemma.lost
        ):
            self.editor.rename()

    def _offer_menu(self, hit: Hit | None, at: QPoint) -> None:
        menu = QMenu(self, toolTipsVisible=True)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if link := hit and hit.contamination:
            removal = menu.addAction("Remove This Contamination")
            removal.setToolTip("Remove this dashed link from the stemma.")
            removal.triggered.connect(lambda: self.editor.remove_contamination([link]))
        else:
            menu.addActions([action for action in self._orient.actions() if action.isEnabled()])
            menu.addSeparator()
            menu.addActions([action for action in self._changes if action.isEnabled()])
        menu.popup(at)


def _button(action: QAction) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setDefaultAction(action)
    return button
