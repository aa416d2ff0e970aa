"""Compiled kernels. Importing this loads numba, so import kernels only when they are needed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from stemmagui.runtime.compiling import WATCHERS

Function = TypeVar("Function", bound=Callable[..., Any])


class _Listener(event.Listener):  # type: ignore[misc]
    """numba compiles one kernel at a time, with those that it calls nested inside."""

    _depth = _ready = 0

    def on_start(self, _: event.Event) -> None:
        self._depth += 1
        self._tell()

    def on_end(self, _: event.Event) -> None:
        self._depth -= 1
        self._ready += 1
        self._tell()

    def _tell(self) -> None:
        for watcher in tuple(WATCHERS):
            watcher(self._ready, self._depth > 0)


event.register("numba:compile", _Listener())


def kernel_with(**options: Any) -> Callable[[Function], Function]:
    """Compile with further numba options, such as `inline="always"`.

    numba's cache notices edits to a kernel's own file alone, so kernels that call one another
    share a file. A kernel cannot be cancelled: keep each call short.
    """
    options = {"nogil": True, "error_model": "numpy"} | options

    def decorate(function: Function) -> Function:
        try:
            return cast(Function, numba.njit(cache=True, **options)(function))
        except RuntimeError:  # no folder for the cache can be written
            return cast(Function, numba.njit(**options)(function))

    return decorate


def kernel(function: Function) -> Function:
    """Compile on first use, cache on disk, and run without the GIL."""
    return kernel_with()(function)
