"""The button by which an answer leaves the window as a table."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton

from stemmagui.formats.writers.answers import Row
from stemmagui.runtime.job import Job


class ExportButton(QToolButton):
    """Enabled while there is an answer. The window's exporter hears of all such buttons."""

    wanted = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self.setText("Export…")
        self.setToolTip("Write this answer as a table, for a spreadsheet.")
        self.clicked.connect(lambda: self.wanted.emit(*self._offer))
        self.offer()

    def offer(self, name: str = "", rows: Callable[[Job], Sequence[Row]] | None = None) -> None:
        self._offer = name, rows
        self.setEnabled(rows is not None)
