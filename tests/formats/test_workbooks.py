import io
import zipfile

import openpyxl
import pytest

from stemmagui.model.errors import FileError
from tests.sources import said, texts

ROWS = [["A", 1739, "C"], ["rex", "rex", "lex"], ["est", None, "est"], [12, 12, True]]
RIGHT = {"A": "rex est 12", "1739": "rex - 12", "C": "lex est TRUE"}


def workbook(edit=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in (sheets or {"Text": ROWS}).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book.worksheets[0])
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def test_cells_are_read_as_displayed(read):
    assert texts(read(workbook())) == RIGHT

    def pad(sheet):
        sheet["B1"] = 1
        sheet["B1"].number_format = "00"

    assert read(workbook(pad)).witnesses == ("A", "01", "C")


def test_the_sheet_with_the_collation_is_found_and_can_be_chosen(read):
    notes = [["Siglum", "Library"], *([f"W{n}", f"Paris {n}"] for n in range(20))]
    data = workbook(Notes=notes, Text=ROWS, Second=[["X", "Y"], ["a", "a"]])
    assert texts(read(data)) == RIGHT
    assert "“Second”" in said(read(data))
    assert read(data, sheet="Second").witnesses == read(data, sheet="3").witnesses == ("X", "Y")
    with pytest.raises(FileError, match="only Notes, Text, Second"):
        read(data, sheet="Third")


def test_a_merged_reading_belongs_to_each_witness_and_a_merged_title_to_none(read):
    def merge(sheet):
        sheet.merge_cells("A1:C1")
        sheet.merge_cells("A3:B3")

    assert texts(read(workbook(merge, Text=[["A title"], *ROWS]))) == RIGHT


def test_an_error_cell_is_missing_and_reported(read):
    source = read(workbook(Text=[*ROWS, ["que", "#NAME?", "que"]]))
    assert texts(source)["1739"].endswith("?")
    assert "cell B5" in said(source)


def test_a_formula_without_a_value_is_no_omission(read):
    with pytest.raises(FileError, match="cell B5: This formula has no stored value"):
        read(workbook(Text=[*ROWS, ["que", "=A5", "que"]]))


@pytest.mark.parametrize(("row", "column"), [(1_000_000, 600), (9_000, 16_000)])
def test_a_stray_cell_far_away_is_refused(read, row, column):
    with pytest.raises(FileError, match="past the limit"):
        read(workbook(lambda sheet: sheet.cell(row, column, "x")))


def test_opendocument(read):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in (["A", "B"], ["rex", "lex"], ["est", "est"])
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert texts(read(stream.getvalue())) == {"A": "rex est", "B": "lex est"}


def test_a_list_of_the_manuscripts_is_not_the_collation(read):
    sigla = [["Siglum", "Library"], ["A", "Paris"], ["B", "Paris"], ["C", "Paris"]]
    text = [["A", "B", "C"], *([f"word{letter}"] * 3 for letter in "abcdef")]
    assert read(workbook(Sigla=sigla, Collation=text)).chosen.sheet == "Collation"
