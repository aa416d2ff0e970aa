"""Normalised compression distance, as CompLearn computes it."""

from collections.abc import Sequence

import numpy as np

from stemmagui.metrics.compressors import COMPRESSORS, DEFAULT_COMPRESSOR, Compressor
from stemmagui.metrics.stretches import cell_sizes, cut, overlap, summed
from stemmagui.model.arrays import Floats
from stemmagui.model.collation import Collation
from stemmagui.model.distances import Distances
from stemmagui.model.errors import NoAnswerError
from stemmagui.runtime.job import Job

_STRETCH = 6_000  # bytes: long enough to learn the language, short enough to be quick


def ncd(first: Floats, second: Floats, together: Floats) -> Floats:
    """From the compressed sizes of two texts and of the two together; NaN if both are empty."""
    with np.errstate(invalid="ignore"):
        distance: Floats = (together - np.minimum(first, second)) / np.maximum(first, second)
    return np.maximum(distance, 0)


def stretches_for(collation: Collation, compressor: Compressor) -> list[range]:
    """The whole text if the compressor can see across it, else aligned stretches."""
    sizes = cell_sizes(collation, lambda word: len(word.encode()))
    if sizes.sum(axis=1).max(initial=0) <= compressor.window:
        return [range(collation.places)]
    if sizes.max() > compressor.window:
        place = int(sizes.max(axis=0).argmax())
        raise NoAnswerError(
            f"A reading at place {collation.locus(place)} is longer than {compressor.title} can "
            "compare. Divide it into words, or choose lzma."
        )
    return cut(sizes, _STRETCH)


def compressed_sizes(
    collation: Collation,
    compressor: Compressor,
    stretches: Sequence[range],
    shared_only: bool,
    job: Job,
) -> Floats:
    """For each ordered pair, the sizes of the first text and of both: witness × witness × 2."""

    def measure(first: str, seconds: list[str]) -> list[tuple[float, float]]:
        # No compressor gets a second copy for nothing, but identical texts must come out at 0.
        news = ["", *(second for second in seconds if second != first)]
        sizes = iter(compressor.sizes(first.encode(), [text.encode() for text in news]))
        alone = next(sizes)
        return [
            (alone, next(sizes)) if second != first else (alone, alone) if first else (0, 0)
            for second in seconds
        ]

    return summed(collation, stretches, measure, 2, job, shared_only=shared_only, ordered=True)


def from_sizes(sizes: Floats) -> Floats:
    """The distance matrix for `compressed_sizes`, both orders of each pair averaged."""
    alone, together = sizes[..., 0], sizes[..., 1]
    values = ncd(alone, alone.T, (together + together.T) / 2)
    np.fill_diagonal(values, 0)
    return values


def compression_distances(
    collation: Collation,
    compressor: str = DEFAULT_COMPRESSOR,
    shared_only: bool = True,
    job: Job | None = None,
) -> Distances:
    chosen = COMPRESSORS[compressor]
    stretches = stretches_for(collation, chosen)
    sizes = compressed_sizes(collation, chosen, stretches, shared_only, job or Job())
    return Distances(collation.witnesses, from_sizes(sizes), overlap(collation))
