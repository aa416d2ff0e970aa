"""The text in blocks, and what it costs to copy one version of a block into another."""

from dataclasses import dataclass

import numpy as np

from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import Collation
from stemmagui.runtime.job import Job

PLACES = 10  # in a block
LANES = 32  # blocks worked on at once


@dataclass(frozen=True)
class Bundle:
    """LANES blocks with about equally many versions, side by side: each row is version × lane."""

    costs: Ints
    """Of copying from, then into, version x: a row for x itself, one for x + 1, and so round.

    In this order the recurrence runs along whole rows.
    """
    leaves: Ints
    """For each witness, what it costs as a copy of each version."""


def cut(collation: Collation, job: Job) -> list[Bundle]:
    """The blocks that have more than one version."""
    lowered = collation.respelt(str.lower)

    def versions_at(start: int) -> tuple[Ints, Ints]:
        return _versions(lowered.cells[:, start : start + PLACES], lowered.words, job)

    blocks = job.map("Compressing the blocks", versions_at, range(0, collation.places, PLACES))
    blocks = sorted((b for b in blocks if len(b[1]) > 1), key=lambda block: -len(block[1]))
    return [_bundle(blocks[start : start + LANES], job) for start in range(0, len(blocks), LANES)]


def _bundle(blocks: list[tuple[Ints, Ints]], job: Job) -> Bundle:
    witnesses, versions = len(blocks[0][0]), len(blocks[0][1])
    dearest = witnesses * max(int(costs.max()) for _, costs in blocks)
    kind = np.int16 if dearest < 2**15 else np.int32
    square = np.zeros((versions, versions, LANES), kind)
    leaves = np.zeros((witnesses, versions, LANES), kind)
    own = np.arange(versions)
    for lane, (held, costs) in enumerate(blocks):
        job.check()
        padded = np.minimum(own, len(costs) - 1)  # a repeated version changes no minimum
        square[:, :, lane] = costs[np.ix_(padded, padded)]
        leaves[held >= 0, :, lane] = costs[padded].T[held[held >= 0]]
    other = (own[:, None] + own) % versions
    both = np.stack([square[own, other], square[other, own]])
    return Bundle(both.reshape(2, versions, -1), leaves.reshape(witnesses, -1))


def _versions(cells: Ints, words: tuple[str, ...], job: Job) -> tuple[Ints, Ints]:
    """The version that each witness holds, or -1, and the costs by exemplar and copy."""
    texts = [" ".join([words[c] for c in row if c >= 0]).encode() for row in cells.tolist()]
    versions = sorted(set(texts) - {b""})
    costs = np.zeros((len(versions), len(versions)), np.int32)
    for row, exemplar in enumerate(versions):
        job.check()
        sizes = np.array(COMPRESSORS["gzip"].sizes(exemplar, [b"", *versions]))
        costs[row] = sizes[1:] - sizes[0]
    np.fill_diagonal(costs, 0)
    number = {text: at for at, text in enumerate(versions)}
    return np.array([number.get(text, -1) for text in texts]), costs
