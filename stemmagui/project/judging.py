"""A source with the editor's judgements applied, in three stages.

Each stage remembers its last answers, so that an edit which leaves the judgements alone hands
the window the very objects it already has.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

import numpy as np

from stemmagui.model.collation import Collation
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import Source
from stemmagui.project.collation_editor import CollationEditor
from stemmagui.project.judgements import Decision, Judgements, Kind

_NO_ROOM = "There is no empty cell on that side to shift the words into."
_MENDING: dict[Kind, str] = {
    "lacuna": "The selection holds no omission to re-mark as a lacuna.",
    "omission": "The selection holds no lacuna to re-mark as an omission.",
    "left": _NO_ROOM,
    "right": _NO_ROOM,
    "join": "The selection holds no words to join.",
    "split": "The witness cannot be split here: it must have text before and after the place, "
    "and the sigla of its parts must be free.",
}
"""The decisions that change what the editor sees, and what to say when one would do nothing."""


def mended(source: Source, judgements: Judgements) -> Source:
    """Layers added, gaps re-marked, cells moved and witnesses split; nobody is left out."""
    mending = tuple(decision for decision in judgements.decisions if decision.kind in _MENDING)
    return _mended(source, judgements.layers, mending)


def displayed(source: Source, judgements: Judgements) -> Source:
    return _without(mended(source, judgements), judgements.excluded_witnesses)


def judged(source: Source, judgements: Judgements) -> Source:
    return _weighed(displayed(source, judgements), tuple(_weighing(judgements.decisions)))


def check_effect(collation: Collation, decision: Decision) -> None:
    """Refuse a mending that would do nothing, or a split that would leave one part empty."""
    if decision.kind not in _MENDING:
        return
    if decision.witnesses and decision.kind != "split":
        collation = collation.select([collation.witnesses.index(w) for w in decision.witnesses])
    table = CollationEditor(collation)
    table.carry_out(decision)
    after = table.collation()
    parts = [row for row, siglum in enumerate(after.witnesses) if siglum in decision.parts]
    if np.array_equal(after.cells, collation.cells) or not after.coverage[parts].all():
        raise StemmaError(_MENDING[decision.kind])


@lru_cache(maxsize=2)
def _mended(source: Source, layers: frozenset[str], decisions: tuple[Decision, ...]) -> Source:
    if source.collation is None or not (layers or decisions):
        return source
    table = CollationEditor(source.collation)
    if layers and (others := source.other_layers):
        table.add(others.select([w for w, name in enumerate(others.witnesses) if name in layers]))
    for decision in decisions:
        table.carry_out(decision)
    return replace(source, collation=table.collation())


@lru_cache(maxsize=2)
def _without(source: Source, excluded: frozenset[str]) -> Source:
    rows = [row for row, siglum in enumerate(source.witnesses) if siglum not in excluded]
    if len(rows) == len(source.witnesses):
        return source
    return replace(
        source,
        collation=source.collation and source.collation.select(rows),
        distances=source.distances and source.distances.select(rows),
    )


def _weighing(decisions: tuple[Decision, ...]) -> Iterator[Decision]:
    """The decisions on what counts as evidence, in terms of the witnesses as finally split."""
    for position, decision in enumerate(decisions):
        if decision.kind in _MENDING:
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


@lru_cache(maxsize=2)
def _weighed(source: Source, decisions: tuple[Decision, ...]) -> Source:
    if source.collation is None or not decisions:
        return source
    table = CollationEditor(source.collation)
    for decision in decisions:
        table.carry_out(decision)
    return replace(source, collation=table.collation())
