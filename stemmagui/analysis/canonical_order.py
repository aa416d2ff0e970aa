"""Which witnesses a method sees, in an order that their texts alone decide."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from stemmagui.metrics.stretches import overlap
from stemmagui.model.catalogue import LAST_YEAR, Catalogue
from stemmagui.model.claims import Claims, Question
from stemmagui.model.collation import UNCERTAIN
from stemmagui.model.errors import NoAnswerError, Notice
from stemmagui.model.sigla import listed
from stemmagui.model.source import Source
from stemmagui.model.stemma import Link, Stemma, lost_names
from stemmagui.trees.unknown_distances import connected


@dataclass(frozen=True)
class CanonicalOrder:
    witnesses: tuple[str, ...]
    """All the source's sigla, in its order."""
    texts: Sequence[Sequence[int]]
    """The witnesses of each distinct text. The first of them stands for the rest."""
    notices: tuple[Notice, ...]

    @property
    def rows(self) -> list[int]:
        return [twins[0] for twins in self.texts]

    def completed(self, stemma: Stemma) -> Stemma:
        """With identical witnesses put back, as equal copies of a lost exemplar."""
        standing_in = self._standing_in(stemma)
        twin_links = [
            Link(name, twin) for w, name in standing_in.items() for twin in self._twins[w]
        ]

        def moved(link: Link) -> Link:
            exemplar, copy = (standing_in.get(end, end) for end in (link.exemplar, link.copy))
            return replace(link, exemplar=exemplar, copy=copy)

        whole = Stemma(
            tuple(self.witnesses[w] for w in sorted(w for twins in self.texts for w in twins)),
            {**stemma.lost, **dict.fromkeys(standing_in.values(), "")},
            (*map(moved, stemma.descent), *twin_links),
            tuple(map(moved, stemma.contamination)),
            stemma.rooted,
        )
        return whole if whole.rooted else whole.centred()

    def completed_claims(self, claims: Claims, stemma: Stemma) -> Claims:
        """For that stemma. Of identical witnesses, any may be the exemplar."""
        standing_in, twins = self._standing_in(stemma), self._twins

        def moved(name: str) -> str:
            return standing_in.get(name, name)

        def with_twins(question: Question) -> Question:
            one, other = (tuple(t for w in side for t in twins[w]) for side in question.sides)
            return replace(question, sides=(one, other))

        rooting = claims.rooting and replace(
            claims.rooting,
            rivals=tuple(replace(rival, copy=moved(rival.copy)) for rival in claims.rooting.rivals),
            questions=tuple(map(with_twins, claims.rooting.questions)),
        )
        descripti = (
            replace(d, exemplar=exemplar, copy=copy, probability=d.probability / len(exemplars))
            for d in claims.descripti
            for exemplars in [twins[d.exemplar]]
            for exemplar, copy in product(exemplars, twins[d.copy])
        )
        mixtures = (
            replace(m, exemplar=moved(m.exemplar), copy=moved(m.copy)) for m in claims.mixtures
        )
        return Claims(rooting, tuple(descripti), tuple(mixtures))

    def records(self, catalogue: Catalogue) -> Catalogue:
        """A text that several witnesses have is as old as the oldest of them."""
        found = {w: [catalogue[t] for t in ts if t in catalogue] for w, ts in self._twins.items()}
        return {
            siglum: min(records, key=lambda r: (r.date.earliest if r.date else LAST_YEAR, r.kind))
            for siglum, records in found.items()
            if records
        }

    @cached_property
    def _twins(self) -> dict[str, list[str]]:
        return {self.witnesses[ts[0]]: [self.witnesses[twin] for twin in ts] for ts in self.texts}

    def _standing_in(self, stemma: Stemma) -> dict[str, str]:
        fresh = lost_names({*self.witnesses, *stemma.lost})
        return {siglum: next(fresh) for siglum, twins in self._twins.items() if len(twins) > 1}


def canonical_order(source: Source) -> CanonicalOrder:
    """Raises NoAnswerError where the witnesses allow no stemma."""
    sigla = source.witnesses
    if len(sigla) < 3:
        raise NoAnswerError(
            f"No stemma can be inferred from {('no', 'one', 'two')[len(sigla)]} "
            f"witness{'' if len(sigla) == 1 else 'es'}: it takes three to tell which are closer, "
            "and four to tell groups apart."
        )
    keys, groups = _fingerprints(source)
    notices = []
    joined = [group for group in groups if len(group) > 1]
    if len(joined) != 1 or len(joined[0]) < 3:
        parts = "; ".join(listed((sigla[w] for w in group), 6) for group in groups[:6])
        raise NoAnswerError(
            f"No stemma can join the witnesses, since these groups share no text: {parts}. "
            "Analyse each group by itself."
        )
    if apart := [sigla[group[0]] for group in groups if len(group) == 1]:
        notices.append(f"Left out, for sharing no text with any other witness: {listed(apart)}.")

    twins: dict[bytes, list[int]] = {}
    for witness in joined[0]:
        twins.setdefault(keys[witness], []).append(witness)
    if len(twins) == 1:
        raise NoAnswerError("The witnesses are identical, so nothing shows how they are related.")
    if alike := [" = ".join(sigla[w] for w in same) for same in twins.values() if len(same) > 1]:
        notices.append(
            "Identical witnesses count once and are drawn as copies of one lost exemplar, though "
            f"one may be the other's: {listed(alike, 6)}."
        )
    if len(joined[0]) == 3:
        notices.append("Three witnesses cannot show groups: that takes four.")
    return CanonicalOrder(sigla, [twins[key] for key in sorted(twins)], tuple(map(Notice, notices)))


def _fingerprints(source: Source) -> tuple[list[bytes], list[list[int]]]:
    """A sort key for each witness, equal for identical ones, and the groups that text joins."""
    if source.collation:
        cells = source.collation.comparable.cells
        keys = [(row - UNCERTAIN).astype(">u4").tobytes() for row in cells]
        return keys, connected(overlap(source.collation) > 0)
    assert source.distances
    values = np.nan_to_num(source.distances.values, nan=-1.0)
    # A witness is known by its distances, and by whom it has them to; failing that, by its row.
    kinds = np.unique(np.sort(values, axis=1), axis=0, return_inverse=True)[1]
    first_twin = np.unique(values, axis=0, return_inverse=True)[1]
    keys = [
        np.array([kind, *row[np.lexsort((row, kinds))], twin], ">f8").tobytes()
        for kind, row, twin in zip(kinds, values, first_twin, strict=True)
    ]
    return keys, connected(values >= 0)
