"""Adds the texts to a profile one by one, fits each again, and lays out the table."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain

import numpy as np
from rapidfuzz.distance import Indel

from stemmagui.alignment.dividing import Text, divide
from stemmagui.alignment.fitting import fit
from stemmagui.alignment.lexicon import Lexicon
from stemmagui.alignment.profile import Profile
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION, Collation
from stemmagui.model.errors import StemmaError
from stemmagui.model.limits import check_size
from stemmagui.runtime.job import Job

_STAGE = "Aligning the transcriptions"
_PASSES = 2
_SAMPLE = 200_000  # landmarks that decide the order of the texts
_SAME_WORD = 0.85  # the likeness of two pieces together to a whole word


def align(transcriptions: Mapping[str, Sequence[str]], job: Job) -> Collation:
    """Collate witnesses, each given as the passages between its marked lacunae.

    Every blank that no mark explains is an omission, however long.
    """
    job.step(_STAGE)
    given = divide(transcriptions.values(), job)
    if not given or not all(text.words for text in given):
        raise StemmaError("There must be a transcription, and words in each.")
    check_size(len(given), max(len(text.words) for text in given))
    # From here on only the words decide, never the sigla or their order.
    texts = sorted(set(given))
    lexicon = Lexicon(texts, job)
    profile, places = _placed(lexicon, job)
    _mend_splits(places, lexicon, profile, job)
    words, cells = _table(texts, places, len(profile.names), job)
    row = {text: number for number, text in enumerate(texts)}
    return Collation(tuple(transcriptions), words, cells[[row[text] for text in given]])


def _placed(lexicon: Lexicon, job: Job) -> tuple[Profile, list[Ints]]:
    """The place of every word."""
    profile, texts = Profile(), lexicon.texts
    order = _order([text.landmarks for text in texts], job) * _PASSES
    names: dict[int, Ints] = {}
    for done, text in enumerate(order):
        job.step(_STAGE, done / len(order))
        if text in names:
            profile.remove(texts[text], names[text])
        names[text] = profile.add(texts[text], fit(texts[text], lexicon, profile, job))
        check_size(len(texts), len(profile.names))
    positions = profile.positions()
    return profile, [positions[names[text]] for text in range(len(texts))]


def _order(landmarks: Sequence[Ints], job: Job) -> list[int]:
    """The most typical text first, then always the one that shares most with those before it."""
    stride = 1 + sum(map(len, landmarks)) // _SAMPLE
    samples = [np.unique(marks[marks % stride == 0]) for marks in landmarks]
    owners = np.repeat(np.arange(len(samples)), [len(sample) for sample in samples])
    _, marks, uses = np.unique(np.concatenate(samples), return_inverse=True, return_counts=True)
    order = [int(np.bincount(owners, uses[marks], len(samples)).argmax())]
    seen = np.zeros(len(uses), np.bool_)
    while len(order) < len(samples):
        job.check()
        seen[marks[owners == order[-1]]] = True
        shared = np.bincount(owners, seen[marks], len(samples))
        shared[order] = -1
        order.append(int(shared.argmax()))
    return order


def _mend_splits(places: Sequence[Ints], lexicon: Lexicon, profile: Profile, job: Job) -> None:
    """Put both pieces of a word that few witnesses split at the place of the whole."""
    sparse, forms = profile.filled() <= 0.5, lexicon.forms
    (starts, stops), readings = profile.readings.spans(profile.names), profile.readings.seconds()

    @cache
    def likeness(first: int, second: int, place: int) -> float:
        pieces = forms[first], forms[second]
        together, whole = max(
            (Indel.normalized_similarity("".join(pieces), forms[form]), forms[form])
            for form in readings[starts[place] : stops[place]].tolist()
        )
        apart = max(Indel.normalized_similarity(piece, whole) for piece in pieces)
        return together if together > apart else 0.0

    for (text, _, _), own in zip(lexicon.texts, places, strict=True):
        for word in np.flatnonzero(sparse[own]).tolist():
            job.check()
            options = [
                (likeness(text[min(word, other)], text[max(word, other)], own[other]), own[other])
                for other in (word - 1, word + 1)
                if 0 <= other < len(own) and not sparse[own[other]]
            ]
            if options and max(options)[0] >= _SAME_WORD:
                own[word] = max(options)[1]


def _table(
    texts: Sequence[Text], places: Sequence[Ints], width: int, job: Job
) -> tuple[tuple[str, ...], Ints]:
    """The distinct readings in sorted order, and the cells."""
    readings = []
    for text, own in zip(texts, places, strict=True):
        job.check()
        readings.append(words := list(text.words))
        for piece in np.flatnonzero(np.diff(own) == 0)[::-1].tolist():
            words[piece : piece + 2] = [f"{words[piece]} {words[piece + 1]}"]
    code = {word: number for number, word in enumerate(sorted(set(chain.from_iterable(readings))))}
    cells = np.full((len(texts), width), OMISSION, np.int32)
    for row, text, own, words in zip(cells, texts, places, readings, strict=True):
        job.check()
        edges = np.r_[-1, own, width]
        for word in text.breaks:
            row[edges[word] + 1 : edges[word + 1]] = LACUNA
        row[own[np.diff(edges[:-1]) > 0]] = list(map(code.__getitem__, words))
    return tuple(code), np.ascontiguousarray(cells[:, (cells >= 0).any(axis=0)])
