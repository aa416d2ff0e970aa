"""From a TEI file with an apparatus to a collation."""

from collections.abc import Sequence

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.layers import settle
from stemmagui.formats.markup import Element, local_name, parse_xml
from stemmagui.formats.tei.apparatus import CODED, EncodedApparatus, Entry, Text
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
from stemmagui.model.wording import counted

_TOO_MANY_TO_AGREE_IN = 30  # entries; two manuscripts that never depart from them were not collated


def read(text: str, log: ImportLog) -> Source:
    root = parse_xml(text)
    parser = Parser(root, log)
    apparatus = parser.parse()
    entries = apparatus.entries()
    readings = [reading for entry in entries for reading in entry.readings]
    for reading in readings:
        take_hand(reading)
    if not any(reading.citations for reading in readings):
        raise log.error("No reading of the apparatus names a witness (with @wit).")
    wordless = not any(reading.parts for reading in readings) and _number_readings(entries)
    coded = wordless or root.find(f".//{{*}}ab[@type='{CODED}']") is not None
    witnesses = Witnesses(root, entries, log)
    variants = [entry for entry in entries if not entry.only_marks]
    mark_repeated_lemmata(variants)
    if referenced := _is_referenced(root, variants):
        log.note("The entries are attached by location, so each stands after its line’s words.")
    negative = referenced or 2 * sum(map(is_negative, variants)) > len(variants)
    uncited = _choose_uncited(root, variants, negative, log)
    places = Places(witnesses, uncited, negative, log)
    cells, how = _tabulate(apparatus, places)
    if witnesses.never_cited:
        has_text = uncited == "lemma" or (negative and uncited == "by-entry")
        _judge_never_cited(cells, places, has_text and _may_be_base(apparatus, places, variants))
    silent = _let_hands_follow(cells, how, witnesses)
    loci = places.loci if any(places.loci) else ()
    rows = places.coder.collation(witnesses.names, cells, loci, coded)
    if parser.has_corrections:
        kept = "del" if log.choose("layer", "first") == "first" else "add"
        log.note(f"Of <del> and <add>, only the text in <{kept}> is read.")
    return settle(rows, witnesses.sigla, silent, log)


def _tabulate(apparatus: EncodedApparatus, places: Places) -> tuple[Ints, Ints]:
    spans = lay_out(apparatus, places)
    cells, how = places.tabulate()
    overlay(spans, places, cells, how)
    cells[find_lost(places.marks, how == BY_NAME, places.witnesses.names, places.log)] = LACUNA
    return cells, how


def _number_readings(entries: Sequence[Entry]) -> bool:
    """Some collations give readings numbers and no words. Tells whether this is one."""
    for entry in entries:
        for reading in entry.readings:
            if reading.names and reading.names[1] and not reading.lost:
                reading.parts.append(Text(reading.names[1], entry.locus))
    return any(reading.parts for entry in entries for reading in entry.readings)


def _is_referenced(root: Element, entries: Sequence[Entry]) -> bool:
    """Whether the entries merely follow the words that they concern, and cite no one for those."""
    method = root.find(".//{*}variantEncoding[@method='location-referenced']")
    bases = filter(None, map(base_reading, entries))
    return method is not None and not any(base.citations for base in bases)


def _choose_uncited(
    root: Element, entries: Sequence[Entry], negative: bool, log: ImportLog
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


def _may_be_base(apparatus: EncodedApparatus, places: Places, variants: Sequence[Entry]) -> bool:
    """Whether the witnesses that a negative apparatus never cites can be those of its text."""
    witnesses = places.witnesses
    if places.log.asked.uncited:
        return True
    if len(witnesses.never_cited) > 1 and len(variants) >= _TOO_MANY_TO_AGREE_IN:
        return False
    # The Classical Text Editor says where every witness that it uses starts.
    started = {mark.row for mark in places.marks if mark.marker == "witStart"}
    others = (~witnesses.is_hand).sum() - len(witnesses.never_cited)
    return not (apparatus.attached and len(started) == others > 1)


def _judge_never_cited(cells: Ints, places: Places, have_text: bool) -> None:
    rows = places.witnesses.never_cited
    names = listed(places.witnesses.names[row] for row in rows)
    if have_text:
        places.log.guessed(f"Never cited, and so read as agreeing with the text: {names}.")
    else:
        cells[rows] = LACUNA
        places.log.note(f"Declared but never cited: {names}.")


def _let_hands_follow(cells: Ints, how: Ints, witnesses: Witnesses) -> Flags:
    """Give a hand its manuscript's text where it is silent, and say where each row is silent."""
    silent: Flags = (how == UNCITED) & (witnesses.is_hand[:, None] | (cells == LACUNA))
    for row in np.flatnonzero(witnesses.is_hand):
        cells[row, silent[row]] = cells[witnesses.main[row], silent[row]]
    return silent
