"""Matrices of state symbols, as NEXUS and PHYLIP files hold them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from stemmagui.formats.blanks import fill_blanks, meaning_of_blanks
from stemmagui.formats.coding import Coder
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.layers import settle_rows
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION, clean
from stemmagui.model.sigla import check_distinct
from stemmagui.model.source import Source

_STATE = re.compile(r"[{(][^{}()]*[})]|\S")


@dataclass
class Alphabet:
    """What the symbols of a matrix mean."""

    missing: str = "?"
    gap: str = "-"
    match: str = ""
    """Stands for the state of the first witness."""
    equates: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """By place, the reading that each symbol stands for; "" is the omission."""


def split_states(text: str) -> list[str]:
    """One symbol for each place, or a bracketed set of them."""
    return _STATE.findall(text) if "{" in text or "(" in text else list("".join(text.split()))


def settle_states(
    names: Sequence[str],
    rows: Sequence[Sequence[str]],
    alphabet: Alphabet,
    loci: Sequence[str],
    log: ImportLog,
    coded: bool = True,
) -> Source:
    sigla = [clean(name) for name in names]
    check_distinct(sigla)
    symbols = Coder()
    numbered = []
    for row in rows:
        log.job.check()
        numbered.append(symbols.numbers(row))
    states = np.stack(numbered)
    if alphabet.match:
        states = np.where(states == symbols[alphabet.match], states[0], states)
    omitted = log.choose("omission_markers", ())
    coder, cells = Coder(), np.empty_like(states)
    for place in range(states.shape[1]):
        log.job.check()
        labels = {**alphabet.labels.get(place, {}), **dict.fromkeys(omitted, "")}
        cells[:, place] = _column(states[:, place], symbols, alphabet, labels, coder)
    gaps = states == symbols[alphabet.gap]
    fill_blanks(cells, gaps, meaning_of_blanks(cells == LACUNA, gaps), log, "gap")
    if coded:
        log.note("The file holds coded states, not words.")
    return settle_rows(coder.collation(sigla, cells, loci, coded), log)


def _column(
    states: Ints, symbols: Coder, alphabet: Alphabet, labels: Mapping[str, str], coder: Coder
) -> Ints:
    present = sorted(set(states.tolist()))
    meant = []
    for number in present:
        symbol = symbols.word(number)
        symbol = alphabet.equates.get(symbol, symbol)
        if symbol == alphabet.gap:
            meant.append(OMISSION)
        elif symbol == "?" or (len(symbol) == 1 and symbol in alphabet.missing):
            meant.append(LACUNA)
        else:
            members = (
                "" if one == alphabet.gap else labels.get(one, one) for one in _members(symbol)
            )
            meant.append(coder.either(members))
    return np.array(meant)[np.searchsorted(present, states)]


def _members(symbol: str) -> list[str]:
    if symbol[0] not in "{(" or len(symbol) == 1:
        return [symbol]
    if ":" in symbol:  # frequencies
        return re.findall(r"([^\s({]+):0*\.?0*[1-9]", symbol)
    return re.findall(r"[^\s,/]", symbol[1:-1])
