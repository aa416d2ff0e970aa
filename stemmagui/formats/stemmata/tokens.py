"""Steps through the tokens of a text, and knows the line and column of each."""

import re

from stemmagui.formats.stemmata.draft import Draft
from stemmagui.model.errors import FileError


class Tokens:
    """The pattern's groups name the kinds of token. Those of the kind `skip` are passed over."""

    def __init__(self, text: str, pattern: re.Pattern[str], draft: Draft, start: int = 0) -> None:
        self._source, self._pattern, self._draft = text, pattern, draft
        self._start = self._end = start
        self.kind = self.text = ""
        self.take()

    def take(self) -> str:
        """The current token; the next becomes current. At the end its kind and text are empty."""
        taken, self.kind = self.text, "skip"
        while self.kind == "skip":
            self._start = self._end
            if found := self._pattern.match(self._source, self._start):
                self.kind, self.text, self._end = found.lastgroup or "", found[0], found.end()
            elif self._start == len(self._source):
                self.kind = self.text = ""
            elif (sign := self._source[self._start]) in "'\"[<":
                raise self.fault(f"The {sign} here is never closed.")
            else:
                raise self.fault(f"The character {sign!r} is out of place.")
        return taken

    def accept(self, *texts: str) -> bool:
        """Pass the current token if it is one of these, in any case."""
        if found := self.text.lower() in texts:
            self.take()
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.unexpected(f"“{text}”")

    def unexpected(self, wanted: str) -> FileError:
        if not self.kind:
            return self.fault(f"The file ends where {wanted} should follow; it may be cut short.")
        return self.fault(f"Here {wanted} should follow, not “{self.text[:30]}”.")

    def fault(self, cause: str) -> FileError:
        line = self._source.count("\n", 0, self._start) + 1
        column = self._start - self._source.rfind("\n", 0, self._start)
        return self._draft.fault(cause, f"line {line}, column {column}")
