import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from stemmagui.analysis.recipe import Recipe
from stemmagui.formats.reading import read_source
from stemmagui.gui.files import autosave, documents
from stemmagui.model.collation import Gap
from stemmagui.project.state import Project
from stemmagui.project.storage import load_project
from tests.gui.bench import Editor, answering

CASE = Path(__file__).parents[1] / "cases" / "01_lacuna_vs_omission.tsv"


@pytest.fixture
def recovery(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "AUTOSAVE_MS", 0)
    monkeypatch.setattr(autosave, "recovery_folder", lambda: tmp_path / "recovery")
    return tmp_path / "recovery"


@pytest.fixture
def editor(recovery, window, qtbot, settle, tmp_path):
    """With B's omission re-marked as a lacuna, and not yet saved."""
    (path := tmp_path / "text.tsv").write_bytes(CASE.read_bytes())
    window.workspace.open(Project(read_source([path]), Recipe("nj", "mismatch")))
    user = Editor(window, qtbot, settle)
    settle()
    user.click_cell("B", 1)
    user.judge("Mark Gaps as Lacunae")
    return user


def remarked(project):
    return project.judged().collation.cell(1, 1) is Gap.LACUNA


def test_a_mark_changes_the_distances_and_survives_saving(editor, tmp_path, recovery):
    assert editor.space.result.distances.between("A", "B") == 0
    assert remarked(load_project(next(recovery.glob("*.stemma")))[0])
    assert editor.window.documents.save_to(tmp_path / "work.stemma")
    assert not editor.window.isWindowModified() and not list(recovery.iterdir())
    project, results = load_project(tmp_path / "work.stemma")
    assert remarked(project) and len(results) == 2


def test_trying_methods_on_a_collation_is_not_unsaved_work(editor):
    editor.space.undo()
    editor.space.edit("Impute", replace(editor.space.project, recipe=Recipe.paper(True)))
    assert editor.window.documents.may_discard()


def test_the_prompt_before_work_is_lost(editor, tmp_path, monkeypatch):
    window = editor.window
    assert not answering("Cancel", window.close)
    assert answering("Discard", window.documents.may_discard)
    monkeypatch.setattr(documents, "ask_where_to_save", lambda *_: None)
    assert not answering("Save", window.close)
    monkeypatch.setattr(documents, "ask_where_to_save", lambda *_: tmp_path / "work.stemma")
    assert answering("Save", window.close)
    assert remarked(load_project(tmp_path / "work.stemma")[0])


def test_a_failed_save_says_why_and_keeps_the_work(editor, tmp_path):
    assert not editor.window.documents.save_to(tmp_path / "absent" / "work.stemma")
    assert "work.stemma" in editor.message()
    assert editor.window.documents.modified and editor.window.documents.path is None


CRASHING = """
import sys, time
from pathlib import Path
from stemmagui.gui.files.autosave import Autosave
from stemmagui.project.storage import load_project
from stemmagui.runtime.job import Job

saved, kept = map(Path, sys.argv[1:])
project, runs = load_project(saved)
copy = Autosave(kept)
copy.write(project.with_excluded("D"), runs, saved, Job())
print("kept", flush=True)
time.sleep(600)
"""


def test_the_work_of_a_killed_process_is_recovered(editor, tmp_path, recovery):
    files, saved = editor.window.documents, tmp_path / "work.stemma"
    files.save_to(saved)
    command = [sys.executable, "-c", CRASHING, saved, recovery / "other.stemma"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as other:
        said, offered_while_alive = other.stdout.readline(), autosave.Autosave.abandoned()
        other.kill()
    assert (said.strip(), offered_while_alive) == (b"kept", None)
    assert not answering("Cancel", files.offer_recovery)
    assert answering("Open", files.offer_recovery)
    editor.settle()
    assert editor.space.project.judgements.excluded_witnesses == {"D"}
    assert (files.path, files.modified) == (saved, True)
    assert files.save() and not list(recovery.iterdir())


def test_work_that_was_never_saved_is_known_by_its_collation(editor, recovery):
    copy = autosave.Autosave(next(recovery.glob("*.stemma")))
    assert (copy.subject, copy.home) == ("text.tsv", None)


def test_an_unreadable_autosave_is_kept_and_not_offered_again(recovery, window, qtbot, settle):
    recovery.mkdir()
    (recovery / "old.stemma").write_bytes(b"PK cut short")
    answering("Open", window.documents.offer_recovery)
    settle()
    assert "damaged" in Editor(window, qtbot, settle).message()
    assert [path.read_bytes() for path in recovery.iterdir()] == [b"PK cut short"]
    assert not window.documents.offer_recovery()


def test_reloading_keeps_what_applies_and_lists_the_rest(editor, tmp_path):
    editor.click_cell("D", 0)
    editor.judge("Exclude the Witnesses")
    head, *rows = (line.rsplit("\t", 1)[0] for line in CASE.read_text("utf-8").splitlines())
    (tmp_path / "text.tsv").write_text("\n".join([head, "hic\thic\thic", *rows]), "utf-8")
    editor.window.documents.reload()
    editor.settle()
    assert "D is left out: the witness is no longer in the file" in editor.message()
    assert editor.space.judged.collation.cell(1, 2) is Gap.LACUNA
    editor.space.undo()
    assert editor.space.project.source.witnesses == tuple("ABCD")
