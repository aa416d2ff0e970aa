"""`relatives`, `evidence --against`, `grouping` and `--passage`, and the same in the API."""

import csv
import json

import openpyxl
import pytest
from lxml import etree

import stemmagui
from stemmagui.cli.main import run
from stemmagui.project.storage import load_project
from tests.readings.test_grouping import two_families

TABLE = """\
locus,A,B,C,D,=E+1
1.1,lux,lux,lex,lex,lux
1.2,=1+1,=1+1,sol,#LACUNA#,sol
1.3,nox,nox,nox,nix,nix
2.1,rex,rex,#LACUNA#,#LACUNA#,res
2.2,pax,#LACUNA#,pix,pix,pix
2.3,vox,vis,vis,vis,vis
"""


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "small.csv").write_text(TABLE)
    return path


@pytest.fixture
def answer(capsys):
    def answered(*arguments):
        assert run([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return answered


def test_relatives_come_nearest_first(answer, table):
    found = answer("relatives", table, "--witness", "A")
    expected = [("B", 80, 5), ("C", 20, 5), ("=E+1", pytest.approx(100 / 6), 6), ("D", 0, 4)]
    assert [(r["witness"], r["agreement"], r["shared"]) for r in found["relatives"]] == expected
    assert found["singular"] == [5, 6]
    by_api = stemmagui.relatives(stemmagui.read(table), "A")
    assert [(r.witness, r.agreement, r.shared) for r in by_api] == expected


def test_one_of_those_set_against_must_be_extant(answer, table):
    found = answer("evidence", table, "--group", "A,B", "--against", "C,D")["supporting"]
    assert sorted(place["locus"] for place in found) == ["1.1", "1.2"]
    by_api = stemmagui.evidence(stemmagui.read(table), "AB", against="CD").supporting
    assert sorted(place for finding in by_api for place in finding.places) == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["relatives", "--witness", "Z"], "no witness called Z"),
        (["relatives", "--witness", "A", "--along", "Z"], "no witness called Z"),
        (["evidence", "--group", "A,B", "--against", "B"], "B cannot be both"),
        (["evidence", "--group", "A,B", "--against", ","], "names no witness"),
        (["evidence", "--group", "A,B", "--most", "40"], "over 50 per cent"),
        (["info", "--passage", "3.1..4.1"], "no locus or place “3.1”"),
    ],
)
def test_a_question_that_cannot_be_asked_is_refused(table, capsys, arguments, message):
    assert run([arguments[0], str(table), *arguments[1:]]) == 2
    assert message in capsys.readouterr().err


def test_a_passage_confines_every_command(answer, table, tmp_path):
    def confined(command, *rest):
        return answer(command, table, "--passage", "1.2..2.1", *rest)

    assert confined("info")["places"] == 3
    assert confined("relatives", "--witness", "A")["relatives"][0]["shared"] == 3
    found = confined("evidence", "--group", "A,B")["supporting"]
    assert sorted(place["place"] for place in found) == [2, 4]
    confined("convert", "-o", part := tmp_path / "part.csv")
    assert stemmagui.read(part).collation.loci == ("1.2", "1.3", "2.1")
    assert stemmagui.read(table, passage="1.2..2.1").collation.loci == ("1.2", "1.3", "2.1")
    confined("heatmap", "-o", picture := tmp_path / "map.svg")
    texts = {text.strip() for text in etree.parse(picture).getroot().itertext()}
    assert texts & {"1.1", "1.2", "1.3", "2.1", "2.2"} == {"1.2", "1.3", "2.1"}
    confined("infer", "--method", "nj", "-o", saved := tmp_path / "saved.stemma")
    assert load_project(saved).project.passage == range(1, 4)
    assert answer("info", saved)["places"] == 3
    assert answer("info", saved, "--passage", "1..2")["places"] == 6


def test_tables_keep_text_as_text_and_numbers_as_numbers(answer, table, tmp_path):
    book, plain = tmp_path / "a.xlsx", tmp_path / "a.csv"
    answer("evidence", table, "--group", "A,B", "--against", "=E+1", "-o", book, "-o", plain)
    rows = list(openpyxl.load_workbook(book).active.iter_rows(min_row=2))
    assert {cell.data_type for row in rows for cell in row} == {"s", "n"}
    first = ["supporting", "1.2", 2, 2, "=1+1", 2, 2, 0, 1, "A B", "sol =E+1 C"]
    assert [cell.value for cell in rows[0]] == first
    answer("relatives", table, "--witness", "A", "-o", other := tmp_path / "b.csv")
    for path in plain, other:
        cells = [cell for row in csv.reader(path.read_text().splitlines()) for cell in row]
        assert any("=" in cell for cell in cells)
        assert not any(cell.startswith("=") for cell in cells)


def test_the_api_writes_the_tables_of_the_commands(answer, tmp_path):
    texts = two_families(0)
    words = {"?": "#LACUNA#", "-": ""}
    rows = [
        texts,
        *([words.get(c, c * 3) for c in row] for row in zip(*texts.values(), strict=True)),
    ]
    (path := tmp_path / "mixed.csv").write_text("\n".join(map(",".join, rows)))
    source = stemmagui.read(path)
    for found, arguments in (
        (stemmagui.grouping(source), ["grouping"]),
        (stemmagui.curves(source, "M", "AP"), ["relatives", "--witness", "M", "--along", "A,P"]),
        (stemmagui.relatives(source, "M"), ["relatives", "--witness", "M"]),
        (stemmagui.evidence(source, "ABC"), ["evidence", "--group", "A,B,C"]),
    ):
        answer(arguments[0], path, *arguments[1:], "-o", tmp_path / "command.csv")
        stemmagui.export_table(found, tmp_path / "api.csv", source)
        assert (tmp_path / "api.csv").read_bytes() == (tmp_path / "command.csv").read_bytes()
    changes = answer("grouping", path, "--normalise", "none")["follows"]
    assert {row["witness"] for row in changes if row["change"] == "clear"} == {"M"}
    with pytest.raises(stemmagui.StemmaError, match="overwrite"):
        stemmagui.export_table(found, path, source)


def test_the_1739_family_has_its_readings(answer, shared):
    path = shared / "samples/more/3_john.xml"
    found = answer("evidence", path, "--group", "323,1241,1739,1881,2298")
    assert not found["supporting"]
    assert {"επιδεχομενους", "λαβοντες"} < {place["reading"] for place in found["characteristic"]}
