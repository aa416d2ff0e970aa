from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.recipe import Recipe
from stemmagui.api.opening import example
from stemmagui.comparison.similarity import path_lengths, score
from stemmagui.formats.reading import read_source
from stemmagui.formats.stemmata import read_stemma
from stemmagui.methods import compression, parsimony, stemma
from stemmagui.methods.task import Task
from stemmagui.model.collation import LACUNA, Collation, Gap
from stemmagui.runtime.job import Job
from stemmagui.simulation import Scenario, simulate
from tests.methods.families import FAMILY, copied, extant, inferred
from tests.traditions import collation


def links_between(found, first, second):
    return path_lengths(found, [first, second])[0, 1]


@pytest.mark.parametrize("method", ["stemma", "compression"])
def test_ancestors_and_large_families_are_recovered(method):
    found = inferred(extant(copied()), method).stemma.hung_from("O")
    (lost,) = found.lost
    links = {f"{link.exemplar}>{link.copy}".replace(lost, "x") for link in found.descent}
    assert links == set(FAMILY.split()) and not found.contamination


def test_clear_groups_have_full_support():
    result = inferred(extant(copied()))
    assert [link.support for link in result.stemma.descent if link.support] == [100] * 3
    assert result.measures["stability"] > 95


def test_a_long_branch_among_equal_scribes_holds_a_lost_copy():
    found = inferred(extant(copied(FAMILY + " H>y y>K C>L C>M D>N L>P F>Q Q>R Q>S G>T"))).stemma
    assert links_between(found, "H", "K") == 2


def test_a_spliced_witness_is_flagged_with_the_place_of_its_shift():
    texts = copied(FAMILY + " C>c E>e")
    texts["X"] = texts["c"][:900] + texts["e"][900:]
    found = inferred(extant(texts)).stemma
    (link,) = found.contamination
    assert (link.exemplar, link.copy, found.link_above["X"].exemplar) == ("E", "X", "C")
    assert link.stretches[0] == pytest.approx((900, 1500), abs=40)


def test_a_late_shift_is_flagged_despite_stray_agreements_before_it():
    texts = copied(FAMILY + " C>c c>d d>k E>e e>f f>g k>K g>L")
    texts["X"] = texts["k"][:1100] + texts["g"][1100:]
    texts["X"][:1100:5] = texts["g"][:1100:5]
    (link,) = inferred(extant(texts)).stemma.contamination
    assert link.copy == "X" and link.stretches[0] == pytest.approx((1100, 1500), abs=60)


def test_the_lost_exemplar_of_a_group_is_flagged_and_not_its_copies():
    texts = copied(FAMILY + " E>e C>c c>X c>Y")
    for name in "XY":
        texts[name][:500] = texts["e"][:500]
    found = inferred(extant(texts)).stemma
    (link,) = found.contamination
    assert link.exemplar == "E" and link.copy in found.lost and found.groups[link.copy] == {*"XY"}


def test_a_fragment_is_placed_without_moving_the_rest():
    texts = copied(FAMILY + " D>P")
    texts["P"][300:] = [Gap.LACUNA] * 1200
    result = inferred(extant(texts))
    whole = inferred(extant(copied())).stemma
    assert result.stemma.splits(whole.witnesses).keys() == whole.splits().keys()
    (chances,) = result.placements.values()
    assert result.stemma.groups[max(chances, key=chances.get)] == {"D", "P"}
    assert 90 < sum(chances.values()) < 100.01


def test_a_shared_habit_does_not_make_a_group():
    texts = copied()
    for name in "CG":
        texts[name] = [word.replace("e", "ae").capitalize() for word in texts[name]]
    found = inferred(extant(texts)).stemma
    assert score(found, inferred(extant(copied())).stemma).similarity == 100


def test_one_significant_reading_makes_a_group():
    texts = copied()
    place = next(p for p in range(1500) if len({text[p] for text in texts.values()}) == 1)
    texts["E"][place] = texts["F"][place] = "anathema"
    for marked in (), (place,):
        found = inferred(replace(extant(texts), significant=frozenset(marked))).stemma
        assert (frozenset("EF") in found.splits()) == bool(marked)


def test_neither_threads_nor_the_order_of_columns_change_anything():
    table = simulate(Scenario(14, 2000, contamination=0.1, damage=0.4)).collation
    first = inferred(table, threads=1)
    second = inferred(table.select(np.arange(14)[::-1]), threads=3)
    assert set(first.stemma.links) == set(second.stemma.links)
    assert first.measures == second.measures


def test_witnesses_that_differ_only_in_damage_make_a_star():
    result = inferred(collation(A="a b c d", B="? b c d", C="a b c ?", D="a ? c d"))
    assert not result.stemma.splits() and "nothing groups them" in str(result.notices[-1])


@pytest.mark.filterwarnings("error")
@settings(max_examples=15)
@given(st.integers(0, 9999), st.integers(3, 12), st.integers(1, 40), st.booleans())
def test_any_table_gives_one_stemma_of_all_witnesses(seed, witnesses, places, coded):
    random = np.random.default_rng(seed)
    cells = random.choice(np.arange(LACUNA, 4), (witnesses, places), p=random.dirichlet([0.6] * 6))
    sigla = tuple(f"W{number}" for number in range(witnesses))
    table = Collation(sigla, ("a", "ab", "abc", "λόγος"), cells, coded=coded)
    for method in stemma, parsimony, compression:
        found = method.infer(Task(table, table, job=Job(threads=1))).stemma
        assert found.witnesses == sigla and len(found.tops) == 1


def test_simulated_stemmata_are_recovered_far_better_than_by_parsimony():
    traditions = [simulate(Scenario(16, lost=0.25, seed=seed)) for seed in range(6)]
    ours, plain = (
        np.mean([score(inferred(t.collation, m).stemma, t.stemma).similarity for t in traditions])
        for m in ("stemma", "parsimony")
    )
    assert ours > plain + 12


@pytest.mark.parametrize(("method", "peer"), [("stemma", 80.9), ("compression", 67.7)])
def test_heinrichi_is_recovered_better_than_by_a_peer(heinrichi, heinrichi_truth, method, peer):
    """PHYLIP's parsimony, and CompLearn at its best."""
    assert score(analyse(heinrichi, Recipe(method)).stemma, heinrichi_truth).similarity > peer


def test_notre_besoin_is_recovered_better_than_by_rhm_and_with_its_shift(shared):
    found = analyse(read_source([shared / "data/besoin/besoin.tsv"]), Recipe()).stemma
    assert score(found, read_stemma(shared / "data/besoin/besoin.dot")[0]).similarity > 76.9
    assert [link.copy for link in found.contamination] == ["F"]


def test_no_witness_of_bellum_alexandrinum_is_another_s_exemplar(shared):
    source = read_source([shared / "data/traditions/balex/collation.tsv"])
    found = analyse(source, Recipe()).stemma
    assert not any(found.children[siglum] for siglum in found.witnesses)


def test_the_example_shows_its_contamination_and_the_effect_of_imputation():
    project = example(Job())
    source, truth = project.source, project.reference
    (link,) = analyse(source, Recipe()).stemma.contamination
    assert (link.exemplar, link.copy) == ("N", "A")
    kept, *imputed = (
        score(analyse(source, recipe).stemma, truth).similarity
        for recipe in (Recipe.paper(False), *(Recipe.paper(True, seed=seed) for seed in range(5)))
    )
    assert min(imputed) > kept + 5


def test_a_crowd_of_scraps_is_placed_and_shapes_nothing():
    texts = copied()
    whole = extant(texts)
    telling = [p for p, word in enumerate(texts["x"]) if word != texts["O"][p] and 4 < p < 1495]
    starts = {f"P{n}": (whole.witnesses[n % 9], 24 * n) for n in range(60)}
    starts |= {"Q": ("E", telling[0] - 4), "*1": ("A", 1490)}
    for siglum, (exemplar, start) in starts.items():
        kept = range(start, start + 8)
        texts[siglum] = [w if p in kept else Gap.LACUNA for p, w in enumerate(texts[exemplar])]
    del texts["x"]
    result = inferred(Collation.from_texts(list(texts), texts.values()))
    found, alone = result.stemma, inferred(whole).stemma
    assert (path_lengths(found, whole.witnesses) == path_lengths(alone, whole.witnesses)).all()
    assert found.link_above["Q"].exemplar == found.link_above["E"].exemplar
    assert not any(found.children[siglum] for siglum in starts)
    assert max(result.placements["Q"].values()) > 50 > max(result.placements["P0"].values())
