"""Fits an editor's own text to a collation, which stays as it is."""

import re
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from stemmagui.alignment.dividing import Text, skeleton, words_of
from stemmagui.alignment.fitting import fit
from stemmagui.alignment.lexicon import Lexicon
from stemmagui.alignment.profile import Profile
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import OMISSION, Cell, Collation, Gap
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job

_STAGE = "Aligning the editor’s text"
_LACUNA = re.compile(r"(?<!\S)\[(?:\.\.\.|…)\](?!\S)")
_LONGEST_OMISSION = 30  # words that most witnesses have
_LEAST_AGREEMENT = 0.2


def align_edition(collation: Collation, text: str, job: Job, name: str = "Edition") -> Collation:
    """One row at the collation's places. Words for which there is no place share a neighbour's."""
    job.step(_STAGE)
    if collation.coded:
        raise StemmaError("The collation holds state codes, so no text can be aligned with it.")
    passages = [words_of(passage) for passage in _LACUNA.split(text)]
    edition = Text(tuple(chain(*passages)), tuple(accumulate(map(len, passages[:-1]))))
    if not edition.words:
        raise StemmaError("The editor’s text has no words.")
    readings = [words_of(word) for word in collation.words]
    places = _places(collation, readings, edition, job)
    forms = [set(map(skeleton, words)) for words in readings]
    agreeing = sum(
        any(form in forms[code] for code in set(collation.cells[:, place].tolist()) if code >= 0)
        for form, place in zip(map(skeleton, edition.words), places.tolist(), strict=True)
    )
    if agreeing < _LEAST_AGREEMENT * min(len(places), collation.places):
        raise StemmaError("The editor’s text has almost nothing in common with the collation.")
    return Collation.from_texts([name], [_cells(collation, edition, places)], collation.loci)


def _places(collation: Collation, readings: Sequence[list[str]], edition: Text, job: Job) -> Ints:
    """The place of each word. A place has a slot for each word of its longest reading."""
    lengths = np.array([*map(len, readings), 0, 0, 0])
    widths = lengths[collation.cells].max(axis=0, initial=0)
    if not widths.any():
        raise StemmaError("The collation has no words.")
    starts, place_of = widths.cumsum() - widths, np.repeat(np.arange(len(widths)), widths)
    longest = np.take_along_axis(collation.cells, lengths[collation.cells].argmax(0)[None], 0)
    rows = [row for row in (longest[0], *collation.cells) if lengths[row].any()]
    texts = [Text(tuple(chain(*(readings[c] for c in row[row >= 0].tolist()))), ()) for row in rows]
    lexicon, profile = Lexicon([*texts, edition], job), Profile()
    # The longest readings make the slots, and the witnesses then fill them.
    profile.add(lexicon.texts[0], np.zeros(len(place_of), np.int64))
    for row, text in zip(rows[1:], lexicon.texts[1:], strict=False):
        job.check()
        counts = lengths[row]
        slots = np.repeat(starts - (counts.cumsum() - counts), counts) + np.arange(counts.sum())
        profile.add(text, 2 * slots + 1)
    path = fit(lexicon.texts[-1], lexicon, profile, job)
    return _with_neighbours(np.where(path % 2, np.append(place_of, 0)[path // 2], -1), widths == 0)


def _with_neighbours(places: Ints, empty: Flags) -> Ints:
    """A word without a place takes one that no witness fills, or else its neighbour's."""
    placed = np.flatnonzero(places >= 0).tolist()
    if not placed:
        return np.zeros_like(places)
    places[: placed[0]], places[placed[-1] :] = places[placed[0]], places[placed[-1]]
    for before, after in pairwise(placed):
        if after > before + 1:
            free = np.flatnonzero(empty[places[before] : places[after]])
            places[before + 1 : after] = places[before] + (free[0] if len(free) else 0)
    return places


def _cells(collation: Collation, edition: Text, places: Ints) -> list[Cell]:
    words: list[list[str]] = [[] for _ in range(collation.places)]
    for word, place in zip(edition.words, places.tolist(), strict=True):
        words[place].append(word)
    cells: list[Cell] = [" ".join(cell) for cell in words]
    is_usual = (collation.cells >= 0).sum(axis=0) > (collation.cells == OMISSION).sum(axis=0)
    usual = np.append(0, is_usual.cumsum())
    breaks = set(edition.breaks)
    for number, (before, after) in enumerate(pairwise([-1, *places.tolist(), collation.places])):
        longest = _LONGEST_OMISSION if 0 < number < len(places) else 0
        if after > before and (number in breaks or usual[after] - usual[before + 1] > longest):
            cells[before + 1 : after] = [Gap.LACUNA] * (after - before - 1)
    return cells
