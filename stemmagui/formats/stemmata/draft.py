"""A stemma as a file states it, and the checks that every format needs."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from stemmagui.model.collation import clean
from stemmagui.model.errors import FileError, Notice, StemmaError
from stemmagui.model.limits import MAX_COPIES
from stemmagui.model.sigla import check_distinct, listed
from stemmagui.model.stemma import Link, Stemma, lost_names

_MAX_LINKS = 5 * MAX_COPIES


@dataclass
class Draft:
    """A reader adds copies and links under the file's own ids; `finished` makes the stemma."""

    file: Path
    known: frozenset[str]
    """The collation's sigla, if there is one."""
    directed: bool = True
    rooted: bool = False
    notices: list[Notice] = field(default_factory=list)
    _labels: dict[str, str] = field(default_factory=dict)
    _extant: set[str] = field(default_factory=set)
    _links: dict[tuple[str, str], tuple[Link, bool]] = field(default_factory=dict)

    def add_copy(self, key: str, label: str, extant: bool) -> None:
        self._labels[key] = label
        if extant and label:
            self._extant.add(key)

    def add_link(self, link: Link, contamination: bool = False) -> None:
        self.check_size(links=len(self._links))
        self._links.setdefault((link.exemplar, link.copy), (link, contamination))

    def check_size(self, copies: int = 0, links: int = 0) -> None:
        if copies > MAX_COPIES or links > _MAX_LINKS:
            raise StemmaError(
                f"The stemma is past the limit of {MAX_COPIES:,} copies and {_MAX_LINKS:,} links."
            )

    def siglum(self, label: str) -> str:
        """The collation's spelling of a label, which programs may have changed, if it has one."""
        spellings = (label, clean(label), label.replace("_", " "), label.removesuffix(".txt"))
        return next((spelt for spelt in spellings if spelt in self.known), label)

    def guess(self, text: str, labels: Iterable[str]) -> None:
        if names := listed(labels):
            self.notices.append(Notice(f"{text}: {names}.", "guessed"))

    def fault(self, cause: str, where: str = "") -> FileError:
        return FileError(self.file, cause, where)

    def finished(self) -> Stemma:
        if not self._extant:
            raise StemmaError("The stemma has no witnesses.")
        reached = self._reach()
        descent, contamination = self._sorted_links(reached)
        names = self._names()

        def named(links: list[Link]) -> tuple[Link, ...]:
            return tuple(replace(k, exemplar=names[k.exemplar], copy=names[k.copy]) for k in links)

        return Stemma(
            tuple(names[key] for key in self._labels if key in self._extant),
            {names[key]: label for key, label in self._labels.items() if key not in self._extant},
            named(descent),
            named(contamination),
            self.rooted and self.directed,
        )

    def _names(self) -> dict[str, str]:
        names = {key: self.siglum(self._labels[key]) for key in self._extant}
        check_distinct(names.values())
        taken = {*names.values(), *self.known}
        fresh = lost_names(taken)
        for key, label in self._labels.items():
            if key not in names:
                names[key] = label if label and label not in taken else next(fresh)
                taken.add(names[key])
        return names

    def _reach(self) -> dict[str, int]:
        """Number the copies outwards from the first, by descent before contamination."""
        near: defaultdict[str, list[str]] = defaultdict(list)
        far: defaultdict[str, list[str]] = defaultdict(list)
        for (one, other), (_, contamination) in self._links.items():
            (far if contamination else near)[one].append(other)
            (far if contamination else near)[other].append(one)
        reached: dict[str, int] = {}
        starts = [next(iter(self._labels))]
        for start in starts:
            queue = [start]
            for key in queue:
                if key not in reached:
                    reached[key] = len(reached)
                    queue += near[key]
                    starts += far[key]
        if apart := self._labels.keys() - reached.keys():
            fewer = min(apart, set(reached), key=len)
            raise StemmaError(
                f"The stemma is in pieces: nothing joins {listed(map(self._shown, fewer))} "
                "to the rest."
            )
        return reached

    def _sorted_links(self, reached: dict[str, int]) -> tuple[list[Link], list[Link]]:
        """A copy's first solid link is its descent, and any other is contamination."""
        descent: dict[str, Link] = {}
        contamination, second = list[Link](), set[str]()
        order: TopologicalSorter[str] = TopologicalSorter()
        for link, contaminating in self._links.values():
            if not self.directed and reached[link.exemplar] > reached[link.copy]:
                link = replace(link, exemplar=link.copy, copy=link.exemplar)
            if not contaminating or link.exemplar == link.copy:
                order.add(link.copy, link.exemplar)
            if contaminating or descent.setdefault(link.copy, link) != link:
                contamination.append(link)
                second.update(() if contaminating else (link.copy,))
        try:
            order.prepare()
        except CycleError as error:
            circle = " → ".join(map(self._shown, error.args[1][:20]))
            raise StemmaError(f"The descent runs in a circle: {circle}.") from error
        self.guess(
            "Copies whose second exemplar is read as contamination", map(self._shown, second)
        )
        return list(descent.values()), contamination

    def _shown(self, key: str) -> str:
        return self._labels[key] or key


def number(text: str | None) -> float | None:
    """The finite number that a text spells, if any."""
    try:
        value = float(text or "")
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in str(text) else None


def spelt(value: float) -> str:
    return f"{value:.6g}"
