"""Fragments too small to show one act of copying. They are placed, but shape nothing.

Left in the tree, each would cut a branch in two wherever it chanced to hang, and many of them
would leave no piece long enough to be believed.
"""

from dataclasses import replace

import numpy as np

from stemmagui.comparison.similarity import path_lengths
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.doubt import worth_naming
from stemmagui.methods.stemma.drawing import fragments_of
from stemmagui.methods.stemma.likelihood import Rates
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import Collation
from stemmagui.model.stemma import Link, Stemma
from stemmagui.runtime.job import Job

_FEWEST_OTHERS = 4
_NEVER = 1 << 13

Placements = dict[str, dict[str, float]]


def find_scraps(collation: Collation, changes: float) -> Flags:
    """The fragments in which a typical scribe changes less than once, of `changes` in all."""
    shares = collation.coverage / collation.coverage.max()
    scraps: Flags = fragments_of(collation) & (shares * Rates.typical_of(changes, shares.sum()) < 1)
    return scraps if np.count_nonzero(~scraps) >= _FEWEST_OTHERS else np.zeros_like(scraps)


def with_scraps(
    stemma: Stemma, characters: Characters, sigla: tuple[str, ...], typical: float, job: Job
) -> tuple[Stemma, Placements]:
    """Each of the `sigla` that the stemma lacks hangs amid the copies that it best agrees with."""
    scraps = [row for row, siglum in enumerate(sigla) if siglum not in stemma.witnesses]
    if not scraps:
        return stemma, {}
    # The odds against a copyist's changing one given character.
    price = np.log(max(len(characters.weights) / typical, 2))
    characters = characters.at(np.flatnonzero((characters.states[:, scraps] >= 0).any(axis=1)))
    leanings = _leanings(stemma, dict(zip(sigla, characters.states.T, strict=True)), job)
    # A fragment is never anyone's exemplar.
    homes = [name for name in stemma.top_down if name in stemma.lost or stemma.children[name]]
    leaning, steps = np.array([leanings[name] for name in homes]), path_lengths(stemma, homes)
    links, placements = [], {}
    for row in scraps:
        job.check()
        own = characters.states[:, row]
        rows = np.flatnonzero(own >= 0)
        against = leaning[:, rows] * (1 - 2 * own[rows]) > 0
        logs: Floats = -price * (against @ characters.weights[rows])
        chances = np.exp(logs - logs.max())
        links.append(Link(homes[int(np.round(steps @ chances, 9).argmin())], sigla[row]))
        placements[sigla[row]] = worth_naming(dict(zip(homes, logs.tolist(), strict=True)))
    return replace(stemma, witnesses=sigla, descent=(*stemma.descent, *links)), placements


def _leanings(stemma: Stemma, states: dict[str, Ints], job: Job) -> dict[str, Ints]:
    """For each copy and character, the changes that the stemma saves if the copy has state 1."""
    below: dict[str, Ints] = {}
    unknown = np.full_like(next(iter(states.values())), -1)
    for name in reversed(stemma.top_down):
        job.check()
        own = np.array([-_NEVER, _NEVER, 0], np.int16)[
            unknown if name in stemma.lost else states[name]
        ]
        below[name] = own + sum(below[child].clip(-1, 1) for child in stemma.children[name])
    whole = dict(below)
    for name in stemma.top_down:
        if link := stemma.link_above.get(name):
            whole[name] = below[name] + (whole[link.exemplar] - below[name].clip(-1, 1)).clip(-1, 1)
    return whole
