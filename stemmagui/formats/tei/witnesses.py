"""Who is who in an apparatus: a row for each manuscript and for each hand."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import XML_ID, Element, pointers
from stemmagui.formats.sigla import as_hand, as_layer, classify, hand_role
from stemmagui.formats.tei.apparatus import Citation, EncodedReading, Entry, has_hand, in_hand
from stemmagui.formats.tei.declarations import Declaration, read_declarations
from stemmagui.model.collation import clean
from stemmagui.model.limits import check_size
from stemmagui.model.sigla import listed
from stemmagui.model.source import Siglum

_NO_WITNESS = ("basetext", "editorial", "ed", "edd", "editor", "edition")
_EVERYONE = ("all", "omnes", "codd", "cett", "cet", "rell")
# After the number of a New Testament manuscript: apparently, in error, or regularised.
_QUALIFIED = re.compile(r"(.*[\d*C])(?:V|[fro])+|(.+?)[-_]?vid\.?")
_NUMBERED_HAND = re.compile(r"(.*\d)(?:(T)|[KAZ]\d?|C\d?\*)")
_PLAIN_HAND = re.compile(r"\*|a\.?c\.?|p\.?c\.?|corr\.?|mg\.?|s\.?l\.?")


class Witnesses:
    def __init__(self, root: Element, entries: Sequence[Entry], log: ImportLog) -> None:
        declared = read_declarations(root, log)
        self._account = log
        self._members = {one.siglum.name: one.members for one in declared}
        self._names = {one.keys[k]: one.siglum.name for k in (2, 1, 0) for one in declared}
        self._proposed = {one.siglum.name: one.siglum for one in declared}
        citations: dict[Citation, None] = {}
        for entry in entries:
            log.job.check()
            _order_successive_readings(entry)
            for reading in entry.readings:
                if not all(map(citations.__contains__, reading.citations)):
                    citations |= dict.fromkeys(reading.citations)
        self._add_undeclared(list(dict.fromkeys(c.partition(" ")[0] for c in citations)), root)
        self._leave_out_editions(declared)
        # Where every reading of a manuscript names a hand, the first named is the scribe's.
        scribes = {one.partition(" ")[0]: one for one in reversed(citations)}
        scribes |= {one: one for one in citations if not has_hand(one)}
        names = {one: self._name_of(one, scribes) for one in citations}
        self.sigla = classify(self._proposed.values(), log)
        cited = {name for siglum in set(names.values()) for name in self._expanded(siglum)}
        self.names = [
            name
            for name, siglum in self.sigla.items()
            if siglum.role == "manuscript" or (siglum.of and name in cited)
        ]
        check_size(len(self.names), 0)
        self._row = {name: row for row, name in enumerate(self.names)}
        self.main = np.array([self._row[self.sigla[n].of or n] for n in self.names], np.intp)
        """The row of each row's manuscript."""
        self.is_hand = self.main != np.arange(len(self.names))
        cited |= {self.sigla[name].of for name in cited} | self._credited_with_passages(root)
        self.never_cited = [row for row, name in enumerate(self.names) if name not in cited]
        self.has_hands = bool(self.is_hand.any())
        self._named = {one: self._row[name] for one, name in names.items() if name in self._row}
        self._groups = {
            citation: [self._row[member] for member in self._expanded(name)]
            for citation, name in names.items()
            if self.sigla[name].role == "group"
        }

    def named(self, reading: EncodedReading) -> list[int]:
        """The rows that a reading cites by their own sigla."""
        return [row for row in map(self._named.get, reading.citations) if row is not None]

    def groups(self, reading: EncodedReading) -> list[list[int]]:
        """The rows of each group that a reading cites."""
        return list(filter(None, map(self._groups.get, reading.citations))) if self._groups else []

    def cited_by(self, reading: EncodedReading) -> list[int]:
        return self.named(reading) + [row for rows in self.groups(reading) for row in rows]

    def _expanded(self, name: str) -> list[str]:
        """A group's manuscripts, or else the siglum itself."""
        if self.sigla[name].role != "group":
            return [name]
        found, waiting = {name}, [name]
        while waiting:
            members = set(self._members.get(waiting.pop(), ())) - found
            found |= members
            waiting += [member for member in members if self.sigla[member].role == "group"]
        return sorted(member for member in found if self.sigla[member].role == "manuscript")

    def _add_undeclared(self, cited: list[str], root: Element) -> None:
        declared = set(self._proposed)
        books = {book.get(XML_ID) for book in root.iter("{*}bibl", "{*}biblStruct", "{*}person")}
        known = declared | {
            clean(pointer) for pointer in cited if clean(pointer) not in self._names
        }
        new = []
        for pointer in cited:
            if (name := clean(pointer)) in self._names:
                self._names[pointer] = self._names[name]
                continue
            if (match := _QUALIFIED.fullmatch(name)) and (match[1] or match[2]).rstrip(
                "*C"
            ) in declared:
                name = match[1] or match[2]
            self._names[pointer] = name
            if name not in self._proposed and (parts := _run_together(name, declared)):
                self._proposed[name], self._members[name] = Siglum(name, "group"), parts
                self._account.guessed(f"{name} is read as the sigla {listed(parts)}.")
            elif name not in self._proposed:
                # Without a witness list, a bibliography may be all that declares the witnesses.
                other = name.rstrip(".") in _NO_WITNESS or (declared and pointer in books)
                siglum = Siglum(name, "other") if other else _undeclared(name, declared, known)
                self._proposed[name] = siglum
                new += [name] if siglum.role == "manuscript" else []
        for name in new:
            if name.rstrip(".") in _EVERYONE:
                self._proposed[name] = Siglum(name, "group")
                self._members[name] = list(self._proposed)
        if new := [name for name in new if name not in self._members]:
            self._account.note(f"Cited but undeclared, and read as manuscripts: {listed(new)}.")

    def _leave_out_editions(self, declared: list[Declaration]) -> None:
        """Unless the tradition is one of printed books."""
        editions = [
            one.siglum for one in declared if one.edition and one.siglum.role == "manuscript"
        ]
        if (
            sum(siglum.role == "manuscript" for siglum in self._proposed.values())
            > len(editions) + 1
        ):
            self._proposed |= {siglum.name: Siglum(siglum.name, "other") for siglum in editions}

    def _name_of(self, citation: Citation, scribes: Mapping[str, Citation]) -> str:
        """The siglum cited. A hand that only a label names is given a siglum here."""
        pointer, _, hand = citation.partition(" ")
        name = self._names[pointer]
        is_scribe = scribes[pointer] == citation and not hand_role(hand)
        if not hand or is_scribe or self._proposed[name].role != "manuscript":
            return name
        role = hand_role(hand) or "corrector"
        layer = f"{name} ({'a.c.' if role == 'first-hand' else hand})"
        self._proposed.setdefault(layer, Siglum(layer, role, name))
        return layer

    def _credited_with_passages(self, root: Element) -> set[str]:
        passages = root.iter("{*}seg", "{*}ab", "{*}p", "{*}div", "{*}l")
        sources = {source for passage in passages for source in pointers(passage.get("source"))}
        return {
            name for key in sources & set(self._names) for name in self._expanded(self._names[key])
        }


def _run_together(name: str, declared: set[str]) -> list[str]:
    """The declared sigla of which one such as BC or MVb is made, if it is. Ac is rather a hand."""
    parts = re.findall(r"[A-Z][a-z]?\d*|[α-ω]", name)
    return parts if "".join(parts) == name and declared.issuperset(parts) else []


def _undeclared(name: str, declared: set[str], known: set[str]) -> Siglum:
    """Beside a declared A, Ac is its corrector. Beside an undeclared one, it may be anything."""
    if (match := _NUMBERED_HAND.fullmatch(name)) and match[1] in declared:
        return Siglum(name, "first-hand" if match[2] else "corrector", match[1])
    hand = as_hand(name, known)
    suffix = name.removeprefix(hand.of).lstrip("-_")
    if hand.of in declared or _PLAIN_HAND.fullmatch(suffix) or hand.of[-1:].isdigit():
        return hand
    return as_layer(name, known)


def _order_successive_readings(entry: Entry) -> None:
    """A manuscript's numbered readings are corrections, all but the first."""
    if all(reading.sequence is None for reading in entry.readings):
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
