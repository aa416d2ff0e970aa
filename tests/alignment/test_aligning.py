import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.alignment import fitting
from stemmagui.formats.reading import read_source
from stemmagui.formats.transcriptions import collate
from stemmagui.model.collation import LACUNA
from stemmagui.model.errors import CancelledError
from stemmagui.runtime.job import Job
from stemmagui.simulation import Scenario, simulate
from tests.traditions import random_words

WORDS = random_words(3000)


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
    assert table("a good exam-\n  ple - \nindeed")[0] == "a|good|exam-ple|-|indeed"


@pytest.mark.parametrize("mark", ["[...]", "[…]", "[. . .],", "[lac.]", "#LACUNA#"])
def test_a_marked_gap_is_a_lacuna_and_an_unmarked_one_an_omission(mark):
    rows = table("one two three four five six", f"one {mark} four [om.] six")
    assert rows[1] == "one|?|?|four|-|six"


def test_other_brackets_are_text():
    assert table("one [two] (three)")[0] == "one|[two]|(three)"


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
        st.sampled_from(["et", "in", "etin", "e", "t", "[...]", ";", "λόγος", "x" * 70]).map(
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


@given(st.lists(st.text(st.characters(categories="LMNPZ", exclude_characters="[(<⟨#")), max_size=4))
def test_no_sign_of_any_script_is_lost_or_moved(texts):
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
    assert agreement(collate(texts_of(heinrichi.collation)), heinrichi.collation) > 0.88


@pytest.mark.parametrize(
    ("folder", "encoding"), [("data/heinrichi/texts", "latin-1"), ("samples/froissart", "utf-8")]
)
def test_real_transcriptions_keep_their_words(shared, folder, encoding):
    made = read_source([shared / folder]).collation
    files = {file.stem: file.read_text(encoding).split() for file in (shared / folder).iterdir()}
    assert {siglum: text.split() for siglum, text in texts_of(made).items()} == files


def test_aligning_can_be_cancelled():
    job = Job(lambda _, done: job.cancel() if done > 0.2 else None)
    with pytest.raises(CancelledError):
        collate({"A": "a b c", "B": "a b", "C": "b c"}, job)
