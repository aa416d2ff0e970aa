"""From a row for every siglum to a row for every manuscript, in the chosen layer."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from stemmagui.formats.editions import find_editions
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.sigla import classify
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.catalogue import Record, WitnessKind
from stemmagui.model.collation import LACUNA, UNCERTAIN, Collation
from stemmagui.model.sigla import listed
from stemmagui.model.source import Layer, Role, Siglum, Source

_LEFT_OUT = {
    "edition": "Editions",
    "reconstruction": "Reconstructed texts",
    "other": "Not manuscripts",
}


def settle_rows(
    rows: Collation, log: ImportLog, declared: Mapping[str, Role] | None = None
) -> Source:
    """For files that give each siglum a full row. Nothing is guessed of the `declared`."""
    roles = declared or {}
    amounts = dict(zip(rows.witnesses, (rows.cells >= 0).sum(axis=1).tolist(), strict=True))
    proposed = (Siglum(name, roles.get(name, "manuscript")) for name in amounts)
    sigla = classify(proposed, amounts, log, roles)
    if implied := [name for name in sigla if name not in amounts]:
        unnamed = np.full((len(implied), rows.places), LACUNA, rows.cells.dtype)
        rows = replace(rows, witnesses=(*amounts, *implied), cells=np.vstack([rows.cells, unnamed]))
        rows = rows.select([rows.witnesses.index(name) for name in sigla])
    silent = np.zeros(rows.cells.shape, bool)
    for row, siglum in enumerate(sigla.values()):
        hand = rows.cells[row]
        silent[row] = siglum.name in implied
        if siglum.of:
            # A hand is either written out in full, or only where it changes something.
            whole = amounts.get(siglum.of) or max(amounts.values())
            if 2 * amounts[siglum.name] < whole:
                silent[row] = (hand < 0) & (hand != UNCERTAIN)
            silent[row] |= (hand == LACUNA) & (siglum.role == "corrector")
    return settle(rows, sigla, silent, log, roles)


def settle(
    rows: Collation,
    sigla: Mapping[str, Siglum],
    silent: Flags,
    log: ImportLog,
    described: Container[str] = (),
) -> Source:
    """The witnesses, and their other layers. Where a hand is `silent` it changes nothing."""
    if not rows.places:
        raise log.error("The file names witnesses but holds no readings.")
    sigla = {**sigla, **find_editions(rows, sigla, described, log)}
    log.record("sigla", tuple(sigla.values()))
    hands: defaultdict[str, list[int]] = defaultdict(list)
    for row, name in enumerate(rows.witnesses):
        if sigla[name].of and sigla[sigla[name].of].is_witness:
            hands[sigla[name].of].append(row)
    layer = _choose_layer(list(hands), log)
    chosen: dict[str, list[int]] = {}
    others: dict[str, list[int]] = {}
    for main, name in enumerate(rows.witnesses):
        if sigla[name].is_witness:
            first = [row for row in hands[name] if sigla[rows.witnesses[row]].role == "first-hand"]
            later = [row for row in hands[name] if row not in first]
            layers = _stacks(name, main, first, later, rows.witnesses, layer)
            chosen[name] = layers.pop(name)
            others |= layers
    collation = _without_empty(_overlaid(rows, chosen, silent), log)
    for role, saying in _LEFT_OUT.items():
        if names := listed(name for name, siglum in sigla.items() if siglum.role == role):
            log.note(f"{saying}, and so left out: {names}.")
    editions = [row for row, name in enumerate(rows.witnesses) if sigla[name].role == "edition"]
    return Source(
        log.file,
        collation,
        other_layers=_overlaid(rows, others, silent) if others else None,
        catalogue={
            name: Record(kind=kind)
            for name, siglum in sigla.items()
            for kind in get_args(WitnessKind)
            if kind == siglum.role != "manuscript"
        },
        edition=rows.select(editions[:1]) if editions else None,
    )


def _choose_layer(corrected: Sequence[str], log: ImportLog) -> Layer:
    if not corrected:
        return "first"
    layer: Layer = log.choose("layer", "first")
    which = "in the first hand, before correction" if layer == "first" else "after correction"
    tell = log.note if log.asked.layer else log.guessed
    tell(f"Manuscripts with several layers are read {which}: {listed(corrected)}.")
    return layer


def _stacks(
    name: str, main: int, first: list[int], later: list[int], names: Sequence[str], layer: Layer
) -> dict[str, list[int]]:
    """Each layer of a manuscript as a stack of rows, in which the last that speaks prevails."""
    earliest = [main, *reversed(first)]
    # Where only its first hand is cited, that is the manuscript's text.
    standing = [*reversed(first), main]
    latest = [*standing, *later]
    correctors = {names[row]: [*standing, row] for row in later}
    if layer == "first":
        return {name: earliest, **(correctors or ({f"{name} (p.c.)": latest} if first else {}))}
    before = {f"{name} (a.c.)": earliest} if first or later else {}
    return {name: latest, **before, **(correctors if len(later) > 1 else {})}


def _overlaid(rows: Collation, stacks: Mapping[str, list[int]], silent: Flags) -> Collation:
    cells = rows.cells[[stack[0] for stack in stacks.values()]]
    origins: dict[int, Ints] = {}
    for new, (base, *above) in enumerate(stacks.values()):
        if above:
            origins[new] = np.full(rows.places, base)
            for row in above:
                origins[new][~silent[row]] = row
            cells[new] = rows.cells[origins[new], np.arange(rows.places)]
    bases = [stack[0] for stack in stacks.values()]
    uncertain = {
        (w, p): rows.uncertain[int(origins[w][p]) if w in origins else bases[w], p]
        for w, p in np.argwhere(cells == UNCERTAIN).tolist()
    }
    return replace(rows, witnesses=tuple(stacks), cells=cells, uncertain=uncertain)


def _without_empty(collation: Collation, log: ImportLog) -> Collation:
    has_text = ((collation.cells >= 0) | (collation.cells == UNCERTAIN)).any(axis=1)
    if not has_text.any():
        raise log.error("No manuscript in the file has any text.")
    if has_text.all():
        return collation
    empty = [collation.witnesses[row] for row in np.flatnonzero(~has_text)]
    log.skipped(f"Without any text, and so left out: {listed(empty, len(empty))}")
    return collation.select(np.flatnonzero(has_text))
