"""What a word processor's formatting says of the text, whichever program saved it."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from stemmagui.formats.words import marks
from stemmagui.formats.words.draft import Draft
from stemmagui.formats.words.numbering import HEADINGS, RAISED

_HIDDEN = "Hidden text{} is not read"
_STRUCK = "Text that is struck out{} is read as deleted"
_SYMBOL_FONT = str.maketrans(
    "abgdezhqiklmnxoprVstufcywABGDEZHQIKLMNXOPRSTUFCYW",
    "αβγδεζηθικλμνξοπρςστυφχψωΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
)


class Style(NamedTuple):
    hidden: bool = False
    struck: bool = False
    raised: bool = False
    heading: bool = False


Run = tuple[Style, str]


def symbol(code: int, font: str) -> str:
    """Word moves the characters of a symbol font to U+F000."""
    if font.lower() == "symbol":
        return chr(code & 0xFF).translate(_SYMBOL_FONT)
    return chr(code) if code < 0x110000 else ""


def write_runs(runs: Iterable[Run], draft: Draft) -> None:
    """Add them to the draft as marked text."""
    merged = [(style, "".join(map(itemgetter(1), r))) for style, r in groupby(runs, itemgetter(0))]
    # A text that is all heading has only been given the wrong style.
    has_headings = sum(len(text) * (-1 if style.heading else 1) for style, text in merged) > 0
    pieces = []
    for style, text in merged:
        if not text.strip():
            pieces.append(text)
        elif style.hidden:
            draft.take(_HIDDEN, text)
            pieces.append(" " * (text != text.strip()))
        elif style.heading and has_headings:
            pieces.append(heading(text, draft))
        else:
            pieces.append(_marked(text, style, draft))
    draft.text += "".join(pieces) + "\n"


def heading(text: str, draft: Draft) -> str:
    """No text, but a locus if it has a number."""
    draft.take(HEADINGS, text)
    is_locus = len(text) < 40 and re.search(r"\d", text)
    return f"\n{draft.loci.mark(text) if is_locus else ''}\n"


def _marked(text: str, style: Style, draft: Draft) -> str:
    if style.raised:
        text = re.sub(r"\d+[rv][ab]?\b", r"[\g<0>]", text)
        text = text if "[" in text else text.translate(RAISED)
    if style.struck:
        draft.take(_STRUCK, text)
        return f"{marks.DELETED}{text}{marks.END_DELETED}"
    return text
