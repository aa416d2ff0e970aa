"""From distances to a network."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.model.distances import Distances
from stemmagui.model.errors import NoAnswerError, Notice
from stemmagui.model.sigla import listed, natural_key
from stemmagui.model.wording import counted
from stemmagui.runtime.job import Job
from stemmagui.splits import overlap
from stemmagui.splits.kernels import path_lengths
from stemmagui.splits.network import Network
from stemmagui.splits.ordering import circular_order
from stemmagui.splits.weights import split_weights
from stemmagui.trees.unknown_distances import estimated

MAX_NETWORK_WITNESSES = 2_500
_MOST_RETRIES, _RETRY_BUDGET = 100, 60_000_000
"""The budget is in witnesses cubed."""
_EXACT = 1e-18


def check_network_size(witnesses: int) -> None:
    if witnesses > MAX_NETWORK_WITNESSES:
        raise NoAnswerError(
            f"{witnesses:,} witnesses are past a network’s limit of {MAX_NETWORK_WITNESSES:,}. "
            "Exclude some of them."
        )


def neighbor_net(distances: Distances, job: Job, least_places: int | None = None) -> Network:
    """Witnesses that are extant at fewer than `least_places` are left out, and named."""
    check_network_size(len(everyone := distances.witnesses))
    distances, notices = _placeable(_in_canonical_order(distances), least_places)
    if len(distances.witnesses) < 2:
        raise NoAnswerError("A network needs at least two witnesses that share enough text.")
    values, trust = np.nan_to_num(distances.values), overlap.trust_in(distances)
    kinds = _identical(values, trust)
    firsts, copies = np.array([kind[0] for kind in kinds]), np.array([len(kind) for kind in kinds])
    grid = np.ix_(firsts, firsts)
    best = _best_fit(values[grid], trust[grid], copies, job)

    order = [row for kind in best.order for row in kinds[kind]]
    before, heaviest = (
        np.append(0, copies[best.order].cumsum()),
        np.argsort(-best.weights, stable=True),
    )
    total = float((trust * values**2).sum())
    return Network(
        distances.select(order),
        trust[np.ix_(order, order)],
        before[best.starts[heaviest]],
        before[best.stops[heaviest]],
        best.weights[heaviest],
        100 * (1 - best.error / total) if total else 100.0,
        tuple(sorted(set(everyone) - set(distances.witnesses), key=natural_key)),
        notices + _scant_pairs(trust),
    )


def _in_canonical_order(distances: Distances) -> Distances:
    """By the distances themselves, so that neither the columns' order nor the sigla break ties."""
    profiles = np.sort(np.nan_to_num(distances.values, nan=-1), axis=1).astype(">f8")
    keys = zip(map(bytes, profiles), map(natural_key, distances.witnesses), count())
    return distances.select([row for *_, row in sorted(keys)])


def _placeable(distances: Distances, least: int | None) -> tuple[Distances, tuple[Notice, ...]]:
    notices = []

    def keep(rows: list[int], reason: str) -> Distances:
        kept = distances.select(rows)
        if gone := set(distances.witnesses) - set(kept.witnesses):
            notices.append(Notice(f"Left out, {reason}: {listed(gone, len(gone))}.", "warning"))
        return kept

    if distances.overlap is not None:
        least = max(overlap.usual_least_places(distances) if least is None else least, 1)
        long = np.flatnonzero(np.diag(distances.overlap) >= least).tolist()
        distances = keep(long, f"as extant at fewer than {counted(least, 'place')}")
    joined = overlap.largest_joined(overlap.trust_in(distances))
    return keep(joined, "as sharing too little text with the rest"), tuple(notices)


def _scant_pairs(trust: Floats) -> tuple[Notice, ...]:
    none, little = int(np.triu(trust == 0).sum()), int(np.triu((trust > 0) & (trust < 1), 1).sum())
    texts = {
        f"Pairs that share no text do not count ({none:,}).": none,
        f"Pairs that share little text count in proportion to it ({little:,}).": little,
    }
    return tuple(Notice(text) for text, pairs in texts.items() if pairs)


def _identical(values: Floats, trust: Floats) -> list[list[int]]:
    """Witnesses that no distance tells apart, which must not be drawn apart."""
    kinds: dict[bytes, list[int]] = {}
    for row in range(len(values)):
        kinds.setdefault(values[row].tobytes() + trust[row].tobytes(), []).append(row)
    return list(kinds.values())


@dataclass(frozen=True)
class _Fitted:
    order: Ints
    starts: Ints
    stops: Ints
    weights: Floats
    lengths: Floats
    """Of the paths between the witnesses, in the order of the given matrix."""
    error: float


def _best_fit(values: Floats, trust: Floats, copies: Ints, job: Job) -> _Fitted:
    """NeighborNet's order is greedy, so it is sought again on shaken distances.

    Each try starts from the best network so far, which also stands in for untrusted distances.
    """
    n, dice = len(values), np.random.default_rng(0)
    counts, belief = trust * np.outer(copies, copies), overlap.relative(trust)

    def fitted(guide: Floats) -> _Fitted:
        order = circular_order(guide, job)
        grid, lengths = np.ix_(order, order), np.empty((n, n))
        arcs = split_weights(values[grid], trust[grid], copies[order], job)
        upper = path_lengths(*arcs, n)
        lengths[grid] = upper + upper.T
        return _Fitted(order, *arcs, lengths, float((counts * (values - lengths) ** 2).sum()))

    job.step("Working out the network")
    best = fitted(estimated(np.where(overlap.well_shared(trust), values, np.nan)))
    retries = min(max(_RETRY_BUDGET // n**3, 1), _MOST_RETRIES)
    for retry in range(retries):
        if best.error <= _EXACT * (counts * values**2).sum():
            break
        job.step("Working out the network", (retry + 1) / (retries + 1))
        noise = dice.normal(0.25, 0.5, (n, n))
        shaken = best.lengths + belief * (values - best.lengths) * (noise + noise.T)
        # A root lets the small distances, which are the surer ones, weigh more in the order.
        tried = fitted(np.abs(shaken) ** dice.uniform(0.5, 1))
        best = tried if tried.error < best.error else best
    return best
