"""Runs work off the GUI thread."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, ClassVar, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

# Loaded before any worker needs it: PySide builds its types on import, which is not thread-safe.
import stemmagui.render.pages  # noqa: F401
from stemmagui.model.errors import CancelledError, StemmaError
from stemmagui.runtime.job import Job

Answer = TypeVar("Answer")

_REPORT_INTERVAL = 0.05
_PAUSE_INTERVAL, _LONGEST_PAUSE = 0.01, 0.1  # seconds

VIEW_QUEUE = ThreadPoolExecutor(1, "views")
"""An edit outdates many views at once, and more threads would only fight for the GIL."""
_OTHER_WORK = ThreadPoolExecutor(32, "work")


class _WindowJob(Job):
    """Now and then it waits until the GUI thread has caught up.

    One repaint takes the GIL thousands of times, and would wait for a busy thread each time.
    """

    def __init__(self, report: Callable[[str, float], None], line: "Background") -> None:
        super().__init__(report)
        self._line, self._next_pause = line, 0.0

    def check(self) -> None:
        if not self.cancelled and time.monotonic() > self._next_pause:
            caught_up = threading.Event()
            self._line.call(self, caught_up.set)
            caught_up.wait(_LONGEST_PAUSE)
            self._next_pause = time.monotonic() + _PAUSE_INTERVAL
        super().check()

    def apart(self, work: Callable[[Job], Answer]) -> Answer:
        from stemmagui.runtime.process import in_own_process

        return in_own_process(work, self)


class _Relay(QObject):
    """Carries calls to the GUI thread. It is never destroyed, as a line may be in mid-signal."""

    called = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.called.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    def _answer(self, callback: Callable[[], None]) -> None:
        callback()


class Background(QObject):
    """One line of work at a time: starting anew cancels the old, whose answer is never shown.

    Callbacks run on the GUI thread, and never after `cancel` or once the parent is gone.
    """

    progressed = Signal(str, float)
    """The stage and the share of it that is done."""
    busy_changed = Signal(bool)

    _relay: ClassVar[_Relay | None] = None
    _running: ClassVar[dict[Future[None], Job]] = {}
    _lines: ClassVar["WeakSet[Background]"] = WeakSet()

    def __init__(
        self, parent: QObject | None = None, queue: ThreadPoolExecutor = _OTHER_WORK
    ) -> None:
        super().__init__(parent)
        self._queue = queue
        self._job: Job | None = None
        self._lines.add(self)
        self._called = (relay := Background._relay or _Relay()).called
        Background._relay = relay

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
                job.check()  # the edit that began this work may yet supersede it
                finish(done, work(job))
            except CancelledError:
                pass
            except StemmaError as error:
                finish(failed, error)
            except MemoryError:
                finish(failed, StemmaError("There is not enough memory for this."))
            except Exception as error:
                finish(_raise, error)

        if was_busy := self._job:
            was_busy.cancel()
        job = self._job = _WindowJob(report, self)
        future = self._queue.submit(run)
        self._running[future] = job
        future.add_done_callback(self._running.pop)
        if not was_busy:
            self.busy_changed.emit(True)

    def post(self, job: Job, callback: Callable[[], None]) -> None:
        """From inside the work: call this on the GUI thread, if the work is still wanted then."""
        self.call(job, lambda: None if job.cancelled else callback())

    def call(self, job: Job, callback: Callable[[], None]) -> None:
        """The same, wanted or not."""
        try:
            self._called.emit(lambda: callback() if isValid(self) else job.cancel())
        except RuntimeError:  # the program is ending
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
    def stop_all(cls, patience: float | None = None) -> bool:
        """Cancel all work and wait for it. Tells whether all has ended."""
        running = dict(cls._running)
        for job in running.values():
            job.cancel()
        return not wait(running, patience).not_done

    def _finish(self, callback: Callable[[Any], object], outcome: object) -> None:
        self._job = None
        try:
            callback(outcome)
        finally:
            if not self.busy:  # the callback may have started the next piece of work
                self.busy_changed.emit(False)


def let_views_finish(job: Job) -> None:
    """From inside work that nobody is waiting for yet."""
    end_of_queue = VIEW_QUEUE.submit(lambda: None)
    while wait([end_of_queue], _PAUSE_INTERVAL).not_done:
        job.check()


def _raise(error: Exception) -> None:
    raise error
