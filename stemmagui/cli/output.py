"""What a command hands back to be written and printed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from stemmagui.model.errors import FileError, Notice


@dataclass(frozen=True)
class Output:
    text: str
    """For people."""
    data: Mapping[str, object] = field(default_factory=dict)
    """For `--json`, which adds the notices."""
    notices: Sequence[Notice] = ()
    files: Mapping[Path, bytes] = field(default_factory=dict)


def check_outputs(paths: Iterable[Path], suffixes: Iterable[str]) -> None:
    """Refuse, before any long work, what could not be written afterwards."""
    known = list(suffixes)
    for path in paths:
        if path.suffix.lower() not in known:
            raise FileError(path, f"The name must end in one of {' '.join(known)}.")
        if not path.parent.is_dir():
            raise FileError(path, "Its folder does not exist.")
