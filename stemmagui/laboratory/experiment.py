"""Znamenskij's experiment: how far up does a metric rank each fragment's true translation?

Each two languages are compared tile by tile, and a tile is counted for both directions and all
bins and then dropped, so that memory grows with the book and not with its square.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np
from anyascii import anyascii

from stemmagui.laboratory.accuracy import Findings, Pair, Scope, bins_of
from stemmagui.laboratory.parallel_text import ParallelText
from stemmagui.metrics.strings.lanes import LANES
from stemmagui.metrics.strings.measures import measure
from stemmagui.metrics.strings.pairs import Pairs
from stemmagui.metrics.strings.registry import METRICS
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.errors import NoAnswerError, StemmaError
from stemmagui.runtime.job import Job
from stemmagui.runtime.registry import look_up

MAX_SEARCHES = 2_000_000
MAX_LETTERS = 100_000

_TILE_ROWS = 256
_TILE_LETTERS = 36_000  # in each language, so that no kernel keeps Cancel waiting
_TIE = 1e-12  # equal fractions may differ by this much in floating point
_MOST_MISTAKES = 100


def experiment(
    text: ParallelText, metrics: Sequence[str], transliterate: bool = True, job: Job | None = None
) -> Findings:
    job = job or Job()
    for metric in metrics:
        look_up(METRICS, metric, "metric")
    _check_size(text)
    columns = job.map(
        "Preparing the text", lambda column: _spelt(column, transliterate), text.fragments
    )
    ranks = _RankCounts(columns, metrics, job)
    # The tiles on the diagonal hold the true pairs, against which the rest are judged.
    diagonal, rest = [], []
    for pair in combinations(range(len(columns)), 2):
        blocks = _blocks(*ranks.lengths[list(pair)])
        diagonal += [(pair, rows, rows) for rows in blocks]
        rest += [(pair, *both) for both in permutations(blocks, 2)]
    job.map("Comparing the true pairs", lambda t: ranks.add(*t), diagonal)
    job.map("Comparing the rivals", lambda t: ranks.add(*t), rest)
    if not ranks.rivals.any():
        raise NoAnswerError(
            f"No {text.fragment_noun} has both a counterpart and a rival in another "
            f"{text.language_noun}. At least two rows of text are needed."
        )
    return Findings(text, transliterate, ranks.bins, ranks.rivals, ranks.beaten)


def _check_size(text: ParallelText) -> None:
    languages, plural = len(text.languages), text.languages_noun
    if languages < 2:
        raise NoAnswerError(f"At least two {plural} are needed.")
    if languages * (languages - 1) * len(text.labels) > MAX_SEARCHES:
        raise StemmaError(
            f"{languages:,} {plural} and {len(text.labels):,} rows are past the limit of "
            f"{MAX_SEARCHES:,} searches (rows × ordered pairs). Choose fewer {plural}."
        )
    for language, fragments in zip(text.languages, text.fragments, strict=True):
        for label, fragment in zip(text.labels, fragments, strict=True):
            if len(fragment) > MAX_LETTERS:
                raise StemmaError(
                    f"The {text.fragment_noun} of {language} at {label} is past the limit of "
                    f"{MAX_LETTERS:,} characters. Divide the text into paragraphs or sentences."
                )


def _spelt(fragments: Sequence[str], transliterate: bool) -> list[str]:
    return [f if f.isascii() or not transliterate else anyascii(f) for f in fragments]


def _blocks(a: Ints, b: Ints) -> list[Ints]:
    """The rows in blocks, by falling length in the second language, as the kernels like them."""
    order = np.argsort(-b, kind="stable")
    letters = np.cumsum(np.maximum(a, b)[order])
    blocks: list[Ints] = []
    start = 0
    while start < len(order):
        room = _TILE_LETTERS + (letters[start - 1] if start else 0)
        size = min(max(int(np.searchsorted(letters, room)) - start, 1), _TILE_ROWS)
        if size > LANES and start + size < len(order):
            size -= size % LANES
        blocks.append(order[start : start + size])
        start += size
    return blocks


def _rivals(lengths: Ints, pair: Pair, rows: Ints, others: Ints) -> Flags:
    """For each way of choosing them, which `others` are rivals of each row's true translation."""
    own, true = (lengths[language, rows, None] for language in pair)
    rival = lengths[pair[1], others]
    any_rival = (true > 0) & (rows[:, None] != others)
    same_bin = bins_of(own, rival) == bins_of(own, true)
    as_long = rival == true
    ways: Flags = any_rival & np.stack([any_rival, same_bin, as_long & (own == true), as_long])
    return ways


class _RankCounts:
    """The counts so far. Tiles may be added from several threads."""

    def __init__(self, columns: list[list[str]], metrics: Sequence[str], job: Job) -> None:
        self._columns, self._job, self._lock = columns, job, threading.Lock()
        self.lengths = np.array([[len(fragment) for fragment in column] for column in columns])
        self.bins = bins_of(self.lengths[:, None], self.lengths).astype(np.int8)
        languages, rows = self.lengths.shape
        self.rivals = np.zeros((languages, languages, 4, rows), np.min_scalar_type(rows))
        self.beaten = {metric: np.zeros_like(self.rivals) for metric in metrics}
        self._true = {metric: np.zeros(self.bins.shape) for metric in metrics}

    def add(self, pair: Pair, rows: Ints, others: Ints) -> None:
        first, second = pair
        rows, others = rows[self.lengths[first, rows] > 0], others[self.lengths[second, others] > 0]
        if not len(rows) or not len(others):
            return
        pairs = Pairs(
            [self._columns[first][row] for row in rows.tolist()],
            [self._columns[second][row] for row in others.tolist()],
            self._job,
        )
        tables = {metric: measure(metric, pairs) for metric in self.beaten}
        true_pairs = np.nonzero(rows[:, None] == others)
        for metric, table in tables.items():
            self._true[metric][pair][rows[true_pairs[0]]] = table[true_pairs]
        self._count(pair, rows, others, tables)
        self._count((second, first), others, rows, {m: table.T for m, table in tables.items()})

    def _count(self, pair: Pair, rows: Ints, others: Ints, tables: dict[str, Floats]) -> None:
        rivals = np.packbits(_rivals(self.lengths, pair, rows, others), axis=2)
        found = [(self.rivals, rivals)]
        for metric, table in tables.items():
            true = self._true[metric][min(pair), max(pair), rows, None]
            farther = np.ascontiguousarray(table > true + _TIE)
            found.append((self.beaten[metric], rivals & np.packbits(farther, axis=1)))
        with self._lock:
            for counts, bits in found:
                counts[pair][:, rows] += np.bitwise_count(bits).sum(axis=2, dtype=counts.dtype)


@dataclass(frozen=True)
class Mistake:
    """A fragment whose true translation a metric did not put strictly first."""

    row: int
    unbeaten: int
    """The rivals that lie as near as the true translation, or nearer."""
    rivals: int
    nearest_row: int
    true_distance: float
    nearest_distance: float


def mistakes(
    findings: Findings, metric: str, scope: Scope, pair: Pair, job: Job | None = None
) -> tuple[list[Mistake], int]:
    """The worst mistakes, the very worst first, and how many there are in all."""
    job = job or Job()
    rivals = findings.rivals[pair][scope.rivals]
    unbeaten = rivals - findings.beaten[metric][pair][scope.rivals]
    wrong = np.flatnonzero(findings.searched(scope, pair) & (unbeaten > 0))
    worst = wrong[np.argsort(-(unbeaten[wrong] / rivals[wrong]), kind="stable")][:_MOST_MISTAKES]
    own, other = (_spelt(findings.text.fragments[side], findings.transliterated) for side in pair)
    lengths = np.array([[len(fragment) for fragment in column] for column in (own, other)])
    filled = np.flatnonzero(lengths[1])

    def explain(row: int) -> Mistake:
        rival_rows = filled[_rivals(lengths, (0, 1), np.array([row]), filled)[scope.rivals, 0]]
        candidates = [other[candidate] for candidate in (row, *rival_rows.tolist())]
        true, *distances = measure(metric, Pairs([own[row]], candidates, job))[0].tolist()
        nearest = int(rival_rows[np.argmin(distances)])
        return Mistake(row, int(unbeaten[row]), int(rivals[row]), nearest, true, min(distances))

    return job.map("Finding the mistakes", explain, worst.tolist()), len(wrong)
