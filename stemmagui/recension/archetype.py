"""What the witnesses and the stemma say of the archetype, before the editor has spoken."""

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.claims import Rooting
from stemmagui.model.derived import derived
from stemmagui.model.stemma import Stemma
from stemmagui.readings.apparatus import Apparatus
from stemmagui.recension.layers import Layers, layers_of
from stemmagui.recension.logit import learnt_weights
from stemmagui.recension.passages import Passages
from stemmagui.recension.slots import Slots
from stemmagui.recension.traits import USUAL_WEIGHTS
from stemmagui.recension.transmission import Lineage, Transmission
from stemmagui.runtime.job import Job

SETTLED = 90.0
"""A root that is as probable as this, in per cent, has no rivals."""

# Compared on simulated and real traditions together: see docs/edition.md.
_MOST_ROOTS = 32
_ELSEWHERE = 0.1  # the least chance that the root is at none of the points that were named
_UNMOVED = 0.2  # the part of the roots' weights that the traits of the readings leave alone
_CLEAR = 0.8  # a place teaches the weights of the traits if its reading is as likely as this
_STIFFNESS = 5.0
_TRAITS = 0.5  # the errors that the stemma exposes are cruder than those that it leaves open
_TRUST = 0.85  # a power on the likelihood, for coincidences and contamination that it misses
_SPELLING_TRAITS, _SPELLING_TRUST, _SPELLING_NUMBERS = 0.3, 0.7, 0.7


class Archetype:
    """It takes time, and depends on neither verdicts nor choices."""

    def __init__(self, layers: Layers, stemma: Stemma, rooting: Rooting | None, job: Job) -> None:
        """With a `rooting` that is not settled, the text is a mean over the possible roots."""
        job.step("Reconstructing the archetype")
        self.layers, self.stemma = layers, stemma
        readings, forms = layers.readings, layers.spellings
        self.lineage = line = Lineage(stemma, readings.witnesses, len(readings.widths))
        self.wording = Transmission(line, readings, job)
        self.spelling = Transmission(line, forms, job)
        roots = _roots(stemma, line.top, rooting)
        self.averaged = len(roots) > 1
        weights = np.array(list(roots.values()))

        at_roots = np.array(list(self.wording.beliefs(list(roots), job)))
        scores = _scores(readings, layers.reading_traits, weights @ at_roots, readings.place)
        weights = _reweighed(readings, weights, at_roots * np.exp(scores))
        self.wording_at_top: Floats = at_roots[0].copy()
        self.readings = readings.shares((weights @ at_roots) ** _TRUST * np.exp(_TRAITS * scores))
        """The chance of each slot."""
        self.passages = Passages(readings, self.readings)

        at_roots = np.array(list(self.spelling.beliefs(list(roots), job)))
        likely = weights @ at_roots
        scores = _scores(forms, layers.spelling_traits, likely, layers.reading_of)
        self.spelling_at_top: Floats = at_roots[0].copy()
        self.spellings: Floats = (
            likely**_SPELLING_TRUST
            * np.exp(_SPELLING_TRAITS * scores)
            * forms.counts**_SPELLING_NUMBERS
        )
        """In proportion to the chances, among the spellings of one reading."""
        within = layers.reading_of == readings.best(self.readings)[forms.place]
        self.spelling_passages = Passages(forms, self.spellings, within & forms.attested)

        sets = self.wording.top_sets
        self.tied: Flags = (sets & (sets - 1)) != 0
        """Where two readings at the top need equally few changes."""


def archetype_of(
    apparatus: Apparatus, stemma: Stemma, rooting: Rooting | None, job: Job
) -> Archetype:
    return derived(apparatus.spelt, _archetype, layers_of(apparatus), stemma, rooting, job=job)


def _archetype(
    _: object, layers: Layers, stemma: Stemma, rooting: Rooting | None, job: Job
) -> Archetype:
    return Archetype(layers, stemma, rooting, job)


def _roots(stemma: Stemma, top: str, rooting: Rooting | None) -> dict[str, float]:
    """The top first. A root on a link is shared between its ends."""
    if not top or not rooting or rooting.probability >= SETTLED:
        return {top: 1.0}
    named = dict.fromkeys(stemma.top_down, 0.0) | {top: rooting.probability / 100}
    for rival in rooting.rivals:
        if rival.copy in named:
            link = stemma.link_above.get(rival.copy) if rival.on_branch else None
            for end in rival.copy, link.exemplar if link else rival.copy:
                named[end] += rival.probability / 200
    # What is left goes to the copies that divide the witnesses evenly.
    everyone, sizes = len(stemma.witnesses), {c: len(g) for c, g in stemma.groups.items()}
    evenness = {
        name: everyone - max([everyone - size, *map(sizes.__getitem__, stemma.children[name])])
        for name, size in sizes.items()
    }
    rest = max(1 - sum(named.values()), _ELSEWHERE) / max(sum(evenness.values()), 1)
    weights = {name: named[name] + rest * evenness[name] + 1e-9 for name in named}
    kept = sorted(weights, key=lambda name: (name != top, -weights[name]))[:_MOST_ROOTS]
    total = sum(weights[name] for name in kept)
    return {name: weights[name] / total for name in kept}


def _scores(slots: Slots, traits: Floats, chances: Floats, contest: Ints) -> Floats:
    """Each reading's log odds by its traits, 0 for a place's best; learnt from the clear places.

    Slots with the same number in `contest` are rivals.
    """
    best = slots.best(chances)
    clear = (chances[best] > _CLEAR) & (slots.widths > 2)
    used = np.flatnonzero(
        slots.attested & clear[slots.place] & (contest == contest[best][slots.place])
    )
    place, usual = slots.place[used], np.array(list(USUAL_WEIGHTS.values()))
    scores = traits @ learnt_weights(traits[used], place, used == best[place], usual, _STIFFNESS)
    scores -= np.maximum.reduceat(np.where(slots.attested, scores, -99), slots.bounds[:-1])[
        slots.place
    ]
    return np.where(slots.attested, np.maximum(scores, -20), 0)


def _reweighed(slots: Slots, weights: Floats, merits: Floats) -> Floats:
    """A root gains if the readings that it would make original look so."""
    fits = np.log(np.add.reduceat(merits, slots.bounds[:-1], axis=1)[:, slots.widths > 2]).sum(1)
    moved = weights * np.exp(fits - fits.max())
    mean: Floats = _UNMOVED * weights + (1 - _UNMOVED) * moved / moved.sum()
    return mean
