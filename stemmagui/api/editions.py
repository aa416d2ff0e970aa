"""The text of one copy, ready to be read with its apparatus or written as a file of any kind."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from stemmagui.analysis.result import Result
from stemmagui.api.recensions import recension_of
from stemmagui.model.choices import TextChoice
from stemmagui.model.errors import Notice
from stemmagui.model.sigla import listed
from stemmagui.project.state import Project
from stemmagui.recension.texts import CopyText, Recension
from stemmagui.recension.wording import edited, running_text
from stemmagui.runtime.job import Job
from stemmagui.typesetting.established import EstablishedText
from stemmagui.typesetting.style import FULL, ApparatusStyle


@dataclass(frozen=True, eq=False)
class Edition:
    """Its `readings`, `certainty`, `restored` and `text` are those of the project's passage."""

    project: Project
    recension: Recension
    copy: CopyText

    @property
    def of_archetype(self) -> bool:
        return self.copy is self.recension.archetype

    @property
    def readings(self) -> tuple[str, ...]:
        """One for each place, "" for no word; the archetype's have the editor's conjectures."""
        return self._printed.readings[self._cut]

    @property
    def certainty(self) -> tuple[float, ...]:
        """A percentage for each place."""
        return tuple(self._printed.certainty[self._cut].tolist())

    @property
    def restored(self) -> tuple[bool, ...]:
        """Where a witness is lost, and the reading is what it probably had."""
        return tuple(self.copy.restored[self._cut].tolist())

    @property
    def undecided(self) -> tuple[range, ...]:
        """The passages that neither the stemma nor the editor has decided, as indexes of these."""
        start, stop = self._cut.start, self._cut.stop
        found = self.recension.undecided if self.of_archetype else ()
        return tuple(
            range(p.start - start, p.stop - start) for p in found if start <= p.start < stop
        )

    @property
    def text(self) -> str:
        """With †cruces†, ⟨restored words⟩ and […] where nothing survives."""
        return running_text(self.recension, self.copy, self.project.passage)

    @property
    def notices(self) -> Iterator[Notice]:
        recension, held = self.recension, self.recension.apparatus.compared.witnesses
        if recension.model.averaged:
            yield Notice("The root is uncertain, so the text weighs every likely root.")
        if lapsed := set(map(recension.apparatus.spelt.locus, recension.lapsed)):
            yield Notice(f"No witness now has the reading that you chose at {listed(lapsed)}.")
        if absent := set(held).difference(recension.stemma.witnesses):
            yield Notice(f"Not in the stemma, and so without a say in the text: {listed(absent)}.")

    @cached_property
    def established(self) -> EstablishedText:
        project, recension = self.project, self.recension
        source, stemma, readings = project.source, recension.stemma, list(self.copy.readings)
        if self.of_archetype:
            for place, words in recension.emended.items():
                readings[place] = words
        return EstablishedText(
            recension.apparatus,
            readings,
            (*recension.choices, *_cruces(recension)) if self.of_archetype else (),
            recension.undecided if self.of_archetype else (),
            source.other_layers,
            {siglum.name: siglum.of for siglum in source.chosen.sigla or () if siglum.of},
            project.displayed().catalogue,
            {label: stemma.groups[name] for name, label in stemma.lost.items() if label},
            project.eliminated,
            project.passage,
            self.copy.restored if self.copy.restored.any() else None,
            source.name if self.of_archetype else f"{source.name}: {self.copy.name}",
        )

    def file(self, suffix: str, job: Job, style: ApparatusStyle | None = None) -> bytes:
        """Without a `style`, TEI leaves no variant out, and the others follow the project's."""
        from stemmagui.typesetting.writing import edition_bytes  # slow to import

        usual = FULL if suffix.lower() == ".xml" else self.project.apparatus_style
        return edition_bytes(self.established, style or usual, suffix, job)

    @property
    def _cut(self) -> slice:
        return slice(self.project.passage.start, self.project.passage.stop)

    @cached_property
    def _printed(self) -> CopyText:
        return edited(self.recension) if self.of_archetype else self.copy


def edition_of(project: Project, result: Result | None, copy: str, job: Job) -> Edition:
    """Of the archetype, unless a `copy` is named."""
    recension = recension_of(project, result, job)
    return Edition(project, recension, recension.copy(copy, job) if copy else recension.archetype)


def _cruces(recension: Recension) -> Iterator[TextChoice]:
    """What is condemned in every witness, and not yet mended, is not printed as sound."""
    places = np.flatnonzero(recension.corrupt & ~recension.chosen).tolist()
    unmended = enumerate(place for place in places if place not in recension.emended)
    for _, run in groupby(unmended, lambda pair: pair[1] - pair[0]):
        together = [place for _, place in run]
        yield TextChoice(together[0], together[-1] + 1, "crux")
