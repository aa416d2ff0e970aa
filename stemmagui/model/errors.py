"""What can go wrong, and what the editor should be told although nothing did."""

from dataclasses import dataclass
from os import PathLike
from typing import Literal


class StemmaError(Exception):
    """A failure whose message is written for the editor."""


class FileError(StemmaError):
    """A file that cannot be read or written, with the place and the cause."""

    def __init__(self, file: str | PathLike[str], cause: str, where: str = "") -> None:
        self.file, self.cause, self.where = str(file), cause, where
        super().__init__(f"{file}, {where}: {cause}" if where else f"{file}: {cause}")

    def __reduce__(self) -> tuple[type, tuple[str, ...]]:
        return FileError, (self.file, self.cause, self.where)


class NoAnswerError(StemmaError):
    """The input is sound, but what was asked of it has no answer."""


class CancelledError(Exception):
    """The editor stopped the work."""


@dataclass(frozen=True)
class Notice:
    """Something guessed, skipped or worth knowing; `where` is a line or cell of the file.

    A warning qualifies a result, and stands beside it.
    """

    text: str
    kind: Literal["guessed", "skipped", "note", "warning"] = "note"
    where: str = ""

    def __str__(self) -> str:
        return f"{self.where}: {self.text}" if self.where else self.text
