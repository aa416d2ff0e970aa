from dataclasses import replace

from stemmagui.model.source import Source
from stemmagui.model.stemma import Link
from stemmagui.model.verdicts import Verdict
from stemmagui.project.judgements import Decision
from stemmagui.project.reloading import reloaded
from stemmagui.project.state import Project
from tests.letters import collation_of, stemma_of, texts_of
from tests.traditions import random_words

TEXTS = {"A": "abcdefgh", "B": "a-cdxfgh", "C": "abcdxf-h", "D": "abcdefgh"}


def edited():
    project = Project(Source("old", collation_of(**TEXTS))).with_excluded("D")
    for decision in (
        Decision("lacuna", 1, 2, ("B",)),
        Decision("exclude", 2, 4),
        Decision("same", 4, 5, readings=("e", "x")),
        Decision("left", 7, 8, ("C",)),
        Decision("split", 5, 6, ("A",)),
        Decision("exclude", 6, 7, ("A/2",)),
    ):
        project = project.with_decision(decision)
    draft = replace(stemma_of("aA aB aC"), contamination=(Link("A", "B", stretches=((2, 5),)),))
    return replace(project.with_verdict(Verdict(4, "x", False)), draft=draft)


def test_an_unchanged_file_keeps_everything():
    project, source = edited(), Source("new", collation_of(**TEXTS))
    assert reloaded(project, source) == (replace(project, source=source), [])


def test_decisions_follow_their_words_when_rows_and_witnesses_are_added():
    texts = {siglum: "tu" + text for siglum, text in reversed(TEXTS.items())}
    before = edited()
    after, dropped = reloaded(before, Source("new", collation_of(**texts, E="zzzzzzzzzz")))
    assert dropped == []
    assert after.judgements.decisions == tuple(
        replace(d, start=d.start + 2, stop=d.stop + 2) for d in before.judgements.decisions
    )
    assert after.verdicts == (Verdict(6, "x", False),)
    assert after.draft.contamination[0].stretches == ((4, 7),)


def test_what_no_longer_applies_is_listed_with_the_reason():
    # D and the second row are gone, x is now y, and C has been mended in the file itself.
    source = Source("new", collation_of(A="acdefgh", B="acdyfgh", C="acdyfh-"))
    after, dropped = reloaded(edited(), source)
    assert [decision.kind for decision in after.judgements.decisions] == [
        "exclude",
        "split",
        "exclude",
    ]
    assert dropped == [
        "the gaps of B at 2 are lacunae: its places are no longer in the file as they were",
        "“e” and “x” are the same reading at 5: no witness has that reading there now",
        "the words of C at 8 are shifted one place back: these cells have changed in the file",
        "D is left out: the witness is no longer in the file",
        "“x” at 5 is an error: no witness has that reading there now",
    ]


def test_another_text_altogether_keeps_no_decision_on_places():
    after, dropped = reloaded(
        edited(), Source("new", collation_of(**dict.fromkeys("ABCD", "mnopqrst")))
    )
    assert (after.judgements.decisions, after.verdicts, len(dropped)) == ((), (), 7)


def test_a_variant_is_found_again_between_two_changed_places():
    project = Project(Source("old", collation_of(**TEXTS)))
    project = project.with_decision(Decision("trivial", 4, 5))
    texts = {siglum: f"{text[:3]}y{text[4]}z{text[6:]}" for siglum, text in TEXTS.items()}
    after, dropped = reloaded(project, Source("new", collation_of(**texts)))
    assert (after.judgements, dropped) == (project.judgements, [])


def test_the_editors_text_is_aligned_anew_or_else_named():
    words = random_words(30)
    text, longer = " ".join(words), " ".join(["prooemium", "novum", *words])
    own = " ".join([*words[:9], "coniectura", *words[10:20], *"?" * 10])
    project = Project(Source("old", collation_of(A=text, B=text)), edition=collation_of(Mine=own))
    after, dropped = reloaded(project, Source("new", collation_of(A=longer, B=longer)))
    assert (texts_of(after.judged().edition)["Mine"].split()[2:], dropped) == (own.split(), [])
    other = " ".join(random_words(30, seed=1, letters="αβγδεζ"))
    after, dropped = reloaded(project, Source("new", collation_of(A=other, B=other)))
    assert after.edition is None and dropped[0].startswith("the editor’s text is “Mine”")
