"""Who is who in an apparatus: a row for each manuscript and for each hand."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import XML_ID, Element, local_name, pointers
from stemmagui.formats.sigla import classify, hand_role, unqualified
from stemmagui.formats.tei.apparatus import (
    Citation,
    EncodedEntry,
    EncodedReading,
    has_hand,
    in_hand,
)
from stemmagui.formats.tei.attributes import stated_correctors
from stemmagui.formats.tei.declarations import read_declarations
from stemmagui.formats.tei.descriptions import read_record
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import clean
from stemmagui.model.limits import check_size
from stemmagui.model.sigla import listed
from stemmagui.model.source import Role, Siglum

_EDITORS = ("basetext", "editorial", "ed", "edd", "editor", "edition")
_EVERYONE = ("all", "omnes", "codd", "cett", "cet", "rell")


class Witnesses:
    def __init__(self, root: Element, entries: Sequence[EncodedEntry], log: ImportLog) -> None:
        self._log = log
        self.declared = declared = read_declarations(root, log)
        self.records = {one.siglum.name: one.record for one in declared}
        self.described = {one.siglum.name for one in declared if one.described}
        self._members = {one.siglum.name: one.members for one in declared}
        self._of_all = {one.siglum.name for one in declared if one.of_all}
        # One siglum's identifier prevails over another's number or printed form.
        keys = [(key, one.siglum.name) for one in declared for key in enumerate(one.keys)]
        self._names = {key: name for (_, key), name in sorted(keys, key=lambda k: -k[0][0]) if key}
        self._proposed = {one.siglum.name: one.siglum for one in declared}
        self.citations = _count_citations(entries, log)
        pointed_at = dict.fromkeys(one.partition(" ")[0] for one in self.citations)
        self._add_undeclared(list(pointed_at), root)
        self._classify(root)
        cited = {name for siglum in set(self._cited.values()) for name in self.expanded(siglum)}
        self.names = [
            name
            for name, siglum in self.sigla.items()
            if siglum.is_witness or (name in cited and (siglum.of or siglum.role == "edition"))
        ]
        check_size(len(self.names), 0)
        self._row = {name: row for row, name in enumerate(self.names)}
        self.main = np.array([self._row[self.sigla[n].of or n] for n in self.names], np.intp)
        """The row of each row's manuscript."""
        self.is_hand = self.main != np.arange(len(self.names))
        self.has_hands = bool(self.is_hand.any())
        self.credited = self._credited_with_passages(root)
        cited |= {self.sigla[name].of for name in cited} | self.credited
        self.never_cited = [row for row, name in enumerate(self.names) if name not in cited]
        self._named = {c: self._row[name] for c, name in self._cited.items() if name in self._row}
        self._groups = {
            citation: [self._row[member] for member in self.expanded(name)]
            for citation, name in self._cited.items()
            if self.sigla[name].role == "group"
        }

    def _classify(self, root: Element) -> None:
        """Settle `sigla`, and the siglum that each citation means."""
        declared = {one.siglum.name for one in self.declared}
        for hand, manuscript in stated_correctors(root):
            name, of = self._names.get(hand, ""), self._names.get(manuscript, "")
            if name != of and name.startswith(of or "\0") and self._proposed[name].is_witness:
                self._proposed[name] = Siglum(name, "corrector", of)
        # Where every reading of a manuscript names a hand, the first named is the scribe's.
        scribes = {one.partition(" ")[0]: one for one in reversed(self.citations)}
        scribes |= {one: one for one in self.citations if not has_hand(one)}
        names = {one: self._name_of(one, scribes) for one in self.citations}
        amounts: Counter[str] = Counter()
        for citation, name in names.items():
            amounts[name] += self.citations[citation]
        self.sigla = classify(self._proposed.values(), amounts, self._log, self.described, declared)
        # 03V is 03 itself, less surely read.
        self._cited = {
            citation: bare if self.sigla[name].of and bare in self.sigla else name
            for citation, name in names.items()
            for bare in [unqualified(name)]
        }

    def amounts(self, citations: Mapping[Citation, int]) -> Ints:
        """How often each manuscript is cited: by name, by a hand, or in a group short of all."""
        counts = np.zeros(len(self.names), np.intp)
        for citation, count in citations.items():
            if citation in self._named:
                counts[self.main[self._named[citation]]] += count
            elif self._cited[citation] not in self._of_all:
                counts[self._groups.get(citation, [])] += count
        return counts

    def siglum_of(self, pointer: str) -> str:
        return self._names.get(pointer, "")

    def is_cited(self, name: str) -> bool:
        return name in self._cited.values()

    def named(self, reading: EncodedReading) -> list[int]:
        """The rows that a reading cites by their own sigla."""
        return [row for row in map(self._named.get, reading.citations) if row is not None]

    def groups(self, reading: EncodedReading) -> list[list[int]]:
        """The rows of each group that a reading cites."""
        return list(filter(None, map(self._groups.get, reading.citations))) if self._groups else []

    def cited_by(self, reading: EncodedReading) -> list[int]:
        return self.named(reading) + [row for rows in self.groups(reading) for row in rows]

    def expanded(self, name: str) -> list[str]:
        """A group's witnesses, or else the siglum itself."""
        if self.sigla[name].role != "group":
            return [name]
        if name in self._of_all:
            return [one.name for one in self.sigla.values() if one.role == "manuscript"]
        found, waiting = {name}, [name]
        while waiting:
            members = set(self._members.get(waiting.pop(), ())) - found
            found |= members
            waiting += [member for member in members if self.sigla[member].role == "group"]
        return sorted(member for member in found if self.sigla[member].is_witness)

    def _add_undeclared(self, cited: list[str], root: Element) -> None:
        declared = set(self._proposed)
        described = root.iter("{*}bibl", "{*}biblStruct", "{*}person", "{*}msDesc")
        books = {book.get(XML_ID): book for book in described}
        for pointer in cited:
            name = clean(pointer)
            self._names[pointer] = self._names.setdefault(name, name)
            if self._names[pointer] in self._proposed:
                continue
            role: Role = "manuscript"
            if parts := _run_together(name, declared):
                role, self._members[name] = "group", parts
                self._log.guessed(f"{name} is read as the sigla {listed(parts)}.")
            elif name.rstrip(".") in _EVERYONE:
                role = "group"
                self._of_all.add(name)
            elif name.rstrip(".") in _EDITORS:
                role = "other"
            elif pointer in books:
                self.records[name] = read_record(books[pointer], name)
                # Without a witness list, a bibliography may be all that declares the witnesses.
                role = "other" if declared and local_name(books[pointer]) != "msDesc" else role
            self._proposed[name] = Siglum(name, role)

    def _name_of(self, citation: Citation, scribes: Mapping[str, Citation]) -> str:
        """The siglum cited. A hand that only a label names is given a siglum here."""
        pointer, _, hand = citation.partition(" ")
        name = self._names[pointer]
        is_scribe = scribes[pointer] == citation and not hand_role(hand)
        if not hand or is_scribe or not self._proposed[name].is_witness:
            return name
        role = hand_role(hand) or "corrector"
        layer = f"{name} ({'a.c.' if role == 'first-hand' else hand})"
        self._proposed.setdefault(layer, Siglum(layer, role, name))
        return layer

    def _credited_with_passages(self, root: Element) -> set[str]:
        passages = root.iter("{*}seg", "{*}ab", "{*}p", "{*}div", "{*}l")
        sources = {source for passage in passages for source in pointers(passage.get("source"))}
        return {
            name for key in sources & set(self._names) for name in self.expanded(self._names[key])
        }


def _run_together(name: str, declared: set[str]) -> list[str]:
    """The declared sigla of which one such as BC or MVb is made, if it is. Ac is rather a hand."""
    parts = re.findall(r"[A-Z][a-z]?\d*|[α-ω]", name)
    return parts if "".join(parts) == name and declared.issuperset(parts) else []


def _count_citations(entries: Sequence[EncodedEntry], log: ImportLog) -> Counter[Citation]:
    citations: Counter[Citation] = Counter()
    for entry in entries:
        log.job.check()
        _order_successive_readings(entry)
        citations.update(chain.from_iterable(r.citations for r in entry.readings + entry.marks))
    return citations


def _order_successive_readings(entry: EncodedEntry) -> None:
    """A manuscript's numbered readings are corrections, all but the first."""
    if all(reading.sequence is None for reading in entry.readings):
        return
    if (lemma := entry.lemma) and lemma.citations and lemma.sequence is None:
        # A lemma that is given again as a reading is no stage of its witnesses' text.
        twins = (one for one in entry.readings if one is not lemma and one.text == lemma.text)
        again = {citation for twin in twins for citation in twin.citations}
        lemma.citations, entry.positive = [c for c in lemma.citations if c not in again], True
    cited = [citation for reading in entry.readings for citation in reading.citations]
    if len(set(cited)) == len(cited):
        return
    readings_of = defaultdict(list)
    for reading in entry.readings:
        for citation in dict.fromkeys(reading.citations):
            if not has_hand(citation):
                readings_of[citation].append(reading)
    for citation, readings in readings_of.items():
        if len(readings) > 1 and any(reading.sequence is not None for reading in readings):
            readings.sort(key=lambda one: np.inf if one.sequence is None else one.sequence)
            for rank, reading in enumerate(readings[1:], 1):
                hand = in_hand(citation, "corr." if rank == 1 else f"corr. {rank}")
                reading.citations = [hand if one == citation else one for one in reading.citations]
