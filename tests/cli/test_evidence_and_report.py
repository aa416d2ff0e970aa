import hashlib
import json
from dataclasses import replace

import lxml.html
import pytest

from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.recipe import Recipe
from stemmagui.cli.main import run
from stemmagui.model.catalogue import Record
from stemmagui.model.dates import read_date
from stemmagui.model.source import Source
from stemmagui.project.judgements import Decision
from stemmagui.project.state import Project
from stemmagui.project.storage import load_project, project_bytes
from stemmagui.report.html import report_bytes
from stemmagui.report.preface import method_paragraph
from stemmagui.version import __version__
from tests.letters import collation_of, stemma_of
from tests.project.whole import whole_project
from tests.stemmata import stemma

TABLE = """A\tB\tC\tD\t<i>E
In\tIn\tin\tin\tin
principio\tprincipio\tinitio\tinitio\tinitio
erat\tfuit\terat\tfuit\terat
<script\t<script\tverbum\tverbum\t#LACUNA#
"""


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "text.tsv").write_text(TABLE, "utf-8")
    return path


def evidence(capsys, path, *options):
    assert run(["evidence", str(path), "--json", *options]) == 0
    return json.loads(capsys.readouterr().out)


def places(found):
    return [sorted(item["place"] for item in found[side]) for side in ("supporting", "conflicting")]


def test_evidence_honours_normalisation_and_shows_the_original_words(table, capsys):
    assert places(evidence(capsys, table, "--group", "A, B")) == [[2, 4], [3]]
    found = evidence(capsys, table, "--group", "A,B", "--normalise", "none")
    assert places(found) == [[1, 2, 4], [3]]
    assert {item["reading"] for item in found["supporting"]} == {"In", "principio", "<script"}


def test_evidence_follows_the_judgements_of_a_project(table, capsys):
    path = table.with_suffix(".stemma")
    assert run(["infer", str(table), "--method", "nj", "-o", str(path)]) == 0
    project = load_project(path)[0].with_decision(Decision("trivial", 1, 3))
    path.write_bytes(project_bytes(project))
    capsys.readouterr()
    assert places(evidence(capsys, path, "--group", "A,B")) == [[4], []]


@pytest.mark.parametrize(("group", "cause"), [("A,Z", "no witness called Z"), ("A", "two")])
def test_a_bad_group_is_refused(table, capsys, group, cause):
    assert run(["evidence", str(table), "--group", group]) == 2
    error = capsys.readouterr().err
    assert "text.tsv" in error and cause in error


def test_the_report_is_one_file_in_which_the_editors_text_stays_text(table):
    path = table.with_suffix(".html")
    assert run(["report", str(table), "--method", "nj", "--seed", "5", "-o", str(path)]) == 0
    page = lxml.html.fromstring(path.read_bytes())
    text = page.text_content()
    assert len(page.findall(".//svg")) == 2
    assert not page.xpath("//script | //i | //link | //*[@src]")
    assert "<i>E" in [row[0].text for row in page.findall(".//tr")]
    checksum = hashlib.sha256(table.read_bytes()).hexdigest()
    for fact in "Neighbour joining", "Saitou", "seed 5", __version__, checksum, "<script":
        assert fact in text


def test_the_paragraph_tells_every_editorial_choice():
    project, [result] = whole_project()
    paragraph = method_paragraph(project, result)
    for fact in (
        "P. Ant. is left out",
        "a (p.c.) counts as a witness",
        "the gaps of a at 1.3 are lacunae",
        "A is split where it changes exemplar, at 1.4",
        "“νόμος” at 1.5 is an error",
        "“ῇ” as “ή”",
        "The compressor was gzip",
        "Of 2 draws",
        "StemmaGUI 0.1.0",
        "the editor’s own drawing",
        "less than 50% support",
    ):
        assert fact in paragraph
    page = report_bytes(project, result).decode()
    assert "Maas’s" in page and "known.dot" in page


def test_the_report_marks_the_reading_at_issue_and_claims_no_more_than_it_knows():
    project = Project(
        Source(
            "four",
            collation_of(A="xc", B="xd", C="ac", D="ad"),
            catalogue={"A": Record(read_date("s. X"))},
        ),
        draft=stemma("*>*1:80 *1>A *1>B *>C *>D"),
    )
    page = lxml.html.fromstring(report_bytes(project, None))
    assert [bold.text for bold in page.iter("b")][:2] == ["x A B", "c] A C"]
    assert page.findall(".//tr")[1][-1].text == "s. X"
    assert "support values are carried over" in page.text_content()


def test_the_paragraph_tells_what_ran_and_not_what_was_asked_for():
    coded = replace(collation_of(A="001", B="001", C="110", D="111"), coded=True)
    project = Project(Source("codes", coded), Recipe("nj", "ncd"))
    paragraph = method_paragraph(project, analyse(project.judged(), project.recipe))
    assert "Differing places" in paragraph and "without normalisation" in paragraph
    assert "compressor" not in paragraph and "provisional" in paragraph


def test_a_drawn_stemma_is_reported_where_none_can_be_inferred(tmp_path):
    project = Project(Source("two", collation_of(A="ab", B="ac")), draft=stemma_of("AB"))
    (path := tmp_path / "two.stemma").write_bytes(project_bytes(project))
    assert run(["report", str(path), "-o", str(tmp_path / "two.html")]) == 0
    assert "the editor’s own drawing." in (tmp_path / "two.html").read_text("utf-8")
