import csv

import openpyxl
import pytest

from stemmagui.laboratory.reading import read_parallel
from stemmagui.model.errors import FileError

EN = ('"Stop," he said, and sat down.', "The ink was dry; so was he.", "Night fell <at last>.")
FR = ("« Assez », dit-il, et il s’assit.", "L’encre était sèche, déjà.", "La nuit tomba enfin.")
ROWS = [("en", "fr"), *zip(EN, FR, strict=True)]
TSV = "".join("\t".join(row) + "\n" for row in ROWS)


@pytest.fixture
def read(tmp_path):
    def read(content, name="book.tsv", encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return read_parallel([tmp_path / name])

    return read


def is_the_book(text):
    return (text.languages, text.fragments) == (("en", "fr"), (EN, FR))


def escaped(text):
    return text.replace("<", "&lt;")


@pytest.mark.parametrize(
    "content",
    [
        TSV,
        TSV.replace("\n", "\r\n\r\n"),
        "A title\n\n" + TSV,
        TSV.replace("\n", "\t\n"),
        "".join(f"{n or 'no'}\t{en}\t{fr}\n" for n, (en, fr) in enumerate(ROWS)),
        "".join(f"{f'Gen 1:{n}' if n else 'verse'}\t{a}\t{b}\n" for n, (a, b) in enumerate(ROWS)),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_as_people_save_it(read, content, encoding):
    assert is_the_book(read(content, encoding=encoding))


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_spreadsheets_csv(tmp_path, delimiter):
    with (tmp_path / "book.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows(ROWS)
    assert is_the_book(read_parallel([tmp_path / "book.csv"]))


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    assert is_the_book(read_parallel([tmp_path / "book.xlsx"]))


def test_short_rows_and_empty_cells_are_gaps(read):
    text = read(TSV + "Alone here.\n\tSeul ici.\nBoth.\tLes deux.\n")
    assert [column[3:5] for column in text.fragments] == [("Alone here.", ""), ("", "Seul ici.")]
    assert text.labels[3] == "line 5"
    assert "2 empty cells" in text.notices[-1].text


def test_a_table_without_a_header_keeps_its_first_row(read):
    text = read(TSV.partition("\n")[2])
    assert (text.languages, text.fragments) == (("Language 1", "Language 2"), (EN, FR))


def test_two_translations_into_one_language(read):
    assert read("en\ten\tfr\na\tb\tc\nd\te\tf\n").languages == ("en", "en (2)", "fr")


@pytest.mark.parametrize("names", [("book.en", "book.fr"), ("en.txt", "fr.txt")])
def test_line_aligned_files(tmp_path, names):
    paths = [tmp_path / name for name in names]
    paths[0].write_text("\n".join(EN), "utf-8")
    paths[1].write_text("\n".join(FR) + "\n\n\n", "utf-16")
    assert is_the_book(read_parallel(paths))
    assert is_the_book(read_parallel([tmp_path]))
    paths[0].write_text("\n".join(EN[:2]), "utf-8")
    with pytest.raises(FileError, match=f"{names[0]}: It has 2 lines, but {names[1]} has"):
        read_parallel(paths)


def test_tmx(read):
    units = "".join(
        f'<tu><tuv xml:lang="en"><note>no</note><seg><bpt i="1">{{b</bpt>{escaped(en)}'
        f'<ept i="1">}}</ept></seg></tuv><tuv lang="{code}"><seg><hi>{fr}</hi></seg></tuv></tu>'
        for en, fr, code in zip(EN, FR, ["fr", "FR", "fr"], strict=True)
    )
    head = '<?xml version="1.0"?>\n<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n'
    assert is_the_book(read(f"{head}<tmx><header/><body>{units}</body></tmx>", "book.tmx"))


@pytest.mark.parametrize(
    ("header", "name"), [("<tr><th>en<th>fr", "book.html"), ("", "Anon-Book-en-fr.html")]
)
def test_a_bilingual_book_in_html(read, header, name):
    rows = "".join(
        f"<tr><td><b>{escaped(en).replace(' ', '<br>', 1)}</b><td>{fr.replace('é', '&eacute;')}\n"
        for en, fr in zip(EN, FR, strict=True)
    )
    page = (
        "<html><body><table><tr><td>Home<td>Books</table>"
        f"<table><tr><td colspan=2>A title{header}{rows}</table></body></html>"
    )
    assert is_the_book(read(page, name))


def test_a_cell_over_two_rows_shifts_nothing(read):
    page = "<table><tr><td>en<td>fr<tr><td rowspan=2>one<td>un<tr><td>deux</table>"
    assert read(page, "book.html").fragments == (("one", ""), ("un", "deux"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("en\n" + "\n".join(EN), "only one language"),
        ("en\nHe came, and sat.\nShe left, and ran.\nThey slept, at last.\n", "only one language"),
        ("id\ten\n1\tone\n2\ttwo\n", "only one language"),
        ("en\tfr\none\t\ntwo\t\n", "only one language"),
        ("en\tfr\n", "no text"),
        (TSV + "one\ttwo\tthree\n", "line 5.*3 cells"),
        ("en\tfr\na\tb\nc\td\ne\tf\tg\th\ni\tj\nk\tl\n", "line 4.*4 cells"),
        ("<html><body>Nothing</body></html>", "no table"),
        ("<table><tr><td>en<td>fr<tr><td>a<td>b<td>c</table>", "row 2.*3 cells"),
        ("<html><table><tr><td>en<td>fr<tr><td>a<td>b", "cut short"),
        ("<tmx><body><tu><tuv><seg>a</seg></tuv></tu></body></tmx>", "line 1.*its language"),
        ("<tmx><body><tu>", "broken"),
        ("<TEI><text>a</text></TEI>", "neither TMX nor"),
    ],
)
def test_bad_input_is_named_with_its_cause(read, content, message):
    with pytest.raises(FileError, match=rf"book\.tsv.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("name", "shape"), [("nos", (9, 233)), ("udhr", (12, 50)), ("farkas_hound_opening", (6, 39))]
)
def test_real_books(shared, name, shape):
    text = read_parallel([shared / f"data/parallel/{name}.tsv"])
    assert (len(text.languages), len(text.labels)) == shape
    assert all(all(column) for column in text.fragments)
