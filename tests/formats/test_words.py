from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.formats.reading import read_source
from stemmagui.formats.transcriptions import collate
from stemmagui.model.collation import UNCERTAIN, Gap
from stemmagui.preparation.normalisation import normalise
from stemmagui.simulation import Scenario, simulate
from tests.formats.typists import LOSSLESS, LOSSY


def cells(collation, row):
    return [collation.cell(row, place) for place in range(collation.places)]


def retyped(lines, typist, share):
    random = np.random.default_rng(1)
    return collate(
        {
            siglum: typist(own, random) if random.random() < share else "\n".join(own)
            for siglum, own in lines.items()
        }
    )


@pytest.fixture(scope="module")
def simulated():
    made = simulate(Scenario(8, 500)).collation
    words = {siglum: made.text(row).split() for row, siglum in enumerate(made.witnesses)}
    lines = {s: [" ".join(w[at : at + 5]) for at in range(0, len(w), 5)] for s, w in words.items()}
    return lines, retyped(lines, None, 0)


@pytest.fixture(scope="module")
def heinrichi_texts(shared, heinrichi):
    files = {s: shared / f"data/heinrichi/texts/{s}.txt" for s in heinrichi.witnesses}
    lines = {
        siglum: [line.strip() for line in file.read_text("latin-1").split("\n") if line.strip()]
        for siglum, file in files.items()
    }
    return lines, retyped(lines, None, 0)


@pytest.mark.parametrize("share", [0.4, 1])
@pytest.mark.parametrize("way", LOSSLESS)
def test_however_it_is_typed_the_collation_is_the_same(simulated, way, share):
    lines, clean = simulated
    made = retyped(lines, LOSSLESS[way], share)
    assert [made.text(row) for row in range(8)] == [clean.text(row) for row in range(8)]


def differences(collation):
    """For each pair of witnesses, the share of their common places at which they differ."""
    states = normalise(collation, ["case", "punctuation"]).collation.states
    both = (states[:, None] >= 0) & (states >= 0)
    return (both & (states[:, None] != states)).sum(axis=2), both.sum(axis=2)


@pytest.mark.parametrize(
    "way",
    ["verse numbers", "lines and folios", "a recogniser's hyphens", "dotted letters", *LOSSY],
)
def test_typing_makes_no_witnesses_of_heinrichi_more_or_less_alike(heinrichi_texts, way):
    lines, clean = heinrichi_texts
    (was, of), (now, among) = map(
        differences, (clean, retyped(lines, (LOSSLESS | LOSSY)[way], 0.4))
    )
    compared = among > 300
    change = now[compared] / among[compared] - was[compared] / of[compared]
    assert np.abs(change).mean() < (0.015 if way in LOSSY else 0.001)


def test_leiden():
    source = read_source([Path(__file__).parent / "faults/text/leiden"])
    shown = [{Gap.LACUNA: "?"}.get(cell, cell) for cell in cells(source.collation, 0)]
    assert " ".join(shown[:14]) == "in principio ? verbum et verbum erat ? ? ? ? erat verbum hic"
    assert shown[29:34] == ["?", {"nihil", "nichil"}, "quod", "?", "?"]
    assert source.other_layers.cell(0, 13) == Gap.OMISSION
    assert any("“⟦hic⟧”, are read as deleted (A)" in notice.text for notice in source.notices)


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        ("do[minum]", "dominum"),
        ("do[lorem]", "dominum"),
        ("d[...]um", {"deum", "dominum"}),
        ("[om]nium", "omnium"),
        ("d(om)inum", "dominum"),
        ("[...]em", "[...]em"),
        ("[deum]", Gap.LACUNA),
    ],
)
def test_a_partly_lost_word_stands_for_what_fits(typed, cell):
    words = {"A": "deum", "B": "dominum", "C": typed}
    assert collate({s: f"erat apud {w} et lux" for s, w in words.items()}).cell(2, 2) == cell


@pytest.mark.parametrize(
    "text",
    [
        "he had 1 ox 2 cows and 3 sheep",
        "3 sheep were sold\n12 cows were kept\n7 goats strayed\n200 hens died",
        "anno 752 rex obiit\nanno 753 hiems dura fuit\nanno 754 papa venit",
        "on the 1st and 2nd of May (1859) some 20,000 came (or so)",
        "rnpt-zp 30 ꜣbd 3 sw 7 jb=j ḏd =f ḥtp m ꜥḥ zp-3 zp-4 Q~d~nw",
        "s3 nsw m33 =f b3k =k Htp",
        "kṛṣṇaḥ uvāca na ṇa sa ṣa ta ṭa",
        "e)n a)rxh=| h)=n o( lo/gos kai\\ o( lo/gos h)=n pro\\s to\\n qeo/n",
        "sitt- und tugendreich/ & ⁊ ☉",
        "enter the king [Exit all.] and so ends",
    ],
)
def test_what_the_scribes_wrote_survives(text):
    assert collate({"A": text, "B": text}).text(0).split() == text.split()


def test_a_numeral_survives_among_verse_numbers():
    lines = [f"{n} the king had {n * 37 % 100} ships" for n in range(1, 9)]
    made = collate({"A": "\n".join(lines)})
    assert made.text(0) == " ".join(line[2:] for line in lines)
    assert made.loci == tuple(str(n) for n in range(1, 9) for _ in range(5))


def test_loci_come_from_the_next_witness_where_one_is_lost():
    made = collate({"A": "1 one two\n2 three\n3 four [...]", "B": "[...]\n3 four\n4 five six"})
    assert made.loci == ("1", "1", "2", "3", "4", "4")


def test_cells_follow_the_same_conventions(read):
    rows = [
        ("A", "B", "C"),
        ("[f. 1r] in", "in", "in"),
        ("prin[cipio", "principio", "principio"),
        ("erat", "erat", "fuit"),
        ("ver]bum", "v(er)bum", "vẹrbum"),
        ("et¶", "⟦et⟧ \\ac/", "et"),
        ("[f. 1v] 12", "(12)", "12"),
    ]
    source = read("\n".join(map("\t".join, rows)), "table.tsv")
    table = source.collation
    assert cells(table, 0) == ["in", "principio", Gap.LACUNA, "verbum", "et", "12"]
    assert cells(table, 1) == ["in", "principio", "erat", "verbum", "et", "(12)"]
    assert table.cell(2, 3) == "verbum"
    assert source.other_layers.cell(0, 4) == "ac"
    assert table.loci == ("f. 1r",) * 5 + ("f. 1v",)


_SIGNS = [*"[]()⟦⟧<>{}\\/|¬-=.…² \n\n  ", "et", "ver", "bum", "ẹ", "1", "2", "3", "f. 1r", "om"]


@given(st.lists(st.lists(st.sampled_from(_SIGNS), max_size=30).map("".join), max_size=3))
def test_no_mark_of_ours_is_left_in_a_word(texts):
    made = collate({f"W{n}": f"incipit liber\n{text}" for n, text in enumerate([*texts, ""])})
    words = [*made.words, *made.loci, *(w for one in made.uncertain.values() for w in one)]
    assert all(word.isprintable() for word in words)
    assert (made.cells == UNCERTAIN).sum() == len(made.uncertain)


@pytest.mark.parametrize("word", ["<script>", "<b>et</b>", "\\input{et}", "=SUM(et)", "a_b", "5%"])
def test_markup_in_a_cell_is_no_convention(read, word):
    source = read(f"A\tB\tC\nin\tin\tin\n{word}\tet\tet\nlux\tlux\tlux", "table.tsv")
    assert source.collation.cell(0, 1) == word
