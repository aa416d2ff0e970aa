"""What a witness probably had where it is lost, learnt from the places where it is not.

The stemma gives the reading. The nearest relatives and the scribe's own spelling add to it, each
by as much as it would have helped to foretell the text that survives.
"""

from functools import partial

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.derived import derived
from stemmagui.recension.layers import Layers
from stemmagui.recension.logit import learnt_weights
from stemmagui.recension.slots import Slots
from stemmagui.recension.traits import letter_groups

_STIFFNESS = 15.0
_TAUGHT = 2_000  # places at most
_NEARNESS = (3.0, 8.0)  # powers on the relatives' distances: a broad vote and a narrow one
_NEARBY = 150  # places on either side, over which a relative's distance is taken once more
_GOLDEN = 0.618034  # its multiples fall evenly between 0 and 1
_USAGE = 0.7  # counts, on both sides of the ratio of a scribe's usage to the expected


def restored(layers: Layers, row: int, spellings: Floats, readings: Floats) -> Floats:
    """The chance of each spelling, from beliefs to which the witness itself did not contribute."""
    forms = layers.spellings
    own, extant = forms.of(row), forms.states[row] >= 0
    counts = forms.counts.copy()
    counts[own[extant]] -= 1
    unknown = ~forms.attested
    offered = (counts > 0) | unknown
    written = np.zeros(len(counts), bool)
    written[np.where(counts[own] > 0, own, forms.unknown)[extant]] = True
    expected = forms.shares(spellings * offered)
    of_stemma = np.log(spellings), np.log(readings[layers.reading_of])
    by_others = [
        *_votes(forms, row),
        *_neighbours(layers, row),
        np.log(counts + 0.5),
        forms.words == "",
    ]
    usage = (_usage(forms, *found, own, extant, expected) for found in derived(forms, _letters))
    traits = np.column_stack([*of_stemma, unknown, *(t * ~unknown for t in (*by_others, *usage))])
    usual = np.zeros(traits.shape[1])
    usual[:2] = 0.7, 0.3
    taught = extant & (np.cumsum(extant) % (extant.sum() // _TAUGHT + 1) == 0)
    used = offered & taught[forms.place]
    weights = learnt_weights(traits[used], forms.place[used], written[used], usual, _STIFFNESS)
    scores = traits @ weights
    scores -= np.maximum.reduceat(scores, forms.bounds[:-1])[forms.place]
    return forms.shares(np.exp(scores) * offered)


def _votes(forms: Slots, row: int) -> list[Floats]:
    """The log of each spelling's share among the relatives, the nearer counting for more."""
    own = forms.states[row]
    shared = (forms.states >= 0) & (own >= 0)
    differing = shared & (forms.states != own)
    usual = (differing.sum() + 1) / (shared.sum() + 2)
    distance = (differing.sum(axis=1) + 5 * usual) / (shared.sum(axis=1) + 5)
    votes = np.zeros((len(_NEARNESS) + 1, len(forms.place)))
    around = partial(_nearby, np.arange(len(own)))
    for other in np.argsort(distance, kind="stable")[:24].tolist():
        if other != row:
            differs = around(differing[other]) - differing[other] + 30 * distance[other]
            local = differs / (around(shared[other]) - shared[other] + 30)
            weights = [distance[other] ** -power for power in _NEARNESS]
            slots = forms.of(other)
            for vote, weight in zip(votes, [*weights, local**-5], strict=True):
                vote[slots] += weight
    votes[:, forms.unknown] = 0
    return [np.log(forms.shares(vote) + 0.02) for vote in votes]


def _neighbours(layers: Layers, row: int) -> list[Floats]:
    """How far those who have a spelling agree with the witness just before and after it.

    A gap or a transposition runs on over several places. In the midst of a long lacuna that is
    no help, so it is withheld in the teaching as often as it is wanting in the lacunae.
    """
    forms, states = layers.spellings, layers.readings.states
    own = states[row]
    beside = np.convolve(own >= 0, [1, 0, 1])[1:-1] > 0
    wanting = np.mean(~beside[own < 0]) if (own < 0).any() else 0.0
    withheld = (own >= 0) & (np.arange(len(own)) * _GOLDEN % 1 < wanting)
    same = np.zeros(len(forms.place))
    gaps = layers.readings.words[layers.readings.of(row)] == ""
    for other in range(len(states)):
        if other != row:
            differs = (states[other] != own) & (states[other] >= 0) & (own >= 0)
            same[forms.of(other)] += 0.1 ** np.convolve(differs, [1, 0, 1])[1:-1]
    counts = np.maximum(forms.counts - (np.arange(len(same)) == forms.of(row)[forms.place]), 1)
    around = np.convolve((own >= 0) * (2 * gaps - 1), [1, 0, 1])[1:-1]
    omitted = (forms.words == "") * around[forms.place]
    return [trait * ~withheld[forms.place] for trait in (np.log(same / counts + 0.01), omitted)]


def _nearby(places: Ints, flags: Flags) -> Ints:
    sums = np.append(0, np.cumsum(flags))
    ends = np.minimum(places + _NEARBY + 1, len(flags))
    counts: Ints = sums[ends] - sums[np.maximum(places - _NEARBY, 0)]
    return counts


def _letters(forms: Slots) -> list[tuple[Ints, Ints, Ints]]:
    """For words, and for groups of 1 to 3 letters: each one's slot, its kind, and its kind at
    its place. What all the spellings of a place have in common is left out."""
    varying = np.flatnonzero(forms.attested & (forms.widths[forms.place] > 2))
    words, which = np.unique(forms.words[varying].astype(str), return_inverse=True)
    found: list[tuple[Ints, Ints, Ints]] = []
    for size in range(4):
        kinds: dict[str, int] = {}
        parts = [
            [kinds.setdefault(part, len(kinds)) for part in dict.fromkeys(parts)]
            for parts in (letter_groups(word, size) if size else [word] for word in words.tolist())
        ]
        slot = np.repeat(varying, [len(parts[word]) for word in which.tolist()])
        kind = np.array([part for word in which.tolist() for part in parts[word]], np.intp)
        place = forms.place[slot]
        _, here, times = np.unique(
            place * len(kinds) + kind, return_inverse=True, return_counts=True
        )
        telling = times[here] < forms.widths[place] - 1
        found.append((slot[telling], kind[telling], here[telling]))
    return found


def _usage(
    forms: Slots, slot: Ints, kind: Ints, here: Ints, own: Ints, extant: Flags, expected: Floats
) -> Floats:
    """How much oftener than his exemplar's line the scribe has these letters at other places."""
    place = forms.place[slot]
    wrote, due = (
        np.bincount(kind, amount)[kind] - np.bincount(here, amount)[here]
        for amount in (1.0 * (own[place] == slot), expected[slot] * extant[place])
    )
    ratio = np.log((wrote + _USAGE) / (np.maximum(due, 0) + _USAGE))
    return np.bincount(slot, ratio, len(forms.place)).astype(float)
