"""What the attributes of a reading, and a witDetail, say about it."""

import re
from collections.abc import Iterator, Mapping
from typing import cast

from stemmagui.formats.markup import XML_ID, Element, local_name, pointers, text_of
from stemmagui.formats.sigla import hand_role
from stemmagui.formats.tei.apparatus import Citation, EncodedEntry, EncodedReading, in_hand
from stemmagui.model.collation import Gap

# With zz, zu and zw the Editio Critica Maior numbers what gives no evidence.
_LOST = frozenset(
    {
        "lac",
        "lacuna",
        "lacunose",
        "illegible",
        "illeg",
        "lost",
        "missing",
        "def",
        "deficit",
        "overlap",
        "ambiguous",
        "zz",
        "zu",
        "zw",
    }
)
_LABELS = ("type", "ana", "cause")
_REMARK = re.compile(r"\(([^()]*\.[^()]*)\)")
_WORDLESS = ("unclear", "damage", "note")
_FIRST_HAND = re.compile(r"(m|h|hand|manus)?[-_ ]?0?1|(first|main|orig|scribe)\w*", re.IGNORECASE)


def members(
    group: Element, inherited: Mapping[str, str]
) -> Iterator[tuple[Element, dict[str, str]]]:
    """The children of an entry, each with the attributes that its rdgGrp passes down."""
    for child in group:
        said = {**inherited, **cast("dict[str, str]", dict(child.items()))}
        if local_name(child) == "rdgGrp":
            yield from members(child, said)
        else:
            yield child, said


def hand_label(said: Mapping[str, str]) -> str:
    """The hand to which a reading is given, if not to the manuscript as it stands."""
    for label in (said.get("type"), said.get("place")):
        if label and label != "c" and hand_role(label):  # a bare c is a class of variant
            return label
    hand = said.get("hand", "").lstrip("#")
    return "" if hand and _FIRST_HAND.fullmatch(hand) else hand


def attribution(element: Element, said: Mapping[str, str], hand: str) -> EncodedReading:
    """A reading with its witnesses, but as yet without its words."""
    cited = pointers(said.get("wit"))
    if not cited and (spelt := element.find("{*}wit")) is not None:
        cited = spelt_citations(spelt)
    names = said.get(XML_ID) or said.get("id", ""), said.get("n", "")
    reading = EncodedReading([in_hand(one, hand) for one in cited] if hand else cited, names=names)
    reading.labels = " ".join(filter(None, map(said.get, _LABELS)))
    proposed = "source" in said or "resp" in said or is_conjecture(reading)
    reading.conjecture = proposed and not cited
    reading.literal = bool(len(element)) and local_name(element[0]) == "w"
    if "hand" in said and not hand:
        reading.sequence = 0
    elif said.get("varSeq", "").isdecimal():
        reading.sequence = float(said["varSeq"])
    return reading


def is_conjecture(reading: EncodedReading) -> bool:
    """Whether it is called one, rather than only attributed to a scholar or an edition."""
    return "conjectur" in reading.labels or "emend" in reading.labels


def encoded_gap(element: Element, said: Mapping[str, str]) -> Gap | None:
    """The gap that a reading is, whatever words it holds."""
    kinds = f"{said.get('type', '')} {said.get('cause', '')} {said.get('n', '')}".lower().split()
    if not _LOST.isdisjoint(kinds):
        return Gap.LACUNA
    if "om" in kinds or "om." in kinds:
        return Gap.OMISSION
    if not len(element) or "wit" not in said or local_name(element[0]) not in _WORDLESS:
        return None
    if ((element.text or "") + "".join(child.tail or "" for child in element)).strip():
        return None
    return Gap.LACUNA if all(map(_says_lost, element)) else None


def _says_lost(element: Element) -> bool:
    name, words = local_name(element), text_of(element).strip()
    if name == "note":
        return words.lower().rstrip(".") in _LOST
    return name in ("unclear", "damage") and not words and not len(element)


def apply_detail(detail: Element, last: EncodedReading | None, entry: EncodedEntry) -> None:
    """A witDetail marks witnesses as missing or undecided, or gives a reading to one hand."""
    cited, wanted = dict.fromkeys(pointers(detail.get("wit"))), set(pointers(detail.get("target")))
    targets = [reading for reading in entry.readings if not wanted.isdisjoint(reading.names)]
    kind, remark = detail.get("type", ""), text_of(detail).strip()
    if kind.lower() in _LOST or remark.lower().rstrip(".") in _LOST:
        options = targets if kind == "ambiguous" else []
        for reading in entry.readings:
            if cited.keys().isdisjoint(reading.citations):
                continue
            others = [citation for citation in reading.citations if citation not in cited]
            reading.conjecture = not others
            reading.citations = others
        entry.readings.append(EncodedReading(list(cited), lost=not options, options=options))
    elif label := next(filter(hand_role, (remark, kind)), None):
        for reading in targets or filter(None, [last]):
            reading.citations = [
                in_hand(citation, label) if citation in cited else citation
                for citation in reading.citations
            ]


def spelt_citations(wit: Element) -> list[Citation]:
    """The sigla in a `wit`. One that a remark mentions, as in "B (corr. B1)", is not cited."""
    citations: list[Citation] = []
    for number, piece in enumerate(_REMARK.split(_spelt(wit))):
        if number % 2 == 0:
            citations += filter(None, (name.strip("[]()") for name in pointers(piece)))
        elif citations and hand_role(piece):
            citations[-1] = in_hand(citations[-1], piece.strip())
    return citations


def stated_correctors(root: Element) -> Iterator[tuple[str, str]]:
    """Each hand and its manuscript, where a `wit` says "B (corr. B1)"."""
    for wit in root.iter("{*}wit"):
        if wit.find("{*}ref") is not None:
            stated = re.findall(r"([^\s()]+)\s*\(\s*corr\.\s*([^\s()]+)\s*\)", _spelt(wit))
            yield from ((hand, manuscript) for manuscript, hand in stated)


def _spelt(wit: Element) -> str:
    """A siglum as printed gives way to the one that it points at."""
    inner = (
        f" {' '.join(pointers(one.get('target'))) or text_of(one)} {one.tail or ''}" for one in wit
    )
    return (wit.text or "") + "".join(inner)
