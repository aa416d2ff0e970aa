"""Which witnesses are exemplars. That depends on the root, and their dates bear on the root too."""

from collections.abc import Mapping, Sequence

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.points import Points
from stemmagui.model.arrays import Floats
from stemmagui.model.catalogue import Catalogue, Record

_YEARS = np.linspace(0.05, 0.95, 10)[:, None]  # along a witness's interval
_OPEN = 200  # years that “ante 1300” is taken to span


class Chronology:
    """What dates and kinds say for one witness's being the exemplar of others."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._kinds = np.array([record.kind for record in records])
        spans = np.array([r.date.bounds if r.date else (None, None) for r in records], float)
        self._first = np.where(np.isnan(spans[:, 0]), spans[:, 1] - _OPEN, spans[:, 0])
        self._last = np.where(np.isnan(spans[:, 1]), spans[:, 0] + _OPEN, spans[:, 1])

    def odds(self, exemplar: int, copies: Floats) -> Floats:
        """For each row of `copies`, which has 1 for the witnesses that would descend from it.

        It is the chance that it is the earliest, over the 1 in k + 1 that it would have among k
        dated sisters.
        """
        kind, first, last = self._kinds[exemplar], self._first, self._last
        barred = np.isin(self._kinds, ("manuscript", "print")) * (kind == "version")
        barred |= kind in ("quotation", "edition", "reconstruction")
        odds: Floats = (copies @ barred == 0).astype(float)
        if np.isnan(first[exemplar]):
            return odds
        years = first[exemplar] + _YEARS * (last[exemplar] - first[exemplar])
        later = (last + constants.DATE_SLACK - years) / (last - first + 2 * constants.DATE_SLACK)
        logs = np.log(np.nan_to_num(later, nan=1).clip(1e-9, 1))
        dated = copies @ ~np.isnan(first)
        odds *= np.exp(copies @ logs.T).mean(axis=1) * (1 + np.minimum(dated, constants.BORNE_OUT))
        return odds


class Candidates:
    """The witnesses that may be the very copy from which they hang.

    If one is, its copies are all that lie on the sides of that copy where the root does not.
    """

    def __init__(self, points: Points, on_path: Mapping[str, float], catalogue: Catalogue) -> None:
        self._points, self._on_path, stemma = points, on_path, points.stemma
        chronology = Chronology([catalogue.get(siglum, Record()) for siglum in stemma.witnesses])
        self._as_archetype = np.ones(len(stemma.witnesses))
        self._odds: dict[str, dict[str, float]] = {}
        """By candidate, and by the neighbour towards which the root lies; "" if at its own copy."""
        for number, siglum in enumerate(stemma.witnesses):
            copy, own = stemma.link_above[siglum].exemplar, points.below[points.row[siglum]]
            sides = {"": 1 - own}
            if on_path[siglum]:
                sisters = (name for name in stemma.children[copy] if name != siglum)
                sides |= {name: 1 - own - points.below[points.row[name]] for name in sisters}
                if link := stemma.link_above.get(copy):
                    sides[link.exemplar] = points.below[points.row[copy]] - own
            odds = chronology.odds(number, np.array([*sides.values()]))
            self._as_archetype[number] = odds[0]
            if on_path[siglum]:
                self._odds[siglum] = dict(zip(sides, odds.tolist(), strict=True))

    def from_dates(self) -> Floats:
        """The log likelihood of each point: (1 − p) + p · odds, for each candidate's chance p."""
        points = self._points
        terms = np.zeros((len(points.names), len(points.positions)))
        for siglum, odds in self._odds.items():
            p, copy = self._on_path[siglum], points.parents[points.row[siglum]]
            logs = {k: np.log(1 - p + p * max(v, constants.WRONG_DATE)) for k, v in odds.items()}
            for towards in filter(None, odds):
                if (row := points.row[towards]) > copy:
                    terms[row, 1:] += logs[towards] - logs[""]
                else:
                    terms[copy, :-1] += logs[towards] - logs[""]
        table = points.total(terms)
        table[points.leaves, -1] += np.log(np.maximum(self._as_archetype, 1e-12))
        return table

    def claims(self, posterior: Floats) -> dict[str, dict[str, float]]:
        """By candidate and by its copy's neighbour: the chance that that side descends from it."""
        points, found = self._points, {}
        beyond = points.summed(posterior.sum(axis=1))
        for siglum, odds in self._odds.items():
            p, copy = self._on_path[siglum], points.parents[points.row[siglum]]
            outside = 1 - beyond[copy] + posterior[copy, :-1].sum()
            rows = {towards: points.row[towards] for towards in filter(None, odds)}
            roots = {k: beyond[row] if row > copy else outside for k, row in rows.items()}
            roots[""] = max(1 - sum(roots.values()), 0)
            chances = {k: roots[k] * p * odds[k] / max(1 - p + p * odds[k], 1e-12) for k in odds}
            found[siglum] = {k: float(sum(chances.values()) - chances[k]) for k in rows}
        return found
