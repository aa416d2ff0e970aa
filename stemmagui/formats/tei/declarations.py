"""The witness list: each siglum, and whether it is a witness, a hand, a group or an edition."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import XML_ID, Element, line_of, local_name, pointers, text_of
from stemmagui.formats.sigla import hand_role
from stemmagui.formats.tei.descriptions import description, read_record, stated_kind
from stemmagui.model.catalogue import Record
from stemmagui.model.collation import clean
from stemmagui.model.limits import check_size
from stemmagui.model.source import Siglum

_GREEK = re.compile(r"[α-ωΓΔΘΛΞΠΣΦΨΩ]")
_CODEX = re.compile(r"\d|\b(s|saec)\. ?[ivxIVX]+\b|^\W*[Cc]od(ex|\.)")
_GROUP = re.compile(
    r"\W*(the |an? )?(lost )?(common (source|ancestor|exemplar)|agreement|combination"
    r"|(hyp|sub)?archetyp|(family|group) of|classis|familia)|(\S+ ){0,3}consensus",
    re.IGNORECASE,
)
_OF_ALL = re.compile(r"\ball (of )?(the )?(manuscripts|codices|mss|witnesses)|\bomnium", re.I)
_UNNAMED = re.compile(r"one or more|\b(codices|codd\.) (recentiores|deteriores|recc\.|dett\.)")
_HAND = re.compile(r"\W*(the |an? )?(\w+ )?(corrector|corrections?|hand|manus)\b", re.IGNORECASE)
_OF_HANDS = re.compile(r"\bcorrect|\bhands?\b|\bmanus\b", re.IGNORECASE)
_SCRIBE = re.compile(
    r"\W*(the )?((original|first|main) (copyist|scribe|hand)|manus prima|prima manus|uncorrected)",
    re.IGNORECASE,
)
_LONGEST_HAND_MARK = 6
_MODERN = 1800  # from when an editor of an old text is a critic, and no longer a copyist


@dataclass
class Declaration:
    siglum: Siglum
    keys: tuple[str, ...]
    """By which a reading may cite it, the preferred first."""
    element: Element
    record: Record
    members: Sequence[str] = ()
    """The sigla that it holds or, as a group, mentions."""
    of_all: bool = False
    """Whether it stands for all the manuscripts."""
    described: bool = False
    """Whether the file says what it is, so that nothing is guessed from its siglum or its text."""


class _Listed(NamedTuple):
    """A witness element, and the sigla that it lies in, holds and mentions."""

    element: Element
    name: str
    said: str
    holder: str
    held: list[str]
    named: list[str]


def read_declarations(root: Element, log: ImportLog) -> list[Declaration]:
    elements = [
        one for one in root.iter("{*}witness", "{*}listWit", "{*}handNote") if _has_siglum(one)
    ]
    check_size(len(elements), 0)
    books = {one.get(XML_ID): one for one in root.iter("{*}msDesc", "{*}bibl", "{*}biblStruct")}
    ids = {one.get(XML_ID) for one in elements}
    aliases = [one for one in elements if ids.intersection(pointers(one.get("sameAs")))]
    names = _names([one for one in elements if one not in aliases], log)
    by_key = {key: name for element, name in names.items() for key in _keys(element, name)}
    known = set(names.values())
    declared: dict[str, Declaration] = {}
    for element, name in names.items():
        log.job.check()
        links = _mentioned(element)
        record = read_record(element, name, next((books[k] for k in links if k in books), None))
        inside = element.iterdescendants("{*}witness", "{*}handNote")
        above = element.iterancestors("{*}witness")
        listed = _Listed(
            element,
            name,
            description(element),
            next((names.get(holder, "") for holder in above), ""),
            [names[inner] for inner in inside if inner in names],
            [by_key[key] for key in links if by_key.get(key, name) != name],
        )
        one = declared.setdefault(name, _declaration(listed, record, known, declared))
        one.keys += _keys(element, name)[:2] if one.element is not element else ()
    for alias in aliases:
        for name in filter(None, map(by_key.get, pointers(alias.get("sameAs")))):
            declared[name].keys += _keys(alias, name)[:2]
    _tell_prints_from_editions(list(declared.values()))
    return list(declared.values())


def _has_siglum(element: Element) -> bool:
    if (
        local_name(element) == "handNote"
        and next(element.iterancestors("{*}witness"), None) is None
    ):
        return False
    return bool(element.get(XML_ID)) or local_name(element) == "witness"


def _declaration(
    listed: _Listed, record: Record, known: Container[str], earlier: dict[str, Declaration]
) -> Declaration:
    element, name, said, _, held, named = listed
    keys = _keys(element, name)
    if stated_kind(element) and not held:
        return Declaration(Siglum(name, record.kind), keys, element, record, described=True)
    siglum = _as_hand(listed, record, known, earlier) or _as_holder(listed)
    is_group = siglum.role == "group"
    if siglum.role == "manuscript":
        siglum = Siglum(name, record.kind)
    return Declaration(
        siglum,
        keys,
        element,
        record,
        held or (named if is_group else ()),
        of_all=is_group and not held and not named,
        described=bool(record.shelfmark) and not _OF_HANDS.search(said),
    )


def _names(elements: list[Element], log: ImportLog) -> dict[Element, str]:
    """The printed siglum where that is unique, and otherwise the identifier."""
    printed = {element: _printed(element) for element in elements}
    uses = Counter(siglum for siglum, _ in {(printed[one], _key(one)) for one in elements})
    names: dict[Element, str] = {}
    first: dict[str, Element] = {}
    for element, siglum in printed.items():
        key = _key(element)
        name = (
            siglum if siglum and uses[siglum] == 1 and siglum.rstrip(".") != key else key or siglum
        )
        if not name:
            log.skipped("A witness without a siglum", where=line_of(element))
        # Each text of a corpus may list the same witness.
        elif name in first and first[name].getparent() is element.getparent():
            cause = f"The siglum “{name}” is a duplicate of the one at {line_of(first[name])}."
            raise log.error(cause, line_of(element))
        else:
            names[element], first[name] = name, element
    return names


def _key(element: Element) -> str:
    return clean(next(filter(None, map(element.get, (XML_ID, "id", "n", "sigil"))), ""))


def _printed(witness: Element) -> str:
    for child in witness.iterchildren("{*}abbr", "{*}idno"):
        leads = child is witness[0] and not (witness.text or "").strip()
        if child.get("type") == "siglum" or (leads and local_name(child) == "abbr"):
            return clean(text_of(child))
    return ""


def _keys(element: Element, name: str) -> tuple[str, ...]:
    return clean(element.get(XML_ID) or element.get("id", "")), clean(element.get("n", "")), name


def _mentioned(witness: Element) -> list[str]:
    links = [ref.get("target") for ref in witness.iterchildren("{*}ref", "{*}ptr")]
    own = map(witness.get, ("corresp", "sameAs", "source"))
    return [key for link in (*own, *links) for key in pointers(link)]


def _as_hand(
    listed: _Listed, record: Record, known: Container[str], earlier: dict[str, Declaration]
) -> Siglum | None:
    element, name, said, holder, _, named = listed
    if holder in earlier and earlier[holder].siglum.is_witness:
        is_note = local_name(element) == "handNote"
        has_own_book = bool(record.shelfmark) and not _OF_HANDS.search(said)
        if is_note or (_extends(name, holder) and not has_own_book):
            return _hand_of(listed, holder)
    stem = next((name[:cut] for cut in range(len(name) - 1, 0, -1) if name[:cut] in known), "")
    is_hand = element.get("type") in ("corrector", "hand") or _HAND.match(said)
    manuscript = next(iter(named), stem or holder)
    return _hand_of(listed, manuscript) if is_hand and manuscript else None


def _extends(name: str, holder: str) -> bool:
    return name.startswith(holder) and len(name) - len(holder) <= _LONGEST_HAND_MARK


def _hand_of(listed: _Listed, manuscript: str) -> Siglum:
    element, name, said, *_ = listed
    mark = name.removeprefix(manuscript).strip("-_ ()")
    # The hands of a codex are numbered from its scribe's, but those of a numbered one after it.
    is_first = mark in ("1", "¹") and not manuscript[-1].isdigit() and "orrect" not in said
    is_scribe = is_first or _SCRIBE.match(said) or element.get("scope") in ("sole", "major")
    return Siglum(name, hand_role(mark) or ("first-hand" if is_scribe else "corrector"), manuscript)


def _as_holder(listed: _Listed) -> Siglum:
    """A witness that holds others is a group, unless it is a codex with its hands or copies."""
    element, name, said, _, held, named = listed
    if local_name(element) == "listWit":
        return Siglum(name, "group")
    if _GROUP.match(said) or element.get("type") in ("group", "family"):
        return Siglum(name, "group" if held or named or _OF_ALL.search(said) else "other")
    if name == "ϛ" or _UNNAMED.search(said):
        return Siglum(name, "other")
    if not held or element.find("{*}msDesc") is not None:
        return Siglum(name)
    hands = [_extends(inner, name) for inner in held]
    is_codex = _CODEX.search(said)
    # A Greek letter is a lost copy's, unless both its description and its hands say otherwise.
    is_real = is_codex and any(hands) if _GREEK.fullmatch(name) else is_codex or all(hands)
    return Siglum(name, "manuscript" if is_real else "group")


def _tell_prints_from_editions(declared: list[Declaration]) -> None:
    """A book is a witness if it is early, or if the whole tradition belongs to the age of print."""
    manuscripts = [one.record.date for one in declared if one.siglum.role == "manuscript"]
    is_recent = len(manuscripts) < 2 or any(d and d.earliest > _MODERN - 100 for d in manuscripts)
    books = [one for one in declared if one.siglum.role in ("print", "edition")]
    all_early = (
        max((one.record.date.earliest for one in books if one.record.date), default=_MODERN)
        < _MODERN
    )
    for one in books:
        if not stated_kind(one.element):
            date = one.record.date
            is_early = date.earliest < _MODERN if date else all_early or one.siglum.role == "print"
            one.record = replace(one.record, kind="print" if is_early or is_recent else "edition")
            one.siglum = Siglum(one.siglum.name, one.record.kind)
