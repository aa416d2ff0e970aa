"""A figure as SVG, in which text stays text and every shape has a class."""

import base64
import struct
import zlib
from collections.abc import Mapping
from html import escape

import numpy as np

from stemmagui.figures.figure import (
    DASH,
    SUPERSCRIPT_RISE,
    SUPERSCRIPT_SIZE,
    Circle,
    Figure,
    Line,
    Raster,
    Rect,
    Shape,
    Text,
    printable,
)
from stemmagui.figures.lettering import families
from stemmagui.figures.palette import PAPER


def to_svg(figure: Figure) -> bytes:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{svg_element(figure)}\n'.encode()


def svg_element(figure: Figure) -> str:
    """The `svg` element alone, to set in a page of HTML."""
    *faces, generic = families(figure.font)
    quoted = ["'" + face.replace("\\", "").replace("'", "") + "'" for face in faces]
    paper = Rect(0, 0, figure.width, figure.height, PAPER, role="paper")
    title = [_element("title", {}, _escaped(figure.title))] if figure.title else []
    attributes = {
        "xmlns": "http://www.w3.org/2000/svg",
        "xmlns:xlink": "http://www.w3.org/1999/xlink",
        "width": f"{_number(figure.width * figure.scale)}pt",
        "height": f"{_number(figure.height * figure.scale)}pt",
        "viewBox": f"0 0 {_number(figure.width)} {_number(figure.height)}",
        "font-family": ", ".join([*quoted, generic]),
        "stroke-linecap": "round",
        "stroke-linejoin": "round",
    }
    lines = ["", *title, *map(_shape, (paper, *figure.shapes)), ""]
    return _element("svg", attributes, "\n".join(lines))


def _shape(shape: Shape) -> str:
    match shape:
        case Line():
            dashes = " ".join(map(_number, DASH)) if shape.dashed else None
            outline = {"d": _path(shape), "stroke-dasharray": dashes}
            return _element("path", _paint(shape) | outline)
        case Rect():
            return _element("rect", _paint(shape) | _box(shape))
        case Circle():
            disc = {"cx": shape.x, "cy": shape.y, "r": shape.radius}
            return _element("circle", _paint(shape) | disc)
        case Text():
            return _text(shape)
        case Raster():
            picture = {
                "class": shape.role or None,
                "preserveAspectRatio": "none",
                "image-rendering": "optimizeSpeed",
                "style": "image-rendering:pixelated",
                "xlink:href": f"data:image/png;base64,{base64.b64encode(_png(shape)).decode()}",
            }
            return _element("image", _box(shape) | picture)


def _paint(shape: Line | Rect | Circle) -> dict[str, object]:
    return {
        "class": shape.role or None,
        "fill": shape.fill or "none",
        "stroke": shape.stroke,
        "stroke-width": shape.stroke and shape.stroke_width,
    }


def _box(shape: Rect | Raster) -> dict[str, object]:
    return {"x": shape.x, "y": shape.y, "width": shape.width, "height": shape.height}


def _path(line: Line) -> str:
    first, *rest = (f"{_number(x)},{_number(y)}" for x, y in line.points)
    return f"M{first} {'C' if line.curved else 'L'}{' '.join(rest)}" if rest else f"M{first}"


def _text(text: Text) -> str:
    spans, height = [], 0.0
    for run in text.runs:
        # `dy` rather than `baseline-shift`, which Firefox and Word ignore.
        rise = SUPERSCRIPT_RISE * text.size * run.superscript
        style = {
            "dy": height - rise or None,
            "font-size": SUPERSCRIPT_SIZE * text.size if run.superscript else None,
            "font-style": "italic" if run.italic else None,
            "font-weight": "bold" if run.bold else None,
        }
        words, height = _escaped(run.text), rise
        spans.append(_element("tspan", style, words) if any(style.values()) else words)
    mirrored = {"start": "end", "end": "start"} if text.right_to_left else {}
    turn = f"rotate({_number(-text.angle)} {_number(text.x)} {_number(text.y)})"
    attributes = {
        "class": text.role or None,
        "x": text.x,
        "y": text.y,
        "font-size": text.size,
        "fill": text.fill,
        "text-anchor": mirrored.get(text.anchor, text.anchor),
        "direction": "rtl" if mirrored else None,
        "transform": turn if text.angle else None,
    }
    return _element("text", attributes, "".join(spans))


def _png(raster: Raster) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        checksum = zlib.crc32(kind + body)
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", checksum)

    rows, columns, _ = raster.pixels.shape
    unfiltered = np.pad(raster.pixels.reshape(rows, columns * 3), ((0, 0), (1, 0)))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", columns, rows, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(unfiltered.tobytes()))
        + chunk(b"IEND", b"")
    )


def _element(name: str, attributes: Mapping[str, object], content: str = "") -> str:
    written = "".join(
        f' {key}="{_number(value) if isinstance(value, float) else escape(printable(str(value)))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def _escaped(text: str) -> str:
    return escape(printable(text), quote=False)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
