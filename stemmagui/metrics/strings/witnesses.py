"""String metrics as distances between witnesses."""

import numpy as np

from stemmagui.metrics.stretches import cell_sizes, cut, overlap, summed
from stemmagui.metrics.strings.measures import normalised
from stemmagui.metrics.strings.pairs import Pairs
from stemmagui.metrics.strings.registry import METRICS
from stemmagui.model.arrays import Floats
from stemmagui.model.collation import Collation
from stemmagui.model.distances import Distances
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job
from stemmagui.runtime.registry import look_up

_STRETCH = 200  # letters: the length of the fragments on which the paper tried the metrics


def string_distances(
    collation: Collation, metric: str, shared_only: bool = True, job: Job | None = None
) -> Distances:
    """The normalised metric over aligned stretches, each weighted by its longer text."""
    if not look_up(METRICS, metric, "metric").between_witnesses:
        raise StemmaError(f"{metric} gives no sound distance between witnesses.")
    job = job or Job()

    def measure(first: str, seconds: list[str]) -> Floats:
        # Close relatives often share a whole stretch, which is then measured once.
        column = {text: number for number, text in enumerate(dict.fromkeys(seconds))}
        pairs = Pairs([first], list(column), job)
        weights = pairs.longer[0]
        rows = np.column_stack([normalised(metric, pairs)[0] * weights, weights])
        return rows[[column[text] for text in seconds]]

    stretches = cut(cell_sizes(collation), _STRETCH)
    sums = summed(collation, stretches, measure, 2, job, shared_only=shared_only)
    # Rounded, so that the order of the witnesses cannot show in the last digit.
    values = np.round(sums[..., 0] / np.maximum(sums[..., 1], 1), 12)
    shared = overlap(collation)
    if shared_only:
        values[shared == 0] = np.nan
    np.fill_diagonal(values, 0)
    return Distances(collation.witnesses, values, shared)
