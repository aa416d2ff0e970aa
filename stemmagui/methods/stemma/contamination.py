"""Finds copies that change exemplar part of the way through the text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import lgamma, log

import numpy as np

from stemmagui.methods.stemma.characters import Characters
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import behind, forks, nodes_of, with_leaf

_PASSAGES = 32
_SHORTEST = 4  # passages, for a stretch in the middle of the text
_RIVALS = 16  # exemplars that are compared in detail
_NEARBY = 3  # steps, beyond which a group has little say in a reconstructed text
_BATCH = 64
_MIDDLE = 6.0  # further surprise, for the freedom of choosing both ends of a stretch
_SWING = 5.0  # in the odds of the votes, from one stretch to the other: a tiring scribe gives less
_COVER = 0.9  # of a group's text, for an exemplar to count as whole
_TRACE = 0.2  # of a stretch, below which a witness counts as lacking it


@dataclass(frozen=True)
class Shift:
    """Leaves whose common source took the places from `start` to `stop` from elsewhere."""

    group: Flags
    start: int
    stop: int
    target: int
    """A half-branch at the node that this text resembles."""
    surprise: float


def find_shifts(
    tree: Ints,
    characters: Characters,
    costs: Floats,
    witnesses: int,
    earlier: Sequence[Shift],
    job: Job,
) -> list[Shift]:
    """See for each group whether two stretches of its text follow different exemplars.

    The groups of `earlier` shifts are tried first, and the others only if none of them has one.
    """
    scan = _Scan(tree, characters, costs, witnesses, job)
    small = 2 * scan.sides.sum(axis=1) <= scan.sides.shape[1]
    groups = scan.sides[:, :witnesses]
    suspects = {shift.group[:witnesses].tobytes() for shift in earlier}
    suspected = np.array([group.tobytes() in suspects for group in groups])
    for turn in suspected, ~suspected:
        branches = np.flatnonzero(turn & small & groups.any(axis=1))
        batches = np.array_split(branches, 1 + len(branches) // _BATCH) if len(branches) else []
        found = job.map("Looking for changes of exemplar", scan.shifts, batches)
        if any(found):
            break
    return [shift for shifts in found for shift in shifts]


class _Scan:
    """Texts are reconstructed by parsimony, as +1 or −1 for each character and 0 in doubt."""

    def __init__(
        self, tree: Ints, characters: Characters, costs: Floats, witnesses: int, job: Job
    ) -> None:
        self._witnesses = witnesses
        self._tree, self._characters, self._costs, self._job = tree, characters, costs, job
        self.sides, self._nodes, self._forks = behind(tree), nodes_of(tree), forks(tree)
        n = self.sides.shape[1]
        self._texts = texts = np.empty((len(tree), len(costs)), np.int8)
        texts[:n] = np.array([-1, 1, 0], np.int8)[characters.states.T]
        for half in np.argsort(self.sides.sum(axis=1), kind="stable")[n:]:
            job.check()
            texts[half] = np.sign(texts[self._forks[half, 0]] + texts[self._forks[half, 1]])
        incoming = texts[tree[n:]].reshape(n - 2, 3, -1).sum(axis=1, dtype=np.int8)
        self._exemplars = np.sign(np.concatenate([2 * texts[:n] + texts[tree[:n]], incoming]))
        self._bounds = np.linspace(0, len(costs), _PASSAGES + 1).astype(int)
        starts, stops = np.triu_indices(_PASSAGES, 1)
        allowed = (starts == 0) | ((stops - starts >= _SHORTEST) & (stops < _PASSAGES - 1))
        self._starts, self._stops = starts[allowed], stops[allowed]
        sample = characters.attested[:: 1 + len(characters.attested) // 500].astype(np.float32)
        self._extent = self.sides.astype(np.float32) @ sample.T > 0

    def shifts(self, branches: Ints) -> list[Shift]:
        texts = self._texts[branches] * self._costs.astype(np.float32)
        agreement = np.zeros((len(branches), len(self._exemplars), _PASSAGES + 1), np.float32)
        for passage, (start, stop) in enumerate(pairwise(self._bounds), 1):
            self._job.check()
            exemplars = self._exemplars[:, start:stop].astype(np.float32)
            agreement[:, :, passage] = texts[:, start:stop] @ exemplars.T
        return [
            shift
            for branch, text, passages in zip(branches, texts, agreement, strict=True)
            for shift in self._shifts_of(branch, text, passages)
        ]

    def _shifts_of(self, branch: int, text: Floats, agreement: Floats) -> Iterator[Shift]:
        """`agreement` is nodes × passages, and is first rid of the group's own influence."""
        exemplars = list(self._exemplars)
        for node, exemplar in self._without(branch):
            rows = np.flatnonzero(exemplar != exemplars[node])
            change = text[rows] * (exemplar[rows] - exemplars[node][rows])
            passages = np.searchsorted(self._bounds, rows, side="right")
            agreement[node] += np.bincount(passages, change, _PASSAGES + 1)
            exemplars[node] = exemplar
        for pair, opening in self._splices(branch, agreement.cumsum(axis=1)):
            first, second = (exemplars[node] for node in self._nodes[pair])
            if shift := self._tested(branch, pair, first - second, opening):
                yield shift

    def _without(self, branch: int) -> Iterator[tuple[int, Ints]]:
        """The nearby nodes' texts if this group were lost, so that it cannot vouch for itself."""
        texts, n = self._texts, self.sides.shape[1]
        left, right = self._forks[self._tree[branch]]
        waiting = [(left, texts[right], 1), (right, texts[left], 1)]
        while waiting:
            half, arriving, steps = waiting.pop()
            if half < n:
                yield half, np.sign(2 * texts[half] + arriving)
                continue
            left, right = self._forks[half]
            yield self._nodes[half], np.sign(texts[left] + texts[right] + arriving)
            for ahead, aside in ((left, right), (right, left)) if steps < _NEARBY else ():
                waiting.append((ahead, np.sign(arriving + texts[aside]), steps + 1))

    def _splices(self, branch: int, running: Floats) -> Iterator[tuple[Ints, bool]]:
        """The two exemplars that best explain a change, and those that explain one and a return."""
        self._job.check()
        outside = self.sides[:, self.sides[branch]].sum(axis=1) == 0
        outside[self._tree[branch]] = False
        own = self._extent[branch]
        whole = self._extent[:, own].sum(axis=1) >= _COVER * own.sum()
        seen = set()
        for halves in np.flatnonzero(outside), np.flatnonzero(outside & whole):
            if len(halves) < 2:
                continue
            sums = running[self._nodes[halves]]
            sums -= sums[home := sums[:, -1].argmax()]
            promise = np.maximum(np.diff(sums), 0).sum(axis=1)
            rivals = np.union1d(np.argsort(-promise, kind="stable")[:_RIVALS], home)
            first = sums[rivals][:, self._stops] - sums[rivals][:, self._starts]
            second = sums[rivals, -1:] - first
            gains = first.max(axis=0) + second.max(axis=0)
            for pick in gains.argmax(), (gains * (self._starts == 0)).argmax():
                pair = halves[rivals[[first[:, pick].argmax(), second[:, pick].argmax()]]]
                if pair[0] != pair[1] and (key := (*pair, self._starts[pick] == 0)) not in seen:
                    seen.add(key)
                    yield pair, key[-1]

    def _tested(self, branch: int, pair: Ints, contrast: Ints, opening: bool) -> Shift | None:
        """Where the exemplars differ, the text votes for one. Do the votes come in two runs?"""
        characters, votes = self._characters, self._texts[branch] * contrast
        rows = np.flatnonzero(np.abs(votes) == 2)
        for side in self.sides[pair]:
            rows = rows[(characters.states[np.ix_(rows, side)] >= 0).any(axis=1)]
        votes = votes[rows] / 2 * np.minimum(characters.weights[rows], 1)
        running = np.concatenate([[0], np.cumsum(np.sign(votes) * self._costs[rows])])
        stop = int((running - (0 if opening else np.minimum.accumulate(running))).argmax())
        start = 0 if opening else int(running[: stop + 1].argmin())
        surprise = _surprise(votes, start, stop) - _MIDDLE * (start > 0 and stop < len(rows))
        if surprise < 2 * log(len(self._exemplars)):  # Bonferroni, over the pairs of exemplars
            return None
        places, end = characters.places[rows], characters.length
        bounds = [0, *((places[1:] + places[:-1] + 1) // 2).tolist(), end]
        return self._shift(self.sides[branch], bounds[start], bounds[stop], pair, surprise)

    def _shift(
        self, side: Flags, start: int, stop: int, pair: Ints, surprise: float
    ) -> Shift | None:
        end = self._characters.length
        text = self._characters.attested[:end] & side
        inside = text[start:stop].sum(axis=0)
        outside = text.sum(axis=0) - inside
        # A witness that lacks either stretch shows no change.
        group = (inside > _TRACE * inside.max()) & (outside > _TRACE * outside.max())
        if not group[: self._witnesses].any():
            return None
        if inside.max() > outside.max() and (start == 0 or stop == end):
            # The main exemplar is the one that gave more.
            return Shift(group, *((stop, end) if start == 0 else (0, start)), pair[1], surprise)
        return Shift(group, start, stop, pair[0], surprise)


def _surprise(votes: Floats, start: int, stop: int) -> float:
    """Minus the log chance that votes in random order would part so cleanly."""

    def tally(part: Floats) -> Floats:
        return np.array([part[part > 0].sum(), -part[part < 0].sum()])

    def orders(ayes: float, noes: float) -> float:
        return lgamma(ayes + noes + 1) - lgamma(ayes + 1) - lgamma(noes + 1)

    total, inside = tally(votes), tally(votes[start:stop])
    outside = total - inside
    if inside[0] * outside[1] <= _SWING * inside[1] * outside[0]:
        return 0.0
    cuts = max(total.sum() / 8, 1)  # neighbouring places for a cut are hardly separate tests
    return orders(*total) - orders(*inside) - orders(*outside) - log(cuts)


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
