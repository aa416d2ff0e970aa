"""A table for the terminal, and for files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from stemmagui.formats.writers.answers import Row, write_table


def aligned(rows: Sequence[Row]) -> str:
    """Text to the left, and numbers to the right."""
    columns = []
    for values in zip(*rows, strict=True):
        texts = [
            f"{value:.1f}" if isinstance(value, float) else "" if value is None else str(value)
            for value in values
        ]
        pad = str.rjust if any(isinstance(value, int | float) for value in values) else str.ljust
        if any(texts[1:]):
            width = max(map(len, texts))
            columns.append([pad(text, width) for text in texts])
    return "\n".join("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))


def table_files(rows: Sequence[Row], paths: Iterable[Path]) -> dict[Path, bytes]:
    return {path: write_table(rows, path.suffix) for path in paths}
