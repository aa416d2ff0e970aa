"""The errors that prove a stemma, as the introduction to an edition lists them."""

from dataclasses import dataclass

import numpy as np

from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.derived import derived
from stemmagui.model.wording import counted
from stemmagui.preparation.variants import akin
from stemmagui.readings.evidence import Finding, among, reading_index, singular_readings
from stemmagui.recension.texts import DOUBTFUL, Recension
from stemmagui.runtime.job import Job

Findings = tuple[Finding, ...]

_RULED_OUT = 0.02  # the chance that a reading stood in the archetype


@dataclass(frozen=True)
class Elimination:
    """The case for setting a witness aside, as a copy of one that survives."""

    exemplar: str
    shared: Findings
    """For it: the exemplar's own readings that the copy repeats."""
    mended: Findings
    """Against it: the copy has the reading of other witnesses, where the exemplar has its own."""
    supplied: int
    """Against it: the places at which the copy is extant, and the exemplar is not."""

    def describe(self, copy: str) -> str:
        text = (
            f"{copy} descends from {self.exemplar}: it repeats "
            f"{counted(len(self.shared), 'reading')} that no other line has, and sides with "
            f"other lines against it in {len(self.mended):,}."
        )
        if self.supplied:
            text += f" It has {counted(self.supplied, 'place')} that {self.exemplar} has lost."
        return text


@dataclass(frozen=True)
class BranchProof:
    """The strongest come first. No witness outside the branch has any of its errors."""

    copy: str
    is_archetype: bool
    witnesses: frozenset[str]
    conjunctive: Findings
    """Errors that two or more inherit from this copy, and that so bind them together."""
    separative: Findings
    """Errors that a scribe could hardly mend, so that nobody else descends from this copy."""
    singular: Findings
    """Of a witness: what it alone reads, right or wrong."""
    elimination: Elimination | None

    @property
    def lists(self) -> dict[str, Findings]:
        """Those that such a copy can have, by their headings."""
        lists: dict[str, Findings] = {}
        if case := self.elimination:
            lists |= {"For eliminating it": case.shared, "Against eliminating it": case.mended}
        if len(self.witnesses) > 1:
            lists["Conjunctive errors"] = self.conjunctive
        if not self.is_archetype:
            lists["Separative errors"] = self.separative
        if self.copy in self.witnesses:
            lists["Singular readings"] = self.singular
        return lists


class Proof:
    def __init__(self, recension: Recension, job: Job) -> None:
        job.step("Tracing the errors")
        self._recension, self._stemma = recension, recension.stemma
        self._compared, self._slots = recension.apparatus.compared, recension.layers.readings
        self._likeliest = derived(recension, Recension.likeliest, job=job)
        self._decided = np.ones(self._compared.places, bool)
        for passage in recension.undecided:
            self._decided[passage.start : passage.stop] = False

    def of(self, copy: str) -> BranchProof:
        group = self._stemma.groups[copy].intersection(self._compared.witnesses)
        is_witness = copy in group
        singular = singular_readings(self._compared, copy) if is_witness else ()
        if copy == self._recension.model.lineage.top:
            return BranchProof(copy, True, group, self._of_archetype(), (), singular, None)
        slots, (own, chance) = self._slots, self._likeliest[copy]
        source, its_chance = self._likeliest[self._source(copy)]
        inside = self._count(group)
        errors = (own != source) & (np.minimum(chance, its_chance) >= DOUBTFUL)
        errors &= (inside[own] == slots.counts[own]) & slots.attested[own]
        # Where the stemma cannot decide the archetype, it may be this copy that is right.
        errors &= self._decided | (self._recension.chances[own] < _RULED_OUT)
        beyond_mending = errors.copy()
        beyond_mending[errors] = [
            place in self._compared.significant
            or self._compared.coded
            or _beyond_mending(slots.words[source[place]], slots.words[own[place]])
            for place in np.flatnonzero(errors).tolist()
        ]
        return BranchProof(
            copy,
            False,
            group,
            self._findings(own[errors & (inside[own] > 1)], group),
            self._findings(own[beyond_mending], group),
            singular,
            self._elimination(copy) if is_witness else None,
        )

    def _source(self, copy: str) -> str:
        """The nearest ancestor of which anything more is known than of the copy."""
        descent, stemma = self._recension.model.lineage.descent, self._stemma
        above = descent[copy]
        while above in descent and above in stemma.lost and len(stemma.children[above]) == 1:
            above = descent[above]
        return above

    def _of_archetype(self) -> Findings:
        """What the editor holds to be wrong in all the witnesses."""
        recension, slots = self._recension, self._slots
        wrong: Flags = recension.corrupt.copy()
        wrong[list(recension.emended)] = True
        for choice in recension.choices:
            wrong[choice.start : choice.stop] |= choice.kind in ("conjecture", "crux")
        errors = recension.best[wrong & slots.attested[recension.best]]
        return self._findings(errors, frozenset(self._compared.witnesses))

    def _elimination(self, copy: str) -> Elimination | None:
        slots, witnesses = self._slots, self._compared.witnesses
        if not (exemplar := extant_exemplar(self._recension, copy)):
            return None
        family = self._stemma.groups[exemplar].intersection(witnesses)
        outside = slots.counts - self._count(family)
        theirs, own = (slots.of(witnesses.index(siglum)) for siglum in (exemplar, copy))
        peculiar = slots.attested[theirs] & (outside[theirs] == 0) & (slots.sums(1.0 * outside) > 0)
        return Elimination(
            exemplar,
            self._findings(own[peculiar & (own == theirs)], frozenset([copy])),
            self._findings(own[peculiar & (outside[own] > 0)], frozenset([copy])),
            int(np.sum(slots.attested[own] & ~slots.attested[theirs])),
        )

    def _count(self, witnesses: frozenset[str]) -> Ints:
        """How many of them have each slot."""
        index = reading_index(self._compared)
        return np.roll(index.count(among(self._compared, witnesses)), -1)

    def _findings(self, slots: Ints, witnesses: frozenset[str]) -> Findings:
        # The index has a place's spare slot before its readings, and not after them.
        index, chosen = reading_index(self._compared), np.zeros(len(self._slots.place), bool)
        chosen[slots + 1] = True
        members = among(self._compared, witnesses)
        return index.findings(chosen, index.count(members) / max(len(witnesses), 1), members)


def branches(recension: Recension) -> list[str]:
    """The copies that have a text of their own to show, from the top down."""
    stemma, held = recension.stemma, recension.apparatus.compared.witnesses
    return [
        name
        for name in stemma.top_down
        if not stemma.groups[name].isdisjoint(held)
        and (name in held or stemma.lost.get(name) or name in stemma.tops)
    ]


def extant_exemplar(recension: Recension, copy: str) -> str:
    """The nearest witness from which the stemma derives it; empty if there is none."""
    while link := recension.stemma.link_above.get(copy):
        if (copy := link.exemplar) in recension.apparatus.compared.witnesses:
            return copy
    return ""


def _beyond_mending(right: str, error: str) -> bool:
    """A word is lost or replaced. A slip of the pen, or a word too many, can be put right."""
    return bool(right) and not akin(right, error)
