from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stemmagui.comparison.differences import Claim, compare
from stemmagui.model.errors import StemmaError
from stemmagui.readings.apparatus import Apparatus
from stemmagui.readings.evidence import evidence, singular_readings
from stemmagui.readings.searching import find
from tests.letters import collation_of, stemma_of

SIGLA = "ABCDEF"


def places(findings):
    return [place for finding in findings for place in finding.places]


@settings(max_examples=200)
@given(
    st.lists(st.text("xxyz-?", min_size=8, max_size=8), min_size=6, max_size=6),
    st.sets(st.sampled_from(SIGLA)),
)
def test_agrees_with_the_definitions(rows, group):
    texts = dict(zip(SIGLA, rows, strict=True))
    supporting, conflicting = [], []
    for place in range(8):
        members = [t[place] for w, t in texts.items() if w in group and t[place] != "?"]
        others = [t[place] for w, t in texts.items() if w not in group and t[place] != "?"]
        if len(members) >= 2 and len(set(members)) == 1 and members[0] not in others:
            supporting.append(place)
        if len(set(members) & set(others)) > 1:
            conflicting.append(place)
    found = evidence(collation_of(**texts), group)
    assert sorted(places(found.supporting)) == supporting
    assert sorted(places(found.conflicting)) == conflicting


@settings(max_examples=300)
@given(
    st.lists(st.text("xxxyz-?", min_size=8, max_size=8), min_size=6, max_size=6),
    st.text("ggo.", min_size=6, max_size=6),
    st.sampled_from([51, 66, 75, 100]),
    st.sampled_from([0, 10, 34, 49]),
)
def test_any_sets_agree_with_the_definitions(rows, sides, most, few):
    texts = dict(zip(SIGLA, rows, strict=True))
    group, against = ([w for w, s in zip(SIGLA, sides, strict=True) if s == k] for k in "go")
    supporting, characteristic = [], []
    for place in range(8):
        members, others = (
            [texts[w][place] for w in side if texts[w][place] != "?"] for side in (group, against)
        )
        for reading in set(members):
            inside, outside = members.count(reading), others.count(reading)
            if others and inside >= min(2, len(group)):
                supporting += [place] * (inside == len(members) and not outside)
                if 100 * inside / len(members) >= most and 100 * outside / len(others) <= few:
                    characteristic.append(place)
    found = evidence(collation_of(**texts), group, against, most, few)
    assert sorted(places(found.supporting)) == supporting
    assert sorted(places(found.characteristic)) == characteristic


@given(st.lists(st.text("xxyz-?", min_size=8, max_size=8), min_size=4, max_size=4))
def test_singular_readings_agree_with_the_definition(rows):
    expected = [
        place
        for place, (own, *others) in enumerate(zip(*rows, strict=True))
        if own != "?" and own not in others and set(others) != {"?"}
    ]
    found = singular_readings(collation_of(**dict(zip(SIGLA, rows, strict=False))), "A")
    assert sorted(places(found)) == expected


def test_singular_readings_on_both_sides_do_not_count_against_a_group():
    collation = collation_of(M="ax", U="by", S="cx", T="by", V="dz")
    assert places(evidence(collation, "MU").conflicting) == [1]


def test_nobody_is_on_both_sides():
    with pytest.raises(StemmaError, match="B cannot be both"):
        evidence(collation_of(A="x", B="y"), "AB", "B")


def test_the_strongest_come_first_and_a_skipped_passage_is_one_finding():
    collation = collation_of(
        A="lux et - - - in tenebris et nox",
        B="lux et - - - in tenebris et nox",
        C="lex et verbum caro factum in latebris et ?",
        D="lex et verbum caro factum in latebris et ?",
    )
    found = evidence(collation, "AB").supporting
    assert [finding.places for finding in found] == [
        range(2, 5),
        range(6, 7),
        range(1),
        range(8, 9),
    ]
    assert found[-1].strength == 0
    assert places(evidence(replace(collation, significant=frozenset([0])), "AB").supporting)[0] == 0


def test_an_unknown_siglum_is_named():
    with pytest.raises(StemmaError, match="no witness called a"):
        evidence(collation_of(A="x", B="y"), ["a", "B"])


def test_entries_are_in_the_scribes_words():
    spelt = collation_of(
        A="in Principio erat uerbum et verbum erat",
        B="in Principio erat verbum et verbum erat",
        C="in principio erat verbum ? ? ?",
        D="in - - - - - -",
    )
    apparatus = Apparatus(spelt.respelt(lambda word: word.lower().replace("v", "u")), spelt)
    assert apparatus.entry(range(1, 2)) == "2 Principio] A B C : om. D"
    assert apparatus.entry(range(1, 7)) == "2–7 Principio erat … verbum erat] A B : om. D"
    assert apparatus.readings(3)[0].spellings == {"uerbum", "verbum"}
    assert apparatus.context(range(3, 4), "A") == ("in Principio erat", "et verbum erat")


def test_a_comparison_tells_contradicted_groups_from_those_left_open():
    first = stemma_of("ab bA bB ac cC cD aE aF aG", "AE")
    second = stemma_of("ab bA bC aB aD aE EF aZ")
    found = compare(first, second)
    assert found.first.groups == (Claim(frozenset("AB"), True), Claim(frozenset("CD"), True))
    assert found.second.groups == (Claim(frozenset("AC"), True), Claim(frozenset("EF"), False))
    assert (found.first.witnesses, found.second.witnesses) == ({"G"}, {"Z"})
    assert (found.first.ancestors, found.second.ancestors) == ((), ("E",))
    assert found.first.contamination == (({"A"}, {"E"}),)


@pytest.mark.parametrize("top", "abcABE")
def test_stemmata_that_differ_in_their_top_alone_do_not_differ(top):
    stemma = stemma_of("ab bA bB ac cC cD aE")
    found = compare(stemma, stemma.hung_from(top))
    assert found.shared == ({"A", "B"}, {"C", "D"})
    assert found.first == found.second
    assert not found.first.groups


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("ΛΟΓΟΣ", [[1, 0]]),
        ("verb", [[3, 1]]),
        ("erat uerbum", [[0, 1]]),
        ("3", [[2, 0]]),
        (" ", []),
    ],
)
def test_search_ignores_case_and_accents_and_runs_over_gaps(query, expected):
    collation = collation_of(A="ὁ λόγος ἦν ?", B="erat - - Verbum")
    assert find(collation, query).tolist() == expected


def test_hebrew_words_and_sigla_keep_their_order_in_an_entry():
    texts = collation_of(**{"א": "אב גד", "33": "אב גד", "B": "אב word"})
    entry = Apparatus(texts, texts).entry(range(1, 2))
    assert entry.replace("\u200e", "|") == "2 |גד|] 33 |א| : word B"
