"""Who is nearest to a witness: in the whole text, and passage by passage."""

import math
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from stemmagui.metrics.stretches import overlap
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.collation import Collation
from stemmagui.model.derived import derived
from stemmagui.model.errors import Notice
from stemmagui.model.sigla import listed, natural_key
from stemmagui.model.wording import counted
from stemmagui.readings.evidence import Finding, among, reading_index, singular_readings

_Z = 1.96  # for 95 %
_EXPECTED = 5  # differences, the usual least for comparing counts
_FEWEST = 20
_POINTS = 200
_RELATIVES = 5
_WINDOWS = 8  # to the witness's text


@dataclass(frozen=True)
class Relative:
    witness: str
    shared: int
    """The places that both attest."""
    agreeing: int
    scant: bool
    """Whether they share too little for their agreement to mean much."""

    @property
    def agreement(self) -> float | None:
        """In per cent of the shared places, if there are any."""
        return 100 * self.agreeing / self.shared if self.shared else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95 %: what the agreement might be if more text of the kind were extant."""
        spread = self.agreeing * (self.shared - self.agreeing) / max(self.shared, 1)
        middle, reach = self.agreeing + _Z**2 / 2, _Z * math.sqrt(spread + _Z**2 / 4)
        scale = 100 / (self.shared + _Z**2)
        return max(scale * (middle - reach), 0), min(scale * (middle + reach), 100)


@dataclass(frozen=True)
class Profile:
    witness: str
    attested: int
    places: int
    """Those that any witness attests."""
    relatives: tuple[Relative, ...]
    singular: tuple[Finding, ...]

    @property
    def summary(self) -> str:
        share = self.attested / max(self.places, 1)
        return (
            f"extant at {self.attested:,} of {counted(self.places, 'place')} ({share:.0%}), "
            f"with {counted(len(self.singular), 'singular reading')}"
        )


@dataclass(frozen=True)
class RelativeCurves:
    places: Ints
    """The middle of each window."""
    window: int
    differences: dict[str, Floats]
    """The percentage of each window at which a relative differs; NaN where too little is shared."""


def profile(collation: Collation, siglum: str) -> Profile:
    """For a collation that is judged and normalised, and not imputed."""
    own = collation.states[among(collation, [siglum])]
    return Profile(
        siglum,
        int((own >= 0).sum()),
        _attested_places(collation),
        relatives(collation, siglum),
        singular_readings(collation, siglum),
    )


def scant_last(others: Iterable[Relative]) -> list[Relative]:
    """As people should read them, lest a chance match head the list."""
    return sorted(others, key=lambda relative: relative.scant)


def relatives(collation: Collation, siglum: str) -> tuple[Relative, ...]:
    """All the others by their agreement and then by what they share, the highest first."""
    states, least = collation.states, fewest_shared(collation)
    [own] = states[among(collation, [siglum])]
    both = (states >= 0) & (own >= 0)
    shared, agreeing = (counts(flags).tolist() for flags in (both, both & (states == own)))
    found = (
        Relative(other, common, same, common < least)
        for other, common, same in zip(collation.witnesses, shared, agreeing, strict=True)
        if other != siglum
    )
    return tuple(
        sorted(found, key=lambda r: (-(r.agreement or 0), -r.shared, natural_key(r.witness)))
    )


def fewest_shared(collation: Collation) -> int:
    """The places that two witnesses must share before their likeness tells anything.

    On so many, two witnesses taken at random would differ five times. It is twenty at least,
    and yet never more than half the text.
    """
    return derived(collation, _fewest_shared)


def scant_pairs(collation: Collation) -> tuple[Notice, ...]:
    """To go with a matrix of distances, which has no room to say so."""
    shared, fewest = derived(collation, overlap), fewest_shared(collation)
    scant = (shared > 0) & (shared < fewest) & ~np.eye(len(shared), dtype=bool)
    if not scant.any():
        return ()
    # Each pair is put down to the witness that has less text.
    extant = shared.diagonal()
    lesser = (
        collation.witnesses[w] for w in set((scant & (extant[:, None] <= extant)).nonzero()[0])
    )
    text = (
        f"Fewer than {fewest:,} places are shared in {counted(int(scant.sum()) // 2, 'pair')}, "
        f"too few to tell how near they are. These are pairs with {listed(lesser)}."
    )
    return (Notice(text),)


def _fewest_shared(collation: Collation) -> int:
    index = reading_index(collation)
    extant = index.by_place(index.totals)
    pairs, differing = (int((index.totals * (extant - own)).sum()) for own in (1, index.totals))
    enough = max(math.ceil(_EXPECTED * pairs / max(differing, 1)), _FEWEST)
    return max(min(enough, math.ceil(_attested_places(collation) / 2)), 1)


def _attested_places(collation: Collation) -> int:
    return int(collation.attested.any(axis=0).sum())


def counts(flags: Flags) -> Ints:
    """How many are set in each row. Packed, this is several times faster than a sum."""
    found: Ints = np.bitwise_count(np.packbits(flags, axis=1)).sum(axis=1, dtype=np.int64)
    return found


def nearest_relatives(
    collation: Collation, siglum: str, without: Container[str] = (), chosen: Sequence[str] = ()
) -> RelativeCurves:
    """The `chosen`, or else the few that are nearest for longest, from where the witness begins to
    where it ends. Readings of its own are left out of count. A change of exemplar is a crossing.
    """
    [own] = collation.states[among(collation, [siglum])]
    wanted = among(collation, chosen)
    others = np.flatnonzero([w != siglum and w not in without for w in collation.witnesses])
    if not len(extant := np.flatnonzero(own >= 0)):
        return RelativeCurves(extant, 0, {})
    first, stop = int(extant[0]), int(extant[-1]) + 1
    states, own, length = collation.states[:, first:stop], own[first:stop], stop - first
    window = max(length // _WINDOWS, min(length, _FEWEST))
    places = np.unique(np.linspace(0, length - 1, _POINTS).astype(int))
    starts = np.clip(places - window // 2, 0, length - window)
    cuts = np.unique([0, *starts, *(starts + window), length])
    starts_at, stops_at = cuts.searchsorted(starts), cuts.searchsorted(starts + window)

    def in_windows(flags: Flags) -> Ints:
        pieces = np.add.reduceat(flags, cuts[:-1], axis=1, dtype=np.int32)
        sums = np.pad(pieces.cumsum(axis=1), ((0, 0), (1, 0)))
        found: Ints = sums[:, stops_at] - sums[:, starts_at]
        return found

    rows = np.flatnonzero(wanted) if chosen else others
    not_its_own = (states == own)[others].any(axis=0)
    states = states[rows]
    shared = (states >= 0) & (own >= 0)
    compared = in_windows(shared)
    differing = 100 * in_windows(shared & (states != own) & not_its_own) / np.maximum(compared, 1)
    differing[compared < window / 2] = np.inf
    # Each window votes for its nearest, with less and less for the runners-up.
    ranks = np.argsort(np.argsort(differing, axis=0, kind="stable"), axis=0)
    votes = np.where(np.isinf(differing), 0, 0.4**ranks).sum(axis=1)
    differing[np.isinf(differing)] = np.nan
    order = np.argsort(-votes, kind="stable")
    nearest = order if chosen else [w for w in order[:_RELATIVES] if votes[w]]
    return RelativeCurves(
        places + first, window, {collation.witnesses[rows[w]]: differing[w] for w in nearest}
    )
