"""How far the stemma can be trusted: support for its groups, and other homes for fragments."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from stemmagui.methods.fitch import climb, pack
from stemmagui.methods.similarity import path_lengths, sign_similarity
from stemmagui.methods.stemma.drawing import Drawing
from stemmagui.methods.stemma.grafting import grafts
from stemmagui.methods.stemma.likelihood import Fit
from stemmagui.methods.stemma.search import in_steps
from stemmagui.methods.trees import REACH, nodes_of
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job

_FEWEST, _MOST = 20, 100  # resamplings
_CELLS = 5_000_000  # of all the resamplings together, within those bounds
_WORTH_NAMING = 2  # per cent


def resampled(fit: Fit, finish: Callable[[Fit], Stemma], seed: int, job: Job) -> list[Stemma]:
    """The stemmata of characters drawn with replacement, each searched from the best tree."""
    characters, costs = fit.characters, in_steps(fit.costs(), fit.characters)
    count = len(characters.weights)

    def repeat(number: int) -> Stemma:
        draws = np.random.default_rng([seed, number]).integers(count, size=count)
        times, tree, part = np.bincount(draws, minlength=count), fit.tree.copy(), job.part()
        climb(tree, pack(characters.states, costs * times), part, REACH)
        sample = Fit(tree, characters.repeated(times), fit.rates, part)
        return finish(sample.start_from(fit).improve(4))

    rounds = int(np.clip(_CELLS // characters.states.size, _FEWEST, _MOST)) // 10 * 10
    return job.map("Resampling the readings", repeat, range(rounds))


def with_support(stemma: Stemma, samples: list[Stemma]) -> Stemma:
    """Each link that parts two or more witnesses from two or more has its share of the samples."""
    found = Counter(split for sample in samples for split in sample.splits())
    everyone = frozenset(stemma.witnesses)

    def support(group: frozenset[str]) -> float | None:
        if not 2 <= len(group) <= len(everyone) - 2:
            return None
        return 100 * (found[group] + found[everyone - group]) / len(samples)

    links = (replace(link, support=support(stemma.groups[link.copy])) for link in stemma.descent)
    return replace(stemma, descent=tuple(links))


def stability(stemma: Stemma, samples: list[Stemma], job: Job) -> float:
    """The mean sign similarity of the samples to the stemma."""
    own = path_lengths(stemma, stemma.witnesses)

    def similarity(sample: Stemma) -> float:
        job.check()
        return sign_similarity(path_lengths(sample, stemma.witnesses), own)

    return float(np.mean([similarity(sample) for sample in samples[:_FEWEST]]))


def placements(drawing: Drawing) -> dict[str, dict[str, float]]:
    """For each fragment, the copies nearest to where it could hang, by their likelihood."""
    fit, names = drawing.fit, drawing.names
    nodes, found = nodes_of(fit.tree), {}
    options = grafts(fit, fit.tree[drawing.fragments].tolist(), REACH)
    for fragment, option in zip(drawing.fragments, options, strict=True):
        best = {drawing.stemma.link_above[names[fragment]].exemplar: max(option.gains[0].max(), 0)}
        for (_, ahead, _, depth), gains in zip(option.walk, option.gains, strict=True):
            for end, gain in (ahead, gains[:2].max()), (fit.tree[ahead], gains[-1]):
                name = names[nodes[end]]
                if depth and name and name != names[fit.parents[fragment]]:
                    best[name] = max(gain, best.get(name, -np.inf))
        chances = np.exp(np.array([*best.values()]) - max(best.values()))
        ranked = sorted(zip(best, 100 * chances / chances.sum(), strict=True), key=lambda p: -p[1])
        least = min(_WORTH_NAMING, ranked[0][1])
        found[names[fragment]] = {name: float(share) for name, share in ranked if share >= least}
    return found
