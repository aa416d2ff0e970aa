"""Tests one group for a second exemplar, against the tree of all the other witnesses."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.events import EventKind
from stemmagui.methods.stemma.switching import Votes, switching
from stemmagui.model.arrays import Flags, Floats, Ints

_RIVALS = 6  # main exemplars that are tried
_SHORTEST = 3  # passages
_FEWEST_VOTES = 6
_PULL = 6  # votes by which a branch's level is drawn to that of all
_PARTS = np.linspace(0, 1, 11)[:, None, None]


@dataclass(frozen=True)
class Suspicion:
    """That a copy has two exemplars, which are nodes of the tree."""

    first: int
    second: int
    log_odds: float
    firm: bool
    stretches: tuple[tuple[int, int], ...] = ()
    """Of places taken from the second; none if its readings came one by one."""


@dataclass(frozen=True)
class Suspect:
    """Texts are +1 for state 1, −1 for state 0, and 0 in doubt. The tree hangs from its middle."""

    characters: Characters
    text: Ints
    others: Ints
    """Nodes × characters, reconstructed without the group, which would vouch for itself."""
    once: Flags
    """The characters that change only once among the others."""
    parents: Ints
    lines: Floats
    """Nodes × nodes: 1 where the second is the first or above it."""
    outside: Flags
    """The nodes that may be exemplars."""
    whole: Flags
    """Those that are witnesses with nearly all the text."""

    def corrected(self) -> Suspicion | None:
        """Whether it has part of the innovations of two lines, as no one copy could.

        On a branch with N innovations it has t. That is binomial: with probability KEPT on the
        line of its exemplar, by chance elsewhere, and in two shares of KEPT on two such lines.
        """
        taken, made = self._innovations()

        def fit(chance: Floats) -> Floats:
            logs: Floats = (taken * np.log(chance) + (made - taken) * np.log1p(-chance)).sum(-1)
            return logs.astype(np.float32)

        least, multiple = constants.CHANCE
        latest, kept, lines = 3 * least, constants.KEPT, self.lines
        for _ in range(3):
            base = fit(chance := np.full(2, latest))
            # One exemplar: a point on a branch. Its sisters seem to share what others mended.
            echoed = fit(chance + _PARTS * constants.ECHOED).max(axis=0) - base
            sisters = np.bincount(self.parents, echoed, len(echoed))
            partly = fit(chance + _PARTS * (0.97 - chance)).max(axis=0) - base
            whole = np.array([fit(1 - (1 - kept) * mending) - base for mending in (1 / 3, 1, 2)])
            single = (whole @ lines.T)[:, self.parents] + sisters[self.parents] - echoed
            single = (single + np.maximum(partly, whole + sisters)).max(axis=0)
            elsewhere = lines[np.where(self.outside, single, -np.inf).argmax()] == 0
            # Chance is what it shares with neither that line nor the likeliest second.
            excess = elsewhere * (taken - constants.WAYWARD * made).sum(axis=1, dtype=np.float32)
            elsewhere &= lines[(lines @ excess).argmax()] == 0
            seen = (taken[elsewhere].sum() + 0.5) / (made[elsewhere].sum() + 30)
            if (latest := least + multiple * seen) > constants.WAYWARD:
                return None

        best = -np.inf, 0, 0
        for share in constants.SHARES:
            ours, theirs = (
                fit(chance + (kept - chance) * part) - base for part in (1 - share, share)
            )
            first, second = lines @ ours, lines @ theirs
            tried = np.argsort(np.where(self.outside, -first, np.inf))[:_RIVALS]
            common, *shared = ((lines[tried] * x) @ lines.T for x in (whole[1], ours, theirs))
            ours, theirs = first[tried, None] - shared[0], second - shared[1]
            both = self.outside & (np.minimum(ours, theirs) > constants.EACH_LINE)
            double = np.where(both & self.outside[tried, None], common + ours + theirs, -np.inf)
            row, node = divmod(int(double.argmax()), len(second))
            best = max(best, (double[row, node], int(tried[row]), node))

        # Where it agrees with other lines more unevenly than chance would, agreement means less.
        rest = lines[[*best[1:]]].sum(axis=0) == 0
        expected = chance[0] * made[rest].sum(axis=1)
        excess = np.maximum(taken[rest].sum(axis=1) - expected, 0)
        dispersion = max(2 * (excess**2).sum() / (expected.sum() + 1), 1)
        log_odds = (best[0] - single[self.outside].max()) / dispersion
        drawn, listed = constants.CORRECTED
        return Suspicion(*best[1:], log_odds, log_odds >= drawn) if log_odds >= listed else None

    def shifted(self, *pairs: tuple[int, int]) -> Suspicion | None:
        """Whether its agreements with two exemplars fall into separate stretches."""
        characters, count = self.characters, constants.SHIFT_PASSAGES
        bounds = np.linspace(0, len(self.text), count + 1).astype(int)
        weighted = (self.text * characters.independence**0.3).astype(np.float32)
        sums = np.cumsum(
            [self.others[:, a:b] @ weighted[a:b] for a, b in pairwise([0, *bounds])], axis=0
        )
        starts, stops = np.triu_indices(count + 1, _SHORTEST)
        inside = sums[stops] - sums[starts]
        rest, tried = sums[-1] - inside, set(pairs)
        # What a lacunose exemplar lacks is guessed, so the whole witnesses are tried apart.
        for able in self.outside, self.outside & self.whole:
            first, second = (np.where(able, part, -np.inf) for part in (rest, inside))
            gains = first.max(axis=1) + second.max(axis=1)
            for kind in (starts == 0, starts > 0) if able.any() else ():
                window = np.where(kind, gains, -np.inf).argmax()
                tried.add((int(first[window].argmax()), int(second[window].argmax())))
        found = filter(None, (self._switches(*pair) for pair in sorted(tried)))
        return max(found, key=lambda suspicion: suspicion.log_odds, default=None)

    def _innovations(self) -> tuple[Floats, Floats]:
        """Nodes × (words, letters): of those that arose just above, the ones it has, and all."""
        characters = self.characters
        rows = np.flatnonzero(self.once & characters.substantive & (self.text != 0))
        texts = self.others[:, rows]
        nodes, at = np.nonzero(texts * texts[self.parents] < 0)
        cells = 2 * nodes + (characters.kinds[rows[at]] == EventKind.LETTERS)
        weights, has = characters.independence[rows[at]], texts[nodes, at] == self.text[rows[at]]
        taken, made = (np.bincount(cells, w, 2 * len(texts)) for w in (weights * has, weights))
        return taken.reshape(-1, 2).astype(float), made.reshape(-1, 2).astype(float)

    def _switches(self, first: int, second: int) -> Suspicion | None:
        rows = np.flatnonzero((self.others[first] * self.others[second] < 0) & (self.text != 0))
        if len(rows) < _FEWEST_VOTES:
            return None
        votes, places = self.text[rows] == self.others[second, rows], self.characters.starts[rows]
        length, weights = len(self.characters.attested), np.empty(len(rows))
        for side in votes, ~votes:  # a crowd of like votes may be one change
            at = places[side]
            near = np.searchsorted(at, at + constants.NEARBY)
            near -= np.searchsorted(at, at - constants.NEARBY, "right")
            weights[side] = np.minimum((1 + 2 * constants.NEARBY * len(rows) / length) / near, 1)
        path = np.flatnonzero(self.lines[first] != self.lines[second])
        below, above = (self.others[np.ix_(nodes, rows)] for nodes in (path, self.parents[path]))
        branches = np.abs(below - above).argmax(axis=0)
        overall = (votes @ weights + 0.5) / (weights.sum() + 1)
        levels = np.bincount(branches, votes * weights) + _PULL * overall
        levels /= np.bincount(branches, weights) + _PULL
        cast = Votes(votes, levels[branches], weights, places / length)
        log_odds, followed = switching(cast)
        drawn, listed = constants.SHIFTED
        if log_odds < listed:
            return None
        # A reviser who tires leaves such stretches too, but only among his own changes.
        alone = (cast._replace(weights=weights * (branches == b)) for b in np.unique(branches))
        turns, (part, least) = np.flatnonzero(np.diff(followed > 0.5)), constants.ONE_BRANCH
        if max(switching(one)[0] for one in alone) > max(
            part * log_odds, least * (len(turns) == 1)
        ):
            return None
        runs = [*pairwise([0, *((places[turns] + places[turns + 1] + 1) // 2).tolist(), length])]
        ours, theirs = runs[int(followed[0] > 0.5) :: 2], runs[int(followed[0] <= 0.5) :: 2]
        if 2 * sum(stop - start for start, stop in theirs) > length:
            first, second, theirs = second, first, ours
        stretches = tuple(run for run in theirs if run[0] < run[1])
        return (
            Suspicion(first, second, log_odds, log_odds >= drawn, stretches) if stretches else None
        )
