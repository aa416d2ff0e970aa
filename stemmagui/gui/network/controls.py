"""The row of controls over the network."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QInputDialog, QMenu, QSlider, QWidget

from stemmagui.analysis.registry import DISTANCES
from stemmagui.gui.network.view import ZOOM_STEP, NetworkView
from stemmagui.gui.stemma.controls import row_of
from stemmagui.gui.widgets import (
    Choice,
    action_button,
    icon_button,
    label,
    menu_button,
)
from stemmagui.gui.workspace import Workspace
from stemmagui.model.wording import counted

_HIDING_STEP = 5


class NetworkControls(QWidget):
    def __init__(self, workspace: Workspace, view: NetworkView, enlarged: QAction) -> None:
        super().__init__()
        self._workspace = workspace
        self.distance = Choice(
            DISTANCES,
            "The distance that the network is fitted to.",
            lambda key: self._set("Change the network’s distance", distance=key),
        )
        self.distance.setMinimumContentsLength(12)
        self.distance.setSizeAdjustPolicy(
            Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        menu = QMenu("Show", self, toolTipsVisible=True)
        self.groups = self._switch(
            menu,
            "groups",
            "The Stemma’s &Groups",
            "Stress the splits that the stemma has too, and colour its main branches.",
        )
        self.own_branches = self._switch(
            menu,
            "own_branches",
            "The Witnesses’ &Own Branches",
            "Without what sets single witnesses apart, the groups have more room.",
        )
        self.fragments = menu.addAction("&Fragments…", self._ask_least_places)
        self.fragments.setToolTip("Choose how much text a witness needs to be in the network.")
        self._caption = label(wrap=False, muted=True)
        self.hiding = QSlider(Qt.Orientation.Horizontal)
        self.hiding.setMaximum(100 // _HIDING_STEP)
        self.hiding.setPageStep(2)
        self.hiding.setToolTip("Hide this share of the splits between groups, the weakest first.")
        self.hiding.setFixedWidth(90)
        self.hiding.sliderReleased.connect(self._hide)
        self.hiding.valueChanged.connect(self._hide)
        zooms = (
            icon_button(picture, name, tip, partial(view.zoom_by, factor))
            for picture, name, tip, factor in (
                ("zoom-out", "Zoom Out", "Zoom out; the mouse wheel does the same.", 1 / ZOOM_STEP),
                ("zoom-in", "Zoom In", "Zoom in; drag the background to pan.", ZOOM_STEP),
                ("scan", "Fit", "Show the whole network.", 0),
            )
        )
        shown = menu_button(menu, "Lay the stemma over the network, or leave parts of it out.")
        right = [self._caption, self.hiding, *zooms, action_button(enlarged)]
        self.setLayout(row_of([self.distance, shown], right))

    @property
    def hidden(self) -> int:
        """As the slider stands, which is ahead of the project while it is being dragged."""
        dragged = self.hiding.isSliderDown()
        kept = self._workspace.project.network_style.hidden
        return self.hiding.value() * _HIDING_STEP if dragged else kept

    def refresh(self) -> None:
        project, texts = self._workspace.project, self._workspace.collation
        has_words = bool(texts and not texts.coded)
        self.distance.setEnabled(has_words)
        self.distance.show_key(project.network.distance if has_words else "mismatch")
        self.distance.setVisible(bool(texts))
        self.fragments.setEnabled(bool(texts))
        self.groups.setChecked(project.network_style.groups)
        self.own_branches.setChecked(project.network_style.own_branches)
        hidden = self.hidden
        self._caption.setText(f"Hide the weakest {hidden}%" if hidden else "Hide weak splits")
        with QSignalBlocker(self.hiding):
            self.hiding.setValue(round(hidden / _HIDING_STEP))

    def _switch(self, menu: QMenu, field: str, text: str, tip: str) -> QAction:
        action = menu.addAction(text)
        action.setCheckable(True)
        action.setToolTip(tip)
        action.triggered.connect(lambda on: self._style("Change the network", **{field: on}))
        return action

    def _hide(self) -> None:
        if not self.hiding.isSliderDown():
            self._style("Hide weak splits", hidden=self.hiding.value() * _HIDING_STEP)

    def _style(self, name: str, **changes: Any) -> None:
        project = self._workspace.project
        style = replace(project.network_style, **changes)
        self._workspace.edit(name, replace(project, network_style=style))

    def _set(self, name: str, **changes: Any) -> None:
        project = self._workspace.project
        self._workspace.edit(name, replace(project, network=replace(project.network, **changes)))

    def _ask_least_places(self) -> None:
        project, dialog = self._workspace.project, QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Fragments in the Network")
        dialog.setLabelText(
            f"Leave out the witnesses that are extant at fewer than so many of the\n"
            f"{counted(len(project.passage), 'place')}. With 0 the number is suited to the text."
        )
        dialog.setIntRange(0, project.places)
        dialog.setIntValue(project.network.least_places or 0)
        dialog.intValueSelected.connect(
            lambda least: self._set("Choose the network’s fragments", least_places=least or None)
        )
        dialog.open()
