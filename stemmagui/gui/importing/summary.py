"""What was read, guessed and skipped."""

from collections import Counter

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from stemmagui.gui.widgets import DialogButtons, button, heading, label
from stemmagui.model.catalogue import Record
from stemmagui.model.collation import LACUNA, OMISSION
from stemmagui.model.errors import Notice
from stemmagui.model.sigla import listed
from stemmagui.model.source import Source
from stemmagui.model.wording import counted

_KINDS = {"skipped": "Skipped", "guessed": "Guessed", "note": "Note"}


def headline(source: Source) -> str:
    """How much was read, in one line."""
    witnesses = counted(len(source.witnesses), "witness", "witnesses")
    if not (collation := source.collation):
        return f"{witnesses}, as distances alone"
    lost = collation.cells == LACUNA
    lacunae = int(lost[:, :1].sum() + (lost[:, 1:] > lost[:, :-1]).sum())
    cells = f" ({counted(int(lost.sum()), 'cell')})" if lacunae else ""
    return (
        f"{witnesses}, {counted(collation.places, 'place')}, "
        f"{counted(lacunae, 'lacuna', 'lacunae')}{cells}, "
        f"{counted(int((collation.cells == OMISSION).sum()), 'omission')}"
    )


def findings(source: Source) -> dict[str, str]:
    """By its title, each thing that the file gave besides the witnesses' words."""
    records = [source.catalogue.get(name, Record()) for name in source.witnesses]
    kinds = Counter(record.kind for record in records)
    roles = Counter(siglum.role for siglum in source.chosen.sigla or ())
    edition, placed = source.edition, len(source.reference.witnesses) if source.reference else 0
    relations = Counter(kind for kind, _ in {(one.kind, one.place) for one in source.relations})
    found = {
        "Witnesses": [
            counted(n, kind) for kind, n in kinds.items() if set(kinds) != {"manuscript"}
        ],
        "Not witnesses": _counts(
            (roles["first-hand"] + roles["corrector"], "hand"),
            (roles["group"], "group"),
            (roles["edition"], "edition"),
            (roles["reconstruction"], "reconstruction"),
            (roles["other"], "other source"),
        ),
        "Catalogue": _counts(
            (sum(bool(record.date) for record in records), "date"),
            (sum(bool(record.shelfmark) for record in records), "shelfmark"),
        ),
        "Editor’s text": [f"at {counted(int(edition.attested.sum()), 'place')}"] if edition else [],
        "Reference stemma": [f"of {counted(placed, 'witness', 'witnesses')}"] if placed else [],
        "Counted as one reading": [
            f"“{kind}” at {counted(places, 'place')}" for kind, places in relations.most_common()
        ],
        "Verdicts": _counts(
            (sum(verdict.original for verdict in source.verdicts), "original reading"),
            (sum(not verdict.original for verdict in source.verdicts), "error"),
        ),
    }
    return {title: ", ".join(parts) for title, parts in found.items() if parts}


def _counts(*things: tuple[int, str]) -> list[str]:
    return [counted(number, noun) for number, noun in things if number]


class NoticeTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, 3)
        self.setToolTip("What the reader guessed or passed over, and where in the file.")
        self.setHorizontalHeaderLabels(["Kind", "Where", "What"])
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setStretchLastSection(True)
        header.sectionResized.connect(self.resizeRowsToContents)

    def show_notices(self, notices: tuple[Notice, ...]) -> None:
        ordered = sorted(notices, key=lambda notice: list(_KINDS).index(notice.kind))
        self.setRowCount(len(ordered))
        for row, notice in enumerate(ordered):
            for column, text in enumerate((_KINDS[notice.kind], notice.where, notice.text)):
                self.setItem(row, column, QTableWidgetItem(text))
        self.setColumnHidden(1, not any(notice.where for notice in notices))
        self.resizeColumnToContents(0)
        self.resizeColumnToContents(1)


class SummaryDialog(QDialog):
    settings_wanted = Signal()
    """The editor wishes to correct how the file was read."""

    def __init__(self, source: Source, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("What Was Read")
        self.notices = NoticeTable()
        self.notices.show_notices(source.notices)
        buttons = DialogButtons(self)
        if source.paths:
            tip = "Override any guess, with a preview."
            correct = button("Import Settings…", tip, self._ask_for_settings)
            buttons.addButton(correct, QDialogButtonBox.ButtonRole.ActionRole)
        layout = QVBoxLayout(self)
        layout.addWidget(
            heading(f"{source.name} ({source.format})" if source.format else source.name)
        )
        layout.addWidget(label(headline(source)))
        layout.addWidget(label(listed(source.witnesses, 60), muted=True))
        found = QFormLayout()
        for title, what in findings(source).items():
            found.addRow(label(title, muted=True, wrap=False), label(what))
        layout.addLayout(found)
        layout.addWidget(
            self.notices if source.notices else label("Nothing was guessed or skipped."), 1
        )
        layout.addWidget(buttons)
        self.resize(760, 560 if source.notices else 0)

    def _ask_for_settings(self) -> None:
        self.accept()
        self.settings_wanted.emit()
