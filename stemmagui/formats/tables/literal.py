"""Literal tables, of which nothing is guessed. We write one where a guess would go wrong.

The sigla are in the first row. At the first place that not all have lost, every reading is in
braces, which tells such a table from any other.
"""

import csv
import re
from collections.abc import Iterable, Sequence

LACUNA_MARK = "#LACUNA#"
OMISSION_MARK = "#OM#"
LOCUS_HEADING = "Locus"

_LONGEST_OPENING = 1 << 20  # characters


def literal_loci(rows: Iterable[Sequence[str]]) -> int | None:
    """How many columns of loci a literal table has; None for any other table."""
    rows = iter(rows)
    header = next(rows, ())
    if len(header) < 2:
        return None
    loci = int(header[0] == LOCUS_HEADING)
    for row in rows:
        if len(row) != len(header):
            break
        if readings := [cell for cell in row[loci:] if cell != LACUNA_MARK]:
            return loci if all(cell[:1] + cell[-1:] == "{}" for cell in readings) else None
    return None


def literal_separator(text: str) -> str | None:
    """The tab or the comma, if the text is a literal table."""
    for separator in "\t,":
        lines = (line[0] for line in re.finditer(".+", text[:_LONGEST_OPENING]))
        rows = csv.reader(lines) if separator == "," else (line.split("\t") for line in lines)
        try:
            if literal_loci(rows) is not None:
                return separator
        except csv.Error:
            continue
    return None
