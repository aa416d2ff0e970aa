"""The bar over a stemma that is being edited: what each edit does to the coincidences needed."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QListWidget, QListWidgetItem

from stemmagui.analysis.preparing import Prepared
from stemmagui.gui.derivation import Derivation
from stemmagui.gui.fonts import reading_font
from stemmagui.gui.widgets import heading, label, tool_button
from stemmagui.gui.workspace import Workspace
from stemmagui.model.collation import Collation
from stemmagui.model.sigla import listed
from stemmagui.model.stemma import Stemma
from stemmagui.model.wording import counted
from stemmagui.readings.coincidences import coincidences
from stemmagui.runtime.job import Job

_MOST_LISTED = 300
_HINT = "Drag a copy onto its exemplar, or with Shift onto a second one. Right-click for more."
_PLACE = Qt.ItemDataRole.UserRole


@dataclass(frozen=True)
class _Count:
    total: int
    inferred: int | None
    since_last: int | None
    changes: tuple[tuple[int, int, str], ...]
    """Each place that the last edit affected, by how much, and its commonest word."""


class CoincidenceBar(QFrame):
    def __init__(self, workspace: Workspace, stop_editing: Callable[[], None]) -> None:
        super().__init__()
        self._workspace = workspace
        self._count = Derivation(self, self._show, lambda error: self.summary.setText(str(error)))
        self._now: Stemma | None = None
        self._before: Stemma | None = None
        """The draft before the last edit; None if that edit began it."""
        self.summary = heading("")
        self.summary.setToolTip(
            "A coincidence is a reading that has to arise twice on this stemma; fewer is better."
        )
        self.closer = tool_button(
            "Back to the Inferred Stemma",
            "Stop editing; your stemma is kept among the hypotheses.",
            stop_editing,
        )
        self.places = _strip("Click a place to colour the stemma by its readings.")
        self.places.currentItemChanged.connect(self._pick)
        self._hint = label(_HINT, muted=True)
        self._hint.setFixedHeight(self.places.height())
        self.setFrameShape(QFrame.Shape.StyledPanel)
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 2, 4, 0)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        grid.addWidget(self.summary, 0, 0)
        grid.addWidget(self.closer, 0, 1)
        for widget in self._hint, self.places:
            grid.addWidget(widget, 1, 0, 1, 2)
        workspace.opened.connect(self._forget)
        workspace.changed.connect(self._follow)
        self._forget()

    def _forget(self) -> None:
        self._now = self._before = None
        self._count.drop()
        self._show(None)
        self.hide()

    def _follow(self) -> None:
        workspace = self._workspace
        now = workspace.stemma if workspace.project.draft else None
        if now != self._now:
            self._before, self._now = self._now, now
        self.setVisible(bool(now))
        before, prepared, result = self._before, workspace.prepared, workspace.result
        if now and prepared:
            inferred = result.stemma if result else None
            least = workspace.project.style.least_support
            self._count.want(_counted, now, before, inferred, least, prepared)
        elif self._count.drop():
            self._show(None)

    def _show(self, count: _Count | None) -> None:
        self.summary.setText(self._sentence(count) if count else "Editing the stemma")
        self.places.blockSignals(True)
        self.places.clear()
        for place, change, word in count.changes if count else ():
            item = QListWidgetItem(
                f"{'+' if change > 0 else '−'}{abs(change)} {word} ", self.places
            )
            item.setData(_PLACE, place)
        self.places.blockSignals(False)
        self.places.setVisible(bool(self.places.count()))
        self._hint.setVisible(not self.places.count())

    def _sentence(self, count: _Count) -> str:
        text = counted(count.total, "coincidence")
        if count.since_last is not None:
            text += f": {_difference(count.since_last)} before"
        if count.inferred is not None:
            joint = ":" if count.since_last is None else ","
            text += f"{joint} {_difference(count.total - count.inferred)} inferred"
        collation, now = self._workspace.collation, self._now
        if now and collation and (absent := set(collation.witnesses).difference(now.witnesses)):
            text += f". Not placed or counted: {listed(absent, 5)}"
        return text

    def _pick(self, item: QListWidgetItem | None) -> None:
        if item:
            place, selection = item.data(_PLACE), self._workspace.selection
            self._workspace.select(replace(selection, places=range(place, place + 1)))


def _strip(tip: str) -> QListWidget:
    """A list in a single row."""
    strip = QListWidget()
    strip.setToolTip(tip)
    strip.setFont(reading_font())
    strip.setObjectName("bare")
    strip.setFlow(QListWidget.Flow.LeftToRight)
    strip.setFrameShape(QFrame.Shape.NoFrame)
    strip.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    strip.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    strip.viewport().setAutoFillBackground(False)
    strip.setFixedHeight(
        strip.fontMetrics().height() + strip.horizontalScrollBar().sizeHint().height() + 4
    )
    return strip


def _difference(change: int) -> str:
    return f"{abs(change):,} {'more' if change > 0 else 'fewer'} than" if change else "as many as"


def _counted(
    now: Stemma,
    before: Stemma | None,
    inferred: Stemma | None,
    least_support: float,
    prepared: Prepared,
    job: Job,
) -> _Count:
    inferred = inferred and inferred.collapsed(least_support)
    # Leaving a witness out explains nothing, so the other stemmata are counted without it too.
    texts = prepared.collation
    rows = [row for row, siglum in enumerate(texts.witnesses) if siglum in now.children]
    texts = texts if len(rows) == len(texts.witnesses) else texts.select(rows)
    needed = coincidences(now, texts, job)
    first = coincidences(inferred, texts, job) if inferred else needed
    changes = needed - (coincidences(before, texts, job) if before else first)
    largest_first = np.argsort(-np.abs(changes), kind="stable")[: np.count_nonzero(changes)]
    return _Count(
        int(needed.sum()),
        int(first.sum()) if inferred else None,
        int(changes.sum()) if before else None,
        tuple(
            (place, int(changes[place]), _lemma(prepared.original, place))
            for place in largest_first[:_MOST_LISTED].tolist()
        ),
    )


def _lemma(collation: Collation, place: int) -> str:
    column = collation.cells[:, place]
    codes, counts = np.unique(column[column >= 0], return_counts=True)
    word = collation.words[codes[counts.argmax()]] if len(codes) else ""
    return f"{word[:20]} ({collation.locus(place)})"
