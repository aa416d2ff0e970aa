"""The laboratory's findings as files."""

from collections.abc import Sequence

from stemmagui.laboratory.accuracy import SCOPES, Findings, Scope
from stemmagui.laboratory.chart import chart_figure
from stemmagui.laboratory.tables import accuracy_csv
from stemmagui.render.export import figure_bytes

FINDINGS_EXPORTS = (".csv", ".svg", ".pdf", ".png")


def findings_bytes(findings: Findings, suffix: str, scopes: Sequence[Scope] = SCOPES) -> bytes:
    """Every figure as a table, or a chart for each of the scopes."""
    if suffix.lower() == ".csv":
        return accuracy_csv(findings)
    return figure_bytes(chart_figure(findings, scopes), suffix)
