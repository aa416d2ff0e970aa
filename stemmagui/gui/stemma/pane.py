"""The window's central widget: the stemma, its reference beside it, and their controls."""

from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from stemmagui.figures.figure import Figure
from stemmagui.figures.panels import panels
from stemmagui.figures.style import FigureStyle
from stemmagui.gui.actions import MenuActions, MenuCommand, offer
from stemmagui.gui.icons import icon
from stemmagui.gui.stemma import menus
from stemmagui.gui.stemma.coincidence_bar import CoincidenceBar
from stemmagui.gui.stemma.controls import SiglumFinder, SupportSlider, row_of
from stemmagui.gui.stemma.dropping import Drop
from stemmagui.gui.stemma.editor import StemmaEditor
from stemmagui.gui.stemma.families import Families
from stemmagui.gui.stemma.figure_dialog import FigureDialog
from stemmagui.gui.stemma.hits import Hit
from stemmagui.gui.stemma.panel import StemmaPanel
from stemmagui.gui.stemma.sketch import Sketch
from stemmagui.gui.widgets import action_button, menu_button
from stemmagui.gui.workspace import Workspace
from stemmagui.model.errors import NoAnswerError
from stemmagui.model.stemma import Link

_LONGEST_READING = 60  # a longer selection is a passage, not a variant


class StemmaPane(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._trial: FigureStyle | None = None
        """A style that is shown while the editor is still choosing it."""
        self.editor = StemmaEditor(workspace, self)
        self.estimate, self.reference = StemmaPanel(draggable=True), StemmaPanel(draggable=False)
        self.families = Families(workspace, self)
        self.finder = SiglumFinder(lambda: self.editor.stemma.witnesses)
        self.commands = MenuActions()
        self._make_menus()
        self.support = SupportSlider()
        self.coincidence_bar = CoincidenceBar(workspace, self.editor.stop)
        self._splitter = QSplitter(childrenCollapsible=False)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(self._controls())
        layout.addWidget(self.coincidence_bar)
        layout.addWidget(self._splitter, 1)
        self._splitter.addWidget(self.estimate)
        self._splitter.addWidget(self.reference)
        self._connect()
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
        self._edit = fill(QMenu("&Edit Stemma", self), [*starts, None, *self._changes])
        self.folds = fill(QMenu("Fa&milies", self), self.families.commands())
        self._pointed_at: list[Link] = []
        self._removal = QAction("Remove This Contamination", self)
        self._removal.setToolTip("Remove this dashed link from the stemma.")
        self._removal.triggered.connect(lambda: editor.remove_contamination(self._pointed_at))
        self.beside = QAction("&Beside Reference", self, checkable=True)
        self.beside.setToolTip("Show the reference stemma side by side with this one.")
        self.beside.toggled.connect(self._set_beside)
        self.enlarged = QAction("&Whole Window", self, checkable=True)
        self.enlarged.setToolTip("Whole Window: hide the other panes, or bring them back.")
        self.enlarged.setShortcut("Ctrl+Shift+F")
        figure = MenuCommand(
            "&Figure…",
            "Choose the layout, colours, scale, width and font of the figure.",
            self._choose_style,
            possible=lambda: workspace.stemma,
        )
        reset = MenuCommand(
            "Reset &Positions",
            "Put back every copy that was nudged by dragging.",
            editor.reset_nudges,
            possible=lambda: workspace.project.style.nudges,
        )
        zooms = [*menus.zooming(self._zoom), self.enlarged]
        find = MenuCommand(
            "Find a &Siglum",
            "Type a siglum to zoom to it.",
            lambda: self.finder.begin(""),
            possible=lambda: workspace.stemma,
        )
        looks = [self.beside, figure, reset, None, find, *zooms]
        self._menu = fill(QMenu(self), [self._orient, self._edit, self.folds, None, *looks])

    def _controls(self) -> QHBoxLayout:
        pictures = {"Zoom Out": "zoom-out", "Zoom In": "zoom-in", "Fit": "scan"}
        zooms = {self.commands[name]: picture for name, picture in pictures.items()}
        for action, picture in {**zooms, self.enlarged: "maximize-2"}.items():
            action.setIcon(icon(picture))
            action.setIconVisibleInMenu(False)
        return row_of(
            [
                menu_button(self._orient, "Hang the stemma from a copy, or set the archetype."),
                menu_button(self._edit, "Redraw the stemma by hand."),
                action_button(self.commands["Figure…"], "Figure…"),
                action_button(self.beside),
            ],
            [
                self.support,
                self.finder,
                *map(action_button, zooms),
                action_button(self.enlarged),
            ],
        )

    def _connect(self) -> None:
        workspace, view = self._workspace, self.estimate.view
        for panel in self.estimate, self.reference:
            workspace.opened.connect(panel.view.start_afresh)
            panel.view.typed.connect(self.finder.begin)
        self.finder.found.connect(self._go_to)
        # The reference's lost copies are not the estimate's, whatever their names.
        self.reference.view.picked.connect(lambda it: workspace.select(replace(it, copy=None)))
        view.picked.connect(workspace.select)
        view.dropped.connect(self._drop)
        view.opened.connect(self._open)
        view.menu_wanted.connect(self._offer_menu)
        self.support.tried.connect(lambda least: self._try_style(self._collapsing(least)))
        self.support.chosen.connect(
            lambda least: self._keep_style(self._collapsing(least), "Collapse weak branches")
        )
        workspace.changed.connect(self._refresh)

    def _refresh(self) -> None:
        workspace, project, sketch = self._workspace, self._workspace.project, self._sketch()
        self.estimate.show_sketch(sketch)
        self.estimate.view.dim(workspace.stale)
        waiting = "Working out the stemma…" if project.source.witnesses and not sketch else ""
        self.estimate.say("" if project.draft else workspace.message or waiting)
        self._show_reference(sketch.of_reference() if sketch and self.beside.isChecked() else None)
        self._show_selection()
        whole = project.draft or workspace.runner.stemma
        has_support = bool(whole and any(link.support is not None for link in whole.descent))
        self.support.show_value((self._trial or project.style).least_support, has_support)
        self.commands.update()

    def _show_reference(self, sketch: Sketch | None) -> None:
        project = self._workspace.project
        self.beside.setEnabled(bool(project.reference))
        self.reference.show_sketch(sketch)
        self.reference.setVisible(bool(sketch))
        self.reference.title.setText(project.reference_title)
        self.estimate.title.setVisible(bool(sketch))
        self.estimate.title.setText("Edited stemma" if project.draft else "Inferred stemma")

    def _show_selection(self) -> None:
        selection, result = self._workspace.selection, self._workspace.result
        placements = result.placements if result and not self._workspace.project.draft else {}
        alone = min(selection.witnesses) if len(selection.witnesses) == 1 else ""
        self.estimate.view.show_selection(selection, placements.get(alone, {}))
        self.reference.view.show_selection(replace(selection, copy=None), {})

    def _sketch(self) -> Sketch | None:
        workspace, project = self._workspace, self._workspace.project
        style, stemma = self._trial or project.style, workspace.stemma
        if style.least_support != project.style.least_support:
            whole = project.shown(workspace.runner.stemma)
            stemma = whole and whole.collapsed(style.least_support)
        if not stemma:
            return None
        # The bars are every witness's, so that excluding one does not redraw the outdated stemma.
        everyone = project.mended()
        coverage = everyone.collation.coverage_of if everyone.collation else {}
        sketch = Sketch(
            stemma, style, coverage, everyone.catalogue, project.reference, workspace.standing
        )
        places = workspace.selection.places
        if 0 < len(places) <= _LONGEST_READING and workspace.apparatus:
            return replace(sketch, apparatus=workspace.apparatus, places=places)
        return sketch

    def _collapsing(self, least: int) -> FigureStyle:
        return replace(self._workspace.project.style, least_support=float(least))

    def _choose_style(self) -> None:
        project = self._workspace.project
        dated = any(record.date for record in project.source.catalogue.values())
        dialog = FigureDialog(project.style, dated, self)
        dialog.changed.connect(self._try_style)
        dialog.accepted.connect(lambda: self._keep_style(dialog.chosen(), "Change the figure"))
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

    def _go_to(self, siglum: str) -> None:
        selection = replace(self._workspace.selection, witnesses=frozenset([siglum]), copy=None)
        self._workspace.select(selection)
        for view in self.estimate.view, self.reference.view:
            if view.drawing and siglum in view.drawing.boxes:
                view.zoom_to(view.drawing.boxes[siglum].middle)

    def _drop(self, drop: Drop) -> None:
        # Names of lost copies mean nothing once the stemma has changed under the pointer.
        if self.estimate.current:
            self.editor.drop(drop)

    def _open(self, hit: Hit) -> None:
        drawing = self.estimate.view.drawing
        if fold := drawing and drawing.folds.get(hit.copy):
            self.families.fold([fold.family], False)
        elif (
            self._workspace.project.draft
            and self.editor.copy == hit.copy in self.editor.stemma.lost
        ):
            self.editor.rename()

    def _offer_menu(self, hit: Hit | None, at: QPoint) -> None:
        whole = [self.commands[name] for name in menus.ON_THE_WHOLE]
        if not hit:
            offer(self, at, whole)
        elif hit.contamination:
            self._pointed_at = [hit.contamination]
            offer(self, at, [self._removal])
        else:
            sections = self._changes, self.folds.actions(), self._orient.actions()
            offer(self, at, *([a for a in section if a not in whole] for section in sections))
