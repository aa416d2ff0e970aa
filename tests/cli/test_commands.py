import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import networkx
import pytest
from lxml import etree

import stemmagui
from stemmagui.cli.main import run
from stemmagui.runtime.files import bundled

EXAMPLE = bundled("resources/example/collation.tsv")
TRUTH = bundled("resources/example/stemma.dot")
CASES = Path(__file__).parents[1] / "cases"
PAPER = ["--method", "quartet", "--compressor", "gzip", "--normalise", "none"]


@pytest.fixture
def answer(capsys):
    def ask(*arguments):
        capsys.readouterr()
        assert run([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return ask


@pytest.fixture
def refusal(capsys):
    def ask(*arguments):
        assert run(list(map(str, arguments))) == 2
        printed = capsys.readouterr()
        assert not printed.out
        return printed.err

    return ask


def test_info_counts_what_was_read(answer):
    info = answer("info", CASES / "01_lacuna_vs_omission.tsv")
    assert (info["witnesses"], info["places"]) == (list("ABCD"), 4)
    assert (info["lacunae"], info["omissions"]) == (2, 1)
    assert sorted(answer("info", CASES / "15_reroot_support.nwk")["witnesses"]) == list("ABCDEF")


def test_distances_are_empty_where_no_text_is_shared(answer, tmp_path):
    path = tmp_path / "distances.csv"
    answer("distances", CASES / "02_fragments_no_overlap.csv", "--distance", "mismatch", "-o", path)
    assert list(csv.reader(path.read_text("utf-8-sig").splitlines())) == [
        ["", "A", "B", "F1", "F2"],
        ["A", "0", "0.5", "0.5", "0"],
        ["B", "0.5", "0", "0", "0.5"],
        ["F1", "0.5", "0", "0", ""],
        ["F2", "0", "0.5", "", "0"],
    ]


def test_infer_writes_every_format_and_the_files_score_as_it_said(answer, tmp_path):
    paths = [tmp_path / f"a.{end}" for end in ("dot", "graphml", "svg", "pdf", "png", "stemma")]
    found = answer("infer", EXAMPLE, "--reference", TRUTH, *(f"-o{path}" for path in paths))
    assert networkx.is_tree(networkx.Graph(found["edges"]))
    for path in paths[:2]:
        assert answer("score", path, TRUTH)["score"] == pytest.approx(found["score"])
    assert set(found["witnesses"]) <= {
        text.strip() for text in etree.parse(paths[2]).getroot().itertext()
    }
    assert paths[3].read_bytes().startswith(b"%PDF")
    assert paths[4].read_bytes().startswith(b"\x89PNG")
    again = answer("infer", paths[5])
    assert (again["edges"], again["score"]) == (found["edges"], found["score"])


def test_the_papers_experiment_with_its_spread(answer, tmp_path):
    path = tmp_path / "tree.nwk"
    options = [*PAPER, "--missing", "impute-all", "--draws", 3, "--support", "-o", path]
    found = answer("infer", EXAMPLE, "--reference", TRUTH, *options)
    assert 0.5 < found["quartet_score"] <= 1
    assert len(found["draw_scores"]) == 3
    assert any(found["support"])
    assert answer("score", path, TRUTH)["score"] == pytest.approx(found["score"])
    assert answer("infer", EXAMPLE, *PAPER)["score"] is None


def test_an_option_that_the_method_ignores_is_named(answer):
    notices = answer("infer", EXAMPLE, "--method", "parsimony", "--distance", "lv")["notices"]
    assert "--distance has no effect on this run (Parsimony)." in notices


def test_the_heatmap_names_every_witness_and_tells_the_gaps_apart(answer, tmp_path):
    path = tmp_path / "map.svg"
    answer("heatmap", CASES / "10_imputation_honesty.csv", "--missing", "impute", "-o", path)
    words = {text.strip() for text in etree.parse(path).getroot().itertext()}
    assert {*"ABCD", "lacuna", "omission", "imputed"} <= words


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["info", "absent.tsv"], r"absent\.tsv: No such file"),
        (["infer", EXAMPLE, "-o", "a.nwk", "-o", "a.xyz"], r"a\.xyz: The name must end in"),
        (["infer", EXAMPLE, "-o", "a.nwk", "-o", "no/a.dot"], "folder does not exist"),
        (["infer", EXAMPLE, "--normalise", "vowels"], "no rule of normalisation called “vowels”"),
        (["infer", EXAMPLE, "--seed", "-1"], "must not be negative"),
        (["infer", CASES / "05_ac_layer.json", "-o", "a.nwk"], "from two witnesses"),
        (["infer", TRUTH], "a stemma, not a collation"),
        (["score", CASES / "13a_grouped_reference.gv", TRUTH], "needs three witnesses"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(
    refusal, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    assert re.search(message, refusal(*arguments))
    assert not list(tmp_path.iterdir())


def test_the_input_is_never_overwritten(refusal, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("A,B\nlux,lex\n", "utf-8")
    assert "This is the input" in refusal("distances", path, "-o", path)
    assert path.read_text("utf-8") == "A,B\nlux,lex\n"


@pytest.mark.parametrize("arguments", [["--help"], ["info", str(EXAMPLE)]])
def test_quick_commands_load_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "stemmagui", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not re.search(r"\| +(numba|networkx|PySide6|lxml)$", imports, re.MULTILINE)


def test_the_examples_of_the_api_page_run_and_agree_with_the_command(answer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in EXAMPLE, TRUTH:
        (tmp_path / path.name).write_bytes(path.read_bytes())
    names = {}
    for block in re.findall(
        r"```python\n(.*?)```", bundled("docs/api.md").read_text("utf-8"), re.S
    ):
        exec(block, names)
    found = answer("infer", EXAMPLE, "--reference", TRUTH)
    assert stemmagui.score(names["result"].stemma, names["truth"]).similarity == found["score"]
    assert (tmp_path / "stemma.svg").exists()


def test_a_reader_that_closes_the_pipe_gets_no_traceback():
    command = [sys.executable, "-m", "stemmagui", "info", EXAMPLE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 0


def test_options_that_can_do_nothing_say_so(answer, capsys, tmp_path):
    project = tmp_path / "a.stemma"
    found = answer("infer", EXAMPLE, "--method", "nj", "--collapse", 70, "-o", project)
    assert "--collapse has no effect" in found["notices"][-1]
    assert run(["info", str(project), "--siglum", "A=other"]) == 2
    assert "import settings do not apply" in capsys.readouterr().err
