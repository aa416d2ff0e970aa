"""The laboratory's figures as CSV."""

from collections.abc import Iterator

from stemmagui.formats.tables.markers import inert
from stemmagui.formats.writing import csv_bytes
from stemmagui.laboratory.accuracy import SCOPES, Findings

_HEADER = ["metric", "lengths", "from", "to", "accuracy", "low", "high", "searches", "comparisons"]


def accuracy_csv(findings: Findings) -> bytes:
    """A row for each metric, bin and pair; `from` and `to` are empty for all pairs together."""
    return csv_bytes([_HEADER, *_rows(findings)])


def _rows(findings: Findings) -> Iterator[list[str]]:
    names = list(map(inert, findings.text.languages))
    for metric in findings.beaten:
        for scope in SCOPES:
            for pair in (None, *findings.pairs):
                if found := findings.accuracy(metric, scope, pair):
                    sides = [names[language] for language in pair] if pair else ["", ""]
                    shares = [f"{share:.4f}" for share in (found.value, found.low, found.high)]
                    counts = map(str, (found.searches, found.comparisons))
                    yield [metric, scope.name, *sides, *shares, *counts]
