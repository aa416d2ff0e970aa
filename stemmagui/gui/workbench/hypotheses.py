"""Stemmata kept under a name, and how the shown one differs from any of them."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from stemmagui.comparison.differences import compare, differences
from stemmagui.gui.derivation import Derivation
from stemmagui.gui.widgets import tool_button, tooltip
from stemmagui.gui.workbench.common import Lines, Panel, side_by_side
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.collation import Collation
from stemmagui.model.stemma import Stemma
from stemmagui.project.state import Hypothesis
from stemmagui.readings.coincidences import coincidences
from stemmagui.runtime.job import Job

_LIST_LINES = 7


class _NamedStemma(NamedTuple):
    name: str
    stemma: Stemma
    kept: int | None = None
    """Its position among the project's hypotheses; None for the inferred and the reference."""


class HypothesesPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._counting = Derivation(self, self._show_counts)
        self._comparing = Derivation(self, self._list)
        self._rows: list[_NamedStemma] = []
        self._groups: list[frozenset[str]] = []
        self.stemmata = QTreeWidget()
        self.stemmata.setRootIsDecorated(False)
        self.stemmata.setToolTip("Click a stemma to compare; double-click a kept one to rename it.")
        self.stemmata.setHeaderLabels(["Stemma", "Coincidences"])
        header = self.stemmata.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.stemmata.currentItemChanged.connect(self._compare)
        # The edit refills the list, which must not happen inside an item's own signal.
        self.stemmata.itemChanged.connect(lambda: QTimer.singleShot(0, self, self._rename))
        self.differences = Lines("Click a group to select it and see its evidence.")
        self.differences.itemSelectionChanged.connect(self._pick)
        self.keep = tool_button("Keep", "Keep the stemma on screen under a name.", self._keep)
        self.take = tool_button(
            "Show", "Put the stemma picked above on screen, to edit.", self._take
        )
        self.refer = tool_button(
            "Make Reference", "Score against the stemma picked above.", self._refer
        )
        self.remove = tool_button("Remove", "Forget the hypothesis picked above.", self._remove)
        self.stemmata.setMaximumHeight(_LIST_LINES * self.fontMetrics().lineSpacing())
        self.column.addWidget(self.stemmata)
        self.column.addLayout(side_by_side(self.keep, self.take, self.refer, self.remove))
        self.column.addWidget(self.differences, 1)

    def refresh(self) -> None:
        space, project = self.workspace, self.workspace.project
        rows = [
            _NamedStemma(held.name, held.stemma, n) for n, held in enumerate(project.hypotheses)
        ]
        if project.reference:
            rows.append(_NamedStemma(project.reference_title, project.reference))
        if space.result and (inferred := replace(project, draft=None).shown(space.result.stemma)):
            rows.append(_NamedStemma("As inferred", inferred))
        if [row[::2] for row in rows] != [row[::2] for row in self._rows]:
            self._fill(rows)
        self._rows = rows
        self._count()
        self._compare()

    def _fill(self, rows: list[_NamedStemma]) -> None:
        current = self._picked()
        with QSignalBlocker(self.stemmata):
            self.stemmata.clear()
            for row in rows:
                item = QTreeWidgetItem(self.stemmata, [row.name])
                item.setToolTip(0, tooltip(row.name))
                item.setTextAlignment(
                    1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
                if row.kept is not None:
                    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                if current and (row.name == current.name or row.stemma is current.stemma):
                    self.stemmata.setCurrentItem(item)
        self._counting.drop()

    def _items(self) -> list[QTreeWidgetItem]:
        return self.stemmata.findItems("", Qt.MatchFlag.MatchContains)

    def _picked(self) -> _NamedStemma | None:
        row = self.stemmata.currentIndex().row()
        return self._rows[row] if row >= 0 else None

    def _count(self) -> None:
        prepared, stemmata = self.workspace.prepared, [row.stemma for row in self._rows]
        counting = self._counting
        if counting.want(_counts, prepared.collation, stemmata) if prepared else counting.drop():
            self._show_counts([""] * len(stemmata))

    def _show_counts(self, counts: list[str]) -> None:
        with QSignalBlocker(self.stemmata):
            for item, count in zip(self._items(), counts, strict=True):
                item.setText(1, count)

    def _compare(self) -> None:
        shown, row = None if self.workspace.stale else self.workspace.stemma, self._picked()
        self.keep.setEnabled(bool(shown))
        self.remove.setEnabled(bool(row and row.kept is not None))
        self.take.setEnabled(bool(row and row.stemma != shown))
        self.refer.setEnabled(bool(row and row.stemma is not self.workspace.project.reference))
        if shown and row:
            self._comparing.want(_lines, shown, row.stemma, row.name)
        elif self._comparing.drop():
            self._list([("Pick a stemma above to see how the shown one differs.", frozenset())])

    def _list(self, lines: list[tuple[str, frozenset[str]]]) -> None:
        self.differences.show_lines(text for text, _ in lines)
        self._groups = [group for _, group in lines]
        for row, group in enumerate(self._groups):
            if not group:
                self.differences.item(row).setFlags(Qt.ItemFlag.ItemIsEnabled)
                self.differences.item(row).setForeground(self.palette().placeholderText())

    def _pick(self) -> None:
        for row in self.differences.picked():
            self.workspace.select(Selection(self._groups[row]))

    def _keep(self) -> None:
        space, number = self.workspace, len(self.workspace.project.hypotheses)
        if space.stemma:
            kept = space.project.with_hypothesis(
                f"Hypothesis {number + 1}", space.detached(space.stemma)
            )
            space.edit("Keep a hypothesis", kept)
            self.stemmata.setCurrentItem(item := self._items()[number])
            self.stemmata.editItem(item)

    def _rename(self) -> None:
        project = self.workspace.project
        held = list(project.hypotheses)
        for number, (old, item) in enumerate(zip(project.hypotheses, self._items(), strict=False)):
            if (name := item.text(0).strip()) and name != old.name:
                held[number] = Hypothesis(project.free_name(name), old.stemma)
        self.workspace.edit("Rename a hypothesis", replace(project, hypotheses=tuple(held)))
        self._fill(self._rows)
        self.refresh()

    def _remove(self) -> None:
        project = self.workspace.project
        if row := self._picked():
            held = tuple(old for n, old in enumerate(project.hypotheses) if n != row.kept)
            self.workspace.edit(f"Remove {row.name}", replace(project, hypotheses=held))

    def _take(self) -> None:
        space = self.workspace
        if row := self._picked():
            inferred = row.kept is None and row.stemma is not space.project.reference
            project = space.project.with_draft(
                None if inferred else row.stemma, space.runner.stemma
            )
            space.edit(f"Show {row.name}", project)

    def _refer(self) -> None:
        if row := self._picked():
            project = replace(self.workspace.project, reference=row.stemma, reference_name=row.name)
            self.workspace.edit("Change the reference", project)


def _counts(collation: Collation, stemmata: list[Stemma], job: Job) -> list[str]:
    held, counts = set(collation.witnesses), []
    for stemma in stemmata:
        # Fewer witnesses need fewer coincidences, so such a count cannot be compared.
        covered = len(held.intersection(stemma.witnesses))
        caveat = f" (in {covered})" * (covered < len(held))
        counts.append(f"{coincidences(stemma, collation, job).sum():,}{caveat}")
    return counts


def _lines(shown: Stemma, other: Stemma, name: str, job: Job) -> list[tuple[str, frozenset[str]]]:
    """Headings have no group."""
    comparison, lines = compare(shown, other, job), []
    for title, own in ("the shown stemma", comparison.first), (f"“{name}”", comparison.second):
        if said := list(differences(own)):
            lines += [(f"Only in {title}:", frozenset[str]()), *said]
    agreed = f"Groups in both: {len(comparison.shared)}."
    return [*lines, (agreed if lines else "The two have the same groups.", frozenset())]
