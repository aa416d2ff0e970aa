import json
from dataclasses import replace

import pytest

import stemmagui
from stemmagui.cli.main import run
from stemmagui.model.choices import TextChoice
from stemmagui.model.verdicts import Verdict
from stemmagui.project.storage import project_bytes
from tests.recension.traditions import project

ROWS = [
    "A B C D E",
    "in in in in in",
    "lux lux nox nox nox",
    "est est om. om. [...]",
    "sol sol sol via via",
]


@pytest.fixture
def files(tmp_path):
    (table := tmp_path / "text.tsv").write_text("\n".join(ROWS).replace(" ", "\t"))
    (tree := tmp_path / "tree.nwk").write_text("(A,B,(C,(D,E)));")
    return [str(table), "--stemma", str(tree)]


def edition(capsys, *arguments):
    assert run(["edition", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_archetype_a_restored_witness_and_a_passage(files, capsys):
    found = edition(capsys, *files)
    assert found["readings"] == ["in", "lux", "est", "sol"]
    assert all(50 < certainty <= 100 for certainty in found["certainty"])
    found = edition(capsys, *files, "--copy", "E")
    assert (found["readings"], found["restored"]) == (["in", "nox", "", "via"], [3])
    assert edition(capsys, *files, "--copy", "α")["readings"][:2] == ["in", "nox"]
    assert edition(capsys, *files, "--passage", "2..3")["readings"] == ["lux", "est"]
    texts = stemmagui.read(files[0])
    assert stemmagui.edition(texts, stemmagui.read_stemma(files[2])).text == "in lux est sol"
    assert len(stemmagui.edition(texts).certainty) == 4


def test_the_files_and_the_proof(files, capsys, tmp_path):
    paths = [tmp_path / f"out.{suffix}" for suffix in ("txt", "html", "tex", "docx", "xml")]
    assert run(["edition", *files, *(f"-o{path}" for path in paths)]) == 0
    assert all(path.stat().st_size for path in paths)
    assert "lux] nox" in paths[0].read_text("utf-8")
    assert stemmagui.read(paths[-1]).collation.text(3) == "in nox via"
    proof = edition(capsys, *files, "--proof")["proof"]
    assert proof["β"]["Conjunctive errors"] == ["4 sol] A B C : via D E"]


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--copy=Z", "no copy called Z"), ("--eliminate=Z", "no witness called Z")],
)
def test_an_unknown_name_is_refused(files, capsys, option, cause):
    assert run(["edition", *files, option]) == 2
    assert cause in capsys.readouterr().err


def test_a_project_brings_its_verdicts_and_conjectures(tmp_path, capsys):
    held = project(A="lux est", B="lux est", C="lux est", D="nox est")
    held = replace(held, verdicts=(Verdict(0, "lux", original=False),))
    held = held.with_choice(TextChoice(1, 2, "conjecture", text="erat"))
    (path := tmp_path / "p.stemma").write_bytes(project_bytes(held))
    assert edition(capsys, str(path))["readings"][:2] == ["nox", "erat"]
    assert stemmagui.edition(stemmagui.read(path)).readings[:2] == ("nox", "erat")


def test_two_witnesses_have_an_edition_though_no_stemma_is_inferred(tmp_path, capsys):
    (table := tmp_path / "text.tsv").write_text("A\tB\nin\tin\nlux\tnox\n")
    found = edition(capsys, str(table))
    assert (found["readings"][0], found["undecided"]) == ("in", [[2, 2]])
