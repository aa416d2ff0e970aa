"""The answers to an editor's daily questions, as the rows of a table under their heading."""

import math
from collections.abc import Iterable, Mapping, Sequence

from stemmagui.formats.writers.answers import Row
from stemmagui.model.catalogue import Catalogue, Record
from stemmagui.model.collation import Collation
from stemmagui.model.dates import date_and_kind
from stemmagui.readings.apparatus import Apparatus, Reading, locus_of
from stemmagui.readings.evidence import Evidence, Finding
from stemmagui.readings.grouping import NONE, Grouping
from stemmagui.readings.relatives import Profile, Relative, RelativeCurves, scant_last
from stemmagui.runtime.job import Job

Answer = Evidence | Sequence[Relative] | RelativeCurves | Grouping


def table_of(answer: Answer, apparatus: Apparatus, catalogue: Catalogue, job: Job) -> list[Row]:
    match answer:
        case Evidence():
            return evidence_table(apparatus, answer, job)
        case RelativeCurves():
            return curves_table(apparatus.spelt, answer)
        case Grouping():
            return grouping_table(apparatus.spelt, answer)
    return relatives_table(answer, catalogue)


def relatives_table(relatives: Iterable[Relative], catalogue: Catalogue) -> list[Row]:
    rows: list[Row] = [
        ("witness", "agreement", "low", "high", "agreeing", "shared", "remark", "date")
    ]
    for other in scant_last(relatives):
        shares = (other.agreement, *other.interval) if other.shared else (None,) * 3
        remark = "too little in common" * other.scant
        date = date_and_kind(catalogue.get(other.witness, Record()))
        counts = other.agreeing, other.shared
        rows.append((other.witness, *map(_rounded, shares), *counts, remark, date))
    return rows


def evidence_table(apparatus: Apparatus, found: Evidence, job: Job) -> list[Row]:
    kinds = {
        "supporting": found.supporting,
        "characteristic": found.characteristic,
        "conflicting": found.conflicting,
    }
    return findings_table(apparatus, found.group, found.others, kinds, job)


def singular_table(apparatus: Apparatus, found: Profile, job: Job) -> list[Row]:
    alone = frozenset([found.witness])
    others = frozenset(apparatus.compared.witnesses) - alone
    return findings_table(apparatus, alone, others, {"singular": found.singular}, job)


def findings_table(
    apparatus: Apparatus,
    group: frozenset[str],
    others: frozenset[str],
    kinds: Mapping[str, Sequence[Finding]],
    job: Job,
) -> list[Row]:
    """Each kind in the order of the text."""
    rows: list[Row] = [
        (
            *("kind", "locus", "first place", "last place", "reading"),
            *("members", "members extant", "others", "others extant"),
            *("witnesses", "other readings"),
        )
    ]
    for kind, findings in kinds.items():
        for finding in sorted(findings, key=lambda finding: finding.places.start):
            job.check()
            places = finding.places
            own, rivals = apparatus.sides(places, finding.witness)
            counts = *held_by(group, own, rivals), *held_by(others, own, rivals)
            where = locus_of(apparatus.spelt, places), places.start + 1, places.stop
            rest = " : ".join(rival.cited(lemma=False) for rival in rivals)
            rows.append((kind, *where, own.label, *counts, " ".join(own.witnesses), rest))
    return rows


def held_by(side: frozenset[str], own: Reading, rivals: Iterable[Reading]) -> tuple[int, int]:
    """How many of these witnesses have the reading, and how many are extant there."""
    having, *rest = (len(side.intersection(reading.witnesses)) for reading in (own, *rivals))
    return having, having + sum(rest)


def curves_table(collation: Collation, curves: RelativeCurves) -> list[Row]:
    """The percentage at which each relative differs, in the window round each place."""
    columns = [values.tolist() for values in curves.differences.values()]
    return [
        ("place", "locus", *curves.differences),
        *(
            (place + 1, collation.locus(place), *map(_rounded, values))
            for place, *values in zip(curves.places.tolist(), *columns, strict=True)
        ),
    ]


def grouping_table(collation: Collation, found: Grouping) -> list[Row]:
    """A row for each witness in each stretch where it has text enough."""
    rows: list[Row] = [
        (
            *("witness", "group", "stretch", "first place", "last place"),
            *("follows", "with that", "with its own", "change"),
        )
    ]
    clear, leaders = found.clear, found.leaders
    for row, siglum in enumerate(found.witnesses):
        for part, places in enumerate(found.stretches):
            if (follows := found.follows[row, part]) != NONE:
                away, back = found.away.item(row, part), found.back.item(row, part)
                change = (away, back, "clear" if clear[row, part] else "slight")
                where = locus_of(collation, places), places.start + 1, places.stop
                home = siglum, leaders[found.home[row]]
                rows.append((*home, *where, leaders[follows], *(change if away else [None] * 3)))
    return rows


def _rounded(percentage: float | None) -> float | None:
    return None if percentage is None or math.isnan(percentage) else round(percentage, 2)
