"""The blocks, commands and words of a NEXUS file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from stemmagui.formats.import_log import ImportLog

_QUOTED = r"'(?:[^']++|'')*+'"
_PIECE = re.compile(rf"(?<![^\s=,/;\]]){_QUOTED}|[\[;]")
_BRACKET = re.compile(r"[\[\]]")
_WORD = re.compile(rf'{_QUOTED}|"[^"]*"|[=,/]|[^\s=,/]+')
_MATRIX_WORD = re.compile(rf"{_QUOTED}|(?:[{{(][^{{}}()]*[}})]|[^\s{{(]++|[{{(])++")


@dataclass(frozen=True)
class Command:
    body: str
    """All after the command's name, without comments."""
    line: int

    @property
    def where(self) -> str:
        return f"line {self.line}"

    def words(self) -> list[str]:
        """Still in their quotation marks."""
        return _WORD.findall(self.body)

    def options(self) -> dict[str, str]:
        """Settings such as MISSING=? by their names in lower case; a bare name has the value ""."""
        found = re.findall(rf'([A-Za-z]+)(?:\s*=\s*({_QUOTED}|"[^"]*"|\S+))?', self.body)
        return {name.lower(): unquoted(value) for name, value in found}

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


def read_blocks(text: str, log: ImportLog) -> list[tuple[str, Block]]:
    blocks: list[tuple[str, Block]] = []
    for name, command in _commands(re.sub("(?i)#nexus", "", text, count=1), log):
        if name == "begin":
            blocks.append((command.body.strip().lower(), {}))
        if blocks:
            blocks[-1][1].setdefault(name, command)
    return blocks


def _commands(text: str, log: ImportLog) -> Iterator[tuple[str, Command]]:
    kept: list[str] = []
    at, line = 0, 1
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
            whole = "".join(kept)
            if named := re.match(r"\s*(\w+)", whole):
                yield named[1].lower(), Command(whole[named.end() :], line + named[0].count("\n"))
            line += whole.count("\n")
            kept.clear()
    rest = "".join(kept) + text[at:]
    if named := re.match(r"(?i)\s*(matrix|taxlabels|charstatelabels)", rest):
        raise log.error(
            f"{named[1].upper()} has no closing semicolon: the file seems cut short.",
            f"line {line + named[0].count(chr(10))}",
        )


def _comment_end(text: str, start: int, log: ImportLog) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return bracket.end()
    line = text.count("\n", 0, start) + 1
    raise log.error("The comment that opens here is never closed.", f"line {line}")
