"""Tables that hold more than witnesses, or come in documents, and files that are no collation."""

import io
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from stemmagui.formats.reading import read_source
from stemmagui.model.catalogue import Date, Record
from stemmagui.model.errors import FileError
from stemmagui.model.source import Siglum
from tests.formats.test_typed_tables import ROWS, SIGLA, TEXT, right, typed, with_cells
from tests.formats.test_workbooks import workbook
from tests.sources import said, texts

FAULTS = Path(__file__).parent / "faults"
ENGLISH = "arms man sing Troy who first from shores Italy by-fate exile Lavinian came coasts"


def fault(name):
    return read_source([FAULTS / name])


def with_column(heading, cells, at, rows=ROWS):
    body = [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, cells, strict=True)]
    return typed(body, [*SIGLA[:at], heading, *SIGLA[at:]])


def test_none_is_no_word():
    read = texts(fault("none-cells.csv"))
    assert read["C"].endswith("aboard" + " ?" * 8) and read["D"].startswith("? " * 8)


def test_none_in_an_english_text_is_a_word(read):
    rows = [["None", "None", "Noon", "None", "None"], *ROWS]
    assert texts(read(typed(rows))) == right(rows)


def test_an_opendocument_sheet_is_read_as_displayed():
    read = texts(fault("merged.ods"))
    assert list(read) == ["01", "02", "A", "B"]
    assert [text.split()[-2:] for text in read.values()] == [["merged", "rosa"]] * 3 + [
        ["q", "rosa"]
    ]


def test_a_lacuna_merged_down_the_text():
    assert texts(fault("merged-lacuna.xlsx"))["B"] == "in principio erat ? ? ? ? ? ? ? cuncta per"


def test_merged_cells_where_witnesses_are_rows(read):
    def merge(sheet):
        sheet["E3"] = "one leaf missing"
        sheet.merge_cells("E3:H3")
        sheet.merge_cells("J2:J4")

    turned = [[siglum, *row] for siglum, row in zip(SIGLA, zip(*ROWS, strict=True), strict=True)]
    source = read(workbook(merge, Text=[["", *map(str, range(1, 15))], *turned]))
    assert texts(source) == right(with_cells({(place, 1) for place in range(3, 7)}, "?"))


def test_a_row_of_units_is_no_place():
    assert texts(fault("units-row.csv")) == texts(fault("loci.csv"))
    assert fault("units-row.csv").collation.places == 12


def test_numerals_are_no_loci():
    assert fault("numerals.tsv").witnesses == tuple("ABCDEFGH")


@pytest.mark.parametrize("header", ["u1 u2 u3 u4", "v01 v02 v04 v05", "1 2 3 4"])
@pytest.mark.parametrize("sigla", ["A B C", "Paris Oxford Rome", "01 02 33"])
@pytest.mark.parametrize("rows", [["a a b a", "a b b a", "b b a c"], ["in rex et sic"] * 3])
def test_a_blank_corner_and_numbered_units(read, header, sigla, rows):
    right = dict(zip(sigla.split(), rows, strict=True))
    body = [[siglum, *row.split()] for siglum, row in right.items()]
    assert texts(read(typed(body, ["", *header.split()]))) == right


@pytest.mark.parametrize("heading", ["Text", "Base", "NA28", "Mynors", "Grundtext", "UBS"])
@pytest.mark.parametrize("at", [0, 5])
def test_a_base_text_is_the_edition(read, heading, at):
    printed = TEXT.replace("arma", "Arma").replace("cano", "cano,")
    source = read(with_column(heading, printed.split(), at))
    assert texts(source) == right() and heading in said(source)
    assert texts(source.edition) == {heading: printed}


def test_an_edition_amid_the_witnesses_has_none_of_their_slips(read):
    dice = random.Random(1)
    text = dice.choices(TEXT.split(), k=300)
    rows = [[word + s * (dice.random() < 0.05) for s in "abcde"] for word in text]
    source = read(with_column("Lachmann", text, 2, rows))
    assert source.witnesses == tuple(SIGLA) and source.edition.witnesses == ("Lachmann",)
    own = [word + "z" * (dice.random() < 0.05) for word in text]
    assert "Mediceus" in read(with_column("Mediceus", own, 2, rows)).witnesses


@pytest.mark.parametrize("heading", ["English", "Traduzione", "KJV", "EN"])
@pytest.mark.parametrize("at", [1, 5])
def test_a_translation_is_neither_witness_nor_edition(read, heading, at):
    source = read(with_column(heading, ENGLISH.split(), at))
    assert texts(source) == right() and source.edition is None and heading in said(source)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("F", TEXT.split()),
        ("Mediceus", TEXT.replace("primus", "primo").split()),
        ("Base", ["#LACUNA#"] * 5 + TEXT.split()[5:]),
        ("Slipped", [*TEXT.split()[2:], "", ""]),
    ],
)
def test_a_manuscript_stays_whatever_it_is_called(read, heading, cells):
    assert read(with_column(heading, cells, 5)).witnesses == (*SIGLA, heading)


def test_sigla_lose_their_file_suffix_beside_a_base_text(read):
    rows = [[word, *row] for word, row in zip(TEXT.split(), ROWS, strict=True)]
    assert texts(read(typed(rows, ["Mynors", *(f"{s}.txt" for s in SIGLA)]))) == right()


def test_the_editor_overrules_the_guess(read):
    source = read(with_column("Text", TEXT.split(), 0), sigla=(Siglum("Text"),))
    assert source.witnesses == ("Text", *SIGLA) and source.edition is None


def test_labelled_rows_fill_the_catalogue(read):
    described = [
        ["Shelfmark", "Vatican", "", "Paris", "Bern", "Oxford"],
        ["Date", "s. IX", "s. IX", "?", "1470", "Carolingian"],
        ["Kind", "", "", "", "print", ""],
    ]
    rows = [[f"1.{place}", *row] for place, row in enumerate(ROWS, 1)]
    source = read(typed([*described, *rows], ["Locus", *SIGLA]))
    assert texts(source) == right() and source.collation.loci[0] == "1.1"
    assert source.catalogue["A"] == Record(Date(801, 900, "s. IX"), shelfmark="Vatican")
    assert source.catalogue["D"] == Record(Date(1470, 1470, "1470"), "print", "Bern")
    assert source.catalogue["E"] == Record(shelfmark="Oxford", note="Carolingian")


@pytest.mark.parametrize("dates", ["s.XV s.XV s.XV s.XV s.XV", "1150 1200 _ 1475 1200"])
def test_a_row_of_dates_needs_no_label(read, dates):
    source = read(typed([[date.strip("_") for date in dates.split()], *ROWS]))
    assert texts(source) == right() and 1401 <= source.catalogue["D"].date.earliest <= 1475


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def docx(*tables):
    def cell(text):
        form, _, text = text.rpartition("|")
        return f"<w:tc><w:tcPr>{form}</w:tcPr><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:tc>"

    body = "".join(
        f"<w:tbl>{''.join(f'<w:tr>{str().join(map(cell, row))}</w:tr>' for row in rows)}</w:tbl>"
        "<w:p><w:r><w:t>A paragraph between.</w:t></w:r></w:p>"
        for rows in tables
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xml = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": xml})


def test_a_table_in_word():
    assert texts(fault("table.docx"))["C"] == "the hill burned down"


def test_tables_in_word_continue_one_another(read):
    conspectus = [["A", "Paris"], ["B", "Bern"]]
    source = read(docx(conspectus, [SIGLA, *ROWS[:6]], [SIGLA, *ROWS[6:10]], ROWS[10:]))
    assert texts(source) == right() and "table 1" in said(source)
    blocks = [
        [[siglum, *(row[at] for row in ROWS[start : start + 7])] for at, siglum in enumerate(SIGLA)]
        for start in (0, 7)
    ]
    assert texts(read(docx(*blocks))) == right()


def test_merged_cells_in_word(read):
    rows = [list(row) for row in ROWS]
    rows[3][:3] = ['<w:gridSpan w:val="3"/>|troiae']
    rows[6][4], rows[7][4] = '<w:vMerge w:val="restart"/>|lac.', "<w:vMerge/>|"
    assert texts(read(docx([SIGLA, *rows]))) == right(with_cells({(6, 4), (7, 4)}, "?"))


def test_formatting_in_the_cells_of_word(read):
    def then(form, text):
        return f"</w:t></w:r><w:r><w:rPr>{form}</w:rPr><w:t>{text}"

    rows = [list(row) for row in ROWS]
    rows[3][0] += then("<w:vanish/>", " check this")
    rows[4][1] = "quae" + then("<w:strike/>", " quod")
    rows[6][2] += then('<w:vertAlign w:val="superscript"/>', "2")
    data = docx([SIGLA, *rows])
    assert texts(read(data, layer="corrected")) == right(with_cells({(4, 1)}, "quae"))
    assert texts(read(data)) == right(with_cells({(4, 1)}, "quae quod"))


def test_a_transcription_with_numbered_lines_is_no_table(read):
    lines = [[str(number), word] for number, word in enumerate(TEXT.split(), 1)]
    assert read(docx(lines), "M.docx").witnesses == ("M",)


def test_a_table_in_odt(read):
    cell = "<t:table-cell><x:p><x:span>{}</x:span></x:p></t:table-cell>"
    rows = (
        f"<t:table-row>{''.join(map(cell.format, row))}</t:table-row>" for row in [SIGLA, *ROWS]
    )
    space = "urn:oasis:names:tc:opendocument:xmlns"
    content = (
        f'<d xmlns:t="{space}:table:1.0" xmlns:x="{space}:text:1.0">'
        f"<x:p>Aeneid</x:p><t:table>{''.join(rows)}</t:table></d>"
    )
    data = zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})
    assert texts(read(data)) == right()


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ((FAULTS / "unknown-xml.xml").read_bytes(), "XML whose root is <book>"),
        ((FAULTS / "edition.tex").read_bytes(), "LaTeX"),
        ("1 arma] arua C\n2 uirumque] uirum B C\n3 cano] canto D E\n", "critical apparatus"),
        (">A\n0101\n>B\n0111\n>C\n1101\n", "FASTA"),
        ("xread\n4 2\nA 0101\nB 0111\n;\n", "TNT"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
    ],
)
@pytest.mark.parametrize("name", ["collation.txt", "collation.xml"])
def test_a_refusal_names_the_kind_of_file_and_what_to_do(read, content, kind, name):
    with pytest.raises(FileError, match=f"{kind}.*(Export|Convert|transcribed)"):
        read(content, name)


def test_knowing_the_formats_imports_no_reader():
    script = (
        "import sys; from stemmagui.formats import reading, recognition\n"
        "print([f.title for f in recognition.FORMATS if f.reader.split(':')[0] in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout.strip() == b"[]"


@pytest.mark.parametrize(
    "lines",
    [
        ["".join(cell.ljust(12) for cell in row) for row in [SIGLA, *ROWS]],
        [f"{siglum}: {text}" for siglum, text in right().items()],
    ],
)
def test_a_collation_laid_out_with_spaces_is_not_one_witness(read, lines):
    with pytest.raises(FileError, match="laid out with spaces"):
        read("\n".join(lines), "collation.txt")


def test_loci_and_labels_in_the_last_column(read):
    rows = [[*row, f"1.{place}"] for place, row in enumerate(ROWS, 1)]
    source = read(typed([["s. IX", "1150", "", "", "1200", "Date"], *rows], [*SIGLA, "Verse"]))
    assert texts(source) == right() and source.collation.loci[-1] == "1.14"
    assert source.catalogue["B"].date.earliest == 1150


def test_a_markdown_table(read):
    lines = [f"| {' | '.join(row)} |" for row in [SIGLA, ["---"] * 5, *ROWS]]
    assert texts(read("\n".join(lines), "collation.txt")) == right()


def test_cells_have_the_words_of_transcriptions(read):
    rows = [list(row) for row in ROWS]
    rows[3][0], rows[4][1], rows[6][2], rows[8][3] = "tr(o)iae", "[qui]", "¶ ab", "ital[...]"
    assert texts(read(typed(rows))) == right(with_cells({(4, 1)}, "?"))


def test_a_real_synoptic_table(shared):
    source = read_source([shared / "samples/more/martijn_synoptic.xlsx"])
    assert len(source.witnesses) == 16 and "Ant" in said(source)
    assert not any("None" in text for text in texts(source).values())
