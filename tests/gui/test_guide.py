from dataclasses import replace

import pytest
from PySide6.QtWidgets import QDialog

from stemmagui.gui.application import HandedFiles
from stemmagui.gui.compiling import Compiling
from stemmagui.gui.guide.next_steps import guesses, next_steps
from stemmagui.gui.guide.tour import STOPS, Outline
from stemmagui.model.catalogue import Record
from stemmagui.model.dates import read_date
from stemmagui.model.errors import Notice
from stemmagui.model.source import Source
from stemmagui.project.state import Project
from stemmagui.runtime import jit
from tests.traditions import copied

TABLE = "A;B;C;D\nsol;sol;sal;sal\nluna;luna;lana;lana\nstella;stella;scala;stella\n"


def offered(guide):
    return [name for name, button in guide.buttons.items() if button.isVisible()]


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "<i>own.csv").write_text(TABLE, "utf-8")
    return path


def test_the_example_welcomes_and_a_file_says_what_was_read(window, settle, table):
    window.start([], None)
    settle()
    guide = window.guide
    assert offered(guide) == ["open", "tour"]
    guide.dismiss.click()
    window.settings.impute.click()
    assert not guide.isVisible()
    window.opener.open([table])
    settle()
    assert guide.title.text().startswith("<i>own.csv: 4 witnesses, 3 places")
    assert offered(guide) == ["read", "dates", "text", "root"]
    guide.buttons["root"].click()
    assert window.workbench.currentWidget() is window.workbench.orientation
    guide.buttons["dates"].click()
    assert [d.windowTitle() for d in window.findChildren(QDialog) if d.isVisible()] == [
        "Catalogue of Witnesses"
    ]
    window.opener.open_example()
    settle()
    guide.buttons["recent"].menu().aboutToShow.emit()
    guide.buttons["recent"].menu().actions()[0].trigger()
    settle()
    assert window.workspace.project.source.name == table.name


def test_the_tour_points_at_one_visible_part_at_a_time(window, settle):
    window.start([], None)
    settle()
    (guide := window.guide).buttons["tour"].click()
    for stop in STOPS:
        (outline,) = (each for each in window.findChildren(Outline) if each.isVisible())
        assert outline.geometry().contains(outline.part.mapTo(window, outline.part.rect().center()))
        assert guide.title.text().endswith(stop.title)
        guide.buttons["end" if stop is STOPS[-1] else "on"].click()
    assert not any(each.isVisible() for each in window.findChildren(Outline))
    assert offered(guide) == ["open", "tour"]


def test_a_step_that_was_taken_is_no_longer_offered(workspace, settle):
    texts = copied(5, 40)
    source = Source("t", texts)
    assert list(next_steps(Project(source), None)) == ["dates", "text"]
    source = replace(source, catalogue={"W0": Record(date=read_date("1200"))})
    assert list(next_steps(Project(source), None)) == ["text"]
    workspace.open(Project(source))
    settle()
    drawn = Project(source, draft=replace(workspace.stemma, rooted=True))
    assert list(next_steps(drawn, None)) == ["edition"]


def test_what_was_skipped_comes_before_what_was_guessed():
    notices = Notice("Aside."), Notice("Rows.", "guessed"), Notice("A title.", "skipped")
    assert guesses(Source("t", notices=notices)) == "Skipped: A title. Guessed: Rows."
    assert guesses(Source("t", notices=notices[1:2] * 9)).endswith("Rows. And 5 more.")
    assert guesses(Source("t", notices=notices[:1])) == "Nothing was guessed or skipped."


def test_files_handed_over_one_by_one_open_together(window, qtbot, settle, tmp_path):
    handed = HandedFiles(window)
    handed.gathered.connect(window.opener.open)
    files = {"A.txt": "in principio erat", "B.txt": "in principio", "C.txt": "in fine erat"}
    with qtbot.waitSignal(handed.gathered):
        for name, text in (files | {"known.nwk": "(A,B,C);"}).items():
            (tmp_path / name).write_text(text, "utf-8")
            handed.add(str(tmp_path / name))
    settle()
    project = window.workspace.project
    assert (project.source.witnesses, project.reference_name) == (tuple("ABC"), "known.nwk")


def test_compiling_is_announced_where_the_stemma_will_be(window, settle, monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)
    runner, heard = window.workspace.runner, []
    compiling = Compiling(window)
    compiling.progressed.connect(lambda *news: heard.append(news))
    compiling.progressed.connect(runner.explain_wait)
    window.workspace.open(Project(Source("t", copied(5, 40))))
    jit.numba.njit(lambda: 1)()  # uncached, so that it compiles in every run
    ready = heard[0][0]
    assert (ready, True) in heard and (ready + 1, False) in heard
    assert "first analysis after installing" in window.workspace.message
    settle()
    assert window.workspace.result and not window.workspace.message
