"""Fonts and the room that text takes, known without Qt so that layout is the same everywhere."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from stemmagui.figures.figure import SUPERSCRIPT_SIZE, Run

# Within each list the faces have the same widths, and one is on every system.
_FAMILIES = {
    "serif": ("Times New Roman", "Liberation Serif", "Times", "serif"),
    "sans-serif": ("Arial", "Liberation Sans", "Helvetica", "sans-serif"),
}

# Generous widths in ems, so that a label fits its room in any ordinary face.
_WIDTHS = {
    letter: width
    for width, letters in {
        0.30: " .,:;'’′|!ijlι",
        0.38: "Ift()[]-/Ι",
        0.45: "r",
        0.52: "Jcksvxyz*",
        0.62: "bdhnpqu",
        0.68: "EFLPSTZ",
        0.84: "mwωφψ",
        0.97: "MW%@—…ÆŒЖШЩЮ",
    }.items()
    for letter in letters
}


def families(font: str) -> tuple[str, ...]:
    """The faces to try for a figure's font, ending in a generic family."""
    return _FAMILIES.get(font, (font, *_FAMILIES["serif"]))


def text_width(content: str | Sequence[Run], size: float) -> float:
    """The width to allow for a line of text, in points."""
    runs = (Run(content),) if isinstance(content, str) else content
    return size * sum(
        sum(map(_letter_width, run.text))
        * (SUPERSCRIPT_SIZE if run.superscript else 1)
        * (1.06 if run.bold else 1)
        for run in runs
    )


@cache
def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0.0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    base = unicodedata.normalize("NFD", letter)[0]
    if base in _WIDTHS:
        return _WIDTHS[base]
    if base.isupper():
        return 0.76
    return 0.56 if base < "\u0400" else 0.68


def shortened(text: str, size: float, room: float) -> str:
    """The text, cut and ended with an ellipsis if it is wider than the room."""
    if text_width(text, size) <= room:
        return text
    left = room / size - _letter_width("…")
    for length, letter in enumerate(text):
        if (left := left - _letter_width(letter)) < 0:
            return text[:length] + "…"
    return text


def siglum_runs(siglum: str, italic: bool, superscript: bool) -> tuple[Run, ...]:
    """A siglum as editors set it. With `superscript`, the end of M2 or of M^ac is raised."""
    if superscript and (
        parts := re.fullmatch(r"([^^]+)\^(.+)", siglum)
        or re.fullmatch(r"([^\W\d_]+)([0-9]+)", siglum)
    ):
        return Run(parts[1], italic), Run(parts[2], superscript=True)
    return (Run(siglum, italic),)
