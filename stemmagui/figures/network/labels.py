"""Places each siglum on its witness's outward ray, as near as it can stand without touching.

Rays neither meet nor enter the network, and they part ever further. So a label that slides
outwards always finds room, and its leader crosses nothing.
"""

from dataclasses import dataclass

import numpy as np

from stemmagui.figures.network.layout import Layout
from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.job import Job

_NEAREST, _STEP = 3.0, 1.5
_FAR = 1e6
_CLEARANCE = 0.6


@dataclass(frozen=True, eq=False)
class Labels:
    """Boxes, one for each witness."""

    feet: Floats
    """Where the leader ends."""
    middles: Floats
    axes: Floats
    """The direction of the writing."""
    halves: Floats
    """Half the width and half the height."""

    def corners(self) -> Floats:
        """Witnesses × 4 × 2."""
        along = self.axes * self.halves[:, :1]
        across = self.axes[:, ::-1] * (-1, 1) * self.halves[:, 1:]
        signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
        return np.stack([self.middles + a * along + b * across for a, b in signs], axis=1)

    def at(self, x: float, y: float) -> int | None:
        offsets = (x, y) - self.middles
        local = [(offsets * axes).sum(axis=1) for axes in (self.axes, self.axes[:, ::-1] * (-1, 1))]
        inside = np.flatnonzero((np.abs(local) <= self.halves.T).all(axis=0))
        return int(inside[0]) if len(inside) else None


def placed(layout: Layout, widths: Floats, height: float, level: bool, job: Job) -> Labels:
    """Labels that are not `level` are written along their rays, which takes far less room."""
    from stemmagui.figures.network.settling import settle  # numba would slow the window's start

    n, tips, rays = len(widths), layout.tips, layout.outwards
    axes = np.tile([1.0, 0.0], (n, 1)) if level else np.where(rays[:, :1] < 0, -rays, rays)
    halves = np.column_stack([widths, np.full(n, height)]) / 2
    # From the point where the ray enters the box to its middle.
    depths = (halves / np.maximum(np.abs(rays), 1e-9)).min(axis=1) if level else halves[:, 0]
    boxes = Labels(np.zeros((n, 2)), np.zeros((n, 2)), axes, halves)
    # Obstacles, as segments: the rays, the boxes' sides (out of the way so far) and the outline.
    walls = np.concatenate(
        [
            np.hstack([tips, tips + _FAR * rays]),
            np.full((4 * n, 4), -_FAR),
            np.hstack([layout.outline[:-1], layout.outline[1:]]),
        ]
    )
    sides = np.concatenate([boxes.corners(), np.roll(boxes.corners(), -1, axis=1)], axis=2)
    waiting: Ints = np.arange(n)
    blockers = np.zeros(n, np.int64)
    offsets, offset = np.zeros(n), _NEAREST
    while len(waiting):
        job.check()
        offsets[waiting] = offset
        middles = tips + rays * (offsets + depths)[:, None]
        waiting = settle(waiting, middles, axes, halves + _CLEARANCE, sides, walls, blockers)
        offset += max(_STEP, offset / 200)
    return Labels(tips + rays * offsets[:, None], middles, axes, halves)
