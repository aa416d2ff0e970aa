"""A table as an editor types it reads as the same table written out in full."""

from pathlib import Path

import pytest

from stemmagui.formats.writing import write_collation
from stemmagui.model.catalogue import Date, Record
from stemmagui.model.collation import Collation
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import ImportSettings
from tests.sources import said, texts

TEXT = "arma uirumque cano troiae qui primus ab oris italiam fato profugus lauiniaque uenit litora"
SIGLA = list("ABCDE")
VARIANTS = {
    (0, 2): "arua",
    (1, 1): "uirum",
    (1, 2): "uirum",
    (2, 3): "canto",
    (2, 4): "canto",
    (5, 1): "prius",
    (5, 2): "prius",
    (7, 4): "horis",
    (9, 3): "facto",
    (12, 1): "uenet",
}
ROWS = [[VARIANTS.get((p, w), word) for w in range(5)] for p, word in enumerate(TEXT.split())]


def typed(rows, header=SIGLA):
    return "".join("\t".join(row) + "\n" for row in [header, *rows])


def right(rows=ROWS):
    return dict(zip(SIGLA, map(" ".join, zip(*rows, strict=True)), strict=True))


def with_cells(cells, sign):
    return [[sign if (p, w) in cells else c for w, c in enumerate(r)] for p, r in enumerate(ROWS)]


@pytest.mark.parametrize("sign", ["lac", "LAC", "def", "missing", "n/a", "***", "†"])
def test_a_lacuna_marked_without_a_stop(read, sign):
    lost = {(place, witness) for place in range(3, 7) for witness in (0, 3, 4)}
    source = read(typed(with_cells(lost, sign)))
    assert texts(source) == right(with_cells(lost, "?"))
    assert f"a lacuna: “{sign}”" in said(source)


@pytest.mark.parametrize("sign", ["om", "OM", "omit", "ø"])
def test_an_omission_marked_without_a_stop(read, sign):
    omitted = {(3, 1), (6, 2), (10, 4)}
    assert texts(read(typed(with_cells(omitted, sign)))) == right(with_cells(omitted, "-"))


def test_milk_and_swedish_stay_words(read):
    rows = [["om", "om", "um", "om", "om"], ["hac", "lac", "hac", "hac", "hac"]]
    rows += [["om", "am", "om", "om", "om"], *ROWS, ["om", "om", "om", "om", "an"]]
    assert texts(read(typed(rows))) == right(rows)


@pytest.mark.parametrize("sign", ['"', "=", "id.", "✓"])
@pytest.mark.parametrize("meaning", ["base", "previous"])
def test_dittos(read, sign, meaning):
    def repeats(row, w):
        return w and row[w] == row[0 if meaning == "base" else w - 1]

    source = read(typed([[sign if repeats(r, w) else c for w, c in enumerate(r)] for r in ROWS]))
    assert texts(source) == right() and source.chosen.ditto == meaning
    assert "is read as agreement with" in said(source)


def test_blanks_that_agree_with_the_lemma(read):
    rows = [[row[0], *("" if cell == row[0] else cell for cell in row)] for row in ROWS]
    rows[4][2] = "om."
    table = typed(rows, ["Lemma", *SIGLA])
    assert texts(read(table)) == right(with_cells({(4, 1)}, "-"))
    assert texts(read(table, ditto="none"))["E"].startswith("- - canto")


def test_neither_a_lost_witness_nor_the_notes_are_the_base_text(read):
    rows = [["#LACUNA#", r[0], *("" if c == r[0] else c for c in r), f"see {r[1]}"] for r in ROWS]
    assert texts(read(typed(rows, ["Z", "Lemma", *SIGLA, "Notes"]))) == right()


def test_fragments_and_presence_tables_have_no_dittos(read):
    rows = with_cells({(p, w) for p in range(14) for w in range(1, 5) if p // 4 != w - 1}, "")
    assert read(typed(rows)).chosen.ditto == "none"
    signs = [["-", *("+-"[(p + w) % 3 == 0] for w in range(4))] for p in range(12)]
    assert read(typed(signs)).chosen.ditto == "none"


@pytest.mark.parametrize("word", ["", "="])
def test_a_collation_that_looks_like_dittos_reads_back(read, word):
    rows = with_cells({(p, w) for p in range(14) for w in range(1, 5)} - VARIANTS.keys(), word)
    collation = Collation.from_texts(SIGLA, zip(*rows, strict=True))
    [data] = write_collation(collation, Path("a.tsv")).values()
    assert texts(read(data)) == texts(collation)


def test_book_chapter_and_verse_are_the_locus(read):
    rows = [["Aen", "I", str(p // 7 + 1), *row] for p, row in enumerate(ROWS)]
    source = read(typed(rows, ["Book", "Cap.", "Verse", *SIGLA]))
    assert texts(source) == right() and source.collation.locus(8) == "Aen.I.2"


@pytest.mark.parametrize(
    "heading, cells",
    [
        ("Base text", TEXT.split()),
        ("Speaker", ["poeta"] * 9 + ["Musa"] * 5),
        ("Osservazioni", ["", "sic", "", "", "", "rasura", "", "", "", "?!", "", "", "", ""]),
    ],
)
def test_a_column_of_the_editor_s_own_is_no_witness(read, heading, cells):
    rows = [[*row, cell] for row, cell in zip(ROWS, cells, strict=True)]
    source = read(typed(rows, [*SIGLA, heading]))
    assert texts(source) == right() and heading in said(source)


def test_rows_of_the_editor_s_own_are_no_places(read):
    shelfmarks = ["Vat. lat. 3225", "Med. 39.1", "Pal. lat. 1631", "Bern 165", "Paris lat. 7906"]
    dates = ["s. IV", "s. V", "s. V", "s. IX", "s. VIII"]
    heading, totals = ["Book 2", "", "", "", ""], ["14", "13", "12", "14", "14"]
    below = read(typed([shelfmarks, dates, *ROWS[:5], heading, *ROWS[5:], totals]))
    assert texts(below) == right() and said(below).count("A remark among the readings") == 2
    assert below.catalogue["B"] == Record(Date(401, 500, "s. V"), shelfmark="Med. 39.1")
    assert texts(read(typed([SIGLA, *ROWS], shelfmarks))) == right()


def test_a_numeral_that_opens_the_text_is_a_place(read):
    rows = [["1", "1", "1.", "1", "2"], *ROWS]
    assert texts(read(typed(rows))) == right(rows)


def test_a_misspelt_setting_is_refused():
    with pytest.raises(StemmaError, match="omission, lacuna, by-length, not “lacunae”"):
        ImportSettings(blanks="lacunae")
