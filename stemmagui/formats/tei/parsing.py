"""From TEI elements to running text and apparatus entries."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import XML_ID, Element, is_in, line_of, local_name, pointers
from stemmagui.formats.sigla import hand_role
from stemmagui.formats.tei.apparatus import (
    MARKERS,
    EncodedApparatus,
    EncodedReading,
    Entry,
    Text,
)
from stemmagui.formats.tei.attributes import (
    apply_detail,
    attribution,
    hand_label,
    members,
    spelt_citations,
    stated_gap,
)
from stemmagui.model.collation import Gap
from stemmagui.model.source import Layer


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_NOT_TEXT = _names(
    "teiHeader front back standOff sourceDoc facsimile note noteGrp wit witDetail listWit listBibl "
    "listApp listRelation fw figure certainty respons precision desc index interp interpGrp "
    "metamark"
)
_NOT_TEXT_DIVISIONS = _names(
    "preface praefatio introduction intro commentary translation bibliography apparatus notes index"
)
_NUMBERED = _names("div div1 div2 div3 div4 p ab lg l seg s")
_BREAKS = _names("div div1 div2 div3 div4 p ab lg l s head w item cell speaker stage trailer label")
_BRANCHES = ("sic", "orig", "expan")  # of a choice, the one that the manuscript means
_MOST_READINGS = 2_000
_JOIN = "\0"  # stands where a line break does not end the word


@dataclass
class _Flow:
    """Text being gathered, for the whole work or for one reading."""

    layer: Layer
    parts: list[Text | Entry] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    reading: EncodedReading | None = None


class Parser:
    def __init__(self, root: Element, log: ImportLog) -> None:
        self._root, self._account = root, log
        self._apparatus = EncodedApparatus()
        self._apps = list(root.iter("{*}app"))
        self._read: set[Element] = set()
        ends = {_pointer(app, side) for app in self._apps for side in ("from", "to")} - {""}
        self._ends = {self._ids[name]: name for name in ends if name in self._ids}
        self._numbers: list[str] = []
        self._milestone = ""
        self.has_corrections = False

    @cached_property
    def _ids(self) -> dict[str, Element]:
        return {name: e for e in self._root.iter() if (name := e.get(XML_ID) or e.get("id"))}

    def parse(self) -> EncodedApparatus:
        flow = _Flow(self._account.asked.layer or "first", self._apparatus.parts)
        self._walk(self._root, flow)
        self._flush(flow)
        self._read_outside_entries(flow)
        return self._apparatus

    def _read_outside_entries(self, flow: _Flow) -> None:
        """Entries that stand apart from the text point into it, or else are read without it."""
        alone = not self._read
        unplaced: list[Text | Entry] = []
        for app in self._apps:
            if app in self._read:
                continue
            if self._is_attached(app):
                self._apparatus.attached.append(self._entry(app, flow))
            elif alone or is_in(app, "listApp"):
                unplaced.append(self._entry(app, flow))
            else:
                self._account.skipped("An entry in a note or outside the text", where=line_of(app))
        if alone and unplaced and not self._apparatus.attached:
            if flow.parts:
                self._account.skipped(
                    "The entries point at no words, and are read without the text"
                )
            flow.parts.clear()
        flow.parts += unplaced

    def _walk(self, element: Element, flow: _Flow) -> None:
        name = local_name(element)
        if end := self._ends.get(element):
            self._flush(flow)
            start = len(self._apparatus.parts)
        if name == "w" and not len(element):
            flow.pending.append(f" {element.text or ''} ")
        elif name == "app":
            self._add_entry(element, flow)
        elif name in MARKERS:
            self._add_marker(element, name, flow)
        elif name in ("note", "noteGrp"):
            for app in element.iter("{*}app"):
                if self._is_attached(app):
                    self._add_entry(app, flow)
        elif name == "g" and not (element.text or "").strip():
            flow.pending.append(f"⟨{_pointer(element, 'ref') or 'sign'}⟩")
        elif name in ("lb", "pb", "cb", "milestone", "gap", "space"):
            self._add_break(element, name, flow)
        elif self._is_text(element, name, flow):
            self._add_content(element, name, flow)
        if end:
            self._flush(flow)
            self._apparatus.anchors[end] = (start, len(self._apparatus.parts))

    def _is_text(self, element: Element, name: str, flow: _Flow) -> bool:
        if name in ("add", "del"):
            self.has_corrections = True
            return (name == "del") == (flow.layer == "first") or _holds_entry(element)
        if name == "div" and element.get("type", "").lower() in _NOT_TEXT_DIVISIONS:
            return element.get("type") != "apparatus" and _holds_entry(element)
        # The Classical Text Editor prints a chapter's number as <emph n="...">.
        return name not in _NOT_TEXT and not (name == "emph" and element.get("n"))

    def _add_content(self, element: Element, name: str, flow: _Flow) -> None:
        number = element.get("n") if name in _NUMBERED and not flow.reading else None
        space = " " if name in _BREAKS else ""
        if number:
            self._flush(flow)
            self._numbers.append(number)
        flow.pending.append(space)
        if name in ("choice", "subst"):
            for child in element if name == "subst" else sorted(element, key=_branch_rank)[:1]:
                self._walk(child, flow)
        else:
            flow.pending.append(element.text or "")
            for child in element:
                self._walk(child, flow)
                flow.pending.append(child.tail or "")
        flow.pending.append(space)
        if number:
            self._flush(flow)
            self._numbers.pop()

    def _add_break(self, element: Element, name: str, flow: _Flow) -> None:
        if name == "gap" and flow.reading:
            flow.reading.lost = element.get("reason") not in ("omitted", "omission")
        elif element.get("break") == "no" or is_in(element, "w"):
            flow.pending.append(_JOIN)
        elif name == "milestone" and element.get("n") and not flow.reading:
            self._flush(flow)
            self._milestone = element.get("n", "")
        elif name not in ("pb", "cb"):
            flow.pending.append(" ")

    def _add_marker(self, element: Element, name: str, flow: _Flow) -> None:
        if cited := pointers(element.get("wit")):
            reading = EncodedReading(cited, markers=[name])
            self._flush(flow)
            flow.parts.append(Entry([reading], None, self._locus(), line_of(element)))
        elif flow.reading:
            flow.reading.markers.append(name)
        else:
            self._account.skipped(f"A {name} that names no witness", where=line_of(element))

    def _flush(self, flow: _Flow) -> None:
        text = "".join(flow.pending)
        flow.pending.clear()
        if _JOIN in text:
            text = "".join(piece.strip() for piece in text.split(_JOIN))
        if words := " ".join(text.split()):
            flow.parts.append(Text(words, self._locus()))

    def _locus(self) -> str:
        return ".".join(self._numbers) or self._milestone

    def _is_attached(self, app: Element) -> bool:
        return bool(self._ends) and any(_pointer(app, side) in self._ids for side in ("from", "to"))

    def _add_entry(self, app: Element, flow: _Flow) -> None:
        if app in self._read:
            return
        self._flush(flow)
        entry = self._entry(app, flow)
        if self._is_attached(app):
            entry.position = len(self._apparatus.parts)
            self._apparatus.attached.append(entry)
        elif self._ends and "#" in app.get("from", "") + app.get("to", ""):
            self._account.skipped("An entry that points at no anchor", where=entry.line)
        elif app.get("type") != "lac":  # ITSEE's list of the witnesses that lack a whole verse
            flow.parts.append(entry)

    def _entry(self, app: Element, flow: _Flow) -> Entry:
        self._account.job.check()
        if len(app) > _MOST_READINGS:
            cause = f"The entry is past the limit of {_MOST_READINGS:,} readings."
            raise self._account.error(cause, line_of(app))
        self._read.add(app)
        start, end = _pointer(app, "from"), _pointer(app, "to")
        own = app.get("loc") or app.get("n") or app.get(XML_ID) or ""
        locus = self._locus() or own
        if start.isdigit():
            locus = f"{own or locus}/{start}" + (f"-{end}" if end not in ("", start) else "")
        entry = Entry([], None, locus, line_of(app), start, end, attached=self._is_attached(app))
        details: list[tuple[Element, EncodedReading | None]] = []
        for element, said in members(app, {}):
            last = entry.readings[-1] if entry.readings else None
            if (name := local_name(element)) in ("lem", "rdg"):
                entry.readings.append(self._reading(element, said, flow.layer))
                if name == "lem" and (not entry.lemma or element.getparent() is app):
                    entry.lemma = entry.readings[-1]
                inside = () if entry.readings[-1].literal else element.iterchildren("{*}witDetail")
                details += [(detail, entry.readings[-1]) for detail in inside]
            elif name == "witDetail":
                details.append((element, last))
            elif name == "wit" and last and last is not entry.lemma and not last.citations:
                last.citations = spelt_citations(element)
        for detail, last in details:
            apply_detail(detail, last, entry)
        return entry

    def _reading(self, element: Element, said: Mapping[str, str], layer: Layer) -> EncodedReading:
        hand = hand_label(said)
        reading = attribution(element, said, hand)
        if "copyOf" not in said and all(not len(w) and local_name(w) == "w" for w in element):
            # Most readings are bare words, and need no walk.
            words = " ".join(
                [element.text or "", *(f"{w.text or ''} {w.tail or ''}" for w in element)]
            ).split()
            reading.parts += [Text(" ".join(words), "")] if words else []
        else:
            self._fill(reading, element, "corrected" if hand_role(hand) == "corrector" else layer)
        if gap := stated_gap(element, said):
            reading.parts.clear()
        reading.lost = gap == Gap.LACUNA if gap else reading.lost and not reading.parts
        return reading

    def _fill(self, reading: EncodedReading, element: Element, layer: Layer) -> None:
        pointer = _pointer(element, "copyOf")
        original = self._ids.get(pointer, element) if pointer else element
        copies = local_name(original) in ("lem", "rdg") and not _holds_entry(original)
        content = original if copies else element
        flow = _Flow(layer, reading.parts, [], reading)
        self._add_content(content, "rdg", flow)
        self._flush(flow)


def _pointer(element: Element, attribute: str) -> str:
    return element.get(attribute, "").rpartition("#")[2].strip()


def _holds_entry(element: Element) -> bool:
    return next(element.iter("{*}app"), None) is not None


def _branch_rank(branch: Element) -> int:
    return local_name(branch) not in _BRANCHES
