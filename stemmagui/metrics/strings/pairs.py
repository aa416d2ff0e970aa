"""Every text of one list with every text of another, and the work that metrics share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from stemmagui.metrics.strings import kernels
from stemmagui.metrics.strings.lane_kernels import LONGEST, MARGIN, aligned_zeros
from stemmagui.metrics.strings.lanes import LANES
from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.job import Job


@dataclass(frozen=True)
class Coded:
    """Texts end to end, their letters numbered from 0."""

    letters: Ints
    starts: Ints

    def __getitem__(self, text: int) -> Ints:
        return self.letters[self.starts[text] : self.starts[text + 1]]

    def counts(self, alphabet: int) -> Floats:
        """How often each letter occurs: letter × text."""
        texts = len(self.starts) - 1
        cells = self.letters * np.int64(texts) + np.repeat(np.arange(texts), np.diff(self.starts))
        return np.bincount(cells, minlength=alphabet * texts).reshape(-1, texts).astype(float)


class Pairs:
    """Tables have a row for each of `firsts` and a column for each of `seconds`."""

    def __init__(self, firsts: Sequence[str], seconds: Sequence[str], job: Job) -> None:
        self.firsts, self.seconds, self.job = firsts, seconds, job
        self.a: Ints = np.array([len(text) for text in firsts])[:, None]
        self.b: Ints = np.array([len(text) for text in seconds])
        """The lengths of the first texts, as a column, and of the second, as a row."""

    @property
    def together(self) -> Ints:
        return self.a + self.b

    @property
    def longer(self) -> Ints:
        longer: Ints = np.maximum(self.a, self.b)
        return longer

    def by_rapidfuzz(self, scorer: Callable[..., int]) -> Ints:
        table: Ints = cdist(self.firsts, self.seconds, scorer=scorer, dtype=np.int32)
        return table

    @cached_property
    def subsequences(self) -> Ints:
        """The length of the longest common subsequence."""
        return self.by_rapidfuzz(LCSseq.similarity)

    @cached_property
    def coded(self) -> tuple[Coded, Coded, int]:
        """Both lists, and the size of the alphabet that they share."""
        whole = "".join([*self.firsts, *self.seconds]).encode("utf-32-le", "surrogatepass")
        points = np.frombuffer(whole, "<u4")
        used = np.zeros(int(points.max(initial=0)) + 1, np.bool_)
        used[points] = True
        letters = (np.cumsum(used, dtype=np.uint32) - 1)[points]
        starts, other_starts = (np.append(0, np.cumsum(lengths)) for lengths in (self.a, self.b))
        firsts, seconds = np.split(letters, [starts[-1]])
        return Coded(firsts, starts), Coded(seconds, other_starts), max(int(used.sum()), 1)

    @cached_property
    def profiles(self) -> tuple[Floats, Floats]:
        firsts, seconds, alphabet = self.coded
        return firsts.counts(alphabet), seconds.counts(alphabet)

    @cached_property
    def shared_letters(self) -> tuple[Floats, Floats, Floats]:
        return kernels.shared_letters(*self.profiles)

    def by_lanes(self, kernel: Callable[..., None], plain: Callable[[int, int], int]) -> Ints:
        """A lane kernel's answers, and `plain(row, column)` for the pairs beyond its reach."""
        table = np.full((len(self.firsts), len(self.seconds)), -1, np.int64)
        firsts = self.coded[0]
        rows = np.flatnonzero(self.a <= LONGEST)
        if len(rows) < len(table):
            letters = firsts.letters[np.repeat(self.a[:, 0] <= LONGEST, self.a[:, 0])]
            firsts = Coded(letters, np.append(0, np.cumsum(self.a[rows])))
        for columns, others in self._side_by_side:
            self.job.check()
            answers = np.empty((len(rows), len(columns)), np.int64)
            kernel(firsts.letters, firsts.starts, others, self.b[columns], answers)
            table[rows[:, None], columns] = answers
        for row, column in np.argwhere(table < 0).tolist():
            self.job.check()
            table[row, column] = plain(row, column)
        return table

    @cached_property
    def _side_by_side(self) -> list[tuple[Ints, Ints]]:
        """The second texts as the lane kernels take them, those of like length together."""
        _, seconds, alphabet = self.coded
        if alphabet > np.iinfo(np.int16).max:
            return []
        order = np.argsort(-self.b)
        order = order[self.b[order] <= LONGEST]
        groups: list[tuple[Ints, Ints]] = []
        for start in range(0, len(order), LANES):
            columns = order[start : start + LANES]
            others = aligned_zeros(MARGIN + int(self.b[columns[0]]))
            others.fill(-1)
            slots = others.reshape(-1, LANES)[MARGIN:]
            for lane, column in enumerate(columns.tolist()):
                slots[: self.b[column], lane] = seconds[column]
            groups.append((columns, others))
        return groups
