"""Tests labels against the segments in their way."""

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.jit import kernel, kernel_with


@kernel
def settle(
    waiting: Ints,
    middles: Floats,
    axes: Floats,
    halves: Floats,
    sides: Floats,
    walls: Floats,
    blockers: Ints,
) -> Ints:
    """Makes walls of the boxes that are clear, cuts their rays short, and gives the others."""
    n, blocked = len(middles), np.zeros(len(waiting), np.bool_)
    for turn, w in enumerate(waiting):
        # The last blocker is nearly always the next too.
        for step in range(len(walls)):
            wall = (blockers[w] + step) % len(walls)
            if wall != w and _meets(walls, wall, middles, axes, halves, w):
                blocked[turn], blockers[w] = True, wall
                break
        if not blocked[turn]:
            walls[w, 2], walls[w, 3] = middles[w, 0], middles[w, 1]
            for side in range(4):
                for part in range(4):
                    walls[n + 4 * w + side, part] = sides[w, side, part] + middles[w, part % 2]
    return waiting[blocked]


@kernel_with(inline="always")
def _meets(walls: Floats, wall: int, middles: Floats, axes: Floats, halves: Floats, w: int) -> bool:
    """Whether a segment touches a box: whether neither the box's axes nor its own part them."""
    cos, sin, width, height = axes[w, 0], axes[w, 1], halves[w, 0], halves[w, 1]
    x, y = walls[wall, 0] - middles[w, 0], walls[wall, 1] - middles[w, 1]
    u, v = walls[wall, 2] - middles[w, 0], walls[wall, 3] - middles[w, 1]
    x, y, u, v = x * cos + y * sin, y * cos - x * sin, u * cos + v * sin, v * cos - u * sin
    if min(x, u) > width or max(x, u) < -width or min(y, v) > height or max(y, v) < -height:
        return False
    return bool(abs(x * v - y * u) <= width * abs(v - y) + height * abs(u - x))
