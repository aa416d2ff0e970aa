"""No command, and no call of the API, replaces the editor's texts or decisions unasked."""

import shutil
from pathlib import Path

import pytest

import stemmagui
from stemmagui.cli import infer
from stemmagui.cli.main import run
from stemmagui.project.storage import load_project, project_bytes

CASE = Path(__file__).parents[1] / "cases" / "01_lacuna_vs_omission.tsv"


@pytest.fixture(autouse=True)
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(["convert", str(CASE), "-o", "texts.csv", "-o", "texts.nex"]) == 0
    assert run(["infer", "texts.csv", "--method", "nj", "-o", "work.stemma"]) == 0
    Path("catalogue.csv").write_text("siglum,date\nA,1200\n")


def decide(path="work.stemma"):
    project, runs, *_ = load_project(Path(path))
    Path(path).write_bytes(project_bytes(project.with_excluded("D"), runs))


def decided():
    return load_project(Path("work.stemma")).project.judgements.excluded_witnesses == {"D"}


@pytest.mark.parametrize(
    "command",
    [
        "infer texts.csv --method nj -o work.stemma",
        "infer copy.stemma --method parsimony -o work.stemma",
        "convert texts.csv -o ./texts.csv",
        "convert work.stemma -o texts.csv",
        "infer texts.nex --method nj -o texts.nex",
        "distances texts.csv --catalogue catalogue.csv -o catalogue.csv",
    ],
)
def test_a_command_refuses_unless_asked(command, capsys):
    shutil.copy("work.stemma", "copy.stemma")
    decide()
    target = Path(command.split()[-1])
    target.write_bytes(before := target.read_bytes() + b"\n" * (target.suffix != ".stemma"))
    assert run(command.split()) == 2
    assert "--overwrite" in capsys.readouterr().err and target.read_bytes() == before
    assert run([*command.split(), "--overwrite"]) == 0
    assert target.read_bytes() != before


def test_what_loses_nothing_needs_no_asking():
    assert run(["infer", "texts.csv", "--method", "nj", "-o", "work.stemma"]) == 0
    decide()
    assert run(["infer", "work.stemma", "--method", "parsimony", "-o", "work.stemma"]) == 0
    methods = [result.recipe.method for result in load_project(Path("work.stemma")).runs]
    assert decided() and methods == ["nj", "parsimony"]


def test_a_project_that_is_saved_during_the_run_is_spared(monkeypatch):
    result_of = infer.result_of
    monkeypatch.setattr(infer, "result_of", lambda *given: decide() or result_of(*given))
    assert run(["infer", "work.stemma", "-o", "work.stemma"]) == 2
    assert decided()


@pytest.mark.parametrize(
    ("read", "make", "target"),
    [
        ("texts.csv", lambda source: source.collation, "texts.csv"),
        ("texts.csv", lambda source: source.collation, "link.csv"),
        ("work.stemma", lambda source: source.collation, "texts.csv"),
        ("texts.csv", stemmagui.distances, "texts.csv"),
        ("texts.nex", lambda source: stemmagui.infer(source).stemma, "texts.nex"),
    ],
)
def test_export_refuses_the_file_that_the_texts_came_from(read, make, target):
    Path("link.csv").hardlink_to("texts.csv")
    Path(target).write_bytes(before := Path(target).read_bytes() + b"\n")
    what = make(stemmagui.read(read))
    with pytest.raises(stemmagui.StemmaError, match="overwrite=True"):
        stemmagui.export(what, target)
    assert Path(target).read_bytes() == before
    stemmagui.export(what, target, overwrite=True)
    assert Path(target).read_bytes() != before


def test_export_replaces_an_earlier_export():
    for _ in range(2):
        stemmagui.export(stemmagui.read("texts.csv").collation, "out.tsv")
    assert stemmagui.read("out.tsv").witnesses == tuple("ABCD")
