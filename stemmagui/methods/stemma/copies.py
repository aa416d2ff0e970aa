"""How many acts of copying each branch of a binary tree stands for: none, one, or several."""

from math import lgamma

import numpy as np

from stemmagui.methods.stemma.likelihood import Fit
from stemmagui.model.arrays import Floats, Ints

X = dict(spreads=(0.15, 0.3, 0.45, 0.6, 0.8, 1.1), sp=0.6, noise=(0.01, 0.03, 0.06, 0.12, 0.25), bias=0.0, chain=0.5, thetas=(0.04, 0.08, 0.15, 0.25, 0.4), temper=1.0, dbg=0, leafb=0.0)
_MOST = 5


def count_copies(fit: Fit, ghosts: int = 0) -> Ints:
    typical = fit.rates.typical
    lengths = np.geomspace(min(0.02, typical / 500), max(2 * fit.lengths.max(), 8 * typical), 160)
    curves = fit.curves(lengths) * X["temper"]
    likelihood = np.exp(curves - curves.max(axis=1, keepdims=True))[:-1]
    medians = typical * np.geomspace(0.2, 2, 18)
    spreads, thetas, noises = (np.array(X[k]) for k in ("spreads", "thetas", "noise"))
    k = np.arange(1, _MOST + 1)[:, None, None, None]
    variance = np.log1p(np.expm1(spreads[:, None] ** 2) / k)
    centre = np.log(k * medians[:, None, None]) + (spreads[:, None] ** 2 - variance) / 2
    density = np.exp(-((np.log(lengths) - centre) ** 2) / (2 * variance)) + 1e-7
    real = density / density.sum(axis=-1, keepdims=True) @ likelihood.T  # k, median, spread, edge
    cdf = -np.expm1(-lengths / (noises[:, None] * typical))
    density = np.diff(cdf, prepend=0, axis=1) + 1e-12
    noise = density @ likelihood.T  # noise, edge
    chain = thetas[:, None] ** np.arange(_MOST) * (1 - thetas[:, None])
    some = np.einsum("tk,kmse->tmse", chain, real)
    n = len(fit.parents) // 2 + 1
    leaf = np.arange(len(likelihood)) < n
    # First pass: every branch is taken to be empty with the same chance.
    loss = 4 * thetas / (1 + thetas) ** 2
    empty = np.where(leaf, 0.45 * (1 - loss[:, None]), 0.55 * (1 - 0.6 * loss[:, None]))[:, None, None, None]
    each = empty * noise[:, :] + (1 - empty) * some[:, :, :, None]  # t m s noise e
    post = np.log(each).sum(axis=-1)
    post -= (np.log(spreads / X["sp"]) ** 2 / 2 / 0.6**2)[:, None]
    post = np.exp(post - post.max())
    post /= post.sum()
    if X["dbg"]:
        print("typ", typical, "theta", post.sum((1, 2, 3)) @ thetas, "med", post.sum((0, 2, 3)) @ medians, "spread", post.sum((0, 1, 3)) @ spreads, "noise", post.sum((0, 1, 2)) @ noises)
    without = post[..., None] / each
    none = np.einsum("tmsze,ze->e", without, noise)
    counts = np.einsum("tmse,tk,kmse->ek", without.sum(axis=3), chain, real, optimize=True)
    theta = post.sum((1, 2, 3)) @ thetas
    odds = np.log(counts.sum(axis=1) / none * theta / (1 - theta)) + X["bias"] + X["leafb"] * leaf
    odds[:n] -= np.log(np.maximum(fit.exposure[:n], 1e-3)) 
    odds[n - ghosts : n] = np.inf
    copies = 1 + (counts.cumsum(axis=1) < (1 - X["chain"]) * counts.sum(axis=1, keepdims=True)).sum(axis=1)
    copies[n - ghosts : n] = 1
    copies[_empty(fit.parents, odds)] = 0
    return np.append(copies, 0)


def _empty(parents: Ints, odds: Floats) -> list[int]:
    """Contract the least likely branch while one is less likely than not."""
    n = len(parents) // 2 + 1
    factorials = np.array([lgamma(k + 1) for k in range(2 * len(parents))])
    copy_of = np.arange(len(parents))
    degrees, extant = np.where(copy_of < n, 0, 2), copy_of < n
    empty = []
    while True:
        lower, upper = copy_of[:-1], copy_of[parents[:-1]]
        a, b = degrees[lower], degrees[upper]
        verdict = odds + factorials[a] + factorials[b] - factorials[a + b - 1]
        verdict[(lower == upper) | (extant[lower] & extant[upper])] = np.inf
        if verdict[branch := int(verdict.argmin())] >= 0:
            return empty
        empty.append(branch)
        kept, gone = upper[branch], lower[branch]
        degrees[kept] += degrees[gone] - 1
        extant[kept] |= extant[gone]
        copy_of[copy_of == gone] = kept
