"""Places at which two readings stand or fall together: a gap of several words, a transposition."""

from collections import deque
from typing import NamedTuple

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.recension.slots import Slots

_REACH = 10  # places, over which a word is taken to have moved
_SURE = 30.0  # log odds


class _Pair(NamedTuple):
    place: int
    slots: tuple[int, int]
    holders: tuple[int, int]
    words: tuple[str, str]
    passage: int

    def turned(self) -> "_Pair":
        (a, b), (c, d), (e, f) = self.slots, self.holders, self.words
        return _Pair(self.place, (b, a), (d, c), (f, e), self.passage)


class Passages:
    """Decided place by place, they could give a moved word twice, or half of a skipped line."""

    def __init__(self, slots: Slots, chances: Floats, allowed: Flags | None = None) -> None:
        """The two likeliest readings of each place are followed."""
        rest = (chances + 1e-100) * (slots.attested if allowed is None else allowed)
        first = slots.best(rest)
        rest[first] = 0
        second = slots.best(rest)
        places = np.flatnonzero(rest[second] > 0)
        sides = first[places], second[places]
        pairs = _chained(
            places.tolist(),
            *(
                list(zip(*columns, strict=True))
                for columns in (
                    [side.tolist() for side in sides],
                    [slots.holders(side) for side in sides],
                    [slots.words[side] for side in sides],
                )
            ),
        )
        self._slots = np.array([pair.slots for pair in pairs], np.intp).reshape(-1, 2)
        self._passage = np.array([pair.passage for pair in pairs], np.intp)
        self._places = places
        self.number: Ints = np.arange(len(slots.widths))
        """For each place, the first of its passage."""
        self.number[places] = self._passage

    def pooled(self, chances: Floats, bound: Flags) -> Floats:
        """With the same odds throughout each passage. Its `bound` places decide for the others."""
        pair = chances[self._slots]
        logs = np.log(np.maximum(pair, 1e-300))
        odds = np.clip(logs[:, 0] - logs[:, 1], -_SURE, _SURE)
        held = bound[self._places]
        say = np.where(held, 1e6 * (pair.min(axis=1) == 0) * (pair.max(axis=1) > 0), 1) + 1e-9
        odds = (
            np.bincount(self._passage, odds * say)[self._passage]
            / np.bincount(self._passage, say)[self._passage]
        )
        share = 1 / (1 + np.exp(-odds))
        pooled = chances.copy()
        agreed = pair.sum(axis=1)[:, None] * np.column_stack([share, 1 - share])
        pooled[self._slots[~held]] = agreed[~held]
        return pooled


def _chained(
    places: list[int],
    slots: list[tuple[int, ...]],
    holders: list[tuple[int, ...]],
    words: list[tuple[str, ...]],
) -> list[_Pair]:
    """Each pair turned the same way as the earlier one whose passage it joins."""
    pairs: list[_Pair] = []
    recent: deque[_Pair] = deque()
    for place, (a, b), (c, d), (e, f) in zip(places, slots, holders, words, strict=True):
        pair = _Pair(place, (a, b), (c, d), (e, f), place)
        while recent and recent[-1].place < place - _REACH:
            recent.pop()
        for earlier in recent:
            one, other = earlier.holders
            straight, crossed = one & c and other & d, one & d and other & c
            if straight and not (one & d or other & c):
                facing = pair
            elif crossed and not (one & c or other & d):
                facing = pair.turned()
            else:
                continue
            if _one_change(earlier, facing):
                pair = facing._replace(passage=earlier.passage)
                break
        pairs.append(pair)
        recent.appendleft(pair)
    return pairs


def _one_change(earlier: _Pair, later: _Pair) -> bool:
    (a, b), (c, d) = earlier.words, later.words
    moved = (a and a == d) or (b and b == c)
    return bool(moved) or (later.place == earlier.place + 1 and not (a and b and c and d))
