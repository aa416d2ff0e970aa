"""Readies a collation for a method: normalised, then imputed."""

from dataclasses import dataclass, replace

from stemmagui.analysis.excerpting import cut, padded
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import METHODS
from stemmagui.model.collation import Collation
from stemmagui.model.derived import derived
from stemmagui.model.errors import NoAnswerError, Notice
from stemmagui.model.source import Source
from stemmagui.preparation.imputation import draw_donors, filled
from stemmagui.preparation.normalisation import Habit, normalise
from stemmagui.runtime.job import Job


@dataclass(frozen=True)
class Prepared:
    """The same witnesses and places twice, with the same cells imputed."""

    collation: Collation
    """Normalised: what the methods compare."""
    original: Collation
    """As the scribes spelt it."""
    habits: tuple[Habit, ...]

    def imputed(self, recipe: Recipe, draw: int = 0) -> "Prepared":
        if not recipe.imputes:
            return self
        donors = draw_donors(self.original, recipe.missing == "impute-all", recipe.seed, draw)
        return replace(
            self, collation=filled(self.collation, donors), original=filled(self.original, donors)
        )


def prepare(collation: Collation, recipe: Recipe, job: Job) -> Prepared:
    """Normalised, and not yet imputed. The collation keeps the answer for its latest rules."""
    return derived(collation, _prepared, recipe.normalise, recipe.replacements, job=job)


def _prepared(
    collation: Collation,
    rules: tuple[str, ...],
    replacements: tuple[tuple[str, str], ...],
    job: Job,
) -> Prepared:
    if len(collation.extent) < collation.places:
        part = derived(cut(collation, collation.extent), _prepared, rules, replacements, job=job)
        return Prepared(padded(part.collation, collation), collation.comparable, part.habits)
    job.step("Normalising the spelling")
    levelled = normalise(collation, rules, replacements, job)
    return Prepared(levelled.collation, collation.comparable, tuple(levelled.habits))


def unsuited(source: Source, method: str) -> str:
    """Why this method cannot work on this source; empty if it can."""
    if source.collation is None and not METHODS[method].from_distances:
        return "The file holds distances alone, so whatever needs the readings is not possible."
    if source.collation and source.collation.coded and METHODS[method].needs_words:
        return "The readings are state codes, not words, so compressing them means nothing."
    return ""


def suited(recipe: Recipe, source: Source) -> tuple[Recipe, tuple[Notice, ...]]:
    """The recipe as it can really run. Defaults give way; a method chosen in vain is refused."""
    notices = []
    if source.collation is None:
        if recipe.imputes:
            raise NoAnswerError("The file holds distances alone, so there is no text to impute.")
        if recipe.method == Recipe.method:
            notices.append("The file holds distances alone, so neighbour joining is used.")
            recipe = replace(recipe, method="nj")
        recipe = Recipe(recipe.method, "mismatch", normalise=(), seed=recipe.seed)
    elif source.collation.coded:
        if recipe.distance != "mismatch" and METHODS[recipe.method].from_distances:
            notices.append(
                "The readings are state codes, not words, so compression distance and string "
                "metrics mean nothing on them. The share of differing places is used."
            )
        recipe = replace(recipe, distance="mismatch", normalise=(), replacements=())
    if reason := unsuited(source, recipe.method):
        raise NoAnswerError(f"{METHODS[recipe.method].title}: {reason}")
    return recipe, tuple(map(Notice, notices))
