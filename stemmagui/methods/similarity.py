"""Average sign similarity (Roos and Heikkilä 2009): how alike two stemmata are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stemmagui.model.arrays import Ints
from stemmagui.model.errors import NoAnswerError
from stemmagui.model.sigla import listed
from stemmagui.model.stemma import Stemma


@dataclass(frozen=True)
class Score:
    """Percentages, over the witnesses that both stemmata hold."""

    similarity: float
    star: float
    """What a stemma that groups nothing would score."""
    witnesses: tuple[str, ...]


def score(estimate: Stemma, reference: Stemma) -> Score:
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
        sign_similarity(path_lengths(estimate, shared), truth),
        sign_similarity(np.ones_like(truth), truth),
        shared,
    )


def path_lengths(stemma: Stemma, witnesses: Sequence[str]) -> Ints:
    """Links on the shortest path between witnesses, through descent and contamination alike."""
    neighbours: dict[str, list[str]] = {name: [] for name in stemma.copies}
    for link in stemma.links:
        neighbours[link.exemplar].append(link.copy)
        neighbours[link.copy].append(link.exemplar)
    lengths = np.empty((len(witnesses), len(witnesses)), np.int64)
    for row, start in enumerate(witnesses):
        steps, queue = {start: 0}, [start]
        for name in queue:
            for other in neighbours[name]:
                if other not in steps:
                    steps[other] = steps[name] + 1
                    queue.append(other)
        if apart := [siglum for siglum in witnesses if siglum not in steps]:
            raise NoAnswerError(
                f"The stemma is in pieces: nothing joins {start} to {listed(apart)}."
            )
        lengths[row] = [steps[siglum] for siglum in witnesses]
    return lengths


def sign_similarity(first: Ints, second: Ints) -> float:
    """The score of two matrices of path lengths."""
    n, base = len(first), int(second.max()) + 1
    disagreement = 0
    for a, pairs in enumerate(first.astype(np.int64) * base + second):
        # Witnesses that are equally far from `a` in both stemmata count as one, with a weight.
        kinds, weights = np.unique(np.delete(pairs, a), return_counts=True)
        x, y = np.divmod(kinds, base)
        differ = np.abs(np.sign(x[:, None] - x) - np.sign(y[:, None] - y))
        disagreement += int(weights @ differ @ weights)
    return 100 * (1 - disagreement / (2 * n * (n - 1) * (n - 2)))
