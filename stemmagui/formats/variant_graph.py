"""CollateX's GraphML: a graph of readings, through which each witness is a path."""

import graphlib
from collections import defaultdict

from stemmagui.formats.collatex import read_aligned
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import Element, line_of, parse_xml
from stemmagui.model.collation import clean
from stemmagui.model.limits import check_size
from stemmagui.model.sigla import natural_key
from stemmagui.model.source import Source

_TEXT_KEYS = ("tokens", "token", "text", "label")
_NO_TEXT = ("#START#", "#END#")


def read(text: str, log: ImportLog) -> Source:
    root = parse_xml(text)
    keys = {key.get("id"): key.get("attr.name", "") for key in root.iter("{*}key")}
    graph = next(root.iter("{*}graph"), root)
    nodes = {node.get("id", ""): _data(node, keys) for node in graph.iter("{*}node")}
    before: dict[str, set[str]] = {node: set() for node in nodes}
    paths: defaultdict[str, set[str]] = defaultdict(set)
    for edge in graph.iter("{*}edge"):
        log.job.check()
        said, ends = _data(edge, keys), (edge.get("source", ""), edge.get("target", ""))
        if said.get("type", "path").strip().lower() != "path":
            continue
        if not all(end in nodes for end in ends):
            raise log.error("This edge leads to a node that does not exist.", line_of(edge))
        if said.get("extra"):
            log.skipped("An edge of a correction layer", where=line_of(edge))
            continue
        for siglum in _cited(said):
            paths[siglum].update(ends)
            before[ends[1]].add(ends[0])
    if not paths:
        raise log.error("No edge of the graph names a witness.")
    words = {node: _words(said) for node, said in nodes.items()}
    ranks = _ranks(nodes, before, log)
    used = sorted({ranks[node] for node in set().union(*paths.values()) if words[node]})
    place = {rank: place for place, rank in enumerate(used)}
    sigla = sorted(paths, key=natural_key)
    check_size(len(sigla), len(used))
    texts = [[""] * len(used) for _ in sigla]
    for siglum, row in zip(sigla, texts, strict=True):
        for node in filter(words.get, paths[siglum]):
            if row[place[ranks[node]]]:
                raise log.error(f"The path of {siglum} forks.", f"node {node}")
            row[place[ranks[node]]] = words[node]
    return read_aligned(sigla, texts, log)


def _data(element: Element, keys: dict[str | None, str]) -> dict[str, str]:
    return {keys.get(data.get("key"), ""): data.text or "" for data in element.findall("{*}data")}


def _cited(said: dict[str, str]) -> list[str]:
    """Early versions of CollateX give each witness a key of its own."""
    lists = [value for name, value in said.items() if name.startswith("witness") or name == value]
    return list(filter(None, map(clean, ",".join(lists).strip("[]").split(","))))


def _words(said: dict[str, str]) -> str:
    words = next((said[key].strip() for key in _TEXT_KEYS if key in said), "")
    return "" if words in _NO_TEXT else words


def _ranks(
    nodes: dict[str, dict[str, str]], before: dict[str, set[str]], log: ImportLog
) -> dict[str, float]:
    """The file's ranks; where one is absent or too low, the rank after those that precede it."""
    ranks: dict[str, float] = {}
    try:
        for node in graphlib.TopologicalSorter(before).static_order():
            given = nodes[node].get("rank", "").strip()
            least = max((ranks[earlier] + 1 for earlier in before[node]), default=0)
            ranks[node] = max(least, float(given) if given.isdecimal() else 0)
    except graphlib.CycleError as error:
        where = f"node {error.args[1][0]}"
        raise log.error("The witnesses' paths run in a circle.", where) from error
    return ranks
