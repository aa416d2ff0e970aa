from dataclasses import replace

import numpy as np
import pytest

from stemmagui.formats.reading import read_source
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.errors import StemmaError
from stemmagui.preparation.normalisation import DEFAULT_RULES, normalise
from stemmagui.simulation import Scenario, simulate
from tests.traditions import collation, random_words


def agree(first, second, rules, replacements=()):
    levelled = normalise(collation(A=first, B=second), rules, replacements).collation
    return levelled.cell(0, 0) == levelled.cell(1, 0)


@pytest.mark.parametrize(
    ("rule", "first", "second"),
    [
        ("case", "Deus", "deus"),
        ("punctuation", "«lux,»", "lux"),
        ("punctuation", ";", "-"),
        ("accents", "ἀρχῇ", "αρχη"),
        ("accents", "בָּרָא", "ברא"),
        ("uv", "verbum", "uerbum"),
        ("ij", "filij", "filii"),
        ("sigma", "λογος", "λογοϲ"),
        ("doubling", "littera", "litera"),
    ],
)
def test_each_rule_levels_what_it_names(rule, first, second):
    assert agree(first, second, [rule])
    assert not agree(first, second, [other for other in DEFAULT_RULES if other != rule])


@pytest.mark.parametrize(
    ("first", "second"),
    [("xxiii", "xiii"), ("viij", "vij"), ("100", "10"), ("कि", "कु"), ("&", "-")],
)
def test_numbers_vowels_and_signs_for_words_stay_apart(first, second):
    assert not agree(first, second, DEFAULT_RULES)


def test_the_editors_rules_are_plain_text():
    assert agree("Aeternus", "eternus", ["case"], [("ae", "e")])
    assert not agree("Aeternus", "eternus", [], [("ae", "e")])
    assert agree("a.c", r"a\1c", [], [(".", r"\1")])


def test_significant_places_and_codes_are_left_alone():
    texts = collation(A="Deus Lux", B="deus lux")
    levelled = normalise(replace(texts, significant=frozenset({1})), DEFAULT_RULES).collation
    assert [levelled.text(0), levelled.text(1)] == ["deus Lux", "deus lux"]
    assert normalise(replace(texts, coded=True), DEFAULT_RULES).collation.text(0) == "Deus Lux"


def test_a_habit_is_learnt_and_a_slip_is_not():
    words = random_words(300)
    habitual = [word.replace("c", "k") for word in words]
    slipping = [
        "vwxyzj"[place // 50] + word if place % 50 == 0 else word
        for place, word in enumerate(words)
    ]
    texts = Collation.from_texts("ABCD", [words, words, habitual, slipping])
    result = normalise(texts, ["habits"])
    (habit,) = result.habits
    assert (habit.usual, habit.variant) == ("c", "k")
    assert habit.count == pytest.approx(sum("c" in word for word in words), abs=3)
    assert habit.example[0].replace("c", "k") == habit.example[1]
    assert [result.collation.text(w).split() for w in (2, 3)] == [words, slipping]


def test_no_habit_is_found_in_scribes_who_have_none():
    for seed in range(3):
        assert not normalise(simulate(Scenario(habits=0, seed=seed)).collation, ["habits"]).habits


def test_the_order_of_columns_plays_no_part():
    texts = simulate(Scenario(10, 400, habits=4)).collation
    order = np.random.default_rng(0).permutation(10)
    first, second = (normalise(c, DEFAULT_RULES) for c in (texts, texts.select(order)))
    assert first.habits and first.habits == second.habits
    assert first.collation.select(order).checksum == second.collation.checksum


@pytest.mark.parametrize("texts", [[], [[]], [[Gap.LACUNA], [Gap.OMISSION]]])
def test_a_collation_without_words_passes_through(texts):
    empty = Collation.from_texts("AB"[: len(texts)], texts)
    for table in empty, empty.select([]):
        assert np.array_equal(normalise(table, DEFAULT_RULES).collation.cells, table.cells)


def test_an_unknown_rule_is_refused():
    with pytest.raises(StemmaError, match="no rule"):
        normalise(collation(A="a"), ["spelling"])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("الحيـــاة", "الحياة"),
        ("ſein", "sein"),
        ("εἶδον", "ἴδον"),
        ("καὶ", "κε"),
        ("λοιπὸν", "λυπων"),
        ("ἐστὶν", "ἐστι"),
        ("dharmmaḥ", "dharmaḥ"),
        ("agníḥ", "agniḥ"),
    ],
)
def test_each_script_has_its_own_spelling(first, second):
    assert agree(first, second, DEFAULT_RULES)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("bāla", "bala"),
        ("bAla", "bala"),
        ("kaTa", "kata"),
        ("śaraḥ", "saraḥ"),
        ("dattaḥ", "dataḥ"),
        ("ḥtp", "htp"),
        ("ka.ta", "kata"),
        ("तत", "त"),
        ("ἡμῶν", "ὑμῶν"),
        ("οὐ", "ὁ"),
        ("τὴν", "τῇ"),
    ],
)
def test_each_script_has_its_own_letters(first, second):
    assert not agree(first, second, DEFAULT_RULES)


def test_no_letters_of_the_sanskrit_sample_are_merged(shared):
    texts = read_source([shared / "samples/sanskrit_alignment.nex"]).collation
    levelled = normalise(texts, DEFAULT_RULES).collation
    for before, after in zip(texts.cells.T.tolist(), levelled.cells.T.tolist(), strict=True):
        pairs = {
            (texts.words[old], new) for old, new in zip(before, after, strict=True) if old >= 0
        }
        assert len({(word.lower(), new) for word, new in pairs}) == len(pairs)


def divided(*rows, significant=()):
    texts = Collation.from_texts("ABCD"[: len(rows)], [row.split("|") for row in rows])
    texts = replace(texts, significant=frozenset(significant))
    levelled = normalise(texts, DEFAULT_RULES).collation
    return ["|".join([*levelled.words, "?", ""][code] for code in row) for row in levelled.cells]


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("in|principio", "inprincipio|"),
        ("in|principio", "|Inprincipio"),
        ("in|principio", "in principio|"),
        ("|inprincipio", "in|principio"),
        ("inprincipio", "in principio"),
        ("an|apron", "a|napron"),
        ("et|toutes", "|ettoutes"),
        ("none|the||les", "||nonetheles|"),
    ],
)
def test_word_division_is_spelling(usual, other):
    assert divided(usual, other, usual) == [usual] * 3
    assert len(set(divided(usual, other, other, usual))) == 1


def test_a_joined_word_keeps_its_own_letters():
    assert divided("in|principio", "in|principio", "|inprincipia")[2] == "in|principia"
    assert divided("inprincipio|", "inprincipio|", "in|principia")[2] == "inprincipia|"


@pytest.mark.parametrize("other", ["|principio", "|principia", "principio|in", "in|"])
def test_an_omission_or_transposition_is_no_word_division(other):
    assert divided("in|principio", "in|principio", other)[2] == other


def test_a_significant_division_stays():
    assert divided("in|tende", "in|tende", "|intende", significant=[1])[2] == "|intende"
