"""Whatever befalls a document, a catalogue or an edition, it is read or refused with a message."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.formats.catalogue import read_catalogue
from stemmagui.formats.reading import read_source
from stemmagui.formats.transcriptions import read_edition
from stemmagui.model.errors import FileError
from tests.formats.test_bad_files import damaged, zipped

WORDS = "in principio erat uerbum et uerbum erat apud deum"
WORD_SPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
ODF_SPACE = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"
ROWS = [["A", "B", "C"], *([word, word, word[:2]] for word in WORDS.split())]


def docx(body):
    start = f'<document xmlns="{WORD_SPACE}"><body>'.encode()
    return zipped("word/document.xml", start + body + b"</body></document>")


def odt(body):
    start = f'<content xmlns="{ODF_SPACE}"><body><text>'.encode()
    content = start + body + b"</text></body></content>"
    return zipped("content.xml", content, mimetype="application/vnd.oasis.opendocument.text")


def table(row, cell):
    return "".join(row.format("".join(map(cell.format, cells))) for cells in ROWS)


# Archives are packed after the damage, which their checksums would otherwise catch.
TEXTS = {
    ".txt": (bytes, f"1 in [prin]cipio <erat> uer-\nbum (f. 2r) et ... ¶\n2 {WORDS} [[x]] †a†"),
    ".docx": (
        docx,
        f'<p><r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r><r><t>{WORDS}</t></r></p>',
    ),
    ".odt": (odt, f'<h outline-level="1">Title</h><p>in<s c="2"/>initio<tab/>{WORDS}</p>'),
    ".rtf": (
        bytes,
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f1\fcharset161 Greek;}}\uc1\u7952?{\strike fuit }"
        r"{\super 2}{\f1\'eb\'fc} \u-10179?\u-8704? " + WORDS + r"\par}",
    ),
    ".alto.xml": (
        bytes,
        '<alto><TextBlock><TextLine><String CONTENT="in"/><SP/><String CONTENT="ini"/><HYP/>'
        f'</TextLine><TextLine><String CONTENT="tio {WORDS}"/></TextLine></TextBlock></alto>',
    ),
    ".page.xml": (
        bytes,
        '<PcGts><RegionRefIndexed index="0" regionRef="a"/><TextRegion id="a" type="paragraph">'
        f'<TextLine><TextEquiv index="1"><Unicode>{WORDS}</Unicode></TextEquiv></TextLine>'
        "</TextRegion></PcGts>",
    ),
}
TABLES = {
    ".docx": (
        docx,
        "<tbl>"
        + table("<tr>{}</tr>", '<tc><tcPr><gridSpan val="1"/></tcPr><p><r><t>{}</t></r></p></tc>')
        + "</tbl>",
    ),
    ".odt": (
        odt,
        "<table>"
        + table(
            "<table-row>{}</table-row>",
            '<table-cell number-columns-repeated="1"><p>{}</p></table-cell>',
        )
        + "</table>",
    ),
}
CATALOGUE = (
    "Siglum,Date,Shelfmark,Place\nA,s. xii ex.,Vat. lat. 3868,Corvey\n"
    'B,c. 1450-75,"Paris, lat. 7899",\nC,9th century,,Tours\n'
)


def saved(tmp_path_factory, name, content):
    (folder := tmp_path_factory.getbasetemp() / "documents").mkdir(exist_ok=True)
    (folder / name).write_bytes(content)
    return folder / name


@pytest.mark.parametrize("suffix", TEXTS)
@given(data=st.data())
def test_a_transcription_or_an_edition(tmp_path_factory, suffix, data):
    pack, text = TEXTS[suffix]
    sound = [saved(tmp_path_factory, f"{name}{suffix}", pack(text.encode())) for name in "AB"]
    collation = read_source(sound).collation
    assert WORDS in collation.text(0)
    path = saved(tmp_path_factory, f"C{suffix}", pack(data.draw(damaged(text.encode()))))
    with contextlib.suppress(FileError):
        assert read_source([*sound, path]).witnesses
    with contextlib.suppress(FileError):
        assert read_edition(path, collation).places == collation.places


@pytest.mark.parametrize("suffix", TABLES)
@given(data=st.data())
def test_a_table_in_a_document(tmp_path_factory, suffix, data):
    pack, text = TABLES[suffix]
    sound = saved(tmp_path_factory, f"sound{suffix}", pack(text.encode()))
    assert read_source([sound]).collation.text(0) == WORDS
    path = saved(tmp_path_factory, f"table{suffix}", pack(data.draw(damaged(text.encode()))))
    with contextlib.suppress(FileError):
        assert read_source([path]).witnesses


@given(content=damaged(CATALOGUE.encode()))
def test_a_catalogue(tmp_path_factory, content):
    assert read_catalogue(saved(tmp_path_factory, "sound.csv", CATALOGUE.encode()), ROWS[0])
    with contextlib.suppress(FileError):
        read_catalogue(saved(tmp_path_factory, "catalogue.csv", content), ROWS[0])
