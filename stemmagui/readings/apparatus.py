"""The readings at a place, in the scribes' words and as an editor would print them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stemmagui.model.arrays import Ints
from stemmagui.model.bidi import kept_apart
from stemmagui.model.collation import OMISSION, Collation, clean
from stemmagui.model.sigla import natural_key
from stemmagui.model.verdicts import Verdict

OMITTED = "om."
_LONGEST_QUOTED = 5
_CONTEXT = 3


def locus_of(collation: Collation, places: range) -> str:
    first, last = collation.locus(places[0]), collation.locus(places[-1])
    return first if first == last else f"{first}–{last}"


@dataclass(frozen=True)
class Reading:
    words: str
    """In their commonest spelling; empty for an omission."""
    witnesses: tuple[str, ...]
    spellings: frozenset[str]
    """Every form in which these witnesses have it."""

    @property
    def label(self) -> str:
        return self.words or OMITTED

    def cited(self, lemma: bool) -> str:
        sigla = " ".join(map(kept_apart, self.witnesses))
        return f"{kept_apart(self.label)}{']' * lemma} {sigla}"


@dataclass(frozen=True)
class Apparatus:
    """The same witnesses and places twice. Neither is imputed: a drawn word is no evidence."""

    compared: Collation
    """Judged and normalised: this decides which witnesses agree."""
    spelt: Collation
    """As the scribes wrote it: this gives the words."""

    def readings(self, places: int | range) -> tuple[Reading, ...]:
        """Those of the witnesses extant throughout, the best attested first.

        A long passage is told by its ends, as in an apparatus, whatever varies in between.
        """
        if isinstance(places, int):
            places = range(places, places + 1)
        block = self.compared.states[:, places.start : places.stop]
        told = block if len(places) <= _LONGEST_QUOTED else block[:, [0, -1]]
        highest = self.compared.cells[:, places.start : places.stop].max(axis=1)
        rows: defaultdict[tuple[bytes, bool], list[int]] = defaultdict(list)
        for row in self._by_siglum[block.min(axis=1)[self._by_siglum] >= 0].tolist():
            rows[told[row].tobytes(), highest[row] == OMISSION].append(row)
        found = (self._reading(agreeing, places) for agreeing in rows.values())
        return tuple(sorted(found, key=lambda r: (-len(r.witnesses), not r.words, r.words)))

    def sides(self, places: range, siglum: str) -> tuple[Reading, list[Reading]]:
        """The reading of a witness that is extant at the places, and its rivals."""
        readings = self.readings(places)
        own = next(reading for reading in readings if siglum in reading.witnesses)
        return own, [reading for reading in readings if reading is not own]

    def verdict_on(
        self, reading: Reading, places: range, verdicts: Iterable[Verdict]
    ) -> Verdict | None:
        """The one that calls it original, or else an error, at any of its places."""
        own = (
            verdict
            for verdict in verdicts
            if verdict.place in places
            and verdict.reading
            in self.sides(range(verdict.place, verdict.place + 1), reading.witnesses[0])[
                0
            ].spellings
        )
        return max(own, key=lambda verdict: verdict.original, default=None)

    def cited(
        self,
        places: range,
        verdicts: Sequence[Verdict] = (),
        merit: Callable[[Reading], float] = lambda reading: bool(reading.words),
    ) -> dict[Reading, str]:
        """The parts of a positive apparatus entry. A condemned reading is never its lemma.

        Of the others the lemma is the original, or has the most `merit`, or the most witnesses.
        """
        standing = {
            reading: (1 if verdict.original else -1) if verdict else 0
            for reading in self.readings(places)
            for verdict in [self.verdict_on(reading, places, verdicts)]
        }
        readings = sorted(standing, key=lambda reading: (-standing[reading], -merit(reading)))
        return {r: r.cited(lemma=not i and standing[r] >= 0) for i, r in enumerate(readings)}

    def entry(self, places: range, verdicts: Sequence[Verdict] = ()) -> str:
        readings = " : ".join(self.cited(places, verdicts).values()) or "no witness is extant"
        return f"{locus_of(self.spelt, places)} {readings}"

    def words_of(self, reading: Reading, places: range) -> tuple[str, ...]:
        """Place by place, as the most typical of its witnesses has it; "" for no word."""
        spelt = self.spelt.comparable
        rows = [spelt.witnesses.index(siglum) for siglum in reading.witnesses]
        block = spelt.cells[rows, places.start : places.stop]
        typical = max(block, key=lambda cells: int(np.sum(block == cells)))
        return tuple(spelt.words[code] if code >= 0 else "" for code in typical.tolist())

    def context(self, places: range, siglum: str) -> tuple[str, str]:
        """A few of this witness's words before and after the places."""
        if self.spelt.coded:
            return "", ""
        row = self.spelt.cells[self.spelt.witnesses.index(siglum)]
        reach = 10 * _CONTEXT
        before = row[max(places.start - reach, 0) : places.start]
        after = row[places.stop : places.stop + reach]
        return " ".join(self._words(before)[-_CONTEXT:]), " ".join(self._words(after)[:_CONTEXT])

    @cached_property
    def _by_siglum(self) -> Ints:
        sigla = self.compared.witnesses
        return np.array(sorted(range(len(sigla)), key=lambda row: natural_key(sigla[row])), np.intp)

    def _words(self, cells: Ints) -> list[str]:
        return [clean(self.spelt.words[code]) for code in cells.tolist() if code >= 0]

    def _reading(self, rows: list[int], places: range) -> Reading:
        block = self.spelt.cells[rows, places.start : places.stop]
        forms: Counter[str] = Counter()
        for cells, count in Counter(map(bytes, block)).items():
            words = self._words(np.frombuffer(cells, block.dtype))
            if len(words) > _LONGEST_QUOTED:
                words[2:-2] = ["…"]
            forms[" ".join(words)] += count
        commonest = min(forms, key=lambda form: (-forms[form], form))
        return Reading(
            commonest, tuple(self.spelt.witnesses[row] for row in rows), frozenset(forms)
        )
