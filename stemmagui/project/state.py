"""All that the editor has brought and decided, as one frozen value."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from stemmagui.analysis.excerpting import excerpt
from stemmagui.analysis.network import NetworkSettings
from stemmagui.analysis.recipe import Recipe
from stemmagui.figures.network.style import NetworkStyle
from stemmagui.figures.style import FigureStyle
from stemmagui.model.arrays import Ints
from stemmagui.model.catalogue import Cataloguing
from stemmagui.model.choices import TextChoice
from stemmagui.model.collation import Collation
from stemmagui.model.root_choice import RootChoice
from stemmagui.model.source import Source
from stemmagui.model.stemma import Link, Stemma
from stemmagui.model.verdicts import Verdict
from stemmagui.project import judging
from stemmagui.project.file_judgements import EDITION, relations_in_force, verdicts_in_force
from stemmagui.project.judgements import Decision, Judgements
from stemmagui.typesetting.style import ApparatusStyle

GONE = -1
"""The new number of a place that is no more."""


@dataclass(frozen=True)
class Hypothesis:
    name: str
    stemma: Stemma


@dataclass(frozen=True)
class Project:
    """An edit makes a new project, which shares whatever did not change with the old."""

    source: Source
    recipe: Recipe = field(default_factory=Recipe)
    judgements: Judgements = field(default_factory=Judgements)
    reference: Stemma | None = None
    reference_name: str = ""
    hypotheses: tuple[Hypothesis, ...] = ()
    draft: Stemma | None = None
    """The stemma being edited by hand."""
    style: FigureStyle = field(default_factory=FigureStyle)
    top: RootChoice | None = None
    verdicts: tuple[Verdict, ...] = ()
    """Which readings the editor holds to be errors, and which original."""
    cataloguing: Cataloguing = field(default_factory=Cataloguing)
    edition: Collation | None = None
    """A text that the editor brought, at the source's places. It stands in for the source's own."""
    network: NetworkSettings = field(default_factory=NetworkSettings)
    network_style: NetworkStyle = field(default_factory=NetworkStyle)
    choices: tuple[TextChoice, ...] = ()
    """What the editor has put in the text of the edition, in the order of the places."""
    eliminated: frozenset[str] = frozenset()
    """The descripti that the apparatus passes over. They stay in the stemma."""
    apparatus_style: ApparatusStyle = field(default_factory=ApparatusStyle)

    @property
    def places(self) -> int:
        """Those of the source, and those added by splitting cells."""
        collation = self.source.collation
        return collation.places + len(self.judgements.added_places) if collation else 0

    @property
    def passage(self) -> range:
        """The places that are analysed. `judged` keeps the others too, as lacunae."""
        return self.judgements.passage or range(self.places)

    @property
    def reference_title(self) -> str:
        return f"Reference: {self.reference_name}" if self.reference_name else "Reference"

    def mended(self) -> Source:
        """Every witness, excluded or not, with layers added, cells mended and splits made."""
        own = None if EDITION in self.judgements.switched_off else self.source.edition
        return judging.mended(self.source, self.judgements, self.edition or own)

    def displayed(self) -> Source:
        """The witnesses and places of `judged`, with the scribes' words still to be seen."""
        return judging.displayed(self.mended(), self.judgements.excluded_witnesses)

    def excerpt(self) -> Source:
        """`displayed`, cut to the passage."""
        return excerpt(self.displayed(), self.passage)

    def judged(self) -> Source:
        """What the methods are given. It depends on `judged_from` alone."""
        relations = relations_in_force(self.source, self.judgements)
        source = judging.judged(self.displayed(), self.judgements, relations, self.all_verdicts())
        return replace(source, archetype=self.archetype) if self.archetype else source

    @property
    def judged_from(self) -> tuple[object, ...]:
        return self.source, self.judgements, self.edition, self.verdicts, self.archetype

    @property
    def archetype(self) -> RootChoice | None:
        return self.top if self.top and self.top.archetype else None

    def all_verdicts(self) -> tuple[Verdict, ...]:
        """The file's that are in force and the editor's own, on the readings as displayed."""
        return verdicts_in_force(self.source, self.judgements, self.verdicts)

    def shown(self, inferred: Stemma | None) -> Stemma | None:
        """The draft if there is one, or else the inferred stemma hung from the chosen top."""
        if self.draft:
            return self.draft
        return self.top.hang(inferred) if self.top and inferred else inferred

    def drawn(self, inferred: Stemma | None) -> Stemma | None:
        """`shown`, without the branches that the style collapses: what is scored and exported."""
        stemma, least = self.shown(inferred), self.style.least_support
        return stemma.collapsed(least) if stemma and least else stemma

    def with_top(self, stemma: Stemma, copy: str, archetype: bool, on_branch: bool = False) -> Self:
        """Hang the shown `stemma` from a copy or, `on_branch`, from a new one just above it."""
        draft = self.draft and replace(self.draft.rooted_at(copy, on_branch), rooted=archetype)
        if self.draft and draft and self.top and self.top.on_branch:
            # The lost copy that was put in to be the top has no other purpose.
            draft = draft.without_branches(
                old
                for old in self.draft.tops
                if not draft.label(old) and len(draft.children[old]) == 1
            )
        return replace(self, top=RootChoice.at(stemma, copy, archetype, on_branch), draft=draft)

    def without_top(self) -> Self:
        """The orientation is provisional again."""
        return replace(self, top=None, draft=self.draft and replace(self.draft, rooted=False))

    def with_draft(self, draft: Stemma | None, inferred: Stemma | None) -> Self:
        """Turn to another draft, or none. The old is kept, unless it is to be had elsewhere."""
        turned = replace(self, draft=draft)
        elsewhere = [draft, self.reference, replace(self, draft=None).shown(inferred)]
        elsewhere += (hypothesis.stemma for hypothesis in self.hypotheses)
        elsewhere.append(inferred and replace(inferred, rooted=False))
        if self.draft and self.draft not in elsewhere:
            return turned.with_hypothesis("Edited stemma", self.draft)
        return turned

    def with_excluded(self, witnesses: Iterable[str]) -> Self:
        """These witnesses, and no others, are left out."""
        judgements = replace(self.judgements, excluded_witnesses=frozenset(witnesses))
        return replace(self, judgements=judgements)

    def with_passage(self, places: range) -> Self:
        """These places, and no others, are analysed."""
        part = places if len(places) < self.places else None
        return replace(self, judgements=self.judgements.with_passage(part))

    def with_layers(self, layers: Iterable[str]) -> Self:
        """These of the source's other layers, and no others, count as witnesses."""
        return replace(self, judgements=replace(self.judgements, layers=frozenset(layers)))

    def with_switched_off(self, kinds: Iterable[str]) -> Self:
        """These kinds of the file's own judgements, and no others, are not followed."""
        return replace(self, judgements=replace(self.judgements, switched_off=frozenset(kinds)))

    def with_decision(self, decision: Decision) -> Self:
        """Raises StemmaError, with the reason, for a mending that cannot be carried out."""
        if collation := self.mended().collation:
            judging.check_effect(collation, decision)
        project = replace(self, verdicts=_unless_merged(self.verdicts, decision))
        if decision.adds_place:
            project = self.renumbered(np.delete(np.arange(self.places + 1), decision.stop - 1))
        return replace(project, judgements=self.judgements.with_decision(decision))

    def without_decisions(self, positions: Iterable[int]) -> Self:
        judgements, removed = self.judgements.without(positions)
        kept = ~np.isin(np.arange(self.places), removed)
        project = self.renumbered(np.where(kept, kept.cumsum() - 1, GONE)) if removed else self
        return replace(project, judgements=judgements)

    def renumbered(self, moved: Ints) -> Self:
        """With the verdicts, choices and stretches of contamination at each place's new number."""
        verdicts = (replace(verdict, place=int(moved[verdict.place])) for verdict in self.verdicts)
        return replace(
            self,
            verdicts=tuple(verdict for verdict in verdicts if verdict.place != GONE),
            choices=tuple(filter(None, (renumbered(choice, moved) for choice in self.choices))),
            draft=self.draft and _restretched(self.draft, moved),
            hypotheses=tuple(
                replace(held, stemma=_restretched(held.stemma, moved)) for held in self.hypotheses
            ),
        )

    def with_verdict(self, verdict: Verdict) -> Self:
        """It overrules a verdict on the same reading, and a choice; a place has one original."""
        kept = (
            old
            for old in self.verdicts
            if old.place != verdict.place
            or not (old.reading == verdict.reading or (old.original and verdict.original))
        )
        choices = tuple(choice for choice in self.choices if not choice.defies(verdict))
        return replace(self, verdicts=(*kept, verdict), choices=choices)

    def with_choice(self, choice: TextChoice) -> Self:
        kept = [rest for old in self.choices for rest in old.left_by(choice)]
        return replace(self, choices=tuple(sorted([*kept, choice], key=lambda c: c.start)))

    def with_hypothesis(self, name: str, stemma: Stemma) -> Self:
        """Kept under this name or, if it is taken, under the name and a number."""
        return replace(
            self, hypotheses=(*self.hypotheses, Hypothesis(self.free_name(name), stemma))
        )

    def free_name(self, name: str) -> str:
        taken = {hypothesis.name for hypothesis in self.hypotheses}
        choices = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
        return next(choice for choice in choices if choice not in taken)


def renumbered(choice: TextChoice, moved: Ints) -> TextChoice | None:
    """None if it has lost a place, or gained one for which it names no reading."""
    now = moved[choice.start : choice.stop].tolist()
    if GONE in now or (choice.readings and now[-1] - now[0] >= len(now)):
        return None
    return replace(choice, start=now[0], stop=now[-1] + 1)


def _unless_merged(verdicts: tuple[Verdict, ...], decision: Decision) -> tuple[Verdict, ...]:
    """An error that is declared the same as a sound reading is none, and must not condemn it."""
    if decision.kind != "same":
        return verdicts
    merged = [v for v in verdicts if v.place == decision.start and v.reading in decision.readings]
    errors = [verdict for verdict in merged if not verdict.original]
    if {verdict.reading for verdict in errors} >= set(decision.readings):
        return verdicts
    return tuple(verdict for verdict in verdicts if verdict not in errors)


def _restretched(stemma: Stemma, moved: Ints) -> Stemma:
    def carried(link: Link) -> Link:
        found = (moved[a:b][moved[a:b] != GONE].tolist() for a, b in link.stretches)
        return replace(link, stretches=tuple((now[0], now[-1] + 1) for now in found if now))

    return replace(stemma, contamination=tuple(map(carried, stemma.contamination)))
