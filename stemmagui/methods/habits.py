"""Learns from a collation which spellings are a scribe's habit rather than a slip."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import log

import numpy as np

from stemmagui.methods.variants import akin, edits, members, variants
from stemmagui.model.arrays import Floats
from stemmagui.model.collation import Collation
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


def learn_habits(collation: Collation, job: Job) -> tuple[Habit, ...]:
    """The changes of letters that some witness makes too often for slips, commonest first."""
    seen: defaultdict[_Change, list[tuple[int, str, str]]] = defaultdict(list)
    usual_words: Counter[str] = Counter()
    departures = np.zeros(len(collation.witnesses))
    changes = cache(lambda old, new: sorted(set(_changes(old, new))))
    for _, (usual, *others) in variants(collation, job):
        usual_words[usual.text] += 1
        for other in others if usual.text else ():
            here = changes(usual.text, other.text) if other.text else []
            for change in here:
                seen[change].append((other.witnesses, usual.text, other.text))
            for witness in members(other.witnesses if here else 0):
                departures[witness] += 1
    text = _padded((_WORD_EDGE * 2).join(usual_words.elements()))
    letters = sum(len(word) * times for word, times in usual_words.items())
    rates = departures / np.maximum(letters * collation.coverage, 1)
    tests = log(len(seen) * len(rates) + 1)
    habits = []
    for (old, new), cases in seen.items():
        job.check()
        if len(cases) >= _FEWEST:
            chances = text.count(old) * collation.coverage
            slips = rates * len(old.strip())
            if _surprise([case[0] for case in cases], chances, slips) > tests:
                example = Counter(case[1:] for case in cases).most_common(1)[0][0]
                habits.append(Habit(old, new, len(cases), example))
    return _distinct(habits)


def without_habits(collation: Collation, habits: Sequence[Habit], job: Job) -> Collation:
    """At each place, readings that only habits part become the commonest of them."""
    if not habits:
        return collation
    pairs = [sorted((h.usual, h.variant), key=lambda s: (len(s), s)) for h in habits]

    @cache
    def levelled(word: str) -> str:
        word = _padded(word)
        for _ in range(2):  # one change may open the way for another
            for short, long in pairs:
                word = word.replace(long, short)
        return word

    columns = collation.cells.T.copy()
    for place, readings in variants(collation, job):
        commonest: dict[str, int] = {}
        for code, text, _ in readings:
            if text and (first := commonest.setdefault(levelled(text), code)) != code:
                columns[place, columns[place] == code] = first
    return replace(collation, cells=np.ascontiguousarray(columns.T))


def _padded(word: str) -> str:
    return _WORD_EDGE + word + _WORD_EDGE


def _changes(old: str, new: str) -> Iterator[_Change]:
    """The ways of describing what happened to a word. Added letters need a neighbour."""
    if not akin(old, new):
        if min(len(old), len(new)) <= _LONGEST:  # a sign or abbreviation for a whole word
            yield _padded(old), _padded(new)
        return
    for at, before, after in edits(old, new):
        if max(len(before), len(after)) > _LONGEST:
            continue
        if before and after:
            yield before, after
        left, right = _padded(old)[at], _padded(old)[at + len(before) + 1]
        yield left + before, left + after
        yield before + right, after + right


def _surprise(cases: list[int], chances: Floats, rates: Floats) -> float:
    """Minus the log of the chance that slips would give any witness so many cases."""
    counts = np.bincount([w for case in cases for w in members(case)], minlength=len(rates))
    keen = (counts >= _FEWEST) & (counts >= _LEAST_SHARE * chances)
    # Generous to chance: as if half of a witness's slips in these letters were this very one.
    expected = np.maximum(chances[keen], counts[keen]) * rates[keen] / 2
    ratio = np.maximum(counts[keen] / expected, 1)
    return float((expected * (ratio * np.log(ratio) - ratio + 1)).max(initial=0))


def _distinct(habits: list[Habit]) -> tuple[Habit, ...]:
    """Without the habits that a more general one covers, in either direction."""
    kept: list[Habit] = []
    for habit in sorted(habits, key=lambda h: (-h.count, len(h.usual), h.usual, h.variant)):
        if not any(
            habit.usual.replace(a, b, 1) == habit.variant
            or (habit.example, habit.count) == (other.example, other.count)
            for other in kept
            for a, b in ((other.usual, other.variant), (other.variant, other.usual))
        ):
            kept.append(habit)
    return tuple(kept)
