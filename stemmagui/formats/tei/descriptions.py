"""What a file says of one witness: its date, its kind and its shelfmark."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from stemmagui.formats.markup import XML_ID, Element, local_name, text_of
from stemmagui.model.catalogue import FIRST_YEAR, LAST_YEAR, Date, Record, WitnessKind
from stemmagui.model.dates import read_date
from stemmagui.model.errors import StemmaError

_KINDS: dict[WitnessKind, str] = {
    "manuscript": r"manuscript|codices|\bmss\b|handschrift|manoscritt|manuscrit",
    "reconstruction": r"reconstruct",
    "print": r"\bprint|incunab|\bdruck|early.editions?|editiones.(veteres|antiqu)",
    "edition": r"\bedition(s|es|en)?\b|\bausgaben|\bedizioni",
    "version": r"\bversion(s|es)?\b|translation",
    "quotation": r"father|patristic|quotation|citations|testimoni(a|um)\b|indirect",
}
_EDITION = re.compile(
    r"\W*(the )?(editio\b|ed\. |edd\.|edition (of|by)|(printed|critical|modern) (edition|text))",
    re.I,
)
_RECONSTRUCTION = re.compile(
    r"\W*(the |an? )?(reconstruct|ausgangstext|(initial|majority|byzantine) text)", re.I
)
_EARLY = re.compile(r"princeps|\bed\. ?pr\b|incunab|printed", re.I)
_CENTURY = r"(?:[ivx]+|\d\d?)"
# A bare number is far more often part of a shelfmark than a year.
_DATE_STARTS = re.compile(
    rf"\b(?:s|saec|sec)\.? ?{_CENTURY}(?![a-z])"
    r"|\b(?:ca?\.|circa|anno|a\.|a\.? ?d\.?|dated) ?\d{{3,4}}\b"
    r"|(?:(?:early|mid|late|(?:\w+ (?:half|quarter)|end|beginning) of the)[ -])?"
    rf"(?:\w+ ?[-–/] ?)?\b(?:\w+th|{_CENTURY}(?:e|ème|°|\.))"
    r"[ -](?:c\b|cent|s\.|si[èe]cle|sec|j[ah])"
    r"|(?<=\()1\d{3}(?=\))",
    re.I,
)
_PARTS = re.compile(r"(?<=[ivxIVX]) ?[1-4](?:[-–][1-4])?\b")
_LONGEST_DATE, _LONGEST_SHELFMARK, _LONGEST_NOTE = 8, 100, 500  # words; letters; letters
_YEARS = ("notBefore", "notAfter", "from", "to", "when")
_NOT_ITS_OWN = ("listWit", "witness", "handNote")
_IDENTIFIERS = ("settlement", "repository", "collection", "idno")


def description(element: Element) -> str:
    """What is said of a witness itself, without its siglum and the witnesses it holds."""
    words = " ".join("".join(_words(element)).split())
    return re.sub(r"(?<=\w) (?=[.,:)])", "", words).lstrip("=:,. ")


def _words(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = local_name(child)
        is_label = child.get("type") in ("siglum", "kind") or (
            name == "abbr" and child is element[0]
        )
        if name not in _NOT_ITS_OWN and not is_label:
            yield f" {''.join(_words(child))} "
        yield child.tail or ""


def list_label(witnesses: Element) -> str:
    """All that a listWit is called."""
    head = next(iter(witnesses), None)
    title = text_of(head) if head is not None and local_name(head) == "head" else ""
    return f"{witnesses.get(XML_ID, '')} {witnesses.get('type', '')} {title}"


def stated_kind(element: Element) -> WitnessKind | None:
    """The kind that its own markup gives it."""
    terms = [text_of(term) for term in element.iterchildren("{*}term")]
    return _kind_in(" ".join([element.get("type", ""), element.get("ana", ""), *terms]))


def read_record(element: Element, name: str, elsewhere: Element | None = None) -> Record:
    """`elsewhere` is a fuller description, to which the witness points."""
    if not len(element) and not element.text and elsewhere is None:
        kind = stated_kind(element) or _implied_kind(element, name, "", False)
        return Record(_date_of(element), kind)
    parts = [*_own(element), *(() if elsewhere is None else _own(elsewhere))]
    by_name: dict[str, list[Element]] = {}
    for part in parts:
        by_name.setdefault(local_name(part), []).append(part)
    said = description(element)
    # In a manuscript's description, other dates are those of its owners and of books about it.
    dated = [*by_name.get("origDate", ()), *by_name.get("origin", ()), element]
    dated += [one for one in by_name.get("date", ()) if _dates_the_witness(one, by_name)]
    date, start = _date_in(said)
    date = next(filter(None, map(_date_of, dated)), date)
    is_book = not by_name.keys().isdisjoint(("publisher", "pubPlace", "imprint", "editor"))
    kind = stated_kind(element) or _implied_kind(element, f"{name} {said}", said, is_book)
    titles = [description(title) for title in element.iterchildren("{*}title")]
    prose = "".join([element.text or "", *titles, *(child.tail or "" for child in element)])
    shelfmark = _marked_shelfmark(by_name)
    if shelfmark or not (prose.strip() or is_book):
        return Record(date, kind, shelfmark, " ".join(map(description, by_name.get("note", ()))))
    shelfmark = "" if is_book else _shelfmark(next(iter(titles), said[:start]))
    adds = said.rstrip(". ") not in (shelfmark.rstrip("."), name)
    return Record(date, kind, shelfmark, _cut(said) if adds else "")


def _own(element: Element) -> Iterator[Element]:
    for child in element:
        if local_name(child) not in _NOT_ITS_OWN:
            yield child
            yield from _own(child)


def _dates_the_witness(date: Element, parts: dict[str, list[Element]]) -> bool:
    above = {local_name(one) for one in date.iterancestors()}
    return "origin" in above if "msDesc" in parts or "msDesc" in above else "note" not in above


def _kind_in(label: str) -> WitnessKind | None:
    """A list of manuscripts and editions is taken for one of manuscripts."""
    if not label.strip():
        return None
    return next((kind for kind, words in _KINDS.items() if re.search(words, label, re.I)), None)


def _implied_kind(element: Element, named: str, said: str, is_book: bool) -> WitnessKind:
    listed_as = None
    for above in element.iterancestors("{*}listWit"):
        if listed_as := _kind_in(list_label(above)):
            break
    if _RECONSTRUCTION.match(said):
        return "reconstruction"
    if listed_as == "edition" or is_book or _EDITION.match(named) or _EDITION.match(said):
        is_early = listed_as == "print" or _EARLY.search(named)
        return "print" if is_early else "edition"
    return listed_as or "manuscript"


def _date_of(element: Element) -> Date | None:
    is_date = local_name(element) in ("origDate", "date")
    if not is_date and not any(name.startswith(_YEARS) for name in map(str, element.keys())):
        return None
    written = description(element) if is_date else ""
    earliest = _year(element, "notBefore", "from", "when")
    latest = _year(element, "notAfter", "to", "when")
    if earliest is None and latest is None:
        return _read(written) or _date_in(written)[0]
    earliest, latest = (
        FIRST_YEAR if earliest is None else earliest,
        LAST_YEAR if latest is None else latest,
    )
    return (
        Date(earliest, latest, written) if FIRST_YEAR <= earliest <= latest <= LAST_YEAR else None
    )


def _year(element: Element, *attributes: str) -> int | None:
    values = (element.get(name + form, "") for name in attributes for form in ("", "-iso"))
    match = next(filter(None, (re.match(r"\s*-?\d{1,4}\b", value) for value in values)), None)
    return int(match[0]) if match else None


def _date_in(said: str) -> tuple[Date | None, int]:
    """The first date in a description, and where it starts."""
    for start in _DATE_STARTS.finditer(said, 0, _LONGEST_NOTE):
        words = re.split(r"[,;:()]", said[start.start() :].removeprefix("dated"))[0].split()
        for length in range(min(len(words), _LONGEST_DATE), 0, -1):
            written = " ".join(words[:length])
            # A part of a century that cannot be made out leaves the whole century.
            if date := _read(written) or _read(_PARTS.sub("", written)):
                return replace(date, written=written), start.start()
    return None, len(said)


def _read(written: str) -> Date | None:
    with suppress(StemmaError):
        return read_date(written) if written else None
    return None


def _marked_shelfmark(parts: dict[str, list[Element]]) -> str:
    for identifier in parts.get("msIdentifier", ()):
        own = [description(one) for one in identifier if local_name(one) in _IDENTIFIERS]
        return ", ".join(filter(None, own))
    numbers = (one for one in parts.get("idno", ()) if one.get("type", "shelfmark") == "shelfmark")
    return next(map(description, numbers), "")


def _shelfmark(words: str) -> str:
    """The start of a description, if it has a number."""
    words = re.split(r"[;:]|(?<=\d), (?=[a-z]+ )", words)[0].rstrip(" ,(")
    return (
        words
        if re.search(r"\d|\b[IVXLC]{2,}\b", words) and len(words) <= _LONGEST_SHELFMARK
        else ""
    )


def _cut(note: str) -> str:
    return note if len(note) <= _LONGEST_NOTE else f"{note[:_LONGEST_NOTE]}…"
