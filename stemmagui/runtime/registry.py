"""Registries name their entries' code, so that listing them imports none of it."""

from collections.abc import Mapping
from typing import TypeVar

from stemmagui.model.errors import StemmaError

Entry = TypeVar("Entry")


def look_up(registry: Mapping[str, Entry], name: str, kind: str) -> Entry:
    if name not in registry:
        raise StemmaError(f"There is no {kind} called “{name}”. Choose from {', '.join(registry)}.")
    return registry[name]
