"""What scribes do to a text."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION, Collation
from stemmagui.simulation.scenario import Scenario

_ROOM = 0.03  # the share of words after which a scribe may add one
_LINE = 9  # words
_HABITS = 8
_DIALECT_BITS = 4
_REVISION = 8  # times a scribe's errors
_TRANSLATED = 0.8  # of the words, that a scribe puts into his own dialect
_DIALECTAL = 0.02, 0.2  # of the vocabulary: another word in a dialect; that, or another form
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
    dialects: Ints
    """At each place, that in which it is written; 0 is the author's."""

    def mixed(self, other: "Manuscript", taken: Flags) -> "Manuscript":
        return Manuscript(
            np.where(taken, other.readings, self.readings),
            np.where(taken, other.spellings, self.spellings),
            np.where(taken, other.damaged, self.damaged),
            np.where(taken, other.dialects, self.dialects),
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
        untouched = np.zeros(len(readings), np.uint8)
        self.original = Manuscript(readings, untouched, untouched.astype(np.bool_), untouched)
        difficulty = random.gamma(0.7, size=len(readings))
        self._difficulty = difficulty / difficulty.mean()
        self._dialectal: dict[tuple[int, int], str] = {}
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
        if scenario.revisers and random.random() < scenario.revisers:
            self._revise(readings)
        dialects = exemplar.dialects.copy()
        if scenario.dialects:
            dialects[random.random(places) < _TRANSLATED] = random.integers(scenario.dialects + 1)
        return Manuscript(readings, self._respelt(exemplar.spellings), exemplar.damaged, dialects)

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
        return replace(manuscript, damaged=damaged)

    def collate(self, sigla: list[str], manuscripts: list[Manuscript]) -> tuple[Collation, Flags]:
        """The table of these manuscripts, and which places it keeps: those where any has text."""
        readings = self._selected(np.array([m.readings for m in manuscripts], np.int64))
        keys = _keys(readings, manuscripts)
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

    def words(self, manuscript: Manuscript, kept: Flags) -> tuple[str, ...]:
        """What it read before any damage, at the places of the table; "" for no word."""
        [keys] = _keys(np.array([manuscript.readings], np.int64), [manuscript])
        return tuple(self._spelt(key) if key >= 0 else "" for key in keys[kept].tolist())

    def _selected(self, readings: Ints) -> Ints:
        """An apparatus that is silent on a singular reading gives its witness the commonest."""
        for column in readings.T if self._scenario.selection else ():
            found, which, counts = np.unique(column, return_inverse=True, return_counts=True)
            unreported = self._random.random(len(column)) < self._scenario.selection
            column[(counts[which] == 1) & unreported] = found[counts.argmax()]
        return readings

    def _revise(self, readings: Ints) -> None:
        """Other words, sound ones, and more of them: wherever there is room, half are added."""
        random, rate = self._random, _REVISION * self._scenario.error_rate
        room = (readings == OMISSION) & (self.original.readings == OMISSION)
        chances = np.where(room, 0.5, rate * (readings != OMISSION))
        for place in np.flatnonzero(random.random(len(readings)) < chances).tolist():
            readings[place] = self._code(self._vocabulary[random.integers(len(self._vocabulary))])

    def _in_dialect(self, code: int, dialect: int) -> str:
        if dialect and (code, dialect) not in self._dialectal:
            word, kind = self._words[code], self._random.random()
            if kind < _DIALECTAL[0]:
                word = "".join(self._random.choice(self._letters, len(word)))
            elif kind < _DIALECTAL[1]:
                word = self._slip(word) or word
            self._dialectal[code, dialect] = word
        return self._dialectal[code, dialect] if dialect else self._words[code]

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
        slip = self._slip(self._words[reading])
        if slip not in self._codes:
            self._slips.add(self._code(slip))
        return self._codes[slip]

    def _slip(self, word: str) -> str:
        letter = self._letters[self._random.integers(len(self._letters))]
        at = self._random.integers(len(word))
        head, own, tail = word[:at], word[at], word[at + 1 :]
        slips = (letter + tail, tail, own + letter + tail, tail[:1] + own + tail[1:])
        return head + slips[self._random.integers(len(slips))]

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
        word = self._in_dialect(*divmod(key >> _HABITS, 1 << _DIALECT_BITS))
        for bit, (old, new) in enumerate(self._habits):
            if key >> bit & 1:
                word = f" {word} ".replace(old, new).strip() or word
        return word


def _keys(readings: Ints, manuscripts: list[Manuscript]) -> Ints:
    """One number for a reading with its dialect and its spelling; negative for an omission."""
    keys = readings << _DIALECT_BITS | np.array([m.dialects for m in manuscripts])
    whole: Ints = keys << _HABITS | np.array([m.spellings for m in manuscripts])
    return whole
