"""Tells the window when numba compiles, which it does once for each kernel after installing."""

import gc

from PySide6.QtCore import QObject, Signal

from stemmagui.runtime.compiling import WATCHERS


class Compiling(QObject):
    progressed = Signal(int, bool)
    """How many routines are ready, and whether another is under way."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)

        def tell(ready: int, busy: bool) -> None:
            # The compiler keeps so many objects that each full collection would stall the window.
            gc.freeze()
            self.progressed.emit(ready, busy)

        WATCHERS.append(tell)
        self.destroyed.connect(lambda: WATCHERS.remove(tell))
