import io
import zipfile
from pathlib import Path

import pytest

from stemmagui.formats.reading import read_source
from stemmagui.formats.transcriptions import read_edition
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


@pytest.mark.parametrize("length", [5, 400])
def test_a_text_of_another_work_is_left_out(tmp_path, length):
    other = " ".join(random_words(length))
    source = read_source([folder(tmp_path, {"A.txt": TEXT, "B.txt": TEXT, "list.txt": other})])
    assert source.witnesses == ("A", "B")
    assert source.collation.places == len(TEXT.split())
    assert "list.txt" in said(source)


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


FAULTS = Path(__file__).parent / "faults"


def texts(collation):
    return {siglum: collation.text(row) for row, siglum in enumerate(collation.witnesses)}


@pytest.mark.parametrize(
    ("name", "witnesses", "siglum", "text"),
    [
        ("alto", "ABC", "C", "the old hill turned"),
        ("folder-per-witness", "ABC", "A", "the old mill burned and nobody rebuilt it"),
        ("folio-headings", "ABCD", "A", "the old mill burned down"),
        ("folio-marks", "ABCD", "B", "the ferry left at dusk with salt aboard"),
        ("gap-in-word", "ABCD", "B", "the righteous shall gather by the river gate"),
        ("glyph-in-word", "ABCD", "B", "the healer boils bitter root and bark slowly"),
        ("hyphen-before-lb", "ABCD", "B", "the harvest was gathered before winter"),
        ("invisible-start", "ABCD", "C", "one two tree four"),
        ("menota-levels", "ABC", "B", "konongr ræið hæim"),
        ("other-main-part", "ABC", "B", "rosa floret in horto meo ⁊ sol lucet"),
        ("skipped-xml", "ABCD", "D", "the old hill burned away"),
    ],
)
def test_only_the_scribes_words_are_read(name, witnesses, siglum, text):
    read = texts(read_source([FAULTS / "text" / name]).collation)
    assert ("".join(read), read[siglum]) == (witnesses, text)


def odt(body, styles=""):
    space = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        content = f"<automatic-styles>{styles}</automatic-styles><body><text>{body}</text></body>"
        archive.writestr("content.xml", f'<content xmlns="{space}">{content}</content>')
    return stream.getvalue()


def run(text, formatting=""):
    return f"<r><rPr>{formatting}</rPr><t>{text}</t></r>"


FORMATTED = {
    "A.docx": docx(
        f'<p><pPr><pStyle val="Heading1"/></pPr>{run("Title")}</p><p>{run("ἐν principio ")}'
        + run("fuit ", "<strike/>")
        + run("erat", '<strike val="0"/>')
        + run("2", '<vertAlign val="superscript"/>')
        + run(" check this", "<vanish/>")
        + f'<r><sym font="Symbol" char="F026"/></r>{run(" λόγος é")}</p>'
    ),
    "A.odt": odt(
        '<h>Title</h><p>ἐν<s/>principio <span style-name="S">fuit </span>erat<span style-name="R">'
        '2</span><note>a note</note> <span style-name="H">check this</span>&amp; λόγος é</p>',
        '<style name="S"><text-properties text-line-through-style="solid"/></style>'
        '<style name="R"><text-properties text-position="super 58%"/></style>'
        '<style name="H"><text-properties display="none"/></style>',
    ),
    "A.rtf": rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset161 Greek;}}"
    rb"{\stylesheet{\s1\b heading 1;}}{\*\generator x;}\pard\s1 Title\par\pard"
    rb"\u7952?\u957\'3f principio {\strike fuit }erat{\super 2}{\footnote a note} \v check this"
    rb"\v0 & {\f1\'eb\'fc\'e3\'ef\'f2} \'e9\par}",
}


@pytest.mark.parametrize("name", FORMATTED)
def test_formatting_means_the_same_in_every_word_processor(tmp_path, name):
    source = read_source([folder(tmp_path, {name: FORMATTED[name]}) / name])
    assert texts(source.collation) == {"A": "ἐν principio fuit erat & λόγος é"}
    assert texts(source.other_layers) == {"A (p.c.)": "ἐν principio erat & λόγος é"}


def test_a_recognisers_pages_are_read_without_their_margins(tmp_path):
    def region(name, kind, *lines):
        own = (
            f"<TextLine><TextEquiv><Unicode>{one}</Unicode></TextEquiv></TextLine>" for one in lines
        )
        return f'<TextRegion id="{name}" type="{kind}">{"".join(own)}</TextRegion>'

    page = (
        '<PcGts><RegionRefIndexed regionRef="b"/><RegionRefIndexed regionRef="a"/>'
        f"{region('a', 'paragraph', 'burned')}{region('n', 'page-number', 'xii')}"
        f"{region('b', 'paragraph', 'the wind¬', 'mill')}</PcGts>"
    )
    alto = (
        '<alto><TopMargin><TextBlock><TextLine><String CONTENT="xii"/></TextLine></TextBlock>'
        '</TopMargin><TextBlock><TextLine><String CONTENT="the"/><SP/><String CONTENT="wind"/>'
        '<HYP/></TextLine><TextLine><String CONTENT="mill burned"/></TextLine></TextBlock>'
        "</alto>"
    )
    source = read_source([folder(tmp_path, {"A.xml": page, "B.xml": alto})])
    assert texts(source.collation) == dict.fromkeys("AB", "the windmill burned")


@pytest.mark.parametrize("path", ["{siglum}/{part}.txt", "{part}/{siglum}.txt"])
def test_folders_are_witnesses_or_parts_of_the_work(tmp_path, path):
    words = random_words(60)
    for siglum in "ABC":
        for part, start in (("ch2", 0), ("ch10", 30)):
            file = tmp_path / path.format(siglum=siglum, part=part)
            file.parent.mkdir(exist_ok=True)
            file.write_text(" ".join(words[start : start + 30]))
    assert texts(read_source([tmp_path]).collation) == dict.fromkeys("ABC", " ".join(words))


def test_each_text_of_a_corpus_is_a_witness(tmp_path):
    members = (tei(f"<p>{TEXT}</p>").replace("<TEI", f'<TEI n="{n}"') for n in "PQ")
    file = folder(tmp_path, {"all.xml": f"<teiCorpus>{''.join(members)}</teiCorpus>"}) / "all.xml"
    assert texts(read_source([file]).collation) == {"P": TEXT, "Q": TEXT}


@pytest.mark.parametrize(
    ("names", "sigla"), [(("work.v2-MsA", "work.v2-MsB"), ("MsA", "MsB")), (("Ms1", "Ms2"),) * 2]
)
def test_sigla_lose_a_prefix_that_ends_in_a_separator(tmp_path, names, sigla):
    assert read_source([folder(tmp_path, {f"{n}.txt": TEXT for n in names})]).witnesses == sigla


def test_an_edition_keeps_its_brackets_and_loses_its_numbers(tmp_path):
    folder(tmp_path, {"A.txt": "arma uirumque cano troiae qui primus"})
    collation = read_source([tmp_path]).collation
    folder(tmp_path, {"text.txt": "1 Arma virum<que> cano,\n2 Troiae [qui] primus"})
    edition = read_edition(tmp_path / "text.txt", collation)
    assert edition.text(0) == "Arma virum<que> cano, Troiae [qui] primus"


def test_martijns_labels_are_loci(shared):
    collation = read_source([shared / "samples/more/martijn"]).collation
    assert not [w for w in collation.words if "missing" in w or any(map(str.isdigit, w))]
    third = collation.loci.index("M3_01_001")
    assert collation.cell(collation.witnesses.index("C"), third) == "Ic"


def test_de_sabbatis_reads_as_its_plain_texts(shared):
    encoded = texts(read_source([shared / "samples/more/de-sabbatis"]).collation)
    plain = texts(read_source([shared / "data/traditions/de-sabbatis/texts"]).collation)
    assert list(encoded) == [f"Ms{siglum}" for siglum in plain]
    assert all(encoded[f"Ms{siglum}"] == plain[siglum] for siglum in "BEKS")


@pytest.mark.parametrize(
    "content",
    [
        rb"{\rtf1 A\cell B\cell C\cell\row" + rb" in\cell in\cell et\cell\row" * 3 + b"}",
        docx(f"<p>{run('3 arma] arua B C')}</p>" * 4),
    ],
)
def test_a_collation_in_a_document_is_no_witness(read, content):
    with pytest.raises(FileError, match="a column for each witness"):
        read(content)
