"""From a TEI file with an apparatus to a collation."""

from collections.abc import Sequence
from dataclasses import replace

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.layers import settle
from stemmagui.formats.markup import Element, parse_xml
from stemmagui.formats.scholarship import EDITION, with_scholarship
from stemmagui.formats.tei.apparatus import CODED, EncodedApparatus, EncodedEntry, Passage
from stemmagui.formats.tei.assessments import Assessor
from stemmagui.formats.tei.attestation import (
    BY_NAME,
    base_reading,
    is_negative,
    mark_base_editions,
    mark_repeated_lemmata,
)
from stemmagui.formats.tei.endpoints import lay_out, overlay
from stemmagui.formats.tei.extents import find_lost
from stemmagui.formats.tei.families import read_reference
from stemmagui.formats.tei.locating import locate
from stemmagui.formats.tei.parsing import Parser
from stemmagui.formats.tei.places import Places
from stemmagui.formats.tei.shorthand import take_hand
from stemmagui.formats.tei.silence import (
    choose_uncited,
    judge_never_cited,
    judge_seldom_cited,
    let_hands_follow,
)
from stemmagui.formats.tei.witnesses import Witnesses
from stemmagui.formats.words.losses import fit_losses
from stemmagui.model.arrays import Flags
from stemmagui.model.catalogue import Catalogue, Record
from stemmagui.model.collation import LACUNA, Cell, Collation, Gap
from stemmagui.model.sigla import listed
from stemmagui.model.source import WITNESS_ROLES, Source


def read(text: str, log: ImportLog) -> Source:
    root = parse_xml(text)
    parser = Parser(root, log)
    apparatus = parser.parse()
    encoding = root.find(".//{*}variantEncoding")
    locate(apparatus, "" if encoding is None else encoding.get("method", ""), log)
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
    places, rows, silent = _collate(root, apparatus, variants, witnesses, coded, log)
    source = settle(rows, witnesses.sigla, silent, log, witnesses.described)
    if undeclared := listed(name for name in source.witnesses if name not in witnesses.records):
        log.note(f"Cited but undeclared, and read as manuscripts: {undeclared}.")
    if parser.has_corrections:
        kept = "del" if log.choose("layer", "first") == "first" else "add"
        log.note(f"Of <del> and <add>, only the text in <{kept}> is read.")
    source = replace(
        source,
        catalogue=_catalogue(witnesses, source),
        reference=read_reference(root, witnesses, source.witnesses, log),
    )
    edition = None
    if any(base_reading(entry) or entry.original or entry.attached for entry in variants):
        edition = _edition(places.edition(), rows, source.catalogue)
    return with_scholarship(source, log, edition, places.relations, places.verdicts)


def _collate(
    root: Element,
    apparatus: EncodedApparatus,
    variants: Sequence[EncodedEntry],
    witnesses: Witnesses,
    coded: bool,
    log: ImportLog,
) -> tuple[Places, Collation, Flags]:
    assessor = Assessor(root)
    for entry in variants:
        assessor.assess(entry)
    mark_repeated_lemmata(variants)
    mark_base_editions(variants, witnesses)
    negative = 2 * sum(map(is_negative, variants)) > len(variants)
    places = Places(witnesses, choose_uncited(root, variants, negative, log), negative, log)
    spans = lay_out(apparatus, places)
    cells, how = places.tabulate()
    overlay(spans, places, cells, how)
    lost = find_lost(places.marks, how == BY_NAME, witnesses.names, log)
    cells[lost] = LACUNA
    judge_never_cited(cells, places, variants, negative)
    judge_seldom_cited(cells, how, ~lost, places, variants)
    silent = let_hands_follow(cells, how, witnesses)
    loci = places.loci if any(places.loci) else ()
    rows = fit_losses(places.coder.collation(witnesses.names, cells, loci, coded))
    return places, rows, silent


def _edition(cells: list[Cell], rows: Collation, catalogue: Catalogue) -> Collation:
    """Where the entries leave the text open, a made text that otherwise follows them has it."""
    stated = [place for place, cell in enumerate(cells) if cell is not Gap.LACUNA]
    for row, name in enumerate(rows.witnesses):
        if catalogue.get(name, Record()).kind not in WITNESS_ROLES and len(stated) < len(cells):
            own = [rows.cell(row, place) for place in range(rows.places)]
            if all(own[place] == (cells[place] or Gap.OMISSION) for place in stated):
                cells = own
                break
    return Collation.from_texts([EDITION], [cells], rows.loci, rows.coded)


def _catalogue(witnesses: Witnesses, source: Source) -> Catalogue:
    """The file's records, each of the kind that its siglum was finally taken for."""
    records = {}
    for name, siglum in witnesses.sigla.items():
        record = witnesses.records.get(name, Record())
        if siglum.role != "other":
            record = replace(record, kind=source.catalogue.get(name, Record()).kind)
        if record != Record() and siglum.role != "group":
            records[name] = record
    return records


def _number_readings(entries: Sequence[EncodedEntry]) -> bool:
    """Some collations give readings numbers and no words. Tells whether this is one."""
    for entry in entries:
        for reading in entry.readings:
            if reading.names and reading.names[1] and not reading.lost:
                reading.parts.append(Passage(reading.names[1], entry.locus))
    return any(reading.parts for entry in entries for reading in entry.readings)
