import csv
import io

import openpyxl
import pytest

from stemmagui.formats.catalogue import pasted_catalogue, read_catalogue
from stemmagui.model.catalogue import FIRST_YEAR, Date
from stemmagui.model.errors import FileError

SIGLA = ("A", "a", "1739", "Ü")
ROWS = [
    ["siglum", "date", "kind", "shelfmark"],
    ["A", "s. XI 3/4", "manuscript", "Paris, BnF, lat. 1; olim Colbert 2"],
    ["a", "1477", "print", ""],
    ["1739", "", "", "Athos, Lavra B 64"],
    ["Ü", "1889", "critical edition", "Würzburg, Universitätsbibliothek"],
]
ENTRIES = {
    "A": {"date": Date(1051, 1075, "s. XI 3/4"), "kind": "manuscript", "shelfmark": ROWS[1][3]},
    "a": {"date": Date(1477, 1477, "1477"), "kind": "print"},
    "1739": {"shelfmark": ROWS[3][3]},
    "Ü": {"date": Date(1889, 1889, "1889"), "kind": "edition", "shelfmark": ROWS[4][3]},
}


def saved(rows, mark=",", **dialect):
    csv.writer(stream := io.StringIO(), delimiter=mark, **dialect).writerows(rows)
    return stream.getvalue()


@pytest.fixture
def read(tmp_path):
    def entries(text, encoding="utf-8"):
        (path := tmp_path / "catalogue.csv").write_bytes(text.encode(encoding))
        return read_catalogue(path, SIGLA)

    return entries


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("mark", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        ROWS[1:],
        [["My witnesses"], [], ROWS[0], [], *ROWS[1:], ["", "", "", ""]],
        [["My witnesses, with notes"], *ROWS],
        [[" Sigle", "DATIERUNG", "Typ", "Signatur "], *ROWS[1:]],
        [["", "Date", "Kind", "Shelf mark"], *ROWS[1:]],
        [row[::-1] for row in ROWS],
        [[*ROWS[0]], ROWS[1], ROWS[2][:3], *ROWS[3:]],
    ],
)
def test_however_it_is_saved(read, rows, mark, encoding):
    assert read(saved(rows, mark), encoding) == (ENTRIES, ())


def test_a_workbook_with_numbers_for_sigla_and_years(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Conspectus siglorum"], [], *ROWS]:
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(path := tmp_path / "catalogue.xlsx")
    assert read_catalogue(path, SIGLA) == (ENTRIES, ())


def test_years_may_be_bc_small_open_or_beside_a_date(read):
    text = "siglum,earliest,latest,date\nA,-50,9,\na,,1300,\n1739,940,960,s. X\nÜ,901,1000,s. X\n"
    dates = [entry["date"] for entry in read(text)[0].values()]
    assert dates == [Date(-50, 9), Date(FIRST_YEAR, 1300), Date(940, 960), Date(901, 1000, "s. X")]


def test_years_that_were_formatted_as_numbers(read):
    entries, _ = read("siglum;earliest;latest\nA;-50.0;9.0\na;1.201;1 300\nÜ;NaN;NaN\n")
    assert entries == {"A": {"date": Date(-50, 9)}, "a": {"date": Date(1201, 1300)}, "Ü": {}}


def test_what_is_not_read_is_reported(read):
    entries, notices = read("siglum,date,scribe\nA,s.d.,Eadwine\nZ,1200,\n")
    assert entries == {"A": {}}
    assert "not in the collation: Z" in notices[0].text and "“scribe”" in notices[1].text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (",,\n", "headed “siglum”"),
        ("Once upon a time.", "headed “siglum”"),
        ("siglum,date\nX,1200\n", "none of the witnesses.*names X"),
        ("siglum,date\nA,1200\na,old\n", "line 3: “old” is no date"),
        ("siglum,kind\nA,scroll\n", "line 2: “scroll” is no kind"),
        ("siglum,earliest,latest\nA,1300,1200\n", "after the latest"),
        ("siglum,date\nA,1200\nA,1300\n", "line 3: A has a second entry"),
        ("siglum,shelfmark,date\nA,Paris, 12,1200\n", "line 2: This row has more cells"),
    ],
)
def test_a_bad_catalogue_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(FileError, match=f"catalogue.csv.*{cause}"):
        read(text)


def test_pasted_cells_go_by_their_sigla_if_they_have_any():
    assert pasted_catalogue("a\t1400\t1450\n", SIGLA) == ({"a": {"date": Date(1400, 1450)}}, ())
    assert pasted_catalogue("1739\n1200\n", SIGLA) is None
    assert pasted_catalogue("s. XI\tprint\n", SIGLA) is None
