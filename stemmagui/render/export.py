"""A figure in the format that a file's suffix names. Only PDF and PNG import Qt."""

from pkgutil import resolve_name

from stemmagui.figures.figure import Figure
from stemmagui.runtime.registry import look_up

_WRITERS = {
    ".svg": ("SVG drawing", "stemmagui.figures.svg:to_svg"),
    ".pdf": ("PDF document", "stemmagui.render.pages:to_pdf"),
    ".png": ("PNG image", "stemmagui.render.pages:to_png"),
    ".tex": ("TikZ picture for LaTeX", "stemmagui.figures.tikz:to_tikz"),
}
FIGURE_FORMATS = {suffix: title for suffix, (title, _) in _WRITERS.items()}


def figure_bytes(figure: Figure, suffix: str) -> bytes:
    _, writer = look_up(_WRITERS, suffix.lower(), "picture format")
    written: bytes = resolve_name(writer)(figure)
    return written
