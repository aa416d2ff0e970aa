import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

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
            return load_project(path)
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


def test_version_1_opens_whole():
    """The file is never to be made again: every release must open it as it is."""
    opened = load_project(Path(__file__).with_name("version1.stemma"))
    assert plain(opened) == plain(whole_project())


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
        (altered("contents.json", lambda c: c.update(version=2, saved_by="9.1")), r"newer.*9\.1"),
        (altered("contents.json", lambda c: c["results"].append("results/2.json")), "damaged"),
        (altered("project.json", lambda p: p.update(unheard_of=1)), "damaged"),
        (altered("project.json", lambda p: p["style"].update(font_size="large")), "damaged"),
        (altered("project.json", lambda p: p["verdicts"][0].update(place=6)), "damaged"),
        (
            altered("project.json", lambda p: p["source"]["collation"].update(uncertain=[])),
            "damaged",
        ),
        (
            altered("project.json", lambda p: p["source"]["collation"]["cells"].update(type="O")),
            "damaged",
        ),
        (altered("project.json", lambda p: p["recipe"].update(method="augury")), "no method"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name_and_left_as_it_is(load, data, cause):
    with pytest.raises(FileError, match=rf"work\.stemma: .*{cause}"):
        load(data)


def test_a_changed_byte_is_noticed_or_harmless(load):
    expected, random = plain(whole_project()), np.random.default_rng(0)
    for at in random.choice(len(WHOLE), 400, replace=False):
        data = bytearray(WHOLE)
        data[at] ^= 1 << random.integers(8)
        try:
            assert plain(load(bytes(data))) == expected
        except FileError as error:
            assert "work.stemma" in str(error)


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
project, results = load_project(path)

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
    assert plain(load_project(path)) == plain(whole_project())
