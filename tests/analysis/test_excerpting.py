import numpy as np
import pytest

import stemmagui
from stemmagui import Job, Recipe, Scenario, Source
from stemmagui.analysis.excerpting import excerpt
from stemmagui.analysis.preparing import prepare
from stemmagui.analysis.provenance import stored_result
from stemmagui.project.state import Project

PASSAGE = range(300, 1100)


@pytest.fixture(scope="module")
def texts():
    """The passage between lacunae, and by itself."""
    collation = stemmagui.simulate(Scenario(14, 1500, contamination=0.2, seed=2)).collation
    source = Source("Simulated", collation)
    return Project(source).with_passage(PASSAGE).judged(), excerpt(source, PASSAGE)


@pytest.mark.parametrize("missing", ["overlap", "keep", "impute"])
@pytest.mark.parametrize("distance", ["ncd", "mismatch"])
def test_a_passage_has_the_distances_of_its_excerpt(texts, distance, missing):
    recipe = Recipe("nj", distance, missing=missing)
    np.testing.assert_array_equal(*(stemmagui.distances(t, recipe).values for t in texts))


def test_the_views_show_the_readings_that_are_analysed(texts):
    recipe = Recipe(missing="impute")
    whole, part = (prepare(t.collation, recipe, Job()).imputed(recipe).collation for t in texts)
    np.testing.assert_array_equal(whole.at_places(PASSAGE).states, part.states)


def test_a_passage_has_the_stemma_of_its_excerpt_at_the_places_of_the_whole(texts):
    whole, part = map(stemmagui.infer, texts)
    assert whole.stemma.descent == part.stemma.descent
    assert stored_result([whole], texts[0], whole.recipe) is whole

    def places(claims):
        found = [question.start for question in claims.rooting.questions]
        found += [place for mixture in claims.mixtures for place in mixture.places]
        return found + [place for case in claims.descripti for place in case.shared]

    assert places(whole.claims) == [place + PASSAGE.start for place in places(part.claims)] != []
