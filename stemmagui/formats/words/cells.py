"""The cells of a table, read by the same conventions as running text."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.words import brackets, marks, numbering, signs
from stemmagui.formats.words.draft import Draft, report
from stemmagui.formats.words.losses import fit_losses
from stemmagui.model.collation import Cell, Collation
from stemmagui.model.source import Layer

_CELL = "\x1e"  # parts the cells of a row, and counts as a blank
_KEPT = "\ufdef"  # stands for a cell that is not to be read
_CONVENTION = re.compile(
    rf"[{re.escape(brackets.OPENERS)}\]⁰¹²³⁴-⁹]|f(?:ol)?\.? ?\d", re.IGNORECASE
)
_CODE = re.compile(r"</\w|<\w+ \w+=|\\\w+\{|^[=@+]\w*\(")
_LOCUS = re.compile(f"[{marks.LOCI}]")


def read_cells(rows: Collation, log: ImportLog, literal: Container[str] = ()) -> Collation:
    """Only the scribes' words. A corrected witness gets a further row, such as "A (a.c.)"."""
    drafts = _drafts(rows, literal)
    if not any(draft.taken for draft in drafts):
        return rows
    report(drafts, log)
    corrected = [
        row
        for row, draft in enumerate(drafts)
        if marks.is_corrected(draft.text) and f"{draft.siglum} (a.c.)" not in rows.witnesses
    ]
    changes = {
        (new, place): cell
        for new, row in enumerate([*range(len(drafts)), *corrected])
        for place, cell in _changes(rows, row, drafts[row], "first" if new > row else "corrected")
    }
    sets = {
        (len(drafts) + corrected.index(row), place): options
        for (row, place), options in rows.uncertain.items()
        if row in corrected
    }
    layered = replace(
        rows,
        witnesses=(*rows.witnesses, *(f"{rows.witnesses[row]} (a.c.)" for row in corrected)),
        cells=np.vstack([rows.cells, rows.cells[corrected]]),
        uncertain={**rows.uncertain, **sets},
        loci=rows.loci or _loci(drafts),
    )
    return fit_losses(layered.with_cells(changes))


def _drafts(rows: Collation, literal: Container[str]) -> list[Draft]:
    """Each row as one text, since a bracket may close some cells after it opens."""
    known = set(rows.words)
    words = [
        _KEPT if word in literal or _is_code(word, known) else word.replace(_CELL, " ")
        for word in rows.words
    ]
    if rows.coded or not any(_CONVENTION.search(w) or signs.may_be_sign(w) for w in words):
        return []
    texts = np.array([*words, _KEPT, _KEPT, ""], object)
    drafts = [
        Draft(siglum, _CELL.join(texts[row].tolist()))
        for siglum, row in zip(rows.witnesses, rows.cells, strict=True)
    ]
    for draft in drafts:
        numbering.take_references(draft)
    brackets.take_brackets(drafts)
    signs.take_signs(drafts, leaning=False)
    return drafts


def _is_code(word: str, known: Container[str]) -> bool:
    """Markup and formulae have brackets too. An editor supplies words that some witness has."""
    return bool(_CODE.search(word)) or (word[:1] + word[-1:] == "<>" and word[1:-1] not in known)


def _changes(rows: Collation, row: int, draft: Draft, layer: Layer) -> Iterator[tuple[int, Cell]]:
    if not draft.taken:
        return
    # No layer drops the mark of a locus, so one stands for the end of each cell.
    end = marks.Loci().mark("")
    cells = marks.in_layer(_LOCUS.sub("", draft.text).replace(_CELL, end), layer).split(end)
    for place, (code, cell) in enumerate(zip(rows.cells[row].tolist(), cells, strict=True)):
        old = rows.words[code] if code >= 0 else ""
        if _KEPT not in cell and cell != old and cell.split() != old.split():
            yield place, cell.strip()


def _loci(drafts: Sequence[Draft]) -> tuple[str, ...]:
    """From the witness that has most marks."""
    draft = max(drafts, key=lambda draft: len(draft.loci))
    loci, locus = [], ""
    for cell in draft.text.split(_CELL) if draft.loci else ():
        locus = draft.loci.label(found[-1]) if (found := _LOCUS.findall(cell)) else locus
        loci.append(locus)
    return tuple(loci)
