import contextlib
import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.formats.reading import read_source
from stemmagui.formats.writing import COLLATION_WRITERS, write_collation
from stemmagui.model.errors import CancelledError, FileError
from stemmagui.model.source import Siglum
from stemmagui.runtime.job import Job
from tests.sources import CASES
from tests.traditions import copied

APP = '<app><rdg wit="#A">{}</rdg><rdg wit="#B">lex</rdg></app>'
NEXUS = "#NEXUS\nbegin data;\ndimensions ntax=2 nchar={};\nmatrix\n{}"


def zipped(name, content, **others):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for part in (others | {name: content}).items():
            archive.writestr(*part)
    return stream.getvalue()


BAD = {
    "is empty": " \n",
    "binary data": bytes(range(256)) * 4,
    "a PDF document": b"%PDF-1.7\n",
    "zip archive": zipped("notes.txt", "x"),
    "cannot be unpacked": zipped("xl/workbook.xml", "x" * 99)[:-30],
    "workbook is damaged": zipped("xl/workbook.xml", "x"),
    "No tab, comma or semicolon": "in principio erat uerbum\net uerbum erat\n",
    "line 1: The table has no row beneath": "A,B,C\n",
    "line 1, column 3: The siglum “A” is a duplicate": "A,B,A\nx,x,x\ny,y,y\n",
    "lack its sigla": "in,in,in\nrex,rex,lex\nest,est,est\n",
    "line 3: This row has 4 cells": "A,B,C\nin,in,in\nrex,,rex,lex\nest,est,est\n",
    "line 3: The file ends after 2": "A,B,C\nin,in,in\nrex,re",
    "5,001 witnesses are past the limit": ",".join(f"W{n}" for n in range(5001))
    + "\n"
    + "xx," * 5000
    + "xx\n",
    "XML is broken at line 2": "<TEI>\n" + APP.format("rex")[:-9],
    "nested past the limit": "<TEI>" + "<seg>" * 230 + APP + "</seg>" * 230 + "</TEI>",
    "4 cells, but the first has 2": "A\tB\nin\tin\na\tb\tc\td\nest\test\nx\tx\n",
    "names a witness": "<TEI><witness n='A'/><witness n='B'/><app><lem>rex</lem></app></TEI>",
    "line 2: The siglum “A” is a duplicate": f'<TEI><witness n="A"/>\n<witness n="A"/>{APP}</TEI>',
    "a web page": "<html><body>rex</body></html>",
    "line 2, column 10: The JSON is broken": '{"witnesses": ["A"],\n"table": ',
    "JSON is nested past": '{"table":' + "[" * 100_000,
    "not CollateX's": '{"name": "x"}',
    "row 2 of the table": '{"witnesses": ["A", "B"], "table": [["a", "a"], ["b"], ["c", "c"]]}',
    "same siglum: A": '{"witnesses": ["A", "A"], "table": [["a", "b"]]}',
    "line 4: MATRIX has no closing": NEXUS.format(2, "A 01\nB 0"),
    "line 5: The row of “A” does not end": NEXUS.format(2, "A 011\nB 01;"),
    "places are past the limit": NEXUS.format(10**9, "A 01\nB 01;"),
    "line 3: The row of “B” has 2 cells, not 3": "2 3\nA 010\nB 01\n",
    "which no distance can be": "2\nA 0 -0.5\nB -0.5 0\n",
}


@pytest.mark.parametrize("cause", BAD)
def test_the_message_names_file_place_and_cause(read, cause):
    with pytest.raises(FileError) as caught:
        read(BAD[cause], "bad.csv")
    assert "bad.csv" in str(caught.value)
    assert cause in str(caught.value)


def test_an_archive_is_not_unpacked_past_the_limit(read, monkeypatch):
    monkeypatch.setattr("stemmagui.formats.archive.MAX_BYTES", 1 << 20)
    with pytest.raises(FileError, match="Unpacked, the file is past the limit"):
        read(zipped("xl/workbook.xml", " " * (2 << 20)))


def test_a_huge_table_is_refused_before_it_is_decoded(read, monkeypatch):
    for module in ("delimited", "grid"):
        monkeypatch.setattr(f"stemmagui.formats.tables.{module}.MAX_CELLS", 100)
    with pytest.raises(FileError, match="51 rows × 4 columns are past the limit"):
        read("a\tb\tc\td\n" * 50, encoding="never used")


def test_an_entity_never_opens_another_file(read, tmp_path):
    (other := tmp_path / "other.txt").write_text("rex")
    content = (
        f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{other.as_uri()}">]><TEI>{APP.format("&x;")}</TEI>'
    )
    with pytest.raises(FileError, match="Entity 'x' not defined"):
        read(content)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"encoding": "klingon"}, "no text encoding"),
        ({"encoding": "ascii"}, "Line 2 is not ascii"),
        ({"first_row": 9}, "ends before row 9"),
        ({"loci": 2}, "none is left"),
        ({"sigla": (Siglum("A", "corrector", "Z"),)}, "no manuscript of this file"),
    ],
)
def test_settings_that_cannot_hold(read, settings, cause):
    with pytest.raises(FileError, match=cause):
        read("A,B\nrèx,rex\nest,est\n", **settings)


def test_reading_can_be_cancelled():
    job = Job(lambda *_: job.cancel())
    with pytest.raises(CancelledError):
        read_source([CASES / "03_lacuna_span.xml"], job=job)


@st.composite
def damaged(draw, sound):
    """A few bytes give way to others from elsewhere in the file."""
    start, end, source = (draw(st.integers(0, len(sound))) for _ in range(3))
    return (
        sound[:start]
        + sound[source : source + draw(st.integers(0, 12))]
        + sound[start + end % 20 :]
    )


SOUND = [
    *(path.read_bytes() for path in sorted(CASES.glob("0[3-7]*"))),
    *(next(iter(write_collation(copied(4, 8), Path(f"x{s}")).values())) for s in COLLATION_WRITERS),
]


@pytest.mark.parametrize("sound", SOUND, ids=range(len(SOUND)))
@given(data=st.data())
def test_a_damaged_file_gives_witnesses_or_a_message(tmp_path_factory, sound, data):
    path = tmp_path_factory.getbasetemp() / "damaged.dat"
    path.write_bytes(data.draw(damaged(sound)))
    with contextlib.suppress(FileError):
        assert read_source([path]).witnesses
