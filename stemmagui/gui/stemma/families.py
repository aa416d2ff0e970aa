"""Naming families of witnesses, and folding them."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QWidget

from stemmagui.figures.stemma.folding import folding
from stemmagui.figures.style import Family, FigureStyle
from stemmagui.gui.actions import MenuCommand, MenuItem
from stemmagui.gui.widgets import warn
from stemmagui.gui.workspace import Workspace
from stemmagui.model.sigla import natural_key

_TITLE = "Fold as a Family"


class Families:
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        self._workspace, self._widget = workspace, parent

    def commands(self) -> list[MenuItem]:
        """Those that concern the selected witnesses."""
        return [
            MenuCommand(
                "&Fold as a Family…",
                "Draw the selected branch or witnesses as one named node.",
                self._ask,
                possible=lambda: (
                    self._workspace.stemma and len(self._selected) > 1 and not self._touched(True)
                ),
            ),
            MenuCommand(
                "&Unfold the Family",
                "Show its witnesses again; it keeps its name.",
                lambda: self.fold(self._touched(True), False),
                possible=lambda: self._touched(True),
            ),
            MenuCommand(
                "Fold Its Family &Again",
                "Fold the family that the selected witnesses belong to.",
                lambda: self.fold(self._touched(False), True),
                possible=lambda: self._touched(False) and not self._touched(True),
            ),
            MenuCommand(
                "Fo&rget the Family",
                "Unfold the family of the selected witnesses, and drop its name.",
                self._forget,
                possible=lambda: self._touched(True) or self._touched(False),
            ),
        ]

    def fold(self, names: Collection[str], folded: bool) -> None:
        families = (
            replace(f, folded=folded) if f.name in names else f for f in self._style.families
        )
        self._keep("Fold a family" if folded else "Unfold a family", families)

    @property
    def _style(self) -> FigureStyle:
        return self._workspace.project.style

    @property
    def _selected(self) -> frozenset[str]:
        return self._workspace.selection.witnesses

    def _touched(self, folded: bool) -> list[str]:
        """The folded or the unfolded families that hold all the selected witnesses."""
        holding = (f for f in self._style.families if frozenset() < self._selected <= f.witnesses)
        return [family.name for family in holding if family.folded == folded]

    def _forget(self) -> None:
        names = self._touched(True) or self._touched(False)
        self._keep("Forget a family", (f for f in self._style.families if f.name not in names))

    def _ask(self) -> None:
        witnesses = self._selected
        names = (family.name for family in self._style.families if family.witnesses == witnesses)
        dialog = QInputDialog(self._widget)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(_TITLE)
        dialog.setLabelText(f"Name of these {len(witnesses)} witnesses:")
        dialog.setTextValue(next(names, f"fam. {min(witnesses, key=natural_key)}"))
        dialog.textValueSelected.connect(lambda name: self._add(" ".join(name.split()), witnesses))
        dialog.open()

    def _add(self, name: str, witnesses: frozenset[str]) -> None:
        """Under a name in use, the witnesses join that family."""
        if not name:
            warn(self._widget, _TITLE, "A family needs a name.")
            return
        members = (family.witnesses for family in self._style.families if family.name == name)
        family = Family(name, witnesses.union(*members))
        self._keep("Fold a family", self._style.with_family(family).families)
        if (stemma := self._workspace.stemma) and not folding(stemma, [family]).folds:
            apart = "No two of its witnesses stand together in this stemma, so none is folded."
            warn(self._widget, _TITLE, f"The family is named, and can be coloured. {apart}")

    def _keep(self, name: str, families: Iterable[Family]) -> None:
        style = replace(self._style, families=tuple(families))
        self._workspace.edit(name, replace(self._workspace.project, style=style))
