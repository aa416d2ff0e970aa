"""What the method says where the evidence is noise, thin or in conflict."""

from itertools import product

import numpy as np
import pytest

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import characters_of
from stemmagui.methods.stemma.consensus import consensus
from stemmagui.methods.stemma.prior import CopyPrior, Setting
from stemmagui.methods.stemma.sampling import Posterior, Sample
from stemmagui.methods.stemma.switching import Votes, switching
from stemmagui.model.collation import Collation
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import from_parents
from tests.methods.families import FAMILY, copied, extant, inferred
from tests.traditions import collation, random_words


def independent(witnesses, seed, rate=0.2):
    """Copies of one text, at whose every place there is one easy mistake."""
    random, pairs = np.random.default_rng(seed), np.reshape(random_words(2000, seed), (2, -1))
    care = rate * random.uniform(0.6, 1.4, witnesses)
    texts = [np.where(random.random(1000) < own, *pairs).tolist() for own in care]
    return Collation.from_texts([f"W{number}" for number in range(witnesses)], texts)


def warnings_of(result):
    return " ".join(notice.text for notice in result.notices if notice.kind == "warning")


@pytest.mark.parametrize("seed", range(6))
def test_independent_copies_have_no_firm_group_and_no_exemplar(seed):
    result = inferred(independent(5 + seed, seed))
    assert all((link.support or 0) < 90 for link in result.stemma.descent)
    assert not any(result.stemma.children[siglum] for siglum in result.stemma.witnesses)
    assert "not tree-like" in warnings_of(result) and not result.stemma.contamination


@pytest.mark.parametrize("name", ["independent.tsv", "star.tsv"])
def test_noise_is_a_star(shared, name):
    from stemmagui import read

    found = inferred(read(shared / "faults/noise" / name).collation).stemma
    assert not found.splits() and not any(found.children[siglum] for siglum in found.witnesses)


def test_thin_evidence_is_said_to_be_so_and_has_no_stability():
    result = inferred(collation(A="lux et", B="lux ac", C="rosa in", D="rosa ab"))
    assert "too thin" in warnings_of(result) and "stability" not in result.measures
    assert not warnings_of(inferred(extant(copied())))


def test_a_narrow_lead_over_a_rival_is_not_firm_however_long_the_text():
    rows = ["0011"] * 300 + ["0101"] * 240 + ["1000", "0100", "0010", "0001"] * 300
    rows = np.random.default_rng(0).permutation(rows)
    table = Collation.from_texts(list("ABCD"), zip(*rows, strict=True), coded=True)
    assert max(link.support or 0 for link in inferred(table).stemma.descent) < 90


def supports(trees, sigla, fragments):
    table = collation(A="a x", B="a x", C="b y", D="b y", E="c x", F="c x", f="? ?")
    samples = [
        Sample(tree := from_parents(np.array(t)), np.ones(len(tree)), Setting()) for t in trees
    ]
    characters = characters_of(table, table, Job())
    found = consensus(Posterior(samples, CopyPrior(7, 1)), characters, sigla, fragments, Job())
    return {
        "".join(sorted(split - {"f"})): found.stemma.link_above[name].support
        for split, name in found.stemma.splits().items()
    }


def test_a_wandering_fragment_does_not_discredit_the_groups_that_it_passes_through():
    beside = {
        "A": [7, 8, 9, 9, 10, 10, 7, 8, 11, 11, 11, -1],
        "C": [9, 9, 7, 8, 10, 10, 7, 8, 11, 11, 11, -1],
        "E": [9, 9, 10, 10, 7, 8, 7, 8, 11, 11, 11, -1],
    }
    trees, sigla = [*beside.values()], tuple("ABCDEFf")
    spared, exact = (supports(trees, sigla, np.arange(7) >= first) for first in (6, 7))
    assert spared.keys() == exact.keys() >= {"CD", "EF"}
    assert spared["CD"] > 90 and exact["CD"] == pytest.approx(66.7)


def test_a_corrector_s_second_exemplar_is_found_with_its_share_and_readings():
    texts = copied(FAMILY + " C>c E>e e>f f>K c>L c>X")
    taken = np.flatnonzero(np.random.default_rng(0).random(1500) < 0.4).tolist()
    for place in taken:
        texts["X"][place] = texts["f"][place]
    result = inferred(extant(texts))
    (link,), (mixture,) = result.stemma.contamination, result.claims.mixtures
    assert link.copy == "X" and result.stemma.groups[link.exemplar] == {"K"} and not link.stretches
    assert mixture.manner == "correction" and mixture.share == pytest.approx(40, abs=10)
    assert len(mixture.places) > 20 and set(mixture.places) <= set(taken)


def test_alternation_is_found_with_its_stretches():
    texts = copied(FAMILY + " C>c E>e c>X")
    for start in 300, 900:
        texts["X"][start : start + 250] = texts["e"][start : start + 250]
    (mixture,) = inferred(extant(texts)).claims.mixtures
    assert (mixture.exemplar, mixture.copy, mixture.manner) == ("E", "X", "alternation")
    assert np.ravel(mixture.stretches) == pytest.approx([300, 550, 900, 1150], abs=40)


def test_a_reviser_who_tires_is_not_contaminated():
    texts = copied("O>A A>B B>C C>D")
    for siglum, stop in ("B", 700), ("C", 1500), ("D", 1500):
        texts[siglum][:stop:6] = random_words(250, seed=5)[: len(texts[siglum][:stop:6])]
    assert not inferred(extant(texts)).stemma.contamination


def test_switching_agrees_with_a_sum_over_all_paths(monkeypatch):
    switches, swing, share = 8.0, 2.5, 0.25
    for name, value in ("SWITCHES", switches), ("SWINGS", swing), ("SHIFT_SHARES", share):
        monkeypatch.setattr(constants, name, [value])
    random = np.random.default_rng(0)
    votes = Votes(random.random(7) < 0.5, random.random(7), random.random(7), np.arange(7) / 7)
    paths, kept = np.array([*product((0, 1), repeat=7)]), np.exp(-switches / 7)
    drawn = np.where(paths, share, 1 - share)
    prior = drawn[:, 0] * (kept * (np.diff(paths) == 0) + (1 - kept) * drawn[:, 1:]).prod(axis=1)
    odds = votes.level / (1 - votes.level) * np.exp(swing * (paths - share))
    ratio = np.where(votes.second, odds / votes.level, 1 / (1 - votes.level)) / (1 + odds)
    joint = prior * (ratio**votes.weights).prod(axis=1)
    log_odds, followed = switching(votes)
    assert log_odds == pytest.approx(np.log(joint.sum()))
    assert followed == pytest.approx(joint @ paths / joint.sum())
