"""Belief propagation over the copies of a stemma, one place at a time.

A scribe keeps his exemplar's reading or, with the link's chance, writes one drawn afresh. On a
tree one pass up and one down are exact. A copy that mixes exemplars at a place makes a loop,
round which the passes are repeated.
"""

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.jit import kernel_with

UNSEEN = 4.0
"""How many readings that no witness has are as ready to a scribe as one that some witness has."""
_PASSES = 3


@kernel_with(fastmath=True)
def propagate(
    seen: Ints,
    rows: Ints,
    firsts: Ints,
    exemplars: Ints,
    lengths: Floats,
    shares: Floats,
    pattern: Ints,
    rates: Floats,
    bounds: Ints,
    prior: Floats,
    places: Ints,
    wanted: Ints,
    blind: bool,
    beliefs: Floats,
    changes: Floats,
) -> None:
    """Write the belief about each copy into the row of `beliefs` that is `wanted` for it, if any.

    `seen` is places × witnesses. Copies are numbered from the top down, and `rows` names the
    witness of each, or -1. The links into a copy run from `firsts[copy]` to the next, and
    `shares[pattern[place]]` says how far each is followed. If `blind`, a witness's own reading
    is left out of the belief about it.
    `changes`, unless empty, gains each link's expected changes and its occasions for them.
    """
    copies, links = len(rows), len(exemplars)
    widest = np.max(bounds[places + 1] - bounds[places])
    inside, outside = np.empty((copies, widest)), np.empty((copies, widest))
    up, down = np.empty((links, widest)), np.empty((links, widest))
    fresh, work = np.empty(widest), np.empty(widest)
    chance, fit = np.empty(links), np.empty(links)
    for place in places:
        start = bounds[place]
        k = bounds[place + 1] - start
        share, mixed = shares[pattern[place]], False
        fresh[: k - 1] = 1 / (k - 1 + UNSEEN)
        fresh[k - 1] = UNSEEN / (k - 1 + UNSEEN)
        for link in range(links):
            length = rates[place] * lengths[link]
            chance[link], fit[link] = length / (1 + length), 0.0
            mixed |= 0 < share[link] < 1
        for turn in range(_PASSES if mixed else 1):
            for copy in range(copies):
                for i in range(k):
                    inside[copy, i] = 1.0
            for copy in range(copies - 1, -1, -1):
                own = seen[place, rows[copy]] if rows[copy] >= 0 else -1
                total, anew = 0.0, 0.0
                for i in range(k):
                    work[i] = inside[copy, i] if own < 0 else 1.0 * (i == own)
                    total += work[i]
                for i in range(k):
                    work[i] /= total
                    anew += fresh[i] * work[i]
                every = 0.0
                for link in range(firsts[copy], firsts[copy + 1]):
                    if turn:
                        fit[link] = 0.0
                        for i in range(k):
                            fit[link] += share[link] * down[link, i] * work[i]
                    else:
                        fit[link] = share[link] * anew
                    every += fit[link]
                for link in range(firsts[copy], firsts[copy + 1]):
                    kept = share[link] * (1 - chance[link])
                    rest = share[link] * chance[link] * anew + max(every - fit[link], 0.0)
                    above, top = exemplars[link], 0.0
                    for i in range(k):
                        up[link, i] = kept * work[i] + rest
                        inside[above, i] *= up[link, i]
                        top = max(top, inside[above, i])
                    if top < 1e-60:
                        for i in range(k):
                            inside[above, i] = max(inside[above, i] / top, 1e-200)
            for i in range(k):
                outside[0, i] = fresh[i] * prior[start + i]
            for copy in range(1, copies):
                for i in range(k):
                    outside[copy, i] = 0.0
                for link in range(firsts[copy], firsts[copy + 1]):
                    above = exemplars[link]
                    own = seen[place, rows[above]] if rows[above] >= 0 else -1
                    total = 0.0
                    for i in range(k):
                        if own < 0:
                            work[i] = outside[above, i] * inside[above, i] / up[link, i]
                        else:
                            work[i] = 1.0 * (i == own)
                        total += work[i]
                    kept = (1 - chance[link]) / total
                    for i in range(k):
                        down[link, i] = kept * work[i] + chance[link] * fresh[i]
                        outside[copy, i] += share[link] * down[link, i]
        for copy in range(copies):
            if wanted[copy] < 0 and not len(changes):
                continue
            own = seen[place, rows[copy]] if rows[copy] >= 0 and not blind else -1
            total, anew = 0.0, 0.0
            for i in range(k):
                work[i] = inside[copy, i] if own < 0 else 1.0 * (i == own)
                total += work[i] * outside[copy, i]
                anew += work[i] * fresh[i]
            if wanted[copy] >= 0:
                for i in range(k):
                    beliefs[wanted[copy], start + i] = work[i] * outside[copy, i] / total
            if len(changes):
                for link in range(firsts[copy], firsts[copy + 1]):
                    # Where nothing below is extant, the link shows nothing.
                    if abs(anew - work[k - 1]) > 1e-9 * anew:
                        changes[link, 0] += share[link] * chance[link] * anew / total
                        changes[link, 1] += share[link] * (1 - chance[link]) * rates[place]
