"""Sankoff's recurrence on every block at once, and what it would cost to move a branch.

The tree is a table of half-branches, as in `fitch`. Its last leaf stands for no witness: the
node beside it is the root, so that moving the root is a move like any other. A half-branch's
message gives the least cost of all that lies behind it, for each version at the far end.
"""

import numpy as np

from stemmagui.methods.rhm.blocks import LANES, Blocks
from stemmagui.methods.trees import leaves_of
from stemmagui.model.arrays import Ints
from stemmagui.runtime.jit import kernel_with
from stemmagui.runtime.job import Job

_WORK_PER_CALL = 200_000_000  # additions

Step = tuple[int, int, int, int]
"""Join the second and third messages (if any) into the first; then meet it with the fourth."""


class Tree:
    """Works out messages when they are needed, and keeps them until a move outdates them."""

    def __init__(self, halves: Ints, blocks: Blocks, job: Job) -> None:
        self._leaves = n = leaves_of(halves)
        self.joints = range(n, len(halves))
        self._blocks, self._job = blocks, job
        self._others = [(-1, -1)] * n + [
            (first + (side + 1) % 3, first + (side + 2) % 3)
            for first in range(n, len(halves), 3)
            for side in range(3)
        ]
        rows = len(halves) + n + 1  # one for each depth of a walk too
        self._messages = np.zeros((rows, blocks.leaves.shape[1]), blocks.leaves.dtype)
        self._messages[: n - 1] = blocks.leaves
        self._rooted = (np.arange(rows) == n - 1).astype(np.int64)
        self.become(halves.tolist())

    def become(self, halves: list[int]) -> None:
        self.halves = list(halves)
        self._known = [half < self._leaves for half in range(len(halves))]

    def grafts(self, joint: int, reach: int) -> tuple[list[int], Ints]:
        """The places for the part that `joint` faces, its own first, and the cost with each."""
        halves, others, spare = self.halves, self._others, len(self.halves)
        moved, (left, right) = halves[joint], (halves[side] for side in others[joint])
        steps: list[Step] = []
        for half in (moved, left, right):
            self._require(half, steps)
        walk, targets = [(left, -1, -1, right)], [left]
        waiting = [(left, right, -1, 0), (right, left, -1, 0)]
        while waiting:
            ahead, behind, aside, depth = waiting.pop()
            if depth:
                walk.append((spare + depth, behind, aside, ahead))
                targets.append(ahead)
                behind = spare + depth
            if ahead >= self._leaves and depth < reach:
                one, other = halves[others[ahead][0]], halves[others[ahead][1]]
                waiting += [(one, behind, other, depth + 1), (other, behind, one, depth + 1)]
        return targets, self._run(steps + walk, moved)[len(steps) :]

    def move(self, joint: int, target: int) -> None:
        halves, (first, second) = self.halves, self._others[joint]
        links = ((halves[first], halves[second]), (first, halves[target]), (second, target))
        for one, other in links:
            halves[one], halves[other] = other, one
        entered = [half for link in links for half in link]
        while entered:
            for half in self._others[entered.pop()]:
                if half >= 0 and self._known[half]:
                    self._known[half] = False
                    entered.append(halves[half])

    def _require(self, half: int, steps: list[Step]) -> None:
        """Plan this message and, before it, all the unknown ones behind it."""
        missing, planned = [half], []
        while missing:
            if not self._known[half := missing.pop()]:
                self._known[half] = True
                one, other = (self.halves[side] for side in self._others[half])
                planned.append((half, one, other, -1))
                missing += (one, other)
        steps += planned[::-1]

    def _run(self, steps: list[Step], moved: int) -> Ints:
        plan, costs = np.array(steps, np.int64), np.zeros(len(steps), np.int64)
        state, blocks = (self._messages, self._rooted), self._blocks
        batch = 1 + _WORK_PER_CALL // (blocks.costs.shape[1] + 1)
        work = np.empty(2 * LANES * blocks.versions.max(initial=0), blocks.costs.dtype)
        for start in range(0, len(plan), batch):
            self._job.check()
            part = slice(start, start + batch)
            _follow(plan[part], moved, *state, blocks.versions, blocks.costs, work, costs[part])
        return costs


@kernel_with(_nrt=False)
def _follow(
    plan: Ints,
    moved: int,
    messages: Ints,
    rooted: Ints,
    versions: Ints,
    costs: Ints,
    work: Ints,
    totals: Ints,
) -> None:
    narrow = work.dtype.type  # or numba would widen every sum, and fit fewer in a vector
    for step in range(len(plan)):
        made, first, second, met = plan[step, 0], plan[step, 1], plan[step, 2], plan[step, 3]
        if second >= 0:
            rooted[made] = rooted[first] | rooted[second]
        start = square = 0
        for k in versions:
            size, own = k * LANES, messages[made, start:]
            if second >= 0:
                one, other, again = messages[first, start:], messages[second, start:], work[size:]
                for i in range(size):
                    own[i] = work[i] = again[i] = one[i] + other[i]
                for turn in range(1, k):
                    row, turned = costs[rooted[made], square + turn * size :], work[turn * LANES :]
                    for i in range(size):
                        cost = narrow(row[i] + turned[i])
                        own[i] = cost if cost < own[i] else own[i]
            if met >= 0:
                one, other = messages[met, start:], messages[moved, start:]
                for i in range(size):
                    work[i] = own[i] + one[i] + other[i]
                left = k
                while left > 1:
                    folded = left // 2
                    left -= folded
                    upper = work[left * LANES :]
                    for i in range(folded * LANES):
                        work[i] = upper[i] if upper[i] < work[i] else work[i]
                for i in range(LANES):
                    totals[step] += work[i]
            start, square = start + size, square + k * size
