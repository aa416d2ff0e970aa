"""The words of all texts as numbers: their forms, and the phrases that serve as landmarks."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from stemmagui.alignment.dividing import Text, skeleton
from stemmagui.model.arrays import Flags, Ints
from stemmagui.runtime.job import Job

_LONGEST = 62  # letters compared: the bits of a machine word
_UNSEEN = 200  # words added to each text's length, or in a short one no word would seem rare
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_PHRASES = (2, 4, 8, 16)


class Numbered(NamedTuple):
    forms: Ints
    landmarks: Ints
    broken: Flags
    """Whether a lacuna is marked before each word, and after the last."""


class Lexicon:
    """Words with one skeleton are one form."""

    def __init__(self, texts: Sequence[Text], job: Job) -> None:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        form_of: dict[str, int] = {}
        coded = []
        for words, _ in texts:
            for word in dict.fromkeys(words):
                if word not in form_of:
                    job.check()
                    form_of[word] = numbers[skeleton(word)]
            coded.append(np.fromiter(map(form_of.__getitem__, words), np.int64, len(words)))
        self.forms = list(numbers)
        spelt = [form.encode(errors="replace")[:_LONGEST] for form in self.forms]
        uses = np.bincount(np.concatenate(coded))
        self.arrays = (
            np.frombuffer(b"".join(spelt), np.uint8),
            np.cumsum([0, *map(len, spelt)], dtype=np.int64),
            np.clip(np.log((uses.sum() + _UNSEEN * len(texts)) / uses), 2, 6),
        )
        """The letters of all forms, where each form starts, and its rarity."""
        self.texts = [
            Numbered(forms, landmarks, np.isin(np.arange(len(forms) + 1), text.breaks))
            for forms, landmarks, text in zip(coded, _landmarks(coded, job), texts, strict=True)
        ]


def _landmarks(texts: Sequence[Ints], job: Job) -> list[Ints]:
    """For each word, a hash of the shortest phrase from there on that is rare in the text."""
    bits = sum(map(len, texts)).bit_length() + 1
    hashes = [(text + 1).astype(np.uint64) * _MIXER for text in texts]
    landmarks: list[Ints] = [np.zeros(len(text), np.int64) for text in texts]
    common = [np.ones(len(text), np.bool_) for text in texts]
    for length in _PHRASES:
        uses = np.zeros(1 << bits, np.int32)
        for number, half in enumerate(hashes):
            job.check()
            whole = (half ^ half >> 29) * _MIXER
            whole[: -length // 2] += half[length // 2 :]
            hashes[number] = whole = (whole ^ whole >> 32) * _MIXER
            np.add.at(uses, whole >> 64 - bits, np.int32(1))
        for whole, marks, unsettled in zip(hashes, landmarks, common, strict=True):
            job.check()
            marks[unsettled] = whole[unsettled] >> 33
            unsettled &= uses[whole >> 64 - bits] > 3 * len(texts)
    return landmarks
