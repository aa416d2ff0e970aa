"""Newick, in which an inner label may be a support value, an extant ancestor or a lost copy."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from stemmagui.formats.stemmata.draft import Draft, number, spelt
from stemmagui.formats.stemmata.tokens import Tokens
from stemmagui.model.errors import Notice, StemmaError
from stemmagui.model.spanning import as_one_tree
from stemmagui.model.stemma import Link, Stemma


def syntax(marks: str) -> re.Pattern[str]:
    """The tokens of Newick or NEXUS. A comment that starts with & is a note on a node."""
    return re.compile(
        r"(?P<note>\[&[^]]*+])|(?P<skip>\s+|\[(?:[^][]|\[[^][]*+])*+])"
        rf"|(?P<quoted>'(?:[^']|'')*+'|\"[^\"]*+\")|(?P<mark>[{marks}])"
        rf"|(?P<word>[^][\s'\"{marks}][^][\s{marks}]*+)"
    )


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
    tokens = Tokens(text, syntax("(),:;"), draft)
    read_tree(tokens, draft, {})
    if tokens.text == "(" or tokens.kind == "note":
        note_further_trees(draft)
    elif tokens.kind:
        raise tokens.unexpected("nothing")


def note_further_trees(draft: Draft) -> None:
    draft.notices.append(Notice("The file holds several trees; the first was read.", "skipped"))


def read_tree(tokens: Tokens, draft: Draft, translation: Mapping[str, str]) -> None:
    """Read one tree, up to and with its semicolon."""
    while tokens.kind == "note":
        draft.rooted |= tokens.take().upper() == "[&R]"
    if tokens.text != "(":
        raise tokens.unexpected("a tree's opening “(”")
    nodes = _parse(tokens, draft)
    for node in nodes:
        if not node.inner or node.quoted:
            node.label = node.notes.get("siglum", translation.get(node.label, node.label))
    _interpret(nodes, draft)


def label_at(tokens: Tokens) -> str:
    """Take a word, without its quotes."""
    if tokens.kind not in ("word", "quoted"):
        raise tokens.unexpected("a name")
    mark = tokens.text[0] if tokens.kind == "quoted" else ""
    return tokens.take()[1:-1].replace(mark * 2, mark) if mark else tokens.take()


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
        node.label, node.quoted = label_at(tokens), True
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
        for note in tokens.take()[2:-1].split(","):
            key, _, value = note.partition("=")
            node.notes[key] = unquote(value.strip('"'))


def _interpret(nodes: list[_Node], draft: Draft) -> None:
    is_support = _support_test(nodes, draft)
    bare = {i: node.label.rpartition("/")[2] for i, node in enumerate(nodes) if is_support(node)}
    unit = _percent_per_unit(list(bare.values()))
    ancestors, lost = list[str](), list[str]()
    for i, node in enumerate(nodes):
        label = "" if i in bare else node.label
        extant = not node.inner or _is_ancestor(node, draft)
        if label and node.inner and not node.quoted:
            (ancestors if extant else lost).append(label)
        draft.add_copy(str(i), label or node.notes.get("name", ""), extant and bool(label))
        if node.parent is not None:
            support = float(bare[i]) * unit if i in bare else number(node.notes.get("support"))
            draft.add_link(Link(str(node.parent), str(i), support, node.length))
    draft.guess("Inner labels read as extant ancestors", ancestors)
    draft.guess("Inner labels read as names of lost copies", lost)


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
        values = [number(part) for part in node.label.split("/")]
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
    most = max(map(float, values), default=0)
    if most <= 1 and any("." in value for value in values):
        return 100
    return 1 if most <= 100 else 100 / max(most, 1000)


def write(stemma: Stemma, names: Mapping[str, str] | None = None) -> str:
    """The top is the stemma's own, with no node added. `names` replaces the sigla."""
    tree = as_one_tree(stemma)
    if len(tree.tops) != 1:
        raise StemmaError("The stemma is in pieces, which one tree cannot hold.")
    parts = ["[&R] "] if tree.rooted else []
    waiting: list[tuple[str, bool]] = [(tree.tops[0], True)]
    while waiting:
        text, is_copy = waiting.pop()
        if not is_copy:
            parts.append(text)
            continue
        children = tree.children[text]
        label = _labelled(tree, text, names.get(text, text) if names else text)
        waiting.append((")" * bool(children) + label, False))
        for i, child in reversed(list(enumerate(children))):
            waiting += [(child, True), ("," if i else "(", False)]
    return "".join(parts) + ";\n"


def quoted(label: str, always: bool = False) -> str:
    plain = label.isalnum() and number(label) is None and not always
    return label if plain else "'" + label.replace("'", "''") + "'"


def _labelled(tree: Stemma, name: str, written: str) -> str:
    link = tree.link_above.get(name, Link("", name))
    inner = bool(tree.children[name])
    notes = {"support": "" if link.support is None else spelt(link.support)}
    if name in tree.lost:
        label, notes["name"] = notes.pop("support") if inner else "", tree.lost[name]
    else:
        label, notes["siglum"] = quoted(written, always=inner), "" if written == name else name
    note = ",".join(
        f"{key}={_UNSAFE_IN_NOTE.sub(lambda sign: quote(sign[0]), value)}"
        for key, value in notes.items()
        if value
    )
    length = "" if link.length is None else f":{spelt(link.length)}"
    return f"{label}[&{note}]{length}" if note else label + length
