"""Sankoff's recurrence on every block at once, and what it would cost to move a branch.

The tree is a table of half-branches, as in `fitch`. Its last leaf stands for no witness: the
node beside it is the root, so that moving the root is a move like any other. A half-branch's
message gives the least cost of all that lies behind it, for each version at the far end.
"""

import numpy as np

from stemmagui.methods.rhm.blocks import LANES, Bundle
from stemmagui.model.arrays import Flags, Ints
from stemmagui.runtime.jit import kernel
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import leaves_of

_WORTH_THREADS = 50_000_000  # additions

Step = tuple[int, int, int, int]
"""Join the second and third messages (if any) into the first; then meet it with the fourth."""


class Tree:
    """Works out messages when they are needed, and keeps them until a move outdates them."""

    def __init__(self, halves: Ints, bundles: list[Bundle], job: Job) -> None:
        self._leaves = n = leaves_of(halves)
        self.joints = range(n, len(halves))
        self._job, self._quiet = job, Job(threads=job.threads)  # whose map reports nothing
        self._others = [(-1, -1)] * n + [
            (first + (side + 1) % 3, first + (side + 2) % 3)
            for first in range(n, len(halves), 3)
            for side in range(3)
        ]
        rows = len(halves) + n + 1  # one for each depth of a walk too
        self._bundles = [
            (
                bundle.costs,
                np.pad(bundle.leaves, ((0, rows - n + 1), (0, 0))),
                np.arange(rows) == n - 1,
            )
            for bundle in bundles
        ]
        self.work = sum(bundle.costs[0].size for bundle in bundles)
        """The additions that one message takes."""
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
        plan, job = np.array(steps, np.int64), self._job

        def follow(bundle: int) -> Ints:
            job.check()
            totals = np.zeros(len(plan), np.int64)
            _follow(plan, moved, *self._bundles[bundle], totals)
            return totals

        bundles = range(len(self._bundles))
        is_long = len(plan) * self.work > _WORTH_THREADS
        parts = self._quiet.map("", follow, bundles) if is_long else map(follow, bundles)
        return sum(parts, np.zeros(len(plan), np.int64))


@kernel
def _follow(
    plan: Ints, moved: int, costs: Ints, messages: Ints, rooted: Flags, totals: Ints
) -> None:
    """Take the steps in one bundle. `rooted` says whether the root lies behind a message."""
    versions, size = costs.shape[1:]
    work = np.empty(2 * size, costs.dtype)
    narrow = costs.dtype.type  # or numba would widen every sum, and fit fewer in a vector
    for step in range(len(plan)):
        made, first, second, met = plan[step, 0], plan[step, 1], plan[step, 2], plan[step, 3]
        own = messages[made]
        if second >= 0:
            rooted[made] = rooted[first] or rooted[second]
            one, other, again = messages[first], messages[second], work[size:]
            for i in range(size):
                own[i] = work[i] = again[i] = one[i] + other[i]
            for turn in range(1, versions):
                row, turned = costs[int(rooted[made]), turn], work[turn * LANES :]
                for i in range(size):
                    cost = narrow(row[i] + turned[i])
                    own[i] = cost if cost < own[i] else own[i]
        if met >= 0:
            one, other = messages[met], messages[moved]
            for i in range(size):
                work[i] = own[i] + one[i] + other[i]
            left = versions
            while left > 1:  # fold the versions in halves, down to each lane's least
                folded = left // 2
                left -= folded
                upper = work[left * LANES :]
                for i in range(folded * LANES):
                    work[i] = upper[i] if upper[i] < work[i] else work[i]
            for i in range(LANES):
                totals[step] += work[i]
