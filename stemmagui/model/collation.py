"""Aligned witnesses: what each reads at each place."""

import hashlib
import json
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from itertools import compress, count
from typing import Final, Self

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.errors import StemmaError
from stemmagui.model.limits import check_size
from stemmagui.model.sigla import check_distinct


class Gap(IntEnum):
    """A cell without a reading."""

    OMISSION = -1  # the scribe left it out: evidence
    LACUNA = -2  # damaged, illegible or not collated: no evidence


# Plain integers, for arrays and kernels. Every code from OMISSION up is evidence.
OMISSION: Final = int(Gap.OMISSION)
LACUNA: Final = int(Gap.LACUNA)
UNCERTAIN: Final = -3

Cell = str | Gap | frozenset[str]
"""A reading, a gap, or a set of possible readings in which "" stands for an omission."""

_INVISIBLE = dict.fromkeys(
    [0xAD, 0x61C, 0x200B, 0x200E, 0x200F, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)


def clean(word: str) -> str:
    """The form in which readings are compared when nothing is normalised."""
    if not word.isascii():
        visible = word if word.isprintable() else word.translate(_INVISIBLE)
        word = unicodedata.normalize("NFC", visible)
    return " ".join(word.split())


@dataclass(frozen=True, eq=False)
class Collation:
    """A table of witnesses × places.

    A cell holds an index into `words`, or OMISSION, LACUNA or UNCERTAIN. `words` keeps the
    spelling of the file, so compare the cells of `comparable`, or use `states`.
    """

    witnesses: tuple[str, ...]
    words: tuple[str, ...]
    cells: Ints
    loci: tuple[str, ...] = ()
    """The editor's name for each place; empty if the file has none."""
    uncertain: Mapping[tuple[int, int], frozenset[str]] = field(default_factory=dict)
    """The possible readings of each UNCERTAIN cell, by witness and place."""
    coded: bool = False
    """Whether the readings are state codes rather than words."""
    imputed: Flags | None = None
    significant: frozenset[int] = frozenset()
    """Places that the editor holds to be significant: never normalised, seldom coincident."""

    def __post_init__(self) -> None:
        check_distinct(self.witnesses)
        if self.cells.ndim != 2 or len(self.cells) != len(self.witnesses):
            raise StemmaError("A collation needs one row of cells for each witness.")
        check_size(*self.cells.shape)
        if self.loci and len(self.loci) != self.places:
            raise StemmaError("A collation needs one locus for each place, or none.")
        if self.cells.size and not UNCERTAIN <= self.cells.min() <= self.cells.max() < len(
            self.words
        ):
            raise StemmaError("A cell of the collation names a reading that does not exist.")
        self.cells.flags.writeable = False

    @classmethod
    def from_texts(
        cls,
        witnesses: Sequence[str],
        texts: Iterable[Sequence[Cell]],
        loci: Sequence[str] = (),
        coded: bool = False,
    ) -> Self:
        """Build from one equally long sequence of cells for each witness; "" is an omission."""
        seen: defaultdict[Cell, int] = defaultdict(count().__next__)
        rows = [np.fromiter(map(seen.__getitem__, text), np.int32, len(text)) for text in texts]
        if len({len(row) for row in rows}) > 1:
            raise StemmaError("The witnesses of a collation must have the same number of places.")
        raw = np.stack(rows) if rows else np.zeros((0, 0), np.int32)
        values = list(seen)
        words = sorted(value for value in values if isinstance(value, str) and value)
        code: dict[Cell, int] = {word: i for i, word in enumerate(words)}
        code |= {"": OMISSION, Gap.OMISSION: OMISSION, Gap.LACUNA: LACUNA}
        cells = np.array([code.get(value, UNCERTAIN) for value in values], np.int32)[raw]
        uncertain = {
            (w, p): value
            for w, p in np.argwhere(cells == UNCERTAIN).tolist()
            if isinstance(value := values[raw[w, p]], frozenset)
        }
        return cls(tuple(witnesses), tuple(words), cells, tuple(loci), uncertain, coded)

    @property
    def places(self) -> int:
        return int(self.cells.shape[1])

    def cell(self, witness: int, place: int) -> Cell:
        code = int(self.cells[witness, place])
        if code == UNCERTAIN:
            return self.uncertain[witness, place]
        return self.words[code] if code >= 0 else Gap(code)

    def locus(self, place: int) -> str:
        """The editor's name for a place, or else its number from 1."""
        return (self.loci and self.loci[place]) or str(place + 1)

    def text(self, witness: int) -> str:
        """A witness's words, joined by spaces."""
        row = self.cells[witness]
        return " ".join([self.words[code] for code in row[row >= 0].tolist()])

    @cached_property
    def attested(self) -> Flags:
        """Where a cell is evidence: a reading or an omission."""
        return self.cells >= OMISSION

    @cached_property
    def extent(self) -> range:
        """From the first place that some witness has not lost to the last; else all places."""
        kept = np.flatnonzero((self.cells != LACUNA).any(axis=0))
        return range(kept[0], kept[-1] + 1) if len(kept) else range(self.places)

    @cached_property
    def coverage(self) -> Floats:
        """The share of places that each witness has not lost."""
        kept: Floats = (self.cells != LACUNA).sum(axis=1) / max(self.places, 1)
        return kept

    @cached_property
    def coverage_of(self) -> dict[str, float]:
        """The same, by siglum."""
        return dict(zip(self.witnesses, self.coverage.tolist(), strict=True))

    @cached_property
    def comparable(self) -> Self:
        """The collation without differences that cannot be seen, its words in sorted order."""
        return self.respelt(clean)

    @cached_property
    def states(self) -> Ints:
        """Each place's readings, the omission among them, numbered from 0; -1 is no evidence."""
        columns = np.maximum(self.comparable.cells.T, LACUNA, order="C")
        order = np.argsort(columns, axis=1)
        ranked = np.take_along_axis(columns, order, axis=1)
        numbers = np.cumsum(np.diff(ranked, axis=1, prepend=LACUNA) != 0, axis=1, dtype=np.int16)
        states = np.empty_like(numbers)
        np.put_along_axis(states, order, numbers - 1, axis=1)
        return np.ascontiguousarray(states.T)

    @cached_property
    def checksum(self) -> str:
        """SHA-256 of the sigla and readings."""
        sets = sorted((at, sorted(options)) for at, options in self.uncertain.items())
        head = [self.witnesses, self.words, sets, self.coded, sorted(self.significant)]
        digest = hashlib.sha256(json.dumps(head).encode())
        digest.update(np.ascontiguousarray(self.cells, "<i4").tobytes())
        return digest.hexdigest()

    def respelt(self, spell: Callable[[str], str]) -> Self:
        """Every word respelt. Words that become equal merge; an empty one is an omission."""
        spelt = [spell(word) for word in self.words]
        words = sorted(set(spelt) - {""})
        code = {word: i for i, word in enumerate(words)} | {"": OMISSION}
        # Negative codes index from the end, and so map to themselves.
        table = np.array([*map(code.__getitem__, spelt), UNCERTAIN, LACUNA, OMISSION], np.int32)
        uncertain = {at: frozenset(map(spell, options)) for at, options in self.uncertain.items()}
        return replace(self, words=tuple(words), cells=table[self.cells], uncertain=uncertain)

    def with_cells(self, changes: Mapping[tuple[int, int], Cell]) -> Self:
        """These cells changed, by witness and place. Words that nobody reads any more are gone."""
        cells = self.cells.copy()
        uncertain = {at: options for at, options in self.uncertain.items() if at not in changes}
        code = defaultdict(count(len(self.words)).__next__, zip(self.words, count()))
        for at, cell in changes.items():
            if isinstance(cell, frozenset):
                cells[at], uncertain[at] = UNCERTAIN, cell
            else:
                cells[at] = cell if isinstance(cell, Gap) else code[cell] if cell else OMISSION
        words = [*self.words, *(word for word, number in code.items() if number >= len(self.words))]
        read = np.zeros(len(words) - UNCERTAIN, np.bool_)
        read[cells] = True
        kept = set(compress(words, read))
        changed = replace(self, words=tuple(words), cells=cells, uncertain={})
        return replace(changed.respelt(lambda w: w if w in kept else ""), uncertain=uncertain)

    def select(self, witnesses: Sequence[int] | Ints) -> Self:
        """These witnesses alone, in this order."""
        rows = np.asarray(witnesses, np.intp)
        new_row = {old: new for new, old in enumerate(rows.tolist())}
        return replace(
            self,
            witnesses=tuple(self.witnesses[row] for row in rows),
            cells=self.cells[rows],
            uncertain={(new_row[w], p): v for (w, p), v in self.uncertain.items() if w in new_row},
            imputed=None if self.imputed is None else self.imputed[rows],
        )

    def at_places(self, places: Sequence[int] | Ints) -> Self:
        """These places alone, in this order; a place may be repeated."""
        old = np.asarray(places, np.intp).tolist()
        cells = np.take(self.cells, old, axis=1)
        return replace(
            self,
            cells=cells,
            loci=tuple(self.loci[p] for p in old) if self.loci else (),
            uncertain={
                (w, p): self.uncertain[w, old[p]]
                for w, p in np.argwhere(cells == UNCERTAIN).tolist()
            },
            imputed=None if self.imputed is None else np.take(self.imputed, old, axis=1),
            significant=frozenset(new for new, p in enumerate(old) if p in self.significant),
        )
