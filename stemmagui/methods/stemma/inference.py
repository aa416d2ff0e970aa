"""The steps of the method, in order. docs/method.md explains them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.assembly import Assembly
from stemmagui.methods.stemma.characters import Characters, characters_of
from stemmagui.methods.stemma.consensus import Consensus, consensus
from stemmagui.methods.stemma.contamination import Borrowing, decontaminated
from stemmagui.methods.stemma.diagnosis import retention, warnings
from stemmagui.methods.stemma.maas import fragments_of, maas_test
from stemmagui.methods.stemma.placement import find_scraps, placed
from stemmagui.methods.stemma.root import find_root
from stemmagui.methods.stemma.sampling import changes_on, sample, typical_copy
from stemmagui.methods.task import Inference, Task
from stemmagui.model.arrays import Ints
from stemmagui.model.claims import Claims
from stemmagui.model.collation import Collation
from stemmagui.model.derived import derived
from stemmagui.model.errors import Notice
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import hang, joined, shortest


@dataclass(frozen=True)
class _Unrooted:
    """All that the texts alone decide. It is kept, so that a verdict or a date costs little."""

    every: Characters
    rows: Ints
    """The witnesses that are no scraps. The fields below have only these."""
    characters: Characters
    consensus: Consensus
    typical: float
    borrowings: tuple[Borrowing, ...] = ()


def infer(task: Task) -> Inference:
    found = derived(
        task.collation, _unrooted, task.original, task.seed, job=task.job, preview=task.preview
    )
    if found is None:
        return _star(task)
    inference = _rooted(found, task)
    measures = {"samples": float(found.consensus.samples), **inference.measures}
    if len(found.rows) > 4:  # fewer witnesses leave too little to vary
        measures["stability"] = found.consensus.stability
    return replace(inference, measures=measures)


def finished(tree: Ints, task: Task) -> Inference:
    """Another method's binary tree, with the branches, exemplars and root that it earns.

    It has no support, since its groups had no rivals.
    """
    collation, job = task.collation, task.job
    characters = characters_of(collation, task.original, job)
    if not len(characters.weights):
        return _star(task)
    found = _consensus(tree, characters, collation, task.seed, job, regraft=False)
    links = tuple(replace(link, support=None) for link in found.stemma.descent)
    found = replace(found, stemma=replace(found.stemma, descent=links))
    n = len(collation.witnesses)
    typical = typical_copy(changes_on(tree, characters), n)
    return _rooted(_Unrooted(characters, np.arange(n), characters, found, typical), task)


def _unrooted(
    collation: Collation,
    original: Collation,
    seed: int,
    job: Job,
    preview: Callable[[Stemma], None],
) -> _Unrooted | None:
    characters = every = characters_of(collation, original, job)
    if not len(every.weights):
        return None
    tree = joined(every.states, every.weights, job)
    preview(Stemma.from_parents(collation.witnesses, hang(tree)[0]))

    others = ~find_scraps(collation.coverage, changes_on(tree, every))
    if not others.all() and len((fewer := every.of_leaves(others)).weights):
        characters, tree = fewer, joined(fewer.states, fewer.weights, job)
    else:
        others[:] = True
    rows = np.flatnonzero(others)

    steps = characters.steps * (characters.rarer_count > 1)
    rounds = min(constants.RATCHET[0], constants.RATCHET[1] // len(rows))
    tree = shortest(tree, characters.states, steps, rounds, seed, job)[0]
    tree, pure, borrowings = decontaminated(tree, characters, job)
    found = _consensus(tree, pure.at(pure.rarer_count > 0), collation.select(rows), seed, job)
    typical = typical_copy(changes_on(tree, characters), len(rows))
    return _Unrooted(every, rows, pure, found, typical, tuple(borrowings))


def _consensus(
    tree: Ints, characters: Characters, texts: Collation, seed: int, job: Job, regraft: bool = True
) -> Consensus:
    changes = characters.independence[characters.substantive].sum()
    exemplars = maas_test(characters, texts.coverage, typical_copy(changes, len(texts.witnesses)))
    posterior = sample(tree, characters, exemplars, seed, job, regraft)
    return consensus(posterior, characters, texts.witnesses, fragments_of(texts.coverage), job)


def _rooted(found: _Unrooted, task: Task) -> Inference:
    mixed = [one.group for one in found.borrowings if one.suspicion.firm]
    root = find_root(found.consensus, found.characters, mixed, task.select(found.rows))
    assembly = Assembly(found.consensus, root, found.characters, task.collation.witnesses)
    stemma, mixtures = assembly.contaminated(found.borrowings)
    index = retention(stemma, found.characters)
    stemma, placements = placed(stemma, found.every, task.collation, found.typical, task.job)
    return Inference(
        stemma,
        {} if index is None else {"retention": 100 * index},
        tuple(warnings(found.characters, index)),
        placements,
        claims=Claims(assembly.rooting(), assembly.descripti(), mixtures),
    )


def _star(task: Task) -> Inference:
    n = len(task.collation.witnesses)
    text = "The witnesses agree wherever they can be compared, so nothing groups them."
    star = Stemma.from_parents(task.collation.witnesses, [n] * n + [-1])
    return Inference(star, notices=(Notice(text, "warning"),))
