import json
import zipfile
from dataclasses import replace
from io import BytesIO

import pytest

import stemmagui
from stemmagui.analysis.provenance import input_checksum
from stemmagui.cli.main import run
from stemmagui.figures.style import nudge_key
from stemmagui.model.catalogue import Date, Record
from stemmagui.model.collation import Collation
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import Source
from stemmagui.project.cataloguing import new_project, renamed, reread, with_entries
from stemmagui.project.storage import project_bytes
from tests.letters import collation_of
from tests.project.whole import plain, whole_project
from tests.stemmata import stemma

TEXTS = collation_of(A="abcde", B="abxde", C="aycde", D="aycdz", E="abxdz")
TENTH = Date(901, 1000)


def test_a_renamed_siglum_is_gone_from_everywhere_and_comes_back():
    project = whole_project()[0]
    names = {"A": "Vat", "a": "Ott", "P. Ant.": "Π", "1739": "Lav"}
    there = renamed(project, names)
    forgetful = replace(there, cataloguing=replace(there.cataloguing, sigla={}))
    stored = json.loads(zipfile.ZipFile(BytesIO(project_bytes(forgetful))).read("project.json"))
    del stored["source"]["chosen"]  # how the file was read, in the file's own sigla
    assert not [old for old in (*names, "A/2", "a (p.c.)") if f'"{old}"' in json.dumps(stored)]
    assert there.judged().witnesses == ("Vat/1", "Vat/2", "Ott", "β'", "Lav", "Ott (p.c.)")
    assert (there.judged().collation.cells == project.judged().collation.cells).all()
    assert there.cataloguing.sigla == {"A": "Vat", "a": "Ott", "P. Ant.": "Π", "Athous": "Lav"}
    assert plain(renamed(there, {new: old for old, new in names.items()})) == plain(project)


def test_two_sigla_may_be_swapped_and_a_moved_lost_copy_stays_moved():
    draft = stemma("*1>A *1>*2 *2>B *2>C")
    project = replace(new_project(Source("", TEXTS, catalogue={"A": Record(TENTH)})), draft=draft)
    project = replace(
        project, style=replace(project.style, nudges={nudge_key(draft, "*2"): (1, 2)})
    )
    swapped = renamed(project, {"A": "B", "B": "A"})
    assert swapped.source.catalogue == {"B": Record(TENTH)}
    assert swapped.draft.groups["*2"] == {"A", "C"}
    assert swapped.style.nudges == {nudge_key(swapped.draft, "*2"): (1, 2)}


@pytest.mark.parametrize("siglum", ["a", " ", "A/2", "a (p.c.)"])
def test_a_siglum_that_is_taken_or_empty_is_refused(siglum):
    with pytest.raises(StemmaError, match="siglum"):
        renamed(whole_project()[0], {"1739": siglum})


def test_the_editors_entries_and_sigla_outlast_a_reload_and_the_files_follow_it():
    project = new_project(Source("", TEXTS, catalogue={"A": Record(TENTH), "B": Record(TENTH)}))
    project = with_entries(project, {"A": {"note": "Mine."}, "B": {"date": None}})
    project = renamed(project.with_excluded("A"), {"A": "V"})
    later = Record(Date(1001, 1100))
    fresh = Source("", TEXTS, catalogue={"A": later, "B": later, "E": Record(kind="edition")})
    project, dropped = reread(project, fresh)
    assert not dropped and project.judged().witnesses == ("B", "C", "D")
    assert project.source.catalogue["V"] == replace(later, note="Mine.")
    assert project.source.catalogue["B"] == Record()


def test_a_file_may_take_over_the_new_siglum_but_not_give_it_to_another():
    project = renamed(new_project(Source("", TEXTS)), {"A": "V"}).with_excluded("V")
    followed, dropped = reread(project, Source("", replace(TEXTS, witnesses=tuple("VBCDE"))))
    assert not dropped and not followed.cataloguing.sigla
    with pytest.raises(StemmaError, match="of its own called V"):
        reread(project, Source("", replace(TEXTS, witnesses=tuple("ABCDV"))))


def test_editions_are_left_out_until_the_editor_says_otherwise():
    kinds = {"A": Record(kind="edition"), "B": Record(kind="print")}
    project = new_project(Source("", TEXTS, catalogue=kinds))
    assert project.judged().witnesses == tuple("BCDE")
    ticked = with_entries(project.with_excluded(""), {"A": {"note": "Based on a lost codex."}})
    assert ticked.judged().witnesses == tuple("ABCDE")
    changed = with_entries(project, {"A": {"kind": "print"}, "C": {"kind": "reconstruction"}})
    assert changed.judged().witnesses == tuple("ABDE")


def test_a_files_own_stemma_is_the_reference():
    families = stemma("*1>A *1>B *1>*2 *2>C *2>D")
    assert new_project(Source("f.xml", TEXTS, reference=families)).reference == families


def test_dates_and_kinds_outdate_a_result_but_notes_and_shelfmarks_do_not():
    def checksum(**entry):
        return input_checksum(with_entries(new_project(Source("", TEXTS)), {"A": entry}).judged())

    assert checksum(note="Worn.", shelfmark="Vat. 1") == checksum() == TEXTS.checksum
    assert checksum(date=TENTH) == checksum(date=replace(TENTH, written="s. X"))
    assert len({checksum(), checksum(date=TENTH), checksum(kind="print")}) == 3


def test_the_command_line_and_the_api_take_a_catalogue(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stemmagui.export(TEXTS, "texts.tsv")
    (tmp_path / "c.csv").write_text("siglum,date,kind\nA,ante 1300,\nE,1889,edition\nZ,1200,\n")
    assert run(["infer", "texts.tsv", "--catalogue", "c.csv", "-o", "p.stemma", "--json"]) == 0
    inferred = json.loads(capsys.readouterr().out)
    assert sorted(inferred["witnesses"]) == list("ABCD")
    assert "collation: Z" in inferred["notices"][0] and "editions" in inferred["notices"][1]
    (tmp_path / "more.csv").write_text("siglum,earliest,latest\nB,-300,-250\n")
    assert run(["info", "p.stemma", "--catalogue", "more.csv", "--json"]) == 0
    known = json.loads(capsys.readouterr().out)["catalogue"]
    assert [(r["earliest"], r["latest"], r["kind"]) for r in map(known.get, "ABCE")] == [
        (None, 1300, "manuscript"),
        (-300, -250, "manuscript"),
        (None, None, "manuscript"),
        (1889, 1889, "edition"),
    ]
    source = stemmagui.read("texts.tsv", catalogue="c.csv")
    assert (source.witnesses, source.catalogue["A"].date.latest) == (tuple("ABCD"), 1300)


def test_the_editors_text_is_aligned_saved_and_no_witness(tmp_path, capsys, monkeypatch):
    def edition(*arguments):
        assert run(["info", *arguments, "--json"]) == 0
        info = json.loads(capsys.readouterr().out)
        assert info["witnesses"] == list("ABC")
        return info["edition"]

    monkeypatch.chdir(tmp_path)
    texts = ["arma uirumque cano troiae", "arma uirumque canto troiae", "arua uirumque cano troie"]
    stemmagui.export(Collation.from_texts("ABC", map(str.split, texts)), "texts.tsv")
    (tmp_path / "mine.txt").write_text("arma uirumque\ncanam troiae\n")
    row = stemmagui.read("texts.tsv", edition="mine.txt").edition
    assert [row.cell(0, place) for place in range(4)] == ["arma", "uirumque", "canam", "troiae"]
    assert run(["infer", "texts.tsv", "--edition", "mine.txt", "-o", "p.stemma"]) == 0
    assert run(["convert", "p.stemma", "-o", "p.xml"]) == 0
    capsys.readouterr()
    assert edition("p.stemma") and edition("p.xml")
    assert not edition("p.stemma", "--edition", "none") and not edition(
        "p.xml", "--edition", "none"
    )
    assert stemmagui.read("p.xml", edition="none").edition is None
    assert run(["info", "texts.tsv", "--edition", "absent.txt"]) == 2
    assert "absent.txt" in capsys.readouterr().err
