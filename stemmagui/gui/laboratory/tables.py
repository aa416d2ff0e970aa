"""The ranking of the metrics, and the fragments that one of them got wrong."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from stemmagui.gui.background import Background
from stemmagui.gui.widgets import label, tooltip
from stemmagui.laboratory.accuracy import Accuracy, Findings, Scope
from stemmagui.laboratory.chart import Spot
from stemmagui.runtime.job import Job

Row = Sequence[tuple[str, str]]
"""Each cell's text and tooltip."""

_ResizeMode = QHeaderView.ResizeMode
_LONGEST_CELL = 1_000
_INVITATION = (
    "Accuracy is the share of rivals that the true match beats. "
    "Click a point of the chart to see the fragments that a metric got wrong there."
)


class _ResultsTable(QTableWidget):
    def __init__(self, headings: Mapping[str, str], tip: str, lines: int) -> None:
        super().__init__(0, len(headings))
        self.setToolTip(tip)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setHorizontalHeaderLabels(list(headings))
        for column, meaning in enumerate(headings.values()):
            if item := self.horizontalHeaderItem(column):
                item.setToolTip(meaning)
        self.horizontalHeader().setSectionResizeMode(_ResizeMode.ResizeToContents)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(lines * self.fontMetrics().height() + 6)

    def fill(self, rows: Sequence[Row], numbers: range = range(0)) -> None:
        self.setRowCount(0)  # so that the columns are not measured again for every cell
        self.setRowCount(len(rows))
        for row, cells in enumerate(rows):
            for column, (text, tip) in enumerate(cells):
                item = QTableWidgetItem(text[:_LONGEST_CELL])
                item.setToolTip(tooltip(tip[:_LONGEST_CELL]))
                if column in numbers:
                    item.setTextAlignment(
                        Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                    )
                self.setItem(row, column, item)


class RankingTable(_ResultsTable):
    def __init__(self) -> None:
        headings = {
            "Metric": "The best comes first.",
            "Accuracy": "The share of rivals that lie farther off than the true match.",
            "95 % interval": "How far the accuracy might differ on other text of the same kind.",
        }
        super().__init__(headings, "Each metric over all pairs, for the chosen lengths.", 1)
        self.horizontalHeader().setStretchLastSection(True)

    def show_ranking(self, ranking: Sequence[tuple[str, Accuracy]]) -> None:
        rows = [
            [(text, str(found)) for text in (metric, f"{found.value:.2f} %", found.interval)]
            for metric, found in ranking
        ]
        self.fill(rows, range(1, 3))


class MistakesPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.background = Background(self)
        self.caption = label(_INVITATION)
        headings = {
            "Where": "The fragment's place in the file.",
            "Rank": "The true match's rank among the candidates; a tie counts against it.",
            "Fragment": "The text whose counterpart was sought.",
            "True match": "Its counterpart.",
            "Nearest rival": "What the metric found at least as near.",
        }
        self.table = _ResultsTable(
            headings, "The mistakes at the chosen point, the worst first.", 2
        )
        for column in 2, 3, 4:
            self.table.horizontalHeader().setSectionResizeMode(column, _ResizeMode.Stretch)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 4, 0, 0)
        layout.addWidget(self.caption)
        layout.addWidget(self.table, 1)

    def clear(self) -> None:
        self.background.cancel()
        self.caption.setText(_INVITATION)
        self.table.fill([])

    def explain(self, findings: Findings, scope: Scope, spot: Spot, figures: str) -> None:
        def show(found: tuple[list[Row], int]) -> None:
            rows, wrong = found
            cut = f"; here are the worst {len(rows)}" if len(rows) < wrong else ""
            self.caption.setText(f"{figures}. Searches that missed: {wrong or 'none'}{cut}.")
            self.table.fill(rows)

        self.clear()
        self.caption.setText(f"{figures}.")
        self.background.start(
            lambda job: _mistake_rows(findings, scope, spot, job),
            show,
            lambda error: self.caption.setText(str(error)),
        )


def _mistake_rows(findings: Findings, scope: Scope, spot: Spot, job: Job) -> tuple[list[Row], int]:
    from stemmagui.laboratory.experiment import mistakes

    metric, pair = spot
    worst, wrong = mistakes(findings, metric, scope, pair, job)
    labels = findings.text.labels
    own, other = (findings.text.fragments[language] for language in pair)

    def match(row: int, distance: float) -> tuple[str, str]:
        return other[row], f"At distance {distance:.4g}, from {labels[row]}:\n{other[row]}"

    rows: list[Row] = [
        [
            (labels[m.row], labels[m.row]),
            (f"{m.unbeaten + 1:,} of {m.rivals + 1:,}", "A tie counts against the true match."),
            (own[m.row], own[m.row]),
            match(m.row, m.true_distance),
            match(m.nearest_row, m.nearest_distance),
        ]
        for m in worst
    ]
    return rows, wrong
