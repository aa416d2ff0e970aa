"""Where the archetype may stand, given which readings the editor holds to be errors."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import listed, natural_key
from stemmagui.model.stemma import Stemma, lost_names
from stemmagui.model.verdicts import Verdict
from stemmagui.model.wording import quoted
from stemmagui.readings.apparatus import Apparatus, Reading
from stemmagui.runtime.job import Job

_NEVER = 1 << 20


@dataclass(frozen=True)
class Root:
    """A point at which the archetype might stand."""

    copy: str
    on_branch: bool
    """Whether it is a lost copy on the link above `copy`, rather than that copy itself."""
    title: str
    agreeing: tuple[str, ...]
    """A sentence for each place whose verdicts this root satisfies at no cost."""
    against: tuple[str, ...]


def rooted_at(stemma: Stemma, copy: str, on_branch: bool = False) -> Stemma:
    """Hung from a copy, or from a new one halfway along the link above it."""
    link = stemma.link_above.get(copy)
    if link is None or not on_branch:
        return stemma.hung_from(copy)
    new = next(lost_names(stemma.copies))
    half = replace(link, length=None if link.length is None else link.length / 2)
    halves = replace(half, copy=new), replace(half, exemplar=new)
    descent = tuple(piece for old in stemma.descent for piece in (halves if old is link else [old]))
    return replace(stemma, lost={**stemma.lost, new: ""}, descent=descent).hung_from(new)


def verdict_on(
    apparatus: Apparatus, places: range, witnesses: Iterable[str], original: bool
) -> Verdict:
    """On what these witnesses read. A passage counts once, at its first place that tells."""
    chosen = frozenset(witnesses)
    for place in places:
        readings = apparatus.readings(place)
        theirs = [reading for reading in readings if not chosen.isdisjoint(reading.witnesses)]
        if len(theirs) == 1 < len(readings):
            return Verdict(place, theirs[0].words, original)
    raise StemmaError("Select witnesses that share a reading where others read differently.")


def rank_roots(
    stemma: Stemma, apparatus: Apparatus, verdicts: Iterable[Verdict], job: Job | None = None
) -> list[Root]:
    """Every copy and every link of descent, those that go against the fewest places first.

    A root goes against a place if the verdicts there can be kept only by a further change of
    reading. Among equals, lost copies come first, and then the more even division. Contamination
    is left aside, since its direction depends on the root.
    """
    tests = _tests(apparatus, verdicts, set(stemma.witnesses))
    if not tests:
        return []
    allowed = np.zeros((len(tests), max(len(test.readings) for test in tests)), bool)
    for row, test in enumerate(tests):
        allowed[row, test.allowed] = True
    ranked, job = [], job or Job()
    for (copy, on_branch), costs in _costs(stemma, tests, allowed).items():
        job.check()
        fits = np.where(allowed, costs, 2 * _NEVER).min(axis=1) == costs.min(axis=1)
        sides = _sides(stemma, copy, on_branch)
        root = Root(
            copy,
            on_branch,
            _title(stemma, copy, on_branch, sides),
            tuple(test.verdicts for test, fit in zip(tests, fits, strict=True) if fit),
            tuple(tests[row].objection(costs[row]) for row in np.flatnonzero(~fits)),
        )
        extant = not on_branch and copy not in stemma.lost
        point = copy if not on_branch and stemma.label(copy) else frozenset(sides)
        largest = max(map(len, sides), default=0)
        ranked.append(((len(root.against), extant, largest, on_branch, root.title), point, root))
    # A chain of nameless lost copies is one branch, and so one root.
    distinct: dict[object, Root] = {}
    for _, point, root in sorted(ranked, key=lambda entry: entry[0]):
        distinct.setdefault(point, root)
    return list(distinct.values())


@dataclass(frozen=True)
class _Test:
    """One place with verdicts, and which of its readings the archetype may have had."""

    readings: Sequence[Reading]
    allowed: list[int]
    verdicts: str

    def objection(self, costs: Ints) -> str:
        reading = self.readings[int(costs[: len(self.readings)].argmin())]
        return (
            f"{self.verdicts}, but the archetype would have {quoted(reading.words)} "
            f"with {listed(reading.witnesses, 6)}"
        )


def _tests(apparatus: Apparatus, verdicts: Iterable[Verdict], witnesses: set[str]) -> list[_Test]:
    by_place = defaultdict(list)
    for verdict in verdicts:
        by_place[verdict.place].append(verdict)
    tests = []
    for place, given in sorted(by_place.items()):
        readings = [r for r in apparatus.readings(place) if witnesses.intersection(r.witnesses)]
        found = {v: i for v in given for i, r in enumerate(readings) if v.reading in r.spellings}
        allowed = [number for verdict, number in found.items() if verdict.original] or [
            number for number in range(len(readings)) if number not in found.values()
        ]
        if 0 < len(allowed) < len(readings):
            said = " and ".join(verdict.describe(apparatus.spelt) for verdict in found)
            tests.append(_Test(readings, allowed, said))
    return tests


def _costs(stemma: Stemma, tests: list[_Test], like: Flags) -> dict[tuple[str, bool], Ints]:
    """The fewest changes in the whole stemma, by point, place and the reading at that point."""

    def passed_on(costs: Ints) -> Ints:
        cheapest: Ints = np.minimum(costs, costs.min(axis=1, keepdims=True) + 1)
        return cheapest

    below: dict[str, Ints] = {name: np.zeros(like.shape, np.int64) for name in stemma.copies}
    for row, test in enumerate(tests):
        for number, reading in enumerate(test.readings):
            for siglum in set(reading.witnesses).intersection(stemma.witnesses):
                below[siglum][row] = _NEVER
                below[siglum][row, number] = 0
    for name in reversed(stemma.top_down):
        if link := stemma.link_above.get(name):
            below[link.exemplar] += passed_on(below[name])
    costs = {}
    for name in stemma.top_down:
        costs[name, False] = below[name]
        if link := stemma.link_above.get(name):
            above = passed_on(costs[link.exemplar, False] - passed_on(below[name]))
            costs[name, False] = above + below[name]
            costs[name, True] = above + passed_on(below[name])
    return costs


def _sides(stemma: Stemma, copy: str, on_branch: bool) -> list[frozenset[str]]:
    lower = [copy] if on_branch else stemma.children[copy]
    above = frozenset(stemma.witnesses) - stemma.groups[copy]
    sides = filter(None, [above, *(stemma.groups[name] for name in lower)])
    return sorted(sides, key=lambda side: (len(side), natural_key(min(side))))


def _title(stemma: Stemma, copy: str, on_branch: bool, sides: list[frozenset[str]]) -> str:
    if not on_branch and stemma.label(copy):
        return f"{stemma.label(copy)} itself"
    if len(sides) < 2:
        return "Above all the witnesses"
    if len(sides) == 2:
        return f"On the branch to {listed(sides[0], 8)}"
    named = [f"({listed(side, 6)})" if len(side) > 1 else min(side) for side in sides[:-1][-4:]]
    return f"Where {', '.join(named)} and the rest meet"
