"""Which witnesses a method sees, in an order that their texts alone decide."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from stemmagui.metrics.stretches import overlap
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
        fresh = lost_names({*self.witnesses, *stemma.lost})
        standing_in, twin_links = {}, []
        for twins in self.texts:
            if len(twins) > 1:
                standing_in[self.witnesses[twins[0]]] = exemplar = next(fresh)
                twin_links += [Link(exemplar, self.witnesses[twin]) for twin in twins]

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
