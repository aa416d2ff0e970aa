"""What an analysis found, with all that is needed to repeat it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import METHODS
from stemmagui.model.claims import Claims
from stemmagui.model.distances import Distances
from stemmagui.model.errors import Notice
from stemmagui.model.stemma import Stemma


@dataclass(frozen=True, eq=False)
class Result:
    recipe: Recipe
    checksum: str
    """Of the readings or distances analysed: `input_checksum(source)`."""
    versions: Mapping[str, str]
    stemma: Stemma
    distances: Distances | None = None
    """The distances that the stemma was built from, if it was."""
    measures: Mapping[str, float] = field(default_factory=dict)
    """`quartet_score`, `length`, `stability` (a percentage) and the like."""
    placements: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For each fragment, the copies it might hang from, with a percentage for each."""
    other_draws: tuple[Stemma, ...] = ()
    """The stemmata from the second and later draws of an imputation."""
    notices: tuple[Notice, ...] = ()
    occasion: str = ""
    """The editor's last change to the texts before it, to tell it from runs of the same recipe."""
    claims: Claims = field(default_factory=Claims)

    @property
    def has_support(self) -> bool:
        return not self.measures.keys().isdisjoint(["samples", "stability"])

    @property
    def title(self) -> str:
        if self.distances and self.distances.overlap is None:
            return f"{METHODS[self.recipe.method].title}, on the file’s distances"
        return self.recipe.title
