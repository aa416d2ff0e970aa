"""One unrooted stemma for all the samples, with the probability of each of its groups.

Counting groups alone would dissolve every family that one witness wanders in and out of. So the
shape comes from the mean paths between the witnesses, and a branch is drawn if the quartets around
it probably hold. Its support is still the probability of exactly its group.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from stemmagui.comparison.similarity import path_lengths, sign_similarity
from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.maas import mended_by_all
from stemmagui.methods.stemma.rivalry import rivalry
from stemmagui.methods.stemma.sampling import Posterior
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import behind, forks, from_parents, hang, nodes_of
from stemmagui.trees.joining import neighbour_joining
from stemmagui.trees.paths import split_keys, steps_between

_COMPARED = 10, 300  # samples and witnesses, for the stability


@dataclass(frozen=True)
class Consensus:
    stemma: Stemma
    """Every witness is a leaf, and a link stands for one copy or several."""
    copies: Mapping[str, int]
    """How many, for the link above each copy."""
    divisible: Mapping[str, float]
    """The probability that it is more than one."""
    on_path: Mapping[str, float]
    """For each witness, the probability that it is the very copy from which it hangs."""
    loss_rate: float
    stability: float
    samples: int


def consensus(
    posterior: Posterior, characters: Characters, sigla: tuple[str, ...], fragments: Flags, job: Job
) -> Consensus:
    job.step("Summing up")
    n, samples = len(sigla), posterior.samples
    mean = sum(_paths(posterior, job), np.zeros((n, n))) / len(samples)
    tree = from_parents(neighbour_joining(mean, job)[0])
    parents, nodes = hang(tree)[0], nodes_of(tree)
    upward = np.flatnonzero(parents[nodes] == nodes[tree])
    quartets, neighbours = _around(tree, upward, fragments)
    holding, stars, on_path = _local_probabilities(posterior, quartets, neighbours, job)
    rivals = rivalry(characters, quartets, job)
    probable = holding >= np.maximum(stars, constants.DRAWN_GROUP * (1 - holding - stars) / 2)
    # Where every branch ties with a rival, nothing shows that the tradition has groups at all.
    drawn = np.append(np.ones(n, np.bool_), probable & ~rivals.tied[probable].all())

    keys = np.random.default_rng(0).integers(1 << 62, size=n)
    found, own = _lengths_by_split(posterior, keys), split_keys(tree, keys)[upward].tolist()
    support = np.array([len(found[key]) / len(samples) for key in own])
    if fragments.any():
        support = _sparing(support, drawn, posterior, tree, upward, keys * ~fragments)
    least, clear = constants.VAGUE_GROUP
    drawn[n:] &= (support[n:] >= least) | (holding >= clear)
    support[:n] = np.nan
    support[n:] = np.minimum(support[n:], rivals.ceilings)
    usual = np.median(np.concatenate([*found.values()]))
    lengths = np.array([np.median(found[key] or [usual]) for key in own])
    settings = [sample.setting for sample in samples]
    more = posterior.prior.more_copies(lengths, settings)
    copies = 1 + (more > constants.DRAWN_LOST_COPY).sum(axis=1)
    lengths[:n] = np.mean([np.abs(sample.lengths[:n]) for sample in samples], axis=0)

    whole = Stemma.from_parents(
        sigla, parents, np.append(np.round(100 * support, 1), np.nan), np.append(lengths, np.nan)
    )
    stemma = whole.without_branches(whole.copies[node] for node in np.flatnonzero(~drawn))
    homes = (stemma.link_above[siglum].exemplar for siglum in sigla)
    others = np.array([len(stemma.children[home]) + (home in stemma.link_above) for home in homes])
    on_path = mended_by_all(on_path.clip(0, 1 - 1 / len(samples)), characters, others - 2)
    return Consensus(
        stemma,
        dict(zip(whole.copies, copies.tolist(), strict=False)),
        dict(zip(whole.copies, more[:, 0].tolist(), strict=False)),
        dict(zip(sigla, on_path.tolist(), strict=True)),
        float(np.mean([constants.LOSS_RATES[setting.loss_rate] for setting in settings])),
        _stability(stemma, on_path > 0.5, posterior, job),
        len(samples),
    )


def _stability(stemma: Stemma, exemplars: Flags, posterior: Posterior, job: Job) -> float:
    """The mean sign similarity of the last samples to the stemma."""
    samples, most = _COMPARED
    some = slice(None, None, 1 + len(exemplars) // most)
    steps = path_lengths(stemma, stemma.witnesses[some]) - exemplars[some] - exemplars[some, None]
    others = _paths(Posterior(posterior.samples[-samples:], posterior.prior), job)
    return float(np.mean([sign_similarity(one[some, some], steps.clip(0), job) for one in others]))


def _paths(posterior: Posterior, job: Job) -> Iterator[Ints]:
    for sample in posterior.samples:
        job.check()
        yield steps_between(sample.tree, sample.lengths)


def _around(tree: Ints, upward: Ints, fragments: Flags) -> tuple[Ints, Ints]:
    """Random leaves from the four sides of each inner branch, and from the two beside each leaf."""
    n, sides, fork, random = len(fragments), behind(tree), forks(tree), np.random.default_rng(0)
    whole = sides & ~fragments
    sides = np.where(whole.any(axis=1, keepdims=True), whole, sides)

    def picked(*ends: Ints) -> Ints:
        halves = np.concatenate([fork[end, turn] for end in ends for turn in (0, 1)])
        picks = [random.choice(np.flatnonzero(sides[half]), constants.QUARTETS) for half in halves]
        return np.array(picks, np.intp).reshape(2 * len(ends), -1, constants.QUARTETS)

    return picked(upward[n:], tree[upward[n:]]), picked(tree[:n])


def _local_probabilities(
    posterior: Posterior, quartets: Ints, neighbours: Ints, job: Job
) -> tuple[Floats, Floats, Floats]:
    """That each branch's quartets hold; that they are stars; that a witness is between its own."""
    (a, b, c, d), (left, right) = quartets, neighbours
    holding, stars, between = np.zeros(a.shape), np.zeros(a.shape), np.zeros(left.shape)
    own = np.arange(len(left))[:, None]
    for steps in _paths(posterior, job):
        pairs, across = steps[a, b] + steps[c, d], steps[a, c] + steps[b, d]
        holding += pairs < across
        stars += (pairs == across) & (pairs == steps[a, d] + steps[b, c])
        between += steps[left, own] + steps[own, right] == steps[left, right]
    count = len(posterior.samples)
    return holding.mean(axis=1) / count, stars.mean(axis=1) / count, between.mean(axis=1) / count


def _lengths_by_split(posterior: Posterior, keys: Ints) -> defaultdict[int, list[float]]:
    """For each split, its length in every sample in which it holds a copy."""
    found = defaultdict(list)
    for tree, lengths, _ in posterior.samples:
        held = lengths > 0
        splits = zip(split_keys(tree, keys)[held].tolist(), lengths[held].tolist(), strict=True)
        for key, length in dict(splits).items():
            found[key].append(length)
    return found


def _sparing(
    support: Floats, drawn: Flags, posterior: Posterior, tree: Ints, upward: Ints, keys: Ints
) -> Floats:
    """The support of each group whatever becomes of the fragments, whose `keys` are 0.

    Of groups that differ in fragments alone, only the firmest is spared: the others say where a
    fragment belongs.
    """
    everyone = int(np.bitwise_xor.reduce(keys))
    found, cores = _lengths_by_split(posterior, keys), split_keys(tree, keys)[upward].tolist()
    trivial = {0, *keys.tolist()}
    firmest = {
        min(cores[node], cores[node] ^ everyone): node
        for node in np.argsort(support, kind="stable")
        if drawn[node] and trivial.isdisjoint([cores[node], cores[node] ^ everyone])
    }
    spared = support.copy()
    for core, node in firmest.items():
        either = len(found[core]) + len(found[core ^ everyone])
        spared[node] = min(either / len(posterior.samples), 1)
    return spared
