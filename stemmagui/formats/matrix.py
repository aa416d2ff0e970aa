"""Distance matrices as other programs write them: square or triangular, with unknown pairs."""

import math
from collections.abc import Sequence

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.sigla import classify
from stemmagui.model.arrays import Floats
from stemmagui.model.distances import Distances
from stemmagui.model.source import Siglum, Source


def as_number(text: str) -> float | None:
    """A distance: NaN where it is unknown, and None if the text is no number."""
    if text in ("", "?", "-", "NA", "#N/A"):
        return math.nan
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def settle_distances(names: Sequence[str], values: Floats, log: ImportLog) -> Source:
    """A half that is unknown takes the other half's values; halves that differ are averaged."""
    if (bad := np.argwhere((values < 0) | np.isinf(values))).size:
        first, second = bad[0]
        raise log.error(
            f"The distance between {names[first]} and {names[second]} is "
            f"{values[first, second]:g}, which no distance can be."
        )
    values = np.where(np.isnan(values), values.T, values)
    if not np.allclose(values, values.T, equal_nan=True):
        log.guessed("The matrix is not symmetric: each pair's two distances are averaged.")
    values = values / 2 + values.T / 2
    np.fill_diagonal(values, 0)
    distances = Distances(tuple(names), values)
    sigla = classify(map(Siglum, names), {}, log)
    kept = [row for row, name in enumerate(names) if sigla[name].is_witness]
    if not kept:
        raise log.error("The import settings leave no manuscript.")
    log.note("The file holds distances but no readings, so what needs words is unavailable.")
    return Source(log.file, distances=distances.select(kept))
