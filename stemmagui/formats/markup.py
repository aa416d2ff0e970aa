"""XML, parsed without touching the network or any other file."""

import html.entities
import re
import sys

from lxml import etree

from stemmagui.model.errors import StemmaError
from stemmagui.model.limits import MAX_NESTING

Element = etree._Element

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_PREDEFINED = ("amp", "lt", "gt", "quot", "apos")
_TOO_DEEP = etree.XPath("/*" * (MAX_NESTING + 1))


def parse_xml(text: str) -> Element:
    """The root element. Comments and processing instructions are dropped."""
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    # Blank lines above the declaration are harmless, and keep the line numbers true.
    text = re.sub(r"\A(\s*)<\?xml\s[^>]*>", r"\1", text)
    if "<!ENTITY" not in text:
        text = re.sub(r"&(\w+);", _named_character, text)
    try:
        root = etree.fromstring(text.encode("utf-8", "replace"), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise _too_deep() from error
        cause = re.sub(r", line \d+, column \d+.*", "", error.msg, flags=re.DOTALL).strip()
        raise StemmaError(f"The XML is broken at line {error.lineno}: {cause}.") from error
    if _TOO_DEEP(root):
        raise _too_deep()
    return root


def names(listed: str) -> frozenset[str]:
    """A set of names, given with blanks between them."""
    return frozenset(listed.split())


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def pointers(attribute: str | None) -> list[str]:
    """The identifiers in a list of pointers, with or without their "#" and their file."""
    if not attribute:
        return []
    if ".xml#" in attribute:
        attribute = re.sub(r"(?<!\S)\S+\.xml#", "", attribute)
    # Interned, since a long apparatus names the same few witnesses millions of times.
    return list(
        map(sys.intern, attribute.replace("#", " ").replace(",", " ").replace(";", " ").split())
    )


def escaped(text: str) -> str:
    """Text for an element or attribute. Characters that XML forbids become U+FFFD."""
    return re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", html.escape(text))


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def is_in(element: Element, name: str) -> bool:
    parent = element.getparent()
    return parent is not None and local_name(parent) == name


def line_of(element: Element) -> str:
    return f"line {element.sourceline}"


def _named_character(match: re.Match[str]) -> str:
    """Older files leave names such as &eacute; to a DTD, which is never opened."""
    known = "" if match[1] in _PREDEFINED else html.entities.html5.get(f"{match[1]};", "")
    return "".join(f"&#{ord(character)};" for character in known) or match[0]


def _too_deep() -> StemmaError:
    return StemmaError(f"The XML is nested past the limit of {MAX_NESTING} levels.")
