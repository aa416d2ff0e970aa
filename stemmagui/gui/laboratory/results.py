"""The findings for one bin of lengths: the chart, the ranking and the mistakes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from stemmagui.gui.background import Background
from stemmagui.gui.laboratory.chart_view import ChartView
from stemmagui.gui.laboratory.tables import MistakesPane, RankingTable
from stemmagui.gui.widgets import Choice
from stemmagui.laboratory.accuracy import SCOPES, Findings, Scope
from stemmagui.laboratory.chart import Curves, curves_of

_SCOPES = {scope.name: scope for scope in SCOPES}


class ResultsPane(QSplitter):
    """Disabled, and so dimmed, while what it shows is out of date."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._findings: Findings | None = None
        self._drawing = Background(self)
        self.lengths = Choice(
            {name: scope.title for name, scope in _SCOPES.items()},
            "Compare only texts of such lengths; δ is how much longer one is than the other, "
            "0.1 being a tenth.",
            lambda _: self._draw(),
        )
        self.lengths.setMaxVisibleItems(len(SCOPES))
        self.chart, self.ranking, self.mistakes = ChartView(), RankingTable(), MistakesPane()
        self.chart.picked.connect(self._explain)
        self.ranking.currentCellChanged.connect(self._pick_metric)
        self.ranking.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 36)
        side = QVBoxLayout()
        for widget in self.lengths, self.ranking:
            side.addWidget(widget)
        upper = QWidget()
        row = QHBoxLayout(upper)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.chart, 1)
        row.addLayout(side)
        self.addWidget(upper)
        self.addWidget(self.mistakes)
        self.setSizes([410, 200])

    @property
    def scope(self) -> Scope:
        return _SCOPES[self.lengths.key]

    def show_findings(self, findings: Findings | None, keep_old: bool) -> None:
        """Without findings, the old picture may stay, dimmed, until there are new ones."""
        self._findings = findings
        if findings:
            self._draw()
            return
        self._drawing.cancel()
        self.setEnabled(False)
        self.chart.pick(None)
        if not keep_old:
            self._show(None)

    def _draw(self) -> None:
        findings, scope = self._findings, self.scope
        if findings:
            self._drawing.start(
                lambda _: curves_of(findings, scope),
                self._show,
                lambda error: self.mistakes.caption.setText(str(error)),
            )

    def _show(self, curves: Curves | None) -> None:
        self.setEnabled(curves is not None)
        self.ranking.show_ranking(curves.ranking if curves else [])
        self.chart.show_curves(curves)

    def _pick_metric(self, row: int) -> None:
        curves, spot = self.chart.curves, self.chart.spot
        if curves and row >= 0 and not (spot and spot[0] == curves.metrics[row]):
            self.chart.pick((curves.metrics[row], spot[1] if spot else next(iter(curves.pairs))))

    def _explain(self) -> None:
        spot, curves = self.chart.spot, self.chart.curves
        if spot and curves and self._findings and not self._drawing.busy:
            self.ranking.selectRow(curves.metrics.index(spot[0]))
            self.mistakes.explain(self._findings, self.scope, spot, curves.describe(spot))
        else:
            self.ranking.setCurrentCell(-1, -1)
            self.mistakes.clear()
