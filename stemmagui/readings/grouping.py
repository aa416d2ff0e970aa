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
    clear: Flags
    """Where that change is more than chance would explain."""

    @property
    def groups(self) -> dict[str, list[str]]:
        """The members of each, by its leader."""
        return {
            leader: [self.witnesses[row] for row in np.flatnonzero(self.home == group)]
            for group, leader in enumerate(self.leaders)
        }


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
    if not leaders:
        nothing = np.zeros((len(sigla), 0), int)
        return Grouping(sigla, (), home, (), nothing, nothing, nothing, nothing > 0)
    parts = min(max(len(places) // _STRETCH, 1), _MOST_STRETCHES)
    cuts = np.linspace(0, len(places), parts + 1).round().astype(int).tolist()
    # A skipped line is one event, however many words it has.
    goes_on = (np.diff(places) == 1) & (not collation.coded)

    def by_stretch(flags: Flags) -> Ints:
        return np.column_stack([counts(flags[:, start:stop]) for start, stop in pairwise(cuts)])

    def events(flags: Flags) -> Ints:
        flags[:, 1:] &= ~(flags[:, :-1] & goes_on)
        return by_stretch(flags)

    texts, own = [], np.full_like(states, NONE)
    for group in range(len(leaders)):
        text, own[home == group] = _texts(states[home == group])
        texts.append(text)
    loyal, disloyal = (states == own) & (own >= 0), (states != own) & (own >= 0) & (states >= 0)
    sides = []
    for text in texts:
        agrees = states == text
        sides.append((events(disloyal & agrees), events(loyal & ~agrees & (text >= 0))))
    extant = by_stretch(states >= 0) >= _FEWEST
    bounds = [collation.extent.start, *places[cuts[1:-1]].tolist(), collation.extent.stop]
    stretches = tuple(range(*ends) for ends in pairwise(bounds))
    named = tuple(sigla[w] for w in leaders)
    return Grouping(sigla, named, home, stretches, *_changes(home, extant, np.array(sides)))


def _changes(home: Ints, extant: Flags, sides: Ints) -> tuple[Ints, Ints, Ints, Flags]:
    """`sides` counts by group, then for it and against it, then by witness and stretch."""
    rows, parts = np.indices(extant.shape)
    lead = sides[:, 0] - sides[:, 1]
    lead[np.arange(len(lead))[:, None] == home] = 0
    moves = extant & (lead.max(axis=0) > 1)
    follows = np.where(moves, lead.argmax(axis=0), np.where(extant, home[:, None], NONE))
    runs = (np.diff(follows, axis=1, prepend=NONE - 1) != 0).cumsum() - 1
    away, back = (
        np.bincount(runs, (sides[follows, side, rows, parts] * moves).ravel())[runs]
        .astype(int)
        .reshape(moves.shape)
        for side in (0, 1)
    )
    # It must side with the other group here, and with its own against that one elsewhere.
    all_away, all_back = (sides.sum(axis=3)[follows, side, rows] for side in (0, 1))
    clear = _beyond_chance(away, back) & _beyond_chance(all_back - back, all_away - away)
    return follows, away, back, clear


def _beyond_chance(more: Ints, fewer: Ints) -> Flags:
    found: Flags = (more > fewer) & (more - fewer >= _CLEAR * np.sqrt(more + fewer))
    return found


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
    usual, extant = differing.sum() / max(shared.sum(), 1), shared.diagonal()
    distances = (differing + usual * _FEWEST) / (shared + _FEWEST)
    np.fill_diagonal(distances, 0)
    whole = extant >= np.sort(extant)[-1 - len(extant) // 10] / 2
    fit, nearest, leaders = whole.copy(), np.ones(len(sigla)), list[int]()
    while len(leaders) < min(round(len(sigla) ** 0.5), MOST_GROUPS):
        gains = np.maximum(nearest - distances, 0) * extant
        np.fill_diagonal(gains, 0)  # one witness is no group
        gains = gains.sum(axis=1) * fit
        if not gains[leader := int(gains.argmax())]:
            break
        fit[leader] = False
        leaders.append(leader)
        # A mixed witness is central, and so leads until both its sides have leaders of their own.
        sizes = np.bincount(distances[leaders].argmin(axis=0), whole, len(leaders))
        leaders = [w for w, size in zip(leaders, sizes, strict=True) if size > 1] or leaders[:1]
        home, nearest = distances[leaders].argmin(axis=0), distances[leaders].min(axis=0)
    return order[leaders].tolist(), home[np.argsort(order)]


def _texts(members: Ints) -> tuple[Ints, Ints]:
    """Their commonest reading at each place, and that of all but each member; NONE for a tie."""
    kinds, places = int(members.max(initial=0)) + 2, np.arange(members.shape[1])
    # Each reading's votes, with its number in the lowest digit. The last row takes the lacunae.
    votes = np.repeat(np.arange(kinds, dtype=np.int32)[:, None], len(places), axis=1)
    flat, width = votes.ravel(), np.intp(len(places))
    for member in members:
        np.add.at(flat, member * width + places, np.int32(kinds))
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
