"""From the witnesses' marked texts to a collation."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from stemmagui.alignment.aligning import align
from stemmagui.alignment.dividing import skeleton
from stemmagui.formats.blanks import LONG_RUN, fill_blanks, in_long_runs, long_run
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.transcriptions.loci import name_places, without_loci
from stemmagui.formats.words import marks
from stemmagui.formats.words.draft import Draft
from stemmagui.formats.words.losses import fit_losses
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import LACUNA, OMISSION, Collation
from stemmagui.model.sigla import listed
from stemmagui.model.source import Layer

_BREAK = "\n"
_UNRELATED = 0.9  # the share of a witness's words that stand alone
# Shares of a text's words that agree with another witness's: singly, and two in a row.
_CHANCE, _CHANCE_IN_PAIRS, _RELATED = 0.4, 0.05, 0.25


def has_words(draft: Draft, layer: Layer = "first") -> bool:
    words = marks.in_layer(draft.text, layer).split(" ")
    return any(sign.isprintable() and not sign.isspace() for w in words for sign in _broken(w))


class Aligned:
    """The witnesses in the chosen layer, and below them the other layers of the corrected ones."""

    def __init__(self, drafts: Sequence[Draft], log: ImportLog) -> None:
        self._drafts, self._log = drafts, log
        layer = log.asked.layer or "first"
        other: Layer = "corrected" if layer == "first" else "first"
        self._corrected = [d for d in drafts if marks.is_corrected(d.text) and has_words(d, other)]
        hands = [(draft, layer) for draft in drafts] + [(d, other) for d in self._corrected]
        texts = [without_loci(_passages(draft, hand), draft.loci) for draft, hand in hands]
        self._loci = [found for _, found in texts[: len(drafts)]]
        passages = {str(row): text.split(_BREAK) for row, (text, _) in enumerate(texts)}
        self._rows = align(passages, log.job)

    def strays(self) -> list[Draft]:
        return list(compress(self._drafts, _strays(self._rows.select(range(len(self._drafts))))))

    def collations(self) -> tuple[Collation, Collation | None]:
        log, sigla = self._log, [draft.siglum for draft in self._drafts]
        rows = _with_lacunae(self._rows, len(sigla), log)
        loci = name_places(rows, self._loci, sigla, log)
        rows = fit_losses(replace(rows, loci=loci))
        collation = replace(rows.select(range(len(sigla))), witnesses=tuple(sigla))
        if not (names := [draft.siglum for draft in self._corrected]):
            return collation, None
        saying = f"Corrected texts are read in the first hand: {listed(names)}."
        suffix = " (p.c.)" if log.choose("layer", "first", saying) == "first" else " (a.c.)"
        others = rows.select(range(len(sigla), len(rows.witnesses)))
        return collation, replace(others, witnesses=tuple(name + suffix for name in names))


def _passages(draft: Draft, layer: Layer) -> str:
    """One hand's words, with a break for each lacuna."""
    text = marks.in_layer(draft.text, layer)
    if not marks.is_damaged(text):
        return text
    return " ".join(w if w.isalpha() else _broken(w) for w in text.split(" "))


def _broken(word: str) -> str:
    """A loss at a word's edge may reach further."""
    if not marks.is_damaged(word):
        return word
    if marks.is_lost(word):
        return _BREAK
    return _BREAK * word.startswith(marks.LOST) + word + _BREAK * word.endswith(marks.LOST)


def _with_lacunae(rows: Collation, witnesses: int, log: ImportLog) -> Collation:
    cells = rows.cells.copy()
    blank = cells == OMISSION
    if log.asked.blanks != "lacuna":
        blank &= ~_facing_additions(cells, log.asked.long_run or long_run(rows.places))
    fill_blanks(cells[:witnesses], blank[:witnesses], "by-length", log)
    unsaid = ImportLog(log.file, log.asked, log.job)
    fill_blanks(cells[witnesses:], blank[witnesses:], "by-length", unsaid)
    return replace(rows, cells=cells)


def _facing_additions(cells: Ints, long: int) -> Flags:
    """Where a witness, like most, runs on unbroken past words that fewer have: it lost nothing."""
    has_word = cells >= 0
    begun = np.logical_or.accumulate(has_word, axis=1)
    unended = np.logical_or.accumulate(has_word[:, ::-1], axis=1)[:, ::-1]
    words = has_word.sum(axis=0)
    rare = 2 * words < (begun & unended).sum(axis=0)
    common = cells[:, ~rare]
    lost = in_long_runs(common < 0, long) | (common == LACUNA)
    lost = np.pad(lost, ((0, 0), (1, 1)), constant_values=True)
    before = np.cumsum(~rare)
    runs_on = rare & ~has_word & ~lost[:, before] & ~lost[:, before + 1]
    facing: Flags = runs_on & (runs_on.sum(axis=0) > words)
    return facing


def _strays(collation: Collation) -> Flags:
    """The texts that agree with no other, where most do."""
    cells = collation.cells
    like_next = (cells == np.roll(cells, 1, axis=0)) & (cells >= 0)
    doubted = np.flatnonzero(like_next.sum(axis=1) < _CHANCE * (cells >= 0).sum(axis=1))
    strays = np.zeros(len(cells), np.bool_)
    if len(cells) < 3 or not len(doubted):
        return strays
    forms = collation.respelt(skeleton).cells
    singly: Floats = np.ones(len(cells))
    in_pairs: Floats = np.ones(len(cells))
    for row in doubted.tolist():
        own = forms[:, forms[row] >= 0]
        agrees = (own == own[row]).sum(axis=0) > 1
        singly[row], in_pairs[row] = agrees.mean(), (agrees & np.roll(agrees, 1)).mean()
    if np.median(in_pairs) >= _RELATED:
        strays = (singly < _CHANCE) & (in_pairs < _CHANCE_IN_PAIRS)
    return strays


def report_solitary(collation: Collation, log: ImportLog) -> None:
    """Point out the witnesses, and the long passages, that nothing could be aligned with."""
    has_word = collation.cells >= 0
    solitary = has_word & (has_word.sum(axis=0) == 1)
    unrelated = solitary.sum(axis=1) > _UNRELATED * has_word.sum(axis=1)
    if unrelated.any():
        log.note(
            "These share almost no text with any other, and may be of another work: "
            f"{listed(compress(collation.witnesses, unrelated))}."
        )
    long = in_long_runs(solitary, LONG_RUN)
    passages = [
        f"{collation.witnesses[row]} (from place {long[row].argmax() + 1:,})"
        for row in np.flatnonzero(long.any(axis=1) & ~unrelated)
    ]
    if passages:
        log.note(
            "These have a long passage that no other has at that place, whether it is added, "
            f"out of order or lost in the others: {listed(passages)}."
        )
