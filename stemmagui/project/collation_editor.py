"""A collation laid open for the editor's decisions to be carried out on it."""

from collections import Counter
from dataclasses import replace

import numpy as np

from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION, UNCERTAIN, Collation, clean
from stemmagui.project.judgements import Decision


class CollationEditor:
    """Places keep their numbers. A decision that cannot be carried out changes nothing."""

    def __init__(self, collation: Collation) -> None:
        self._base = collation
        self._witnesses = list(collation.witnesses)
        self._words = list(collation.words)
        self._codes: dict[str, int] = {}
        self._cells = collation.cells.copy()
        self._uncertain = dict(collation.uncertain)
        self._significant = set(collation.significant)

    def collation(self) -> Collation:
        return replace(
            self._base,
            witnesses=tuple(self._witnesses),
            words=tuple(self._words),
            cells=self._cells,
            uncertain={at: v for at, v in self._uncertain.items() if self._cells[at] == UNCERTAIN},
            significant=frozenset(self._significant),
        )

    def add(self, others: Collation) -> None:
        """Further witnesses at the same places."""
        codes = np.array([*map(self._code, others.words), UNCERTAIN, LACUNA, OMISSION], np.int32)
        first = len(self._witnesses)
        self._uncertain |= {(first + w, p): v for (w, p), v in others.uncertain.items()}
        self._witnesses += others.witnesses
        self._cells = np.vstack([self._cells, codes[others.cells]])

    def carry_out(self, decision: Decision) -> None:
        rows = [
            row
            for row, siglum in enumerate(self._witnesses)
            if not decision.witnesses or siglum in decision.witnesses
        ]
        places, stretch = decision.places, slice(decision.start, decision.stop)
        match decision.kind:
            case "lacuna" | "omission":
                gap = LACUNA if decision.kind == "lacuna" else OMISSION
                cells = self._cells[rows, stretch]
                self._cells[rows, stretch] = np.where(_is_gap(cells), gap, cells)
            case "left" | "right":
                for row in rows:
                    self._shift(row, places, 1 if decision.kind == "right" else -1)
            case "join":
                for row in rows:
                    self._join(row, places)
            case "split":
                if len(rows) == 1 and set(decision.parts).isdisjoint(self._witnesses):
                    self._split(rows[0], decision)
            case "exclude":
                self._cells[rows, stretch] = LACUNA
            case "same":
                self._equate(decision.readings, stretch)
            case "trivial":
                self._significant.difference_update(places)
                for place in places:
                    self._level(place)
            case "significant":
                self._significant.update(places)

    def _code(self, word: str) -> int:
        if not self._codes:
            self._codes = {known: code for code, known in enumerate(self._words)} | {"": OMISSION}
        if word not in self._codes:
            self._codes[word] = len(self._words)
            self._words.append(word)
        return self._codes[word]

    def _shift(self, row: int, places: range, step: int) -> None:
        """Words in the way are pushed along as far as the nearest empty cell."""
        cells = self._cells[row]
        first, last = (places[0], places[-1])[::step]
        ahead = (np.flatnonzero(_is_gap(cells)) - last) * step
        if not (ahead > 0).any():
            return
        gap = last + step * int(ahead[ahead > 0].min())
        # The empty cell comes round to the other end, so that no word is lost.
        moved = np.arange(min(first, gap), max(first, gap) + 1)
        old = np.roll(moved, step)
        self._uncertain |= {
            (row, new): self._uncertain[row, was]
            for new, was in zip(moved.tolist(), old.tolist(), strict=True)
            if cells[was] == UNCERTAIN
        }
        cells[moved] = cells[old]

    def _join(self, row: int, places: range) -> None:
        """The words go to the first place. Where some are lost, so is the joined reading."""
        cells = self._cells[row, places.start : places.stop]
        if (cells < OMISSION).any():
            cells[:] = LACUNA
        else:
            joined = " ".join(self._words[code] for code in cells[cells >= 0].tolist())
            cells[:] = OMISSION
            cells[0] = self._code(joined)

    def _split(self, row: int, decision: Decision) -> None:
        self._witnesses[row : row + 1] = decision.parts
        self._cells = np.insert(self._cells, row, self._cells[row], axis=0)
        self._cells[row, decision.start :] = self._cells[row + 1, : decision.start] = LACUNA
        self._uncertain = {
            (w + ((w, p) >= (row, decision.start)), p): options
            for (w, p), options in self._uncertain.items()
        }

    def _equate(self, readings: tuple[str, ...], stretch: slice) -> None:
        cells = self._cells[:, stretch]
        codes = [
            code
            for code in np.unique(cells).tolist()
            if code >= OMISSION and (clean(self._words[code]) if code >= 0 else "") in readings
        ]
        cells[np.isin(cells, codes)] = self._code(readings[0])

    def _level(self, place: int) -> None:
        column = self._cells[:, place]
        counts = Counter(column[column >= OMISSION].tolist())
        if counts:
            column[column != LACUNA] = max(counts, key=lambda code: (counts[code], code))


def _is_gap(cells: Ints) -> Flags:
    gaps: Flags = (cells == OMISSION) | (cells == LACUNA)
    return gaps
