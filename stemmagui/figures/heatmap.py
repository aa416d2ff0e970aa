"""The map of what each witness reads and lacks (Merivuori and Roos 2009, Figure 6)."""

import colorsys
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from stemmagui.figures.figure import Figure, Raster, Rect, Shape, Text
from stemmagui.figures.lettering import shortened, text_width
from stemmagui.figures.palette import MUTED, PAPER, Colour, blend, rgb
from stemmagui.figures.stemma import drawn_order
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import OMISSION, Collation
from stemmagui.model.sigla import natural_key
from stemmagui.model.stemma import Stemma

ORDERS = {"siglum": "Siglum", "coverage": "Coverage", "stemma": "Stemma", "file": "File"}

_HUES = 120
_AGREES, _DIFFERS, _UNCOMPARED, _OMITS, _OMITS_ALONE, _UNCERTAIN, _LACUNA = range(_HUES, _HUES + 7)
_PALE = 128  # added to the shade of an imputed cell


def _hue(number: int) -> Colour:
    channels = colorsys.hls_to_rgb(number / _HUES, (0.42, 0.52, 0.61)[number % 3], 0.62)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


_FULL = [
    *map(_hue, range(_HUES)),
    *("#5b9bc9", "#e8590c", "#c4bfa8", "#b8b8b8", "#5c2400", "#3d3d3d", PAPER, PAPER),
]
PALETTE: tuple[Colour, ...] = (*_FULL, *(blend(colour, PAPER, 0.68) for colour in _FULL))


@dataclass(frozen=True, eq=False)
class Heatmap:
    collation: Collation
    shades: NDArray[np.uint8]
    """Each cell's index into PALETTE."""
    legend: tuple[tuple[str, tuple[Colour, ...]], ...]
    coverage: Mapping[str, float]
    """Each witness's share of extant text, whatever has been imputed since."""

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
        return cls._keyed(collation, shades, [key for key in keys if key[1][0] in shades])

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
        """With its rows in one of ORDERS."""
        if order == "file":
            return self
        rows = stemma_order(self.collation.witnesses, stemma if order == "stemma" else None)
        if order == "coverage":
            rows.sort(key=lambda row: -self.coverage[self.collation.witnesses[row]])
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


def tick_step(places_per_tick: float) -> int:
    """The first of 1, 2, 5, 10, 20, … that is at least this."""
    return next(
        step
        for power in range(12)
        for digit in (1, 2, 5)
        if (step := int(digit * 10**power)) >= places_per_tick
    )


def heatmap_figure(heatmap: Heatmap, width: float = 620) -> Figure:
    collation, margin, size = heatmap.collation, 8.0, 8.0
    row = 10.0 if len(collation.witnesses) > 20 else 14.0
    height = row * len(collation.witnesses)
    colours = np.array([rgb(colour) for colour in PALETTE], np.uint8)
    # Viewers refuse very wide images, and no printer resolves more than 3,000 columns.
    most = min(max(1_000_000 // max(len(collation.witnesses), 1), 3_000), 16_000)
    columns = np.linspace(0, collation.places - 1, min(collation.places, most)).round()
    shapes: list[Shape] = [
        Raster(margin, margin, width, height, colours[heatmap.shades[:, columns.astype(int)]]),
        Rect(margin, margin, width, height, fill=None, stroke=MUTED, role="frame"),
    ]
    sigla = [shortened(siglum, size, 150) for siglum in collation.witnesses]
    for number, siglum in enumerate(sigla):
        baseline = margin + (number + 0.5) * row + size * 0.35
        shapes.append(Text(margin + width + 4, baseline, siglum, size, role="siglum"))
    step = tick_step(collation.places * 50 / width)
    for number in range(step, collation.places + 1, step):
        x, y = margin + (number - 0.5) * width / collation.places, margin + height
        shapes.append(Rect(x - 0.3, y, 0.6, 3, MUTED, role="tick"))
        shapes.append(Text(x, y + 11, str(number), 7, "middle", MUTED, role="place"))
    x, y = margin, margin + height + 19
    for name, sample in heatmap.legend:
        part = 15 / len(sample)
        shapes += [
            Rect(x + i * part, y, part, 8, fill, role="key") for i, fill in enumerate(sample)
        ]
        shapes.append(Rect(x, y, 15, 8, fill=None, stroke=MUTED, stroke_width=0.4, role="key"))
        shapes.append(Text(x + 19, y + 7, name, size, role="key"))
        x += 31 + text_width(name, size)
    right = 4 + max((text_width(siglum, size) for siglum in sigla), default=0)
    return Figure(
        width + right + 2 * margin, y + 8 + margin, tuple(shapes), "sans-serif", "Missing text"
    )
