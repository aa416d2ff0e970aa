"""From TEI elements to running text and apparatus entries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import XML_ID, Element, line_of, local_name, pointers
from stemmagui.formats.sigla import hand_role
from stemmagui.formats.tei.apparatus import (
    MARKERS,
    EncodedApparatus,
    EncodedEntry,
    EncodedReading,
    Passage,
)
from stemmagui.formats.tei.attributes import (
    apply_detail,
    attribution,
    encoded_gap,
    hand_label,
    members,
    spelt_citations,
)
from stemmagui.formats.tei.emendations import Emender, versions
from stemmagui.formats.words import marks
from stemmagui.formats.words.elements import NOT_TEXT_DIVISIONS, Part
from stemmagui.model.collation import Gap
from stemmagui.model.source import Layer

_NUMBERED = frozenset(("div", "div1", "div2", "div3", "div4", "p", "ab", "lg", "l", "seg", "s"))
_MOST_READINGS = 2_000
_MOST_COPIED, _DEEPEST_COPY = 5_000_000, 3


@dataclass
class _Flow:
    """Text being gathered, for the whole work or for one reading."""

    layer: Layer
    parts: list[Passage | EncodedEntry] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    reading: EncodedReading | None = None
    within: str = ""
    """The name of the reading's element."""


class Parser:
    def __init__(self, root: Element, log: ImportLog) -> None:
        self._root, self._log = root, log
        self._apparatus = EncodedApparatus()
        self._emender = Emender(root)
        self._apps = list(root.iter("{*}app"))
        self._read: set[Element] = set()
        self._scopes = _scopes(root, self._apps)
        self._copying: list[Element] = []
        self._copied = 0
        ends = {_pointer(app, side) for app in self._apps for side in ("from", "to")} - {""}
        self._ends = {self._ids[name]: name for name in ends if name in self._ids}
        self._numbers: list[str] = []
        self._milestone = ""
        self.has_corrections = False

    @cached_property
    def _ids(self) -> dict[str, Element]:
        return {name: e for e in self._root.iter() if (name := e.get(XML_ID) or e.get("id"))}

    def parse(self) -> EncodedApparatus:
        flow = _Flow(self._log.asked.layer or "first", self._apparatus.parts)
        self._walk(self._root, flow)
        self._flush(flow)
        for app in self._apps:
            if app not in self._read:
                entry = self._entry(app, flow)
                (self._apparatus.attached if entry.attached else self._apparatus.apart).append(
                    entry
                )
        return self._apparatus

    def _walk(self, element: Element, flow: _Flow) -> None:
        name = local_name(element)
        if end := self._ends.get(element):
            self._flush(flow)
            start = len(self._apparatus.parts)
        if name == "w" and not len(element) and element.text and not element.get("part"):
            flow.pending.append(f" {element.text} ")
        elif name == "app":
            self._add_entry(element, flow)
        elif name in MARKERS:
            self._add_marker(element, name, flow)
        elif name in ("note", "noteGrp"):
            for app in element.iter("{*}app"):
                if self._is_attached(app) or not flow.reading:
                    self._add_entry(app, flow, in_note=True)
        elif name == "milestone" and element.get("n") and not flow.reading:
            self._add_milestone(element, flow)
        elif _is_text(element, name):
            self._mark_scope(element, "witStart", flow)
            self._add_content(element, name, flow)
            self._mark_scope(element, "witEnd", flow)
        if end:
            self._flush(flow)
            self._apparatus.anchors[end] = (start, len(self._apparatus.parts))

    def _add_content(self, element: Element, name: str, flow: _Flow) -> None:
        number = element.get("n") if name in _NUMBERED and not flow.reading else None
        if number:
            self._flush(flow)
            self._numbers.append(_within(self._numbers[-1], number) if self._numbers else number)
        contents = self._emender.contents(element, flow.within)
        if (original := self._original(element, flow)) is None:
            self._add_parts(contents, flow)
        elif around := list(contents):
            self._copying.append(original)
            copied = self._emender.contents(original, flow.within)
            self._add_parts([around[0], *copied, *around[1:]], flow)
            self._copying.pop()
        if number:
            self._flush(flow)
            self._numbers.pop()

    def _add_parts(self, parts: Iterable[Part], flow: _Flow) -> None:
        for part in parts:
            if isinstance(part, str):
                flow.pending.append(part)
            else:
                self._walk(part, flow)

    def _add_milestone(self, element: Element, flow: _Flow) -> None:
        if element.get("break") != "no":
            self._flush(flow)
        self._add_content(element, "milestone", flow)
        self._milestone = element.get("n", "")

    def _original(self, element: Element, flow: _Flow) -> Element | None:
        """The element whose content an empty one repeats."""
        pointer = _pointer(element, "copyOf") or _pointer(element, "sameAs")
        if not pointer or len(element) or (element.text or "").strip():
            return None
        original = self._ids.get(pointer)
        if original is None or original in self._copying or original in element.iterancestors():
            self._log.skipped("A copy of nothing that can be read", pointer, line_of(element))
            flow.pending.append(marks.LOST)
            return None
        self._copied += sum(
            1 + len(one.text or "") + len(one.tail or "") for one in original.iter()
        )
        if self._copied > _MOST_COPIED or len(self._copying) > _DEEPEST_COPY:
            cause = f"The text repeated by copyOf is past the limit of {_MOST_COPIED:,} characters"
            raise self._log.error(f"{cause} and {_DEEPEST_COPY} levels.", line_of(element))
        return original

    def _mark_scope(self, element: Element, marker: str, flow: _Flow) -> None:
        if self._scopes and (cited := self._scopes.get(element)):
            self._flush(flow)
            reading = EncodedReading(list(cited), markers=[marker])
            flow.parts.append(EncodedEntry([reading], None, self._locus(), line_of(element)))

    def _add_marker(self, element: Element, name: str, flow: _Flow) -> None:
        if cited := pointers(element.get("wit")):
            reading = EncodedReading(cited, markers=[name])
            self._flush(flow)
            flow.parts.append(EncodedEntry([reading], None, self._locus(), line_of(element)))
        elif flow.reading:
            flow.reading.markers.append(name)
        else:
            self._log.skipped(f"A {name} that names no witness", where=line_of(element))

    def _flush(self, flow: _Flow) -> None:
        if not flow.pending:
            return
        text = "".join(flow.pending)
        flow.pending.clear()
        self.has_corrections |= marks.is_corrected(text)
        words, edited = versions(text, flow.layer)
        if flow.reading and not flow.parts:
            flow.reading.edited = edited
        if flow.within == "lem" and marks.LOST in words and not marks.is_lost(words):
            # The editor holds that words fell out before any witness was copied.
            words = " ".join(words.replace(marks.LOST, " ").split())
        if words:
            flow.parts.append(Passage(words, self._locus(), edited))

    def _locus(self) -> str:
        return self._numbers[-1] if self._numbers else self._milestone

    def _is_attached(self, app: Element) -> bool:
        return bool(self._ends) and any(_pointer(app, side) in self._ids for side in ("from", "to"))

    def _add_entry(self, app: Element, flow: _Flow, in_note: bool = False) -> None:
        if app in self._read and (not self._copying or self._is_attached(app)):
            return
        self._flush(flow)
        entry = self._entry(app, flow)
        if entry.attached or in_note:
            entry.position = len(self._apparatus.parts)
            (self._apparatus.attached if entry.attached else self._apparatus.apart).append(entry)
        elif self._ends and "#" in app.get("from", "") + app.get("to", ""):
            self._log.skipped("An entry that points at no anchor", where=entry.line)
        elif app.get("type") != "lac":  # ITSEE's list of the witnesses that lack a whole verse
            flow.parts.append(entry)

    def _entry(self, app: Element, flow: _Flow) -> EncodedEntry:
        self._log.job.check()
        if len(app) > _MOST_READINGS:
            cause = f"The entry is past the limit of {_MOST_READINGS:,} readings."
            raise self._log.error(cause, line_of(app))
        self._read.add(app)
        start, end = _pointer(app, "from"), _pointer(app, "to")
        own = app.get("loc") or app.get("n") or app.get(XML_ID) or ""
        locus = self._locus()
        locus = own if not locus or _extends(own, locus) else locus
        if start.isdigit():
            locus = f"{own or locus}/{start}" + (f"-{end}" if end not in ("", start) else "")
        entry = EncodedEntry(
            [], None, locus, line_of(app), app, app.get("loc", "").strip(), start, end
        )
        entry.attached = self._is_attached(app)
        labels = f"{app.get('type', '')} {app.get('ana', '')}".strip()
        details: list[tuple[Element, EncodedReading | None]] = []
        for element, said in members(app, {}):
            last = entry.readings[-1] if entry.readings else None
            if (name := local_name(element)) in ("lem", "rdg"):
                entry.readings.append(reading := self._reading(element, said, flow.layer))
                reading.labels = reading.labels or labels
                reading.group = None if element.getparent() is app else element.getparent()
                if name == "lem" and (not entry.lemma or element.getparent() is app):
                    entry.lemma = reading
                inside = () if reading.literal else element.iterchildren("{*}witDetail")
                details += [(detail, reading) for detail in inside]
            elif name == "witDetail":
                details.append((element, last))
            elif name == "wit" and last and last is not entry.lemma and not last.citations:
                last.citations = spelt_citations(element)
        for reading in [one for one in entry.readings if one.entries]:
            _lift_markers(reading, entry)
        for detail, last in details:
            apply_detail(detail, last, entry)
        return entry

    def _reading(self, element: Element, said: Mapping[str, str], layer: Layer) -> EncodedReading:
        hand = hand_label(said)
        reading = attribution(element, said, hand)
        if "copyOf" in said or "sameAs" in said or (words := _bare_words(element)) is None:
            self._fill(reading, element, "corrected" if hand_role(hand) == "corrector" else layer)
        elif words:
            reading.parts.append(Passage(words, ""))
        gap = encoded_gap(element, said)
        reading.lost = reading.lost if gap is None else gap == Gap.LACUNA
        if gap or reading.lost:
            reading.parts.clear()
        return reading

    def _fill(self, reading: EncodedReading, element: Element, layer: Layer) -> None:
        flow = _Flow(layer, reading.parts, [], reading, local_name(element))
        self._add_content(element, "rdg", flow)
        self._flush(flow)
        reading.lost = not reading.entries and marks.is_lost(reading.text)


def _bare_words(reading: Element) -> str | None:
    """Most readings are plain words, and need no walk."""
    pieces = [reading.text or ""]
    for child in reading:
        if (name := local_name(child)) == "w" and not len(child) and not child.get("part"):
            pieces.append(f" {child.text or ''} ")
        elif name != "wit":
            return None
        pieces.append(child.tail or "")
    return " ".join("".join(pieces).split())


def _is_text(element: Element, name: str) -> bool:
    if name == "div" and element.get("type", "").lower() in NOT_TEXT_DIVISIONS:
        return element.get("type") != "apparatus" and element.find(".//{*}app") is not None
    # The Classical Text Editor prints a chapter's number as <emph n="...">.
    return not (name == "emph" and element.get("n"))


def _lift_markers(reading: EncodedReading, entry: EncodedEntry) -> None:
    """A marker for some of a reading's witnesses does not divide its words into places."""
    nested = reading.entries
    if any(inner.element is not None for inner in nested):
        return
    lifted = [mark for inner in nested for mark in inner.readings]
    if words := reading.text:
        reading.parts[:] = [Passage(words, "")]
        entry.marks += lifted
    else:
        marked = {citation for mark in lifted for citation in mark.citations}
        reading.parts.clear()
        reading.citations = [one for one in reading.citations if one not in marked]
        if not reading.citations and reading is not entry.lemma:
            entry.readings.remove(reading)
        entry.readings += lifted


def _scopes(root: Element, apps: list[Element]) -> dict[Element, list[str]]:
    """Where several texts each list their own witnesses: each text, with those of its list."""
    lists = list(root.iter("{*}listWit"))
    if len(lists) < 2:
        return {}
    texts = {above for app in apps for above in app.iterancestors("{*}TEI", "{*}text", "{*}div")}
    listed: defaultdict[Element | None, list[str]] = defaultdict(list)
    for witness in root.iter("{*}witness"):
        text = next((above for above in witness.iterancestors() if above in texts), None)
        listed[text] += (witness.get(XML_ID) or witness.get("n", "")).split()[:1]
    own = {text: keys for text, keys in listed.items() if text is not None}
    inner = {
        text
        for text in own
        if not any(other in own for other in text.iterdescendants(text.tag, "{*}div"))
    }
    shared = {key for text, keys in listed.items() if text not in inner for key in keys}
    scopes = {text: [key for key in own[text] if key not in shared] for text in inner}
    return scopes if len(scopes) > 1 else {}


def _within(outer: str, number: str) -> str:
    return number if _extends(number, outer) else f"{outer}.{number}"


def _extends(name: str, outer: str) -> bool:
    """As B25K1V1 does B25K1, and 2.1 does 2; but 21 does not."""
    rest = name.removeprefix(outer)
    return rest != name and len(rest) > 1 and not rest[0].isdigit()


def _pointer(element: Element, attribute: str) -> str:
    return element.get(attribute, "").rpartition("#")[2].strip()
