"""A collation laid open for the editor's decisions to be carried out on it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION, UNCERTAIN, Collation, clean
from stemmagui.project.judgements import Decision

_SPARE_PLACES = 64
_EDITION = "\0"
"""In the place of a siglum, for the row of the editor's text."""


class CollationEditor:
    """A decision that cannot be carried out changes nothing, but for adding its place.

    The editor's text is one more row. It follows what is decided for all witnesses alike, so that
    it keeps agreeing with those that it agreed with, and has no say in any of it.
    """

    def __init__(
        self, collation: Collation, layers: Collation | None, edition: Collation | None
    ) -> None:
        self._base, self._edition = collation, edition
        self._witnesses = list(collation.witnesses)
        self._words = list(collation.words)
        self._cells = self._spacious = collation.cells.copy()
        self._loci = collation.loci
        self._uncertain = dict(collation.uncertain)
        self._significant = set(collation.significant)
        self.equated: defaultdict[int, dict[str, str]] = defaultdict(dict)
        """By place, the reading that now stands for each one that was declared the same."""
        if layers:
            self._add(layers, layers.witnesses)
        self._edition_words = range(0)
        if edition:
            known = len(self._words)
            self._add(edition, [_EDITION])
            self._edition_words = range(known, len(self._words))

    def collation(self) -> Collation:
        """The witnesses alone, with no trace of the editor's text even among the words."""
        cells, words, own = self._cells[self._scribes], self._words, self._edition_words
        if own:
            kept = np.ones(len(words), bool)
            kept[own] = np.isin(own, cells[cells >= own.start])
            words = [word for word, keep in zip(words, kept.tolist(), strict=True) if keep]
            codes = np.array([*np.cumsum(kept) - 1, UNCERTAIN, LACUNA, OMISSION], np.int32)
            cells = codes[cells]
        return replace(
            self._base,
            witnesses=tuple(self._witnesses[self._scribes]),
            words=tuple(words),
            cells=np.ascontiguousarray(cells),
            loci=self._loci,
            uncertain={
                at: options
                for at, options in self._uncertain.items()
                if at[0] < len(cells) and cells[at] == UNCERTAIN
            },
            significant=frozenset(self._significant),
        )

    def edition(self) -> Collation | None:
        if not self._edition:
            return None
        row = self._cells[-1:]
        codes = np.unique(row[row >= 0])
        cells = np.where(row >= 0, codes.searchsorted(row), np.maximum(row, LACUNA))
        words = tuple(self._words[code] for code in codes.tolist())
        return replace(
            self._edition, words=words, cells=cells.astype(np.int32), loci=self._loci, uncertain={}
        )

    def carry_out(self, decision: Decision) -> None:
        """Its places are numbered as the table stands, with the one that it adds."""
        rows = [
            row
            for row, siglum in enumerate(self._witnesses)
            if not decision.witnesses or siglum in decision.witnesses
        ]
        scribes = [row for row in rows if self._witnesses[row] != _EDITION]
        places, stretch = decision.places, slice(decision.start, decision.stop)
        match decision.kind:
            case "lacuna" | "omission":
                gap = LACUNA if decision.kind == "lacuna" else OMISSION
                cells = self._cells[scribes, stretch]
                self._cells[scribes, stretch] = np.where(_is_gap(cells), gap, cells)
            case "left" | "right":
                for row in rows:
                    self._shift(row, places, 1 if decision.kind == "right" else -1)
            case "join":
                for row in rows:
                    self._join(row, places)
            case "divide":
                self._divide(decision)
            case "correct":
                old, new = decision.readings
                for row in scribes:
                    if self._word(row, decision.start) == old:
                        self._cells[row, decision.start] = self._code(new)
            case "split":
                if len(scribes) == 1 and set(decision.parts).isdisjoint(self._witnesses):
                    self._split(scribes[0], decision)
            case "exclude":
                self._cells[rows, stretch] = LACUNA
            case "same":
                for place in places:
                    self.equate(place, decision.readings)
            case "trivial":
                self._significant.difference_update(places)
                for place in places:
                    self._level(place)
            case "significant":
                self._significant.update(places)

    def equate(self, place: int, readings: Sequence[str]) -> None:
        """The first stands for the rest, and for all that were the same as any of them."""
        equated, column = self.equated[place], self._cells[:, place]
        first, *others = (equated.get(reading, reading) for reading in readings)
        equated |= {reading: first for reading, now in equated.items() if now in others}
        equated |= dict.fromkeys(others, first)
        spelt, common = self._spelt, self._code(first)
        for reading in first, *others:
            for code in {*spelt[reading], self._codes.get(reading, common)} - {common}:
                column[column == code] = common

    @property
    def _scribes(self) -> slice:
        return slice(-1 if self._edition else None)

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {word: code for code, word in enumerate(self._words)} | {"": OMISSION}

    @cached_property
    def _spelt(self) -> defaultdict[str, list[int]]:
        """The codes of the words that look alike."""
        codes = defaultdict(list, {"": [OMISSION]})
        for code, word in enumerate(self._words):
            codes[clean(word)].append(code)
        return codes

    def _word(self, row: int, place: int) -> str:
        return self._spelling(self._cells[row, place])

    def _spelling(self, code: int) -> str:
        return clean(self._words[code]) if code >= 0 else ""

    def _add(self, others: Collation, sigla: Sequence[str]) -> None:
        codes = np.array([*map(self._code, others.words), UNCERTAIN, LACUNA, OMISSION], np.int32)
        first = len(self._witnesses)
        self._uncertain |= {(first + w, p): v for (w, p), v in others.uncertain.items()}
        self._witnesses += sigla
        self._cells = np.vstack([self._cells, codes[others.cells]])

    def _code(self, word: str) -> int:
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

    def _divide(self, decision: Decision) -> None:
        first, last = decision.start, decision.stop - 1
        if decision.adds_place:
            self._add_place(last)
        here, there = self._cells[:, first], self._cells[:, last]
        cuts = [
            (here == code, cut)
            for code in np.unique(here[here >= 0]).tolist()
            if (cut := decision.cut_of(self._spelling(code)))
        ]
        room = _is_gap(there)
        # To cut some witnesses of a reading, and not all, would make a variant of it.
        if not any((rows & ~room)[self._scribes].any() for rows, _ in cuts):
            for rows, cut in cuts:
                here[rows & room], there[rows & room] = map(self._code, cut)

    def _add_place(self, place: int) -> None:
        """It is split off the one before: it has its locus, and is lost where that is."""
        before = self._cells[:, place - 1]
        column = np.where(before >= OMISSION, OMISSION, LACUNA)
        attested = map(self._spelling, set(before[:-1].tolist()))
        if self._edition and self._spelling(before[-1]) not in attested:
            column[-1] = LACUNA  # how a conjecture divides, nobody has said
        loci = self._loci or tuple(str(number + 1) for number in range(self._cells.shape[1]))
        self._loci = loci[:place] + loci[place - 1 :]
        self._insert(place, column)
        self._uncertain = {(w, p + (p >= place)): v for (w, p), v in self._uncertain.items()}
        self._significant = {p + (p >= place) for p in self._significant}

    def _insert(self, place: int, column: Ints) -> None:
        """In place, since every edit replays all splits, and a copy for each would be felt."""
        width = self._cells.shape[1]
        if self._cells.base is not self._spacious or self._spacious.shape[1] == width:
            self._spacious = np.pad(self._cells, ((0, 0), (0, _SPARE_PLACES)))
        self._cells = self._spacious[:, : width + 1]
        for row in self._cells:
            row[place + 1 :] = row[place:-1]
        self._cells[:, place] = column

    def _level(self, place: int) -> None:
        column = self._cells[:, place]
        if counts := Counter(code for code in column[self._scribes].tolist() if code >= OMISSION):
            column[column != LACUNA] = max(counts, key=lambda code: (counts[code], code))


def _is_gap(cells: Ints) -> Flags:
    gaps: Flags = (cells == OMISSION) | (cells == LACUNA)
    return gaps
