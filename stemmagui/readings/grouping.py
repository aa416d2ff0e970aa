"""How the witnesses group, stretch by stretch: whose text each follows there."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from stemmagui.metrics.mismatch import mismatch_distances
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, Collation
from stemmagui.model.derived import derived
from stemmagui.model.sigla import natural_key
from stemmagui.readings.evidence import reading_index
from stemmagui.readings.relatives import counts

MOST_GROUPS = 8
NONE = -1

_MOST_STRETCHES = 12
_STRETCH = 20  # informative places, at least
_FEWEST = 5  # of them, to place a witness
_SAMPLE = 500  # places that suffice to choose the groups
_CLEAR = 2.33  # standard deviations of the sign test: 1 %, one-sided


@dataclass(frozen=True, eq=False)
class Grouping:
    """A group is an index into `leaders`, or NONE for too little text."""

    witnesses: tuple[str, ...]
    leaders: tuple[str, ...]
    """The most central member of each group, which gives it a name."""
    home: Ints
    """Each witness's group in the whole text."""
    stretches: tuple[range, ...]
    follows: Ints
    """By witness and stretch: its own group, unless another's text is nearer by two places."""
    away: Ints
    """Where that is not its own: the places at which it sides with that group against its own,"""
    back: Ints
    """and those at which it sides with its own against that. Both count through the adjacent
    stretches in which it follows that group."""

    @property
    def groups(self) -> dict[str, list[str]]:
        """The members of each, by its leader."""
        return {
            leader: [self.witnesses[row] for row in np.flatnonzero(self.home == group)]
            for group, leader in enumerate(self.leaders)
        }

    @property
    def clear(self) -> Flags:
        """Where it leaves its group by more than chance would explain."""
        lead = self.away - self.back
        clear: Flags = (lead > 0) & (lead >= _CLEAR * np.sqrt(self.away + self.back))
        return clear


def grouping(collation: Collation) -> Grouping:
    """For a collation that is judged and normalised, and not imputed.

    A group's text is the commonest reading of its members, without the witness in question.
    """
    return derived(collation, _grouping)


def _grouping(collation: Collation) -> Grouping:
    sigla, places = collation.witnesses, reading_index(collation).informative
    states = collation.states.take(places, axis=1)
    leaders, home = _groups(sigla, states[:, :: len(places) // _SAMPLE + 1])
    home[counts(states >= 0) < _FEWEST] = NONE
    parts = min(max(len(places) // _STRETCH, 1), _MOST_STRETCHES) if leaders else 0
    cuts = np.linspace(0, len(places), parts + 1).round().astype(int).tolist()

    def by_stretch(flags: Flags) -> Ints:
        return np.column_stack([counts(flags[:, start:stop]) for start, stop in pairwise(cuts)])

    follows = np.repeat(home[:, None], parts, axis=1)
    away, back = np.zeros_like(follows), np.zeros_like(follows)
    if not leaders:
        return Grouping(sigla, (), home, (), follows, away, back)
    texts, own = [], np.full_like(states, NONE)
    for group in range(len(leaders)):
        text, own[home == group] = _texts(states[home == group])
        texts.append(text)
    loyal, disloyal = (states == own) & (own >= 0), (states != own) & (own >= 0) & (states >= 0)
    for group, text in enumerate(texts):
        agrees = states == text
        there, here = by_stretch(disloyal & agrees), by_stretch(loyal & ~agrees & (text >= 0))
        nearer = (there - here > np.maximum(away - back, 1)) & (home != group)[:, None]
        follows[nearer], away[nearer], back[nearer] = group, there[nearer], here[nearer]
    scant = by_stretch(states >= 0) < _FEWEST
    follows[scant], away[scant], back[scant] = NONE, 0, 0
    begins = np.diff(follows, axis=1, prepend=NONE - 1) != 0
    runs = begins.cumsum().reshape(follows.shape) - 1
    away, back = (np.bincount(runs.ravel(), n.ravel()).astype(int)[runs] for n in (away, back))
    first, last = np.flatnonzero(collation.attested.any(axis=0))[[0, -1]].tolist()
    bounds = [first, *places[cuts[1:-1]].tolist(), last + 1]
    stretches = tuple(range(*ends) for ends in pairwise(bounds))
    return Grouping(sigla, tuple(sigla[w] for w in leaders), home, stretches, follows, away, back)


def _groups(sigla: tuple[str, ...], states: Ints) -> tuple[list[int], Ints]:
    """Medoids, each added where it brings the others nearest, and the nearest to each witness."""
    home = np.full(len(sigla), NONE)
    if states.shape[1] < _FEWEST:
        return [], home
    # By siglum, so that the order of the file breaks no ties.
    order = np.array(sorted(range(len(sigla)), key=lambda w: natural_key(sigla[w])))
    codes = tuple(map(str, range(int(states.max()) + 1)))
    cells = np.where(states < 0, LACUNA, states)[order].astype(np.int32)
    measured = mismatch_distances(Collation(sigla, codes, cells))
    assert measured.overlap is not None
    shared, differing = measured.overlap, np.nan_to_num(measured.values) * measured.overlap
    # Pairs that share little are drawn towards the usual distance, and fragments count for less.
    usual, extant = differing.sum() / shared.sum(), shared.diagonal()
    distances = (differing + usual * _FEWEST) / (shared + _FEWEST)
    fit = extant >= np.quantile(extant, 0.9) / 2
    nearest, leaders = np.ones(len(sigla)), list[int]()
    while len(leaders) < min(round(len(sigla) ** 0.5), MOST_GROUPS):
        gains = np.maximum(nearest - distances, 0) * extant
        np.fill_diagonal(gains, 0)  # one witness is no group
        gains = gains.sum(axis=1) * fit
        if not gains[leader := int(gains.argmax())]:
            break
        home[distances[leader] < nearest] = home[leader] = len(leaders)
        nearest = np.minimum(nearest, distances[leader])
        nearest[leader], fit[leader] = 0, False
        leaders.append(leader)
    return order[leaders].tolist(), home[np.argsort(order)]


def _texts(members: Ints) -> tuple[Ints, Ints]:
    """Their commonest reading at each place, and that of all but each member; NONE for a tie."""
    kinds, places = int(members.max(initial=0)) + 2, np.arange(members.shape[1])
    # Each reading's votes, with its number in the lowest digit. The last row takes the lacunae.
    votes = np.repeat(np.arange(kinds)[:, None], len(places), axis=1)
    for member in members:
        votes[member, places] += kinds
    votes[-1], ranked = 0, []
    for _ in range(3):
        ranked.append(np.divmod(votes.max(axis=0), kinds))
        votes[ranked[-1][1], places] = 0
    (most, first), (next_most, second), (third_most, _) = ranked
    tie, two_tie = most == next_most, (most == next_most) & (next_most > third_most)

    def where(flags: Flags, readings: Ints) -> Ints:
        return np.where(flags, readings, NONE).astype(members.dtype)

    text = where(~tie, first)
    without_first = np.where(two_tie, where(two_tie, second), where(most - 1 > next_most, first))
    without_second = where(two_tie | ~tie, first)
    others = np.where(members == second, without_second, text)
    return text, np.where(members == first, without_first, others)
