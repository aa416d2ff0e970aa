"""What was read from the editor's file, and how."""

from dataclasses import dataclass

from stemmagui.model.collation import Collation
from stemmagui.model.distances import Distances
from stemmagui.model.errors import Notice


@dataclass(frozen=True)
class ImportSettings:
    """How to read a file. None leaves a choice to the reader, which says what it chose."""

    encoding: str | None = None


@dataclass(frozen=True, eq=False)
class Source:
    """A collation or, where the file holds no readings, distances alone."""

    name: str
    """For titles and messages."""
    collation: Collation | None = None
    distances: Distances | None = None
    other_layers: Collation | None = None
    """The hands that were not chosen, such as "A (a.c.)", each complete, at the same places."""
    notices: tuple[Notice, ...] = ()
    format: str = ""
    paths: tuple[str, ...] = ()
    """The file or files, to read again; empty for pasted text."""
    checksum: str = ""
    """SHA-256 of the bytes read."""
    settings: ImportSettings = ImportSettings()
    """What the editor asked for."""
    chosen: ImportSettings = ImportSettings()
    """What the reader used, guesses included."""

    @property
    def witnesses(self) -> tuple[str, ...]:
        held = self.collation or self.distances
        return held.witnesses if held else ()
