"""The dialog that matches a stemma's sigla to the collation's."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QTableWidget,
    QVBoxLayout,
    QWidget,
)

from stemmagui.gui.widgets import DialogButtons, label
from stemmagui.model.sigla import listed
from stemmagui.model.stemma import Stemma
from stemmagui.project.matching import suggestions, unmatched
from stemmagui.project.redrawing import with_sigla

_ABSENT = "(not in the stemma)"


def match_sigla(
    stemma: Stemma, witnesses: Sequence[str], parent: QWidget, done: Callable[[Stemma], object]
) -> None:
    """Hand on the stemma, after asking about its sigla if need be. Cancel hands on nothing."""
    if MatchSiglaDialog.needed(stemma, witnesses):
        dialog = MatchSiglaDialog(stemma, witnesses, parent)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: done(dialog.matched()))
        dialog.open()
    else:
        done(stemma)


class MatchSiglaDialog(QDialog):
    """Asks, for each witness that the stemma seems to lack, what the stemma calls it."""

    def __init__(self, stemma: Stemma, witnesses: Sequence[str], parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Match the Sigla")
        self._stemma = stemma
        self._labels, free = unmatched(stemma, witnesses)
        same = listed(set(witnesses).intersection(stemma.witnesses)) or "none"
        report = label(
            f"In both: {same}.\nOnly in the stemma: {listed(self._labels)}.\n"
            f"Only in the collation: {listed(free)}."
        )
        advice = label(
            "Say what the stemma calls each of these witnesses. A label that you give to several "
            "is split into them.",
            muted=True,
        )
        buttons = DialogButtons(self, "Use the stemma with these sigla.")
        layout = QVBoxLayout(self)
        for widget in report, advice, self._table(free), buttons:
            layout.addWidget(widget)
        self.resize(420, 380)

    @staticmethod
    def needed(stemma: Stemma, witnesses: Sequence[str]) -> bool:
        """Only when each side has sigla that the other lacks is there anything to match."""
        return all(unmatched(stemma, witnesses))

    def matched(self) -> Stemma:
        sigla = defaultdict(list)
        for siglum, choice in self.choices.items():
            if choice.currentIndex() > 0:
                sigla[self._labels[choice.currentIndex() - 1]].append(siglum)
        return with_sigla(self._stemma, sigla)

    def _table(self, free: Sequence[str]) -> QTableWidget:
        table = QTableWidget(len(free), 1)
        table.setTabKeyNavigation(False)
        table.setHorizontalHeaderLabels(["In the stemma"])
        table.setVerticalHeaderLabels(free)
        table.horizontalHeader().setStretchLastSection(True)
        likely = suggestions(self._labels, free)
        guesses = {siglum: name for name, sigla in likely.items() for siglum in sigla}
        labels = QStringListModel([_ABSENT, *self._labels], self)
        self.choices = {}
        for row, siglum in enumerate(free):
            choice = self.choices[siglum] = QComboBox()
            choice.setToolTip("The label under which the stemma has this witness.")
            choice.setModel(labels)
            if siglum in guesses:
                choice.setCurrentIndex(self._labels.index(guesses[siglum]) + 1)
            table.setCellWidget(row, 0, choice)
        return table
