"""Marked text: what every reader makes of its format, before anything is compared.

The marks are code points that Unicode keeps out of texts, so no scribe's sign is taken for one.
"""

import re
from collections import Counter

from stemmagui.model.source import Layer

LOST = "\ufdd0"
"""Letters or words that cannot be read."""
RESTORED, END_RESTORED = "\ufdd1", "\ufdd2"
"""Around an editor's guess at what is lost."""
DELETED, END_DELETED = "\ufdd3", "\ufdd4"
ADDED, END_ADDED = "\ufdd5", "\ufdd6"
LINE = "\ufdd7"
"""The end of a line, column or page. It ends the word, unless a hyphen stands before it."""
JOIN = "\ufdd8"
"""The word goes on, whatever blanks stand around this."""

HYPHENS = "-‐‑¬⸗⹀=\u00ad"
LOCI = "\U00040000-\U000dffff"
"""As a class of characters: each stands for one entry in a list of loci."""
LETTER = r"[^\W\d_]"
IN_WORD = r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u0900-\u0dff\u1dc0-\u1dff])"

_FIRST_LOCUS, _MOST_LOCI = 0x40000, 0xA0000
_ANY = re.compile("[\ufdd0-\ufdd8]")
_CORRECTION = re.compile("([\ufdd3-\ufdd6])")
_LOCUS = re.compile(f"[{LOCI}]")
_BROKEN = re.compile(rf"[{HYPHENS}](?<={IN_WORD}.)\s*+{LINE}[\s{LINE}]*")
_RESTORATION = re.compile(f"{RESTORED}([^{RESTORED}{END_RESTORED}]*){END_RESTORED}|[\ufdd1\ufdd2]")
_LOSS = re.compile(f"(?:{LOST}|{RESTORED}[^{END_RESTORED}]*{END_RESTORED})+")


class Loci(list[str]):
    """The numbers and folio marks of one text."""

    def mark(self, label: str) -> str:
        """The mark that stands for a label in the text."""
        if len(self) >= _MOST_LOCI:
            return ""
        self.append(" ".join(label.split()))
        return chr(_FIRST_LOCUS + len(self) - 1)

    def label(self, mark: str) -> str:
        number = ord(mark) - _FIRST_LOCUS
        return self[number] if number < len(self) else ""


def is_corrected(text: str) -> bool:
    return DELETED in text or ADDED in text


def is_damaged(text: str) -> bool:
    return LOST in text or RESTORED in text


def in_layer(text: str, layer: Layer) -> str:
    """The words of one hand, parted by single spaces. Only marks of loss and of loci are left."""
    if text.isascii() or not _ANY.search(text):
        return " ".join(text.split())
    text = joined(_BROKEN.sub(JOIN, _in_one_hand(text, layer))).replace(LINE, " ")
    return " ".join(_RESTORATION.sub(_word_by_word, text).split())


def joined(text: str) -> str:
    """With the words made whole that run on over the end of a line."""
    *pieces, last = text.split(JOIN)
    if not pieces:
        return text
    blanks = f" \t\n\r\u00a0{LINE}"
    inner = [piece.strip(blanks).rstrip(HYPHENS) for piece in pieces[1:]]
    return "".join([pieces[0].rstrip(blanks).rstrip(HYPHENS), *inner, last.lstrip(blanks)])


def remains(word: str) -> list[str]:
    """What can still be read of a word, before, between and after its losses."""
    return _LOSS.split(word)


def is_lost(text: str) -> bool:
    """Whether there is a loss, and not a letter beside it."""
    return is_damaged(text) and not any(map(str.isalnum, _LOSS.sub("", text)))


def as_restored(text: str) -> str:
    return text.replace(RESTORED, "").replace(END_RESTORED, "")


def shown(text: str) -> str:
    """With its losses in the brackets that editors print."""
    return text.replace(LOST, "[...]").replace(RESTORED, "[").replace(END_RESTORED, "]")


def _in_one_hand(text: str, layer: Layer) -> str:
    start, end = (ADDED, END_ADDED) if layer == "first" else (DELETED, END_DELETED)
    pieces = _CORRECTION.split(text)
    unclosed = Counter(pieces[1::2])[end]
    kept, depth = [pieces[0]], 0
    for mark, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        if mark == start and depth < unclosed:
            depth += 1
        elif mark == end:
            depth, unclosed = max(depth - 1, 0), unclosed - 1
        kept += _LOCUS.findall(piece) if depth else [piece]
    return "".join(kept)


def _word_by_word(restoration: re.Match[str]) -> str:
    return re.sub(f"[^\\s{LOCI}]+", f"{RESTORED}\\g<0>{END_RESTORED}", restoration[1] or "")
