"""The daily questions in the window."""

import csv

import pytest
from PySide6.QtCore import Qt

from stemmagui.analysis.recipe import Recipe
from stemmagui.gui.files import exporting
from stemmagui.gui.workspace import Selection
from stemmagui.model.source import Source
from stemmagui.project.state import Project
from tests.cli.test_questions import TABLE
from tests.gui.bench import Editor
from tests.letters import collation_of
from tests.readings.test_grouping import two_families


@pytest.fixture
def editor(window, qtbot, settle, tmp_path):
    (path := tmp_path / "small.csv").write_text(TABLE)
    window.opener.open([path])
    settle()
    return Editor(window, qtbot, settle)


@pytest.fixture
def mixed(window, settle):
    texts = two_families(0, slips=0.02) | {"Z": "x" * 3 + "?" * 297}
    window.workspace.open(Project(Source("Mixed", collation_of(**texts)), Recipe(normalise=())))
    settle()
    return window


@pytest.fixture
def exported(settle, tmp_path, monkeypatch):
    path = tmp_path / "answer.csv"
    monkeypatch.setattr(exporting, "ask_where_to_save", lambda *_: path)

    def rows(action):
        action()
        settle()
        return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))

    return rows


def cells(model, row):
    return [model.index(row, column).data() for column in range(model.columnCount())]


def test_a_selected_witness_shows_its_profile(editor, exported):
    profile = editor.tabs.about.profile
    editor.click_item(editor.window.witnesses, 1)
    assert profile.isVisible()
    assert not editor.tabs.evidence.isVisible()
    assert profile.facts.text() == "Extant at 6 of 6 places (100%), with 2 singular readings."
    assert cells(profile.relatives, 0) == ["B", "80.0%", "38–96", "5"]
    assert [row["witness"] for row in exported(profile.export.click)][:2] == ["B", "C"]
    profile.pages.setCurrentWidget(profile.singular)
    editor.click_item(profile.singular, 0)
    assert editor.space.selection == Selection(frozenset("A"), places=range(5, 6))
    assert profile.isVisible()
    editor.click_cell("A", 0)
    assert editor.tabs.evidence.isVisible()


def test_a_match_on_three_places_is_set_apart_in_the_list_and_the_matrix(mixed, settle):
    mixed.workspace.select(Selection(frozenset("A")))
    mixed.tabs.setCurrentWidget(mixed.distances)
    settle()
    assert cells(mixed.workbench.about.profile.relatives, 8) == ["Z", "(100.0%)", "44–100", "3"]
    matrix = mixed.distances.matrix
    a, b, z = map(matrix.distances.witnesses.index, "ABZ")
    assert matrix.index(a, z).data().startswith("(")
    assert not matrix.index(a, b).data().startswith("(")
    assert "3 places in common: too few" in matrix.index(a, z).data(Qt.ItemDataRole.ToolTipRole)


def test_an_answer_is_marked_in_every_view_and_follows_edits(editor, exported):
    about, window, space = editor.tabs.about, editor.window, editor.space
    space.select(Selection(frozenset("AB")))
    unmarked = window.heatmap.view.grab().toImage()
    editor.click(about.switch)
    editor.qtbot.keyClicks(about.agreements.against.line, "C D")
    editor.settle()
    assert space.marked == {0, 1}
    wording = about.agreements.readings.readings.wording
    assert {wording(0).remark, wording(1).remark} == {"against lex", "against sol"}
    assert window.heatmap.view.grab().toImage() != unmarked
    assert [editor.grid.cells.title(column) for column in range(3)] == ["▾ 1.1", "▾ 1.2", "1.3"]
    assert [row["locus"] for row in exported(about.agreements.export.click)] == ["1.1", "1.2"]
    window.table.filter.setCurrentIndex(window.table.filter.findData("marked"))
    editor.settle()
    assert editor.table()["A"] == "lux =1+1"
    editor.click_cell("C", 0)
    editor.turn_to(editor.tabs.decisions)
    editor.judge("Trivial Variant")
    assert space.marked == {1}
    editor.turn_to(about)
    editor.click(about.switch)
    assert space.marked == set()


def test_a_question_that_cannot_be_answered_says_why(editor):
    about = editor.tabs.about
    for group, against, why in ("AX", "", "called X"), ("AB", "B", "both"), ("A", "", "Name two"):
        about.ask(group, against)
        editor.settle()
        assert why in about.agreements.caption.text()
        assert not editor.space.marked
        assert not about.agreements.export.isEnabled()


def test_most_of_a_group_answers_where_all_of_it_has_nothing(mixed, settle):
    about = mixed.workbench.about
    about.ask("PQRSA")
    settle()
    assert about.agreements.kind.tabText(0) == "All (0)"
    assert len(mixed.workspace.marked) > 40
    assert about.agreements.readings.readings.wording(0).remark.startswith("4 of 5, others 0 of ")
    about.agreements.most.setValue(90)
    settle()
    assert len(mixed.workspace.marked) < 5


def test_a_passage_is_analysed_until_it_is_undone(editor):
    window, space = editor.window, editor.space
    window.menus.commands["Analyse a Passage…"].trigger()
    dialog = editor.dialog()
    dialog.first.setText("7.7")
    assert not dialog.buttons.ok.isEnabled()
    dialog.first.setText("2")
    dialog.last.clear()
    editor.accept()
    assert window.passage.isVisible()
    assert window.passage.text.text() == "Only 2.1–2.3 is analysed."
    assert space.prepared.collation.attested.any(axis=0).tolist() == [False] * 3 + [True] * 3
    editor.click(window.passage.whole)
    assert space.project.passage == range(6)
    space.undo()
    assert space.project.passage == range(3, 6)
    space.undo()
    assert not window.passage.isVisible()


def test_the_grouping_colours_the_map_and_the_words_are_one_click_away(mixed, settle, exported):
    pane = mixed.heatmap
    assert "differs" in dict(pane.legend.keys)
    mixed.menus.commands["How Does the Grouping Change?"].trigger()
    settle()
    shades = dict(zip(pane.view.heatmap.collation.witnesses, pane.view.heatmap.shades, strict=True))
    first, second = ({shades[siglum][0] for siglum in family} for family in ("ABCD", "PQRS"))
    assert shades["M"][0] in first - second
    assert shades["M"][-1] in second - first
    rows = exported(mixed.menus.commands["Export the Grouping…"].trigger)
    assert {row["witness"] for row in rows if row["change"] == "clear"} == {"M"}
    pane.words.click()
    settle()
    assert "words" in dict(pane.legend.keys)


def test_the_editor_chooses_whose_curves_are_drawn(mixed, settle, exported):
    mixed.tabs.setCurrentWidget(mixed.contamination)
    mixed.workspace.select(Selection(frozenset("M")))
    curves = mixed.contamination.curves
    curves.chosen.show_sigla("AP")
    settle()
    assert len(curves.plot.plot.listDataItems()) == 2
    first, *_, last = exported(curves.export.click)
    assert float(first["A"]) < float(first["P"])
    assert float(last["A"]) > float(last["P"])
