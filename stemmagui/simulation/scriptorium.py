"""What scribes do to a text."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION, Collation
from stemmagui.simulation.scenario import Scenario

_ROOM = 0.03  # the share of words after which a scribe may add one
_LINE = 9  # words
_HABITS = 8
_FAMILIAR_HABITS = (
    *(
        ("v", "u"),
        ("y", "i"),
        (" and ", " & "),
        ("ll", "l"),
        ("ea", "ee"),
        ("ae", "e"),
        ("ti", "ci"),
    ),
    *(("ou", "ow"), ("ck", "k"), ("ει", "ι"), ("αι", "ε"), ("ω", "ο")),
)


@dataclass(frozen=True)
class Manuscript:
    readings: Ints
    """At each place, one of the scriptorium's words, or OMISSION."""
    spellings: Ints
    """At each place, a bit for each habit that has touched it."""
    damaged: Flags

    def spliced(self, other: "Manuscript", start: int, stop: int) -> "Manuscript":
        taken = np.zeros(len(self.readings), np.bool_)
        taken[start:stop] = True
        return Manuscript(
            np.where(taken, other.readings, self.readings),
            np.where(taken, other.spellings, self.spellings),
            np.where(taken, other.damaged, self.damaged),
        )


class Scriptorium:
    """Copies one text. Some places are harder than others, and each has its easy mistakes."""

    def __init__(self, text: list[str], scenario: Scenario, random: np.random.Generator) -> None:
        self._scenario, self._random = scenario, random
        self._words: list[str] = []
        self._codes = {"": OMISSION}
        self._slips: set[int] = set()
        codes = np.array([self._code(word) for word in text], np.int32)
        self._vocabulary = [word for word in text if word.isalpha()] or text
        self._letters = [c for word in text[:2000] for c in word.lower() if c.isalpha()] or ["x"]
        self._habits = self._possible_habits(text)
        room = np.flatnonzero(random.random(len(text)) < _ROOM) + 1
        readings = np.insert(codes, room, OMISSION)
        self.original = Manuscript(
            readings, np.zeros(len(readings), np.uint8), np.zeros(len(readings), np.bool_)
        )
        difficulty = random.gamma(0.7, size=len(readings))
        self._difficulty = difficulty / difficulty.mean()
        self._easy: dict[tuple[int, bool], int] = {}

    def copy(self, exemplar: Manuscript) -> Manuscript:
        scenario, random = self._scenario, self._random
        readings, places = exemplar.readings.copy(), len(exemplar.readings)
        carelessness = random.lognormal(0, scenario.unevenness)
        attention = scenario.mending * random.uniform(0, 2)
        for place in np.flatnonzero(readings != self.original.readings).tolist():
            if readings[place] in self._slips and random.random() < attention:
                readings[place] = self.original.readings[place]
        risk = scenario.error_rate * carelessness * self._difficulty
        for place in np.flatnonzero(random.random(places) < risk).tolist():
            self._err(readings, place)
        for _ in range(random.poisson(scenario.skips * carelessness * places / 1000)):
            start = random.integers(places)
            readings[start : start + random.integers(_LINE // 2, 2 * _LINE)] = OMISSION
        return Manuscript(readings, self._respelt(exemplar.spellings), exemplar.damaged)

    def worn(self, manuscript: Manuscript) -> Manuscript:
        """Perhaps without some leaves, most often the first or last. A third always remains."""
        random, damaged = self._random, manuscript.damaged.copy()
        if random.random() < self._scenario.damage:
            length = round(len(damaged) * random.uniform(0.05, 0.45))
            spare = len(damaged) - length
            start = (0, spare, int(random.integers(spare)))[random.integers(3)]
            damaged[start : start + length] = True
        if damaged.mean() > 2 / 3:
            return manuscript
        return Manuscript(manuscript.readings, manuscript.spellings, damaged)

    def collate(self, sigla: list[str], manuscripts: list[Manuscript]) -> tuple[Collation, Flags]:
        """The table of these manuscripts, and which places it keeps: those where any has text."""
        keys = np.array([m.readings.astype(np.int64) << _HABITS | m.spellings for m in manuscripts])
        damaged = np.array([m.damaged for m in manuscripts])
        keys[damaged | (keys < 0)] = -1
        kept = keys.max(axis=0) >= 0
        kinds, cells = np.unique(keys[:, kept], return_inverse=True)
        spelt = [self._spelt(key) if key >= 0 else "" for key in kinds.tolist()]
        words = sorted(set(spelt) - {""})
        code = {word: i for i, word in enumerate(words)} | {"": OMISSION}
        table = np.array([code[word] for word in spelt], np.int32)[cells].reshape(len(sigla), -1)
        table[damaged[:, kept]] = LACUNA
        return Collation(tuple(sigla), tuple(words), table), kept

    def _code(self, word: str) -> int:
        if word not in self._codes:
            self._codes[word] = len(self._words)
            self._words.append(word)
        return self._codes[word]

    def _err(self, readings: Ints, place: int) -> None:
        random, reading, right = self._random, int(readings[place]), self.original.readings[place]
        if reading == OMISSION != right:
            return
        if random.random() < self._scenario.coincidence:
            key = place, random.random() < 0.75  # one easy mistake is easier than the other
            if key not in self._easy:
                self._easy[key] = self._mistake(int(right))
            readings[place] = right if reading == self._easy[key] else self._easy[key]
        elif random.random() < 0.04 and readings[place : place + 2].min() >= 0:
            readings[place : place + 2] = readings[place : place + 2][::-1].copy()
        else:
            readings[place] = self._mistake(reading)

    def _mistake(self, reading: int) -> int:
        """An omission, another word, or a slip of the pen."""
        random, kind = self._random, self._random.random()
        if reading != OMISSION and kind < 0.12:
            return OMISSION
        if reading == OMISSION or kind < 0.45:
            return self._code(self._vocabulary[random.integers(len(self._vocabulary))])
        word, letter = self._words[reading], self._letters[random.integers(len(self._letters))]
        at = random.integers(len(word))
        head, own, tail = word[:at], word[at], word[at + 1 :]
        slips = (letter + tail, tail, own + letter + tail, tail[:1] + own + tail[1:])
        slip = head + slips[random.integers(len(slips))]
        if slip not in self._codes:
            self._slips.add(self._code(slip))
        return self._codes[slip]

    def _possible_habits(self, text: list[str]) -> list[tuple[str, str]]:
        """Familiar habits that this text gives room for, then some made from its letters."""
        whole = " ".join(text)
        habits = [(old, new) for old, new in _FAMILIAR_HABITS if whole.count(old) > len(text) / 200]
        letters = [letter for letter, _ in Counter(self._letters).most_common()][8:]
        habits += [(letter, letter * 2) for letter in letters[::2]]
        return [*habits[: _HABITS - 1], (",", "")]

    def _respelt(self, spellings: Ints) -> Ints:
        """A scribe with a habit, or its opposite, imposes it on most words, and copies the rest."""
        random, spellings = self._random, spellings.copy()
        for bit in np.flatnonzero(random.random(_HABITS) < self._scenario.habits / _HABITS):
            touched = random.random(len(spellings)) < random.uniform(0.3, 1)
            spellings[touched] &= 255 ^ 1 << int(bit)
            spellings[touched] |= int(random.random() < 0.6) << int(bit)
        return spellings

    def _spelt(self, key: int) -> str:
        word = self._words[key >> _HABITS]
        for bit, (old, new) in enumerate(self._habits):
            if key >> bit & 1:
                word = f" {word} ".replace(old, new).strip() or word
        return word
