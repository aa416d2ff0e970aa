"""Those who want to know when numba compiles. Importing this does not load numba."""

from collections.abc import Callable

WATCHERS: list[Callable[[int, bool], None]] = []
"""Each is told how many routines are ready, and whether another is under way."""
