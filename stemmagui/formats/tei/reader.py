"""From a TEI file with an apparatus to a collation."""

from collections.abc import Sequence

import numpy as np

from stemmagui.formats.account import Account, counted
from stemmagui.formats.layers import settle
from stemmagui.formats.markup import Element, local_name, parse_xml
from stemmagui.formats.tei.apparatus import CODED, Apparatus, Entry, Text
from stemmagui.formats.tei.endpoints import lay_out, overlay
from stemmagui.formats.tei.extents import find_lost
from stemmagui.formats.tei.parsing import Parser
from stemmagui.formats.tei.places import Places
from stemmagui.formats.tei.shorthand import take_hand
from stemmagui.formats.tei.support import (
    BY_NAME,
    UNCITED,
    base_reading,
    is_negative,
    mark_repeated_lemmata,
)
from stemmagui.formats.tei.witnesses import Witnesses
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA
from stemmagui.model.sigla import listed
from stemmagui.model.source import Source, Uncited


def read(text: str, account: Account) -> Source:
    root = parse_xml(text)
    parser = Parser(root, account)
    apparatus = parser.parse()
    entries = apparatus.entries()
    for reading in (reading for entry in entries for reading in entry.readings):
        take_hand(reading)
    if not any(reading.citations for entry in entries for reading in entry.readings):
        raise account.error("No reading of the apparatus names a witness (with @wit).")
    coded = (
        _number_wordless_readings(entries) or root.find(f".//{{*}}ab[@type='{CODED}']") is not None
    )
    witnesses = Witnesses(root, entries, account)
    variants = [entry for entry in entries if not entry.only_marks]
    mark_repeated_lemmata(variants)
    negative = 2 * sum(map(is_negative, variants)) > len(variants) or _is_referenced(root, variants)
    uncited = _choose_uncited(root, variants, negative, account)
    places = Places(witnesses, uncited, negative, account)
    spans = lay_out(apparatus, places)
    cells, how = places.tabulate()
    overlay(spans, places, cells, how)
    lost = find_lost(places.marks, how == BY_NAME, witnesses.names, account)
    cells[lost] = LACUNA
    _judge_never_cited(
        cells, places, apparatus, uncited == "lemma" or (negative and uncited == "by-entry")
    )
    silent = _let_hands_follow(cells, how, witnesses)
    loci = places.loci if any(places.loci) else ()
    rows = places.coder.collation(witnesses.names, cells, loci, coded)
    if parser.has_corrections:
        layer = account.choose("layer", "first")
        kept, dropped = ("del", "add") if layer == "first" else ("add", "del")
        account.note(f"Text in <{kept}> is read, and text in <{dropped}> is not.")
    return settle(rows, witnesses.sigla, silent, account)


def _number_wordless_readings(entries: Sequence[Entry]) -> bool:
    """Some collations give readings numbers and no words."""
    readings = [reading for entry in entries for reading in entry.readings]
    if any(reading.parts for reading in readings) or not any(
        r.names and r.names[1] for r in readings
    ):
        return False
    for entry in entries:
        for number, reading in enumerate(entry.readings, 1):
            if reading.names and not reading.lost and not reading.markers:
                reading.parts.append(Text(reading.names[1] or str(number), entry.locus))
    return True


def _is_referenced(root: Element, entries: Sequence[Entry]) -> bool:
    """Whether the entries merely follow the words that they concern, and quote no lemma."""
    method = root.find(".//{*}variantEncoding[@method='location-referenced']")
    return method is not None and not any(map(base_reading, entries))


def _choose_uncited(
    root: Element, entries: Sequence[Entry], negative: bool, account: Account
) -> Uncited:
    readings = [reading for entry in entries for reading in entry.readings]
    # CollateX writes no lemma and no empty reading, and so has entries with one reading.
    like_collatex = (
        not negative
        and not any(entry.lemma for entry in entries)
        and all(reading.parts and not reading.markers for reading in readings)
        and any(len(entry.readings) == 1 for entry in entries)
    )
    if local_name(root) == "apparatus" or like_collatex:
        saying = "As in CollateX's output, a witness that an entry does not cite omits the words."
        return account.choose("uncited", "omission", saying)
    count = sum(map(is_negative, entries))
    meanings = {
        f"reads the lemma in {counted(count, 'negative entry', 'negative entries')}": count,
        f"is unknown in {counted(len(entries) - count, 'positive entry', 'positive entries')}": len(
            entries
        )
        - count,
    }
    said = " and ".join(meaning for meaning, number in meanings.items() if number)
    return account.choose("uncited", "by-entry", said and f"An uncited witness {said}.")


def _judge_never_cited(cells: Ints, places: Places, apparatus: Apparatus, negative: bool) -> None:
    """A witness that is never cited agrees with a negative apparatus's text; else it is unread."""
    witnesses = places.witnesses
    if not witnesses.never_cited:
        return
    started = {mark.row for mark in places.marks if mark.marker == "witStart"}
    # The Classical Text Editor says where every witness that it uses starts.
    unstarted = len(started) + len(witnesses.never_cited) == (~witnesses.is_hand).sum()
    names = listed(witnesses.names[row] for row in witnesses.never_cited)
    if negative and not (apparatus.attached and unstarted and len(started) > 1):
        places.account.guessed(f"Never cited, and so read as agreeing with the text: {names}.")
    else:
        cells[witnesses.never_cited] = LACUNA
        places.account.note(f"Declared but never cited: {names}.")


def _let_hands_follow(cells: Ints, how: Ints, witnesses: Witnesses) -> Flags:
    """Give a hand its manuscript's text where it is silent, and say where each row is silent."""
    silent: Flags = (how == UNCITED) & (witnesses.is_hand[:, None] | (cells == LACUNA))
    for row in np.flatnonzero(witnesses.is_hand):
        cells[row, silent[row]] = cells[witnesses.main[row], silent[row]]
    return silent
