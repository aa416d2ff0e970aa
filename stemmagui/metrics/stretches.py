"""Compares every two witnesses stretch by stretch, so that no text outgrows a measure."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import Collation
from stemmagui.runtime.job import Job

Measure = Callable[[str, list[str]], ArrayLike]
"""Compares one text with several others, giving a row of numbers for each of them."""

_BATCH = 100_000  # characters measured between two looks at Cancel


def cell_sizes(collation: Collation, size: Callable[[str], int] = len) -> Ints:
    """The room that each cell takes in its witness's text, its space included."""
    sizes = np.array([*map(size, collation.words), -1, -1, -1], np.int32) + 1
    return sizes[collation.cells]


def cut(sizes: Ints, longest: int) -> list[range]:
    """Even stretches of places, in which no witness has much more than `longest` of text."""
    room = np.cumsum(sizes.max(axis=0, initial=0))
    if not len(room) or room[-1] <= longest:
        return [range(len(room))]
    ends = np.linspace(0, room[-1], -(-int(room[-1]) // longest) + 1)[1:]
    bounds = np.unique([0, *np.searchsorted(room, ends, side="right")])
    return [range(start, stop) for start, stop in pairwise(bounds.tolist())]


def overlap(collation: Collation) -> Ints:
    """The number of places that each two witnesses both attest."""
    # Bits, since a matrix product would leave BLAS's threads spinning beside the compressors.
    bits = np.packbits(np.pad(collation.attested, ((0, 0), (0, -collation.places % 64))), axis=1)
    words = np.ascontiguousarray(bits).view(np.uint64)
    counts = [np.bitwise_count(words & row).sum(axis=1) for row in words]
    return np.array(counts, np.int32).reshape(len(words), len(words))


def summed(
    collation: Collation,
    stretches: Sequence[range],
    measure: Measure,
    width: int,
    job: Job,
    *,
    shared_only: bool,
    ordered: bool = False,
) -> Floats:
    """The `width` numbers of `measure`, summed over the stretches: witness × witness × width.

    With `shared_only`, a pair's texts hold only the places that both attest. An `ordered`
    measure is taken both ways round. The diagonal is zero.
    """
    n = len(collation.witnesses)
    texts = job.map("Comparing the witnesses", lambda w: collation.text(w) + " ", range(n))
    offsets = np.zeros((n, collation.places + 1), np.int32)
    np.cumsum(cell_sizes(collation), axis=1, out=offsets[:, 1:])
    extant = collation.attested if shared_only else np.ones_like(collation.attested)
    job.check()
    alike = [_by_damage(extant[:, stretch.start : stretch.stop]) for stretch in stretches]

    def excerpt(witness: int, bounds: Ints) -> str:
        at, text = offsets[witness, bounds].tolist(), texts[witness]
        return "".join([text[a:b] for a, b in zip(at[::2], at[1::2], strict=True)])[:-1]

    def compare(first: int) -> Floats:
        sums = np.zeros((n, width))
        for stretch, groups in zip(stretches, alike, strict=True):
            own = extant[first, stretch.start : stretch.stop]
            # Witnesses that leave the same places to compare are measured in one go.
            batches: dict[bytes, list[int]] = {}
            for pattern, members in groups:
                others = [w for w in members if w > first or (ordered and w != first)]
                if others:
                    batches.setdefault((own & pattern).tobytes(), []).extend(others)
            for shared, others in batches.items():
                edges = np.frombuffer(b"\0" + shared + b"\0", np.bool_)
                bounds = np.flatnonzero(edges[1:] != edges[:-1]) + stretch.start
                if not len(bounds):
                    continue
                text = excerpt(first, bounds)
                step = 1 + _BATCH // (len(text) + 1)
                for start in range(0, len(others), step):
                    job.check()
                    batch = others[start : start + step]
                    sums[batch] += np.asarray(measure(text, [excerpt(w, bounds) for w in batch]))
        return sums

    sums = np.array(job.map("Comparing the witnesses", compare, range(n))).reshape(n, n, width)
    return sums if ordered else sums + sums.transpose(1, 0, 2)


def _by_damage(extant: Flags) -> list[tuple[Flags, list[int]]]:
    """The witnesses, grouped by which places they have."""
    groups: dict[bytes, list[int]] = {}
    for witness, row in enumerate(extant):
        groups.setdefault(row.tobytes(), []).append(witness)
    return [(extant[members[0]], members) for members in groups.values()]
