"""A source with the editor's judgements applied, in three stages.

Each collation keeps the one last derived from it, so an edit that leaves a stage alone hands the
window the very collation that it already has.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from stemmagui.model.collation import Collation, clean
from stemmagui.model.derived import derived
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import Source
from stemmagui.model.verdicts import Relation, Verdict
from stemmagui.project.collation_editor import CollationEditor
from stemmagui.project.judgements import Decision, DecisionKind, Judgements

_NO_ROOM = "There is no empty cell on that side to shift the words into."
_MENDING: dict[DecisionKind, str] = {
    "lacuna": "The selection holds no omission to re-mark as a lacuna.",
    "omission": "The selection holds no lacuna to re-mark as an omission.",
    "left": _NO_ROOM,
    "right": _NO_ROOM,
    "join": "The selection holds no words to join.",
    "divide": "The cell cannot be split so: the next one must be empty, or a place be added.",
    "correct": "That is what the cell reads already.",
    "split": "The witness cannot be split here: it must have text before and after the place, "
    "and the sigla of its parts must be free.",
}
"""The decisions that change what the editor sees, and what to say when one would do nothing."""


class _Weighed(NamedTuple):
    collation: Collation
    edition: Collation | None
    equated: Mapping[int, Mapping[str, str]]


def mended(source: Source, judgements: Judgements, edition: Collation | None) -> Source:
    """Layers added, cells mended and witnesses split; nobody is left out.

    The file's relations and verdicts are at the file's places, and so stay behind.
    """
    collation, decisions = source.collation, _mending(judgements)
    if collation and (judgements.layers or decisions):
        layers = source.other_layers, judgements.layers
        collation, edition = derived(collation, _mended, *layers, edition, decisions)
    catalogue = source.catalogue
    for split in decisions:
        if split.parts and (record := catalogue.get(split.witnesses[0])):
            catalogue = {**dict.fromkeys(split.parts, record), **catalogue}
    return _with(
        source, collation=collation, edition=edition, catalogue=catalogue, relations=(), verdicts=()
    )


def displayed(mended: Source, excluded: frozenset[str]) -> Source:
    rows = [row for row, siglum in enumerate(mended.witnesses) if siglum not in excluded]
    if len(rows) == len(mended.witnesses):
        return mended
    collation, distances = (
        held and derived(held, type(held).select, rows)
        for held in (mended.collation, mended.distances)
    )
    return _with(mended, collation=collation, distances=distances)


def judged(
    displayed: Source,
    judgements: Judgements,
    relations: tuple[Relation, ...],
    verdicts: tuple[Verdict, ...],
) -> Source:
    """The verdicts too are put in the words of the judged collation."""
    decisions = tuple(_weighing(judgements.decisions))
    if displayed.collation:
        decisions += judgements.outside_passage(displayed.collation.places)
    if displayed.collation is None or not (decisions or relations):
        return _with(displayed, verdicts=verdicts)
    weighed = derived(displayed.collation, _weighed, displayed.edition, relations, decisions)
    void = _void_places(decisions)
    verdicts = _restated([v for v in verdicts if v.place not in void], weighed.equated)
    return _with(displayed, collation=weighed.collation, edition=weighed.edition, verdicts=verdicts)


def trivial_places(judgements: Judgements) -> set[int]:
    """Where the editor holds all the variants to be spellings of one reading."""
    return _void_places(d for d in _weighing(judgements.decisions) if d.kind == "trivial")


def _void_places(decisions: Iterable[Decision]) -> set[int]:
    return {
        place
        for decision in decisions
        if decision.kind in ("trivial", "exclude") and not decision.witnesses
        for place in decision.places
    }


def check_effect(collation: Collation, decision: Decision) -> None:
    """Refuse a mending that would do nothing, or a split that would leave one part empty."""
    if decision.kind not in _MENDING or decision.adds_place:
        return
    if decision.witnesses and decision.kind != "split":
        collation = collation.select([collation.witnesses.index(w) for w in decision.witnesses])
    table = CollationEditor(collation, None, None)
    table.carry_out(decision)
    after = table.collation()
    parts = [row for row, siglum in enumerate(after.witnesses) if siglum in decision.parts]
    if np.array_equal(after.cells, collation.cells) or (parts and not after.coverage[parts].all()):
        raise StemmaError(_MENDING[decision.kind])


def _with(source: Source, **parts: Any) -> Source:
    """The source itself if it has these already."""
    same = all(getattr(source, name) is part for name, part in parts.items())
    return source if same else replace(source, **parts)


def _mending(judgements: Judgements) -> tuple[Decision, ...]:
    """Each at the places as they were numbered when it was taken."""
    later, taken = judgements.added_places, []
    for decision in judgements.decisions:
        if decision.adds_place:
            later.remove(decision.stop - 1)
        if decision.kind in _MENDING:
            taken.append(decision.without_places(later))
    return tuple(taken)


def _mended(
    collation: Collation,
    others: Collation | None,
    layers: frozenset[str],
    edition: Collation | None,
    decisions: tuple[Decision, ...],
) -> tuple[Collation, Collation | None]:
    rows = [row for row, name in enumerate(others.witnesses if others else ()) if name in layers]
    table = CollationEditor(collation, others.select(rows) if others and rows else None, edition)
    for decision in decisions:
        table.carry_out(decision)
    return table.collation(), table.edition()


def _weighing(decisions: tuple[Decision, ...]) -> Iterator[Decision]:
    """The decisions on what counts as evidence, in terms of the witnesses as finally split."""
    for position, decision in enumerate(decisions):
        if decision.kind in _MENDING or decision.kind == "passage":
            continue
        witnesses = decision.witnesses
        for later in decisions[position:]:
            if later.parts and later.witnesses[0] in witnesses:
                witnesses += later.parts
        if decision.kind != "trivial":
            yield replace(decision, witnesses=witnesses)
            continue
        # Levelling cannot be taken back, so it passes over what is later found significant.
        spared = {p for d in decisions[position:] if d.kind == "significant" for p in d.places}
        for is_spared, run in groupby(decision.places, spared.__contains__):
            if not is_spared and (places := list(run)):
                yield Decision("trivial", places[0], places[-1] + 1)


def _weighed(
    collation: Collation,
    edition: Collation | None,
    relations: tuple[Relation, ...],
    decisions: tuple[Decision, ...],
) -> _Weighed:
    table = CollationEditor(collation, None, edition)
    for relation in relations:
        table.equate(relation.place, [clean(reading) for reading in relation.readings])
    for decision in decisions:
        table.carry_out(decision)
    return _Weighed(table.collation(), table.edition(), dict(table.equated))


def _restated(
    verdicts: list[Verdict], equated: Mapping[int, Mapping[str, str]]
) -> tuple[Verdict, ...]:
    """One on each reading. A spelling derived from the original one does not make it an error."""
    found: dict[tuple[int, str], bool] = {}
    for verdict in verdicts:
        reading = equated.get(verdict.place, {}).get(verdict.reading, verdict.reading)
        key = verdict.place, reading
        found[key] = verdict.original or found.get(key, False)
    return tuple(Verdict(*key, original) for key, original in found.items())
