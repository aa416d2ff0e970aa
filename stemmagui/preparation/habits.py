"""Learns from a collation which spellings are a scribe's habit rather than a slip."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.model.collation import Collation
from stemmagui.preparation.variants import akin, edits, members, merged, variants
from stemmagui.runtime.job import Job

_LONGEST = 3  # letters
_FEWEST = 3  # places at which one scribe must show a habit
_LEAST_SHARE = 0.05  # of the chances that the scribe had to show it
_WORD_EDGE = " "

_Change = tuple[str, str]


@dataclass(frozen=True)
class Habit:
    """Two spellings that count as one. A space marks the beginning or end of a word."""

    usual: str
    variant: str
    count: int
    """The places at which the two compete."""
    example: tuple[str, str]


class _Case(NamedTuple):
    """One change of letters in one reading."""

    place: int
    at: int
    witnesses: int
    example: tuple[str, str]


def learn_habits(collation: Collation, job: Job) -> tuple[Habit, ...]:
    """The changes of letters that some witness makes too often for slips, commonest first."""
    seen, text = _survey(collation, job)
    job.check()
    cases = {case for same in seen.values() for case in same}
    job.check()
    n, letters = len(collation.witnesses), len(text.replace(_WORD_EDGE, ""))
    rates = _per_witness(cases, n) / np.maximum(letters * collation.coverage, 1)
    habits, explained = [], set[_Case]()
    for (old, new), same in sorted(seen.items(), key=lambda s: (-len(s[1]), len(s[0][0]), s[0])):
        job.check()
        # A change can be described in several ways, and the most general has come first.
        fresh = [case for case in same if case not in explained]
        if len(fresh) < _FEWEST:
            continue
        chances, slips = text.count(old) * collation.coverage, rates * len(old.strip())
        if _surprise(_per_witness(fresh, n), chances, slips) > log(len(seen) * n):
            both = same + seen.get((new, old), [])
            explained.update(both)
            example = Counter(case.example for case in same).most_common(1)[0][0]
            habits.append(Habit(old, new, len({case.place for case in both}), example))
    return tuple(sorted(habits, key=lambda habit: -habit.count))


def without_habits(collation: Collation, habits: Sequence[Habit], job: Job) -> Collation:
    """At each place, readings that only habits part become the commonest of them."""
    if not habits:
        return collation
    pairs = [sorted((h.usual, h.variant), key=lambda s: (len(s), s)) for h in habits]

    def levelled(word: str) -> str:
        word = _padded(word)
        for _ in range(2):  # one change may open the way for another
            for short, long in pairs:
                word = word.replace(long, short)
        return word

    return merged(collation, levelled, job)


def _padded(word: str) -> str:
    return _WORD_EDGE + word + _WORD_EDGE


def _survey(collation: Collation, job: Job) -> tuple[dict[_Change, list[_Case]], str]:
    """The cases of each change from a place's commonest reading, and the text of those readings."""
    seen: defaultdict[_Change, list[_Case]] = defaultdict(list)
    text = []
    for place, (usual, *others) in variants(collation, job):
        text.append(_padded(usual.text))
        for other in others:
            for at, change in _changes(usual.text, other.text):
                seen[change].append(_Case(place, at, other.witnesses, (usual.text, other.text)))
    return seen, "".join(text)


def _changes(old: str, new: str) -> Iterator[tuple[int, _Change]]:
    """Where a word changed, and the ways of describing it. Added letters need a neighbour."""
    if not akin(old, new):
        if 0 < min(len(old), len(new)) <= _LONGEST:  # a sign or abbreviation for a whole word
            yield 0, (_padded(old), _padded(new))
        return
    for at, before, after in edits(old, new):
        if max(len(before), len(after)) > _LONGEST:
            continue
        if before and after:
            doubled = (before, after) == (2 * before[0], 2 * after[0])
            yield at, (before[0], after[0]) if doubled else (before, after)
        left, right = _padded(old)[at], _padded(old)[at + len(before) + 1]
        yield at, (left + before, left + after)
        yield at, (before + right, after + right)


def _per_witness(cases: Iterable[_Case], witnesses: int) -> Ints:
    return np.bincount([w for case in cases for w in members(case.witnesses)], minlength=witnesses)


def _surprise(counts: Ints, chances: Floats, rates: Floats) -> float:
    """Minus the log of the chance that slips would give any witness so many cases."""
    keen = (counts >= _FEWEST) & (counts >= _LEAST_SHARE * chances)
    # Generous to chance: as if half of a witness's slips in these letters were this very one.
    expected = np.maximum(chances[keen], counts[keen]) * rates[keen] / 2
    ratio = np.maximum(counts[keen] / expected, 1)
    return float((expected * (ratio * np.log(ratio) - ratio + 1)).max(initial=0))
