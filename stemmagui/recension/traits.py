"""What can be said of a reading without the stemma, in any language, from the rest of the text."""

from collections import Counter
from itertools import accumulate, pairwise
from math import log, log1p

import numpy as np

from stemmagui.model.arrays import Floats
from stemmagui.recension.slots import Slots

USUAL_WEIGHTS = {
    "omission": -0.3,
    "length of the omission": -0.3,
    "words found nowhere else": -0.5,
    "frequency of the rarest word": 0.0,
    "neighbours that it has elsewhere": 0.4,
    "strangeness of its letters": -0.3,
    "doubling": -1.0,
    "length": 0.0,
}
"""Log odds that a reading is the older, for each unit of a trait, until a tradition shows more."""

_ORDER = 4  # letters in a group
_BACKING = 4.0  # counts, by which a longer group leans on a shorter


def letter_groups(word: str, size: int) -> list[str]:
    padded = f"{' ' * (size - 1)}{word} "
    return [padded[at : at + size] for at in range(len(padded) - size + 1)]


def traits(slots: Slots, coded: bool) -> Floats:
    """Slots × USUAL_WEIGHTS. “Elsewhere” is the majority text, without the place itself."""
    found = np.zeros((len(slots.place), len(USUAL_WEIGHTS)))
    varying = slots.attested & (slots.widths[slots.place] > 2)
    gaps = np.flatnonzero(varying & (slots.words == ""))
    found[gaps, 0] = 1
    if coded:
        return found
    holders = slots.holders(gaps)
    goes_on = [2 * (a & b).bit_count() > (a | b).bit_count() for a, b in pairwise(holders)]
    joined = np.array(goes_on, bool) & (np.diff(slots.place[gaps]) == 1)
    runs = np.cumsum(np.append(True, ~joined))[: len(gaps)]
    found[gaps, 1] = np.log(np.bincount(runs)[runs])
    text = _MajorityText(slots.words[slots.best(slots.counts.astype(float))].tolist())
    rows = list(map(text.traits, slots.words[varying], slots.place[varying].tolist()))
    found[varying, 2:] = np.array(rows, float).reshape(-1, len(USUAL_WEIGHTS) - 2)
    return found


class _MajorityText:
    def __init__(self, readings: list[str]) -> None:
        self._readings = [reading.split() for reading in readings]
        self._text = ["", *(word for words in self._readings for word in words), ""]
        self._before = list(accumulate(map(len, self._readings), initial=0))
        self._words, self._pairs = Counter(self._text), Counter(pairwise(self._text))
        self._groups = Counter(group for word in self._words for group in _groups(word))
        self._contexts = Counter[str]()
        for group, count in self._groups.items():
            self._contexts[group[:-1]] += count
        self._strangeness: dict[tuple[str, bool], float] = {}

    def traits(self, reading: str, place: int) -> tuple[float, ...]:
        words, usual = reading.split(), self._readings[place]
        left, right = self._text[self._before[place]], self._text[self._before[place + 1] + 1]
        own = list(pairwise([left, *usual, right]))
        known = [self._pairs[pair] > own.count(pair) for pair in pairwise([left, *words, right])]
        if not words:
            return 0, 0, 2 * known[0], 0, 0, 0
        counts = [self._words[word] - usual.count(word) for word in words]
        strange = (
            self._strange(word, word in usual)
            for word, count in zip(words, counts, strict=True)
            if not count
        )
        return (
            counts.count(0),
            log1p(min(counts)),
            known[0] + known[-1],
            sum(strange),
            words[0] == left or words[-1] == right,
            log1p(len(reading)),
        )

    def _strange(self, word: str, counted: bool) -> float:
        """How unlikely the other words make its oddest letters, by the letters before each."""
        if (word, counted) not in self._strangeness:
            own = Counter(_groups(word) if counted else ())
            contexts = Counter(group[:-1] for group in own.elements())
            costs = []
            for longest in letter_groups(word, _ORDER):
                chance = 1 / 30
                for group in (longest[at:] for at in reversed(range(_ORDER))):
                    seen = self._contexts[group[:-1]] - contexts[group[:-1]]
                    chance = self._groups[group] - own[group] + _BACKING * chance
                    chance /= seen + _BACKING
                costs.append(max(-log(chance) - 2, 0))
            self._strangeness[word, counted] = sum(costs) / 2
        return self._strangeness[word, counted]


def _groups(word: str) -> list[str]:
    return [group[at:] for group in letter_groups(word, _ORDER) for at in range(_ORDER)]
