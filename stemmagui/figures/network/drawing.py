"""A network with its sigla, its colours and the lines that say how to read it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from math import atan2, degrees, floor, log10

import numpy as np

from stemmagui.figures.figure import Circle, Figure, Line, Point, Run, Shape, Text
from stemmagui.figures.lettering import shortened, siglum_runs, text_width
from stemmagui.figures.network.labels import Labels, placed
from stemmagui.figures.network.layout import Layout, equal_angle
from stemmagui.figures.network.style import NetworkStyle
from stemmagui.figures.palette import INK, MUTED, WASH, Colour, blend
from stemmagui.figures.stemma.captions import Caption
from stemmagui.figures.stemma.colouring import Colouring
from stemmagui.figures.stemma.paper import LEGIBLE_TYPE, POINTS_PER_MM, Paper
from stemmagui.figures.style import FigureStyle
from stemmagui.model.arrays import Flags, Floats
from stemmagui.model.derived import derived
from stemmagui.model.sigla import listed
from stemmagui.model.wording import counted
from stemmagui.runtime.job import Job
from stemmagui.splits.network import Network

_MARGIN = 8.0
_LONGEST_SIGLUM = 110.0
_MOST_LEVEL = 80
"""Of sigla. More are written along their leaders, and so are fewer that would stand far off."""
_FAR_OFF = 40.0
_MOST_FINE = 200
_MOST_EDGES = 40_000
"""More would be a grey blur, and slow to show."""
_MESH, _SILENT, _LEADER = "#8c8c8c", "#a6a6a6", "#b0b0b0"


@dataclass(frozen=True, eq=False)
class NetworkDrawing:
    network: Network
    figure: Figure
    layout: Layout
    labels: Labels
    shown: Flags


def draw_network(
    network: Network,
    style: NetworkStyle,
    type_style: FigureStyle,
    job: Job,
    colouring: Colouring | None = None,
    groups: Collection[frozenset[str]] | None = None,
) -> NetworkDrawing:
    """Type is set as in the stemma. Splits that are among the stemma's `groups` are stressed."""
    colouring, shown = colouring or Colouring(), shown_splits(network, style)
    size = 9.0 if len(network.witnesses) <= _MOST_LEVEL else 7.5
    sigla = tuple(
        siglum_runs(
            shortened(siglum, size, _LONGEST_SIGLUM), type_style.italic, type_style.superscript
        )
        for siglum in network.witnesses
    )
    plain = replace(style, groups=False)
    layout, labels, (width, height) = derived(network, _arranged, plain, sigla, size, job=job)
    meshed = len(layout.owners) <= _MOST_EDGES
    matches = [network.split_of(group) for group in groups or ()]
    stressed = {split for split in matches if split is not None and shown[split]}
    kinds = np.array([colouring.kinds.get(siglum, -1) for siglum in network.witnesses])
    silent = np.array([siglum in colouring.silent for siglum in network.witnesses])
    hues = colouring.hues
    colours = [
        hues[kind % len(hues)] if kind >= 0 else _SILENT if quiet else INK
        for kind, quiet in zip(kinds.tolist(), silent, strict=True)
    ]

    shapes: list[Shape] = [Line(points(layout.outline), None, fill=WASH, role="network")]
    for split in np.flatnonzero(shown & meshed).tolist():
        if len(layout.edges(split)) > 1:
            shapes.append(Line(points(layout.band(split)), _MESH, 0.25, role="split"))
    # A large network is mostly seen from afar, where thin lines would vanish.
    heft = max(len(sigla) / _MOST_FINE, 1) ** 0.5
    shapes += _stretches(layout.outline, 0.5 * heft)
    for split in sorted(stressed):
        shapes += edge_lines(layout, split, INK, 1.1 * heft, "group")
    for split in np.flatnonzero(shown & network.trivial).tolist():
        if (kind := colouring.kinds.get(network.side(split)[0])) is not None:
            shapes += edge_lines(layout, split, hues[kind % len(hues)], 1.1 * heft, "branch")
    job.check()
    shapes += _witnesses(layout, labels, sigla, size, colours, heft)

    caption = Caption(width / 2, height, width - 2 * _MARGIN)
    caption.shapes += _scale_bar(layout.unit, width, height)
    caption.bottom += 8
    if colouring.legend:
        legend = [
            (reading, hues[kind % len(hues)]) for kind, reading in enumerate(colouring.legend)
        ]
        caption.add_legend(colouring.heading, legend)
    key = [*summary(network), *_hidden(network, style, shown)]
    key += ["Only the outline is drawn: hide weak splits to see the boxes."] * (not meshed)
    if groups is not None:
        found = sum(split is not None for split in matches)
        key.append(f"Bold: the stemma’s groups; {found} of {len(matches)} are splits here.")
    key += [colouring.heading] * bool(colouring.heading and not colouring.legend)
    key += ["Grey: not extant here."] * bool(silent.any())
    key += [f"Left out: {listed(network.left_out, 24)}."] * bool(network.left_out)
    caption.add_text(key, "key")
    shapes += caption.shapes
    figure = Figure(width, caption.bottom + _MARGIN, tuple(shapes), type_style.font, "Network")
    return NetworkDrawing(network, _on_paper(figure, size, type_style), layout, labels, shown)


def summary(network: Network) -> list[str]:
    """Sentences that tell what the network is and how well it fits."""
    delta = network.mean_delta
    return [
        f"NeighborNet of {counted(len(network.witnesses), 'witness', 'witnesses')}.",
        *[f"{network.measure}."] * bool(network.measure),
        f"Fit {fit_text(network)}" + ("." if delta is None else f", mean delta {delta:.2f}."),
    ]


def fit_text(network: Network) -> str:
    """Rounded down, so that only a perfect fit reads 100."""
    return f"{floor(network.fit * 100 + 1e-6) / 100:.2f}%"


def shown_splits(network: Network, style: NetworkStyle) -> Flags:
    between = np.flatnonzero(~network.trivial)
    shown = network.trivial & style.own_branches
    shown[between[: len(between) - len(between) * style.hidden // 100]] = True
    return shown


def points(rows: Floats) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in rows.tolist())


def edge_lines(layout: Layout, split: int, colour: Colour, width: float, role: str) -> list[Shape]:
    step = layout.steps[split]
    return [
        Line(points(np.array([tail, tail + step])), colour, width, role=role)
        for tail in layout.edges(split)
    ]


def _arranged(
    network: Network, style: NetworkStyle, sigla: tuple[tuple[Run, ...], ...], size: float, job: Job
) -> tuple[Layout, Labels, Point]:
    """On the page, with its width and the height above the caption."""
    n = len(sigla)
    layout = equal_angle(
        network, shown_splits(network, style), max(340, min(2.8 * n, 420), 1.7 * n), job
    )
    widths = np.array([text_width(runs, size) for runs in sigla])
    labels = placed(layout, widths, size, n <= _MOST_LEVEL, job)
    if n <= _MOST_LEVEL and np.hypot(*(labels.feet - layout.tips).T).mean() > _FAR_OFF:
        labels = placed(layout, widths, size, False, job)
    everything = np.concatenate([layout.outline, labels.corners().reshape(-1, 2)])
    extent = np.ptp(everything, axis=0) + 2 * _MARGIN
    page = np.maximum(extent, (300, 0))
    by = _MARGIN + (page - extent) / 2 - everything.min(axis=0)
    return (
        replace(
            layout, tips=layout.tips + by, outline=layout.outline + by, tails=layout.tails + by
        ),
        replace(labels, feet=labels.feet + by, middles=labels.middles + by),
        (float(page[0]), float(page[1])),
    )


def _on_paper(figure: Figure, size: float, type_style: FigureStyle) -> Figure:
    """Scaled to the page or column, as far as the sigla stay legible."""
    paper = Paper.of(type_style)
    fitting = min(paper.largest, paper.width / figure.width, paper.height / figure.height)
    scale = max(fitting, min(LEGIBLE_TYPE / size, paper.largest))
    width, height = (side * scale / POINTS_PER_MM for side in (figure.width, figure.height))
    notice = f"So that its sigla can be read, the network takes {width:.0f} × {height:.0f} mm."
    return replace(figure, scale=scale, notices=(notice,) * (scale > fitting))


def _stretches(outline: Floats, width: float) -> Iterator[Shape]:
    """Short lines are stroked far sooner than one long one."""
    for start in range(0, len(outline) - 1, 16):
        yield Line(points(outline[start : start + 17]), INK, width, role="outline")


def _witnesses(
    layout: Layout,
    labels: Labels,
    sigla: Iterable[tuple[Run, ...]],
    size: float,
    colours: list[Colour],
    heft: float,
) -> Iterator[Shape]:
    tips, feet = points(layout.tips), points(labels.feet - layout.outwards)
    for tip, foot in zip(tips, feet, strict=True):
        yield Line((tip, foot), _LEADER, 0.3, role="leader")
    baselines = labels.middles + labels.axes[:, ::-1] * (-1, 1) * 0.33 * size
    # A turned label begins at its leader, since its width is known only roughly.
    outwards = (labels.axes * layout.outwards).sum(axis=1)
    ends = np.where(np.abs(outwards) > 0.7, np.sign(outwards), 0)
    baselines -= labels.axes * (ends * labels.halves[:, 0])[:, None]
    for w, runs in enumerate(sigla):
        yield Circle(
            *tips[w],
            heft * (1.1 if colours[w] in (INK, _SILENT) else 1.7),
            colours[w],
            role="witness",
        )
        (x, y), (cos, sin) = baselines[w].tolist(), labels.axes[w].tolist()
        yield Text(
            x,
            y,
            runs,
            size,
            "start" if ends[w] > 0 else "end" if ends[w] < 0 else "middle",
            # Thin strokes of type need a deeper colour than lines.
            colours[w] if colours[w] == _SILENT else blend(colours[w], INK, 0.2),
            -degrees(atan2(sin, cos)),
            "siglum",
        )


def _scale_bar(unit: float, width: float, y: float) -> list[Shape]:
    most = 60 / unit
    decade = 10.0 ** floor(log10(most))
    length = max(step * decade for step in (1, 2, 5) if step * decade <= most * (1 + 1e-9))
    left, right = (width - length * unit) / 2, (width + length * unit) / 2
    return [
        Line(((left, y - 2), (left, y), (right, y), (right, y - 2)), INK, 0.5, role="scale"),
        Text(right + 4, y + 1.5, f"{length:g}", 7, fill=MUTED, role="scale"),
    ]


def _hidden(network: Network, style: NetworkStyle, shown: Flags) -> list[str]:
    between, sentences = ~network.trivial, []
    if (hidden := between & ~shown).any():
        share = network.weights[hidden].sum() / network.weights[between].sum()
        sentences.append(
            f"Hidden: the weakest {hidden.sum():,} of {between.sum():,} splits between groups, "
            f"{100 * share:.0f}% of their weight."
        )
    return sentences + ["The witnesses’ own branches are hidden."] * (not style.own_branches)
