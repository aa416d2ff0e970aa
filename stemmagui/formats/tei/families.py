"""The stemma that a file draws or, failing that, the families of its witness list."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import XML_ID, Element, line_of, local_name, pointers, text_of
from stemmagui.formats.stemmata.draft import Draft
from stemmagui.formats.tei.descriptions import list_label
from stemmagui.formats.tei.witnesses import Witnesses
from stemmagui.model.collation import clean
from stemmagui.model.errors import StemmaError
from stemmagui.model.stemma import Link, Stemma

_FAMILY = re.compile(r"famil|famigl|class|group|grupp|branch|recens|redact|descend", re.IGNORECASE)
_NODES = ("node", "root", "iNode", "leaf", "eTree", "eLeaf", "triangle")
_LONGEST_SIGLUM = 2  # of a list that has no other sign of being a family

_Family = tuple[str, frozenset[str], bool]
"""Its label, its witnesses, and whether it is itself one of them: the exemplar of the others."""


def read_reference(
    root: Element, witnesses: Witnesses, extant: Sequence[str], log: ImportLog
) -> Stemma | None:
    for drawing in root.iter("{*}graph", "{*}tree", "{*}eTree"):
        if next(drawing.iterancestors("{*}app", "{*}eTree"), None) is None:
            draft = _draft(extant, log)
            try:
                if _read_drawing(drawing, witnesses, draft):
                    return draft.finished()
            except StemmaError as error:
                log.skipped("A stemma that cannot be read", str(error), line_of(drawing))
    families = [
        (label, members.intersection(extant), is_exemplar)
        for label, members, is_exemplar in _families(root, witnesses)
        if not members.isdisjoint(extant) and not (is_exemplar and label not in extant)
    ]
    return _nested(families, _draft(extant, log), extant)


def _draft(extant: Sequence[str], log: ImportLog) -> Draft:
    return Draft(Path(log.file), frozenset(extant), rooted=True)


def _read_drawing(drawing: Element, witnesses: Witnesses, draft: Draft) -> bool:
    """Tells whether it is a drawing of these witnesses."""
    nodes = [one for one in drawing.iter() if local_name(one) in _NODES]
    keys = {one: one.get(XML_ID) or one.get("n") or f" {k}" for k, one in enumerate(nodes)}
    found = 0
    for node, key in keys.items():
        labels = [clean(text_of(label)) for label in node.iterchildren("{*}label")]
        links = [key for name in ("corresp", "sameAs", "value") for key in pointers(node.get(name))]
        names = [*links, *labels, node.get("n", ""), key]
        siglum = next((s for s in map(witnesses.siglum_of, names) if s in draft.known), "")
        label = siglum or next(iter(labels), node.get("n", ""))
        draft.add_copy(key, label, bool(siglum) or node.get("type") == "extant")
        found += bool(siglum)
    known = set(keys.values())
    for exemplar, copy, link in _links(drawing, keys):
        if exemplar in known and copy in known:
            said = " ".join(link.get(name, "") for name in ("type", "ana", "rend", "n"))
            said += text_of(link) if local_name(link) == "arc" else ""
            draft.add_link(Link(exemplar, copy), bool(re.search("contamin|dashed", said)))
    draft.directed = drawing.get("type") != "undirected"
    return found > 1


def _links(drawing: Element, keys: dict[Element, str]) -> Iterator[tuple[str, str, Element]]:
    for node, key in keys.items():
        if (above := node.getparent()) in keys and above is not None:
            yield keys[above], key, node
        for name in ("children", "adjTo", "adj"):
            yield from ((key, copy, node) for copy in pointers(node.get(name)))
        for name in ("parent", "adjFrom"):
            yield from ((exemplar, key, node) for exemplar in pointers(node.get(name)))
        for link in node.iterchildren("{*}ptr"):
            yield from ((key, copy, link) for copy in pointers(link.get("target")))
    for arc in drawing.iter("{*}arc"):
        for exemplar in pointers(arc.get("from")):
            yield from ((exemplar, copy, arc) for copy in pointers(arc.get("to")))


def _families(root: Element, witnesses: Witnesses) -> Iterator[_Family]:
    """A list may also gather witnesses by their kind or their library, which makes no family."""
    name_of = {one.element: one.siglum.name for one in witnesses.declared}
    for one in witnesses.declared:
        name = one.siglum.name
        if witnesses.sigla[name].role == "group" and not one.of_all:
            is_siglum = len(name) <= _LONGEST_SIGLUM or witnesses.is_cited(name)
            if is_siglum or local_name(one.element) == "witness":
                yield name, frozenset(witnesses.expanded(name)), False
        elif copies := [copy for copy in one.members if witnesses.sigla[copy].is_witness]:
            yield name, frozenset([name, *copies]), True
    for group in root.iter("{*}listWit"):
        if _FAMILY.search(list_label(group)):
            names = filter(None, map(name_of.get, group.iter("{*}witness")))
            yield "", frozenset(one for name in names for one in witnesses.expanded(name)), False


def _nested(families: list[_Family], draft: Draft, extant: Sequence[str]) -> Stemma | None:
    """Each family under the smallest that holds it. One that cuts across another is passed over."""
    named = frozenset().union(*(members for _, members, _ in families))
    # A lone family is set off from all the other witnesses; of several, those say nothing.
    is_lone = len({members for _, members, _ in families}) == 1
    everyone = frozenset(extant) if is_lone else named
    above = dict.fromkeys(everyone, " top")
    members_of = {" top": everyone}
    draft.add_copy(" top", "", False)
    # Of two with the same witnesses, an exemplar prevails, and then one with a siglum.
    ranked = sorted(families, key=lambda one: (-len(one[1]), not one[2], not one[0]))
    for number, (label, members, is_exemplar) in enumerate(ranked):
        holder, *others = {above[member] for member in members}
        if others or len(members) < 2:
            continue
        key = holder
        if members != members_of[holder]:
            key = f" {number}"
            draft.add_link(Link(holder, key))
        elif holder != " top" or any(members == one[1] for one in ranked[:number]):
            continue
        draft.add_copy(key, label, is_exemplar)
        members_of[key] = members
        above |= dict.fromkeys(members, key) | ({label: label} if is_exemplar else {})
    for name in extant:
        if above.get(name, name) != name:
            draft.add_copy(name, name, True)
            draft.add_link(Link(above[name], name))
    says_something = len(members_of) > 1 or any(above[name] == name for name in above)
    return draft.finished() if says_something else None
