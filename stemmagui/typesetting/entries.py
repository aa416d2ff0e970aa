"""All that the apparatus has to say of the same words, gathered in one entry."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from stemmagui.model.arrays import Flags
from stemmagui.model.collation import clean
from stemmagui.typesetting.departures import Departures
from stemmagui.typesetting.established import EstablishedText
from stemmagui.typesetting.running_text import LOST, RunningText, emendation
from stemmagui.typesetting.variation import Variation

_SHORT_LACUNA = 12  # words, that one entry reports


class Variant(NamedTuple):
    side: Literal["praem.", "", "add."]
    """Whether the words stand before the lemma, for it, or after it."""
    words: tuple[str, ...]


@dataclass
class Findings:
    places: range
    variants: dict[Variant, int] = field(default_factory=dict)
    """With the rows that have each."""
    lacunae: dict[str, int] = field(default_factory=dict)
    """By their term."""
    emendation: str = ""
    """Such as "coni. Madvig"."""
    remarks: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Entries:
    """The findings for each range of words, among those that are shown."""

    def __init__(
        self, text: EstablishedText, running: RunningText, table: Variation, found: Departures
    ) -> None:
        self._running, self._shown = running, running.within(table.places)
        self.findings: dict[range, Findings] = {}
        self._add_departures(text, table.places.start, found)
        self._varied: dict[int, list[range]] = {}
        """The words that have variants, by the first of them."""
        for words in self.findings:
            self._varied.setdefault(words.start, []).append(words)
        self._add_lacunae(table, found.lost)
        self._add_choices(text, table)

    def _at(self, words: range, places: range | None = None) -> Findings:
        words = range(max(words.start, self._shown.start), min(words.stop, self._shown.stop))
        if (entry := self.findings.get(words)) is None:
            first, last = self._running.words[words.start], self._running.words[words[-1]]
            entry = self.findings[words] = Findings(range(first.places.start, last.places.stop))
        if places:
            old = entry.places
            entry.places = range(min(old.start, places.start), max(old.stop, places.stop))
        return entry

    def _add_departures(self, text: EstablishedText, offset: int, found: Departures) -> None:
        running, spelt = self._running, text.apparatus.spelt
        for (start, stop, words), rows in sorted(found.rows.items()):
            places = range(offset + start, offset + stop)
            span, variant = running.within(places), Variant("", words)
            if not span:
                after = span.start
                # Words that are added at the head of a verse belong to that verse.
                leads = after < self._shown.stop and (
                    after == self._shown.start
                    or (
                        bool(running.words[after].number)
                        and spelt.locus(places.start) == spelt.locus(running.starts[after])
                    )
                )
                span = range(after, after + 1) if leads else range(after - 1, after)
                variant = Variant("praem." if leads else "add.", words)
            variants = self._at(span, places).variants
            # Two additions of a witness, with a lacuna or a moved word between them, are one.
            for other in [v for v in variants if variant.side and v.side == variant.side]:
                if both := variants[other] & rows:
                    variants[other] &= ~both
                    rows &= ~both
                    joined = Variant(variant.side, other.words + words)
                    variants[joined] = variants.get(joined, 0) | both
            variants[variant] = variants.get(variant, 0) | rows

    def _add_lacunae(self, table: Variation, lost: Flags) -> None:
        shown, starts = self._shown, self._running.starts
        columns = np.array(starts[shown.start : shown.stop]) - table.places.start
        stretches: defaultdict[range, int] = defaultdict(int)
        for row in np.flatnonzero(table.cited).tolist():
            if row not in table.owner:
                edges = np.flatnonzero(np.diff(lost[row, columns], prepend=False, append=False))
                for start, stop in (edges + shown.start).reshape(-1, 2).tolist():
                    stretches[range(start, stop)] |= 1 << row
        for stretch, rows in stretches.items():
            for words, term in self._ends(stretch):
                lacunae = self._at(words).lacunae
                lacunae[term] = lacunae.get(term, 0) | rows

    def _ends(self, lost: range) -> Iterator[tuple[range, str]]:
        if len(lost) <= _SHORT_LACUNA:
            yield lost, "deest"
            return
        yield lost[:1], "adhuc deest" if 0 < lost.start == self._shown.start else "hinc deest"
        if lost.stop < self._shown.stop:
            yield range(lost.stop, lost.stop + 1), "hinc adest"

    def _add_choices(self, text: EstablishedText, table: Variation) -> None:
        running, places = self._running, table.places
        for choice in running.choices:
            if choice.kind == "reading" or not choice.meets(places):
                continue
            entry = self._at(self._anchor(choice.places))
            if choice.kind == "note":
                entry.notes.append(clean(choice.text))
            elif choice.kind == "crux":
                entry.remarks.append("locus corruptus")
            else:
                entry.emendation = f"{emendation(choice, text.readings)} {clean(choice.author)}"
        for column in np.flatnonzero(~(table.cells == table.lemma).any(axis=0)).tolist():
            words = running.within(places[column : column + 1])
            if words and running.words[words.start].text != LOST:
                entry = self._at(words)
                entry.emendation = entry.emendation or "coni."
        for tie in text.ties:
            if tie.start < places.stop and places.start < tie.stop:
                remarks = self._at(self._disputed(self._anchor(tie))).remarks
                remarks += ["non liquet"] * ("non liquet" not in remarks)

    def _disputed(self, words: range) -> range:
        """The entry that best fits a tie: the readings need not part just where it does."""

        def fit(span: range) -> tuple[int, int]:
            shared = min(span.stop, words.stop) - max(span.start, words.start)
            return shared, -len(span)

        near = (span for start in words for span in self._varied.get(start, ()))
        return max(near, key=fit, default=words)

    def _anchor(self, places: range) -> range:
        words, shown = self._running.anchor(places), self._shown
        start = min(max(words.start, shown.start), shown.stop - 1)
        return range(start, max(min(words.stop, shown.stop), start + 1))
