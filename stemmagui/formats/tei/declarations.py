"""The witness list: each siglum, and whether it is a manuscript, a hand, a group or an edition."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import XML_ID, Element, line_of, local_name, pointers, text_of
from stemmagui.formats.sigla import as_layer, hand_role
from stemmagui.model.collation import clean
from stemmagui.model.limits import check_size
from stemmagui.model.source import Siglum

_GREEK = re.compile(r"[α-ωΓΔΘΛΞΠΣΦΨΩ]")
_SHELFMARK = re.compile(r"\d|\b(s|saec)\. ?[ivxIVX]+\b")
_GROUP = re.compile(
    r"\W*(the |an? )?(lost )?(common (source|ancestor|exemplar)|consensus|agreement|(hyp|sub)?arche"
    r"typ|(family|group) of|classis|familia)",
    re.IGNORECASE,
)
_UNNAMED = re.compile(r"one or more|\b(codices|codd\.) (recentiores|deteriores|recc\.|dett\.)")
_HAND = re.compile(r"\W*(the |an? )?(\w+ )?(corrector|corrections?|hand|manus)\b", re.IGNORECASE)
_EDITION = re.compile(r"\W*(the )?(editio\b|ed\. |edd\.|edition (of|by)|printed edition)", re.I)
_EDITIONS = re.compile(r"editions|editiones|\bedition$|^edition\b")
_PLAIN_HAND = re.compile(r"(.+?)[-_ ]?(\*|a\.?c\.?|p\.?c\.?|corr\.?)")


@dataclass
class Declaration:
    siglum: Siglum
    keys: tuple[str, ...]
    """By which a reading may cite it, the preferred first."""
    members: list[str] = field(default_factory=list)
    """Keys of the sigla that it holds."""
    edition: bool = False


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
        element
        for element in root.iter("{*}witness", "{*}listWit")
        if element.get(XML_ID) or local_name(element) == "witness"
    ]
    check_size(len(elements), 0)
    names = _names(elements, log)
    by_key = {key: name for element, name in names.items() for key in _keys(element, name)}
    known = set(names.values())
    declared = []
    for element, name in names.items():
        one = Declaration(Siglum(name), _keys(element, name))
        declared.append(one)
        held = [names[inner] for inner in element.iterdescendants("{*}witness") if inner in names]
        if element.get("type") == "manuscript" and not held:
            continue
        named = [by_key[key] for key in _mentioned(element) if by_key.get(key, name) != name]
        holder = next((names.get(above, "") for above in element.iterancestors("{*}witness")), "")
        listed = _Listed(element, name, _description(element), holder, held, named)
        one.siglum = _as_hand(listed, known) or _as_holder(listed)
        one.members = held or (named if one.siglum.role == "group" else [])
        one.edition = _is_edition(listed)
    return declared


def _names(elements: list[Element], log: ImportLog) -> dict[Element, str]:
    """The printed siglum where that is unique, and otherwise the identifier."""
    printed = {element: _printed(element) for element in elements}
    uses = Counter(printed.values())
    names: dict[Element, str] = {}
    lines: dict[str, str] = {}
    for element, siglum in printed.items():
        key = clean(
            element.get(XML_ID) or element.get("id") or element.get("n") or element.get("sigil", "")
        )
        name = (
            siglum if siglum and uses[siglum] == 1 and siglum.rstrip(".") != key else key or siglum
        )
        if not name:
            log.skipped("A witness without a siglum", where=line_of(element))
        elif name in lines:
            raise log.error(
                f"The siglum “{name}” is a duplicate of the one at {lines[name]}.", line_of(element)
            )
        else:
            names[element], lines[name] = name, line_of(element)
    return names


def _printed(witness: Element) -> str:
    for child in witness.iterchildren("{*}abbr", "{*}idno"):
        leads = child is witness[0] and not (witness.text or "").strip()
        if child.get("type") == "siglum" or (leads and local_name(child) == "abbr"):
            return clean(text_of(child))
    return ""


def _keys(element: Element, name: str) -> tuple[str, ...]:
    return clean(element.get(XML_ID) or element.get("id", "")), clean(element.get("n", "")), name


def _description(witness: Element) -> str:
    """What is said of a witness itself, without its siglum and the witnesses it holds."""
    pieces = [witness.text or ""]
    for child in witness:
        if local_name(child) not in ("listWit", "witness", "abbr"):
            pieces.append(text_of(child))
        pieces.append(child.tail or "")
    return " ".join("".join(pieces).split())


def _mentioned(witness: Element) -> list[str]:
    links = [ref.get("target") for ref in witness.iterchildren("{*}ref", "{*}ptr")]
    return [key for link in (witness.get("corresp"), *links) for key in pointers(link)]


def _as_hand(listed: _Listed, known: set[str]) -> Siglum | None:
    element, name, said, holder, _, named = listed
    if holder and name.startswith(holder) and not _GREEK.fullmatch(holder):
        return _hand_of(name, holder)
    stem = next((name[:cut] for cut in range(len(name) - 1, 0, -1) if name[:cut] in known), "")
    is_hand = element.get("type") in ("corrector", "hand") or _HAND.match(said)
    if is_hand and (manuscript := next(iter(named), stem or holder)):
        return _hand_of(name, manuscript)
    if (plain := _PLAIN_HAND.fullmatch(name)) and plain[1] in known:
        return _hand_of(name, plain[1])
    return layer if (layer := as_layer(name, known)).of else None


def _hand_of(name: str, manuscript: str) -> Siglum:
    role = hand_role(name.removeprefix(manuscript).strip("-_ ()"))
    return Siglum(name, role or "corrector", manuscript)


def _as_holder(listed: _Listed) -> Siglum:
    """A witness that holds others is a group, unless it is a codex with its hands or copies."""
    element, name, said, _, held, named = listed
    if local_name(element) == "listWit":
        return Siglum(name, "group")
    if _GROUP.match(said) or element.get("type") in ("group", "family"):
        return Siglum(name, "group" if held or named else "other")
    if name == "ϛ" or _UNNAMED.search(said):
        return Siglum(name, "other")
    if not held:
        return Siglum(name)
    has_hands = all(inner.startswith(name) for inner in held)
    is_codex = _SHELFMARK.search(said) or element.find("{*}msDesc") is not None
    if _GREEK.fullmatch(name) or not (has_hands or is_codex):
        return Siglum(name, "group")
    return Siglum(name)


def _is_edition(listed: _Listed) -> bool:
    labels = [listed.element.get("type", "")]
    for above in listed.element.iterancestors("{*}listWit"):
        head = text_of(above[0]) if local_name(above[0]) == "head" else ""
        labels += [above.get(XML_ID, ""), above.get("type", ""), head]
    label = " ".join(labels).strip().lower()
    if _EDITIONS.search(label) and not re.search("manuscript|codices|witness", label):
        return True
    return bool(_EDITION.match(listed.name) or _EDITION.match(listed.said))
