"""The lines of work, the views' queue and the test of staleness, each by itself."""

import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete

from stemmagui.gui import background
from stemmagui.gui.background import VIEW_QUEUE, Background, let_views_finish
from stemmagui.gui.derivation import Derivation
from stemmagui.model.errors import StemmaError

PATIENCE = 300


@pytest.fixture
def gate():
    """Work that has begun, and waits to be let go."""

    class Gate:
        entered, opened = threading.Event(), threading.Event()

        def work(self, job):
            self.entered.set()
            assert self.opened.wait(PATIENCE)
            return "held"

    yield Gate()
    Gate.opened.set()


def until(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE * 1000)


def test_work_runs_off_the_gui_thread_and_answers_on_it(settle):
    line, threads, busy = Background(), [], []
    line.busy_changed.connect(busy.append)
    line.start(
        lambda _: threading.current_thread(),
        lambda worker: threads.extend([worker, threading.current_thread()]),
    )
    settle()
    assert [thread is threading.main_thread() for thread in threads] == [False, True]
    assert busy == [True, False]


def test_superseded_work_is_never_shown_though_it_ends_last(qtbot, settle, gate):
    line, shown = Background(), []
    line.start(gate.work, shown.append)
    until(qtbot, gate.entered.is_set)
    line.start(lambda _: "new", shown.append)
    until(qtbot, lambda: shown)
    gate.opened.set()
    settle()
    assert shown == ["new"]


def test_views_are_served_in_order_by_one_worker_which_skips_the_cancelled(qtbot, settle, gate):
    first, *lines = (Background(queue=VIEW_QUEUE) for _ in range(5))
    first.start(gate.work, lambda _: None)
    ran = []
    for number, line in enumerate(lines):
        line.start(lambda _, n=number: ran.append((n, threading.get_ident())), lambda _: None)
    until(qtbot, gate.entered.is_set)
    lines[1].cancel()
    assert not ran
    gate.opened.set()
    settle()
    numbers, threads = zip(*ran, strict=True)
    assert (numbers, len(set(threads))) == ((0, 2, 3), 1)


def test_long_work_does_not_hold_up_the_views(qtbot, gate):
    long, view, shown = Background(), Background(queue=VIEW_QUEUE), []
    long.start(gate.work, shown.append)
    until(qtbot, gate.entered.is_set)
    view.start(lambda _: "view", shown.append)
    until(qtbot, lambda: shown)
    assert shown == ["view"]


def test_work_that_nobody_waits_for_lets_the_views_finish(qtbot, settle, gate):
    view, idle, ran = Background(queue=VIEW_QUEUE), Background(), []
    view.start(lambda job: ran.append(gate.work(job)), lambda _: None)
    idle.start(lambda job: (gate.opened.set(), let_views_finish(job), ran.append("idle")), id)
    settle()
    assert ran == ["held", "idle"]


def test_work_waits_while_the_window_is_busy(settle, monkeypatch):
    monkeypatch.setattr(background, "_LONGEST_PAUSE", PATIENCE)
    line, began = Background(), threading.Event()
    line.start(lambda _: began.set(), lambda _: None)
    assert not began.wait(0.2)
    settle()
    assert began.is_set()


def test_a_window_that_never_answers_does_not_stop_the_work():
    line, began = Background(), threading.Event()
    line.start(lambda _: began.set(), lambda _: None)
    assert began.wait(PATIENCE)
    line.cancel()


def test_cancel_reaches_every_thread_of_the_work(qtbot, settle):
    line, began = Background(), threading.Event()

    def endless(part):
        began.set()
        while True:
            part.check()

    line.start(lambda job: job.map("", lambda _: endless(job.part()), range(4)), pytest.fail)
    until(qtbot, began.is_set)
    line.cancel()
    settle()
    assert not line.busy


def test_failures_are_told_and_leave_the_queue_running(qtbot, settle):
    def raising(error):
        def work(_):
            raise error

        return work

    told, lines = [], [Background(queue=VIEW_QUEUE) for _ in range(4)]
    works = *map(raising, (StemmaError("No."), MemoryError(), KeyError())), lambda _: "fine"
    with qtbot.capture_exceptions() as unexpected:
        for line, work in zip(lines, works, strict=True):
            line.start(work, told.append, told.append)
        settle()
    assert list(map(str, told)) == ["No.", "There is not enough memory for this.", "fine"]
    assert [kind for kind, *_ in unexpected] == [KeyError]


def test_a_view_that_is_gone_gets_no_answer(qtbot, settle, gate):
    view, shown = QObject(), []
    Background(view).start(gate.work, shown.append)
    until(qtbot, gate.entered.is_set)
    delete(view)
    gate.opened.set()
    settle()
    assert shown == []


def test_a_derivation_works_only_when_its_inputs_change(settle):
    def doubled(number, job):
        return 2 * number

    view, shown = QObject(), []
    derivation = Derivation(view, shown.append)
    for number, stale in (1, True), (1, False), (2, True), (2, False):
        assert derivation.want(doubled, number) == stale
        settle()
    derivation.want(doubled, 3)
    assert [derivation.drop(), derivation.drop()] == [True, False]
    settle()
    assert derivation.want(doubled, 2)
    settle()
    assert shown == [2, 4, 4]


def test_no_module_that_uses_qt_is_left_for_a_worker_to_import():
    """PySide builds its types on import, and crashes if the GUI thread uses them meanwhile."""
    script = "import sys, stemmagui.gui.application; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"stemmagui.render.pages", "stemmagui.render.painter"} <= set(loaded)
