"""What an analysis found, with all that is needed to repeat it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import METHODS
from stemmagui.model.claims import (
    Claims,
    Descriptus,
    Ground,
    Mixture,
    Question,
    RootCandidate,
    Rooting,
)
from stemmagui.model.distances import Distances
from stemmagui.model.errors import Notice
from stemmagui.model.standing import Standing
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
        return not self.measures.keys().isdisjoint(["samples", "resampled_halves", "resamplings"])

    @property
    def title(self) -> str:
        if self.distances and self.distances.overlap is None:
            return f"{METHODS[self.recipe.method].title}, on the file’s distances"
        return self.recipe.title

    @property
    def root_probability(self) -> float | None:
        """None if the method finds no root, or the editor has chosen it."""
        return self._rooting.probability if self._rooting else None

    @property
    def root_rivals(self) -> tuple[RootCandidate, ...]:
        return self._rooting.rivals if self._rooting else ()

    @property
    def root_grounds(self) -> Mapping[Ground, float]:
        return self._rooting.grounds if self._rooting else {}

    @property
    def root_questions(self) -> tuple[Question, ...]:
        return self._rooting.questions if self._rooting else ()

    @property
    def descripti(self) -> tuple[Descriptus, ...]:
        return self.claims.descripti

    @property
    def mixtures(self) -> tuple[Mixture, ...]:
        return self.claims.mixtures

    @property
    def _rooting(self) -> Rooting | None:
        return Standing.of(self.stemma, self.claims).rooting
