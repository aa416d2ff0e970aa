"""The log likelihood that each kind of evidence gives to each of the `Points`."""

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.points import Points
from stemmagui.model.arrays import Floats, Ints
from stemmagui.model.catalogue import Catalogue


def from_hints(
    points: Points, changes: Ints, hints: Floats, weights: Floats, tendency: float
) -> Floats:
    """`changes` is branches × characters: +1 where state 1 lies below, −1 where it lies above.

    With hints h and weights w, a branch's lower end looks later by z = Σ w·h·change / Σ w·h². That
    is about 1 − 2u if the root lies at u along it, with the variance tendency² + 1 / Σ w·h². So a
    branch is one scribe's voice, however many changes he made.
    """
    used = np.flatnonzero(hints)
    changes, hints, weights = changes[:, used].astype(np.float32), hints[used], weights[used]
    information = np.abs(changes) @ (weights * hints**2).astype(np.float32) + 1e-9
    later = changes @ (weights * hints).astype(np.float32) / information
    return _from_voices(points, later, information, tendency)


def from_sorts(points: Points, changes: Ints, sorts: Ints, passed: Floats) -> Floats:
    """A sort of change runs the same way on different branches: from an old form to a new, say.

    A branch has one vote on each sort. Its hint is the mean of the other branches' votes, each
    turned by how probably the root lies above it, which is 1 − `passed`.
    """
    branches, rows = np.nonzero(changes * (sorts != 0))
    shape = len(changes), np.abs(sorts).max() + 1
    cells, which = np.unique(
        np.ravel_multi_index((branches, np.abs(sorts[rows])), shape), False, True
    )
    votes = np.sign(np.bincount(which, changes[branches, rows] * np.sign(sorts[rows])))
    branches, numbers = np.unravel_index(cells, shape)
    downward, cast = votes * (1 - 2 * passed[branches]), np.abs(votes)
    hints = np.bincount(numbers, downward)[numbers] - downward
    hints = hints / (np.bincount(numbers, cast)[numbers] - cast + constants.UNSEEN)
    information = np.bincount(branches, cast * hints**2, len(changes)) + 1e-9
    later = np.bincount(branches, votes * hints, len(changes)) / information
    return _from_voices(points, later, information, constants.TENDENCY["wording"])


def _from_voices(points: Points, later: Floats, information: Floats, tendency: float) -> Floats:
    squares = (later[:, None] - 1 + 2 * points.positions) ** 2
    squares /= (tendency**2 + 1 / information)[:, None]
    return points.total(-(constants.TAILS + 1) / 2 * np.log1p(squares / constants.TAILS))


def from_verdicts(points: Points, agreement: Ints, weights: Floats) -> Floats:
    """`agreement` is copies × verdicts: +1 where the copy has the original, −1 where it has not."""
    table = np.zeros(points.shape)
    for column, position in enumerate(points.positions[1:]):
        mixed = position * agreement + (1 - position) * agreement[points.parents]
        table[:, column] = np.log(1 + (1 - 2 * constants.WRONG_VERDICT) * mixed) @ weights
    return table


def from_depths(points: Points, on_path: Floats, coverage: Floats, years: Floats | None) -> Floats:
    """Witnesses lie about equally far from the archetype; the later ones, farther.

    Their depths d are normal about a common mean, or a line in their standardised `years`. Two
    share the variance of the branches that they share, so a family with one long branch counts
    once. With P the inverse of that covariance, less the mean, and the scale unknown, the
    likelihood is (1 + dᵀPd)^−(n − 1)/2. An exemplar may lie at any depth, and so, unless it is
    dated, has a large variance of its own and does not count in n.
    """
    lengths = points.lengths**constants.DEPTH_POWER
    lengths /= lengths[1:].mean()
    below, (along, own, of_exemplar) = points.below.astype(np.float64), constants.DEPTH_VARIANCE
    anywhere = of_exemplar if years is None else 0
    covariance = (below.T * (along * lengths)) @ below
    covariance += np.diag(own / np.maximum(coverage, 0.1) + anywhere * on_path**4)
    precision = np.linalg.inv(covariance)
    precision -= np.outer(ones := precision.sum(axis=0), ones) / ones.sum()
    depths = lengths @ below + points.inherited(lengths[:, None] * (1 - 2 * below))
    pulled, above, u = depths @ precision, points.parents, points.positions[1:]
    squares, crossed = (pulled * depths).sum(axis=1), (pulled * depths[above]).sum(axis=1)
    table = np.outer(squares, u**2) + np.outer(crossed, 2 * u * (1 - u))
    table += np.outer(squares[above], (1 - u) ** 2)
    if years is None:
        table = table[None]
    else:
        slopes = np.outer(pulled @ years, u) + np.outer(pulled[above] @ years, 1 - u)
        ageing = constants.AGEING[:, None, None]
        table = table - 2 * ageing * slopes + ageing**2 * (years @ precision @ years)
    # A witness that is the archetype is an exemplar, and gains that variance.
    stiffness = 1 + anywhere * precision.diagonal()
    table[:, points.leaves, -1] -= anywhere * pulled[points.leaves].diagonal() ** 2 / stiffness
    informative = len(coverage) - (on_path.sum() if anywhere else 0)
    logs = -max(informative - 1, 0) / 2 * np.log1p(table.clip(0))
    logs[:, points.leaves, -1] -= np.log(stiffness) / 2
    summed: Floats = np.logaddexp.reduce(constants.DEPTH_WEIGHT * logs, axis=0)
    return summed


def standard_years(sigla: tuple[str, ...], catalogue: Catalogue) -> Floats | None:
    """With a mean of 0 and a deviation of 1, and 0 for the undated; None if they say nothing.

    A quotation or a version has the date of its author, not of a copy.
    """
    records = (catalogue.get(siglum) for siglum in sigla)
    years = np.array(
        [
            r.date.middle if r and r.date and r.kind in ("manuscript", "print") else np.nan
            for r in records
        ]
    )
    if len(np.unique(years[~np.isnan(years)])) < 2:
        return None
    standard: Floats = np.nan_to_num((years - np.nanmean(years)) / np.nanstd(years))
    return standard
