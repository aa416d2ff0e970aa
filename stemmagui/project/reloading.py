"""Carries the editor's decisions over to a source that has changed since they were taken."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
from rapidfuzz.distance import Levenshtein

from stemmagui.model.arrays import Ints
from stemmagui.model.collation import Collation, Gap, clean
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import natural_key
from stemmagui.model.source import Source
from stemmagui.project.judgements import MOVES, Decision, Judgements
from stemmagui.project.state import GONE, Project, renumbered
from stemmagui.runtime.job import Job

_NO_PLACE = "its places are no longer in the file as they were"
_NO_READING = "no witness has that reading there now"
_CHANGED = "these cells have changed in the file"
_NO_WITNESS = "the witness is no longer in the file"


def reloaded(project: Project, source: Source, job: Job | None = None) -> tuple[Project, list[str]]:
    """The project on the new source, and a line on each decision that no longer applies.

    Places are found again by their words, so rows may have been added and removed.
    """
    old, new = _with_layers(project.source), _with_layers(source)
    old, new, moved = _with_added_places(project.judgements, old, new, _new_places(old, new))
    judgements, dropped = _judgements(project.judgements, old, new, moved, source)
    fresh = replace(project.renumbered(moved), source=source, judgements=judgements)
    if project.edition:
        try:
            edition = _realigned(project.edition, project.source, source, job or Job())
        except StemmaError as error:
            edition = None
            dropped.append(f"the editor’s text is “{project.edition.witnesses[0]}”: {error}")
        fresh = replace(fresh, edition=edition)
    mended, verdicts = fresh.mended().collation or new, []
    for verdict in project.verdicts:
        place = int(moved[verdict.place])
        if place != GONE and verdict.reading in _spellings(mended, place):
            verdicts.append(replace(verdict, place=place))
        else:
            dropped.append(
                f"{verdict.describe(old)}: {_NO_PLACE if place == GONE else _NO_READING}"
            )
    choices = []
    for choice in project.choices:
        if not (now := renumbered(choice, moved)):
            dropped.append(f"{choice.describe(old)}: {_NO_PLACE}")
        elif all(word in _spellings(mended, at) for at, word in enumerate(now.readings, now.start)):
            choices.append(now)
        else:
            dropped.append(f"{choice.describe(old)}: {_NO_READING}")
    eliminated = project.eliminated.intersection(mended.witnesses)
    for siglum in sorted(project.eliminated - eliminated, key=natural_key):
        dropped.append(f"{siglum} is eliminated from the apparatus: {_NO_WITNESS}")
    fresh = replace(fresh, verdicts=tuple(verdicts), choices=tuple(choices), eliminated=eliminated)
    return fresh, dropped


def _realigned(edition: Collation, old: Source, new: Source, job: Job) -> Collation:
    if new.collation is None:
        raise StemmaError("the file now holds distances alone")
    if old.collation and old.collation.checksum == new.collation.checksum:
        return edition
    from stemmagui.alignment.edition import align_edition  # it imports numba

    cells = (edition.cell(0, place) for place in range(edition.places))
    runs = groupby((cell for cell in cells if cell is not Gap.OMISSION), lambda c: c is Gap.LACUNA)
    text = " ".join("[...]" if lost else " ".join(map(str, words)) for lost, words in runs)
    return align_edition(new.collation, text, job, edition.witnesses[0])


def _judgements(
    taken: Judgements, old: Collation, new: Collation, moved: Ints, source: Source
) -> tuple[Judgements, list[str]]:
    layers = taken.layers.intersection(new.witnesses).difference(source.witnesses)
    sigla, kept, dropped = {*source.witnesses, *layers}, [], []
    for decision in taken.decisions:
        outcome = _carried(decision, old, new, moved, sigla)
        if isinstance(outcome, str):
            dropped.append(f"{decision.describe(old)}: {outcome}")
            continue
        kept.append(outcome)
        sigla.update(outcome.parts)
        if gone := tuple(w for w in decision.witnesses if w not in outcome.witnesses):
            dropped.append(f"{replace(decision, witnesses=gone).describe(old)}: {_NO_WITNESS}")
    for names, what in (
        (taken.layers - layers, "counts as a witness"),
        (taken.excluded_witnesses - sigla, "is left out"),
    ):
        dropped += [f"{name} {what}: {_NO_WITNESS}" for name in sorted(names, key=natural_key)]
    excluded = taken.excluded_witnesses & sigla
    return Judgements(excluded, layers, tuple(kept), taken.switched_off), dropped


def _with_layers(source: Source) -> Collation:
    """Empty if the source holds distances alone."""
    layers = source.other_layers.witnesses if source.other_layers else ()
    return Project(source).with_layers(layers).mended().collation or Collation.from_texts([], [])


def _with_added_places(
    taken: Judgements, old: Collation, new: Collation, moved: Ints
) -> tuple[Collation, Collation, Ints]:
    """The same three, counting the places that split cells have added and will add again.

    Here such a place repeats the one of the file that it was split from.
    """
    if not (added := taken.added_places):
        return old, new, moved
    is_added = np.isin(np.arange(old.places + len(added)), added)
    origins = np.cumsum(~is_added) - 1
    found = moved[origins]
    for split in (decision for decision in taken.decisions if decision.adds_place):
        was, now = int(origins[split.start]), int(found[split.start])
        if now == GONE or not _still_cut(split, old, was, new, now):
            found[split.stop - 1] = GONE
    kept = found != GONE
    repeated = np.sort(np.append(np.arange(new.places), found[kept & is_added]))
    widened = np.where(kept, found + np.cumsum(kept & is_added), GONE)
    return _repeating(old, origins), _repeating(new, repeated), widened


def _repeating(collation: Collation, places: Ints) -> Collation:
    loci = tuple(map(collation.locus, places.tolist()))
    return replace(collation.at_places(places), loci=loci)


def _new_places(old: Collation, new: Collation) -> Ints:
    """The new number of each old place. It is the same if a witness still has its word there."""
    moved = np.full(old.places, GONE)
    shared = sorted(set(old.witnesses).intersection(new.witnesses))
    if not (shared and new.places):
        return moved
    numbers: dict[str, int] = {}

    def columns(collation: Collation) -> Ints:
        codes = [numbers.setdefault(clean(word), len(numbers)) for word in collation.words]
        rows = collation.cells[[collation.witnesses.index(siglum) for siglum in shared]]
        return np.take(np.array([*codes, -1, -1, -1], np.int32), rows.T)

    before, after = columns(old), columns(new)
    for step in Levenshtein.opcodes(_usual_words(before), _usual_words(after)):
        was, now = before[step.src_start : step.src_end], after[step.dest_start : step.dest_end]
        places = np.arange(step.dest_start, step.dest_end)
        if step.tag == "equal":
            moved[step.src_start : step.src_end] = places
        elif step.tag == "replace":
            alike = ((was == now) & (was >= 0)).any(axis=1)
            moved[step.src_start : step.src_end] = np.where(alike, places, GONE)
    # A place found again without either neighbour is just a common word met by chance,
    # unless the witnesses vary there exactly as they did.
    found = np.pad(moved != GONE, 1, constant_values=old.places == 1)
    unchanged = (before == after[moved]).all(axis=1) & (before != before[:, :1]).any(axis=1)
    return np.where(found[:-2] | found[2:] | unchanged, moved, GONE)


def _usual_words(columns: Ints) -> Sequence[int]:
    """The median word of each place, which is the majority's if it has one; 0 if none has any."""
    ranked = np.sort(columns, axis=1)
    middle = columns.shape[1] - 1 - (columns >= 0).sum(axis=1) // 2
    usual: list[int] = (ranked[np.arange(len(ranked)), middle] + 1).tolist()
    return usual


def _carried(
    decision: Decision, old: Collation, new: Collation, moved: Ints, sigla: set[str]
) -> Decision | str:
    """The decision at its new places, or why it no longer applies."""
    witnesses = tuple(siglum for siglum in decision.witnesses if siglum in sigla)
    if decision.witnesses and not witnesses:
        return _NO_WITNESS
    places = moved[decision.start : decision.stop]
    if decision.cuts:
        first, last = int(places[0]), int(places[-1])
        if first != GONE and not _still_cut(decision, old, decision.start, new, first):
            return _CHANGED
        if GONE in (first, last) or last - first >= len(places):
            return _NO_PLACE
        return replace(decision, start=first, stop=last + 1)
    if len(found := places[places != GONE]) * 2 <= len(places):
        return _NO_PLACE
    carried = replace(decision, start=int(found[0]), stop=int(found[-1]) + 1, witnesses=witnesses)
    if decision.kind in MOVES and _cells(old, decision, 1) != _cells(new, carried, 1):
        return _CHANGED
    if decision.kind == "correct" and _cells(old, decision, 0) != _cells(new, carried, 0):
        return _CHANGED
    if decision.kind in ("trivial", "significant") and len(carried.places) > len(found):
        return _NO_PLACE
    if decision.kind == "same":
        was = _spellings(old, decision.start).intersection(decision.readings)
        if len(_spellings(new, carried.start).intersection(decision.readings)) < min(len(was), 2):
            return _NO_READING
    return carried


def _still_cut(decision: Decision, old: Collation, was: int, new: Collation, now: int) -> bool:
    """Unless the readings that it divided in the old file are gone from the new."""
    before, after = (
        any(map(decision.cut_of, _spellings(collation, place)))
        for collation, place in ((old, was), (new, now))
    )
    return after or not before


def _cells(collation: Collation, decision: Decision, reach: int) -> dict[str, list[object]]:
    """What a decision takes hold of, with so many cells on either side."""
    places = range(max(decision.start - reach, 0), min(decision.stop + reach, collation.places))
    manuscripts = {name for siglum in decision.witnesses for name in (siglum, siglum.split("/")[0])}
    return {
        siglum: [collation.cell(row, place) for place in places]
        for row, siglum in enumerate(collation.witnesses)
        if siglum in manuscripts or not manuscripts
    }


def _spellings(collation: Collation, place: int) -> set[str]:
    cells = (collation.cell(row, place) for row in range(len(collation.witnesses)))
    return {
        clean(c) if isinstance(c, str) else ""
        for c in cells
        if isinstance(c, str) or c is Gap.OMISSION
    }
