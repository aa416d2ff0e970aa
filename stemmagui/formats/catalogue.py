"""A catalogue of witnesses, from a table that was saved or copied in a spreadsheet."""

import csv
import io
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from stemmagui.formats.import_log import ImportLog, quoted
from stemmagui.formats.recognition import WORKBOOK, recognise_binary
from stemmagui.formats.tables import workbook
from stemmagui.formats.tables.delimited import SEPARATORS, find_separator, is_quoted
from stemmagui.formats.tables.grid import Grid
from stemmagui.formats.text import read_text
from stemmagui.model.catalogue import FIRST_YEAR, LAST_YEAR, Date, Entry, WitnessKind
from stemmagui.model.collation import clean
from stemmagui.model.dates import read_date
from stemmagui.model.errors import Notice, StemmaError
from stemmagui.model.sigla import listed
from stemmagui.model.source import AS_GUESSED
from stemmagui.runtime.files import blaming, read_file
from stemmagui.runtime.job import Job

CATALOGUE_SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOK.suffixes)

_HEADINGS = {
    "siglum": "sigl(um|a|e|en|es)|sigil|witness(es)?|temoin|témoin|testimone|(text)?zeuge",
    "earliest": "earliest(year|date)?|notbefore|from|(terminus)?postquem",
    "latest": "latest(year|date)?|notafter|to|(terminus)?antequem",
    "date": "dat(es?|ing|ed|um|ierung|ation|a|azione)|century|saec(ulum)?|year",
    "kind": "kind|typ[eo]?|art",
    "shelfmark": "shelfmarks?|callnumber|signatur|cote|segnatura",
    "note": "not[ea]s?|remarks?|comments?|(be|an)merkung(en)?|remarques?",
}
_KINDS: dict[WitnessKind, str] = {
    "manuscript": "manuscripts?|mss?|codex|papyrus|handschrift|hs|manuscrit|manoscritto",
    "print": "print(ed)?|printedbook|incunab(le|ulum)|druck|imprimé|stampa",
    "version": "versione?|translation|übersetzung|traduction|traduzione",
    "quotation": "quotation|quote|citation|zitat|citazione",
    "edition": "(critical)?edition|édition(critique)?|(kritische)?ausgabe|edizione(critica)?",
    "reconstruction": "reconstruct(ion|ed)|rekonstruktion|ricostruzione",
}
_UNDATED = ("", "sd", "sa", "nd", "na", "nan", "oj", "unknown", "undated")
_LINES_ABOVE_HEADER = 20

Entries = dict[str, Entry]


def read_catalogue(path: Path, sigla: Collection[str]) -> tuple[Entries, tuple[Notice, ...]]:
    """What the file says of these witnesses. An empty cell says nothing."""
    data, log = read_file(path), ImportLog(str(path), AS_GUESSED, Job())
    with blaming(path):
        if (kind := recognise_binary(data)) not in (None, WORKBOOK):
            raise StemmaError("A catalogue is a table. Save it as .csv or .xlsx.")
        grid = workbook.read_grid(data, log) if kind else _grid(read_text(data, log), log)
        return _entries(grid, sigla, log)


def pasted_catalogue(
    text: str, sigla: Collection[str]
) -> tuple[Entries, tuple[Notice, ...]] | None:
    """None if the cells have neither a header nor a first column of sigla."""
    log = ImportLog("Pasted text", AS_GUESSED, Job())
    grid = _grid(text, log)
    return _entries(grid, sigla, log) if _layout(grid, sigla) else None


def read_kind(text: str) -> WitnessKind:
    for kind, names in _KINDS.items():
        if re.fullmatch(names, _letters(text)):
            return kind
    raise StemmaError(f"{quoted(text)} is no kind of witness. Use one of {', '.join(_KINDS)}.")


def read_dating(text: str) -> Date | None:
    """None for a cell such as “?” or “s.d.”, which says that the date is not known."""
    return None if _letters(text) in _UNDATED else read_date(_whole(text))


def _whole(text: str) -> str:
    """A year that a spreadsheet has formatted as a number, 1,200 or 1200.0."""
    number = re.fullmatch(r"([-−]?\d+)(?:[.,\s](\d{3}))?(?:[.,]00?)?", text)
    return "".join(number.groups("")) if number else text


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, clean(text).casefold()))


def field_named(text: str) -> str | None:
    bare = _letters(text.partition("(")[0])
    return next((name for name, ways in _HEADINGS.items() if re.fullmatch(ways, bare)), None)


def _grid(text: str, log: ImportLog) -> Grid:
    # The header shows the separator best, since shelfmarks are full of commas.
    headed = (
        mark
        for line in text.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER]
        for mark in SEPARATORS
        if _is_header(line.split(mark))
    )
    mark = next(headed, None) or find_separator(text) or "\t"
    quote = '"' if is_quoted(text, mark) else None
    rows = csv.reader(io.StringIO(text, ""), delimiter=mark, quotechar=quote, skipinitialspace=True)
    try:
        return Grid.of(enumerate(rows, 1), log)[0].trim()
    except csv.Error as error:
        raise log.error(f"The quotation marks do not pair up ({error}).") from error


def _is_header(cells: Sequence[str]) -> bool:
    """The sigla may have a heading that is not known, or none, if they come first."""
    return len(cells) > 1 and any(map(field_named, cells[1:]))


def _layout(grid: Grid, sigla: Collection[str]) -> tuple[int, Mapping[str, int]] | None:
    """The first row of entries, and the column of each field."""
    rows = [grid.texts(cells) for cells in grid.cells]
    for number, row in enumerate(rows[:_LINES_ABOVE_HEADER]):
        if clean(row[0]) in sigla:
            break
        if _is_header(row):
            named = {name: at for at, name in reversed([*enumerate(map(field_named, row))]) if name}
            return number + 1, {"siglum": 0} | named
    known = [row for row in rows if clean(row[0]) in sigla]
    if not known or len(known[0]) < 2 or 2 * len(known) < len(rows):
        return None
    columns = {"siglum": 0}
    for at, cells in list(enumerate(zip(*known, strict=True)))[1:]:
        fitting = (name for name in _fields_for([*filter(None, cells)]) if name not in columns)
        if name := next(fitting, None):
            columns[name] = at
    if "latest" in columns:
        columns["earliest"] = columns.pop("date")
    return 0, columns


def _fields_for(cells: Sequence[str]) -> tuple[str, ...]:
    """What a column without a heading can be, going by most of its cells."""
    for read, names in ((read_dating, ("date", "latest")), (read_kind, ("kind",))):
        readable = 0
        for cell in cells:
            try:
                read(cell)
            except StemmaError:
                continue
            readable += 1
        if cells and 2 * readable >= len(cells):
            return names
    return ("shelfmark", "note") if cells else ()


def _entries(
    grid: Grid, sigla: Collection[str], log: ImportLog
) -> tuple[Entries, tuple[Notice, ...]]:
    if not (layout := _layout(grid, sigla)):
        raise log.error(
            "A catalogue needs a column headed “siglum”, and any of “date”, “earliest”, "
            "“latest”, “kind”, “shelfmark” and “note”."
        )
    first, columns = layout
    header = grid.texts(grid.cells[first - 1]) if first else []
    headed = max((at + 1 for at, heading in enumerate(header) if heading), default=0)
    entries: Entries = {}
    unknown = []
    for row in range(first, len(grid.cells)):
        texts = grid.texts(grid.cells[row])
        cells = {name: texts[at] for name, at in columns.items() if texts[at]}
        if (siglum := clean(cells.get("siglum", ""))) not in sigla:
            unknown += [siglum] * bool(siglum)
            continue
        try:
            if header and any(texts[headed:]):
                raise StemmaError("This row has more cells than there are headings.")
            entry = read_entry(cells)
        except StemmaError as error:
            raise log.error(str(error), grid.line(row)) from error
        if entries.setdefault(siglum, entry) != entry:
            raise log.error(f"{siglum} has a second entry, unlike its first.", grid.line(row))
    if not entries:
        strangers = f" It names {listed(unknown)}." if unknown else ""
        raise log.error(f"The catalogue names none of the witnesses ({listed(sigla)}).{strangers}")
    notices = []
    if unknown:
        notices.append(f"In the catalogue, but not in the collation: {listed(set(unknown))}.")
    if idle := [quoted(h) for at, h in enumerate(header) if h and at not in columns.values()]:
        notices.append(f"Columns of the catalogue that are not read: {', '.join(idle)}.")
    return entries, tuple(Notice(text, "skipped") for text in notices)


def read_entry(cells: Mapping[str, str]) -> Entry:
    entry = Entry()
    if date := _date(cells):
        entry["date"] = date
    if "kind" in cells:
        entry["kind"] = read_kind(cells["kind"])
    if "shelfmark" in cells:
        entry["shelfmark"] = cells["shelfmark"]
    if "note" in cells:
        entry["note"] = cells["note"]
    return entry


def _date(cells: Mapping[str, str]) -> Date | None:
    """Years, where they are given, overrule the date in words."""
    first, last = (_year(cells.get(end, "")) for end in ("earliest", "latest"))
    written = cells.get("date", "")
    try:
        worded = read_dating(written)
    except StemmaError:
        if not (first or last):
            raise
        worded = None
    if not (first or last):
        return worded
    worded = worded or Date(FIRST_YEAR, LAST_YEAR)
    date = Date((first or worded).earliest, (last or worded).latest)
    if date.earliest > date.latest:
        raise StemmaError(
            f"The earliest year, {date.earliest}, is after the latest, {date.latest}."
        )
    return worded if replace(worded, written="") == date else date


def _year(text: str) -> Date | None:
    """Here a small number is a year, not a century."""
    if re.fullmatch(r"[-−]?\d{1,2}", text := _whole(text)):
        year = int(text.replace("−", "-"))
        return Date(year, year)
    return read_dating(text)
