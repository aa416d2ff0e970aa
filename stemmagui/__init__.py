"""Reconstruct, score and draw the family tree of a text's manuscripts."""

from importlib import import_module
from typing import TYPE_CHECKING

from stemmagui.version import __version__ as __version__

if TYPE_CHECKING:
    from stemmagui.api.public import *  # noqa: F403


def __getattr__(name: str) -> object:
    # The API loads on first use, so that `--help` and the window need not wait for it.
    if name == "__all__" or not name.startswith("_"):
        public = import_module("stemmagui.api.public")
        if name == "__all__" or name in public.__all__:
            return getattr(public, name)
    raise AttributeError(f"module 'stemmagui' has no attribute {name!r}")
