"""Everything, besides the texts, that decides a result."""

from dataclasses import dataclass, replace

from stemmagui.analysis.registry import DISTANCES, METHODS, TREATMENTS
from stemmagui.metrics.compressors import COMPRESSORS, DEFAULT_COMPRESSOR
from stemmagui.model.errors import StemmaError
from stemmagui.preparation.normalisation import DEFAULT_RULES, RULES
from stemmagui.runtime.registry import look_up

MAX_DRAWS = 1000

_TREATMENT = {
    (False, False): "overlap",
    (True, False): "impute",
    (False, True): "keep",
    (True, True): "impute-all",
}
"""By whether it imputes, and whether it takes all gaps alike."""


@dataclass(frozen=True)
class Recipe:
    method: str = "stemma"
    distance: str = "ncd"
    """For the methods that start from distances."""
    compressor: str = DEFAULT_COMPRESSOR
    missing: str = "overlap"
    """How missing text is treated."""
    normalise: tuple[str, ...] = DEFAULT_RULES
    replacements: tuple[tuple[str, str], ...] = ()
    """The editor's own rules of normalisation: what to read instead of what."""
    draws: int = 1
    """How often to repeat an imputation, to see the spread. The first draw is the result."""
    seed: int = 0

    def __post_init__(self) -> None:
        look_up(METHODS, self.method, "method")
        look_up(DISTANCES, self.distance, "distance")
        look_up(COMPRESSORS, self.compressor, "compressor")
        look_up(TREATMENTS, self.missing, "treatment of missing text")
        if isinstance(self.normalise, str) or any(isinstance(r, str) for r in self.replacements):
            raise StemmaError("Give normalise as a tuple of rules, and replacements as pairs.")
        for rule in self.normalise:
            look_up(RULES, rule, "rule of normalisation")
        if not 1 <= self.draws <= MAX_DRAWS:
            raise StemmaError(f"The number of draws must be from 1 to {MAX_DRAWS:,}.")
        if self.seed < 0:
            raise StemmaError("The seed must not be negative.")

    @classmethod
    def paper(cls, impute: bool, compressor: str = "gzip", seed: int = 0) -> "Recipe":
        """The experiment of Merivuori and Roos (2009)."""
        return cls("quartet", "ncd", compressor, _TREATMENT[impute, True], normalise=(), seed=seed)

    def by(self, method: str) -> "Recipe":
        """The same choices for another method, which passes over those that it has no use for."""
        return replace(self, method=method)

    def imputing(self, impute: bool) -> "Recipe":
        """With the gaps filled or not, and the same idea of what a gap is."""
        return replace(self, missing=_TREATMENT[impute, self.gaps_alike])

    def with_gaps_alike(self, alike: bool) -> "Recipe":
        return replace(self, missing=_TREATMENT[self.imputes, alike])

    def compressing(self, compressor: str) -> "Recipe":
        """The nearest recipe in which this compressor has a say."""
        recipe = replace(self, compressor=compressor)
        if recipe.compresses:
            return recipe
        if METHODS[self.method].from_distances:
            return replace(recipe, distance="ncd")
        return recipe.by("compression")

    @property
    def gaps_alike(self) -> bool:
        """Whether an omission is treated like a lacuna, as it was in 2009."""
        return self.missing in ("keep", "impute-all")

    @property
    def imputes(self) -> bool:
        return self.missing in ("impute", "impute-all")

    @property
    def compresses(self) -> bool:
        """Whether the compressor has a say in the stemma."""
        method = METHODS[self.method]
        return method.compresses or (method.from_distances and self.distance == "ncd")

    @property
    def title(self) -> str:
        """A few words that tell this run from others."""
        method = METHODS[self.method]
        parts = [method.title]
        if self.compresses:
            parts.append(self.compressor)
        elif method.from_distances:
            parts.append(self.distance)
        if method.from_distances or self.imputes:
            parts.append(TREATMENTS[self.missing].short)
        if method.normalises and (self.normalise != DEFAULT_RULES or self.replacements):
            parts.append(
                "own spelling rules" if self.normalise or self.replacements else "as spelt"
            )
        if self.seed:
            parts.append(f"seed {self.seed}")
        return ", ".join(parts)
