"""DOT, as Stemmaweb (`class=hypothetical`) and OpenStemmata (grey nodes) write stemmata."""

import html
import re
from collections import Counter, defaultdict
from itertools import pairwise, product

from stemmagui.formats.stemmata.attributes import link_attributes, link_from
from stemmagui.formats.stemmata.draft import Draft
from stemmagui.formats.stemmata.tokens import Tokens
from stemmagui.model.limits import MAX_NESTING
from stemmagui.model.stemma import Stemma

Attributes = dict[str, str]

_SYNTAX = re.compile(
    r"(?P<skip>\s+|(?:#|//).*|/\*(?s:.*?)\*/)|(?P<mark>->|--|[][{}=;,:+])"
    r'|(?P<quoted>"(?s:[^"\\]|\\.)*+")|(?P<html><(?:[^<>]|<[^<>]*+>)*+>)'
    r"|(?P<word>-?[\w.*'\x80-\U0010ffff]+)"
)
_TEXT_SHAPES = ("plaintext", "plain", "none", "note")
_DATE = re.compile(r"(?i)^(c\.|ca\.|ad)? ?\d{2,3}0\b|^(s|saec)\.? ?[ivx]+\b|\d(st|nd|rd|th)\b")
_ESCAPES = {"\n": "", "n": " ", "l": " ", "r": " ", '"': '"', "\\": "\\"}


def read(text: str, draft: Draft) -> None:
    graph = _Graph(Tokens(text, _SYNTAX, draft), draft)
    draft.rooted = graph.attributes.get("rooted") != "false"
    labels = {key: _label(key, node, draft) for key, node in graph.nodes.items()}
    captions = _captions(graph, labels, draft)
    draft.guess("Read as a time axis or a caption, and left out", map(labels.pop, captions))
    graph.edges = [edge for edge in graph.edges if edge[0] in labels]
    nodes = {key: graph.nodes[key] for key in labels}
    _forget_decoration(nodes, {exemplar for exemplar, _, _ in graph.edges})
    labels = {key: _label(key, node, draft) for key, node in nodes.items()}
    lost = {key for key, node in nodes.items() if _extant(node) is False}
    if draft.known and all(_extant(node) is None for node in nodes.values()):
        # A file that marks no copy as lost leaves it to the collation to say which are.
        exemplars = {exemplar for exemplar, _, _ in graph.edges}
        lost = {key for key in exemplars if draft.siglum(labels[key]) not in draft.known}
        draft.guess("Exemplars that the collation lacks were read as lost copies", lost)
    for key, label in labels.items():
        numbered = key in lost and "label" not in nodes[key] and key.isdecimal()
        draft.add_copy(key, "" if numbered else label, key not in lost)
    for exemplar, copy, edge in graph.edges:
        dashed = bool(re.search("dashed|dotted", edge.get("style", "")))
        draft.add_link(link_from(exemplar, copy, edge), dashed)


def _captions(graph: "_Graph", labels: dict[str, str], draft: Draft) -> list[str]:
    """The dates, and the nodes set apart as bare text, that no edge joins to the stemma."""
    bare = {key for key, node in graph.nodes.items() if _is_bare(node)}
    bare = bare if len(bare) < len(labels) else set()
    neighbours = defaultdict(list)
    for one, other, _ in graph.edges:
        neighbours[one].append(other)
        neighbours[other].append(one)
    waiting = [
        key
        for key, label in labels.items()
        if draft.siglum(label) in draft.known or not (key in bare or _DATE.search(label))
    ]
    joined = set(waiting)
    for key in waiting:
        waiting += (fresh := set(neighbours[key]) - joined)
        joined |= fresh
    return [key for key in labels if joined and key not in joined]


def _is_bare(node: Attributes) -> bool:
    return node.get("shape") in _TEXT_SHAPES or "invis" in node.get("style", "")


def _forget_decoration(nodes: dict[str, Attributes], exemplars: set[str]) -> None:
    """Lost copies are seldom leaves. Where nearly all leaves are grey, that is only a colour."""
    leaves = [node for key, node in nodes.items() if key not in exemplars]
    if 4 * sum(map(_is_grey, leaves)) > 3 * len(leaves):
        usual = Counter(map(_colours, leaves)).most_common(1)[0][0]
        for node in nodes.values():
            if _colours(node) == usual:
                node.update(color="", fontcolor="")


def _colours(node: Attributes) -> str:
    return f"{node.get('color', '')} {node.get('fontcolor', '')}".lower()


def _is_grey(node: Attributes) -> bool:
    return bool(re.search("gr[ae]y", _colours(node)))


def _label(key: str, node: Attributes, draft: Draft) -> str:
    label = node.get("label", key)
    if label != key:
        label = key if label == r"\N" else " ".join(html.unescape(label).split())
    if _extant(node) is not False and key in draft.known and draft.siglum(label) not in draft.known:
        return key
    return "" if label == "*" and not _extant(node) else label


def _extant(node: Attributes) -> bool | None:
    if node.get("class") in ("extant", "hypothetical"):
        return node["class"] == "extant"
    return False if _is_grey(node) or node.get("shape") == "point" else None


class _Graph:
    """The nodes and edges of a DOT file, with the defaults in force where each appears."""

    def __init__(self, tokens: Tokens, draft: Draft) -> None:
        self._tokens, self._draft = tokens, draft
        self.attributes: Attributes = {}
        self.nodes: dict[str, Attributes] = {}
        self.edges: list[tuple[str, str, Attributes]] = []
        tokens.accept("strict")
        draft.directed = not tokens.accept("graph")
        if draft.directed:
            tokens.expect("digraph")
        self._block({"graph": self.attributes, "node": {}, "edge": {}}, 0)

    def _block(self, defaults: dict[str, Attributes], depth: int) -> list[str]:
        """Read a name and a pair of braces. Gives the nodes between them."""
        tokens, members = self._tokens, []
        if depth > MAX_NESTING:
            raise tokens.fault(f"Subgraphs are nested past the limit of {MAX_NESTING}.")
        if tokens.text != "{":
            self._name()
        tokens.expect("{")
        while not tokens.accept("}"):
            if (kind := tokens.text.lower()) in defaults:
                tokens.take()
                defaults[kind].update(self._attributes())
            elif not tokens.accept(";", ","):
                members += self._statement(defaults, depth)
        return list(dict.fromkeys(members))

    def _statement(self, defaults: dict[str, Attributes], depth: int) -> list[str]:
        ends = [self._end(defaults, depth)]
        while self._tokens.accept("->", "--"):
            ends.append(self._end(defaults, depth))
        attributes = self._attributes()
        if len(ends) == 1:
            for key in ends[0]:
                self.nodes[key].update(attributes)
        edge = defaults["edge"] | attributes
        if "invis" not in edge.get("style", ""):
            for above, below in pairwise(ends[::-1] if edge.get("dir") == "back" else ends):
                self._draft.check_size(links=len(self.edges) + len(above) * len(below))
                self.edges += [(*pair, edge) for pair in product(above, below)]
        return [key for end in ends for key in end]

    def _end(self, defaults: dict[str, Attributes], depth: int) -> list[str]:
        """A subgraph or a list of nodes; or else a setting of the graph, which has none."""
        tokens, keys = self._tokens, list[str]()
        if tokens.accept("subgraph") or tokens.text == "{":
            return self._block({kind: dict(own) for kind, own in defaults.items()}, depth + 1)
        while not keys or tokens.accept(","):
            key = self._name()
            if tokens.accept("="):
                defaults["graph"][key] = self._name()
                break
            while tokens.accept(":"):  # a port
                self._name()
            self.nodes.setdefault(key, dict(defaults["node"]))
            self._draft.check_size(copies=len(self.nodes))
            keys.append(key)
        return keys

    def _attributes(self) -> Attributes:
        tokens, attributes = self._tokens, {}
        while tokens.accept("["):
            while not tokens.accept("]"):
                key = self._name()
                attributes[key] = self._name() if tokens.accept("=") else "true"
                tokens.accept(",", ";")
        return attributes

    def _name(self) -> str:
        tokens = self._tokens
        if tokens.kind == "html":
            return re.sub("<[^<>]*>", "", tokens.take()[1:-1])
        if tokens.kind == "word":
            return tokens.take()
        parts: list[str] = []
        while not parts or tokens.accept("+"):
            if tokens.kind != "quoted":
                raise tokens.unexpected("a name" if tokens.kind else "the closing “}”")
            parts.append(tokens.take()[1:-1])
        return re.sub(r"(?s)\\(.)", lambda m: _ESCAPES.get(m[1], m[0]), "".join(parts))


def write(stemma: Stemma) -> str:
    """In both conventions at once."""
    lines = ["digraph Stemma {", f"  rooted={str(stemma.rooted).lower()};"]
    for name in stemma.top_down:
        label = stemma.label(name)
        node = {"class": "extant", "label": label.replace("&", "&amp;")}
        if name in stemma.lost:
            node |= {"class": "hypothetical", "color": "grey"}
            node |= {} if label else {"shape": "point"}
        lines.append(f"  {_quoted(name)}{_bracketed(node)};")
    for links, style in (stemma.descent, {}), (stemma.contamination, {"style": "dashed"}):
        for link in links:
            shown = {} if link.support is None else {"label": f"{link.support:.0f}"}
            values = link_attributes(link)
            if places := values.get("places"):
                values["places"] = "_".join(f"p{run.replace('-', 'to')}" for run in places.split())
            edge = _bracketed(style | shown | values)
            lines.append(f"  {_quoted(link.exemplar)} -> {_quoted(link.copy)}{edge};")
    return "\n".join([*lines, "}", ""])


def _bracketed(attributes: Attributes) -> str:
    # Stemmaweb looks for an unquoted class, and stops at places that are not one identifier.
    pairs = (
        f"{key}={value if key in ('class', 'places') else _quoted(value)}"
        for key, value in attributes.items()
    )
    return f" [{', '.join(pairs)}]" if attributes else ""


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
