"""Levels the differences of spelling that say little about descent."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from stemmagui.model.collation import LACUNA, OMISSION, UNCERTAIN, Collation, clean
from stemmagui.preparation.habits import Habit, learn_habits, without_habits
from stemmagui.runtime.job import Job
from stemmagui.runtime.registry import look_up

__all__ = ["DEFAULT_RULES", "RULES", "Habit", "Normalised", "Rule", "normalise"]


@dataclass(frozen=True)
class Rule:
    title: str
    description: str
    spell: Callable[[str], str] = str


@dataclass(frozen=True)
class Normalised:
    collation: Collation
    habits: tuple[Habit, ...] = ()


# Accents, breathings and optional pointing. Marks that are letters, as Indic vowels are, stay.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u0483-\u0487\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670"
    "\u0730-\u074a\u1dc0-\u1dff\ufe20-\ufe2f]"
)
_DOUBLED = re.compile(r"([^\W\d_])\1+")
_NUMERAL = re.compile(r"\W*m*(c[md]|d?c{0,4})(x[cl]|l?x{0,4})(i[xv]|[vu]?[ij]{0,4})\W*", re.I)
_WORD_SIGNS = "&⁊"  # punctuation to Unicode, "and" to a scribe


def _lower(word: str) -> str:
    # Letter by letter, or a capital sigma at the end would turn into another letter than σ.
    return word.lower() if word.isascii() else "".join(map(str.lower, word))


def _unpunctuated(word: str) -> str:
    if word.isalnum():
        return word
    return "".join(c for c in word if unicodedata.category(c)[0] != "P" or c in _WORD_SIGNS)


def _unaccented(word: str) -> str:
    return word if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word))


def _undoubled(word: str) -> str:
    return word if _NUMERAL.fullmatch(word) else _DOUBLED.sub(r"\1", word)


def _reading_as(letters: str, others: str) -> Callable[[str], str]:
    table = str.maketrans(letters, others)
    return lambda word: word.translate(table)


RULES: Mapping[str, Rule] = {
    "case": Rule("Case", "Capitals count as small letters.", _lower),
    "punctuation": Rule("Punctuation", "Stops, quotes and brackets are set aside.", _unpunctuated),
    "accents": Rule("Accents", "Accents, breathings and pointing are set aside.", _unaccented),
    "uv": Rule("u and v", "The letters u and v count as one.", _reading_as("vV", "uU")),
    "ij": Rule("i and j", "The letters i and j count as one.", _reading_as("jJ", "iI")),
    "sigma": Rule("Sigma forms", "σ, ς and ϲ count as one.", _reading_as("ςϲϹ", "σσΣ")),
    "doubling": Rule(
        "Doubled letters", "A doubled letter counts as one, except in numerals.", _undoubled
    ),
    "habits": Rule(
        "Scribes' habits",
        "Spellings that a scribe prefers again and again are learnt from the collation, and "
        "count as one.",
    ),
}
DEFAULT_RULES = tuple(RULES)


def normalise(
    collation: Collation,
    rules: Sequence[str],
    replacements: Sequence[tuple[str, str]] = (),
    job: Job | None = None,
) -> Normalised:
    """Apply the editor's `replacements`, then the `rules` in the order of RULES."""
    job = job or Job()
    for name in rules:
        look_up(RULES, name, "rule of normalisation")
    original = collation.comparable
    if collation.coded or not (rules or replacements):
        return Normalised(original)
    spell = _speller(rules, replacements)

    def checked(word: str) -> str:
        job.check()
        return spell(word)

    levelled, habits = original.respelt(checked), tuple[Habit, ...]()
    if "habits" in rules:
        habits = learn_habits(levelled, job)
        levelled = without_habits(levelled, habits, job)
    return Normalised(_significant_restored(levelled, original), habits)


def _speller(rules: Sequence[str], replacements: Sequence[tuple[str, str]]) -> Callable[[str], str]:
    steps = [rule.spell for name, rule in RULES.items() if name in rules]
    flags = re.IGNORECASE if "case" in rules else re.NOFLAG
    own = [
        (re.compile(re.escape(clean(old)), flags), clean(new).replace("\\", r"\\"))
        for old, new in replacements
        if clean(old)
    ]

    def spell(word: str) -> str:
        for pattern, new in own:
            word = pattern.sub(new, word)
        for step in steps:
            word = step(word)
        return clean(word)

    return spell


def _significant_restored(levelled: Collation, original: Collation) -> Collation:
    if not original.significant:
        return levelled
    places = sorted(original.significant)
    kept = original.cells[:, places]
    words = sorted({*levelled.words, *(original.words[code] for code in kept[kept >= 0].tolist())})
    code = {word: i for i, word in enumerate(words)}
    gaps = [UNCERTAIN, LACUNA, OMISSION]
    cells = np.array([*map(code.__getitem__, levelled.words), *gaps], np.int32)[levelled.cells]
    cells[:, places] = np.array([*(code.get(w, 0) for w in original.words), *gaps])[kept]
    uncertain = {
        at: original.uncertain[at] if at[1] in original.significant else options
        for at, options in levelled.uncertain.items()
    }
    return replace(levelled, words=tuple(words), cells=cells, uncertain=uncertain)
