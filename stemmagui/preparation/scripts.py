"""What counts as a letter depends on the script, and on whether the text is a transliteration."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum


class Script(Enum):
    NATIVE = "written in its own script"
    DIACRITIC = "transliterated with diacritics, as bāla or ḥtp"
    CASED = "transliterated with capitals, as bAla or Htp"


_INNER_CAPITAL = re.compile("[a-z][A-Z]")
_ORIENTALISTS = re.compile('[dhlmnrstz][\u0323\u032e\u0331]|[ꜣꜥʿʾ]|[a-z][."~][dhmnrst][aeiou]')
_CASED_SHARE, _DIACRITIC_SHARE = 0.08, 0.04  # of the different words

# Accents, breathings and optional pointing. Marks that are letters, as Indic vowels are, stay.
_ACCENT = (
    "[\u0300-\u036f\u0483-\u0487\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u0652"
    "\u0670\u0730-\u074a\u0951\u0952\u1dc0-\u1dff\ufe20-\ufe2f΄´᾽᾿῀῾]"
)
# On a Latin letter, a macron or a mark below makes another letter, or stands for one.
_ACCENTS = re.compile(f"(?:(?<![a-zA-Z\u0323])|(?![\u0304\u0323\u0325\u032e\u0331])){_ACCENT}")
_PITCH = re.compile("(?<=[aeiouAEIOU\u0304\u0323\u0325])[\u0300\u0301]")
_DOUBLED = re.compile(r"([^\W\d_])\1+")
_DOUBLED_AFTER_R = re.compile(r"(?<=r)([^\W\d_aeiou])\1")
_NUMERAL = re.compile(r"\W*m*(c[md]|d?c{0,4})(x[cl]|l?x{0,4})(i[xv]|[vu]?[ij]{0,4})\W*", re.I)
_WORD_SIGNS = "&⁊"  # punctuation to Unicode, "and" to a scribe
_PART_OF_LETTER = re.compile(r"""(\.(?=[^\W\d])|(?<=\w)"(?=[ns]))""")

_FORMS = str.maketrans(
    "ſıȷꝛꝺꞇꞃꞅꝼᵹƿǷ" "ϐϑϕϖϰϱϵ" "ךםןףץ" "أإآٱىیکة" "ѡꙋѹіїєꙗѕꙁ",
    "sijrdtrsfgwW" "βθφπκρε" "כמנפצ" "ااااييكه" "оууииеязз",
    "ـ\u200c\u200d",
)  # fmt: skip
_LIGATURES = re.compile("[ĳϛϗ\ufb00-\ufdff\ufe70-\ufefc]")

_GREEK = re.compile("[α-ω]")
_PRONOUN = re.compile("[ηυ][\u0300-\u036f]*μ(?=ε[ιτ]|[ωιαά]\\W*[νσς]$)")
_MOVABLE_NU = re.compile("(?:(?<=[σξψ]ι)|(?<=στι)|(?<=..[^μ]ε))ν$")
_SOUNDS = re.compile("[αεοη]υ|[εοηυωα]ι|[ηυω]")
_SOUNDED = {"αι": "ε", "ω": "ο", "ωι": "ο"} | dict.fromkeys(("ει", "οι", "ηι", "υι", "η", "υ"), "ι")


def script_of(words: Sequence[str]) -> Script:
    sample = words[:: 1 + len(words) // 2000]
    if sum(bool(_INNER_CAPITAL.search(word)) for word in sample) > _CASED_SHARE * len(sample):
        return Script.CASED
    marked = sum(bool(_ORIENTALISTS.search(unicodedata.normalize("NFD", w))) for w in sample)
    return Script.DIACRITIC if marked > _DIACRITIC_SHARE * len(sample) else Script.NATIVE


def lower(word: str) -> str:
    # Letter by letter, or a capital sigma at the end would turn into another letter than σ.
    return word.lower() if word.isascii() else "".join(map(str.lower, word))


def unpunctuated(word: str) -> str:
    if word.isalnum():
        return word
    return "".join(c for c in word if unicodedata.category(c)[0] != "P" or c in _WORD_SIGNS)


def unpunctuated_outside_letters(word: str) -> str:
    """In some transliterations .t and "s are letters."""
    pieces = _PART_OF_LETTER.split(word)
    pieces[::2] = map(unpunctuated, pieces[::2])
    return "".join(pieces)


def unaccented(word: str) -> str:
    return word if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word))


def without_pitch(word: str) -> str:
    return word if word.isascii() else _PITCH.sub("", unicodedata.normalize("NFD", word))


def bare(word: str) -> str:
    """Without all that tells a transliteration's letters from the Latin ones."""
    return re.sub(_ACCENT, "", unicodedata.normalize("NFD", word)).lower()


def usual_forms(word: str) -> str:
    if word.isascii():
        return word
    word = _LIGATURES.sub(_unligatured, unicodedata.normalize("NFC", word))
    return word.translate(_FORMS)


def _unligatured(sign: re.Match[str]) -> str:
    return {"ϛ": "στ", "ϗ": "και"}.get(sign[0]) or unicodedata.normalize("NFKC", sign[0])


def undoubled(word: str) -> str:
    """Only in alphabets: where a sign is a syllable or a root's consonant, two are two."""

    def single(run: re.Match[str]) -> str:
        return run[1] if run[1].lower() != run[1].upper() or run[1] in "וי" else run[0]

    return word if _NUMERAL.fullmatch(word) else _DOUBLED.sub(single, word)


def undoubled_after_r(word: str) -> str:
    """Sanskrit scribes write dharma or dharmma as they please."""
    return _DOUBLED_AFTER_R.sub(r"\1", word)


def as_pronounced(word: str) -> str:
    """Greek as Byzantine scribes heard it. “We” and “you” sound alike, but are kept apart."""
    if word.isascii() or not _GREEK.search(word):
        return word
    kept = pronoun.end() if (pronoun := _PRONOUN.match(word)) else 0
    rest = _MOVABLE_NU.sub("", word)[kept:]
    return word[:kept] + _SOUNDS.sub(lambda vowel: _SOUNDED.get(vowel[0], vowel[0]), rest)
