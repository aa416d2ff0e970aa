"""Where fragments may hang. Scraps, too small to show one act of copying, shape nothing.

Left among the others, each scrap would cut a branch in two wherever it chanced to hang, and many of
them would leave no piece long enough to be believed.
"""

from dataclasses import replace

import numpy as np

from stemmagui.comparison.similarity import path_lengths
from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.maas import fragments_of
from stemmagui.methods.stemma.sampling import typical_copy
from stemmagui.model.arrays import Flags, Floats
from stemmagui.model.collation import Collation
from stemmagui.model.stemma import Link, Stemma
from stemmagui.runtime.job import Job

Placements = dict[str, dict[str, float]]


def find_scraps(coverage: Floats, changes: float) -> Flags:
    """The fragments in which a typical scribe changes less than once, of `changes` in all."""
    shares = coverage / coverage.max()
    scraps: Flags = fragments_of(coverage) & (shares * typical_copy(changes, shares.sum()) < 1)
    return scraps if np.count_nonzero(~scraps) >= constants.FEWEST_OTHERS else np.zeros_like(scraps)


def placed(
    stemma: Stemma, characters: Characters, collation: Collation, typical: float, job: Job
) -> tuple[Stemma, Placements]:
    """With the scraps that it lacks, each amid the copies that it best agrees with.

    Every fragment gets the percentages of its likelier places.
    """
    sigla, fragments = collation.witnesses, fragments_of(collation.coverage)
    if not fragments.any():
        return stemma, {}
    # The odds against a copyist's changing one given character.
    price = np.log(max(len(characters.weights) / typical, 2))
    characters = characters.at(np.flatnonzero((characters.states[:, fragments] >= 0).any(axis=1)))
    hidden = replace(characters, states=np.where(fragments, -1, characters.states).astype(np.int8))
    texts = hidden.on(stemma, sigla)[1]
    homes = [name for name in stemma.top_down if stemma.children[name]]
    leaning, steps = np.array([texts[name] for name in homes]), path_lengths(stemma, homes)
    links, placements, held = [], {}, set(stemma.witnesses)
    for row in np.flatnonzero(fragments):
        job.check()
        own = characters.states[:, row]
        rows = np.flatnonzero(own >= 0)
        logs = price / 2 * (leaning[:, rows] * (2 * own[rows] - 1)) @ characters.weights[rows]
        chances = np.exp(logs - logs.max())
        chances /= chances.sum()
        if sigla[row] not in held:
            links.append(Link(homes[int(np.round(steps @ chances, 9).argmin())], sigla[row]))
        placements[sigla[row]] = {
            homes[home]: float(100 * chances[home])
            for home in np.argsort(-chances, kind="stable")
            if chances[home] >= min(constants.WORTH_NAMING, chances.max())
        }
    return replace(stemma, witnesses=sigla, descent=(*stemma.descent, *links)), placements
