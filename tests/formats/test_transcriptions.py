import io
import zipfile

import pytest

from stemmagui.formats.reading import read_source
from stemmagui.model.collation import Gap
from stemmagui.model.errors import FileError
from stemmagui.model.source import ImportSettings
from tests.traditions import random_words

TEXT = "Le roy s’en retourna à Gand après la trêve"


def folder(path, files):
    for name, content in files.items():
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def docx(body):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        document = f'<document xmlns="{space}"><body>{body}</body></document>'
        archive.writestr("word/document.xml", document)
    return stream.getvalue()


def tei(body):
    header = "<teiHeader><title>Not the text</title></teiHeader>"
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body}</body></text></TEI>'
    )


def said(source):
    return "\n".join(map(str, source.notices))


def test_however_it_is_saved_a_text_reads_the_same(tmp_path):
    files = {
        "A.txt": TEXT,
        "B.TXT": TEXT.replace(" ", "\r\n").encode("utf-16"),
        "C 2.txt": f"\n\n{TEXT}\t\n".encode("utf-8-sig"),
        "C 10.txt": TEXT.encode("cp1252"),
        "C 11.txt": TEXT.encode("mac-roman"),
        "D.docx": docx(f"<p><r><t>{TEXT}</t></r></p>"),
        "E.1.xml": tei(f"<p>{TEXT}</p>"),
    }
    source = read_source([folder(tmp_path, files)])
    assert source.witnesses == ("A", "B", "C 2", "C 10", "C 11", "D", "E.1")
    assert {source.collation.text(row) for row in range(7)} == {TEXT}
    assert source.collation.places == len(TEXT.split())


def test_the_order_of_a_selection_does_not_matter(tmp_path):
    files = sorted(folder(tmp_path, {"A.txt": "a b c", "B.txt": "a c"}).iterdir())
    one, other = read_source(files), read_source(files[::-1])
    assert (one.checksum, one.collation.checksum) == (other.checksum, other.collation.checksum)


@pytest.mark.parametrize("select_all", [False, True])
def test_stray_files_are_named_and_skipped(tmp_path, select_all):
    strays = {
        ".DS_Store": b"\0\0\0\1Bud1",
        "._A.txt": b"\0\5\x16\7",
        "~$A.docx": b"\0",
        "README.txt": "About these files",
        "Thumbs.db": b"\xd0\xcf\x11\xe0",
        "table.csv": "A,B\na,b\n",
        "C.doc": b"\xd0\xcf\x11\xe0",
        "empty.txt": "",
        "lost.txt": "[...]",
        "settings.xml": "<settings/>",
        "edition.xml": tei('<p><app><lem wit="#A">a</lem><rdg wit="#B">b</rdg></app></p>'),
    }
    folder(tmp_path, {"A.txt": TEXT, "Reading.txt": TEXT} | strays)
    source = read_source(list(tmp_path.iterdir()) if select_all else [tmp_path])
    assert source.witnesses == ("A", "Reading")
    assert all(name in said(source) for name in strays)


def test_files_without_extensions(tmp_path):
    source = read_source([folder(tmp_path, {"A": TEXT, "B": TEXT, "README.txt": "About"})])
    assert source.witnesses == ("A", "B")


def test_a_text_of_another_work_is_pointed_out(tmp_path):
    other = " ".join(f"item{number}" for number in range(200))
    source = read_source([folder(tmp_path, {"A.txt": TEXT, "B.txt": TEXT, "list.txt": other})])
    assert "may be of another work: list." in said(source)


def test_a_passage_out_of_order_is_pointed_out(tmp_path):
    words = random_words(300)
    moved = words[:50] + words[100:] + words[50:100]
    texts = {"A.txt": words, "B.txt": words[:-1], "C.txt": moved}
    source = read_source([folder(tmp_path, {n: " ".join(w) for n, w in texts.items()})])
    assert "C (from place 301)" in said(source)


def test_word_shows_its_tracked_changes_accepted(tmp_path):
    body = (
        "<p><pPr><tabs><tab/></tabs></pPr><r><t>in prin</t></r><r><t>cipio</t><tab/></r>"
        "<del><r><delText>fuit</delText></r></del><ins><r><t>erat</t></r></ins>"
        "<moveFrom><r><t>et</t></r></moveFrom><r><instrText>PAGE</instrText></r></p>"
        "<p><pPr><rPr><del/></rPr></pPr><r><t>ver</t></r></p><p><r><t>bum</t><br/></r>"
        "<moveTo><r><t>et</t></r></moveTo></p>"
    )
    source = read_source([folder(tmp_path, {"A.docx": docx(body)}) / "A.docx"])
    assert source.collation.text(0) == "in principio erat verbum et"
    assert "A.docx: Tracked changes" in said(source)


@pytest.mark.parametrize(
    ("layer", "text"),
    [(None, "in principio fuit verbum deus"), ("corrected", "in principio erat verbum dominus")],
)
def test_tei_gives_one_hand(tmp_path, layer, text):
    body = (
        '<p>in prin<lb break="no"/>cipio <del>fuit</del><add>erat</add><note>sic</note> '
        'ver<supplied reason="lost">bum</supplied> <supplied reason="omitted">et</supplied> '
        '<app><rdg type="orig">deus</rdg><rdg type="corr">dominus</rdg></app></p>'
    )
    source = read_source([folder(tmp_path, {"A.xml": tei(body)})], ImportSettings(layer=layer))
    assert source.collation.text(0) == text


@pytest.mark.parametrize("gap", ["<gap/>", '<supplied reason="lost">two three</supplied>'])
def test_a_gap_in_tei_is_a_lacuna(tmp_path, gap):
    files = {"A.txt": "one two three four", "B.xml": tei(f"<p>one {gap} four</p>")}
    collation = read_source([folder(tmp_path, files)]).collation
    assert [collation.cell(1, at) for at in range(4)] == ["one", Gap.LACUNA, Gap.LACUNA, "four"]


def test_the_editor_may_say_what_a_blank_means(tmp_path):
    folder(tmp_path, {"A.txt": "one two three", "B.txt": "one three"})
    source = read_source([tmp_path], ImportSettings(blanks="lacuna"))
    assert source.collation.cell(1, 1) == Gap.LACUNA


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no transcription"),
        ({"A.txt": TEXT, "A.xml": tei("<p>a</p>")}, r"A\.xml.*same siglum, A,"),
        ({"A.txt": TEXT, "B.docx": docx("<p/>")[:60]}, r"B\.docx.*damaged"),
        ({"A.txt": TEXT, "B.xml": tei("<p>")}, r"B\.xml.*line 1"),
        ({"A.txt": TEXT, "B.txt": bytes(range(256)) * 4}, r"B\.txt.*binary"),
    ],
)
def test_a_fault_names_its_file_and_cause(tmp_path, files, message):
    with pytest.raises(FileError, match=message):
        read_source([folder(tmp_path, files)])


def test_several_collations_are_not_taken_for_transcriptions(tmp_path):
    folder(tmp_path, {"one.csv": "A,B\na,b\n", "two.csv": "A,B\nc,d\n"})
    with pytest.raises(FileError, match="a collation is opened by itself"):
        read_source(sorted(tmp_path.iterdir()))
