"""Tells the window when numba compiles, which it does once for each kernel after installing."""

import gc

from numba.core import event
from PySide6.QtCore import QObject, Signal


class Compiling(QObject):
    progressed = Signal(int, bool)
    """How many routines are ready, and whether another is under way."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        event.register("numba:compile", listener := _Listener(self))
        self.destroyed.connect(lambda: event.unregister("numba:compile", listener))


class _Listener(event.Listener):  # type: ignore[misc]
    """numba compiles one kernel at a time, with those that it calls nested inside."""

    def __init__(self, owner: Compiling) -> None:
        self._owner, self._depth, self._ready = owner, 0, 0

    def on_start(self, _: event.Event) -> None:
        self._depth += 1
        self._tell()

    def on_end(self, _: event.Event) -> None:
        self._depth -= 1
        self._ready += 1
        self._tell()

    def _tell(self) -> None:
        # The compiler keeps so many objects that each full collection would stall the window.
        gc.freeze()
        self._owner.progressed.emit(self._ready, self._depth > 0)
