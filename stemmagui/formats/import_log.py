"""A reader's record of its work: what it chose, guessed and skipped."""

from collections import defaultdict
from dataclasses import replace
from typing import TypeVar

from stemmagui.model.errors import FileError, Notice
from stemmagui.model.source import ImportSettings
from stemmagui.runtime.job import Job

Value = TypeVar("Value")

MOST_OF_A_KIND = 50


class ImportLog:
    """Goes with one reading of one file."""

    def __init__(self, file: str, asked: ImportSettings, job: Job) -> None:
        self.file, self.asked, self.job = file, asked, job
        self.chosen = ImportSettings()
        self._notices: list[Notice] = []
        self._counts: defaultdict[str, int] = defaultdict(int)

    def choose(self, setting: str, guess: Value, saying: str = "") -> Value:
        """The editor's setting or else the guess, which is announced if `saying` is given."""
        value: Value | None = getattr(self.asked, setting)
        if value is None:
            value = guess
            if saying:
                self.guessed(saying)
        self.record(setting, value)
        return value

    def record(self, setting: str, value: object) -> None:
        self.chosen = replace(self.chosen, **{setting: value})  # type: ignore[arg-type]

    def guessed(self, text: str, where: str = "") -> None:
        self._notices.append(Notice(text, "guessed", where))

    def note(self, text: str, where: str = "") -> None:
        self._notices.append(Notice(text, "note", where))

    def skipped(self, cause: str, what: str = "", where: str = "") -> None:
        """Say what was passed over. Past the first few with one cause, they are only counted."""
        self._counts[cause] += 1
        if self._counts[cause] <= MOST_OF_A_KIND:
            text = f"{cause}: {quoted(what)}." if what else f"{cause}."
            self._notices.append(Notice(text, "skipped", where))

    def error(self, cause: str, where: str = "") -> FileError:
        return FileError(self.file, cause, where)

    @property
    def notices(self) -> tuple[Notice, ...]:
        rest = [
            Notice(f"{cause}: {count - MOST_OF_A_KIND:,} more.", "skipped")
            for cause, count in self._counts.items()
            if count > MOST_OF_A_KIND
        ]
        return (*self._notices, *rest)


def quoted(text: str, most: int = 60) -> str:
    """The editor's own words, for a message."""
    return f"“{text[:most]}…”" if len(text) > most else f"“{text}”"
