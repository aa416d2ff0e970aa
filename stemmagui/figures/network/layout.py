"""The equal-angle layout of circular splits (Dress and Huson 2004), which is planar.

Each witness has a slice of the circle, and each split's edges point to the middle of its arc.
"""

from dataclasses import dataclass

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.runtime.job import Job
from stemmagui.splits.network import Network

_EQUAL_SHARE = 0.65
"""Of the circle. The rest goes to witnesses far from their neighbours, to open their boxes."""


@dataclass(frozen=True, eq=False)
class Layout:
    """Rows of (x, y), in points."""

    tips: Floats
    """Where each witness is."""
    outwards: Floats
    """For each witness a direction in which it meets neither an edge nor another's such ray."""
    outline: Floats
    steps: Floats
    """Each split's edge, as a vector."""
    tails: Floats
    """Where the edges begin: split by split, and for each from one shore to the other."""
    owners: Ints
    """The split of each edge."""
    unit: float
    """The length of a distance of 1."""

    def edges(self, split: int) -> Floats:
        """The tails of one split's edges."""
        first, last = self.owners.searchsorted([split, split + 1])
        return self.tails[first:last]

    def band(self, split: int) -> Floats:
        """The closed polygon around a split's edges. All bands together draw the network."""
        tails = self.edges(split)
        return np.concatenate([tails, tails[::-1] + self.steps[split], tails[:1]])

    def split_near(self, x: float, y: float, reach: float) -> int | None:
        """That of the nearest edge."""
        if not len(self.owners):
            return None
        steps, offsets = self.steps[self.owners], (x, y) - self.tails
        along = ((offsets * steps).sum(axis=1) / (steps**2).sum(axis=1)).clip(0, 1)
        gaps = np.hypot(*(offsets - along[:, None] * steps).T)
        return int(self.owners[gaps.argmin()]) if gaps.min() <= reach else None


def equal_angle(network: Network, shown: Flags, size: float, job: Job) -> Layout:
    """The `shown` splits, turned so that they lie level and scaled to be `size` across."""
    bounds = _slices(network)
    angles = (bounds[network.starts] + bounds[network.stops]) / 2
    steps = network.weights * np.exp(1j * angles)
    tips, outline, tails, owners = _swept(network, shown, steps, job)
    spread = ((tips - tips.mean()) ** 2).sum()
    turn = np.exp(-0.5j * np.angle(spread))
    unit = size / (max(np.ptp((outline * turn).real), np.ptp((outline * turn).imag)) or 1)

    def plane(points: Floats, scale: float = unit) -> Floats:
        turned = points * turn * scale
        return np.column_stack([turned.real, turned.imag])

    outwards = plane(np.exp(0.5j * (bounds[:-1] + bounds[1:])), 1)
    by_split = np.argsort(owners, stable=True)
    return Layout(
        plane(tips),
        outwards,
        plane(outline),
        plane(steps),
        plane(tails[by_split]),
        owners[by_split],
        float(unit),
    )


def _slices(network: Network) -> Floats:
    """The angle at which each witness's slice begins, and the last one ends."""
    n = len(network.witnesses)
    ends = np.concatenate([network.starts, network.stops % n])
    gaps = np.bincount(ends, np.tile(network.weights, 2), n)
    apart = gaps + np.roll(gaps, -1)
    shares = _EQUAL_SHARE / n + (1 - _EQUAL_SHARE) * apart / (apart.sum() or 1)
    return np.append(0, 2 * np.pi * shares.cumsum() / shares.sum())


def _swept(
    network: Network, shown: Flags, steps: Floats, job: Job
) -> tuple[Floats, Floats, Floats, Ints]:
    """Carries the path from the first witness round to each of the others. Points are complex.

    A split that ends must first pass those behind it on the path, and each passing makes a box.
    """
    starts, stops, n = network.starts, network.stops, len(network.witnesses)
    splits = np.flatnonzero(shown)
    splits = splits[np.lexsort((-stops[splits], starts[splits]))]
    firsts = starts[splits].searchsorted(np.arange(n + 2))
    path, here = splits[:0], 0j
    tips, outline, tails, owners = [], [here], [steps[:0]], [path]
    for position in range(n + 1):
        job.check()
        for at in np.flatnonzero(stops[path] == position)[::-1]:
            split, behind = path[at], path[at + 1 :]
            corners = steps[path[:at]].sum() + np.append(0, steps[behind].cumsum())
            tails += corners[1:], corners[:-1]
            owners += np.full(len(behind), split), behind
            path = np.delete(path, at)
            outline.append(here := corners[-1])
        opening = splits[firsts[position] : firsts[position + 1]]
        corners = here + np.append(0, steps[opening].cumsum())
        tails.append(corners[:-1])
        owners.append(opening)
        outline += corners[1:].tolist()
        path = np.append(path, opening)
        tips.append(here := corners[-1])
    return np.array(tips[:n]), np.array(outline), np.concatenate(tails), np.concatenate(owners)
