import io
import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from stemmagui.analysis.recipe import Recipe
from stemmagui.formats import archive
from stemmagui.model.distances import Distances
from stemmagui.model.errors import FileError
from stemmagui.model.source import Source
from stemmagui.project.state import Project
from stemmagui.project.storage import load_project, project_bytes
from tests.project.whole import plain, whole_project

WHOLE = project_bytes(*whole_project())


@pytest.fixture
def load(tmp_path):
    def loaded(data):
        path = tmp_path / "work.stemma"
        path.write_bytes(data)
        try:
            return load_project(path)[:2]
        finally:
            assert path.read_bytes() == data

    return loaded


def altered(member, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(WHOLE)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name == member:
                change(stored := json.loads(data))
                data = json.dumps(stored)
            new.writestr(name, data)
    return stream.getvalue()


def test_everything_comes_back_and_saves_to_the_same_bytes(load):
    assert plain(load(WHOLE)) == plain(whole_project())
    assert project_bytes(*load(WHOLE)) == WHOLE


def test_distances_alone_can_be_a_project(load):
    project = Project(Source("d.csv", distances=Distances(tuple("ABC"), 1 - np.eye(3))))
    assert plain(load(project_bytes(project))) == plain((project, ()))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"A,B\nlux,lex\n", "not a StemmaGUI project"),
        (WHOLE[: len(WHOLE) // 2], "damaged or cut short"),
        (altered("contents.json", lambda c: c.update(format="other")), "not a StemmaGUI project"),
        (altered("contents.json", lambda c: c.update(version=99, saved_by="9.1")), r"newer.*9\.1"),
        (altered("contents.json", lambda c: c.update(version=0)), "damaged"),
        (altered("project.json", lambda p: p.update(unheard_of=1)), "damaged"),
        (altered("project.json", lambda p: p["style"].update(font_size="large")), "damaged"),
        (altered("project.json", lambda p: p["verdicts"][0].update(place=7)), "damaged"),
        (
            altered("project.json", lambda p: p["source"]["collation"].update(uncertain=[])),
            "damaged",
        ),
        (
            altered("project.json", lambda p: p["source"]["collation"]["cells"].update(type="O")),
            "damaged",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name_and_left_as_it_is(load, data, cause):
    with pytest.raises(FileError, match=rf"work\.stemma: .*{cause}"):
        load(data)


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("results/1.json", lambda r: r["recipe"].update(method="augury"), "no method"),
        ("results/1.json", lambda r: r["stemma"].update(witnesses=[]), "does not hold"),
        ("results/1.json", lambda r: r.update(measures="good"), "damaged"),
        ("results/1.json", lambda r: r.clear(), "damaged"),
        ("contents.json", lambda c: c.update(results=["results/2.json"]), "damaged"),
    ],
)
def test_a_bad_run_is_skipped_with_a_notice(tmp_path, member, change, cause):
    (path := tmp_path / "work.stemma").write_bytes(altered(member, change))
    project, runs, [notice], _ = load_project(path)
    assert (plain(project), runs) == (plain(whole_project()[0]), ())
    assert "run 1 is skipped" in notice.text and cause in notice.text


def test_an_unknown_method_does_not_block_the_decisions(tmp_path):
    path, whole = tmp_path / "work.stemma", whole_project()[0]
    path.write_bytes(altered("project.json", lambda p: p["recipe"].update(method="augury")))
    project, _, [notice], _ = load_project(path)
    assert "augury" in notice.text and project.judgements == whole.judgements
    assert project.recipe == Recipe(replacements=whole.recipe.replacements)


def test_a_changed_byte_is_noticed_or_harmless(tmp_path):
    (project, runs), random = whole_project(), np.random.default_rng(0)
    for at in random.choice(len(WHOLE), 400, replace=False):
        data = bytearray(WHOLE)
        data[at] ^= 1 << random.integers(8)
        (path := tmp_path / "work.stemma").write_bytes(data)
        try:
            found = load_project(path)
        except FileError as error:
            assert "work.stemma" in str(error)
        else:
            assert plain(found[:2]) == plain((project, () if found.notices else runs))


def test_the_unpacked_size_is_limited(load, monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 1000)
    with pytest.raises(FileError, match="past the limit"):
        load(WHOLE)


SAVING = """
import os, sys, time
from dataclasses import replace
from pathlib import Path
from stemmagui.project.storage import load_project, project_bytes
from stemmagui.runtime.files import write_files

path, moment = Path(sys.argv[1]), sys.argv[2]
project, results, *_ = load_project(path)

def wait_to_be_killed(*arguments):
    if moment == "fsync":
        os.ftruncate(arguments[0], 100)  # as if only this much had been written
    print("saving", flush=True)
    time.sleep(600)

setattr(os, moment, wait_to_be_killed)
write_files({path: project_bytes(replace(project, draft=None), results)})
"""


@pytest.mark.parametrize("moment", ["fsync", "replace"])
def test_killing_the_process_in_the_middle_of_a_save_loses_nothing(tmp_path, moment):
    path = tmp_path / "work.stemma"
    path.write_bytes(WHOLE)
    with subprocess.Popen(
        [sys.executable, "-c", SAVING, path, moment], stdout=subprocess.PIPE
    ) as run:
        said = run.stdout.readline()
        run.kill()
    assert said.strip() == b"saving"
    assert plain(load_project(path)[:2]) == plain(whole_project())
