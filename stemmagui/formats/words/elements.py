"""What each element of TEI, and of XML like it, contributes to the scribe's text."""

import re
from collections.abc import Iterator
from functools import cached_property

from stemmagui.formats.markup import XML_ID, Element, local_name, names, text_of
from stemmagui.formats.words import marks

Part = str | Element


NOT_TEXT = names(
    "teiHeader header filename front back standOff sourceDoc facsimile note noteGrp wit witDetail "
    "listWit listBibl listApp listRelation fw figure certainty respons precision desc index interp "
    "interpGrp metamark"
)
NOT_TEXT_DIVISIONS = names(
    "preface praefatio introduction intro commentary translation bibliography apparatus notes index"
)
BREAKS = names("lb pb cb gb")
_BLOCKS = names(
    "div div0 div1 div2 div3 div4 p ab lg l line s head item cell speaker stage trailer label"
)
# Of a choice, the branch nearest to what the scribe meant. Menota's levels are among them.
_RANK = {"dipl": 0, "sic": 0, "orig": 0, "expan": 0, "ex": 0, "facs": 2, "am": 2}
_LEVELS = names("facs dipl norm pal")
_LOST = re.compile("lost|lacun|illeg|damag|unread|fade|hole|trim|torn|missing|undefined")
_ORNAMENT = re.compile(
    "fill|diple|quot|pilcrow|paragra|para$|flower|fleuron|hedera|leaf|orna|deco|cross|obel|aster|"
    "coronis|manicul|punct|middot|hyphen|dash|space|section|marg|renvoi|stop|comma|virgul",
    re.IGNORECASE,
)


class Inline:
    """Goes with one document, whose header may say what its glyphs stand for."""

    def __init__(self, root: Element) -> None:
        self._root = root

    def contents(self, element: Element) -> Iterator[Part]:
        """Marked text and, in their turn, the children to be read in the same way."""
        name = local_name(element)
        if name in NOT_TEXT:
            return
        if name in BREAKS or name in ("milestone", "space"):
            yield _break(element, name)
        elif name == "g":
            yield self._glyph(element)
        elif name == "gap":
            yield _gap(element)
        elif name == "choice" or (name == "w" and _has_levels(element)):
            blank = " " if name == "w" else ""
            yield blank
            yield from sorted(element, key=_rank)[:1]
            yield blank
        elif name == "subst":
            yield from element
        elif around := _around(element, name):
            yield around[0] + (element.text or "")
            for child in element:
                yield child
                yield child.tail or ""
            yield around[1]

    @cached_property
    def _declared(self) -> dict[str, Element]:
        return {e.get(XML_ID, ""): e for e in self._root.iter("{*}char", "{*}glyph")}

    def _glyph(self, element: Element) -> str:
        """A letter, or a sign for a word; nothing for an ornament, or a sign in the margin."""
        name = element.get("ref", "").rpartition("#")[2]
        own = text_of(element).strip()
        declared = self._declared.get(name) if name else None
        said = f"{element.get('type', '')} {name}"
        if own.isalpha():
            return own
        if _ORNAMENT.search(said):
            return marks.JOIN if "hyphen" in said.lower() else ""
        if own or declared is None:
            return own or (f"⟨{name}⟩" if name else "")
        mapped = (text_of(mapping).strip() for mapping in declared.iter("{*}mapping"))
        letters = next((text for text in mapped if text and not text.startswith("U+")), "")
        return letters or ("" if _ORNAMENT.search(text_of(declared)) else f"⟨{name}⟩")


def _around(element: Element, name: str) -> tuple[str, str] | None:
    """The marks before and after an element's content; None if that is not the scribe's."""
    if name in _BLOCKS:
        return "\n", "\n"
    if name == "w":
        return (marks.JOIN if element.get("part") in ("M", "F") else " "), " "
    if name == "del":
        undone = _is_within(element, "restore") or element.find("{*}restore") is not None
        return ("", "") if undone else (marks.DELETED, marks.END_DELETED)
    if name == "add":
        return None if _is_within(element, "restore") else (marks.ADDED, marks.END_ADDED)
    if name == "supplied":
        reason = element.get("reason", "lost").lower()
        if _LOST.search(reason):
            return marks.RESTORED, marks.END_RESTORED
        return ("", "") if re.search("abbr|expan", reason) else None
    if name == "am" and _is_expanded(element):
        return None
    if name == "pc" and element.get("force") == "weak":
        return None
    return "", ""


def _break(element: Element, name: str) -> str:
    in_word = name in BREAKS and _is_within(element, "w")
    if in_word or element.get("break") == "no" or element.get("type") in ("worddiv", "inWord"):
        return marks.JOIN
    return marks.LINE if name in BREAKS else " "


def _gap(element: Element) -> str:
    """A gap of lines or leaves is part of no word."""
    if element.get("reason", "").startswith("omi"):
        return " "
    of_letters = element.get("unit", "char").startswith(("char", "letter"))
    return marks.LOST if of_letters else f" {marks.LOST} "


def _is_within(element: Element, name: str) -> bool:
    return next(element.iterancestors(f"{{*}}{name}"), None) is not None


def _is_expanded(mark: Element) -> bool:
    """Whether the letters that a mark of abbreviation stands for are given beside it."""
    beside = (mark.getprevious(), mark.getnext())
    return _is_within(mark, "expan") or any(e is not None and local_name(e) == "ex" for e in beside)


def _has_levels(word: Element) -> bool:
    return len(word) > 1 and local_name(word[0]) in _LEVELS


def _rank(branch: Element) -> int:
    return _RANK.get(local_name(branch), 1) + 3 * (not len(branch) and not branch.text)
