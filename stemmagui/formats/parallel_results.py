"""The laboratory's figures as CSV."""

import csv
import io
from collections.abc import Iterator

from stemmagui.model.accuracy import SCOPES, Findings

_HEADER = "metric lengths from to accuracy low high searches comparisons"


def accuracy_csv(findings: Findings) -> bytes:
    """A row for each metric, bin and pair; `from` and `to` are empty for all pairs together."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows([_HEADER.split(), *_rows(findings)])
    return sheet.getvalue().encode("utf-8-sig")


def _rows(findings: Findings) -> Iterator[list[object]]:
    # A spreadsheet would run a name that begins like a formula.
    names = [f"'{name}" if name[0] in "=+-@" else name for name in findings.text.languages]
    for metric in findings.beaten:
        for scope in SCOPES:
            for pair in (None, *findings.pairs):
                if found := findings.accuracy(metric, scope, pair):
                    sides = [names[language] for language in pair] if pair else ["", ""]
                    shares = [f"{share:.4f}" for share in (found.value, found.low, found.high)]
                    yield [metric, scope.name, *sides, *shares, found.searches, found.comparisons]
