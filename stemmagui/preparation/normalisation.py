"""Levels the differences of spelling that say little about descent."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from stemmagui.model.collation import LACUNA, OMISSION, UNCERTAIN, Collation, clean
from stemmagui.preparation import scripts
from stemmagui.preparation.division import redivided
from stemmagui.preparation.habits import Habit, learn_habits, without_habits
from stemmagui.preparation.scripts import Script
from stemmagui.preparation.variants import merged
from stemmagui.runtime.job import Job
from stemmagui.runtime.registry import look_up

__all__ = ["DEFAULT_RULES", "RULES", "Habit", "Normalised", "Rule", "normalise"]

_Spell = Callable[[str], str]


@dataclass(frozen=True)
class Rule:
    title: str
    description: str
    spell: _Spell = str
    """Respells one word."""
    instead: Mapping[Script, _Spell] = field(default_factory=dict)
    """For the transliterations in which `spell` would merge different letters."""
    level: Callable[[Collation, Job], Collation] | None = None
    """For a rule that compares the readings, and gives the commonest to those that it merges."""


@dataclass(frozen=True)
class Normalised:
    collation: Collation
    habits: tuple[Habit, ...] = ()


def _reading_as(letters: str, others: str) -> _Spell:
    table = str.maketrans(letters, others)
    return lambda word: word.translate(table)


def _transliterated(spell: _Spell) -> Mapping[Script, _Spell]:
    return {Script.DIACRITIC: spell, Script.CASED: spell}


RULES: Mapping[str, Rule] = {
    "case": Rule(
        "Case",
        "Capitals count as small letters, unless they are letters of their own.",
        scripts.lower,
        {Script.CASED: str},
    ),
    "punctuation": Rule(
        "Punctuation",
        "Stops, quotes and brackets are set aside.",
        scripts.unpunctuated,
        _transliterated(scripts.unpunctuated_outside_letters),
    ),
    "accents": Rule(
        "Accents",
        "Accents, breathings and pointing are set aside, but not marks that make another letter.",
        scripts.unaccented,
        _transliterated(scripts.without_pitch),
    ),
    "letterforms": Rule(
        "Letter forms",
        "Long s, ligatures, final forms and stretched letters count as the usual letters.",
        scripts.usual_forms,
    ),
    "uv": Rule(
        "u and v",
        "The letters u and v count as one.",
        _reading_as("vV", "uU"),
        _transliterated(str),
    ),
    "ij": Rule(
        "i and j",
        "The letters i and j count as one.",
        _reading_as("jJ", "iI"),
        _transliterated(str),
    ),
    "sigma": Rule("Sigma forms", "σ, ς and ϲ count as one.", _reading_as("ςϲϹ", "σσΣ")),
    "division": Rule(
        "Word division",
        "The same letters count as one reading, wherever the spaces fall.",
        level=redivided,
    ),
    "doubling": Rule(
        "Doubled letters",
        "A doubled letter counts as one, except in numerals.",
        scripts.undoubled,
        _transliterated(scripts.undoubled_after_r),
    ),
    "itacism": Rule(
        "Itacism",
        "Greek vowels that came to sound alike count as one, and movable ν is set aside.",
        level=lambda collation, job: merged(collation, scripts.as_pronounced, job),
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
    script = scripts.script_of(original.words)
    levelled, steps = original, _own_rules(replacements, "case" in rules and script != Script.CASED)
    for rule in (rule for name, rule in RULES.items() if name in rules):
        if rule.level:
            levelled, steps = rule.level(_respelt(levelled, steps, job), job), []
        elif (spell := rule.instead.get(script, rule.spell)) is not str:
            steps.append(spell)
    levelled, habits = _respelt(levelled, steps, job), tuple[Habit, ...]()
    if "habits" in rules:
        habits = tuple(h for h in learn_habits(levelled, job) if not _merges_letters(h, script))
        levelled = without_habits(levelled, habits, job)
    return Normalised(_significant_restored(levelled, original), habits)


def _own_rules(replacements: Sequence[tuple[str, str]], any_case: bool) -> list[_Spell]:
    flags = re.IGNORECASE if any_case else re.NOFLAG
    return [
        partial(re.compile(re.escape(clean(old)), flags).sub, clean(new).replace("\\", r"\\"))
        for old, new in replacements
        if clean(old)
    ]


def _respelt(collation: Collation, steps: Sequence[_Spell], job: Job) -> Collation:
    def spell(word: str) -> str:
        job.check()
        for step in steps:
            word = step(word)
        return clean(word)

    return collation.respelt(spell) if steps else collation


def _merges_letters(habit: Habit, script: Script) -> bool:
    """However often a scribe has a for ā, they are two letters."""
    return script != Script.NATIVE and scripts.bare(habit.usual) == scripts.bare(habit.variant)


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
