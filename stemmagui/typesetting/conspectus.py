"""The conspectus siglorum: what each siglum and each term stands for."""

from collections.abc import Sequence
from typing import NamedTuple

from stemmagui.model.catalogue import Date, Record
from stemmagui.model.sigla import natural_key
from stemmagui.typesetting.citing import siglum_runs
from stemmagui.typesetting.established import EstablishedText
from stemmagui.typesetting.page import Paragraph, Run
from stemmagui.typesetting.style import ApparatusStyle
from stemmagui.typesetting.variation import layers_of

HEADING = "Conspectus siglorum"
_KINDS = {"manuscript": "codex", "print": "editio", "version": "versio", "quotation": "testimonium"}
_TERMS = {
    "a.c.": "ante correctionem",
    "add.": "addidit",
    "coni.": "coniecit",
    "om.": "omisit",
    "p.c.": "post correctionem",
    "praem.": "praemisit",
    "secl.": "seclusit",
    "suppl.": "supplevit",
    "transp.": "transposuit",
}


class Line(NamedTuple):
    siglum: Sequence[Run]
    meaning: str


def conspectus(
    text: EstablishedText, style: ApparatusStyle, paragraphs: Sequence[Paragraph]
) -> list[list[Line]]:
    """The witnesses; the groups that the entries cite; the abbreviations that they use."""
    runs = {run for p in paragraphs for note in p.notes for run in note.body if run.face != "words"}
    used = {word for run in runs if run.face != "note" for word in run.text.split()}
    passed_over = set() if style.eliminated else set(text.eliminated)
    sigla, layers = sorted(text.apparatus.spelt.witnesses, key=natural_key), layers_of(text)
    witnesses = []
    for siglum in sigla:
        meaning = _described(text.catalogue.get(siglum, Record()))
        if siglum in passed_over:
            meaning += " (descriptus, in apparatu neglectus)"
        witnesses.append(Line(siglum_runs(siglum), meaning))
        witnesses += (
            Line(siglum_runs(layer), f"correctio in codice {siglum}")
            for layer, owner in layers.items()
            if owner == siglum and layer in used
        )
    groups = [
        Line(siglum_runs(name), "consensus codicum " + " ".join(s for s in sigla if s in members))
        for name in sorted(text.groups, key=lambda name: (-len(text.groups[name]), name))
        if style.groups and set(name.split()) <= used
        for members in [set(text.groups[name]) - passed_over]
    ]
    terms = [Line([Run(term, "term")], full) for term, full in _TERMS.items() if term in used]
    return [part for part in (witnesses, groups, terms) if part]


def _described(record: Record) -> str:
    kind = _KINDS.get(record.kind, record.kind)
    name = record.shelfmark or (kind if record.kind == "manuscript" else "")
    parts: tuple[str, ...]
    parts = name, kind * (record.kind != "manuscript"), _dated(record.date) if record.date else ""
    # A note that is the file's own description says the rest already.
    if record.shelfmark and record.shelfmark in record.note:
        parts = record.note, *(part for part in parts if part not in record.note)
        return ", ".join(filter(None, parts))
    return "; ".join(filter(None, [", ".join(filter(None, parts)), record.note]))


def _dated(date: Date) -> str:
    if date.written:
        return date.written
    first, last = (year and (f"{-year} a.C." if year < 0 else str(year)) for year in date.bounds)
    if first and last:
        return first if first == last else f"{first}–{last}"
    return f"post {first}" if first else f"ante {last}" if last else ""
