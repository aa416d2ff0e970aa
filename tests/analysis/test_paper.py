"""The figures of Merivuori and Roos (2009), on their data."""

from statistics import fmean

import numpy as np
import pytest

from stemmagui.analysis.distances import measure
from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.recipe import Recipe
from stemmagui.comparison.similarity import score
from stemmagui.model.source import Source
from stemmagui.runtime.job import Job


@pytest.mark.parametrize(("impute", "published"), [(False, 0.499), (True, 0.321)])
def test_the_distance_from_v_to_ca(heinrichi, impute, published):
    distances, _ = measure(heinrichi, Recipe.paper(impute), Job())
    assert distances.between("V", "Ca") == pytest.approx(published, abs=0.02)


@pytest.mark.parametrize(("impute", "beside_ca"), [(False, "V"), (True, "F")])
def test_figure_5_imputation_mends_the_quartet(heinrichi, impute, beside_ca):
    distances, _ = measure(heinrichi, Recipe.paper(impute), Job())
    four = distances.select([distances.witnesses.index(s) for s in ("Ca", "F", "V", "W")])
    stemma = analyse(Source("four", distances=four), Recipe("quartet")).stemma
    assert set(stemma.splits()) == {frozenset("FVW") - {beside_ca}}


def test_imputation_raises_the_score(heinrichi, heinrichi_truth):
    def scored(recipe):
        return score(analyse(heinrichi, recipe).stemma, heinrichi_truth).similarity

    raw = scored(Recipe.paper(False))
    assert raw == pytest.approx(58, abs=1.5)
    assert fmean(scored(Recipe.paper(True, seed=seed)) for seed in range(6)) >= raw + 4


def test_four_pairs_share_no_text_and_a_tree_is_still_built(heinrichi):
    result = analyse(heinrichi, Recipe("nj", normalise=()))
    assert np.isnan(result.distances.values).sum() == 2 * 4
    assert len(result.stemma.witnesses) == 37
    assert "4 pairs share no text" in str(result.notices[0])
