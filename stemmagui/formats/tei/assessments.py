"""What an entry says of its readings: which count as one, and which came from which."""

import re
from collections.abc import Iterator, Mapping

from rapidfuzz import fuzz

from stemmagui.formats.markup import XML_ID, Element, local_name, pointers
from stemmagui.formats.tei.apparatus import EncodedEntry, EncodedReading
from stemmagui.model.verdicts import Relation, Verdict

_SLIGHT = re.compile(
    r"ortho\w*|spelling\w*|graphi(c|cal|que)|defective|sub-?(reading|variant)s?|itacis\w*|nomsac"
    r"|nom\w+-sacr\w+|abbreviat\w*|punct\w*|accidental|regulari[sz]\w*|non-?substantive"
    r"|reconstructed",
    re.IGNORECASE,
)
_SUBSTANTIVE = re.compile(
    r"(?<![\w-])(lexic|morpholog|syntac|semantic|substantive|additive|subtractive|ordinal|transpos)",
    re.IGNORECASE,
)
_ERROR = re.compile(
    r"\b(hom(e|oe|oi)o\w+|haplogr|dittogr|saut|eye.?skip|parableps|error\b|corrupt|faute)", re.I
)

Spellings = Mapping[EncodedReading | None, str]
"""What each reading of an entry has at one place. None stands for the text around the entry."""


class Assessor:
    def __init__(self, root: Element) -> None:
        self._even = {
            interp.get(XML_ID)
            for interp in root.iter("{*}interp")
            if any(
                re.fullmatch(r"1\.?0*", c.get("degree", "")) for c in interp.iter("{*}certainty")
            )
        }
        self._has_stemmata = next(root.iter("{*}arc", "{*}node", "{*}relation"), None) is not None

    def assess(self, entry: EncodedEntry) -> None:
        """Fill in the entry's `alike`, `errors` and `original`."""
        if not self._has_stemmata and not any(one.labels for one in entry.readings):
            return
        readings = [
            one for one in entry.readings if not (one.lost or one.options or one.only_marks)
        ]
        labelled = [one for one in readings if one.labels]
        kinds = {one: kind for one in labelled if (kind := _slight_kind(one.labels))}
        entry.alike = [
            (_principal(one, kinds, readings, entry), one, kind)
            for one, kind in kinds.items()
            if one is not entry.lemma
        ]
        errors = [one for one in labelled if one is not entry.lemma and _ERROR.search(one.labels)]
        if self._has_stemmata and entry.element is not None:
            by_name = {name: one for one in readings for name in one.names if name}
            errors += self._follow_stemma(entry, entry.element, by_name)
        entry.errors = [one for one in errors if one not in kinds]

    def _follow_stemma(
        self, entry: EncodedEntry, app: Element, by_name: Mapping[str, EncodedReading]
    ) -> list[EncodedReading]:
        """The readings that a local stemma derives from others. A lone source is the original."""
        own = [
            part
            for child in app
            if local_name(child) not in ("lem", "rdg", "rdgGrp")
            for part in child.iter("{*}node", "{*}arc", "{*}relation")
        ]
        nodes = {
            node.get(XML_ID) or node.get("n", ""): by_name[name]
            for node in own
            for name in (*pointers(node.get("corresp")), node.get("n", ""))
            if local_name(node) == "node" and name in by_name
        }
        named = {**by_name, **nodes}
        arcs = [
            (named[source], named[target], self._even.isdisjoint(pointers(arc.get("ana"))))
            for arc in own
            if _is_descent(arc)
            for source in pointers(arc.get("from") or arc.get("active"))
            for target in pointers(arc.get("to") or arc.get("passive"))
            if source in named and target in named
        ]
        derived = [target for _, target, decided in arcs if decided]
        for reading in derived:
            derived += [t for source, t, _ in arcs if source is reading and t not in derived]
        sources = {*nodes.values(), *(end for arc in arcs for end in arc[:2])}.difference(derived)
        if arcs and len(sources) == 1:
            [entry.original] = sources
        return derived


def relations_at(place: int, entry: EncodedEntry, spelt: Spellings) -> Iterator[Relation]:
    for principal, reading, kind in entry.alike:
        if principal in spelt and reading in spelt:
            yield Relation(place, (spelt[principal], spelt[reading]), kind)


def verdicts_at(place: int, entry: EncodedEntry, spelt: Spellings) -> Iterator[Verdict]:
    if entry.original and entry.original in spelt:
        yield Verdict(place, spelt[entry.original], True)
    # An error of several words may agree with the lemma in this one.
    sound = spelt.get(entry.original or entry.lemma)
    yield from (
        Verdict(place, spelt[r], False) for r in entry.errors if spelt.get(r, sound) != sound
    )


def _is_descent(arc: Element) -> bool:
    """Transcriptional relations only list the changes that could have happened."""
    above = arc.getparent()
    return local_name(arc) == "arc" or (above is not None and above.get("type") == "intrinsic")


def _slight_kind(labels: str) -> str:
    kinds = [] if _SUBSTANTIVE.search(labels) else filter(_SLIGHT.fullmatch, pointers(labels))
    return next(iter(kinds), "").lower()


def _principal(
    reading: EncodedReading,
    slight: Mapping[EncodedReading, str],
    readings: list[EncodedReading],
    entry: EncodedEntry,
) -> EncodedReading | None:
    """The reading with which a slight variant counts: by its number, its group or its letters."""
    if stems := [one for one in readings if _extends(reading.names[1], one.names[1])]:
        return max(stems, key=lambda one: len(one.names[1]))
    if reading.group is not None:
        first, *others = (one for one in readings if one.group is reading.group)
        if others:
            return first
    main = [one for one in readings if one not in slight or one is entry.lemma]
    if entry.attached and not entry.lemma:
        return None
    if not main:
        return readings[0]
    words = reading.text.casefold()
    return max(main, key=lambda one: (fuzz.ratio(words, one.text.casefold()), bool(one.citations)))


def _extends(number: str, stem: str) -> bool:
    """af1 and 1-s1 belong to a and 1, but 12 does not belong to 1."""
    rest = number.removeprefix(stem)
    return rest not in ("", number) and not (stem[-1].isdigit() and rest[0].isdigit())
