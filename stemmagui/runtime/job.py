"""Long work: its threads, its progress and its cancellation."""

import copy
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import TypeVar

from stemmagui.model.errors import CancelledError

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Job:
    """Handed to whatever may take long. Work calls `step`, `check` or `map` often."""

    def __init__(
        self, report: Callable[[str, float], None] | None = None, threads: int | None = None
    ) -> None:
        self.threads = threads or os.cpu_count() or 1
        self._report = report
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError

    def step(self, stage: str, done: float = 0.0) -> None:
        """Say what is being done, in the editor's words, and what share of it is done."""
        self.check()
        if self._report:
            self._report(stage, done)

    def apart(self, work: Callable[["Job"], Answer]) -> Answer:
        """Do work whose libraries hold the GIL for long. The window's jobs give it a process."""
        return work(self)

    def part(self) -> "Job":
        """A silent, single-threaded job that is cancelled with this one, for use inside `map`."""
        part = copy.copy(self)
        part.threads, part._report = 1, None
        return part

    def map(
        self, stage: str, work: Callable[[Item], Answer], items: Sequence[Item]
    ) -> list[Answer]:
        """Do `work` on every item, on all threads. The answers keep the order of the items."""
        answers: dict[int, Answer] = {}
        tickets = count()
        failed = threading.Event()

        def take_turns() -> None:
            try:
                while (turn := next(tickets)) < len(items) and not failed.is_set():
                    self.step(stage, turn / len(items))
                    answers[turn] = work(items[turn])
            except BaseException:
                failed.set()
                raise

        with ThreadPoolExecutor(self.threads, "stemmagui") as pool:
            others = [pool.submit(take_turns) for _ in range(min(self.threads, len(items)) - 1)]
            take_turns()
        for other in others:
            other.result()
        return [answers[turn] for turn in range(len(items))]
