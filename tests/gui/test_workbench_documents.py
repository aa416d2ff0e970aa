import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from stemmagui.analysis.recipe import Recipe
from stemmagui.formats.reading import read_source
from stemmagui.gui.files import autosave, documents, exporting
from stemmagui.gui.scores import RunList
from stemmagui.model.collation import Gap
from stemmagui.project.state import Project
from stemmagui.project.storage import load_project, project_bytes
from stemmagui.runtime.job import Job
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
    project, results, *_ = load_project(tmp_path / "work.stemma")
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
from stemmagui.project.storage import load_project, project_bytes
from stemmagui.runtime.job import Job
from stemmagui.runtime.job import Job

saved, kept = map(Path, sys.argv[1:])
project, runs, _, fingerprint = load_project(saved)
copy = Autosave(kept)
copy.write(project.with_excluded("D"), runs, saved, fingerprint, Job())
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


def excluded_in(path):
    return load_project(path).project.judgements.excluded_witnesses


@pytest.fixture
def saved(editor, tmp_path):
    """The project's file, which lacks the window's exclusion of D."""
    editor.window.documents.save_to(path := tmp_path / "work.stemma")
    editor.space.edit("Exclude D", editor.space.project.with_excluded("D"))
    editor.settle()
    return path


def answer_when_asked(button, action, said=None):
    """For a question that comes only after some work in the background."""
    said = [] if said is None else said

    def press():
        if box := QApplication.activeModalWidget():
            timer.stop()
            said.append(box.informativeText())
            box.button(getattr(QMessageBox.StandardButton, button)).click()

    timer = QTimer(interval=10)
    timer.timeout.connect(press)
    timer.start()
    outcome = action()
    timer.stop()
    assert said
    return outcome


def save_elsewhere(path):
    path.write_bytes(project_bytes(load_project(path).project.with_excluded("C")))


def test_reopening_the_open_project_and_saving_brings_back_what_was_saved(editor, saved):
    answer_when_asked("Save", lambda: (editor.window.opener.open([saved]), editor.settle()))
    assert editor.space.history.undo_name == "" and not editor.window.documents.modified
    assert editor.space.project.judgements.excluded_witnesses == {"D"}
    assert editor.window.documents.save() and excluded_in(saved) == {"D"}


def test_saving_asks_before_it_erases_what_was_saved_elsewhere(editor, saved, monkeypatch):
    files, mine = editor.window.documents, saved.with_name("mine.stemma")
    save_elsewhere(saved)
    assert not answer_when_asked("Cancel", files.save)
    assert not answer_when_asked("Cancel", lambda: files.save_to(saved))
    assert files.modified and excluded_in(saved) == {"C"}
    monkeypatch.setattr(documents, "ask_where_to_save", lambda *_: mine)
    assert answer_when_asked("Save", files.save)
    assert (excluded_in(saved), excluded_in(mine), files.path) == ({"C"}, {"D"}, mine)
    save_elsewhere(mine)
    assert answer_when_asked("Discard", files.save) and excluded_in(mine) == {"D"}


def test_a_file_that_was_only_touched_or_deleted_is_saved_without_a_question(editor, saved):
    saved.write_bytes(saved.read_bytes())
    assert editor.window.documents.save()
    saved.unlink()
    assert editor.window.documents.save() and excluded_in(saved) == {"D"}


def test_a_recovery_copy_says_that_the_project_is_newer_and_spares_it(editor, saved, recovery):
    files, (project, runs, _, fingerprint) = editor.window.documents, load_project(saved)
    crashed = autosave.Autosave(recovery / "crashed.stemma")
    crashed.write(project.with_excluded("A"), runs, saved, fingerprint, Job())
    crashed.release()
    assert not crashed.overtaken and files.save()
    said = []
    answer_when_asked("Open", files.offer_recovery, said)
    editor.settle()
    assert "The project file is newer" in said[0]
    assert editor.space.project.judgements.excluded_witnesses == {"A"}
    assert (files.path, files.modified, excluded_in(saved)) == (None, True, {"D"})


def test_an_export_never_replaces_the_collation(editor, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "ask_where_to_save", lambda *_: tmp_path / "text.tsv")
    editor.window.exporter.collation()
    editor.settle()
    assert "This is the input" in editor.message()
    assert (tmp_path / "text.tsv").read_bytes() == CASE.read_bytes()


def test_an_older_release_s_runs_are_listed_as_such_and_kept(window, qtbot, settle):
    path = Path(__file__).parents[1] / "project" / "versions" / "1.stemma"
    window.opener.open([path])
    settle()
    runs = window.findChild(RunList)
    titles = [row[0].startswith("StemmaGUI 0.1.0: ") for row in runs.texts()]
    assert titles == [False] + [True] * len(load_project(path).runs)
    assert window.workspace.result is window.workspace.runs[-1]
    runs.itemClicked.emit(runs.topLevelItem(1), 0)
    window.findChild(QMessageBox).button(QMessageBox.StandardButton.Ok).click()
    kept = window.workspace.project.hypotheses[-1]
    assert (
        kept.name.startswith("StemmaGUI 0.1.0") and kept.stemma == window.workspace.runs[-2].stemma
    )
