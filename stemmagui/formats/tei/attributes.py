"""What the attributes of a reading, and a witDetail, say about it."""

import re
from collections.abc import Iterator, Mapping
from typing import cast

from stemmagui.formats.markup import XML_ID, Element, local_name, pointers, text_of
from stemmagui.formats.sigla import hand_role
from stemmagui.formats.tei.apparatus import Citation, EncodedReading, Entry, in_hand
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
_SUPPLIED = dict.fromkeys(("lost", "lacuna", "illegible", "damage"), Gap.LACUNA) | {
    "omitted": Gap.OMISSION
}
_WORDLESS = ("supplied", "unclear", "damage", "note")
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
    proposed = "source" in said or "resp" in said or said.get("type") == "conjecture"
    reading.conjecture = proposed and not cited
    reading.literal = bool(len(element)) and local_name(element[0]) == "w"
    if "hand" in said and not hand:
        reading.sequence = 0
    elif said.get("varSeq", "").isdecimal():
        reading.sequence = float(said["varSeq"])
    return reading


def stated_gap(element: Element, said: Mapping[str, str]) -> Gap | None:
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
    # All that the editor supplies is absent from the witness.
    if all(local_name(child) == "supplied" for child in element):
        return _SUPPLIED.get(element[0].get("reason", ""))
    return Gap.LACUNA if all(map(_says_lost, element)) else None


def _says_lost(element: Element) -> bool:
    name, words = local_name(element), text_of(element).strip()
    if name == "note":
        return words.lower().rstrip(".") in _LOST
    return name in ("unclear", "damage") and not words and not len(element)


def apply_detail(detail: Element, last: EncodedReading | None, entry: Entry) -> None:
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
    return [name.strip("[]()") for name in pointers(" ".join(map(str, wit.itertext())))]
