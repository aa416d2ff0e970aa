import json

import pytest

from stemmagui.cli.main import run
from tests.sources import CASES


def test_several_formats_and_their_keys_at_once(tmp_path, capsys):
    outputs = ["-o", str(tmp_path / "x.tsv"), "-o", str(tmp_path / "x.phy")]
    assert (
        run(
            ["convert", str(CASES / "06_corrector.xml"), *outputs, "--layer", "corrected", "--json"]
        )
        == 0
    )
    assert json.loads(capsys.readouterr().out)["witnesses"] == ["A", "B"]
    assert {path.name for path in tmp_path.iterdir()} == {"x.tsv", "x.phy", "x.phy.key.tsv"}
    assert (tmp_path / "x.tsv").read_text("utf-8") == "A\tB\nνομος\tνομος\nθεου\tκυριου\n"


def test_import_options_override_the_guesses(tmp_path):
    (table := tmp_path / "in.csv").write_text("A ed B\nrex rex xx\nest est om.\n")
    options = [
        "--separator",
        "space",
        "--siglum",
        "ed=other",
        "--lacuna-marker",
        "xx",
        "--omission-marker",
        "",
    ]
    assert run(["convert", str(table), "-o", str(tmp_path / "x.tsv"), *options]) == 0
    assert (tmp_path / "x.tsv").read_text() == "A\tB\nrex\t#LACUNA#\nest\t{om.}\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [("A,A\nx,y\nz,z\n", "duplicate"), (",A,B\nA,0,1\nB,1,0\n", "no readings")],
)
def test_bad_input_leaves_no_output(tmp_path, capsys, content, cause):
    (table := tmp_path / "in.csv").write_text(content)
    assert run(["convert", str(table), "-o", str(tmp_path / "x.tsv")]) == 2
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [table]
