"""The running text of one transcription in Word or TEI, its lacunae written as [...]."""

from collections.abc import Iterable, Iterator

from stemmagui.formats.archive import open_archive
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import Element, local_name, parse_xml
from stemmagui.formats.tei.apparatus import Entry, Text
from stemmagui.formats.tei.parsing import Parser
from stemmagui.formats.text import decode

_LACUNA = " [...] "
_LOST = ("lost", "lacuna", "illegible", "damage")
_SEEN_AS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved-away text, formatting, text boxes, and readings printed above characters.
_UNSEEN = frozenset({"del", "moveFrom", "pPr", "rPr", "drawing", "pict", "AlternateContent", "rt"})


def word_text(data: bytes, log: ImportLog) -> str:
    """The body with its tracked changes accepted, and without notes, comments and headers."""
    with open_archive(data) as archive:
        root = parse_xml(decode(archive.read("word/document.xml"), "utf-8"))
    if next(root.iter("{*}ins", "{*}del", "{*}moveFrom"), None) is not None:
        log.note("Tracked changes are read as accepted.")
    return "".join(_seen(root, log))


def _seen(element: Element, log: ImportLog) -> Iterator[str]:
    name = local_name(element)
    if name == "t":
        yield element.text or ""
    elif name in _SEEN_AS:
        yield _SEEN_AS[name]
    elif name not in _UNSEEN:
        for child in element:
            yield from _seen(child, log)
        if name == "p" and element.find("{*}pPr/{*}rPr/{*}del") is None:
            log.job.check()
            yield "\n"


def tei_text(text: str, log: ImportLog) -> str | None:
    """None if the XML is no transcription of one witness."""
    root = parse_xml(text)
    cited = {siglum for e in root.iter("{*}rdg", "{*}lem") for siglum in e.get("wit", "").split()}
    if len(cited) > 1 or next(root.iter("{*}text", "{*}body", "{*}p", "{*}l"), None) is None:
        return None
    for element in list(root.iter("{*}gap", "{*}supplied")):
        reason = element.get("reason", "")
        if local_name(element) == "gap":
            _replace(element, " " if reason.startswith("omi") else _LACUNA)
        elif reason.startswith("omi"):
            _replace(element, "")
        elif reason in _LOST and not _is_part_of_word(element):
            _replace(element, _LACUNA)
    parser = Parser(root, log)
    parts = parser.parse().parts
    corrected = log.asked.layer == "corrected"
    if parser.has_corrections or any(isinstance(part, Entry) for part in parts):
        log.choose("layer", "first", "Where the text is corrected, the first hand is read.")
    return " ".join(_in_one_hand(parts, corrected))


def _replace(element: Element, text: str) -> None:
    tail = element.tail
    element.clear()
    element.tag, element.text, element.tail = "hi", text, tail


def _is_part_of_word(element: Element) -> bool:
    parent, previous = element.getparent(), element.getprevious()
    before = previous.tail if previous is not None else None if parent is None else parent.text
    return (before or "")[-1:].isalpha() or (element.tail or "")[:1].isalpha()


def _in_one_hand(parts: Iterable[Text | Entry], corrected: bool) -> Iterator[str]:
    """An entry in a transcription lists one manuscript's hands, the earliest first."""
    for part in parts:
        if isinstance(part, Text):
            yield part.words
        elif part.readings:
            reading = part.readings[-1 if corrected else 0]
            yield from [_LACUNA] if reading.lost else _in_one_hand(reading.parts, corrected)
