"""The words of all texts as numbers: their forms, and the phrases that serve as landmarks."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from anyascii import anyascii

from stemmagui.model.arrays import Ints
from stemmagui.runtime.job import Job

_LEVELLED = str.maketrans("vwjyk", "uuiic")
_NOISE = re.compile(r"[^a-z0-9]|(.)(?=\1)")
_LONGEST = 62  # letters compared: the bits of a machine word
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_PHRASES = (2, 4, 8, 16)


def skeleton(word: str) -> str:
    """What is left of a word in any script without case, accents and the commonest habits."""
    plain = anyascii(word).lower()
    return (_NOISE.sub("", plain.translate(_LEVELLED)) or plain or word)[:_LONGEST]


class Lexicon:
    """Words with one skeleton are one form."""

    def __init__(self, texts: Sequence[Sequence[str]], job: Job) -> None:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        form_of: dict[str, int] = {}
        self.texts: list[Ints] = []
        for text in texts:
            for word in dict.fromkeys(text):
                if word not in form_of:
                    job.check()
                    form_of[word] = numbers[skeleton(word)]
            self.texts.append(np.fromiter(map(form_of.__getitem__, text), np.int64, len(text)))
        self.forms = list(numbers)
        spelt = [form.encode(errors="replace")[:_LONGEST] for form in self.forms]
        uses = np.bincount(np.concatenate(self.texts))
        self.arrays = (
            np.frombuffer(b"".join(spelt), np.uint8),
            np.cumsum([0, *map(len, spelt)], dtype=np.int64),
            np.clip(np.log(uses.sum() / uses), 2, 6),
        )
        """The letters of all forms, where each form starts, and its rarity."""
        self.landmarks = _landmarks(self.texts, job)


def _landmarks(texts: Sequence[Ints], job: Job) -> list[Ints]:
    """For each word, a hash of the shortest phrase from there on that is rare in the text."""
    bits = sum(map(len, texts)).bit_length() + 1
    hashes = [(text + 1).astype(np.uint64) * _MIXER for text in texts]
    landmarks = [np.zeros(len(text), np.int64) for text in texts]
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
