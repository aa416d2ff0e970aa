import re
from collections import defaultdict
from dataclasses import replace

import pytest

from stemmagui.model.choices import TextChoice
from stemmagui.model.collation import Collation
from stemmagui.typesetting.setting import typeset
from stemmagui.typesetting.style import FULL, ApparatusStyle
from stemmagui.typesetting.writing import edition_bytes
from tests.typesetting.editions import established, random_text


def entries(text, places=None, **style):
    return [str(n) for p in typeset(text, ApparatusStyle(**style), places) for n in p.notes]


@pytest.mark.parametrize(
    ("lemmata", "copy", "expected"),
    [
        ("a b c", "a x c", ["b] x B"]),
        ("a b c d", "a _ _ d", ["b c] om. B"]),
        ("a b c d e f g h", "a _ _ _ _ _ _ h", ["b … g] om. B"]),
        ("a _ _ b", "a x y b", ["a] x y add. B"]),
        ("_ a b", "x a b", ["a] x praem. B"]),
        ("a b c d", "a c b d", ["b c] transp. B"]),
        ("a b c d _", "_ b c d a", ["a b c d] a post d transp. B"]),
        ("a _ b", "_ a b", []),
        ("et a et", "et a ac", ["et] ac B"]),
        ("a b, c", "a x, c", ["b] x B"]),
        ("a b c d", "a ? ? d", ["b c] deest B"]),
    ],
)
def test_the_usual_terms(lemmata, copy, expected):
    assert entries(established(lemmata, A=lemmata, B=copy)) == expected


def test_a_lemma_that_recurs_under_its_locus_is_numbered():
    text = established("et a et", ["1"] * 3, A="et a et", B="et a ac")
    assert entries(text) == ["et²] ac B"]


def test_a_long_lacuna_is_reported_at_its_ends_and_on_every_screen():
    words = " ".join("abcdefghijklmnopqrstuvwxyz")
    text = established(words, A=words, B="a " + "? " * 23 + "y z")
    assert entries(text) == ["b] hinc deest B", "y] hinc adest B"]
    assert entries(text, range(4, 20)) == ["e] adhuc deest B"]


def test_what_the_style_leaves_out():
    more = {"groups": {"β": "CD"}, "eliminated": {"E"}}
    rows = {"A": "a b c", "B": "A b z", "C": "a x c", "D": "a x c", "E": "a x y"}
    text = established("a b c", compared=str.lower, more=more, **rows)
    assert entries(text) == ["b] x β", "c] z B"]
    assert entries(text, singular=False, groups=False) == ["b] x C D"]
    assert entries(text, singular=False, positive=True) == ["b] A B : x β"]
    assert entries(text, spelling=True, eliminated=True) == ["a] A B", "b] x β E", "c] y E : z B"]


def test_corrections():
    layers = Collation.from_texts(["B (p.c.)"], ["ayc"])
    text = established("a b c", more={"layers": layers}, A="a b c", B="x b c")
    assert entries(text) == ["a] B(p.c.) : x B(a.c.)", "b] y B(p.c.)"]


def test_the_editors_choices():
    choices = [
        TextChoice(0, 2, "conjecture", text="ab", author="Madvig"),
        TextChoice(2, 3, "crux"),
        TextChoice(3, 4, "conjecture", text="x"),
        TextChoice(4, 5, "conjecture", author="Klotz"),
        TextChoice(5, 6, "note", text="cf. 3.1"),
    ]
    more = {"choices": choices, "ties": [range(6, 7)]}
    text = established("a b c _ d e f", more=more, A="a b c _ d e f", B="a b c _ d e g")
    assert " ".join(word.text for word in typeset(text, FULL)[0].words) == "ab †c† ⟨x⟩ [d] e f"
    assert entries(text) == [
        "ab] coni. Madvig : a b A B",
        "†c†] locus corruptus",
        "⟨x⟩] suppl. : om. A B",
        "d] secl. Klotz",
        "e] cf. 3.1",
        "f] A : g B : non liquet",
    ]


def test_chapters_and_sections_come_from_the_loci():
    text = established("a b c d e f g h", ["1.1"] * 3 + ["1.2"] * 3 + ["2.1"] * 2, A="a " * 8)
    found = [(p.number, [word.number for word in p.words]) for p in typeset(text, FULL)]
    assert found == [("1", ["1", "", "", "2", "", ""]), ("2", ["1", ""])]


def read_back(page):
    """Each witness's words, as a reader gets them from the plain text and nothing else."""
    groups = {a: b.split() for a, b in re.findall(r"(?m)^(\S+) +consensus codicum (.*)", page)}
    words, lines = [], []
    for line, said in re.findall(r"(?m)^ {0,4}(\d+)  (.*)", page):
        found = re.sub(r"\(\d+\) ", "", said).split()
        words, lines = words + found, lines + [int(line)] * len(found)
    changes, lost = [], defaultdict(set)
    for line, lemma, body in re.findall(r"(?m)^ {7}(\d+)\S* (.*?)\] (.*)", page):
        head, _, tail = lemma.partition(" … ")
        head, mark = re.fullmatch("(.*?)([⁰¹²³⁴⁵⁶⁷⁸⁹]*)", head).groups()
        head, tail = head.split(), tail.split()
        like = [i for i, n in enumerate(lines) if n == int(line) and words[i:][: len(head)] == head]
        assert bool(mark) == (len(like) > 1)
        start = like["¹²³⁴⁵⁶⁷⁸⁹".index(mark or "¹")]
        stop = start + len(head)
        if tail:
            stop = len(tail) + next(i for i in range(stop, 999) if words[i:][: len(tail)] == tail)
        for part in body.split(" : "):
            sigla = re.findall("[A-Gα-ω]", part)
            said = re.sub("[A-Gα-ω()]", "", part).split()
            for member, named in ((m, m == s) for s in sigla for m in groups.get(s, s)):
                if said[-1:] == ["adest"]:
                    lost[member] -= set(range(start, len(words)))
                elif said[-1:] == ["deest"]:
                    lost[member] |= set(range(start, len(words) if "hinc" in said else stop))
                elif said:
                    changes.append((member, named, start, stop, said))
    texts = {siglum: [[[], [word], []] for word in words] for siglum in "ABCDEFG"}
    for siglum, named, start, stop, said in changes:
        own, lemma = texts[siglum], words[start:stop]
        if not named and lost[siglum] >= set(range(start, stop)):
            continue
        if said[-1] in ("praem.", "add."):
            own[start][0 if said[-1] == "praem." else 2] += said[:-1]
            continue
        if said[-1] == "transp.":
            cut = {"post": len(said) - 3, "ante": 3 - len(said)}[said[-3]] if said[1:] else 1
            said = lemma[cut:] + lemma[:cut]
        for at in range(start, stop):
            own[at][1] = said if at == start and said != ["om."] else []
    return {
        siglum: [w for i, (a, b, c) in enumerate(own) for w in a + b * (i not in lost[siglum]) + c]
        for siglum, own in texts.items()
    }


@pytest.mark.parametrize("style", [FULL, replace(FULL, positive=False, groups=True)])
def test_a_reader_gets_every_witness_back(style):
    for seed in range(150):
        text = random_text(seed)
        spelt, found = text.apparatus.spelt, read_back(edition_bytes(text, style, ".txt").decode())
        assert found == {s: spelt.text(row).split() for row, s in enumerate(spelt.witnesses)}, seed
