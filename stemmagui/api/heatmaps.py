"""The heatmap of a project: all its witnesses as spelt, with what the recipe imputes."""

from dataclasses import replace

import numpy as np

from stemmagui.analysis.preparing import Prepared
from stemmagui.analysis.recipe import Recipe
from stemmagui.figures.heatmap import Heatmap
from stemmagui.model.collation import Collation
from stemmagui.model.errors import NoAnswerError
from stemmagui.readings.grouping import grouping

NO_READINGS = "The file holds distances alone, so there are no readings to show."


def imputation_of(recipe: Recipe) -> Recipe:
    """Only what has a say in the imputed words, so that other settings outdate no view of them."""
    return Recipe(missing=recipe.missing, seed=recipe.seed) if recipe.imputes else Recipe()


def coloured(
    displayed: Collation,
    prepared: Prepared | None,
    recipe: Recipe,
    agreement: bool = False,
    against: str | None = None,
) -> Heatmap:
    """By word or, with `agreement`, by agreement with a witness or with the majority.

    Without `prepared`, nothing is imputed and no agreement is known.
    """
    rows: list[int] = []
    coverage = displayed.coverage_of
    if prepared:
        prepared = prepared.imputed(recipe)
        rows = [displayed.witnesses.index(siglum) for siglum in prepared.original.witnesses]
        displayed = _with_imputed(displayed, prepared.original, rows)
    if not agreement:
        return replace(Heatmap.of_words(displayed), coverage=coverage)
    if against is not None and against not in displayed.witnesses:
        raise NoAnswerError(f"There is no witness “{against}” to compare with.")
    states = np.full(displayed.cells.shape, -1, np.int16)
    if prepared:
        states[rows] = prepared.collation.states
    witness = None if against is None else displayed.witnesses.index(against)
    return replace(Heatmap.of_agreement(displayed, states, witness), coverage=coverage)


def grouped(displayed: Collation, prepared: Prepared | None) -> Heatmap:
    """By whose text each witness follows. Without `prepared`, that is not yet known."""
    if prepared is None:
        return coloured(displayed, None, Recipe(), agreement=True)
    return Heatmap.of_grouping(displayed, grouping(prepared.collation))


def _with_imputed(displayed: Collation, filled: Collation, rows: list[int]) -> Collation:
    if filled.imputed is None:
        return displayed
    drawn = filled.cells[filled.imputed]
    cells, imputed = displayed.cells.copy(), np.zeros(displayed.cells.shape, np.bool_)
    witnesses, places = np.nonzero(filled.imputed)
    at = np.array(rows, np.intp)[witnesses], places
    cells[at], imputed[at] = np.where(drawn >= 0, drawn + len(displayed.words), drawn), True
    return replace(
        displayed,
        words=displayed.words + filled.words,
        cells=cells,
        imputed=imputed,
        uncertain={cell: kept for cell, kept in displayed.uncertain.items() if not imputed[cell]},
    )
