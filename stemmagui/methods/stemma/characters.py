"""The table of two-state characters, weighted so that one habit does not count as many errors."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self, TypeVar

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.events import Event, EventKind, events
from stemmagui.methods.stemma.hints import hints
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import Collation
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job
from stemmagui.trees.reconstruction import reconstruct

Node = TypeVar("Node", bound=Hashable)


@dataclass(frozen=True)
class Characters:
    """In the order of the text."""

    states: Ints
    """Characters × leaves: 1 for the rarer state, 0 for the other, -1 for no evidence."""
    starts: Ints
    stops: Ints
    kinds: Ints
    independence: Floats
    """1 for an event on its own; less for one of many that the same scribes account for."""
    weights: Floats
    """The same, less for a kind that is plentiful."""
    hints: Floats
    """How far state 1 looks like the later, where one side lacks words."""
    sorts: Ints
    """The number of an exchange that recurs, negative if it runs the other way; otherwise 0."""
    attested: Flags
    """Places × leaves: where a change could have been seen."""

    def at(self, rows: Ints | Flags) -> Self:
        arrays = (field.name for field in fields(self) if field.name != "attested")
        return replace(self, **{name: getattr(self, name)[rows] for name in arrays})

    def of_leaves(self, leaves: Flags) -> Self:
        """Those that vary among these leaves."""
        fewer = replace(self, states=self.states[:, leaves], attested=self.attested[:, leaves])
        return fewer.at(fewer.rarer_count > 0)

    @cached_property
    def rarer_count(self) -> Ints:
        count: Ints = np.minimum((self.states == 0).sum(axis=1), (self.states == 1).sum(axis=1))
        return count

    @property
    def substantive(self) -> Flags:
        substantive: Flags = self.kinds != EventKind.SPELLING
        return substantive

    @property
    def steps(self) -> Ints:
        """The weights as whole numbers, for parsimony."""
        return np.ceil(constants.STEPS_PER_CHANGE * self.weights).astype(np.int64)

    @cached_property
    def sets(self) -> Ints:
        """Leaves × characters, as `reconstruct` takes them."""
        return np.array([1, 2, 0], np.uint8)[np.ascontiguousarray(self.states.T)]

    def on(self, stemma: Stemma, sigla: Sequence[str]) -> tuple[Ints, dict[str, Ints]]:
        """`reconstructed` on a stemma of some of the leaves, whose sigla these are."""
        exemplars = {link.copy: link.exemplar for link in stemma.descent}
        return reconstructed(stemma.top_down, exemplars, dict(zip(sigla, self.sets, strict=True)))


def reconstructed(
    order: Sequence[Node], exemplars: Mapping[Node, Node], sets: Mapping[Node, Ints]
) -> tuple[Ints, dict[Node, Ints]]:
    """Each character's fewest changes, and each copy's text: +1 for state 1, −1 for 0, or 0."""
    both = np.full_like(next(iter(sets.values())), 3)
    changes, found = reconstruct(order, exemplars, sets, both)
    return changes, {node: ((s >> 1) - (s & 1)).view(np.int8) for node, s in found.items()}


def characters_of(collation: Collation, original: Collation, job: Job) -> Characters:
    job.step("Listing the variants")
    found, common = events(collation, original, job)
    starts, stops, kinds = (
        np.array([(e.start, e.stop, e.kind) for e in found], int).reshape(-1, 3).T
    )
    n = len(collation.witnesses)
    job.check()
    has = _unpacked([event.rarer for event in found], n)
    job.check()
    states = has.view(np.int8) - ~_unpacked([event.known for event in found], n)
    echoes, sorts = np.ones(len(found)), np.zeros(len(found), np.int32)
    for number, (rows, ways) in enumerate(_sorts(found), 1):
        job.check()
        sorts[rows] = np.multiply(ways, number)
        echoes[rows] = _echoes(has[rows])
    kinds[(echoes > constants.HABIT) & (kinds != EventKind.LOSS)] = EventKind.SPELLING
    independence = echoes**-constants.ECHO
    job.check()
    turned = np.array([1 if event.rarer == event.has else -1 for event in found], np.int8)
    return Characters(
        states,
        starts,
        stops,
        kinds,
        independence,
        _weights(kinds, independence, n),
        hints(found, common) * turned,
        sorts * turned,
        collation.attested.T,
    )


def _weights(kinds: Ints, independence: Floats, n: int) -> Floats:
    """Changes of one kind share their causes, so m of them count as m / (1 + m / SATURATION)."""
    plenty = np.bincount(kinds, independence, len(EventKind)) / n
    weights: Floats = constants.KIND_WEIGHTS / (1 + plenty / constants.SATURATION)
    weights = independence * weights[kinds]
    if marked := np.count_nonzero(significant := kinds == EventKind.SIGNIFICANT):
        # Enough for one such reading to make a branch, unless very many are marked.
        weights[significant] = max(weights.sum() / max(2 * n, marked), constants.LEAST_SIGNIFICANCE)
    return weights


def _unpacked(sets: Sequence[int], n: int) -> Flags:
    size = -(-n // 8)
    data = np.frombuffer(b"".join(bits.to_bytes(size, "little") for bits in sets), np.uint8)
    return np.unpackbits(data.reshape(-1, size), axis=1, count=n, bitorder="little").view(np.bool_)


def _sorts(found: list[Event]) -> list[tuple[list[int], list[int]]]:
    """The rows of each sort of change that recurs, and which way each runs: +1, −1 or neither."""
    cases: defaultdict[object, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for row, event in enumerate(found):
        if event.sort and event.kind != EventKind.SIGNIFICANT:
            theirs, others = event.sort
            rows, ways = cases[frozenset(event.sort), event.kind == EventKind.SPELLING]
            rows.append(row)
            ways.append((theirs < others) - (theirs > others))
    return [case for case in cases.values() if len(case[0]) > 1]


def _echoes(has: Flags) -> Floats:
    """For each case of one sort of change, Σ J² over all cases, J being their Jaccard overlap."""
    marks = has.astype(np.float32)
    sample = marks[:: 1 + len(marks) // constants.ECHO_SAMPLE]
    both = (marks @ sample.T).astype(np.float64)
    either = marks.sum(axis=1)[:, None] + sample.sum(axis=1) - both
    echoes: Floats = ((both / np.maximum(either, 1)) ** 2).sum(axis=1) * len(marks) / len(sample)
    return np.maximum(echoes, 1)
