"""Which witnesses are exemplars. That depends on the root, and their dates bear on the root too."""

from collections.abc import Iterable, Mapping

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.events import EventKind
from stemmagui.methods.stemma.points import Points
from stemmagui.model.arrays import Flags, Floats
from stemmagui.model.catalogue import Catalogue, Record

_MOST_BORNE_OUT = 4  # copies whose later dates count for an exemplar


def fragments_of(coverage: Floats) -> Flags:
    fragments: Flags = coverage < constants.FRAGMENT * np.quantile(coverage, 0.9)
    return fragments


def maas_test(characters: Characters, coverage: Floats, typical: float) -> Floats:
    """The log odds for each witness's being an exemplar, from what no copyist could have mended.

    `typical` is the number of substantive changes in one copy.
    """
    singular = characters.at(characters.substantive & (characters.rarer_count == 1))
    own, (few, part) = singular.states == 1, constants.MENDABLE
    excess = np.maximum(singular.independence @ own - few - part * typical, 0)
    passages = own[(singular.kinds == EventKind.PASSAGE) & (singular.hints[:, 0] > 0)].sum(axis=0)
    odds: Floats = excess * np.log(constants.UNMENDABLE) + passages * np.log(constants.UNMENDED)
    return odds + wholeness(coverage)


def wholeness(coverage: Floats) -> Floats:
    """The log odds that each witness was still whole when it was copied."""
    share = np.clip(coverage / np.quantile(coverage, 0.9), 1e-9, 1)
    return np.where(fragments_of(coverage), -np.inf, np.log(share))


def date_odds(exemplar: Record, copies: Iterable[Record]) -> float:
    """What dates and kinds say for one witness's being the exemplar of others.

    Among k + 1 sisters, it would be the earliest once in k + 1 times.
    """
    if exemplar.kind in ("quotation", "edition", "reconstruction"):
        return 0.0
    later, clash = 0, False
    for copy in copies:
        if exemplar.kind == "version" and copy.kind in ("manuscript", "print"):
            return 0.0
        if exemplar.date and copy.date:
            clash |= exemplar.date.earliest > copy.date.latest + constants.DATE_SLACK
            later += exemplar.date.latest < copy.date.earliest
    return 0.0 if clash else 1.0 + min(later, _MOST_BORNE_OUT)


class Candidates:
    """The witnesses that may be the very copy from which they hang.

    If one is, its copies are all that lie on the sides of that copy where the root does not.
    """

    def __init__(self, points: Points, on_path: Mapping[str, float], catalogue: Catalogue) -> None:
        self._points, self._on_path, stemma = points, on_path, points.stemma
        records = {siglum: catalogue.get(siglum, Record()) for siglum in stemma.witnesses}
        self._odds: dict[str, dict[str, float]] = {}
        """By candidate, and by the neighbour towards which the root lies; "" if at its own copy."""
        for siglum in filter(on_path.get, stemma.witnesses):
            copy, others = stemma.link_above[siglum].exemplar, records.keys() - {siglum}
            sides = {child: stemma.groups[child] for child in stemma.children[copy]}
            sides[""] = sides.pop(siglum)
            if link := stemma.link_above.get(copy):
                sides[link.exemplar] = frozenset(others - stemma.groups[copy])
            self._odds[siglum] = {
                towards: date_odds(records[siglum], map(records.__getitem__, others - side))
                for towards, side in sides.items()
            }
        self._as_archetype = np.array(
            [date_odds(records[w], (r for v, r in records.items() if v != w)) for w in records]
        )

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
