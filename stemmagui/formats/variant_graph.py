"""The GraphML of CollateX and Stemmaweb: a graph of readings, with each witness a path in it."""

import graphlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from stemmagui.formats.collatex import read_aligned
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import Element, line_of, parse_xml
from stemmagui.formats.scholarship import alike_when_normalised
from stemmagui.formats.sigla import hand_role
from stemmagui.formats.stemmata import dot
from stemmagui.formats.stemmata.draft import Draft
from stemmagui.model.collation import Cell, Gap, clean
from stemmagui.model.errors import StemmaError
from stemmagui.model.limits import check_size
from stemmagui.model.sigla import natural_key
from stemmagui.model.source import Source
from stemmagui.model.stemma import Link, Stemma
from stemmagui.model.verdicts import Relation, Verdict
from stemmagui.model.wording import counted

_TEXT_KEYS = ("tokens", "token", "text", "label")
_NO_TEXT = ("#START#", "#END#")
_SLIGHT = ("orthographic", "spelling", "punctuation", "abbreviation")

_Said = dict[str, str]
"""The data of a node or an edge, by the names of their keys."""


class _Edge(NamedTuple):
    source: str
    target: str
    said: _Said


@dataclass
class _Graph:
    nodes: dict[str, _Said]
    steps: defaultdict[tuple[str, str], list[tuple[str, str]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    """By siglum and layer, the edges of a path. A layer has only those at which it departs."""
    others: list[_Edge] = field(default_factory=list)

    def labelled(self, label: str) -> list[_Edge]:
        return [edge for edge in self.others if edge.said.get("neolabel") == label]


def read(text: str, log: ImportLog) -> Source:
    root = parse_xml(text)
    keys = {key.get("id"): key.get("attr.name", "") for key in root.iter("{*}key")}
    graph = _graph(root, keys, log)
    if not graph.steps:
        raise log.error("No edge of the graph names a witness.")
    words = {node: _words(said) for node, said in graph.nodes.items()}
    paths = _paths(graph)
    lemmata = [node for node, said in graph.nodes.items() if _is(said, "is_lemma") and words[node]]
    place = _places(graph, {*filter(words.get, set().union(*paths.values())), *lemmata}, log)
    length = max(place.values(), default=-1) + 1
    sigla = sorted(paths, key=natural_key)
    check_size(len(sigla), length)
    texts = [[""] * length for _ in sigla]
    for siglum, row in zip(sigla, texts, strict=True):
        for node in filter(words.get, paths[siglum]):
            if row[place[node]]:
                raise log.error(f"The path of {siglum} forks.", f"node {node}")
            row[place[node]] = words[node]
    # Until the editor has joined the lemmata into a text, a place without one is still open.
    edited: list[Cell] = [Gap.OMISSION if graph.labelled("LEMMA_TEXT") else Gap.LACUNA] * length
    for node in lemmata:
        edited[place[node]] = words[node]
    relations, verdicts = _relations(graph, words, place, log), _verdicts(graph, words, place)
    source = read_aligned(sigla, texts, log, edited if lemmata else (), relations, verdicts)
    return replace(source, reference=_stemma(root, graph, keys, source.witnesses, log))


def _graph(root: Element, keys: dict[str | None, str], log: ImportLog) -> _Graph:
    graph = _Graph({})
    # A second graph, of the relations, may list the nodes again.
    for node in root.iter("{*}node"):
        graph.nodes.setdefault(node.get("id", ""), _data(node, keys))
    layers = {name for name in keys.values() if hand_role(name)}
    for element in root.iter("{*}edge"):
        log.job.check()
        said, ends = _data(element, keys), (element.get("source", ""), element.get("target", ""))
        cited = [(siglum, said.get("extra", "")) for siglum in _cited(said)]
        cited += [
            (siglum, layer) for layer in layers & said.keys() for siglum in _sigla(said[layer])
        ]
        is_path = cited and said.get("type", "path").strip().lower() == "path"
        if ends[0] not in graph.nodes or ends[1] not in graph.nodes:
            if is_path:
                raise log.error("This edge leads to a node that does not exist.", line_of(element))
        elif is_path:
            for path in cited:
                graph.steps[path].append(ends)
        else:
            graph.others.append(_Edge(*ends, said))
    return graph


def _data(element: Element, keys: dict[str | None, str]) -> _Said:
    return {keys.get(data.get("key"), ""): data.text or "" for data in element.findall("{*}data")}


def _is(said: _Said, key: str) -> bool:
    return said.get(key, "").strip().lower() in ("true", "1")


def _cited(said: _Said) -> list[str]:
    """Early versions of CollateX give each witness a key of its own."""
    lists = [value for name, value in said.items() if name.startswith("witness") or name == value]
    return _sigla(",".join(lists))


def _sigla(names: str) -> list[str]:
    return list(filter(None, map(clean, names.strip("[]").split(",")))) if names else []


def _words(said: _Said) -> str:
    words = next((" ".join(said[key].split()) for key in _TEXT_KEYS if key in said), "")
    return "#LACUNA#" if _is(said, "is_lacuna") else "" if words in _NO_TEXT else words


def _paths(graph: _Graph) -> dict[str, set[str]]:
    """The nodes of each witness, and of each of its layers."""
    paths: dict[str, set[str]] = {}
    for (siglum, layer), steps in graph.steps.items():
        if not layer:
            paths[siglum] = set().union(*steps)
            continue
        following = dict(graph.steps.get((siglum, ""), ())) | dict(steps)
        entered = {target for _, target in (*graph.steps.get((siglum, ""), ()), *steps)}
        path = paths[f"{siglum} ({layer})"] = set()
        for node in following.keys() - entered:
            while node not in path:
                path.add(node)
                node = following.get(node, node)
    return paths


def _places(graph: _Graph, nodes: set[str], log: ImportLog) -> dict[str, int]:
    """Each section of a tradition has ranks of its own."""
    before: dict[str, set[str]] = {node: set() for node in graph.nodes}
    for source, target in {step for steps in graph.steps.values() for step in steps}:
        before[target].add(source)
    ranks = _ranks(graph.nodes, before, log)
    earlier: dict[str, set[str]] = {
        said.get("section_id", ""): set() for said in graph.nodes.values()
    }
    for edge in graph.labelled("NEXT"):
        earlier[edge.target] = {edge.source}
    order = {section: number for number, section in enumerate(_in_order(earlier, log))}
    at = {node: (order[graph.nodes[node].get("section_id", "")], ranks[node]) for node in nodes}
    place = {rank: place for place, rank in enumerate(sorted(set(at.values())))}
    return {node: place[rank] for node, rank in at.items()}


def _ranks(
    nodes: dict[str, _Said], before: dict[str, set[str]], log: ImportLog
) -> dict[str, float]:
    """The file's ranks; where one is absent or too low, the rank after those that precede it."""
    ranks: dict[str, float] = {}
    for node in _in_order(before, log):
        given = nodes[node].get("rank", "").strip()
        least = max((ranks[earlier] + 1 for earlier in before[node]), default=0)
        ranks[node] = max(least, float(given) if given.isdecimal() else 0)
    return ranks


def _in_order(before: dict[str, set[str]], log: ImportLog) -> list[str]:
    try:
        return list(graphlib.TopologicalSorter(before).static_order())
    except graphlib.CycleError as error:
        where = f"node {error.args[1][0]}"
        raise log.error("The witnesses' paths run in a circle.", where) from error


def _relations(
    graph: _Graph, words: dict[str, str], place: dict[str, int], log: ImportLog
) -> Iterator[Relation]:
    """Readings count as one if their difference is of a slight type, or called insignificant."""
    kept_apart: Counter[str] = Counter()
    for source, target, said in _between_readings(graph, place):
        kind, significant = said["type"].strip(), said.get("is_significant", "").strip()
        is_slight = significant == "no" or (kind in _SLIGHT and significant != "yes")
        if is_slight and place[source] == place[target]:
            pair = (words[source], words[target])
            yield Relation(
                place[source], pair[:: -1 if _is(graph.nodes[target], "is_lemma") else 1], kind
            )
        else:
            kept_apart[kind] += 1
    if kept_apart:
        kinds = ", ".join(f"{count:,} {kind}" for kind, count in kept_apart.most_common())
        log.note(
            f"The readings of {counted(kept_apart.total(), 'relation')} stay variants, since the "
            f"file does not call their difference insignificant: {kinds}."
        )
    forms: list[list[tuple[str, str]]] = [[] for _ in set(place.values())]
    for node, at in place.items():
        forms[at].append((words[node], clean(graph.nodes[node].get("normal_form", ""))))
    yield from alike_when_normalised(forms)


def _verdicts(graph: _Graph, words: dict[str, str], place: dict[str, int]) -> Iterator[Verdict]:
    """Nonsense is an error, and so is a reading that can come from another but not give it."""
    errors = [node for node in place if _is(graph.nodes[node], "is_nonsense")]
    for a, b, said in _between_readings(graph, place):
        if (derived := _is(said, "a_derivable_from_b")) != _is(said, "b_derivable_from_a"):
            errors.append(a if derived else b)
    return (
        Verdict(place[n], words[n], False) for n in errors if not _is(graph.nodes[n], "is_lemma")
    )


def _between_readings(graph: _Graph, place: dict[str, int]) -> list[_Edge]:
    return [e for e in graph.others if "type" in e.said and e.source in place and e.target in place]


def _stemma(
    root: Element,
    graph: _Graph,
    keys: dict[str | None, str],
    sigla: tuple[str, ...],
    log: ImportLog,
) -> Stemma | None:
    """The first of a tradition's stemmata: as edges or, in older files, as DOT."""
    draft = Draft(Path(log.file), frozenset(sigla), rooted=True)
    links = graph.labelled("TRANSMITTED")
    first = [
        edge for edge in links if edge.said.get("hypothesis") == links[0].said.get("hypothesis")
    ]
    older = (_data(one, keys).get("stemmata", "") for one in root.iterchildren("{*}graph"))
    drawn = re.search(r"(?:di)?graph\b[^{}]*\{[^{}]*\}", "".join(older))
    try:
        for edge in first:
            for node in (edge.source, edge.target):
                said = graph.nodes[node]
                draft.add_copy(node, said.get("sigil", ""), not _is(said, "hypothetical"))
            draft.add_link(Link(edge.source, edge.target))
        if drawn and not first:
            dot.read(drawn[0], draft)
        return draft.finished() if first or drawn else None
    except StemmaError as error:
        log.skipped("A stemma that cannot be read", str(error))
        return None
