"""How a view says what it depends on, and learns that it is stale."""

from collections.abc import Callable
from typing import Generic, TypeVar, TypeVarTuple

from PySide6.QtCore import QObject

from stemmagui.gui.background import VIEW_QUEUE, Background
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job

Answer = TypeVar("Answer")
Values = TypeVarTuple("Values")


class Inputs:
    """The values that something was last made from. Collations and results go by identity."""

    def __init__(self, *values: object) -> None:
        self._values = values

    def changed(self, *values: object) -> bool:
        """Whether these differ from the last, which they then become."""
        stale, self._values = values != self._values, values
        return stale

    def forget(self) -> None:
        self._values = ()


class Derivation(Generic[Answer]):
    """Something that a view shows and that takes time to work out.

    After any change of the workspace, the view says again what it wants. Work that is handed
    all its inputs cannot depend on one that the test of staleness forgot.
    """

    def __init__(
        self,
        view: QObject,
        show: Callable[[Answer], object],
        failed: Callable[[StemmaError], object] = lambda _: None,
        queued: bool = True,
    ) -> None:
        """Work that may take minutes is not `queued` with that of the other views."""
        self.background = Background(view, VIEW_QUEUE) if queued else Background(view)
        self._show, self._failed, self._inputs = show, failed, Inputs()

    @property
    def pending(self) -> bool:
        return self.background.busy

    def want(self, work: Callable[[*Values, Job], Answer], *inputs: *Values) -> bool:
        """Have `work(*inputs, job)` shown. Tells whether what is shown now is stale."""
        if stale := self._inputs.changed(work, *inputs):
            self.background.start(lambda job: work(*inputs, job), self._show, self._failed)
        return stale

    def drop(self) -> bool:
        """Nothing is wanted. Tells whether what is shown now is stale."""
        self.background.cancel()
        return self._inputs.changed(None)
