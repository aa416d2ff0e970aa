"""The rows of a translation memory (TMX), and of a bilingual book set as an HTML table."""

import re

from lxml import etree

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import Element, line_of, parse_xml, text_of
from stemmagui.formats.tables.grid import check_area
from stemmagui.model.collation import clean
from stemmagui.model.errors import StemmaError

Rows = list[tuple[str, list[str]]]
"""Where each row lies in the file, and its cells, of which every row has equally many."""

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_FORMATTING_CODES = [f"{{*}}{tag}" for tag in ("bpt", "ept", "it", "ph", "ut")]


def tmx_rows(text: str, log: ImportLog) -> tuple[list[str], Rows]:
    """The languages, and a row for each translation unit."""
    root = parse_xml(text)
    etree.strip_elements(root, *_FORMATTING_CODES, with_tail=False)
    names: dict[str, str] = {}
    units = []
    for number, unit in enumerate(root.iter("{*}tu"), 1):
        log.job.check()
        cells: dict[str, str] = {}
        for variant in unit.iterfind("{*}tuv"):
            language = variant.get(_XML_LANG) or variant.get("lang")
            if not language:
                raise log.error("This <tuv> does not name its language.", line_of(variant))
            words = " ".join(map(_words, variant.iterfind("{*}seg")))
            key = language.casefold().replace("_", "-")
            names.setdefault(key, language)
            if cells.setdefault(key, words) != words:
                log.skipped("A second translation of one unit", words, line_of(variant))
        units.append((f"unit {number}", cells))
    check_area(len(units), len(names))
    return list(names.values()), [
        (at, [cells.get(key, "") for key in names]) for at, cells in units
    ]


def html_rows(text: str, log: ImportLog) -> Rows:
    """The rows of the page's longest table, without those that run across its columns."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, no_network=True)
    page = etree.fromstring(text.encode(errors="replace"), parser)
    tables = [] if page is None else list(map(_own_rows, page.iter("table")))
    if not any(tables):
        raise StemmaError("The page holds no table. It needs one with a column for each language.")
    if not re.search(r"(?i)</(table|body|html)\s*>", text):
        raise StemmaError("The page ends in the middle of its table: it seems cut short.")
    etree.strip_elements(page, "script", "style", with_tail=False)
    for line_break in page.iter("br", "p", "div", "li"):
        line_break.text, line_break.tail = f" {line_break.text or ''}", f" {line_break.tail or ''}"
    rows: Rows = []
    spanned: dict[int, int] = {}  # for each column, the last row that a cell above reaches
    longest = max(tables, key=len)
    for number, row in enumerate(longest, 1):
        log.job.check()
        cells: list[str] = []
        for cell in row.iterchildren("td", "th"):
            while spanned.get(len(cells), 0) >= number:
                cells.append("")
            spanned[len(cells)] = number + _span(cell, "rowspan") - 1
            cells.append(_words(cell))
        if any(_span(cell, "colspan") > 1 for cell in row):
            log.skipped("A row across the columns", " ".join(cells), f"row {number}")
        elif any(cells):
            rows.append((f"row {number}", cells))
    return _evened(rows, log)


def _evened(rows: Rows, log: ImportLog) -> Rows:
    """Short rows filled up, and a title above them all left out."""
    width = max((len(cells) for _, cells in rows), default=0)
    if not width:
        raise StemmaError("The table is empty.")
    check_area(len(rows), width)
    while len(rows[0][1]) == 1 < width:
        where, (title,) = rows.pop(0)
        log.skipped("Above the table", title, where)
    width = len(rows[0][1])
    for where, cells in rows:
        if any(cells[width:]):
            raise log.error(f"It has {len(cells)} cells, but the first row has {width}.", where)
    return [(where, (cells + [""] * width)[:width]) for where, cells in rows]


def _own_rows(table: Element) -> list[Element]:
    return [row for row in table.iter("tr") if next(row.iterancestors("table")) is table]


def _span(cell: Element, attribute: str) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", cell.get(attribute, ""))
    return int(digits[1]) if digits else 1


def _words(element: Element) -> str:
    return clean(text_of(element))
