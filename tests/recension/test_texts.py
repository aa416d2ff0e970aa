from dataclasses import replace

import numpy as np
import pytest

from stemmagui.api.editions import edition_of
from stemmagui.api.readings import apparatus_of, binding_verdicts
from stemmagui.model.choices import TextChoice
from stemmagui.model.collation import Collation
from stemmagui.model.errors import StemmaError
from stemmagui.model.letters import lettered
from stemmagui.model.source import Source
from stemmagui.model.stemma import Link
from stemmagui.model.verdicts import Verdict
from stemmagui.project.judgements import Decision
from stemmagui.project.ledger import ledger, withdrawn
from stemmagui.project.reloading import reloaded
from stemmagui.project.state import Project
from stemmagui.project.storage import load_project, project_bytes
from stemmagui.recension.proof import Proof
from stemmagui.recension.wording import edited, running_text
from stemmagui.report.html import report_bytes
from stemmagui.runtime.job import Job
from stemmagui.simulation import Scenario, simulate
from tests.recension.traditions import project, recension, stemma


def tied():
    return project(A="lux est", B="lux est", C="nox est", D="nox est")


def opening(project, places):
    found = recension(project)
    return running_text(found, found.archetype, range(places))


def test_the_stemma_outweighs_the_majority():
    links = "o>A o>B o>x x>C x>D x>E"
    found = recension(project(links, A="lux", B="lux", C="nox", D="nox", E="nox"))
    assert (found.archetype.readings[0], found.copy("α").readings[0]) == ("lux", "nox")
    assert found.archetype.certainty[0] > 80
    assert not found.undecided


def test_a_tie_is_a_tie_until_the_editor_speaks():
    found = recension(tied())
    assert found.undecided == (range(1),)
    assert found.archetype.certainty[0] == pytest.approx(50, abs=6)
    for word in "lux", "nox":
        chosen = recension(tied().with_choice(TextChoice(0, 1, "reading", (word,))))
        assert (chosen.archetype.readings[0], chosen.archetype.certainty[0]) == (word, 100)
        assert (chosen.copy("α").readings[0], chosen.copy("β").readings[0]) == ("lux", "nox")
        assert not chosen.undecided


@pytest.mark.parametrize(("reading", "original"), [("lux", False), ("nox", True)])
def test_a_verdict_binds_against_every_other_witness_and_an_earlier_choice(reading, original):
    held = project(A="lux", B="lux", C="lux", D="nox")
    held = held.with_choice(TextChoice(0, 1, "reading", ("lux",)))
    held = held.with_verdict(Verdict(0, reading, original))
    assert recension(held).archetype.readings[0] == "nox"
    assert recension(held).entry(range(1)) == "1 nox] D : lux A B C"
    assert "lux]" not in report_bytes(held, None).decode()


def test_an_error_in_all_witnesses_is_a_crux_until_it_is_mended():
    held = project(A="lux est", B="lux est", C="lux est", D="lux est")
    held = held.with_verdict(Verdict(0, "lux", original=False))
    assert (opening(held, 2), recension(held).undecided) == ("†lux† est", (range(1),))
    assert "]" not in recension(held).entry(range(1))
    assert [f.places for f in Proof(recension(held), Job()).of("o").conjunctive] == [range(1)]
    mended = held.with_choice(TextChoice(0, 1, "conjecture", text="dux"))
    assert (opening(mended, 2), recension(mended).undecided) == ("dux est", ())
    assert edited(recension(mended)).readings[0] == "dux"
    assert recension(mended).archetype.readings[0] == "lux"


@pytest.mark.parametrize(
    "decision", [Decision("trivial", 0, 1), Decision("same", 0, 1, (), ("lux", "nox"))]
)
def test_an_error_later_found_trivial_does_not_condemn_the_right_reading(decision):
    held = project(A="lux", B="lux", C="lux", D="nox").with_verdict(Verdict(0, "nox", False))
    held = held.with_decision(decision)
    apparatus = apparatus_of(held)
    [reading] = apparatus.readings(0)
    assert not apparatus.verdict_on(reading, range(1), binding_verdicts(held, range(1)))
    assert opening(held, 1) == "lux"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("baba et sol -", "- et sol baba"),
        ("lux et sol est", "sol et lux est"),
        ("a b c d", "a - - -"),
    ],
)
def test_a_passage_stands_or_falls_as_one(one, other):
    held = project(A=one, B=one, C=other, D=other)
    versions = [" ".join(text.replace("-", "").split()) for text in (one, other)]
    assert opening(held, 4) in versions
    [passage] = recension(held).undecided
    for text, version in zip((one, other), versions, strict=True):
        word = text.split()[passage.start].strip("-")
        assert opening(held.with_verdict(Verdict(passage.start, word, True)), 4) == version


def test_a_second_exemplar_is_followed_where_it_was_used():
    texts = {"A": "lux sol", "B": "lux sol", "C": "nox via", "D": "nox via", "E": "? ?"}
    second = (Link("y", "E", stretches=((1, 2),)),)
    text = recension(project("o>x o>y x>A x>B x>E y>C y>D", second, **texts)).copy("E")
    assert (text.readings[:2], text.restored[:3].tolist()) == (("lux", "via"), [True, True, False])


def test_a_lacuna_is_restored_marked_and_not_fed_back():
    held = project(A="lux ? ? ?", B="lux sol - ?", C="nox via et ?", D="nox via et ?")
    before = held.judged().collation.checksum
    found = recension(held)
    text = found.copy("A")
    assert running_text(found, text, range(5)) == "lux ⟨sol⟩ […] bab"
    assert (text.certainty[0], text.certainty[3]) == (100, 0)
    assert 50 < text.certainty[1] < 100
    assert held.judged().collation.checksum == before


def test_a_place_left_out_of_the_analysis_keeps_its_words():
    held = project(A="lux", B="lux", C="lux", D="nox").with_decision(Decision("exclude", 0, 1))
    assert opening(held, 1) == "lux"
    assert recension(held).copy("D").readings[0] == "nox"


@pytest.mark.parametrize("links", ["x>A x>B y>C y>D", "A>B A>C C>D", "o>A o>B o>Z", "o>x x>y y>A"])
def test_any_drawing_gives_a_text(links):
    found = recension(project(links, A="lux", B="lux", C="lux", D="nox"))
    assert found.archetype.readings[0] == "lux"
    proof = Proof(found, Job())
    for name in found.stemma.copies:
        assert np.isfinite(found.copy(name).certainty).all()
        assert proof.of(name).copy == name
    with pytest.raises(StemmaError, match="no copy called Q"):
        found.copy("Q")


def test_the_archetype_is_better_than_the_majority_and_knows_how_good_it_is():
    ours = majority = expected = 0
    for seed in range(12):
        tradition = simulate(Scenario(16, 600, seed=seed))
        collation = tradition.collation
        text = recension(Project(Source("", collation), draft=tradition.stemma)).archetype
        words = np.array([*collation.words, "", "", ""], object)
        for place, true in enumerate(tradition.archetype):
            column = list(words[collation.cells[collation.attested[:, place], place]])
            majority += max(column, key=column.count) != true
            ours += text.readings[place] != true
        expected += np.sum(1 - text.certainty / 100)
    assert ours <= majority / 2
    assert expected / 3 < ours < expected * 2


def test_the_order_of_the_columns_plays_no_part():
    tradition = simulate(Scenario(9, 300, seed=3))
    texts = [
        recension(Project(Source("", collation), draft=tradition.stemma)).archetype.readings
        for collation in (tradition.collation, tradition.collation.select(range(8, -1, -1)))
    ]
    assert texts[0] == texts[1]


def test_letters_go_from_the_top_down_and_avoid_those_in_use():
    drawn = stemma("o>x o>w w>y x>A x>z z>B z>E y>C y>D")
    labels = lettered(replace(drawn, lost={**drawn.lost, "y": "α"})).lost
    assert labels == {"o": "ω", "w": "", "x": "β", "y": "α", "z": "γ"}


def test_the_proof_sorts_the_errors():
    links = "o>x o>C o>D x>A x>B B>E"
    good = "dominus a nobis b lux c est d via e"
    held = project(
        links,
        A="dominos a - b lux c est d via e",
        B="dominos a - b nox c erat d via e",
        E="dominos a - b nox c est d pes e",
        C=good,
        D=good,
    )
    proof = Proof(recension(held), Job())

    def places(findings):
        return sorted(finding.places.start for finding in findings)

    assert (places(proof.of("x").conjunctive), places(proof.of("x").separative)) == ([0, 2], [2])
    assert places(proof.of("E").singular) == [8]
    case = proof.of("E").elimination
    assert (case.exemplar, places(case.shared), places(case.mended)) == ("B", [4], [6])
    assert proof.of("A").elimination is None


def test_a_tie_proves_neither_branch():
    proof = Proof(recension(tied()), Job())
    assert not proof.of("x").conjunctive + proof.of("y").conjunctive
    proof = Proof(recension(tied().with_verdict(Verdict(0, "nox", False))), Job())
    assert (len(proof.of("x").conjunctive), len(proof.of("y").conjunctive)) == (0, 1)


def test_a_later_choice_leaves_the_rest_of_an_earlier_one():
    held = tied().with_choice(TextChoice(0, 3, "reading", ("nox", "est", "bab")))
    held = held.with_choice(TextChoice(0, 1, "note", text="sic"))
    held = held.with_choice(TextChoice(1, 2, "reading", ("est",)))
    held = held.with_choice(TextChoice(0, 2, "crux"))
    assert opening(held, 3) == "†nox est† bab"
    assert len(held.choices) == 5


def test_choices_are_saved_withdrawn_and_carried_over_a_reload(tmp_path):
    held = replace(tied(), eliminated=frozenset("BD"))
    held = held.with_choice(TextChoice(0, 1, "reading", ("nox",)))
    held = held.with_choice(TextChoice(3, 5, "conjecture", text="dux", author="Bentley"))
    assert held.judged_from[1:] == tied().judged_from[1:]
    (path := tmp_path / "p.stemma").write_bytes(project_bytes(held))
    saved = load_project(path).project
    assert (saved.choices, saved.eliminated) == (held.choices, held.eliminated)
    assert withdrawn(held, ledger(held)) == replace(tied(), source=held.source)

    rows = [["in", *held.source.collation.text(row).split()] for row in range(3)]
    fresh, dropped = reloaded(held, Source("Test", Collation.from_texts("ABC", rows)))
    assert [choice.places for choice in fresh.choices] == [range(1, 2), range(4, 6)]
    assert (fresh.eliminated, len(dropped)) == ({"B"}, 1)
    fresh, dropped = reloaded(held, Source("Test", Collation.from_texts("AB", rows[:2])))
    assert [choice.kind for choice in fresh.choices] == ["conjecture"]
    assert "“nox”" in dropped[0]


def test_a_choice_that_has_lost_its_witness_is_reported():
    held = project(A="lux", B="lux", C="lux", D="nox")
    held = held.with_choice(TextChoice(0, 1, "reading", ("nox",))).with_excluded("D")
    edition = edition_of(held, None, "", Job())
    assert edition.readings[0] == "lux"
    assert "you chose at 1" in str(*edition.notices)
