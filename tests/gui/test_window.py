import threading
from dataclasses import replace

import pytest
from lxml import etree
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QMessageBox,
    QTabBar,
)

import stemmagui
from stemmagui import Recipe
from stemmagui.gui import runner
from stemmagui.gui.application import show_unexpected
from stemmagui.gui.comparison import ComparisonDialog
from stemmagui.gui.files import exporting
from stemmagui.gui.heatmap.picking import described
from stemmagui.gui.help import HelpWindow
from stemmagui.gui.simulating import SimulationDialog
from stemmagui.gui.spelling import SpellingDialog
from stemmagui.gui.theme import use_theme
from stemmagui.gui.workspace import Selection
from stemmagui.project.judgements import Decision
from stemmagui.runtime.files import bundled

TABLE = "A,B,C,D\nsol,sol,sal,sal\nluna,,luna,#LACUNA#\nstella,stella,scala,scala\n,,,caeli\n"


@pytest.fixture
def example(window, settle):
    window.start([], None)
    settle()
    return window


@pytest.fixture
def small(window, settle, tmp_path):
    path = tmp_path / "small.csv"
    path.write_text(TABLE, "utf-8")
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path)])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *buttons))
    settle()
    return window


def choose(choice, key):
    choice.setCurrentIndex(choice.findData(key))


def test_the_example_is_analysed_and_scored_without_a_click(example):
    space = example.workspace
    expected = stemmagui.score(
        stemmagui.infer(space.project.source).stemma, space.project.reference
    )
    assert example.score.figure.text() == f"{expected.similarity:.1f}%"
    assert f"no groups at all it would be {expected.star:.1f}%" in example.score.detail.text()
    assert example.heatmap.view.heatmap.shades.shape == space.collation.cells.shape
    assert "artificial" in example.windowTitle()


def test_the_toggle_shows_in_the_heatmap_and_unticking_restores_the_score(example, settle):
    panel, before = example.settings, example.score.figure.text()
    for on in True, False:
        panel.impute.click()
        settle()
        assert example.workspace.result.recipe == Recipe(missing="impute" if on else "overlap")
        assert ("imputed" in dict(example.heatmap.legend.keys)) == on
    assert example.score.figure.text() == before
    assert not example.documents.modified


def test_draws_show_the_spread(example, settle):
    example.settings.impute.click()
    example.settings.draws.setValue(4)
    settle()
    assert "Over 4 draws" in example.score.detail.text()


def test_without_a_reference_nothing_could_pass_for_accuracy(small):
    assert small.workspace.stemma.witnesses == tuple("ABCD")
    assert not small.score.figure.isVisible()
    assert not small.score.measures.isVisible() and "Stability" not in small.score.measures.text()
    assert "Root: " in small.score.findings.text()


def test_one_selection_is_shared(small, qtbot):
    view = small.heatmap.view
    point = view.cell_rect(1, 2).center().toPoint()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert small.workspace.selection == Selection(frozenset("B"), places=range(2, 3))
    assert [item.text() for item in small.witnesses.selectedItems()] == ["B"]
    qtbot.keyClick(view, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    assert small.workspace.selection.witnesses == frozenset("BC")


def test_the_heatmap_tells_lacunae_omissions_and_imputed_words_apart(small, settle):
    view = small.heatmap.view

    def colour(row, place):
        point = (view.cell_rect(row, place).topLeft() + QPointF(6, 4)).toPoint()
        return view.viewport().grab().toImage().pixelColor(point).name()

    word, omission, lacuna = colour(0, 1), colour(1, 1), colour(3, 1)
    assert lacuna == "#ffffff"
    assert colour(2, 1) == word
    assert described(view.heatmap.collation, 3, 1) == "D, place 2\nlacuna"
    choose(small.settings.missing, "alike")  # so that the draw is a word, never B's omission
    small.settings.impute.click()
    settle()
    assert len({word, omission, lacuna, colour(3, 1)}) == 4
    assert described(view.heatmap.collation, 3, 1) == "D, place 2\n“luna”, imputed"


def test_rows_sort_and_colours_show_agreement(small, settle):
    choose(small.heatmap.order, "coverage")
    choose(small.heatmap.colouring, "with:C")
    settle()
    heatmap = small.heatmap.view.heatmap
    assert heatmap.collation.witnesses[-1] == "D"
    a, b, c, d = heatmap.shades[:, 0]
    assert a == b != c == d


def test_unticking_a_witness_leaves_it_out_and_undo_brings_it_back(small, settle):
    small.witnesses.item(3).setCheckState(Qt.CheckState.Unchecked)
    settle()
    assert small.workspace.stemma.witnesses == tuple("ABC")
    assert [row[0] for row in small.runs.texts()] == ["Stemma, after “Exclude D”", "Stemma"]
    small.menus.commands["Undo"].trigger()
    settle()
    assert small.workspace.stemma.witnesses == tuple("ABCD")
    assert small.witnesses.item(3).checkState() == Qt.CheckState.Checked


def test_a_broken_file_is_named_and_the_open_work_stays(small, settle, tmp_path):
    before = small.workspace.project
    (tmp_path / "empty.tsv").touch()
    small.opener.open([tmp_path / "empty.tsv"])
    settle()
    assert "empty.tsv" in small.findChild(QMessageBox).text()
    assert small.workspace.project is before


def test_two_witnesses_are_shown_with_the_reason_for_no_stemma(window, settle):
    QApplication.clipboard().setText("A\tB\nlux\tlex\nin\tin\n")
    window.menus.commands["Paste a Collation"].trigger()
    settle()
    assert window.heatmap.view.heatmap.collation.witnesses == ("A", "B")
    assert window.workspace.stemma is None
    assert "from two witnesses" in window.workspace.message


def test_cancel_leaves_the_old_stemma_dimmed_until_it_is_run(small, settle, qtbot, monkeypatch):
    release, real = threading.Event(), runner.analyse
    monkeypatch.setattr(runner, "analyse", lambda *task: release.wait() and real(*task))
    choose(small.settings.method, "nj")
    qtbot.mouseClick(small.activity.cancel, Qt.MouseButton.LeftButton)
    release.set()
    settle()
    assert small.workspace.stale
    assert small.workspace.result is None
    assert not small.menus.commands["Stemma…"].isEnabled()
    qtbot.mouseClick(small.activity.resume, Qt.MouseButton.LeftButton)
    settle()
    assert small.workspace.result.recipe.method == "nj"


def test_the_distances_have_their_own_view(small, settle):
    small.tabs.setCurrentWidget(small.distances)
    settle()
    expected = stemmagui.distances(small.workspace.project.source)
    assert small.distances.matrix.distances.between("A", "C") == expected.between("A", "C")


def test_a_selected_witness_has_its_relatives_plotted(example, settle):
    example.tabs.setCurrentWidget(example.contamination)
    siglum = example.workspace.collation.witnesses[0]
    example.workspace.select(Selection(frozenset({siglum})))
    settle()
    assert f"Nearest to {siglum}" in example.contamination.curves.plot.toolTip()
    assert len(example.contamination.curves.plot.plot.listDataItems()) >= 2


@pytest.mark.parametrize(
    ("command", "name", "opening"),
    [
        ("Stemma…", "a.nwk", b"("),
        ("Stemma…", "a.pdf", b"%PDF"),
        ("Heatmap…", "a.png", b"\x89PNG"),
        ("Distances…", "a.csv", b",A,B,C,D"),
        ("Collation…", "a.tsv", b"A\tB\tC\tD"),
        ("Report…", "a.html", b"<!DOCTYPE html"),
    ],
)
def test_exports(small, settle, tmp_path, monkeypatch, command, name, opening):
    monkeypatch.setattr(exporting, "ask_where_to_save", lambda *_: tmp_path / name)
    small.menus.commands[command].trigger()
    settle()
    assert opening.lower() in (tmp_path / name).read_bytes()[:30].lower()


def test_sigla_that_look_like_markup_stay_text(window, settle, tmp_path, monkeypatch):
    QApplication.clipboard().setText(TABLE.replace("A,B", "A,<b>&B").replace(",", "\t"))
    window.opener.paste()
    settle()
    monkeypatch.setattr(exporting, "ask_where_to_save", lambda *_: tmp_path / "a.svg")
    for command in "Stemma…", "Heatmap…":
        window.menus.commands[command].trigger()
        settle()
        assert "<b>&B" in etree.parse(tmp_path / "a.svg").getroot().itertext()
    assert "&lt;b&gt;&amp;B" in window.witnesses.item(0).toolTip()


def test_an_own_spelling_rule_levels_a_variant_and_keeps_the_original(small, settle):
    small.settings.spelling.click()
    dialog = small.findChild(SpellingDialog)
    dialog.old.setText("sal")
    dialog.new.setText("sol")
    dialog.add_rule()
    settle()
    assert not small.workspace.prepared.collation.states[:, 0].any()
    assert small.heatmap.view.heatmap.collation.cell(2, 0) == "sal"


def test_compare_methods_runs_them_all(example, settle):
    example.menus.commands["Compare Methods…"].trigger()
    settle()
    dialog = example.findChild(ComparisonDialog)
    rows = dialog.methods.texts()
    assert len(rows) == len(example.workspace.runs) == 6
    assert rows[0][1] == example.score.figure.text()
    assert all("✓" in row and "" in row for row in dialog.groups.texts())


def test_enter_adds_a_rule_of_spelling_and_leaves_the_dialog_open(example, qtbot):
    dialog = SpellingDialog(example.workspace, example)
    dialog.show()
    dialog.old.setText("ae")
    qtbot.keyClicks(dialog.new, "e")
    qtbot.keyClick(dialog.new, Qt.Key.Key_Return)
    assert example.workspace.project.recipe.replacements == (("ae", "e"),)
    assert dialog.isVisible()


def test_enter_shows_a_compared_method_and_leaves_the_dialog_open(example, settle, qtbot):
    example.menus.commands["Compare Methods…"].trigger()
    settle()
    dialog, before = example.findChild(ComparisonDialog), example.workspace.project.recipe.method
    dialog.methods.setCurrentItem(dialog.methods.topLevelItem(1))
    qtbot.keyClick(dialog.methods, Qt.Key.Key_Return)
    assert example.workspace.project.recipe.method != before
    assert dialog.isVisible()


def test_a_simulated_tradition_opens_with_its_truth(window, settle):
    window.opener.simulate()
    dialog = window.findChild(SimulationDialog)
    dialog.boxes["witnesses"].setValue(7)
    dialog.accept()
    settle()
    assert "on 7 of 7 witnesses" in window.score.detail.text()


def test_a_stemma_without_a_collation_is_drawn_and_can_be_saved(window, settle, tmp_path):
    (tmp_path / "a.nwk").write_text("((A,B),C,D);", "utf-8")
    window.start([tmp_path / "a.nwk"], None)
    settle()
    drawn = window.workspace.stemma
    assert sorted(drawn.witnesses) == list("ABCD")
    assert window.menus.commands["Save"].isEnabled()
    assert window.documents.save_to(tmp_path / "a.stemma")
    window.opener.open([tmp_path / "a.stemma"])
    settle()
    assert window.workspace.stemma == drawn


def test_help_has_every_page_and_opens_on_the_tutorial(window):
    window.menus.commands["Tutorial and Manual"].trigger()
    manual = window.findChild(HelpWindow)
    assert manual.page.source().fileName() == "tutorial.md"
    assert manual.contents.count() == len(list(bundled("docs").glob("*.md")))


def test_an_unexpected_error_is_shown_and_the_work_kept(small):
    project = replace(small.workspace.project)
    show_unexpected(small, KeyError, KeyError("lost"), None)
    assert "KeyError" in small.findChild(QMessageBox, "unexpected").detailedText()
    assert small.workspace.project == project


def test_every_control_has_a_tooltip_and_the_window_fits_a_small_screen(example):
    example.settings.impute.click()
    kinds = QAbstractButton, QComboBox, QAbstractSpinBox
    controls = [control for kind in kinds for control in example.findChildren(kind)]
    own = [c for c in controls if c.isVisible() and not isinstance(c.parent(), QTabBar)]
    assert not [control for control in own if not control.toolTip()]
    least = example.minimumSizeHint()
    assert least.width() <= 1358
    assert least.height() <= 700


def test_the_menu_key_keeps_the_selection(small):
    picked = Selection(frozenset("B"), places=range(0, 1))
    small.workspace.select(picked)
    middle = small.heatmap.view.viewport().rect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, middle, middle)
    small.heatmap.view.contextMenuEvent(event)
    small.menus.judge.close()
    assert small.workspace.selection == picked


def test_imputing_leaves_the_order_by_coverage(small, settle):
    small.heatmap.order.setCurrentIndex(small.heatmap.order.findData("coverage"))
    small.workspace.edit("Exclude", small.workspace.project.with_decision(Decision("lacuna", 1, 2)))
    settle()
    before = small.heatmap.view.heatmap.collation.witnesses
    small.settings.impute.click()
    settle()
    assert small.heatmap.view.heatmap.collation.witnesses == before != tuple("ABCD")


def test_f6_visits_every_pane_and_find_goes_to_the_search(small, qtbot):
    small.activateWindow()
    qtbot.waitUntil(small.isActiveWindow)
    small.witnesses.setFocus()
    for pane in small.panes:
        small.menus.commands["Next Pane"].trigger()
        assert pane.isAncestorOf(QApplication.focusWidget())
    small.menus.commands["Find…"].trigger()
    assert small.table.search.hasFocus()


def test_the_stemma_follows_the_theme_there_and_back(small, settle):
    papers = []
    for theme in "dark", "light":
        use_theme(theme)
        settle()
        papers.append(small.stemma.estimate.view.grab().toImage().pixelColor(9, 9).lightness())
    assert papers[0] < 64 and papers[1] == 255


def test_imputing_with_every_witness_left_out(small, settle):
    small.settings.impute.click()
    small.workspace.edit("Exclude", small.workspace.project.with_excluded("ABCD"))
    settle()
    assert "from no witnesses" in small.workspace.message
    assert small.heatmap.view.heatmap.shades.size == 0
