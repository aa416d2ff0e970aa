"""The blocks, commands and words of a NEXUS file, whether it holds characters or trees."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stemmagui.formats.import_log import ImportLog

_QUOTED = r"'(?:[^']++|'')*+'"
_PIECE = re.compile(rf"(?<![^\s=,/;()\]]){_QUOTED}|[\[;]")
_BRACKET = re.compile(r"[\[\]]")
_WORD = re.compile(rf'{_QUOTED}|"[^"]*"|[=,/]|[^\s=,/]+')
_UP_TO_VALUE = re.compile(rf"(?:{_QUOTED}|\[[^\]]*+\]|[^=;])*+=")
_MATRIX_WORD = re.compile(rf"{_QUOTED}|(?:[{{(][^{{}}()]*[}})]|[^\s{{(]++|[{{(])++")


@dataclass(frozen=True)
class Command:
    body: str
    """All after the command's name, without comments."""
    line: int
    start: int = 0
    """Where in the file the command begins."""

    @property
    def where(self) -> str:
        return f"line {self.line}"

    def words(self) -> list[str]:
        """Still in their quotation marks."""
        return _WORD.findall(self.body)

    def options(self) -> dict[str, str]:
        """Settings such as MISSING=? by their names in lower case; a bare name has the value ""."""
        setting = rf'(?i)((?:no\s+)?[a-z]+)(?:\s*=\s*({_QUOTED}|"[^"]*"|\S+))?'
        found = re.findall(setting, self.body)
        return {"".join(name.lower().split()): unquoted(value) for name, value in found}

    def lists(self) -> Iterator[list[str]]:
        """The words between commas."""
        words: list[str] = []
        for word in [*self.words(), ","]:
            if word != ",":
                words.append(word)
            elif words:
                yield words
                words = []

    def rows(self) -> Iterator[tuple[str, list[str]]]:
        """Where each line of a matrix is, and its words."""
        for number, line in enumerate(self.body.split("\n"), self.line):
            if words := _MATRIX_WORD.findall(line):
                yield f"line {number}", words


Block = dict[str, Command]


def unquoted(word: str) -> str:
    if len(word) > 1 and word[0] == word[-1] and word[0] in "'\"":
        return word[1:-1].replace(word[0] * 2, word[0])
    return word


def numbered(taxa: Sequence[str]) -> dict[str, str]:
    """A taxon may be cited by its number, unless that is the name of another."""
    return {str(i): name for i, name in enumerate(taxa, 1)} | {name: name for name in taxa}


def read_blocks(text: str, log: ImportLog) -> list[tuple[str, Block]]:
    blocks: list[tuple[str, Block]] = []
    for name, command in read_commands(text, log):
        if name == "begin":
            blocks.append((command.body.strip().lower(), {}))
        if blocks:
            blocks[-1][1].setdefault(name, command)
    return blocks


def read_commands(text: str, log: ImportLog) -> Iterator[tuple[str, Command]]:
    """Each with its name in lower case."""
    kept: list[str] = []
    at = start = opening.end() if (opening := re.match(r"(?i)\s*#nexus", text)) else 0
    line = 1 + text.count("\n", 0, at)
    while piece := _PIECE.search(text, at):
        kept.append(text[at : piece.start()])
        at = piece.end()
        if piece[0] == "[":
            at = _comment_end(text, piece.start(), log)
            kept.append("\n" * text.count("\n", piece.start(), at))
        elif piece[0] != ";":
            kept.append(piece[0])
        else:
            log.job.check()
            yield from _command(whole := "".join(kept), line, start)
            kept, line, start = [], line + whole.count("\n"), at
    for name, command in _command("".join(kept) + text[at:], line, start):
        if name in ("matrix", "taxlabels", "charstatelabels"):
            cause = f"{name.upper()} has no closing semicolon: the file seems cut short."
            raise log.error(cause, command.where)
        yield name, command


def value_start(text: str, command: Command) -> int | None:
    """Where in the file a command such as TREE goes on after its equals sign."""
    found = _UP_TO_VALUE.match(text, command.start)
    return found.end() if found else None


def _command(whole: str, line: int, start: int) -> Iterator[tuple[str, Command]]:
    if named := re.match(r"\s*(\w+)", whole):
        yield named[1].lower(), Command(whole[named.end() :], line + named[0].count("\n"), start)


def _comment_end(text: str, start: int, log: ImportLog) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return bracket.end()
    line = text.count("\n", 0, start) + 1
    raise log.error("The comment that opens here is never closed.", f"line {line}")
