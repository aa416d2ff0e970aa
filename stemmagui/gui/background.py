"""Runs work off the GUI thread."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, ClassVar, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from stemmagui.model.errors import CancelledError, StemmaError
from stemmagui.runtime.job import Job

Answer = TypeVar("Answer")

_BRIEF, _LONG = "stemmagui-view", "stemmagui-background"
_REPORT_INTERVAL = 0.05
_PAUSE_INTERVAL, _LONGEST_PAUSE = 0.01, 0.1  # seconds


class _PoliteJob(Job):
    """Now and then it waits for the window, which threads that share the GIL would starve."""

    _next_pause = 0.0
    _window: ClassVar["_Echo | None"] = None

    def check(self) -> None:
        super().check()
        if self._window and time.monotonic() > self._next_pause:
            answered = threading.Event()
            with _turns.given_up():
                self._window.called.emit(answered)
                answered.wait(_LONGEST_PAUSE)
            self._next_pause = time.monotonic() + _PAUSE_INTERVAL

    def apart(self, work: Callable[[Job], Answer]) -> Answer:
        from stemmagui.runtime.process import in_own_process

        return in_own_process(work, self)


class _Turns(threading.local):
    """An edit outdates many views at once. Their threads run one by one, changing at pauses."""

    _lock = threading.Lock()
    _taken = False

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._lock:
            self._taken = True
            yield

    @contextmanager
    def given_up(self) -> Iterator[None]:
        if self._taken:
            self._lock.release()
        try:
            yield
        finally:
            if self._taken:
                self._lock.acquire()


_turns = _Turns()


class _Echo(QObject):
    """Answers once the GUI thread has done all that was waiting."""

    called = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.called.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    def _answer(self, answered: threading.Event) -> None:
        answered.set()


def put_window_first() -> None:
    _PoliteJob._window = _Echo()


class Background(QObject):
    """One line of work at a time: starting anew cancels the old, whose answer is never shown.

    Callbacks run on the GUI thread, and never after `cancel` or once the parent is gone.
    """

    progressed = Signal(str, float)
    """The stage and the share of it that is done."""
    busy_changed = Signal(bool)
    _posted = Signal(object, object)

    _running: ClassVar[dict[threading.Thread, Job]] = {}
    _lines: ClassVar["WeakSet[Background]"] = WeakSet()

    def __init__(self, parent: QObject | None = None, brief: bool = False) -> None:
        """`brief` work, such as a view's, takes turns with the rest of its kind."""
        super().__init__(parent)
        self._brief = brief
        self._job: Job | None = None
        self._lines.add(self)
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._job is not None and not self._job.cancelled

    def start(
        self,
        work: Callable[[Job], Answer],
        done: Callable[[Answer], object],
        failed: Callable[[StemmaError], object] = lambda _: None,
    ) -> None:
        """Call `work` on a thread, then `done` or `failed`. Other errors reach `sys.excepthook`."""
        reported = 0.0

        def report(stage: str, share: float) -> None:
            nonlocal reported
            if (now := time.monotonic()) - reported > _REPORT_INTERVAL:
                reported = now
                self.post(job, lambda: self.progressed.emit(stage, share))

        def finish(callback: Callable[[Any], object], outcome: object) -> None:
            self.post(job, lambda: self._finish(callback, outcome))

        def run() -> None:
            try:
                job.check()  # an edit starts many lines of work: let the window finish first
                with _turns.taken() if self._brief else nullcontext():
                    job.check()
                    finish(done, work(job))
            except CancelledError:
                pass
            except StemmaError as error:
                finish(failed, error)
            except MemoryError:
                finish(failed, StemmaError("There is not enough memory for this."))
            except Exception as error:
                finish(_raise, error)
            finally:
                del self._running[thread]

        if was_busy := self._job:
            was_busy.cancel()
        job = self._job = _PoliteJob(report)
        thread = threading.Thread(target=run, name=_BRIEF if self._brief else _LONG, daemon=True)
        self._running[thread] = job
        thread.start()
        if not was_busy:
            self.busy_changed.emit(True)

    def post(self, job: Job, callback: Callable[[], None]) -> None:
        """From inside the work: call this on the GUI thread, if the work is still wanted then."""
        try:
            self._posted.emit(job, callback)
        except RuntimeError:  # the widget that wanted it is gone
            job.cancel()

    def cancel(self) -> None:
        if job := self._job:
            job.cancel()
            self._job = None
            self.busy_changed.emit(False)

    @classmethod
    def any_running(cls) -> bool:
        """Whether any work is under way, or its answer is."""
        return bool(cls._running) or any(line.busy and isValid(line) for line in cls._lines)

    @classmethod
    def let_views_finish(cls, job: Job) -> None:
        """From inside work that nobody is waiting for yet."""
        for thread in list(cls._running):
            while thread.name == _BRIEF and thread.is_alive():
                job.check()
                thread.join(_PAUSE_INTERVAL)

    @classmethod
    def stop_all(cls, patience: float | None = None) -> bool:
        """Cancel all work and wait for it. Tells whether every thread has ended."""
        running = dict(cls._running)
        for job in running.values():
            job.cancel()
        for thread in running:
            thread.join(patience)
        return not cls._running

    def _deliver(self, job: Job, callback: Callable[[], None]) -> None:
        if job is self._job and not job.cancelled:
            callback()

    def _finish(self, callback: Callable[[Any], object], outcome: object) -> None:
        self._job = None
        try:
            callback(outcome)
        finally:
            if not self.busy:  # the callback may have started the next piece of work
                self.busy_changed.emit(False)


def _raise(error: Exception) -> None:
    raise error
