"""The text of every copy on a stemma, bound by the editor's verdicts and choices."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.choices import TextChoice
from stemmagui.model.collation import LACUNA, Collation, clean
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import listed
from stemmagui.model.verdicts import Verdict
from stemmagui.readings.apparatus import Apparatus, Reading, locus_of
from stemmagui.recension.archetype import Archetype
from stemmagui.recension.restoration import restored
from stemmagui.runtime.job import Job

DOUBTFUL = 2 / 3
"""A reading that is less likely than this is left to the editor, as a tie is."""


@dataclass(frozen=True, eq=False)
class CopyText:
    name: str
    readings: tuple[str, ...]
    """One for each place; "" for no word."""
    certainty: Floats
    """For each place, the percentage chance that the copy had the word, so spelt."""
    restored: Flags
    """Where a witness is lost, and the reading is what it probably had."""
    lost: Flags
    """Where no witness is extant, so that nothing can be said."""


class Recension:
    """It is made in milliseconds from an `Archetype`; the other copies take a pass each."""

    def __init__(
        self,
        apparatus: Apparatus,
        archetype: Archetype,
        verdicts: Sequence[Verdict] = (),
        choices: Sequence[TextChoice] = (),
        trivial: Collection[int] = (),
    ) -> None:
        """At a `trivial` place, a verdict speaks of spellings and condemns no reading."""
        self.apparatus, self.stemma, self.choices = apparatus, archetype.stemma, tuple(choices)
        self.model, self.layers = archetype, archetype.layers
        readings, forms = self.layers.readings, self.layers.spellings
        self._allowed = np.ones(len(readings.place), bool), np.ones(len(forms.place), bool)
        self.corrupt: Flags = np.zeros(len(readings.widths), bool)
        """Where the verdicts condemn every reading: the archetype itself was in error."""
        self.emended: dict[int, str] = {}
        """The readings that a verdict calls original, though no witness has them."""
        at_place: defaultdict[int, list[Verdict]] = defaultdict(list)
        for verdict in verdicts:
            at_place[verdict.place].append(verdict)
        self.chosen: Flags = np.zeros(len(readings.widths), bool)
        """Where the editor has chosen a reading, entered a conjecture or set a crux."""
        self.lapsed: list[int] = []
        """The places at which no witness has the chosen reading any more."""
        for choice in choices:
            self.chosen[choice.start : choice.stop] |= choice.kind in ("conjecture", "crux")
            for place, word in zip(choice.places, choice.readings, strict=False):
                if slots := self.layers.spelt(word, place):
                    self._confine(place, slots)
                    self.chosen[place] = True
                    at_place.pop(place, None)
                else:
                    self.lapsed.append(place)
        for place, given in at_place.items():
            self._judge(place, given, place in trivial)
        self._verdicts = {place: given for place, given in at_place.items() if place not in trivial}

        self._bound = readings.sums(1.0 * ~self._allowed[0]) > 0
        self.chances = archetype.passages.pooled(
            readings.shares(archetype.readings * self._allowed[0]), self._bound
        )
        """Of each reading in the archetype."""
        self.best: Ints = readings.best(self.chances)
        self._spellings = archetype.spelling_passages.pooled(
            self._within(self.best, archetype.spellings * self._allowed[1]),
            forms.sums(1.0 * ~self._allowed[1]) > 0,
        )

    @cached_property
    def archetype(self) -> CopyText:
        """As transmitted: without the editor's conjectures."""
        name = self.stemma.label(self.model.lineage.top) or "the archetype"
        return self._text(name, self.chances, self._spellings)

    @cached_property
    def open_passages(self) -> tuple[range, ...]:
        """Those that the stemma cannot decide, or where no reading is sound; chosen or not."""
        model, readings = self.model, self.layers.readings
        free = model.passages.pooled(model.readings, np.zeros_like(self.chosen))
        attested = readings.shares(free * readings.attested)
        doubtful = (attested[readings.best(free)] < DOUBTFUL) & (readings.widths > 2)
        return self._passages(model.tied | doubtful | self.corrupt)

    @cached_property
    def undecided(self) -> tuple[range, ...]:
        """The open passages that neither a verdict nor a choice has settled."""
        readings = self.layers.readings
        alone = readings.sums(1.0 * (self._allowed[0] & readings.attested)) == 1
        settled = self.chosen | (self._bound & alone)
        settled[list(self.emended)] = True
        wanting = self.corrupt & ~settled
        # What settles one place of a passage settles the rest.
        number = self.model.passages.number
        settled = np.isin(number, number[settled]) & ~wanting
        doubtful = np.zeros_like(settled)
        doubtful[[p for passage in self.open_passages for p in passage]] = True
        doubtful &= ~settled & ((readings.widths > 2) | wanting)
        return tuple(p for p in self.open_passages if doubtful[p.start : p.stop].any())

    def chance_of(self, siglum: str, places: range) -> float:
        """The percentage chance that the archetype agreed with a witness, where that is least."""
        readings = self.layers.readings
        own = readings.of(readings.witnesses.index(siglum))[places.start : places.stop]
        return 100 * float(self.chances[own].min())

    def cited(self, places: range) -> dict[Reading, str]:
        """The parts of an entry whose lemma is the archetype's reading, unless it is condemned."""
        verdicts = [verdict for place in places for verdict in self._verdicts.get(place, ())]
        return self.apparatus.cited(
            places, verdicts, lambda reading: self.chance_of(reading.witnesses[0], places)
        )

    def entry(self, places: range) -> str:
        return f"{locus_of(self.apparatus.spelt, places)} {' : '.join(self.cited(places).values())}"

    def name_of(self, copy: str) -> str:
        """In the stemma, from a siglum, a label or that name itself."""
        labels = {label: name for name, label in self.stemma.lost.items() if label}
        if copy in self.stemma.copies or copy in labels:
            return copy if copy in self.stemma.copies else labels[copy]
        raise StemmaError(
            f"The stemma has no copy called {copy}. "
            f"It has {listed([*labels, *self.stemma.witnesses], 60)}."
        )

    def copy(self, name: str, job: Job | None = None) -> CopyText:
        return next(self.copies([self.name_of(name)], job or Job()))

    def copies(self, names: Sequence[str], job: Job) -> Iterator[CopyText]:
        model, line = self.model, self.model.lineage
        priors = self.chances / model.wording_at_top, self._spelling_prior()
        wordings = model.wording.beliefs(names, job, priors[0] + 1e-30, blind=True)
        spellings = model.spelling.beliefs(names, job, priors[1] + 1e-30, blind=True)
        beliefs = zip(names, wordings, spellings, strict=True)
        for done, (name, wording, spelling) in enumerate(beliefs):
            job.step("Reconstructing lost text", done / len(names))
            if (row := int(line.rows[line.number[name]])) >= 0:
                yield self._witness(name, row, wording, spelling)
            elif name == line.top:
                yield self.archetype
            else:
                within = self._within(self.layers.readings.best(wording), spelling)
                yield self._text(self.stemma.label(name) or name, wording, within)

    def likeliest(self, job: Job) -> dict[str, tuple[Ints, Floats]]:
        """Each copy's slot among the readings at every place, and its chance."""
        model, readings = self.model, self.layers.readings
        prior, names = self.chances / model.wording_at_top + 1e-30, model.lineage.names
        found: dict[str, tuple[Ints, Floats]] = {}
        for name, chances in zip(names, model.wording.beliefs(names, job, prior), strict=True):
            best = readings.best(chances).astype(np.int32)
            found[name] = best, chances[best].astype(np.float32)
        return found

    def _spelling_prior(self) -> Floats:
        layers = self.layers
        within = self.model.spellings * self._allowed[1] + 1e-30
        within /= np.bincount(layers.reading_of, within)[layers.reading_of]
        within = np.where(
            layers.reading_of == self.best[layers.spellings.place], self._spellings, within
        )
        prior: Floats = self.chances[layers.reading_of] * within / self.model.spelling_at_top
        return prior

    def _judge(self, place: int, verdicts: Sequence[Verdict], trivial: bool) -> None:
        layers, (readings, forms) = self.layers, self._allowed
        right = [clean(verdict.reading) for verdict in verdicts if verdict.original]
        if slots := [slot for word in right for slot in layers.spelt(word, place)]:
            self._confine(place, slots)
            return
        if right:
            self.emended[place] = right[-1]
        wrong = [
            slot
            for verdict in verdicts
            if not verdict.original
            for slot in layers.spelt(clean(verdict.reading), place)
        ]
        if trivial:
            forms[wrong] = len(set(wrong)) == len(layers.spellings.at(place))
        elif set(layers.readings.at(place)) - set(layers.reading_of[wrong].tolist()):
            readings[layers.reading_of[wrong]] = False
        elif wrong:
            self.corrupt[place] = True

    def _confine(self, place: int, spellings: list[int]) -> None:
        layers = self.layers
        for allowed, layer, kept in (
            (self._allowed[0], layers.readings, layers.reading_of[spellings]),
            (self._allowed[1], layers.spellings, spellings),
        ):
            allowed[layer.bounds[place] : layer.bounds[place + 1]] = False
            allowed[kept] = True

    def _within(self, best: Ints, spellings: Floats) -> Floats:
        """The chances of the spellings of these readings."""
        forms = self.layers.spellings
        return forms.shares(spellings * (self.layers.reading_of == best[forms.place]))

    def _text(self, name: str, wording: Floats, spelling: Floats) -> CopyText:
        forms, lost = self.layers.spellings, self.layers.lost
        best = forms.best(spelling)
        certainty = 100 * wording[self.layers.reading_of[best]] * spelling[best] * ~lost
        return CopyText(name, tuple(forms.words[best]), certainty, np.zeros_like(lost), lost)

    def _witness(self, siglum: str, row: int, wording: Floats, spelling: Floats) -> CopyText:
        forms, spelt = self.layers.spellings, self.apparatus.spelt.comparable
        missing = ~spelt.attested[row]
        words = np.array([*spelt.words, ""], object)[np.maximum(spelt.cells[row], -1)]
        certainty, lost = np.full(len(words), 100.0), missing & self.layers.lost
        if missing.any():
            chances = restored(self.layers, row, spelling, wording)
            best = forms.best(chances)
            words[missing] = forms.words[best[missing]]
            certainty[missing] = (100 * chances[best] * ~lost)[missing]
            for place in np.flatnonzero(missing & (spelt.cells[row] != LACUNA)).tolist():
                words[place], certainty[place] = self._read(spelt, row, place, chances)
                lost[place] = False
        return CopyText(siglum, tuple(words), certainty, missing & ~lost, lost)

    def _read(self, spelt: Collation, row: int, place: int, chances: Floats) -> tuple[str, float]:
        """The likeliest of the readings that an uncertain cell may have."""
        options = sorted(spelt.uncertain[row, place]) or [""]
        odds = [chances[self.layers.spelt(word, place)].sum() + 0.01 for word in options]
        return options[int(np.argmax(odds))], 100 * max(odds) / sum(odds)

    def _passages(self, flagged: Flags) -> tuple[range, ...]:
        """The passages that hold these places. Those that overlap are one."""
        number = self.model.passages.number
        last = np.zeros(len(number), np.intp)
        last[number] = np.arange(len(number))
        found: list[range] = []
        for start in np.unique(number[flagged]).tolist():
            stop = int(last[start]) + 1
            if found and start < found[-1].stop:
                found[-1] = range(found[-1].start, max(found[-1].stop, stop))
            else:
                found.append(range(start, stop))
        return tuple(found)
