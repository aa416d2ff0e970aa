"""What it means that an apparatus does not cite a witness: in an entry, seldom, or never."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import Element, local_name
from stemmagui.formats.sigla import overruled
from stemmagui.formats.tei.apparatus import EncodedEntry
from stemmagui.formats.tei.attestation import BY_NAME, UNCITED, is_negative
from stemmagui.formats.tei.places import Places
from stemmagui.formats.tei.witnesses import Witnesses
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import LACUNA
from stemmagui.model.sigla import listed
from stemmagui.model.source import Siglum, Uncited
from stemmagui.model.wording import counted

_TOO_MANY_TO_AGREE_IN = 30  # entries; two manuscripts that never depart from them were not collated
_ENOUGH_POSITIVE = 20  # entries, which then show who was collated throughout
_HANDFUL = 6  # citations
_BASE = re.compile(r"\bbase\b|\bcopy.text|leithandschrift", re.IGNORECASE)


def choose_uncited(
    root: Element, entries: Sequence[EncodedEntry], negative: bool, log: ImportLog
) -> Uncited:
    if local_name(root) == "apparatus" or (not negative and _is_like_collatex(entries)):
        saying = "As in CollateX's output, a witness that an entry does not cite omits the words."
        return log.choose("uncited", "omission", saying)
    count, meanings = sum(map(is_negative, entries)), []
    for meaning, kind, number in (
        ("reads the lemma", "negative", count),
        ("is unknown", "positive", len(entries) - count),
    ):
        if number:
            meanings.append(f"{meaning} in {counted(number, f'{kind} entry', f'{kind} entries')}")
    saying = f"An uncited witness {' and '.join(meanings)}." if meanings else ""
    return log.choose("uncited", "by-entry", saying)


def _is_like_collatex(entries: Sequence[EncodedEntry]) -> bool:
    """It writes no lemma and no empty reading, and so has entries without any variant."""
    readings = [reading for entry in entries for reading in entry.readings]
    if any(entry.lemma for entry in entries) or not all(
        r.parts and not r.markers for r in readings
    ):
        return False
    # One of its forms repeats a reading for each witness.
    repeats = all(len(reading.citations) == 1 for reading in readings)
    return any(len({r.text if repeats else r for r in entry.readings}) == 1 for entry in entries)


def judge_never_cited(
    cells: Ints, places: Places, entries: Sequence[EncodedEntry], negative: bool
) -> None:
    """One that a negative apparatus never cites may be the manuscript whose text is printed."""
    witnesses, log = places.witnesses, places.log
    if not (rows := witnesses.never_cited):
        return
    # The Classical Text Editor says where every witness that it uses starts.
    started = {mark.row for mark in places.marks if mark.marker == "witStart"}
    others = (~witnesses.is_hand).sum() - len(rows)
    unused = (len(rows) > 1 and len(entries) >= _TOO_MANY_TO_AGREE_IN) or (
        any(entry.attached for entry in entries) and len(started) == others > 1
    )
    names = listed(witnesses.names[row] for row in rows)
    agree = places.uncited == "lemma" or (negative and places.uncited == "by-entry")
    if agree and (log.asked.uncited or not unused):
        log.guessed(f"Never cited, and so read as agreeing with the text: {names}.")
    else:
        cells[rows] = LACUNA
        log.note(f"Declared but never cited: {names}.")


def judge_seldom_cited(
    cells: Ints, how: Ints, extant: Flags, places: Places, entries: Sequence[EncodedEntry]
) -> None:
    """A source that the editor only consulted is known only where it is cited."""
    witnesses, log = places.witnesses, places.log
    sigla, has_entry = witnesses.sigla, (how != UNCITED).any(axis=0)
    guessed = []
    inherits = ((how == UNCITED) & (cells != LACUNA)).any(axis=1)
    if places.uncited == "by-entry" and inherits.any():
        shares = extant[:, has_entry].sum(axis=1) / max(has_entry.sum(), 1)
        seldom = _seldom_cited(witnesses, entries, shares) & inherits
        guessed = [witnesses.names[row] for row in np.flatnonzero(seldom)]
        guessed = [name for name in guessed if name not in overruled(log)]
    amounts = dict(zip(witnesses.names, witnesses.amounts(witnesses.citations), strict=True))
    usual = [amount for name, amount in amounts.items() if sigla[name].role == "manuscript"]
    for name in guessed:
        # A book that is cited for a few conjectures was not collated as a witness.
        is_source = sigla[name].role == "print" and 10 * amounts[name] < np.median(usual or [0])
        sigla[name] = Siglum(name, "other") if is_source else sigla[name]._replace(sporadic=True)
    if names := listed(name for name in guessed if sigla[name].sporadic):
        log.guessed(f"Cited too seldom to have been collated, and known only where cited: {names}.")
    at = np.flatnonzero(has_entry)
    after = np.searchsorted(at, np.arange(len(has_entry))).clip(max=len(at) - 1)
    for row, name in enumerate(witnesses.names):
        if sigla[name].sporadic and len(at):
            cited = (how[witnesses.main == row] == BY_NAME).any(axis=0)
            # It has the text between two entries that both cite it.
            between = ~has_entry & (after > 0) & cited[at[after]] & cited[at[after - 1]]
            cells[row, (how[row] != BY_NAME) & ~between] = LACUNA


def _seldom_cited(witnesses: Witnesses, entries: Sequence[EncodedEntry], shares: Floats) -> Flags:
    """`shares` is how much of the apparatus lies where each row is extant."""
    everywhere = witnesses.amounts(witnesses.citations)
    positive = [entry for entry in entries if not is_negative(entry)]
    by_positive = len(positive) >= _ENOUGH_POSITIVE
    amounts = everywhere
    if by_positive and len(positive) < len(entries):
        readings = (one.citations for entry in positive for one in entry.readings)
        amounts = witnesses.amounts(Counter(chain.from_iterable(readings)))
    if not amounts.any():
        return np.zeros(len(amounts), bool)
    usual = np.percentile(amounts[amounts > 0], 75) * shares
    # A good manuscript seldom departs from the text, but a positive entry cites it all the same.
    least = usual / 4 if by_positive else np.maximum(usual / 10, np.minimum(usual / 4, _HANDFUL))
    regular = set(witnesses.credited)
    if not by_positive:
        bases = [name for name, record in witnesses.records.items() if _BASE.search(record.note)]
        # Editors list their base manuscript first.
        regular.update(
            bases or [one for one in witnesses.records if witnesses.sigla[one].is_witness][:1]
        )
    judged = [witnesses.sigla[name].is_witness and name not in regular for name in witnesses.names]
    seldom: Flags = (amounts < least) & (everywhere > 0) & (usual > 2 * _HANDFUL) & judged
    return seldom


def let_hands_follow(cells: Ints, how: Ints, witnesses: Witnesses) -> Flags:
    """Give a hand its manuscript's text where it is silent, and say where each row is silent."""
    silent: Flags = (how == UNCITED) & (witnesses.is_hand[:, None] | (cells == LACUNA))
    for row in np.flatnonzero(witnesses.is_hand):
        cells[row, silent[row]] = cells[witnesses.main[row], silent[row]]
    return silent
