"""Whatever is done, in whatever order and however soon, what is shown in the end is current."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QMenu,
    QSlider,
    QTabWidget,
)

import stemmagui
from stemmagui.analysis.network import network_of
from stemmagui.analysis.provenance import stored_result
from stemmagui.api.editions import edition_of
from stemmagui.figures.network.drawing import shown_splits
from stemmagui.figures.style import ColourBy, Layout
from stemmagui.gui.files import exporting
from stemmagui.gui.imputation import ImputationDialog
from stemmagui.gui.window import MainWindow
from stemmagui.gui.workspace import Selection
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.files import bundled
from stemmagui.runtime.job import Job

CASES = sorted((Path(__file__).parents[1] / "cases").glob("[01]*"))
# These wait for a person in a file dialog, or leave the window.
ASKING = ("&File", "&Help", "Open a &Reference…", "String-&Metric Laboratory…")


def menu_actions(menu):
    for action in menu.actions():
        if action.text() in ASKING or "File" in action.text():
            continue
        yield from menu_actions(action.menu()) if action.menu() else [action]


def walk(window, qtbot, dice, steps):
    panel, space = window.settings, window.workspace
    actions = list(menu_actions(window.menuBar()))

    def click(view):
        area = view.viewport()
        QApplication.processEvents()
        if area.isVisible():
            point = QPoint(dice.randrange(area.width()), dice.randrange(area.height()))
            qtbot.mouseClick(area, Qt.MouseButton.LeftButton, pos=point)

    def choose():
        choices = panel.method, panel.compressor, panel.missing, window.heatmap.order
        choice = dice.choice([*choices, window.heatmap.colouring])
        choice.setCurrentIndex(dice.randrange(choice.count()))

    def untick():
        if window.witnesses.count():
            dice.choice(window.witnesses.entries()).setCheckState(Qt.CheckState.Unchecked)

    def turn_a_tab():
        tabs = dice.choice(window.findChildren(QTabWidget))
        tabs.setCurrentIndex(dice.randrange(tabs.count()))

    def restyle():
        style = replace(
            space.project.style,
            layout=dice.choice(get_args(Layout)),
            colour_by=dice.choice(get_args(ColourBy)),
            branch_lengths=dice.random() < 0.3,
            centuries=dice.random() < 0.3,
        )
        space.edit("Figure", replace(space.project, style=style))

    def work_on_the_stemma():
        view, left = window.stemma.estimate.view, Qt.MouseButton.LeftButton
        if view.drawing:
            one, other = dice.choices(view.drawing.tree.copies, k=2)
            end = view.position_of(other) - QPoint(0, dice.choice([0, 14]))
            qtbot.mousePress(view.viewport(), left, pos=view.position_of(one))
            qtbot.mouseMove(view.viewport(), end)
            qtbot.mouseRelease(view.viewport(), left, pos=end)
            window.stemma.finder.begin(other[:1])
            space.select(Selection(view.drawing.tree.groups[one]))
            window.stemma.commands["Fold as a Family…"].trigger()

    def use_the_workbench():
        lists = [
            view for view in window.workbench.findChildren(QAbstractItemView) if view.isVisible()
        ]
        for view in lists:
            click(view)
        if buttons := [b for b in window.workbench.findChildren(QAbstractButton) if b.isVisible()]:
            dice.choice(buttons).click()

    def use_the_network():
        window.pages.turn_to(page := window.network)
        controls = page.controls
        dice.choice(
            [
                *(partial(click, view) for view in page.findChildren(QAbstractScrollArea)),
                lambda: controls.distance.setCurrentIndex(dice.randrange(3)),
                lambda: controls.hiding.setValue(dice.randrange(21)),
                controls.groups.trigger,
                controls.own_branches.trigger,
                controls.fragments.trigger,
                page.resume.click,
            ]
        )()

    def ask():
        about, sigla = window.workbench.about, [*space.project.source.witnesses, "nobody"]
        some = [dice.sample(sigla, min(dice.randrange(4), len(sigla))) for _ in range(2)]
        dice.choice(
            [
                lambda: about.ask(*some),
                lambda: about.ask(some[0]),
                lambda: about.agreements.kind.setCurrentIndex(dice.randrange(2)),
                lambda: about.agreements.few.setValue(dice.randrange(50)),
                lambda: space.select(Selection(frozenset(some[0][:1]) - {"nobody"})),
                lambda: window.table.filter.setCurrentIndex(dice.randrange(4)),
                window.heatmap.words.click,
            ]
        )()

    def confine():
        if places := space.project.places:
            start, stop = sorted(dice.sample(range(places + 1), 2))
            space.edit("Passage", space.project.with_passage(range(start, stop)))

    def work_on_the_edition():
        page = window.edition
        window.pages.turn_to(page)
        click(dice.choice([page.text, page.notes, page.choices.readings, page.proof.findings]))
        for choice in dice.sample([page.copy, page.side, page.proof.kind], dice.randrange(2)):
            choice.setCurrentIndex(dice.randrange(choice.count() or 1))
        for _ in range(3):
            dice.choice([*page.choices.commands.values(), *page.options.values()]).trigger()
        page.proof.eliminate.click()

    def settle_the_root():
        window.score.settle.click()
        for key in dice.choices("12s", k=2):
            qtbot.keyClick(window.workbench.orientation.question, key)

    def weigh_a_claim():
        pane = dice.choice([window.descripti, window.contamination])
        view = window.stemma.estimate.view
        window.tabs.setCurrentWidget(pane)
        for frame in list(view.drawing.frames.values())[:1] if view.drawing else ():
            at = view.mapFromScene(*frame.middle)
            qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=at)
        window.tabs.setCurrentWidget(pane)
        for readings in pane.findChildren(QAbstractItemView):
            click(readings)
        window.descripti.eliminate.click()

    def follow_the_guide():
        guide = window.guide
        offered = [b for name, b in guide.buttons.items() if name not in ("open", "recent", "text")]
        for _ in range(3):
            dice.choice([guide.dismiss, *(b for b in offered if b.isVisible())]).click()

    def repeat_the_experiment():
        window.menus.commands["The 2009 Experiment…"].trigger()
        for dialog in window.findChildren(ImputationDialog):
            dialog.compressor.setCurrentIndex(dice.randrange(dialog.compressor.count()))
            qtbot.wait(dice.choice([0, 200]))
            space.undo()

    moves = {
        follow_the_guide: 3,
        window.guide.start_tour: 1,
        repeat_the_experiment: 1,
        panel.more.click: 1,
        settle_the_root: 6,
        weigh_a_claim: 6,
        work_on_the_edition: 8,
        window.table.lost_text.click: 2,
        ask: 10,
        confine: 2,
        use_the_network: 8,
        lambda: window.pages.setCurrentIndex(dice.randrange(window.pages.count())): 5,
        lambda: window.opener.open([dice.choice(CASES)]): 1,
        lambda: window.opener.open([bundled("resources/example/collation.tsv")]): 1,
        window.opener.open_example: 2,
        panel.impute.click: 3,
        choose: 4,
        untick: 2,
        turn_a_tab: 4,
        restyle: 3,
        work_on_the_stemma: 3,
        lambda: click(window.heatmap.view): 6,
        lambda: click(window.table.grid): 3,
        use_the_workbench: 6,
        lambda: click(window.stemma.estimate.view): 6,
        lambda: window.stemma.findChild(QSlider).setValue(dice.randrange(20)): 1,
        lambda: dice.choice([a for a in actions if a.isEnabled()]).trigger(): 16,
        window.activity.cancel.click: 1,
        space.undo: 2,
        space.redo: 1,
    }
    for move in dice.choices(list(moves), list(moves.values()), k=steps):
        move()
        qtbot.wait(dice.choice([0, 0, 5, 30]))
        assert not space.result or stored_result(
            [space.result], space.project.judged(), space.project.recipe
        )
        for dialog in window.findChildren(QDialog):
            if dialog.isVisible():
                dice.choice([dialog.accept, dialog.reject])()
        for menu in window.findChildren(QMenu):
            menu.close()


def check_network(window, settle):
    window.pages.turn_to(page := window.network)
    settle()
    if page.resume.isVisible():
        page.resume.click()
        settle()
    project = window.workspace.project
    try:
        fresh = network_of(project.judged(), project.recipe, project.network, stemmagui.Job())
    except StemmaError as error:
        assert (page.view.drawing, page.message.text()) == (None, str(error))
    else:
        assert (page.view.drawing.network.splits, page.view.dimmed) == (fresh.splits, False)
        assert (page.view.drawing.shown == shown_splits(fresh, project.network_style)).all()


def check_answer(window):
    """What is marked answers the question that stands in the panel, on the project as it is."""
    about, project = window.workbench.about, window.workspace.project
    panel, findings = about.agreements, ()
    group, against = panel.group.sigla, panel.against.sigla
    if about.asking and len(group) >= (1 if against else 2):
        with suppress(StemmaError):
            shares = {"most": panel.most.value(), "few": panel.few.value()}
            found = stemmagui.evidence(
                project.judged(), group, project.recipe, against=against or None, **shares
            )
            findings = found.characteristic if panel.kind.currentIndex() else found.supporting
    assert window.workspace.marked == {place for one in findings for place in one.places}


@pytest.mark.parametrize("seed", range(4))
def test_the_window_ends_on_the_result_of_its_project(
    window, qtbot, settle, monkeypatch, tmp_path, seed
):
    monkeypatch.setattr(window.documents, "may_discard", lambda: True)
    monkeypatch.setattr(exporting, "ask_where_to_save", lambda *_: tmp_path / "answer.csv")
    window.start([], None)
    settle()
    walk(window, qtbot, random.Random(seed), 150)
    settle()
    if window.workspace.runner.paused:
        window.activity.resume.click()
        settle()
    check_answer(window)
    project, result = window.workspace.project, window.workspace.result
    check_network(window, settle)
    try:
        fresh = stemmagui.infer(project.judged(), project.recipe)
    except StemmaError as error:
        assert (result, window.workspace.message) == (None, str(error))
    else:
        assert (result.checksum, result.recipe) == (fresh.checksum, fresh.recipe)
        assert result.stemma.children == fresh.stemma.children
        window.pages.turn_to(window.edition)
        window.edition.copy.setCurrentIndex(0)
        settle()
        if project.source.collation:
            assert window.edition.edition.readings == edition_of(project, fresh, "", Job()).readings


def test_closing_while_work_runs_stops_it(qtbot, settle):
    window = MainWindow()
    window.show()
    window.start([], None)
    qtbot.waitUntil(lambda: window.workspace.collation is not None)
    window.settings.impute.click()
    window.settings.draws.setValue(1000)
    QApplication.processEvents()
    assert window.close()
    settle()
    assert window.workspace.result is None
