"""A rough idea of how long an analysis takes, so that a very long one can say so first."""

from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import METHODS
from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.model.source import Source

_LONG = 20 * 60
_BYTES_PER_PLACE = 7


def expected_seconds(source: Source, recipe: Recipe) -> float:
    """On a laptop, to within a factor of about three."""
    n = len(source.witnesses)
    comparisons = n * n * (source.collation.places if source.collation else 0)
    seconds = METHODS[recipe.method].seconds * comparisons / 1e9
    if recipe.compresses:
        speed = COMPRESSORS[recipe.compressor].bytes_per_second
        seconds += comparisons * _BYTES_PER_PLACE / speed
    if recipe.method == "quartet":
        seconds += n**4 / 1e11
    return seconds * (recipe.draws if recipe.imputes else 1)


def long_run_warning(source: Source, recipe: Recipe) -> str:
    """Empty unless the editor would want to know beforehand."""
    seconds = expected_seconds(source, recipe)
    if seconds < _LONG:
        return ""
    hours = seconds / 3600
    time = f"{hours:,.0f} hours" if hours >= 2 else f"{round(seconds / 60, -1):.0f} minutes"
    return (
        f"{METHODS[recipe.method].title} may take about {time} on these "
        f"{len(source.witnesses):,} witnesses. Neighbour joining on differing places is quickest."
    )
