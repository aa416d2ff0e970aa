"""How far the stemma can be trusted: support, objections, and other homes for fragments."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from stemmagui.comparison.similarity import path_lengths, sign_similarity
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.drawing import Drawing
from stemmagui.methods.stemma.events import Kind
from stemmagui.methods.stemma.grafting import grafts
from stemmagui.methods.stemma.likelihood import Fit
from stemmagui.methods.stemma.search import in_steps
from stemmagui.model.collation import Collation
from stemmagui.model.errors import Notice
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import REACH, nodes_of
from stemmagui.trees.fitch import climb, pack

_FEWEST, _MOST = 20, 100  # resamplings
_CELLS = 5_000_000  # of all the resamplings together, within those bounds
_REJECTED = 25  # per cent of support, below which a group is not drawn
_WORTH_NAMING = 2  # per cent
_MOST_OBJECTIONS = 8
_WORTH_CHECKING = 3  # readings of an exemplar's own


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


def with_support(stemma: Stemma, samples: list[Stemma], fragments: Collection[str]) -> Stemma:
    """With each group's share of the samples, and without the groups that most of them reject."""
    everyone = frozenset(stemma.witnesses)
    found = _recurrences(stemma, samples, everyone.difference(fragments))

    def support(group: frozenset[str]) -> float | None:
        if not 2 <= len(group) <= len(everyone) - 2:
            return None
        return 100 * (found[group] + found[everyone - group]) / len(samples)

    links = (replace(link, support=support(stemma.groups[link.copy])) for link in stemma.descent)
    stemma = replace(stemma, descent=tuple(links)).centred()
    contaminated = {link.copy for link in stemma.contamination}
    return stemma.without_branches(
        link.copy
        for link in stemma.descent
        if link.support is not None and link.support < _REJECTED and link.copy not in contaminated
    )


def _recurrences(
    stemma: Stemma, samples: list[Stemma], whole: frozenset[str]
) -> Counter[frozenset[str]]:
    """How many samples have each split, whatever becomes of the witnesses that are not `whole`.

    A wandering fragment would discredit every group that it passes through. Of splits that differ
    in fragments alone, only the firmest is spared: the others say where a fragment belongs.
    """
    found = Counter(split for sample in samples for split in sample.splits())
    if len(whole) < len(stemma.witnesses):
        cores = Counter(core for sample in samples for core in sample.splits(whole))
        firmest = {
            whole - split if min(whole) in split else whole & split: split
            for split in sorted(stemma.splits(), key=found.__getitem__)
        }
        found |= Counter({split: cores[core] for core, split in firmest.items()})
    return found


def stability(stemma: Stemma, samples: list[Stemma], job: Job) -> float:
    """The mean sign similarity of the samples to the stemma."""
    own = path_lengths(stemma, stemma.witnesses)
    others = (path_lengths(sample, stemma.witnesses) for sample in samples[:_FEWEST])
    return float(np.mean([sign_similarity(other, own, job) for other in others]))


def placements(drawing: Drawing, stemma: Stemma) -> dict[str, dict[str, float]]:
    """For each fragment, the copies of `stemma` nearest to where it could hang, by likelihood."""
    fit, names, heirs = drawing.fit, drawing.names, _heirs(drawing.stemma, stemma)
    nodes, found = nodes_of(fit.tree), {}
    options = grafts(fit, fit.tree[drawing.fragments].tolist(), REACH)
    for fragment, option in zip(drawing.fragments, options, strict=True):
        best = {stemma.link_above[names[fragment]].exemplar: max(option.gains[0].max(), 0)}
        for (_, ahead, _, depth), gains in zip(option.walk, option.gains, strict=True):
            for end, gain in (ahead, gains[:-1].max()), (fit.tree[ahead], gains[-1]):
                name = names[nodes[end]]
                if depth and name in heirs and name != names[fit.parents[fragment]]:
                    best[heirs[name]] = max(gain, best.get(heirs[name], -np.inf))
        found[names[fragment]] = worth_naming(best)
    return found


def worth_naming(logs: dict[str, float]) -> dict[str, float]:
    """From the log likelihoods of a fragment's places to the percentages of the likelier."""
    chances = np.exp(np.array([*logs.values()]) - max(logs.values()))
    ranked = sorted(zip(logs, 100 * chances / chances.sum(), strict=True), key=lambda p: -p[1])
    least = min(_WORTH_NAMING, ranked[0][1])
    return {name: float(share) for name, share in ranked if share >= least}


def objections(stemma: Stemma, characters: Characters, collation: Collation) -> tuple[Notice, ...]:
    """The readings of its own that speak against each witness which is drawn as an exemplar."""
    single = characters.at((characters.kinds != Kind.SPELLING) & ~characters.telling)
    found = []
    for row, siglum in enumerate(collation.witnesses):
        if len(stemma.children[siglum]) + (siglum in stemma.link_above) > 1:
            sharing = (single.states == single.states[:, [row]]).sum(axis=1)
            own = np.unique(single.places[(single.states[:, row] >= 0) & (sharing == 1)]).tolist()
            if len(own) >= _WORTH_CHECKING:
                loci = ", ".join(dict.fromkeys(map(collation.locus, own[:_WORTH_CHECKING])))
                found.append((-len(own), f"{siglum} at {len(own):,} places, such as {loci}"))
    worst = [text for _, text in sorted(found)[:_MOST_OBJECTIONS]]
    rest = [f"and {len(found) - len(worst)} more"] * (len(found) > len(worst))
    text = (
        "These are drawn as exemplars although they have readings of their own, which their copies "
        f"would have had to mend: {'; '.join(worst + rest)}."
    )
    return (Notice(text),) if found else ()


def _heirs(before: Stemma, after: Stemma) -> dict[str, str]:
    """For each copy, itself or, if it was dissolved, the exemplar that took its children."""
    before, kept, heirs = before.centred(), set(after.copies), dict[str, str]()
    for name in before.top_down:
        heirs[name] = name if name in kept else heirs[before.link_above[name].exemplar]
    return heirs
