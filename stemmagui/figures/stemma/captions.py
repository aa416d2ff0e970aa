"""The lines under a stemma that say how to read it."""

from collections.abc import Sequence
from string import ascii_lowercase

from stemmagui.figures.figure import Circle, Point, Run, Shape, Text
from stemmagui.figures.lettering import shortened, text_width
from stemmagui.figures.palette import MUTED, PAPER, Colour

MARK_RADIUS = 4.0

_SIZE, _LEADING = 7.0, 9.0
_LEGEND_SIZE, _LEGEND_LEADING = 9.0, 12.5


def reading_mark(at: Point, kind: int, colour: Colour, role: str) -> list[Shape]:
    """A disc with the letter of a reading."""
    letter = ascii_lowercase[kind] if kind < len(ascii_lowercase) else str(kind + 1)
    return [
        Circle(*at, MARK_RADIUS, colour, role=role),
        Text(at[0], at[1] + 2, (Run(letter, bold=True),), 6.5, "middle", PAPER, role=role),
    ]


class Caption:
    """Centred lines, set one below another."""

    def __init__(self, middle: float, top: float, room: float) -> None:
        self._middle, self._room = middle, room
        self.bottom = top
        self.shapes: list[Shape] = []

    def add_text(self, sentences: Sequence[str], role: str, italic: bool = False) -> None:
        """A line breaks within a sentence only if that is too long for one."""
        words = [
            shortened(piece, _SIZE, self._room)
            for text in sentences
            for piece in ([text] if text_width(text, _SIZE) < self._room else text.split())
        ]
        for row in self._rows([text_width(word + " ", _SIZE) for word in words]):
            self.bottom += _LEADING
            runs = (Run(" ".join(words[i] for i in row), italic),)
            line = Text(self._middle, self.bottom - 2, runs, _SIZE, "middle", MUTED, role=role)
            self.shapes.append(line)

    def add_legend(self, heading: str, readings: Sequence[tuple[str, Colour]]) -> None:
        room = min(self._room, 220) - 24
        texts = [heading, *(reading for reading, _ in readings)]
        texts = [shortened(text, _LEGEND_SIZE, room) for text in texts]
        indents = [0.0] + [2 * MARK_RADIUS + 3] * len(readings)
        widths = [
            indent + text_width(text, _LEGEND_SIZE) + 7
            for indent, text in zip(indents, texts, strict=True)
        ]
        for row in self._rows(widths):
            self.bottom += _LEGEND_LEADING
            x, y = self._middle - sum(widths[i] for i in row) / 2, self.bottom - 4
            for i in row:
                if i:
                    at = (x + MARK_RADIUS, y - 2.6)
                    self.shapes += reading_mark(at, i - 1, readings[i - 1][1], "legend")
                self.shapes.append(Text(x + indents[i], y, texts[i], _LEGEND_SIZE, role="legend"))
                x += widths[i]

    def _rows(self, widths: Sequence[float]) -> list[list[int]]:
        rows: list[list[int]] = []
        left = 0.0
        for i, width in enumerate(widths):
            if width > left or not rows:
                rows.append([])
                left = self._room
            rows[-1].append(i)
            left -= width
        return rows
