"""The map of what each witness reads and lacks (Merivuori and Roos 2009, Figure 6)."""

import colorsys
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from stemmagui.figures.figure import Figure, Line, Raster, Rect, Shape, Text
from stemmagui.figures.lettering import shortened, text_width
from stemmagui.figures.palette import FAINT, MUTED, PAPER, Colour, blend, distinct, rgb
from stemmagui.figures.stemma import drawn_order
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION, Collation
from stemmagui.model.sigla import natural_key
from stemmagui.model.stemma import Stemma
from stemmagui.readings.grouping import MOST_GROUPS, Grouping
from stemmagui.readings.loci import ticks
from stemmagui.readings.relatives import counts

ORDERS = {"siglum": "Siglum", "coverage": "Coverage", "stemma": "Stemma", "file": "File"}

LONGEST_LOCUS = 18  # letters

_WIDTH, _HEIGHT = 520.0, 720.0  # in points: A4 within its margins, less the axis and the legend
_LEAST_ROW, _LEAST_SIZE = 3.4, 6.0
_HUES = 112
_AGREES, _DIFFERS, _UNCOMPARED, _OMITS, _OMITS_ALONE, _UNCERTAIN, _LACUNA = range(_HUES, _HUES + 7)
_GROUPS = range(_LACUNA + 1, _LACUNA + 1 + MOST_GROUPS)
_PALE = _GROUPS.stop  # added to the shade of what is imputed or doubtful


def _hue(number: int) -> Colour:
    channels = colorsys.hls_to_rgb(number / _HUES, (0.42, 0.52, 0.61)[number % 3], 0.62)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


_FULL = [
    *map(_hue, range(_HUES)),
    *("#9dbfdf", "#d9480f", "#cfcab6", "#b8b8b8", "#7f2704", "#555555", PAPER),
    *map(distinct, range(MOST_GROUPS)),
]
BAR = _FULL[_DIFFERS]
PALETTE: tuple[Colour, ...] = (*_FULL, *(blend(colour, PAPER, 0.68) for colour in _FULL))


@dataclass(frozen=True, eq=False)
class Heatmap:
    collation: Collation
    shades: NDArray[np.uint8]
    """Each cell's index into PALETTE."""
    legend: tuple[tuple[str, tuple[Colour, ...]], ...]
    coverage: Mapping[str, float]
    """Each witness's share of extant text, whatever has been imputed since."""
    groups: Mapping[str, int] = field(default_factory=dict)
    """Where the witnesses are grouped, the number of each one's group."""
    differing: bool = False
    """Whether it shows who differs from a standard, so that this can be summed up in bars."""

    @classmethod
    def of_words(cls, collation: Collation) -> Self:
        """Each word in a colour of its own, the same in every collation."""
        comparable = collation.comparable
        hues = [zlib.crc32(word.encode()) % _HUES for word in comparable.words]
        shades = np.array([*hues, _UNCERTAIN, _LACUNA, _OMITS], np.uint8)[comparable.cells]
        return cls._keyed(collation, shades, [("words", (6, 43, 76))])

    @classmethod
    def of_agreement(cls, collation: Collation, states: Ints, witness: int | None) -> Self:
        """Agreement in `states` with a witness or, for None, with the commonest reading."""
        standard = _commonest(states) if witness is None else states[witness]
        kinds = np.array([_AGREES, _UNCERTAIN, _LACUNA, _OMITS], np.uint8)
        shades = kinds[np.minimum(collation.cells, 0)]
        compared = (states >= 0) & (standard >= 0)
        differs = compared & (states != standard)
        shades[~compared & (collation.cells >= 0)] = _UNCOMPARED
        shades[differs & (collation.cells >= 0)] = _DIFFERS
        shades[differs & (collation.cells == OMISSION)] = _OMITS_ALONE
        keys = [("agrees", (_AGREES,)), ("differs", (_DIFFERS,))]
        keys += [("differs, omitting", (_OMITS_ALONE,)), ("uncompared", (_UNCOMPARED,))]
        keyed = cls._keyed(collation, shades, [key for key in keys if key[1][0] in shades])
        return replace(keyed, differing=True)

    @classmethod
    def of_grouping(cls, collation: Collation, found: Grouping) -> Self:
        """Each stretch in the colour of the group that the witness follows there."""
        shades = np.full(collation.cells.shape, _OMITS, np.uint8)
        rows = [collation.witnesses.index(siglum) for siglum in found.witnesses]
        slight = (found.away > 0) & ~found.clear
        colours = np.array([*_GROUPS, _OMITS])[found.follows] + _PALE * slight
        for part, places in enumerate(found.stretches):
            shades[rows, places.start : places.stop] = colours[:, [part]]
        shades[collation.cells == LACUNA] = _LACUNA
        keys: list[tuple[str, tuple[Colour, ...]]] = [
            (f"like {leader}", (distinct(group),)) for group, leader in enumerate(found.leaders)
        ]
        if slight.any():
            keys.append(("pale: may be chance", tuple(PALETTE[s + _PALE] for s in _GROUPS[:3])))
        keys += [("too little text", (PALETTE[_OMITS],)), ("lacuna", (PAPER,))]
        groups = {w: n for n, members in enumerate(found.groups.values()) for w in members}
        return cls(collation, shades, tuple(keys), collation.coverage_of, groups)

    def differences(self, places: range) -> Ints:
        """For each row, the number of these places at which it differs in its own text."""
        shades = self.shades[:, places.start : places.stop]
        return counts((shades == _DIFFERS) | (shades == _OMITS_ALONE))

    def bars(self, places: range) -> list[float]:
        """The same, as shares of the greatest."""
        found = self.differences(places)
        return list((found / found.max(initial=1)).tolist())

    @classmethod
    def _keyed(
        cls,
        collation: Collation,
        shades: NDArray[np.uint8],
        keys: Sequence[tuple[str, tuple[int, ...]]],
    ) -> Self:
        keys = [*keys, ("lacuna", (_LACUNA,)), ("omission", (_OMITS,))]
        if collation.uncertain:
            keys.append(("uncertain", (_UNCERTAIN,)))
        if collation.imputed is not None:
            shades[collation.imputed] += _PALE
            keys.append(("imputed", tuple(shade + _PALE for shade in keys[0][1])))
        legend = tuple((name, tuple(PALETTE[s] for s in sample)) for name, sample in keys)
        return cls(collation, shades, legend, collation.coverage_of)

    def ordered(self, order: str, stemma: Stemma | None = None) -> Self:
        """With its rows in one of ORDERS, within any groups."""
        sigla = self.collation.witnesses
        rows = stemma_order(sigla, stemma if order == "stemma" else None)
        if order == "file":
            rows.sort()
        if order == "coverage":
            rows.sort(key=lambda row: -self.coverage[sigla[row]])
        rows.sort(key=lambda row: self.groups.get(sigla[row], MOST_GROUPS))
        return replace(self, collation=self.collation.select(rows), shades=self.shades[rows])


def stemma_order(sigla: Sequence[str], stemma: Stemma | None) -> list[int]:
    """Family by family; those that the stemma lacks come last, by siglum."""
    rank = {name: i for i, name in enumerate(drawn_order(stemma))} if stemma else {}
    return sorted(
        range(len(sigla)), key=lambda w: (rank.get(sigla[w], len(rank)), natural_key(sigla[w]))
    )


def _commonest(states: Ints) -> Ints:
    kinds, places = int(states.max(initial=0)) + 2, states.shape[1]
    votes = np.zeros((kinds, places), np.int16)
    for state in range(1, kinds):
        votes[state] = np.count_nonzero(states == state - 1, axis=0)
    commonest: Ints = votes[1:].argmax(axis=0)
    return commonest


def axis_ticks(
    collation: Collation, places: range, place_width: float, width_of: Callable[[str], float]
) -> list[int]:
    """The places whose loci fit side by side under a map, each to the right of its tick."""
    sample = (collation.locus(place) for place in places[:: -(len(places) // 50 + 1)])
    room = min(max(map(width_of, sample), default=0), width_of("0" * LONGEST_LOCUS))
    return ticks(collation, places, max(room + width_of("000"), width_of("0" * 9)) / place_width)


def heatmap_figure(heatmap: Heatmap, places: range | None = None) -> Figure:
    """Of these places or all. It fits an A4 page up to 210 witnesses, and then grows taller."""
    collation, margin = heatmap.collation, 8.0
    places, count = places or range(collation.places), max(len(collation.witnesses), 1)
    row = min(max(_HEIGHT / count, _LEAST_ROW), 14.0 if count <= 20 else 10.0)
    # Sigla too close for one column take two in turn.
    columns = 1 if row >= 2 * _LEAST_ROW else 2
    size = min(max(0.85 * row * columns, _LEAST_SIZE), 8.0)
    sigla = [shortened(siglum, size, 150 / columns) for siglum in collation.witnesses]
    column = 5 + max((text_width(siglum, size) for siglum in sigla), default=0)
    bar = 30.0 * bool(heatmap.differing)
    width, height = _WIDTH - 2 * margin - bar - columns * column, row * count
    colours = np.array([rgb(colour) for colour in PALETTE], np.uint8)
    # Viewers refuse very wide images, and no printer resolves more than 3,000 columns.
    most = min(max(1_000_000 // count, 3_000), 16_000)
    shown = np.linspace(places.start, places.stop - 1, min(len(places), most)).round()
    shapes: list[Shape] = [
        Raster(margin, margin, width, height, colours[heatmap.shades[:, shown.astype(int)]]),
        Rect(margin, margin, width, height, fill=None, stroke=MUTED, role="frame"),
    ]
    right, bars = margin + width, heatmap.bars(places)
    for number, siglum in enumerate(sigla):
        y, x = margin + (number + 0.5) * row, right + bar + 4 + column * (number % columns)
        if columns > 1:
            shapes.append(Line(((right, y), (x - 1, y)), FAINT, 0.3, role="leader"))
        if length := (bar - 3) * bars[number]:
            shapes.append(Rect(right + 2, y - 0.4 * row, length, 0.8 * row, BAR, role="differs"))
        shapes.append(Text(x, y + size * 0.35, siglum, size, role="siglum"))
    place_width, y = width / max(len(places), 1), margin + height
    for place in axis_ticks(collation, places, place_width, lambda text: text_width(text, 7)):
        x = margin + (place - places.start) * place_width
        room = min(text_width("0" * LONGEST_LOCUS, 7), _WIDTH - x)
        shapes.append(Rect(x - 0.3, y, 0.6, 9, MUTED, role="tick"))
        locus = shortened(collation.locus(place), 7, room)
        shapes.append(Text(x + 2, y + 9, locus, 7, fill=MUTED, role="place"))
    keys, bottom = _keys(heatmap, margin, y + 17)
    return Figure(_WIDTH, bottom + margin, (*shapes, *keys), "sans-serif", "Missing text")


def _keys(heatmap: Heatmap, left: float, y: float) -> tuple[list[Shape], float]:
    """The legend, in as many lines as it takes, and where it ends."""
    shapes, x = list[Shape](), left
    for name, sample in heatmap.legend:
        if x + (room := 19 + text_width(name := shortened(name, 8, 200), 8)) > _WIDTH:
            x, y = left, y + 12
        part = 15 / len(sample)
        shapes += [
            Rect(x + i * part, y, part, 8, fill, role="key") for i, fill in enumerate(sample)
        ]
        shapes.append(Rect(x, y, 15, 8, fill=None, stroke=MUTED, stroke_width=0.4, role="key"))
        shapes.append(Text(x + 19, y + 7, name, 8, role="key"))
        x += room + 10
    return shapes, y + 8
