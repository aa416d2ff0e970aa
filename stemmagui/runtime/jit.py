"""Compiled kernels. Importing this loads numba, so import kernels only when they are needed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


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
