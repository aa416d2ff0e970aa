"""Every editorial choice in a project, in words, with the means to withdraw it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from stemmagui.model.sigla import natural_key
from stemmagui.project.file_judgements import EDITION, file_judgements
from stemmagui.project.state import Project


@dataclass(frozen=True)
class LedgerLine:
    kind: Literal[
        "witness", "layer", "file", "edition", "decision", "verdict", "choice", "eliminated"
    ]
    text: str
    """A clause that can stand in a sentence."""
    witnesses: tuple[str, ...] = ()
    places: range = range(0)
    position: int = 0
    """Among the project's decisions, verdicts or choices, or the kinds of its file's judgements."""


def ledger(project: Project) -> list[LedgerLine]:
    judgements, source = project.judgements, project.mended()
    excluded = judgements.excluded_witnesses.intersection(source.witnesses)
    idle = judgements.switched_off.union([EDITION] if project.edition else [])
    entries = [
        LedgerLine("file", clause, position=n)
        for n, (kind, clause) in enumerate(file_judgements(project.source).items())
        if kind not in idle
    ]
    if project.edition:
        name = project.edition.witnesses[0]
        entries.append(LedgerLine("edition", f"the editor’s text is “{name}”"))
    entries += [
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
        entries += [
            LedgerLine("choice", choice.describe(collation), (), choice.places, n)
            for n, choice in enumerate(project.choices)
        ]
    return entries + [
        LedgerLine("eliminated", f"{w} is eliminated from the apparatus", (w,))
        for w in sorted(project.eliminated, key=natural_key)
    ]


def withdrawn(project: Project, entries: Iterable[LedgerLine]) -> Project:
    """Without these entries of its ledger. What comes from the file is switched off."""
    chosen = list(entries)

    def positions(kind: str) -> set[int]:
        return {entry.position for entry in chosen if entry.kind == kind}

    def sigla(kind: str) -> set[str]:
        return {entry.witnesses[0] for entry in chosen if entry.kind == kind}

    verdicts, kinds = positions("verdict"), list(file_judgements(project.source))
    choices = positions("choice")
    project = replace(
        project,
        choices=tuple(made for n, made in enumerate(project.choices) if n not in choices),
        eliminated=project.eliminated - sigla("eliminated"),
        edition=None if positions("edition") else project.edition,
        verdicts=tuple(given for n, given in enumerate(project.verdicts) if n not in verdicts),
    ).without_decisions(positions("decision"))
    project = project.with_switched_off(
        project.judgements.switched_off.union(kinds[n] for n in positions("file"))
    )
    project = project.with_excluded(project.judgements.excluded_witnesses - sigla("witness"))
    return project.with_layers(project.judgements.layers - sigla("layer"))
