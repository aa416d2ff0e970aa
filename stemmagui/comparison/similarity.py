"""Average sign similarity (Roos and Heikkilä 2009): how alike two stemmata are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stemmagui.model.arrays import Ints
from stemmagui.model.errors import NoAnswerError
from stemmagui.model.sigla import listed
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job

_APART = 1 << 20  # longer than any path


@dataclass(frozen=True)
class Score:
    """Percentages, over the witnesses that both stemmata hold."""

    similarity: float
    star: float
    """What a stemma that groups nothing would score."""
    witnesses: tuple[str, ...]


def score(estimate: Stemma, reference: Stemma, job: Job | None = None) -> Score:
    """Compare two stemmata as they stand: every copy counts, and direction does not."""
    held = set(reference.witnesses)
    shared = tuple(siglum for siglum in estimate.witnesses if siglum in held)
    if len(shared) < 3:
        raise NoAnswerError(
            f"A score needs three witnesses that both stemmata hold; these share {len(shared)}. "
            f"Only in the estimate: {listed(set(estimate.witnesses) - held) or 'none'}. "
            f"Only in the reference: {listed(held.difference(shared)) or 'none'}."
        )
    truth = path_lengths(reference, shared)
    return Score(
        sign_similarity(path_lengths(estimate, shared), truth, job),
        sign_similarity(np.ones_like(truth), truth, job),
        shared,
    )


def path_lengths(stemma: Stemma, witnesses: Sequence[str]) -> Ints:
    """Links on the shortest path between witnesses, through descent and contamination alike."""
    position = {name: i for i, name in enumerate(stemma.top_down)}
    ends = (end for link in stemma.contamination for end in (link.exemplar, link.copy))
    column = {name: i for i, name in enumerate(dict.fromkeys([*witnesses, *ends]))}
    targets = np.array([position[name] for name in column])
    # Depth first, a copy's descendants follow it in one run, which ends at its `last`.
    last, depth = list(range(len(position))), [0] * len(position)
    above = [position[up.exemplar] if (up := stemma.link_above.get(n)) else -1 for n in position]
    for node in reversed(range(len(above))):
        if above[node] >= 0:
            last[above[node]] = max(last[above[node]], last[node])
    for node, parent in enumerate(above):
        depth[node] = depth[parent] + 1 if parent >= 0 else 0
    steps = np.empty((len(position), len(targets)), np.int32)
    for node, parent in enumerate(above):
        below = (node <= targets) & (targets <= last[node])
        if parent < 0:
            steps[node] = np.where(below, np.take(depth, targets), _APART)
        else:
            steps[node] = steps[parent] + np.where(below, -1, 1)
    steps = steps[targets]
    for link in stemma.contamination:
        across = steps[column[link.exemplar], :, None] + steps[column[link.copy]] + 1
        steps = np.minimum(steps, np.minimum(across, across.T))
    lengths: Ints = steps[: len(witnesses), : len(witnesses)]
    if apart := [s for s, length in zip(witnesses, lengths[0], strict=True) if length >= _APART]:
        raise NoAnswerError(
            f"The stemma is in pieces: nothing joins {witnesses[0]} to {listed(apart)}."
        )
    return lengths


def sign_similarity(first: Ints, second: Ints, job: Job | None = None) -> float:
    """The score of two matrices of path lengths."""
    n, base = len(first), int(second.max()) + 1
    disagreement = 0
    for a, pairs in enumerate(first.astype(np.int64) * base + second):
        if job:
            job.check()
        # Witnesses that are equally far from `a` in both stemmata count as one, with a weight.
        kinds, weights = np.unique(np.delete(pairs, a), return_counts=True)
        x, y = np.divmod(kinds, base)
        differ = np.abs(np.sign(x[:, None] - x) - np.sign(y[:, None] - y))
        disagreement += int(weights @ differ @ weights)
    return 100 * (1 - disagreement / (2 * n * (n - 1) * (n - 2)))
