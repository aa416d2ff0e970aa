"""GraphML, with `extant` on the nodes and `contamination` on the edges."""

from collections.abc import Mapping

from lxml import etree

from stemmagui.formats.markup import Element, line_of, parse_xml
from stemmagui.formats.stemmata.attributes import link_attributes, link_from
from stemmagui.formats.stemmata.draft import Draft
from stemmagui.model.errors import StemmaError
from stemmagui.model.stemma import Stemma

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_KEYS = {
    "rooted": ("graph", "boolean"),
    "label": ("node", "string"),
    "extant": ("node", "boolean"),
    "contamination": ("edge", "boolean"),
    "support": ("edge", "double"),
    "length": ("edge", "double"),
    "places": ("edge", "string"),
}


def read(text: str, draft: Draft) -> None:
    root = parse_xml(text)
    keys = {key.get("id"): key.get("attr.name", "") for key in root.iterfind("{*}key")}
    graph = root.find("{*}graph")
    if graph is None or "extant" not in keys.values():
        raise StemmaError("This is no stemma in GraphML: it does not say which copies are extant.")

    def data(element: Element) -> dict[str, str]:
        return {keys.get(d.get("key"), ""): d.text or "" for d in element.iterfind("{*}data")}

    draft.directed = graph.get("edgedefault") != "undirected"
    draft.rooted = _true(data(graph).get("rooted"))
    nodes = {node.get("id", ""): data(node) for node in graph.iterfind("{*}node")}
    draft.check_size(copies=len(nodes))
    for key, node in nodes.items():
        extant = _true(node.get("extant"))
        draft.add_copy(key, node.get("label", key if extant else ""), extant)
    for edge in graph.iterfind("{*}edge"):
        link = link_from(edge.get("source", ""), edge.get("target", ""), values := data(edge))
        if link.exemplar not in nodes or link.copy not in nodes:
            raise draft.fault("This edge joins a node that the file lacks.", line_of(edge))
        draft.add_link(link, _true(values.get("contamination")))


def _true(value: str | None) -> bool:
    return (value or "").strip().lower() in ("true", "1")


def write(stemma: Stemma) -> str:
    root = etree.Element(f"{{{_NAMESPACE}}}graphml", nsmap={None: _NAMESPACE})  # type: ignore[dict-item]
    for key, (owner, kind) in _KEYS.items():
        _add(root, "key", {"id": key, "for": owner, "attr.name": key, "attr.type": kind}, {})
    graph = _add(root, "graph", {"edgedefault": "directed"}, {"rooted": stemma.rooted})
    for name in stemma.top_down:
        extant = name not in stemma.lost
        _add(graph, "node", {"id": name}, {"label": stemma.label(name), "extant": extant})
    for links, second in (stemma.descent, False), (stemma.contamination, True):
        for link in links:
            ends = {"source": link.exemplar, "target": link.copy}
            _add(graph, "edge", ends, {"contamination": second, **link_attributes(link)})
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True).decode()


def _add(
    parent: Element, tag: str, attributes: dict[str, str], data: Mapping[str, str | bool]
) -> Element:
    try:
        element = etree.SubElement(parent, f"{{{_NAMESPACE}}}{tag}", attributes)
        for key, value in data.items():
            text = value if isinstance(value, str) else str(value).lower()
            etree.SubElement(element, f"{{{_NAMESPACE}}}data", key=key).text = text
    except ValueError as error:
        raise StemmaError("A siglum holds a control character, which XML forbids.") from error
    return element
