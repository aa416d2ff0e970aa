import hashlib
import json
import zipfile
from dataclasses import replace
from typing import get_args

import pytest

import stemmagui
from stemmagui.analysis.provenance import input_checksum, is_current, stored_result
from stemmagui.cli.main import run
from stemmagui.model.catalogue import Date
from stemmagui.project.cataloguing import reread
from stemmagui.project.judgements import DecisionKind
from stemmagui.project.storage import load_project, project_bytes
from stemmagui.project.upgrades import VERSION
from stemmagui.version import __version__
from tests.project import shape
from tests.project.shape import FOLDER, RELEASED
from tests.project.whole import plain, whole_project

FIRST = FOLDER / "1.stemma"


def test_the_stored_shape_is_the_recorded_one():
    advice = (
        "Add a step to stemmagui/project/upgrades.py if this version is released. "
        "Then run: python -m tests.project.shape"
    )
    assert shape.shape() == (FOLDER / f"{VERSION}.shape.txt").read_text("utf-8"), advice


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_version_is_never_recorded_again(version, monkeypatch):
    files = sorted(FOLDER.glob(f"{version}.*"))
    data = b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in files)
    assert hashlib.sha256(data).hexdigest() == RELEASED[version]
    monkeypatch.setattr(shape, "VERSION", version)
    with pytest.raises(SystemExit, match="released"):
        shape.record()


def test_only_an_unreleased_program_has_an_unreleased_format():
    is_released = f"\n## {__version__}\n" in (FOLDER.parents[2] / "CHANGELOG.md").read_text("utf-8")
    assert set(RELEASED) >= set(range(1, VERSION + is_released))


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_version_means_what_it_meant_to_the_release_that_wrote_it(version):
    project, runs, notices, _ = load_project(FOLDER / f"{version}.stemma")
    meant = json.loads((FOLDER / f"{version}.meaning.json").read_bytes())
    assert not notices
    assert shape.meaning(project, runs) == meant


def test_the_present_fixture_holds_every_kind_of_decision():
    project, _ = whole_project()
    assert {decision.kind for decision in project.judgements.decisions} == set(
        get_args(DecisionKind)
    )


def holds(new, old):
    if isinstance(old, dict):
        return all(name == "data" or holds(new[name], item) for name, item in old.items())
    if isinstance(old, list):
        return len(new) >= len(old) and all(map(holds, new, old))
    return new == old


def test_no_field_of_version_1_is_lost_by_saving_it_again(tmp_path):
    project, runs, *_ = load_project(FIRST)
    (path := tmp_path / "again.stemma").write_bytes(project_bytes(project, runs))
    assert plain(load_project(path)[:2]) == plain((project, runs))
    with zipfile.ZipFile(FIRST) as old, zipfile.ZipFile(path) as new:
        for name in (n for n in old.namelist() if n.startswith(("project", "results"))):
            stored = json.loads(old.read(name))
            stored.get("style", {}).pop("dates", None)
            assert holds(json.loads(new.read(name)), stored), name


def test_the_dates_of_a_figure_are_the_editors_entries_in_the_catalogue():
    project = load_project(FIRST).project
    project, _ = reread(project, replace(project.source, catalogue={}))
    dates = {siglum: record.date for siglum, record in project.source.catalogue.items()}
    assert dates == {"A": Date(950, 950), "a": Date(1188, 1188), "P. Ant.": Date(-50, -50)}
    assert project.judged().catalogue["A/2"].date == Date(950, 950)


def test_a_result_of_an_older_release_is_never_the_current_one():
    project, runs, *_ = load_project(FIRST)
    judged = project.judged()
    old = replace(runs[-1], checksum=input_checksum(judged, runs[-1].recipe.method))
    assert not any(map(is_current, runs))
    assert stored_result([old], judged, project.recipe) is None
    ours = replace(old, versions={"stemmagui": __version__})
    assert stored_result([old, ours], judged, project.recipe) is ours


def test_commands_say_so_infer_anew_and_keep_the_old_results(tmp_path, capsys):
    (path := tmp_path / "old.stemma").write_bytes(FIRST.read_bytes())
    before = load_project(path).runs
    assert run(["report", str(path), "-o", str(page := tmp_path / "old.html")]) == 0
    assert f"{len(before)} results of StemmaGUI 0.1.0" in capsys.readouterr().err
    assert "StemmaGUI 0.1.0" not in page.read_text("utf-8")
    assert run(["infer", str(path), "-o", str(path)]) == 0
    assert [is_current(r) for r in load_project(path).runs] == [False] * len(before) + [True]


def test_the_api_uses_the_saved_recipe():
    source = stemmagui.read(FIRST)
    assert stemmagui.infer(source).recipe == load_project(FIRST).project.recipe
    assert stemmagui.infer(source, stemmagui.Recipe("parsimony")).recipe.method == "parsimony"
