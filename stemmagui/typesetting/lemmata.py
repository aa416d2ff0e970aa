"""Quoting the text, so that a reader finds the words that are meant."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from stemmagui.typesetting.page import Run, Word

PUNCTUATION = '.,;:!?·"“”„«»‹›،؛؟۔।॥׃։።、。'
_EDITORS_SIGNS = "†⟨⟩[]"
_LONGEST = 5  # words, that are quoted in full
_ELLIPSIS = Run(" … ", "sign")


def bare(words: str) -> str:
    return words.strip(PUNCTUATION + " ") or words


def folded(word: str) -> str:
    """The form in which a reader would take two words for the same."""
    return (word.strip(PUNCTUATION + _EDITORS_SIGNS) or word).casefold()


def quoted(words: Sequence[str]) -> tuple[Run, ...]:
    """A long passage is told by its ends, the last by enough words not to be met with sooner."""
    if len(words) > _LONGEST:
        forms = list(map(folded, words))
        for size in range(1, len(words) - 2):
            tail = forms[-size:]
            if not any(forms[i : i + size] == tail for i in range(1, len(words) - size)):
                return Run(words[0]), _ELLIPSIS, Run(" ".join(words[-size:]))
    return (Run(" ".join(words)),)


class Recurrences:
    """Tells apart the like words of a line, or of whatever else the entries are cited by."""

    def __init__(self, words: Sequence[Word], lines: Sequence[object]) -> None:
        split = [word.text.split() for word in words]
        self._forms = [folded(token) for tokens in split for token in tokens]
        self._offsets = [0, *accumulate(map(len, split))]
        self._lines = lines
        self._found: defaultdict[tuple[object, str], list[int]] = defaultdict(list)
        for index, line in enumerate(lines):
            for at in range(self._offsets[index], self._offsets[index + 1]):
                self._found[line, self._forms[at]].append(at)

    def occurrence(self, word: int, lemma: Sequence[Run]) -> int:
        """Its number among the like, from 1; or 0 if there is no other."""
        at, size, forms = self._offsets[word], len(lemma[0].text.split()), self._forms
        starts = self._found[self._lines[word], forms[at]]
        like = [i for i in starts if forms[i : i + size] == forms[at : at + size]]
        return like.index(at) + 1 if len(like) > 1 else 0
