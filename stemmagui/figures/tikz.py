"""A figure as a TikZ picture, to be set in the fonts of the editor's own document."""

import unicodedata
from itertools import groupby

from stemmagui.figures.figure import (
    DASH,
    Circle,
    Figure,
    Line,
    Point,
    Raster,
    Rect,
    Run,
    Shape,
    Text,
    printable,
)
from stemmagui.figures.palette import Colour, rgb
from stemmagui.model.errors import StemmaError
from stemmagui.model.tex import tex_escaped

_HEAD = r"""% Needs \usepackage{tikz}. Scripts other than Latin need LuaLaTeX or XeLaTeX and a font
% that has them; plain Greek letters are set as mathematics, and need neither."""

_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def _greek_command(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    name = name.capitalize() if letter.isupper() else name.lower()
    return rf"$\{'var' * (letter in 'εφ')}{name}$"


_GREEK_AS_MATHEMATICS = str.maketrans({letter: _greek_command(letter) for letter in _GREEK})


def to_tikz(figure: Figure) -> bytes:
    """A picture for each page, with paragraph breaks between them."""
    return (_HEAD + "\n" + "\n".join(map(_picture, figure.pages()))).encode()


def _picture(figure: Figure) -> str:
    font = r"\sffamily" if figure.font == "sans-serif" else ""
    options = (
        f"x=1bp, y=-1bp, scale={figure.scale:.4f}, transform shape, "
        "line cap=round, line join=round, inner sep=0pt, outer sep=0pt"
    )
    lines = [
        rf"\begin{{tikzpicture}}[{options}]\frenchspacing{font}",
        rf"\useasboundingbox (0,0) rectangle {_at((figure.width, figure.height))};",
        *(_shape(shape, figure.scale) for shape in figure.shapes),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines) + "\n"


def _shape(shape: Shape, scale: float) -> str:
    match shape:
        case Line(points=points, curved=True):
            curves = zip(*(map(_at, points[start::3]) for start in (1, 2, 3)), strict=True)
            outline = _at(points[0]) + "".join(
                f" .. controls {first} and {second} .. {end}" for first, second, end in curves
            )
        case Line():
            outline = " -- ".join(map(_at, shape.points))
        case Rect(x, y, width, height):
            outline = f"{_at((x, y))} rectangle {_at((x + width, y + height))}"
        case Circle(x, y, radius):
            outline = f"{_at((x, y))} circle ({radius:.2f}bp)"
        case Text():
            return _text(shape)
        case Raster():
            raise StemmaError("TikZ cannot hold this picture. Export it as PDF and include that.")
    return rf"\path[{_paint(shape, scale)}] {outline};"


def _paint(shape: Line | Rect | Circle, scale: float) -> str:
    options = [f"fill={_colour(shape.fill)}"] if shape.fill else []
    if shape.stroke:
        options += [f"draw={_colour(shape.stroke)}"]
        options += [f"line width={shape.stroke_width * scale:.2f}bp"]
    if isinstance(shape, Line) and shape.dashed:
        options += [f"dash pattern=on {DASH[0] * scale:.2f}bp off {DASH[1] * scale:.2f}bp"]
    return ", ".join(options)


def _text(text: Text) -> str:
    options = (
        f"anchor={_ANCHORS[text.anchor]}, text={_colour(text.fill)}, "
        rf"font=\fontsize{{{text.size:.1f}bp}}{{{text.size:.1f}bp}}\selectfont"
    )
    turn = f", rotate={text.angle:g}" if text.angle else ""
    return (
        rf"\node[{options}{turn}] at {_at((text.x, text.y))} {{{''.join(map(_run, text.runs))}}};"
    )


def _run(run: Run) -> str:
    words = ""
    for _, letters in groupby(printable(run.text), str.isalpha):
        word = tex_escaped("".join(letters))
        # A lone Greek letter is a siglum; a Greek word needs a real text font.
        words += word.translate(_GREEK_AS_MATHEMATICS) if len(word) == 1 else word
    styles = {"textit": run.italic, "textbf": run.bold, "textsuperscript": run.superscript}
    for command in filter(styles.__getitem__, styles):
        words = rf"\{command}{{{words}}}"
    return words


def _colour(colour: Colour) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*rgb(colour))


def _at(point: Point) -> str:
    return f"({point[0]:.2f},{point[1]:.2f})"
