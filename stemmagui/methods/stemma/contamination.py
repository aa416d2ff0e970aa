"""Finds copies that change exemplar part of the way through the text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import lgamma, log

import numpy as np

from stemmagui.methods.fitch import Clashes, pack
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.trees import behind, with_leaf
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.runtime.job import Job

_PASSAGES = 32
_SHORTEST = 4  # passages, for a stretch in the middle of the text
_RIVALS = 24  # places in the tree that are compared in detail
_LEAST_GAIN = 24  # about two readings that are unlikely to recur
_MARGIN = 1.5  # in log odds, beyond what the number of tests explains
_MIDDLE = 4.0  # and further, for the freedom of choosing both ends of a stretch


@dataclass(frozen=True)
class Shift:
    """Leaves whose common source took the places from `start` to `stop` from elsewhere."""

    group: Flags
    start: int
    stop: int
    target: int
    """The half-branch that this text would join."""
    gain: float


def strongest_shift(
    tree: Ints, characters: Characters, costs: Ints, witnesses: int, job: Job
) -> Shift | None:
    """Cut off each group in turn, and see whether two stretches of its text belong apart."""
    if not costs.any():
        return None
    scan = _Scan(tree, characters, costs)
    sides = scan.sides
    movable = (2 * sides.sum(axis=1) <= sides.shape[1]) & sides[:, :witnesses].any(axis=1)
    shifts: list[Shift] = []
    for branch in np.flatnonzero(movable & (tree >= sides.shape[1])).tolist():
        job.check()
        shifts += scan.shifts(branch)
    return max(shifts, key=lambda shift: shift.gain, default=None)


class _Scan:
    def __init__(self, tree: Ints, characters: Characters, costs: Ints) -> None:
        self.sides, self._characters, self._costs = behind(tree), characters, costs
        passages = (np.cumsum(costs > 0) - 1).clip(0) * _PASSAGES // np.count_nonzero(costs)
        self._packed = packed = pack(characters.states, costs, passages)
        self._clashes = Clashes(tree, packed)
        before = packed.passages[:, None] < np.arange(_PASSAGES + 1)
        self._tally = (before * packed.weights[:, None]).astype(np.float32)
        starts, stops = np.triu_indices(_PASSAGES, 1)
        allowed = (starts == 0) | ((stops - starts >= _SHORTEST) & (stops < _PASSAGES - 1))
        self._starts, self._stops = starts[allowed], stops[allowed]

    def shifts(self, branch: int) -> Iterator[Shift]:
        """The best change of exemplar, and the best change and return, if chance is ruled out."""
        targets, clashes = self._clashes.of(branch)
        running = np.bitwise_count(clashes).astype(np.float32) @ self._tally
        home = running[:, -1].argmin()
        running -= running[home]
        promise = np.minimum(np.diff(running), 0).sum(axis=1)
        rivals = np.union1d(np.argsort(promise, kind="stable")[:_RIVALS], home)
        inside = running[rivals][:, self._stops] - running[rivals][:, self._starts]
        outside = running[rivals, -1:] - inside
        gains = -inside.min(axis=0) - outside.min(axis=0)
        for pick in sorted({int(gains.argmax()), int((gains * (self._starts == 0)).argmax())}):
            if gains[pick] >= _LEAST_GAIN:
                pair = rivals[[inside[:, pick].argmin(), outside[:, pick].argmin()]]
                first, second = (
                    self._packed.unpacked(clashes[row], len(self._costs)) for row in pair
                )
                if found := self._stretch(second - first, self._starts[pick] == 0, branch):
                    start, stop, swapped = found
                    target = int(targets[pair[int(swapped)]])
                    yield Shift(self.sides[branch], start, stop, target, float(gains[pick]))

    def _stretch(self, votes: Ints, opening: bool, branch: int) -> tuple[int, int, bool] | None:
        """The places that vote for the first exemplar or, if they are most, for the second."""
        characters, deciding = self._characters, np.flatnonzero(votes)
        running = np.cumsum([0, *(votes * self._costs)[deciding]])
        last = int((running - (0 if opening else np.minimum.accumulate(running))).argmax())
        first = 0 if opening else int(running[: last + 1].argmin())
        needed = 2 * log(2 * self.sides.shape[1]) + _MARGIN
        needed += _MIDDLE * (first > 0 and last < len(deciding))
        if _surprise((votes * characters.weights)[deciding], first, last) < needed:
            return None
        places, end = characters.places[deciding], characters.length
        bounds = [0, *((places[1:] + places[:-1] + 1) // 2).tolist(), end]
        start, stop = bounds[first], bounds[last]
        text = characters.attested[:end, self.sides[branch]].any(axis=1)
        if 2 * text[start:stop].sum() > text.sum() and (start == 0 or stop == end):
            return (stop, end, True) if start == 0 else (0, start, True)
        return start, stop, False


def _surprise(votes: Floats, start: int, stop: int) -> float:
    """Minus the log chance that votes in random order would part so cleanly."""

    def orders(part: Floats) -> float:
        ayes, noes = part[part > 0].sum(), -part[part < 0].sum()
        return lgamma(ayes + noes + 1) - lgamma(ayes + 1) - lgamma(noes + 1)

    return orders(votes) - orders(votes[start:stop]) - orders(np.delete(votes, slice(start, stop)))


def parted(tree: Ints, characters: Characters, shift: Shift) -> tuple[Ints, Characters, Ints]:
    """With the borrowed text as a leaf of its own, the last; and each character's former row.

    In the stretch, that leaf reads what the whole group reads, and stands for it towards the
    rest. A character that divides the group is repeated for the group alone.
    """
    group = np.append(shift.group, False)
    states = np.pad(characters.states, ((0, 0), (0, 1)), constant_values=-1)
    rows = np.flatnonzero((shift.start <= characters.places) & (characters.places < shift.stop))
    ayes, noes = ((states[np.ix_(rows, group)] == state).any(axis=1) for state in (1, 0))
    dividing = rows[ayes & noes]
    within = np.where(group, states[dividing], -1)
    states[np.ix_(rows, group)] = -1
    states[rows, -1] = np.where(ayes != noes, ayes, -1)

    attested = np.pad(characters.attested, ((0, 0), (0, 1)))
    stretch = attested[shift.start : shift.stop]
    own = stretch & group
    stretch[:, group], stretch[:, -1] = False, own.any(axis=1)
    origins = np.concatenate([np.arange(len(states)), dividing])
    order = np.argsort(origins, kind="stable")
    whole = replace(
        characters.at(origins[order]),
        states=np.concatenate([states, within])[order],
        attested=np.concatenate([attested, own]),
    )
    return with_leaf(tree, shift.target), whole.at(whole.varying), origins[order][whole.varying]
