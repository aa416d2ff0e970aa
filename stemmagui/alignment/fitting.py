"""Fits one text to the places made by the others: anchors first, then word by word near them."""

from itertools import pairwise

import numpy as np

from stemmagui.alignment import kernels
from stemmagui.alignment.lexicon import Lexicon, Numbered
from stemmagui.alignment.profile import Profile
from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.job import Job

Band = tuple[Ints, Ints, Ints]

_MOST_PLACES = 12  # at which a landmark may occur and still be of use
_DOUBTED = 3  # anchors in a row that may be wrong
_MARGIN = 2
_REACH = 150  # words and places from the straight line between anchors, which keeps work linear
_CHANCE = 8.0  # the score that no chain of anchors in unrelated texts reaches
_USUAL = 0.3  # the weight of how many witnesses share a reading
_CELLS_PER_CALL = 200_000


def fit(text: Numbered, lexicon: Lexicon, profile: Profile, job: Job) -> Ints:
    """The path of a text, as `kernels.trace` gives it."""
    forms, places = text.forms, len(profile.names)
    path = np.full(len(forms), 2 * places)  # after all the rest, if it has nothing in common
    filled = profile.filled()
    anchors = _anchors(text.landmarks, profile, filled)
    if anchors is None:
        return path
    band = low, high, rows = _band(*anchors, len(forms), places)
    fits = np.zeros(rows[-1] + places + 1, np.float32)
    choices = np.empty(len(fits), np.uint8)
    readings, masks = _readings(profile), np.zeros(256, np.int64)
    filled, torn = np.append(0.0, filled), profile.torn()
    scores, adding = np.full((2, places + 1), kernels.NEVER)
    calls = np.flatnonzero(np.diff((rows + low) // _CELLS_PER_CALL)) + 1
    for start, stop in pairwise([0, *calls.tolist(), len(high)]):
        job.check()
        kernels.weigh(
            forms, band, readings, lexicon.arrays, masks, fits, max(start - 1, 0), stop - 1
        )
        kernels.fill(band, fits, filled, torn, text.broken, scores, adding, choices, start, stop)
    kernels.trace(rows, choices, places, path)
    return path


def _anchors(landmarks: Ints, profile: Profile, filled: Floats) -> tuple[Ints, Ints] | None:
    """The words and places of the best chain of shared landmarks; None for an unrelated text."""
    start, stop = profile.landmarks.spans(landmarks)
    too_common = stop - start > _MOST_PLACES
    counts = np.where(too_common, 0, stop - start)
    words = np.repeat(np.arange(len(landmarks)), counts)
    entries = np.arange(len(words)) + np.repeat(start - (counts.cumsum() - counts), counts)
    places = profile.positions()[profile.landmarks.seconds(entries)]
    order = np.argsort(words * len(filled) - places, kind="stable")
    drifts = np.append(0.0, (filled.cumsum()[places] - words)[order])
    words, places = np.append(0, words[order]), np.append(0, places[order])
    scores, back = np.zeros(len(words)), np.zeros(len(words), np.int64)
    last = kernels.chain(words, places, drifts, np.zeros(len(filled) + 1, np.int64), scores, back)
    is_long = min(len(landmarks), len(filled)) > _REACH
    if not len(filled) or (is_long and scores[last] < _CHANCE and too_common.mean() < 0.5):
        return None
    chain, before = [], back.tolist()
    while last:
        chain.append(last)
        last = before[last]
    return words[chain[::-1]], places[chain[::-1]]


def _band(words: Ints, places: Ints, length: int, width: int) -> Band:
    """The cells between the anchors a few before and a few after each word."""
    words, places = np.r_[-1, words, length], np.r_[0, places, width]
    row = np.arange(length + 1)
    after = np.searchsorted(words, row)
    low = places[np.maximum(after - 1 - _DOUBTED, 0)] - _MARGIN
    high = places[np.minimum(after + _DOUBTED, len(places) - 1)] + _MARGIN
    low = np.maximum(low, np.interp(row - _REACH, words, places).astype(np.int64) - _REACH)
    high = np.minimum(high, np.interp(row + _REACH, words, places).astype(np.int64) + _REACH)
    low, high = np.maximum(low, 0), np.minimum(high, width)
    return low, high, np.cumsum(high - low + 1) - high - 1


def _readings(profile: Profile) -> tuple[Ints, Ints, Ints, Floats, Floats]:
    """Where each place's readings start and stop, their forms, and how usual each is:
    among the texts extant there, and among those that have a word.
    """
    readings = profile.readings
    at = profile.positions()[readings.firsts()]
    usual = _USUAL * np.log(readings.counts / profile.extant()[at])
    shares = readings.counts / np.bincount(at, readings.counts)[at]
    return *readings.spans(profile.names), readings.seconds(), usual, shares
