"""Divides running text into words or, where scribes leave no spaces, into characters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from math import log
from typing import NamedTuple

from anyascii import anyascii

from stemmagui.model.collation import clean
from stemmagui.runtime.job import Job

# Thai, Lao, Burmese, Khmer, Tai Tham, Balinese, Javanese, kana, Han and Yi.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u1a20-\u1aaf\u1b00-\u1b7f\ua980-\ua9df"
    "\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\ua000-\ua48f\uf900-\ufaff\U00020000-\U0003ffff]"
)
# The Tibetan syllable mark, the Ethiopic word space and runic dots end a word as a space does.
_DIVIDER = re.compile("([\u0f0b\u0f0c\u1361\u16eb-\u16ed]+)")
_LEVELLED = str.maketrans("vwjyk", "uuiic")
_NOISE = re.compile(r"[^a-z0-9]|(.)(?=\1)")
_UNDIVIDED = 18  # characters from space to space, on average: more than in any language's words
_LONGEST_WORD = 24
_UNKNOWN_LETTER = 12.0  # as unlikely as the rarest of words


class Text(NamedTuple):
    words: tuple[str, ...]
    breaks: tuple[int, ...]
    """For each marked lacuna, the number of words before it."""


def skeleton(word: str) -> str:
    """What is left of a word in any script without case, accents and the commonest habits."""
    plain = anyascii(word).lower()
    return _NOISE.sub("", plain.translate(_LEVELLED)) or plain or word


def divide(transcriptions: Iterable[Sequence[str]], job: Job) -> list[Text]:
    """From the passages between each witness's lacunae.

    Continuous script is divided as the other witnesses are or, if it prevails, into letters.
    """
    texts = []
    known: dict[str, str] = {}  # so that each spelling is in memory once
    for passages in transcriptions:
        job.check()
        texts.append([list(map(known.setdefault, found := words_of(p), found)) for p in passages])
    continuous = [text for text in texts if _is_continuous(text)]
    if 2 * len(continuous) > len(texts):
        for passage in chain.from_iterable(texts):
            job.check()
            passage[:] = chain.from_iterable(map(_characters, passage))
    elif continuous:
        costs = _costs(chain.from_iterable(t for t in texts if not _is_continuous(t)), job)
        for passage in chain.from_iterable(continuous):
            passage[:] = [word for run in passage for word in _likeliest_words(run, costs, job)]
    return [
        Text(tuple(chain.from_iterable(text)), tuple(accumulate(map(len, text[:-1]))))
        for text in texts
    ]


def words_of(passage: str) -> list[str]:
    words = _DIVIDER.sub(r"\1 ", passage).split()
    if passage.isascii():
        return words
    if _UNSPACED.search(passage):
        words = [piece for word in words for piece in _unspaced_apart(word)]
    unseen = {word for word in set(words) if not (word.isalpha() or clean(word))}
    return [word for word in words if word not in unseen]


def _unspaced_apart(run: str) -> list[str]:
    """Each character of an unspaced script by itself, and words of other scripts whole."""
    pieces: list[str] = []
    in_word = False
    for character in _characters(run):
        was_in_word, in_word = in_word, not _UNSPACED.search(character)
        if in_word and was_in_word:
            pieces[-1] += character
        else:
            pieces.append(character)
    return pieces


def _characters(run: str) -> list[str]:
    """Each letter with its marks and punctuation."""
    pieces: list[str] = []
    has_letter = False
    for sign in run:
        is_letter = unicodedata.category(sign)[0] in "LN" or unicodedata.category(sign) == "Co"
        if not pieces or (is_letter and has_letter):
            pieces.append(sign)
        else:
            pieces[-1] += sign
        has_letter |= is_letter
    return pieces


def _is_continuous(passages: list[list[str]]) -> bool:
    sample = list(chain.from_iterable(passages))[:1000]
    return sum(map(len, sample)) > _UNDIVIDED * len(sample)


def _costs(passages: Iterable[list[str]], job: Job) -> dict[str, float]:
    spellings: Counter[str] = Counter()
    for passage in passages:
        job.check()
        spellings.update(passage)
    uses: Counter[str] = Counter()
    for word, count in spellings.items():
        job.check()
        uses[skeleton(word)] += count
    total = uses.total()
    return {form: log(total / count) for form, count in uses.items()}


def _likeliest_words(run: str, costs: dict[str, float], job: Job) -> list[str]:
    """The division into known words that costs least; unknown letters stay together."""
    letters = _characters(run)
    best = [(0.0, 0, True)]  # for each length: the cost, the last word's start, whether known
    for stop in range(1, len(letters) + 1):
        job.check()
        _, start, known = best[-1]
        options = [(best[-1][0] + _UNKNOWN_LETTER, stop - 1 if known else start, False)]
        for start in range(max(stop - _LONGEST_WORD, 0), stop):
            if (cost := costs.get(skeleton("".join(letters[start:stop])))) is not None:
                options.append((best[start][0] + cost, start, True))
        best.append(min(options))
    words, stop = [], len(letters)
    while stop:
        words.append("".join(letters[best[stop][1] : stop]))
        stop = best[stop][1]
    return words[::-1]
