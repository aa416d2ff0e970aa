"""Where the archetype may stand, given which readings the editor holds to be errors."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from stemmagui.model.arrays import Ints
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import listed, natural_key
from stemmagui.model.stemma import Stemma
from stemmagui.model.verdicts import Verdict
from stemmagui.model.wording import quoted
from stemmagui.readings.apparatus import Apparatus, Reading
from stemmagui.runtime.job import Job
from stemmagui.trees.reconstruction import MOST_READINGS, reconstruct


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
    ranked, job = [], job or Job()
    allowed = np.array([sum(1 << number for number in test.allowed) for test in tests], np.uint64)
    said = np.array([test.verdicts for test in tests], object)
    objections = [[test.objection(reading) for reading in test.readings] for test in tests]
    for (copy, on_branch), options in _archetypes(stemma, tests).items():
        job.check()
        fits = (options & allowed) != 0
        rows = np.flatnonzero(~fits)
        firsts = np.bitwise_count(options[rows] ^ (options[rows] - 1)) - 1
        sides = _sides(stemma, copy, on_branch)
        root = Root(
            copy,
            on_branch,
            _title(stemma, copy, on_branch, sides),
            tuple(said[fits]),
            tuple(
                objections[row][k] for row, k in zip(rows.tolist(), firsts.tolist(), strict=True)
            ),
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

    def objection(self, reading: Reading) -> str:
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
        del readings[MOST_READINGS:]
        found = {v: i for v in given for i, r in enumerate(readings) if v.reading in r.spellings}
        allowed = [number for verdict, number in found.items() if verdict.original] or [
            number for number in range(len(readings)) if number not in found.values()
        ]
        if 0 < len(allowed) < len(readings):
            said = " and ".join(verdict.describe(apparatus.spelt) for verdict in found)
            tests.append(_Test(readings, allowed, said))
    return tests


def _archetypes(stemma: Stemma, tests: list[_Test]) -> dict[tuple[str, bool], Ints]:
    """The readings that each point has in any history of fewest changes, a bit for each."""
    row_of = {siglum: row for row, siglum in enumerate(stemma.witnesses)}
    sets = np.zeros((len(row_of), len(tests)), np.uint64)
    for column, test in enumerate(tests):
        for number, reading in enumerate(test.readings):
            sets[[row_of[w] for w in reading.witnesses if w in row_of], column] = 1 << number
    exemplars = {link.copy: link.exemplar for link in stemma.descent}
    own, anything = dict(zip(row_of, sets, strict=True)), np.bitwise_or.reduce(sets, axis=0)
    texts = reconstruct(stemma.top_down, exemplars, own, anything)[1]
    points = {(name, False): texts[name] for name in stemma.top_down}
    return points | {(copy, True): texts[copy] | texts[up] for copy, up in exemplars.items()}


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
