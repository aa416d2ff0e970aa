"""Quick tests of what a file holds. `recognition` pairs each with its reader."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from stemmagui.formats.archive import open_archive

_HEAD = 1 << 16
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_TEI_ROOTS = ("tei", "tei.2", "teicorpus", "text", "body", "div", "p", "ab", "lg")


@dataclass(frozen=True)
class Content:
    """A file's bytes before they are known to be text, or else its text."""

    data: bytes = b""
    text: str = ""

    @cached_property
    def head(self) -> str:
        return self.text[:_HEAD].lstrip()

    @cached_property
    def root(self) -> str:
        """The local name of the root element, if the text is XML."""
        if not re.match(r"<[?!]|<[\w:.-]+(?:\s+[\w:.-]+\s*=|\s*>\s*<)", self.head):
            return ""
        tags = re.finditer(r"(?s)<!--.*?(?:-->|$)|<(?![?!])(?:[\w.-]+:)?([\w.-]+)", self.text)
        return next((tag[1] for tag in tags if tag[1]), "?")

    @cached_property
    def parts(self) -> list[str]:
        """The names of the files in a zip archive."""
        if not self.data.startswith(b"PK\x03\x04"):
            return []
        with open_archive(self.data) as archive:
            return archive.namelist()

    @cached_property
    def is_document(self) -> bool:
        """Whether it is a word processor's: .docx or .odt."""
        if "mimetype" in self.parts:
            with open_archive(self.data) as archive:
                return b"opendocument.text" in archive.read("mimetype")
        return any(name.startswith("word/") for name in self.parts)


def begins(*marks: bytes) -> Callable[[Content], bool]:
    return lambda content: content.data.startswith(marks)


def has_line(pattern: str) -> Callable[[Content], object]:
    """Near the start of a text."""
    return lambda content: content.head and re.search(pattern, content.head, re.MULTILINE)


def is_old_word(content: Content) -> bool:
    data = content.data
    return data.startswith(_OLD_OFFICE) and "WordDocument".encode("utf-16-le") in data


def is_workbook(content: Content) -> bool:
    if content.data.startswith(_OLD_OFFICE):
        return not is_old_word(content)
    has_sheets = any(name == "content.xml" or name.startswith("xl/") for name in content.parts)
    return has_sheets and not content.is_document


def is_tabular_document(content: Content) -> bool:
    if not content.is_document:
        return False
    with open_archive(content.data) as archive:
        texts = (n for n in content.parts if n.startswith(("content.xml", "word/document")))
        if not any(re.search(rb"<(?:\w+:)?(?:tbl|table)[\s>]", archive.read(n)) for n in texts):
            return False
    from stemmagui.formats.tables.documents import holds_collation

    return holds_collation(content.data)


def is_transcription(content: Content) -> bool:
    """Plain text is not known by its content, but by its suffix and by being no table."""
    is_rtf = content.data.startswith(b"{\\rtf")
    return is_rtf or content.is_document or content.root.lower() in (*_TEI_ROOTS, "alto", "pcgts")


def is_apparatus(content: Content) -> bool:
    """A transcription has entries too, but for the corrections in its one manuscript."""
    text = content.text
    if content.root in ("", "graphml") or not re.search(r"<(?:\w+:)?app[\s>/]", text):
        return False
    declared = len(list(islice(re.finditer(r"<(?:\w+:)?witness[\s>/]", text), 2)))
    if declared > 1 or re.search(r"<(?:\w+:)?wit>", text):
        return True
    return len(set(" ".join(re.findall(r"""\swit\s*=\s*["']([^"']*)""", text)).split())) > declared


def is_word_matrix(content: Content) -> bool:
    """A corpus whose texts all number the same words, as alignment editors write it."""
    if content.root != "teiCorpus" or re.search(r"<(?:\w+:)?app[\s>/]", content.text):
        return False
    texts = re.split(r"<(?:\w+:)?TEI[\s>]", content.text)[1:]
    numbers = [re.findall(r"""<(?:\w+:)?w\s(?:[^>]*?\s)?n=["'](\d+)""", text) for text in texts]
    return len(numbers) > 1 and bool(numbers[0]) and all(one == numbers[0] for one in numbers)


def is_json(content: Content) -> object:
    return re.match(
        r'(?://.*+\s*+)*+(?:\{\s*+(?:"[^"\n]*"\s*:|\}?\s*$)|\[\s*(?:\{\s*"|\[\s*["\[{]|\]\s*$))',
        content.head,
    )


def is_phylip(content: Content) -> bool:
    """PHYLIP files begin with their size, and CompLearn's with a siglum and its distances."""
    first, _, rest = content.head.partition("\n")
    second = rest.lstrip("\n").partition("\n")[0]
    if counts := re.fullmatch(r"[1-9]\d*([ \t]+)\d+(?: +[A-Za-z ]+)?\s*", first):
        # Two numbers and a tab may also be the sigla of two witnesses.
        return not ("\t" in counts[1] and second.count("\t") == 1)
    if re.fullmatch(r"\d+\s*", first):
        numbers = re.findall(r"\s-?\d*\.?\d+(?:[eE][-+]?\d+)?(?!\S)", rest)
        return 2 * len(numbers) >= len(rest.split())
    return bool(re.fullmatch(r"\S+(?: +\d+\.\d+){2,}\s*", first))


def is_spaced_collation(content: Content) -> bool:
    """Whether most lines repeat a word at once, or most words of the line above."""
    lines = [re.findall(r"[^\W\d]+", line)[:200] for line in content.head.split("\n")[:200]]
    lines = [words for words in lines if len(words) > 1]
    across = sum(any(a == b for a, b in pairwise(words)) for words in lines)
    down = sum(len({*a} & {*b}) > max(2, 0.6 * len({*b})) for a, b in pairwise(lines))
    short = all(len(words) < 200 for words in lines)
    return len(lines) > 2 and 2 * max(across * short, down) > len(lines)


def is_printed_apparatus(content: Content) -> bool:
    """Whether many lines run "lemma] reading B C", with no bracket opened."""
    lines = [line for line in content.head.split("\n") if line.strip()]
    entry = re.compile(r"[^\[\]\t]*\w ?\] [^\[\t]* [A-ZΑ-Ω]\w?\b")
    entries = sum(bool(entry.match(line)) for line in lines if "]" in line)
    return entries > 2 and 3 * entries > len(lines)
