from dataclasses import replace

import numpy as np
import pytest

from stemmagui.analysis.duration import long_run_warning
from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import METHODS
from stemmagui.analysis.resampling import resampled
from stemmagui.comparison.similarity import path_lengths
from stemmagui.metrics.mismatch import mismatch_distances
from stemmagui.model.collation import Collation
from stemmagui.model.errors import CancelledError, NoAnswerError, StemmaError
from stemmagui.model.source import Source
from stemmagui.runtime.job import Job
from tests.traditions import copied, source

RECIPES = [
    *(Recipe(method) for method in METHODS),
    Recipe.paper(True, seed=3),
    Recipe("nj", "mismatch", missing="impute"),
]


def renamed(table, order):
    return replace(table.select(order), witnesses=tuple(f"n{i}" for i in range(len(order))))


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.title)
@pytest.mark.parametrize("seed", range(3))
def test_order_sigla_and_threads_do_not_matter(recipe, seed):
    table = copied(10, 60, seed)  # short, so that ties abound
    table = Collation.from_texts(
        [*table.witnesses, "twin"],
        [[table.cell(w, p) for p in range(60)] for w in [*range(10), 2]],
    )
    order = np.random.default_rng(seed).permutation(11)
    other = renamed(table, order)
    first = analyse(Source("a", table), recipe, Job(threads=1))
    second = analyse(Source("b", other), recipe, Job(threads=3))
    expected = path_lengths(first.stemma, [table.witnesses[w] for w in order])
    assert np.array_equal(path_lengths(second.stemma, other.witnesses), expected)
    assert first.measures == second.measures


@pytest.mark.parametrize("method", ["nj", "quartet"])
def test_the_order_of_a_distance_matrix_does_not_matter(method):
    distances = mismatch_distances(copied(9, 60))
    first, second = (
        analyse(Source("d", distances=distances.select(order)), Recipe(method)).stemma
        for order in (range(9), np.random.default_rng(0).permutation(9))
    )
    assert set(first.splits()) == set(second.splits())


@pytest.mark.parametrize("method", METHODS)
def test_identical_witnesses_are_drawn_as_equals(method):
    texts = source(A="a b c d", B="a b c d", C="a b c d", D="a x y d", E="z x y d", F="a x c w")
    result = analyse(texts, Recipe(method))
    assert len({result.stemma.hung_from("E").link_above[twin].exemplar for twin in "ABC"}) == 1
    assert "A = B = C" in str(result.notices[0])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("third", ["ille b", "a b"])
def test_three_witnesses_give_a_stemma_and_say_what_it_cannot_show(method, third):
    result = analyse(source(A="a b", B="a x", C=third), Recipe(method))
    assert result.stemma.witnesses == ("A", "B", "C")
    assert len(result.stemma.tops) == 1
    assert any("takes four" in notice.text for notice in result.notices)


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        ({"A": "a", "B": "b"}, "from two witnesses"),
        ({"A": "a", "B": "a", "C": "a", "D": "a"}, "are identical"),
        ({"A": "a ?", "B": "b ?", "C": "? c", "D": "? d"}, "share no text: A, B; C, D"),
    ],
)
def test_where_no_stemma_exists_the_reason_is_given(texts, reason):
    with pytest.raises(NoAnswerError, match=reason):
        analyse(source(**texts), Recipe())


def test_a_witness_that_shares_no_text_is_left_out_by_name():
    result = analyse(source(A="a ?", B="b ?", C="c ?", D="d ?", F="? e"), Recipe("nj"))
    assert result.stemma.witnesses == tuple("ABCD")
    assert "no text with any other witness: F" in str(result.notices[0])


def test_codes_are_never_compressed():
    coded = Source("codes", replace(copied(6, 40), coded=True))
    result = analyse(coded, Recipe("quartet"))
    assert result.recipe.distance == "mismatch"
    assert "mean nothing" in result.notices[0].text
    with pytest.raises(NoAnswerError, match="state codes"):
        analyse(coded, Recipe("rhm"))


def test_distances_alone_allow_only_what_needs_no_words():
    alone = Source("d", distances=replace(mismatch_distances(copied(6, 80)), overlap=None))
    assert analyse(alone, Recipe()).title == "Neighbour joining, on the file’s distances"
    for recipe in Recipe("parsimony"), Recipe.paper(True):
        with pytest.raises(NoAnswerError, match="distances alone"):
            analyse(alone, recipe)


def test_further_draws_differ_and_leave_the_first_as_it_was():
    texts, recipe = Source("t", copied(14, 80)), Recipe.paper(True)
    several = analyse(texts, replace(recipe, draws=6))
    assert several.stemma == analyse(texts, recipe).stemma
    assert len(several.other_draws) == 5
    assert any(set(draw.splits()) != set(several.stemma.splits()) for draw in several.other_draws)


def test_resampling_tells_a_firm_group_from_one_that_rests_on_one_place():
    firm, shaky = "x " * 20 + "p", "y " * 20
    texts = source(A=firm + " a", B=firm + " b", C=shaky + "q c", D=shaky + "q d", E=shaky + "p e")
    result = resampled(analyse(texts, Recipe("nj", "mismatch", normalise=())), texts, Job())
    stemma = result.stemma
    support = {side: stemma.link_above[name].support for side, name in stemma.splits().items()}
    assert support[frozenset("CDE")] >= 70
    assert support[frozenset("CD")] < support[frozenset("CDE")]


def test_a_cancelled_job_stops():
    job = Job(lambda stage, done: job.cancel() if done else None)
    with pytest.raises(CancelledError):
        analyse(Source("t", copied(8, 100)), Recipe("nj"), job)


def test_hours_of_work_are_announced():
    cells = np.zeros((2000, 10_000), np.int32)
    large = Source("large", Collation(tuple(map(str, range(2000))), ("a",), cells))
    assert "hours" in long_run_warning(large, Recipe("nj", compressor="lzma"))
    assert not long_run_warning(large, Recipe("nj", "mismatch"))


def test_an_unknown_choice_lists_the_known_ones():
    with pytest.raises(StemmaError, match=r"no compressor called “zip”\. Choose from gzip"):
        Recipe(compressor="zip")
