"""Every editorial choice in a project, in words, with the means to withdraw it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from stemmagui.model.sigla import natural_key
from stemmagui.project.state import Project


@dataclass(frozen=True)
class LedgerLine:
    kind: Literal["witness", "layer", "decision", "verdict"]
    text: str
    """A clause that can stand in a sentence."""
    witnesses: tuple[str, ...] = ()
    places: range = range(0)
    position: int = 0
    """Among the project's decisions, or among its verdicts."""


def ledger(project: Project) -> list[LedgerLine]:
    judgements, source = project.judgements, project.mended()
    excluded = judgements.excluded_witnesses.intersection(source.witnesses)
    entries = [
        LedgerLine("layer", f"{name} counts as a witness of its own", (name,))
        for name in sorted(judgements.layers, key=natural_key)
    ]
    entries += [
        LedgerLine("witness", f"{w} is left out", (w,)) for w in sorted(excluded, key=natural_key)
    ]
    if collation := source.collation:
        entries += [
            LedgerLine(
                "decision",
                taken.describe(collation),
                taken.parts or taken.witnesses,
                taken.places,
                n,
            )
            for n, taken in enumerate(judgements.decisions)
        ]
        entries += [
            LedgerLine(
                "verdict", given.describe(collation), (), range(given.place, given.place + 1), n
            )
            for n, given in enumerate(project.verdicts)
        ]
    return entries


def withdrawn(project: Project, entries: Iterable[LedgerLine]) -> Project:
    """Without these entries of its ledger."""
    chosen = list(entries)

    def positions(kind: str) -> set[int]:
        return {entry.position for entry in chosen if entry.kind == kind}

    def sigla(kind: str) -> set[str]:
        return {entry.witnesses[0] for entry in chosen if entry.kind == kind}

    verdicts = positions("verdict")
    project = replace(
        project,
        judgements=project.judgements.without(positions("decision")),
        verdicts=tuple(given for n, given in enumerate(project.verdicts) if n not in verdicts),
    )
    project = project.with_excluded(project.judgements.excluded_witnesses - sigla("witness"))
    return project.with_layers(project.judgements.layers - sigla("layer"))
