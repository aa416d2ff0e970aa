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
class Blocks:
    """Blocks with about equally many versions lie side by side in bundles of LANES.

    A bundle whose fullest block has k versions takes k × LANES numbers of a message, and k times
    as many of `costs`.
    """

    versions: Ints
    """The k of each bundle."""
    costs: Ints
    """Of copying from, then into, version x: first with x itself, next with x + 1, and so round.

    In this order the recurrence runs along whole rows.
    """
    leaves: Ints
    """For each witness, what it costs as a copy of each version."""


def cut(collation: Collation, job: Job) -> Blocks:
    lowered, witnesses = collation.respelt(str.lower), len(collation.witnesses)

    def versions_at(start: int) -> tuple[Ints, Ints]:
        return _versions(lowered.cells[:, start : start + PLACES], lowered.words, job)

    blocks = job.map("Compressing the blocks", versions_at, range(0, collation.places, PLACES))
    blocks = sorted((b for b in blocks if len(b[1]) > 1), key=lambda block: -len(block[1]))
    dearest = witnesses * max((int(costs.max()) for _, costs in blocks), default=0)
    kind = np.int16 if dearest < 2**15 else np.int32
    tables, leaves = [np.zeros((2, 0), kind)], [np.zeros((witnesses, 0), kind)]
    for start in range(0, len(blocks), LANES):
        job.check()
        table, leaf = _bundle(blocks[start : start + LANES], witnesses)
        tables.append(table.reshape(2, -1).astype(kind))
        leaves.append(leaf.reshape(witnesses, -1).astype(kind))
    versions = np.array([len(costs) for _, costs in blocks[::LANES]], np.int64)
    return Blocks(versions, np.ascontiguousarray(np.hstack(tables)), np.hstack(leaves))


def _bundle(blocks: list[tuple[Ints, Ints]], witnesses: int) -> tuple[Ints, Ints]:
    own = np.arange(len(blocks[0][1]))
    other = (own[:, None] + own) % len(own)
    square = np.zeros((len(own), len(own), LANES), np.int32)
    leaves = np.zeros((witnesses, len(own), LANES), np.int32)
    for lane, (held, costs) in enumerate(blocks):
        padded = np.minimum(own, len(costs) - 1)  # a repeated version changes no minimum
        square[:, :, lane] = costs[np.ix_(padded, padded)]
        leaves[held >= 0, :, lane] = costs[padded].T[held[held >= 0]]
    return np.stack([square[own, other], square[other, own]]), leaves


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
