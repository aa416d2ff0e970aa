"""The root and the descripti, on traditions where each kind of evidence alone must decide."""

from dataclasses import replace

import numpy as np
import pytest

from stemmagui.methods.stemma import constants, inference
from stemmagui.methods.stemma.characters import characters_of
from stemmagui.methods.stemma.exemplars import Chronology
from stemmagui.methods.stemma.maas import mended_by_all
from stemmagui.methods.stemma.points import Points
from stemmagui.methods.stemma.root_evidence import from_depths, from_sorts
from stemmagui.model.catalogue import Date, Record
from stemmagui.model.collation import Collation
from stemmagui.model.root_choice import RootChoice
from stemmagui.model.stemma import Stemma
from stemmagui.model.verdicts import Verdict
from stemmagui.runtime.job import Job
from tests.methods.families import copied, extant, inferred
from tests.traditions import collation

LOPSIDED = "o>A o>p p>B p>q q>C q>r r>D r>s s>E s>F"
CHAIN = "O>A A>B B>C C>D D>E"


def lopsided():
    texts = copied(LOPSIDED.replace("o>", "O>"))
    return texts.pop("O"), texts


def sides(stemma):
    return {"".join(sorted(stemma.groups[name])) for name in stemma.children[stemma.tops[0]]}


def dated(sigla, kind="print"):
    years = range(1600, 1900, 20)
    return {w: Record(Date(year, year), kind) for w, year in zip(sigla, years, strict=False)}


def descent(stemma):
    return {f"{link.exemplar}>{link.copy}" for link in stemma.descent}


def test_witnesses_that_lie_equally_deep_put_the_root_between_them():
    texts = copied("O>a a>b b>c c>A c>B O>d d>e e>f f>C f>D")
    del texts["O"]
    result = inferred(extant(texts))
    assert sides(result.stemma) == {"AB", "CD"} and "depth" in result.claims.rooting.grounds


def test_the_editor_s_text_roots_a_lopsided_stemma():
    original, texts = lopsided()
    result = inferred(extant(texts), edition=Collation.from_texts(["ed."], [original]))
    assert sides(result.stemma) == {"A", "BCDEF"}
    assert next(iter(result.claims.rooting.grounds)) == "edition"


def test_omissions_give_the_direction():
    original, texts = lopsided()
    for text in texts.values():
        text[:] = [
            word if word == right else "" for word, right in zip(text, original, strict=True)
        ]
    rooting = inferred(extant(texts)).claims.rooting
    plain = inferred(extant(lopsided()[1])).claims.rooting
    assert rooting.grounds["omissions"] > 1.5 and "omissions" not in plain.grounds


def test_changes_that_run_the_same_way_on_every_branch_give_the_direction():
    """The branches to single witnesses, whose direction is plain, show it for the inner ones."""
    points = Points(Stemma.from_parents(tuple("ABCDE"), [7, 7, 6, 5, 5, 6, 7, -1]))
    sorts, inner = np.tile(np.arange(1, 13), 7), np.flatnonzero(points.below.sum(axis=1) > 1)[1:]
    changes = np.repeat(np.eye(8, dtype=np.int8)[:, 1:], 12, axis=1)
    passed = np.isin(np.arange(8), inner) / 2
    for way in 1, -1:
        changes[inner] = way * np.abs(changes[inner])
        table = from_sorts(points, changes, sorts, passed)
        assert (way * np.diff(table[[0, *inner], -1]) < -2).all()


def test_answering_the_questions_finds_the_root_and_samples_only_once(monkeypatch):
    original, texts = lopsided()
    table, verdicts = extant(texts), ()
    result = inferred(table)
    monkeypatch.setattr(inference, "sample", None)
    assert result.claims.rooting.probability < 60
    for _ in range(10):
        for question in result.claims.rooting.questions[:1]:
            assert len({texts[side[0]][question.start] for side in question.sides}) == 2
            verdicts += (Verdict(question.start, original[question.start], True),)
        result = inferred(table, verdicts=verdicts)
    assert sides(result.stemma) == {"A", "BCDEF"} and result.claims.rooting.probability > 80


def test_errors_tell_as_much_as_originals():
    original, texts = lopsided()
    wrong = [
        [Verdict(p, w, False) for p, w in enumerate(texts[siglum]) if w != original[p]]
        for siglum in "Ap"
    ]
    result = inferred(extant(texts), verdicts=(*wrong[0][:3], *wrong[1][:3]))
    assert sides(result.stemma) == {"A", "BCDEF"}


def test_the_root_and_its_rivals_share_the_probability():
    result = inferred(extant(lopsided()[1]))
    rooting = result.claims.rooting
    assert 85 < rooting.probability + sum(r.probability for r in rooting.rivals) < 100.001
    assert all(rival.copy in result.stemma.copies for rival in rooting.rivals)


@pytest.mark.parametrize("order", ["OABCDE", "EDCBAO"])
def test_dates_turn_a_chain_of_prints(order):
    result = inferred(extant(copied(CHAIN)), catalogue=dated(order))
    assert descent(result.stemma) >= {f"{order[i]}>{order[i + 1]}" for i in range(1, 5)}
    assert result.claims.rooting.grounds["dates"] > 10


def test_without_dates_the_middle_of_a_chain_is_left_open_and_listed():
    result = inferred(extant(copied(CHAIN)))
    chances = {(d.exemplar, d.copy): d.probability for d in result.claims.descripti}
    assert min(result.claims.rooting.probability, *chances.values()) < 60
    for link in result.stemma.descent:
        if (link.exemplar, link.copy) in chances:
            assert chances[link.exemplar, link.copy] >= 100 * constants.DRAWN_EXEMPLAR


def test_the_editor_s_own_root_stands_against_the_dates():
    table = extant(copied(CHAIN))
    choice = RootChoice.at(inferred(table).stemma, "E", True)
    result = inferred(table, catalogue=dated("OABCDE"), archetype=choice)
    assert result.stemma.tops == ("E",) and result.claims.rooting.probability == pytest.approx(100)


def test_an_exemplar_that_the_editor_makes_the_archetype_has_its_copies_directly_below():
    table = extant(copied(CHAIN))
    found = inferred(table, archetype=RootChoice.at(inferred(table).stemma, "B", True)).stemma
    assert descent(found) == {"B>A", "A>O", "B>C", "C>D", "D>E"}


@pytest.mark.parametrize(
    "record", [Record(Date(1800, 1800)), Record(kind="quotation"), Record(kind="version")]
)
def test_no_exemplar_is_later_than_its_copy_or_of_a_kind_that_is_not_copied(record):
    table, catalogue = extant(copied()), dated("OABCDEFGH", "manuscript")
    assert "A>C" in descent(inferred(table, catalogue=catalogue).stemma)
    assert not inferred(table, catalogue=catalogue | {"A": record}).stemma.children["A"]


@pytest.mark.parametrize(
    ("exemplar", "copy", "odds"),
    [
        (Record(Date(1101, 1200)), Record(Date(1301, 1400)), 2),
        (Record(Date(1101, 1200)), Record(Date(1001, 1100)), 0),
        (Record(Date(1101, 1200)), Record(Date(1101, 1200)), 1),
        (Record(Date(1817, 1817)), Record(Date(1816, 1816)), 0.5),
        (Record(Date(1101, 1200)), Record(), 1),
        (Record(kind="version"), Record(kind="version"), 1),
    ],
)
def test_the_odds_that_dates_give_an_exemplar(exemplar, copy, odds):
    assert Chronology([exemplar, copy]).odds(0, np.array([[0, 1]])) == pytest.approx(
        [odds], abs=0.04
    )


def test_a_descriptus_has_its_readings_for_and_against():
    texts = copied()
    errors = [place for place, word in enumerate(texts["A"]) if word != texts["O"][place]]
    for copy in "CD":
        texts[copy][errors[0]] = texts["O"][errors[0]]
    claims = inferred(extant(texts), catalogue=dated("OABCDEFGH")).claims.descripti
    (claim,) = (d for d in claims if (d.exemplar, d.copy) == ("A", "C"))
    assert claim.probability > 80 and claim.mended == (errors[0],)
    assert len(claim.shared) > 20 and set(claim.shared) <= set(errors[1:])


def test_a_witness_with_as_many_errors_of_its_own_as_a_careful_scribe_is_no_exemplar():
    """However long its sister's branch, and that which they share."""
    texts = copied("O>a a>b b>c c>U c>d d>e e>f f>M O>g g>h h>S g>i i>j j>k k>T j>l l>V")
    del texts["O"]
    found = inferred(extant(texts)).stemma
    assert not any(found.children[siglum] for siglum in found.witnesses)


def test_the_likelihood_of_depths_is_that_of_least_squares_from_each_point():
    lengths = np.array([3.0, 9, 4, 7, 2, 5, 6, np.nan])
    stemma = Stemma.from_parents(tuple("ABCDE"), [5, 5, 6, 6, 7, 7, 7, -1], None, lengths)
    points, (along, own, _) = Points(stemma), constants.DEPTH_VARIANCE
    found = from_depths(points, np.zeros(5), np.ones(5), None)
    scaled = lengths[:-1] ** constants.DEPTH_POWER
    links = zip(stemma.descent, scaled / scaled.mean(), strict=True)
    stemma = replace(stemma, descent=tuple(replace(link, length=t) for link, t in links))
    for name in stemma.link_above:
        hung = stemma.rooted_at(name, on_branch=True)
        below = np.array([[w in hung.groups[link.copy] for w in "ABCDE"] for link in hung.descent])
        t = np.array([link.length for link in hung.descent])
        whiten = np.linalg.inv(np.linalg.cholesky((below.T * t * along) @ below + own * np.eye(5)))
        (squares,) = np.linalg.lstsq(whiten @ np.ones((5, 1)), whiten @ (t @ below))[1]
        expected = -constants.DEPTH_WEIGHT * 2 * np.log1p(squares)
        assert found[points.row[name], 2] == pytest.approx(expected)


def test_a_reading_that_every_one_of_many_copies_would_have_to_mend_counts_for_more():
    table = collation(A="rosa | alba | lux", B="nox | nigra | lux", C="nox | nigra | dies")
    characters = characters_of(table, table, Job())
    one, five = (mended_by_all(np.full(3, 0.5), characters, np.full(3, k))[0] for k in (1, 5))
    assert one == 0.5 and five < 0.15


def test_the_api_names_the_claims_as_the_command_line_does():
    result = inferred(extant(copied()), catalogue=dated("OABCDEFGH"))
    assert 50 < result.root_probability <= 100 and "dates" in result.root_grounds
    assert ("A", "C") in {(claim.exemplar, claim.copy) for claim in result.descripti}
    assert inferred(extant(copied()), "nj").root_probability is None
