"""What the file's own editor has judged. It is followed, unless its kind is switched off."""

from collections import Counter
from dataclasses import replace
from typing import TypeVar

import numpy as np

from stemmagui.model.source import Source
from stemmagui.model.verdicts import Relation, Verdict
from stemmagui.model.wording import counted
from stemmagui.project.judgements import Judgements

VERDICTS, EDITION = "verdicts", "edition"
"""The kinds besides those of relations, which go by the file's own words."""

Placed = TypeVar("Placed", Relation, Verdict)


def file_judgements(source: Source) -> dict[str, str]:
    """Each kind that the source has, with a clause that says what following it means."""
    places = Counter(kind for kind, _ in {(found.kind, found.place) for found in source.relations})
    kinds = {
        kind: f"the readings that the file relates as “{kind}” are the same, at "
        + counted(count, "place")
        for kind, count in sorted(places.items())
    }
    if count := len({verdict.place for verdict in source.verdicts}):
        kinds[VERDICTS] = f"the file’s verdicts on readings hold, at {counted(count, 'place')}"
    if source.edition:
        kinds[EDITION] = f"the file’s “{source.edition.witnesses[0]}” is the editor’s text"
    return kinds


def relations_in_force(source: Source, judgements: Judgements) -> tuple[Relation, ...]:
    """The editor overrules them by calling a place significant."""
    significant = {p for d in judgements.decisions if d.kind == "significant" for p in d.places}
    followed = [found for found in source.relations if found.kind not in judgements.switched_off]
    return tuple(r for r in _renumbered(followed, judgements) if r.place not in significant)


def verdicts_in_force(
    source: Source, judgements: Judgements, own: tuple[Verdict, ...]
) -> tuple[Verdict, ...]:
    """The file's and then the editor's `own`, which overrule them."""
    if not source.verdicts or VERDICTS in judgements.switched_off:
        return own
    # In joined cells the same words are another reading, of which the file says nothing.
    closed = {p for d in judgements.decisions if d.kind == "join" for p in d.places}
    closed.update(verdict.place for verdict in own if verdict.original)
    overruled = {(verdict.place, verdict.reading) for verdict in own}
    kept = (
        verdict
        for verdict in _renumbered(list(source.verdicts), judgements)
        if verdict.place not in closed and (verdict.place, verdict.reading) not in overruled
    )
    return (*kept, *own)


def _renumbered(found: list[Placed], judgements: Judgements) -> list[Placed]:
    """From the file's places to the project's."""
    if not (found and (added := judgements.added_places)):
        return found
    size = max(added[-1], *(each.place for each in found)) + len(added) + 1
    places = np.delete(np.arange(size), added).tolist()
    return [replace(each, place=places[each.place]) for each in found]
