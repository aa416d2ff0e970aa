"""The bar over a stemma that is being edited: what each edit does to the coincidences needed."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QListWidget, QListWidgetItem, QWidget

from stemmagui.analysis.coincidences import coincidences
from stemmagui.gui.background import Background
from stemmagui.gui.widgets import heading, label, tooltip
from stemmagui.gui.workspace import Workspace
from stemmagui.model.collation import Collation
from stemmagui.model.sigla import listed
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job

_MOST_LISTED = 300
_HINT = "Drag a copy onto its exemplar, or with Shift onto a second one. Right-click for more."
_PLACE = Qt.ItemDataRole.UserRole


@dataclass(frozen=True)
class _Count:
    total: int
    since_last: int | None
    inferred: int | None
    changes: tuple[tuple[int, int, str], ...]
    """Each place that the last edit affected, by how much, and its commonest word."""


class Tally(QFrame):
    def __init__(self, workspace: Workspace, closer: QWidget) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._workspace, self._background = workspace, Background(self)
        self._before: Stemma | None = None
        self._now: Stemma | None = None
        self.summary = heading("")
        self.summary.setToolTip(
            "A coincidence is a reading that has to arise twice on this stemma; fewer is better."
        )
        self._hint = label(_HINT, muted=True)
        self.places = QListWidget()
        self.places.setToolTip("Click a place to colour the stemma by its readings.")
        self.places.setFlow(QListWidget.Flow.LeftToRight)
        self.places.setFrameShape(QFrame.Shape.NoFrame)
        self.places.setSpacing(1)
        self.places.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.places.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.places.viewport().setAutoFillBackground(False)
        bar = self.places.horizontalScrollBar().sizeHint().height()
        self.places.setFixedHeight(self.fontMetrics().height() + bar + 4)
        self._hint.setFixedHeight(self.places.height())
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 2, 4, 0)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        grid.addWidget(self.summary, 0, 0)
        grid.addWidget(closer, 0, 1)
        for widget in self._hint, self.places:
            grid.addWidget(widget, 1, 0, 1, 2)
        self.places.currentItemChanged.connect(self._pick)
        workspace.stemma_changed.connect(self._follow)
        workspace.prepared_changed.connect(self._count)
        self._follow()

    def _follow(self) -> None:
        draft = self._workspace.stemma if self._workspace.project.draft else None
        if draft != self._now or not draft:
            self._before = self._now or self._inferred()
            self._now = draft
        self.setVisible(bool(draft))
        self._count()

    def _inferred(self) -> Stemma | None:
        result, least = self._workspace.result, self._workspace.project.style.least_support
        return result.stemma.collapsed(least) if result else None

    def _count(self) -> None:
        now, before, prepared = self._now, self._before, self._workspace.prepared
        if not (now and prepared):
            self._background.cancel()
            self._show(None)
            return
        inferred = self._inferred()
        self._background.start(
            lambda job: _counted(now, before, inferred, prepared.collation, prepared.original, job),
            self._show,
            lambda error: self.summary.setText(str(error)),
        )

    def _show(self, count: _Count | None) -> None:
        self.summary.setText(self._sentence(count) if count else "Editing the stemma")
        self.places.blockSignals(True)
        self.places.clear()
        for place, change, word in count.changes if count else ():
            item = QListWidgetItem(f"{change:+} {word} ".replace("-", "−", change < 0), self.places)
            item.setData(_PLACE, place)
            item.setToolTip(tooltip(f"{word}: {_difference(change)} than before."))
        self.places.blockSignals(False)
        self.places.setVisible(bool(self.places.count()))
        self._hint.setVisible(not self.places.count())

    def _sentence(self, count: _Count) -> str:
        text = f"{count.total:,} coincidence{'s' * (count.total != 1)}"
        if count.since_last is not None and self._before != self._now:
            change = count.since_last
            text += f": {_difference(change)} than before" if change else ": as many as before"
        if count.inferred is not None:
            text += f" (inferred stemma: {count.inferred:,})"
        collation = self._workspace.collation
        if (
            self._now
            and collation
            and (absent := set(collation.witnesses) - {*self._now.witnesses})
        ):
            text += f". Not placed: {listed(absent, 5)}"
        return text

    def _pick(self, item: QListWidgetItem | None) -> None:
        if item:
            place = item.data(_PLACE)
            self._workspace.select(
                replace(self._workspace.selection, places=range(place, place + 1))
            )


def _difference(change: int) -> str:
    return f"{abs(change):,} {'more' if change > 0 else 'fewer'}"


def _counted(
    now: Stemma,
    before: Stemma | None,
    inferred: Stemma | None,
    compared: Collation,
    spelt: Collation,
    job: Job,
) -> _Count:
    needed = coincidences(now, compared, job)
    changes = needed - coincidences(before, compared, job) if before else np.zeros_like(needed)
    largest_first = np.argsort(-np.abs(changes), kind="stable")[: np.count_nonzero(changes)]
    return _Count(
        int(needed.sum()),
        int(changes.sum()) if before else None,
        int(coincidences(inferred, compared, job).sum()) if inferred else None,
        tuple(
            (place, int(changes[place]), _lemma(spelt, place))
            for place in largest_first[:_MOST_LISTED].tolist()
        ),
    )


def _lemma(collation: Collation, place: int) -> str:
    column = collation.cells[:, place]
    codes, counts = np.unique(column[column >= 0], return_counts=True)
    word = collation.words[codes[counts.argmax()]] if len(codes) else ""
    return f"{word[:20]} ({collation.locus(place)})"
