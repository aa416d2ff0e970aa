"""Newick, in which an inner label may be a support value, an extant ancestor or a lost copy."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from stemmagui.formats.nexus_syntax import unquoted
from stemmagui.formats.stemmata.draft import Draft, number, spelt
from stemmagui.formats.stemmata.tokens import Tokens
from stemmagui.model.errors import Notice, StemmaError
from stemmagui.model.spanning import as_one_tree
from stemmagui.model.stemma import Link, Stemma

# A comment that starts with & is a note on a node, and so is a number, which is RAxML's support.
_SYNTAX = re.compile(
    r"(?P<note>\[&[^]]*+]|(?<=\d)\[[0-9.]++])|(?P<skip>\s+|\[(?:[^][]|\[[^][]*+])*+])"
    r"|(?P<quoted>'(?:[^']|'')*+'|\"[^\"]*+\")|(?P<mark>[(),:;])"
    r"|(?P<word>[^][\s'\"(),:;][^][\s(),:;]*+)"
)
# What RAxML, NHX, MrBayes, BEAST and others call the support of an inner branch.
_SUPPORT_NOTES = ("", "B", "prob", "posterior", "bootstrap")
_NAMED_BY_PROGRAM = re.compile(r"\*.*|(?:inner|node|htu)_?\d+", re.IGNORECASE)
_UNSAFE_IN_NOTE = re.compile(r"""[][%,="'&:;(){}\s]""")


@dataclass
class _Node:
    parent: int | None
    inner: bool = False
    label: str = ""
    quoted: bool = False
    length: float | None = None
    notes: dict[str, str] = field(default_factory=dict)


def read(text: str, draft: Draft) -> None:
    tokens = read_tree(text, 0, draft, {})
    if tokens.text == "(" or tokens.kind == "note":
        note_further_trees(draft)
    elif tokens.kind:
        raise tokens.unexpected("nothing")


def note_further_trees(draft: Draft) -> None:
    draft.notices.append(Notice("The file holds several trees; the first was read.", "skipped"))


def read_tree(text: str, start: int, draft: Draft, translation: Mapping[str, str]) -> Tokens:
    """Read one tree, up to and with its semicolon. Gives the tokens after it."""
    tokens = Tokens(text, _SYNTAX, draft, start)
    while tokens.kind == "note":
        draft.rooted |= tokens.take().upper() == "[&R]"
    if tokens.text != "(":
        raise tokens.unexpected("a tree's opening “(”")
    nodes = _parse(tokens, draft)
    for node in nodes:
        if not node.inner or node.quoted:
            node.label = node.notes.get("siglum", translation.get(node.label, node.label))
        elif not node.label:  # FigTree saves inner labels as notes
            node.label = node.notes.get("label", "")
    _interpret(nodes, draft)
    return tokens


def _parse(tokens: Tokens, draft: Draft) -> list[_Node]:
    nodes, at = [_Node(None)], 0
    while True:
        _read_notes(tokens, nodes[at])
        if tokens.accept("("):
            nodes[at].inner, parent = True, at
        else:
            _read_label(tokens, nodes[at])
            while (above := nodes[at].parent) is not None and tokens.accept(")"):
                _read_label(tokens, nodes[at := above])
            if above is None:
                if tokens.kind:
                    tokens.expect(";")
                return nodes
            if not tokens.accept(","):
                raise tokens.unexpected("“,” or “)”")
            parent = above
        at = len(nodes)
        nodes.append(_Node(parent))
        draft.check_size(copies=len(nodes))


def _read_label(tokens: Tokens, node: _Node) -> None:
    _read_notes(tokens, node)
    if tokens.kind == "quoted":
        node.label, node.quoted = unquoted(tokens.take()), True
    else:
        words = []
        while tokens.kind == "word":  # people type P. Ant. without quotes
            words.append(tokens.take())
        node.label = " ".join(words)
    _read_notes(tokens, node)
    if tokens.accept(":"):
        _read_notes(tokens, node)
        node.length = number(tokens.text)
        if node.length is None:
            raise tokens.unexpected("a branch length")
        tokens.take()
        _read_notes(tokens, node)


def _read_notes(tokens: Tokens, node: _Node) -> None:
    while tokens.kind == "note":
        notes = tokens.take()[1:-1].lstrip("&")
        for note in notes.split(":" if notes.startswith("NHX:") else ","):
            key, _, value = note.rpartition("=")
            node.notes[key] = unquote(value.strip('"'))


def _interpret(nodes: list[_Node], draft: Draft) -> None:
    is_support = _support_test(nodes, draft)
    bare = {i: node.label.rpartition("/")[2] for i, node in enumerate(nodes) if is_support(node)}
    noted = {i: value for i, node in enumerate(nodes) if (value := _noted_support(node))} | bare
    unit = _percent_per_unit(list(noted.values()))
    noted = {i: value.removesuffix("%") for i, value in noted.items()}
    ancestors, lost = list[str](), list[str]()
    for i, node in enumerate(nodes):
        label = "" if i in bare else node.label
        extant = not node.inner or _is_ancestor(node, draft)
        if label and node.inner and not node.quoted:
            (ancestors if extant else lost).append(label)
        draft.add_copy(str(i), label or node.notes.get("name", ""), extant and bool(label))
        if node.parent is not None:
            support = number(node.notes.get("support"))
            if support is None and i in noted:
                support = round(float(noted[i]) * unit, 10)
            draft.add_link(Link(str(node.parent), str(i), support, node.length))
    draft.guess("Inner labels read as extant ancestors", ancestors)
    draft.guess("Inner labels read as names of lost copies", lost)


def _noted_support(node: _Node) -> str:
    values = (node.notes.get(key, "") for key in _SUPPORT_NOTES if node.inner)
    return next((value for value in values if number(value) is not None), "")


def _is_ancestor(node: _Node, draft: Draft) -> bool:
    if node.quoted or draft.siglum(node.label) in draft.known:
        return True
    return not draft.known and not _NAMED_BY_PROGRAM.fullmatch(node.label)


def _support_test(nodes: list[_Node], draft: Draft) -> Callable[[_Node], bool]:
    """Tells support values, such as 90 or IQ-TREE's 85/90, from sigla that are numbers."""
    numbered = [node for node in nodes if number(node.label) is not None]
    uses = Counter((node.label, node.quoted) for node in numbered)
    quotes_sigla = any(node.quoted for node in numbered)
    bare_sigla = not quotes_sigla and any(not node.inner for node in numbered)

    def is_support(node: _Node) -> bool:
        values = [number(part) for part in node.label.removesuffix("%").split("/")]
        if not node.inner or None in values:
            return False
        if uses[node.label, node.quoted] > 1:
            return True
        percentage = 0 <= (values[-1] or 0) <= 100 and not re.match(r"0\d", node.label)
        if node.quoted:
            return bool(draft.known) and node.label not in draft.known and percentage
        if draft.known:
            return quotes_sigla or node.label not in draft.known
        return percentage or not bare_sigla

    return is_support


def _percent_per_unit(values: list[str]) -> float:
    """Programs write support as a share, a percentage or a count out of a thousand."""
    if any(value.endswith("%") for value in values):
        return 1
    most = max(map(float, values), default=0)
    if most <= 1 and any("." in value for value in values):
        return 100
    return 1 if most <= 100 else 100 / max(most, 1000)


def write(stemma: Stemma, names: Mapping[str, str] | None = None, noted: bool = False) -> str:
    """The top is the stemma's own, with no node added. `names` replaces the sigla.

    Only a tree within NEXUS is `noted`: FigTree refuses comments on the nodes of plain Newick.
    """
    tree = as_one_tree(stemma)
    if len(tree.tops) != 1:
        raise StemmaError("The stemma is in pieces, which one tree cannot hold.")
    parts = ["[&R] "] if tree.rooted else []
    has_ancestors = any(tree.children[siglum] for siglum in tree.witnesses)
    waiting: list[tuple[str, bool]] = [(tree.tops[0], True)]
    while waiting:
        text, is_copy = waiting.pop()
        if not is_copy:
            parts.append(text)
            continue
        children = tree.children[text]
        label = _labelled(
            tree, text, names.get(text, text) if names else text, noted, has_ancestors
        )
        waiting.append((")" * bool(children) + label, False))
        for i, child in reversed(list(enumerate(children))):
            waiting += [(child, True), ("," if i else "(", False)]
    return "".join(parts) + ";\n"


def quoted(label: str, always: bool = False) -> str:
    plain = label.isalnum() and number(label) is None and not always
    return label if plain else "'" + label.replace("'", "''") + "'"


def _support_label(support: float | None, beside_sigla: bool) -> str:
    """FigTree needs inner labels all of one type: words, whole numbers or fractions.

    The NEXUS Class Library takes a whole number for the number of a taxon.
    """
    if support is None:
        return ""
    text = spelt(support)
    return f"{text}%" if beside_sigla else text + ".0" * text.isdecimal()


def _labelled(tree: Stemma, name: str, written: str, noted: bool, has_ancestors: bool) -> str:
    link = tree.link_above.get(name, Link("", name))
    inner = bool(tree.children[name])
    if name in tree.lost:
        label = _support_label(link.support, has_ancestors) if inner else ""
        key, text = "name", tree.lost[name]
    else:
        label = quoted(written, always=inner)
        key, text = "siglum", "" if written == name else name
    notes = [] if link.support is None else [f"support={_support_label(link.support, False)}"]
    if text:
        notes.append(f'{key}="{_UNSAFE_IN_NOTE.sub(lambda sign: quote(sign[0]), text)}"')
    length = "" if link.length is None else f":{spelt(link.length)}"
    return f"{label}[&{','.join(notes)}]{length}" if notes and noted else label + length
