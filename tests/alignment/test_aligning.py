import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.alignment import fitting
from stemmagui.alignment.aligning import align
from stemmagui.alignment.edition import align_edition
from stemmagui.formats.reading import read_source
from stemmagui.formats.transcriptions import collate
from stemmagui.model.collation import LACUNA, Collation, Gap
from stemmagui.model.errors import CancelledError, StemmaError
from stemmagui.runtime.job import Job
from stemmagui.simulation import Scenario, simulate
from tests.traditions import random_words

WORDS = random_words(3000)
DOTTED = [c for c in map(chr, range(0x2000)) if "\u0323" in unicodedata.normalize("NFD", c)]


def table(*texts):
    """Each witness's cells between bars, with `-` for an omission and `?` for a lacuna."""
    made = collate({f"W{number}": text for number, text in enumerate(texts)})
    return ["|".join([*made.words, "?", "?", "-"][code] for code in row) for row in made.cells]


def aligned(*texts):
    return collate({f"W{number}": " ".join(words) for number, words in enumerate(texts)})


def places(collation, row):
    """The place of each word."""
    cells = collation.cells[row].tolist()
    return [p for p, code in enumerate(cells) if code >= 0 for _ in collation.words[code].split()]


def texts_of(collation):
    return {siglum: collation.text(row) for row, siglum in enumerate(collation.witnesses)}


def agreement(made, truth):
    """Of the pairs of words that either table puts in one place, the share that both do."""
    ours, theirs = (
        np.concatenate([places(c, c.witnesses.index(siglum)) for siglum in truth.witnesses])
        for c in (made, truth)
    )

    def pairs(labels):
        sizes = np.unique(labels, return_counts=True)[1]
        return (sizes * (sizes - 1)).sum()

    both = pairs(ours * truth.places + theirs)
    return both / (pairs(ours) + pairs(theirs) - both)


@pytest.mark.parametrize(
    "rows",
    [
        ["the|quick|brown|fox", "the|-|brown|fox", "a|quick|red|fox"],
        ["a|b|c", "x|y|z", "a|y|c"],
        ["and|-|he|said", "and|then|he|said", "-|-|he|said"],
        ["Iesvs|-|dixit|discipvlis", "jesus|autem|dyxit|dissipulis", "Ihesus,|autem|-|discipulis"],
        ["he|went|into|the|house", "he|went|in to|the|house", "he|went|into|the|house"],
        [
            "rapaissa|la|mer|et|toutes|ses",
            "rapaissa|la|mer|-|ettoutes|ses",
            "passa|la|mer|et|toutes|ses",
        ],
        ["fox|jumps|over|the|lazy|dog|-", "fox|-|over|the|la zy|dog|today"],
        ["Ἐν|ἀρχῇ|ἦν|ὁ|λόγος", "εν|αρχηι|-|ο|λογοσ"],
        ["בְּרֵאשִׁית|בָּרָא|אֱלֹהִים|אֵת|הַשָּׁמַיִם", "בראשית|-|אלוהים|את|השמים"],
        ["ի|սկզբանէ|էր|բանն", "-|սկզբանե|էր|բան"],
    ],
)
def test_words_find_their_places(rows):
    texts = [" ".join(cell for cell in row.split("|") if cell != "-") for row in rows]
    assert table(*texts) == rows


@pytest.mark.parametrize(
    "rows",
    [
        ["道|可|道，|-|非|常|道。", "道|可|道|也，|非|恆|道"],
        ["ที่|มี|ร|ะ|ดั|บ|เ|สี|ย|ง", "ที่|มี|-|-|-|-|เ|สี|ย|ง"],
        ["བཀྲ་|ཤིས་|བདེ་|ལེགས", "བཀྲ་|-|བདེ་|ལེགས"],
        ["በቀዳሚ፡|ገብረ፡|ሰማየ", "በቀዳሚ፡|-|ሰማየ"],
        ["|".join("ΕΝΑΡΧΗΗΝΟΛΟΓΟΣΚΑΙΟΛΟΓΟΣ"), "|".join("ΕΝΑΡΧΗΗΝΟΛΟΓΟΣ---ΟΛΟΓΟΣ")],
    ],
)
def test_scripts_without_spaces(rows):
    assert table(*(row.replace("|", "").replace("-", "") for row in rows)) == rows


def test_continuous_script_is_divided_as_the_others_are():
    divided = "in principio erat uerbum et uerbum erat apud deum"
    rows = table(divided, divided, "INPRINCIPIOERATSERMOETVERBVMERATAPVDDEVM")
    assert rows[2] == "IN|PRINCIPIO|ERAT|SERMO|ET|VERBVM|ERAT|APVD|DEVM"


def test_a_word_hyphenated_at_the_end_of_a_line_is_one():
    assert table("a good exam-\n  ple indeed")[0] == "a|good|example|indeed"


@pytest.mark.parametrize("mark", ["[...]", "[…]", "[. . .],", "[lac.]", "#LACUNA#"])
def test_a_marked_gap_is_a_lacuna_and_an_unmarked_one_an_omission(mark):
    rows = table("one two three four five six", f"one {mark} four [om.] six")
    assert rows[1] == "one|?|?|four|-|six"


def test_a_near_match_outweighs_a_stray_equal():
    texts = ["torn canvas early", "earle", "torn early", "earle canvas"]
    rows = table(*(f"sailors mend {text} today" for text in texts))
    assert rows[1] == "sailors|mend|-|-|earle|today"


def test_marked_fragments_are_not_forced_together():
    assert table("one two [...]", "[...] three four") == ["one|two|?|?", "?|?|three|four"]


def test_fragments_and_long_lacunae():
    spans = [range(3000), range(1500, 1512), [*range(6), *range(2990, 3000)], range(2000, 3000)]
    made = aligned(*([WORDS[at] for at in span] for span in spans))
    for row, span in enumerate(spans):
        assert places(made, row) == list(span)
        assert (made.cells[row] == LACUNA).sum() == 3000 - len(span)


def test_a_long_addition_is_no_lacuna_in_the_others():
    plain, added = WORDS[:400], WORDS[:200] + WORDS[1000:1100] + WORDS[200:400]
    made = aligned(added, plain, plain[1:], plain[:-1], plain[:150] + plain[250:])
    assert (made.cells == LACUNA).sum(axis=1).tolist() == [0, 0, 0, 0, 200]


def test_lacunae_that_overlap_in_most_witnesses_stay_lacunae():
    made = aligned(WORDS[:400], WORDS[:150] + WORDS[250:400], WORDS[:100] + WORDS[300:400])
    assert (made.cells == LACUNA).sum(axis=1).tolist() == [0, 100, 200]


def test_halves_are_joined_through_a_third_witness():
    made = aligned(WORDS[:1200], WORDS[1800:], WORDS[1150:1850])
    assert [places(made, row)[0] for row in range(3)] == [0, 1800, 1150]


def test_a_repeated_passage_is_placed_by_its_surroundings():
    refrain = WORDS[2000:2300]
    whole = WORDS[:500] + refrain + WORDS[500:700] + refrain + WORDS[700:900] + refrain
    assert places(aligned(whole, whole[990:1300]), 1) == list(range(990, 1300))


def test_a_text_of_few_different_words():
    whole = np.random.default_rng(0).choice(WORDS[:4], 3000).tolist()
    assert places(aligned(whole, whole[2000:2100]), 1) == list(range(2000, 2100))


def test_a_litany_without_any_landmark():
    made = aligned(WORDS[:7] * 200, WORDS[:7] * 90 + WORDS[50:55] + WORDS[:7] * 110)
    assert made.places == 1405


def test_unrelated_texts_are_laid_end_to_end():
    assert aligned(WORDS[:1000], WORDS[1000:2000]).places == 2000


_passages = st.lists(
    st.one_of(
        st.sampled_from(["et", "in", "etin", "e", "t", "[...]", "et;", "λόγος", "x" * 70]).map(
            str.split
        ),
        st.tuples(st.integers(0, 400), st.integers(1, 200)).map(lambda s: WORDS[s[0] :][: s[1]]),
    ),
    max_size=8,
)
_texts = st.lists(
    _passages.map(lambda runs: "incipit " + " ".join(map(" ".join, runs))), min_size=1, max_size=6
)


@given(_texts)
def test_no_word_is_lost_or_moved(texts):
    made = collate({f"W{number}": text for number, text in enumerate(texts)})
    for row, text in enumerate(texts):
        assert "".join(made.text(row).split()) == "".join(text.replace("[...]", "").split())
    assert (made.cells >= 0).any(axis=0).all()


@given(st.lists(st.text(st.characters(categories="LMZ", exclude_characters=DOTTED)), max_size=4))
def test_no_letter_of_any_script_is_lost_or_moved(texts):
    texts = ["a" + text for text in [*texts, ""]]
    made = collate({f"W{number}": text for number, text in enumerate(texts)})
    assert ["".join(t.split()) for t in texts_of(made).values()] == [
        "".join(t.split()) for t in texts
    ]


@given(_texts, st.randoms())
def test_order_and_sigla_do_not_matter(texts, random):
    order = random.sample(range(len(texts)), len(texts))
    rows = table(*texts)
    assert table(*(texts[at] for at in order)) == [rows[at] for at in order]


def test_the_size_of_a_kernel_call_does_not_matter(monkeypatch):
    texts = texts_of(simulate(Scenario(6, 400, error_rate=0.1)).collation)
    whole = collate(texts)
    monkeypatch.setattr(fitting, "_CELLS_PER_CALL", 50)
    assert collate(texts).checksum == whole.checksum


@pytest.mark.parametrize(("error_rate", "least"), [(0.02, 0.98), (0.08, 0.94)])
def test_a_simulated_table_is_recovered(error_rate, least):
    truth = simulate(Scenario(30, error_rate=error_rate, habits=3, skips=1)).collation
    assert agreement(collate(texts_of(truth)), truth) > least


def test_heinrichi_comes_near_its_published_table(heinrichi):
    texts = {siglum: [text] for siglum, text in texts_of(heinrichi.collation).items()}
    assert agreement(align(texts, Job()), heinrichi.collation) > 0.88


@pytest.mark.parametrize(
    ("folder", "encoding", "witnesses"),
    [("data/heinrichi/texts", "latin-1", 37), ("samples/froissart", "utf-8", 3)],
)
def test_real_transcriptions_keep_their_words(shared, folder, encoding, witnesses):
    made = read_source([shared / folder]).collation
    assert len(made.witnesses) == witnesses
    for siglum, text in texts_of(made).items():
        typed = (shared / folder / f"{siglum}.txt").read_text(encoding)
        assert "".join(text.split()) == "".join(typed.split())


def test_aligning_can_be_cancelled():
    job = Job(lambda _, done: job.cancel() if done > 0.2 else None)
    with pytest.raises(CancelledError):
        collate({"A": "a b c", "B": "a b", "C": "b c"}, job)


def edition(rows, text):
    made = align_edition(Collation.from_texts("ABC"[: len(rows)], rows), text, Job())
    return [made.cell(0, place) for place in range(made.places)]


def test_an_edition_keeps_its_conjectures():
    rows = [
        ["arma", "uirum", "", "cano", "troiae qui", "primus"],
        ["arma", "viros", "que", "cano", "qui", ""],
    ]
    cells = edition(rows, "Arma virum ego cano, <olim> Troiae qui primus")
    assert cells == ["Arma", "virum", "ego", "cano, <olim>", "Troiae qui", "primus"]


def test_an_edition_omits_a_word_but_does_not_reach_a_passage():
    cells = edition([WORDS[:300]] * 2, " ".join(WORDS[20:50] + WORDS[51:100] + WORDS[200:290]))
    lost = [*range(20), *range(100, 200), *range(290, 300)]
    expected = [Gap.LACUNA if at in lost else word for at, word in enumerate(WORDS[:300])]
    assert cells == [*expected[:50], Gap.OMISSION, *expected[51:]]


def test_a_witness_given_as_the_edition_finds_its_own_places():
    truth = simulate(Scenario(12, 800, error_rate=0.05)).collation
    row = align_edition(truth.select(range(1, 12)), truth.text(0), Job())
    assert row.text(0) == truth.text(0)
    assert np.mean([row.cell(0, at) == truth.cell(0, at) for at in range(truth.places)]) > 0.98


def test_another_work_is_no_edition():
    with pytest.raises(StemmaError, match="nothing in common"):
        edition([WORDS[:400]] * 2, " ".join(WORDS[1000:1400]))
