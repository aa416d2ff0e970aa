"""The running text of a Word or OpenDocument file.

Tracked changes are accepted. Notes, comments, headers and text boxes are not read.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from stemmagui.formats.archive import open_archive
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import Element, local_name, names, parse_xml
from stemmagui.formats.text import decode
from stemmagui.formats.transcriptions.styled import Run, Style, symbol
from stemmagui.model.errors import StemmaError

_SEEN_AS = {
    **dict.fromkeys(("tab", "ptab"), "\t"),
    "s": " ",
    **dict.fromkeys(("br", "cr", "line-break"), "\n"),
    "noBreakHyphen": "-",
}
_UNSEEN = names(
    "del moveFrom pPr rPr drawing pict AlternateContent rt note annotation tracked-changes frame "
    "ruby-text table-of-content number"
)
_CHANGES = ("{*}ins", "{*}del", "{*}moveFrom", "{*}changed-region")
_WORD_PROPERTIES = {"vanish": "hidden", "strike": "struck", "dstrike": "struck"}
_MAIN_PART = re.compile(r"content\.xml|word/document\w*\.xml")
_HEADING = re.compile(r"(?i)heading|(sub)?title$")

_Said = dict[str, bool]
"""The fields of a Style that some formatting sets."""


def document_runs(data: bytes, log: ImportLog) -> Iterator[Run]:
    root, runs_of = open_document(data, log)
    for body in root.iterchildren("{*}body"):
        yield from runs_of(body)


def open_document(
    data: bytes, log: ImportLog
) -> tuple[Element, Callable[[Element], Iterator[Run]]]:
    """The root of its main part, and a function that reads any element of that."""
    with open_archive(data) as archive:
        members = archive.namelist()
        if not (main := next(filter(_MAIN_PART.fullmatch, members), None)):
            raise StemmaError("The document is damaged: its text is missing.")
        parts = [main, *(name for name in ("styles.xml", "word/styles.xml") if name in members)]
        roots = [parse_xml(decode(archive.read(name), "utf-8")) for name in parts]
    if next(roots[0].iter(*_CHANGES), None) is not None:
        log.note("Tracked changes are read as accepted.")
    mixed = main == "content.xml"
    return roots[0], partial(_runs, style=Style(), styles=_styles(roots), mixed=mixed, log=log)


def _attribute(element: Element | None, name: str) -> str:
    items = () if element is None else element.items()
    return next((str(value) for key, value in items if str(key).rpartition("}")[2] == name), "")


def _styles(roots: list[Element]) -> dict[str, _Said]:
    """Each named style, with what it inherits."""
    own, parents = {}, {}
    for style in (style for root in roots for style in root.iter("{*}style")):
        name = _attribute(style, "styleId") or _attribute(style, "name")
        is_heading = _HEADING.match(_attribute(style.find("{*}name"), "val") or name)
        own[name] = _said(style) | ({"heading": True} if is_heading else {})
        based_on = _attribute(style.find("{*}basedOn"), "val")
        parents[name] = based_on or _attribute(style, "parent-style-name")
    for _ in range(3):
        own = {name: own.get(parents[name], {}) | said for name, said in own.items()}
    return own


def _said(holder: Element) -> _Said:
    said: _Said = {}
    for setting in holder.iterfind("{*}rPr/*"):
        name, value = local_name(setting), _attribute(setting, "val")
        if field := _WORD_PROPERTIES.get(name):
            said[field] = said.get(field) or value not in ("0", "false", "off")
        elif name == "vertAlign":
            said["raised"] = value == "superscript"
    for settings in holder.iterchildren("{*}text-properties"):
        if line := _attribute(settings, "text-line-through-style"):
            said["struck"] = line != "none"
        if position := _attribute(settings, "text-position"):
            said["raised"] = bool(re.match("super|[1-9]", position))
        if display := _attribute(settings, "display"):
            said["hidden"] = display == "none"
    return said


def _runs(
    element: Element, style: Style, styles: Mapping[str, _Said], mixed: bool, log: ImportLog
) -> Iterator[Run]:
    """OpenDocument is `mixed`: it has text between its elements, and Word only in some."""
    name = local_name(element)
    if name in _SEEN_AS:
        yield style, _SEEN_AS[name]
    elif name == "sym" and re.fullmatch("[0-9A-Fa-f]{1,5}", code := _attribute(element, "char")):
        yield style, symbol(int(code, 16), _attribute(element, "font"))
    elif name not in _UNSEEN:
        if name in ("p", "h", "r", "span"):
            style = style._replace(**_formatting(element, name, styles))
        if mixed or name == "t":
            yield style, element.text or ""
        for child in element:
            yield from _runs(child, style, styles, mixed, log)
            if mixed and child.tail:
                yield style, child.tail
        if name in ("p", "h") and element.find("{*}pPr/{*}rPr/{*}del") is None:
            log.job.check()
            yield Style(), " " if _goes_on_in_next_cell(element) else "\n"


def _formatting(element: Element, name: str, styles: Mapping[str, _Said]) -> _Said:
    chosen = _attribute(element.find(f"{{*}}{name}Pr/{{*}}{name}Style"), "val")
    chosen = chosen or _attribute(element, "style-name")
    is_heading = name == "h" or (chosen not in styles and _HEADING.match(chosen))
    return styles.get(chosen, {}) | _said(element) | ({"heading": True} if is_heading else {})


def _goes_on_in_next_cell(paragraph: Element) -> bool:
    """A row of a table is one line, so that a number in its first cell begins the line."""
    cell = paragraph.getparent()
    is_cell = cell is not None and local_name(cell) in ("tc", "table-cell")
    return is_cell and cell is not None and cell.getnext() is not None
