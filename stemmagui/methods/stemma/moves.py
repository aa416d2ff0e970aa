"""The moves of the sampler, and the likelihood that they need.

The tree is binary and unrooted, as in `trees.binary`. An inner branch of length 0 holds no act
of copying, so the nodes that it joins are one copy: that makes large families. A witness whose own
branch has the length −t is the copy at its other end, and so an exemplar; t is what its copyists
mended.

A character is in one of several classes. Along a branch of length t it keeps its state with
probability k = exp(−pace · t), and otherwise draws a new one, which is 1 with probability s. Each
node holds the odds x of state 1 given the witnesses behind it, looking towards the branch that is
being worked on. Across a branch they become

    (d + k·x) / (d + k),  where d = (1 − k)(1 − s + s·x).

Moves work with ratios of likelihoods, averaged over each character's posterior of the classes.
The kernels call one another, and so share this file.
"""

from typing import Final, NamedTuple

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.jit import kernel_with

_SURE = np.float32(1e10)  # the greatest odds: three such factors still fit a float32
_SEEN = 1e6  # the odds that a witness reads what the collation says
_DEPTH = 12  # the most steps that a part of the tree moves at once
_TRIALS = 40  # the most branches on which it is tried
_HOPELESS = 9.0  # in log likelihood: no branch is tried beyond a node that is so much worse
DRAWS: Final = 16  # random numbers that a visit to one node may use
Real = np.float32
_ONE = Real(1)
_FAST = {"reassoc", "contract", "arcp", "nsz"}
_entry = kernel_with(fastmath=_FAST)
_inner = kernel_with(fastmath=_FAST, _nrt=False)


class Model(NamedTuple):
    shares: Floats
    paces: Floats
    weights: Floats
    """For each character."""
    copy_prior: Floats
    """The log prior of a copy, by its number of extant witnesses (0, 1 or more) and of ends."""
    length_prior: Floats
    """The log density of a length, for inner and for terminal branches, on a geometric grid."""
    shortest: float
    spacing: float
    """Of that grid, in logarithms."""
    exemplar_prior: Floats
    """What each witness adds to the log prior if it is an exemplar."""
    mended: float
    """The median length of an exemplar's own branch."""
    newborn: float
    """The median of the lengths that are proposed for a branch that has none."""


class State(NamedTuple):
    tree: Ints
    lengths: Floats
    """For each half-branch, in expected changes."""
    odds: Floats
    """Nodes × classes × characters, then rows to work in."""
    facing: Ints
    """The half-branch towards which each node's odds look, or −1."""
    ends: Ints
    """For the part of a copy that lies behind each row of odds: its witnesses, and all its ends."""
    classes: Floats
    """Classes × characters: the posterior."""
    ratios: Floats
    turning: Ints
    walk: Floats
    trials: Floats
    """These four are room to work in."""


def state_of(tree: Ints, total: float, states: Ints, classes: int) -> State:
    """From characters × leaves, with the `total` length spread evenly over the branches."""
    count, n = states.shape
    odds = np.ones((2 * n + _DEPTH, classes, count), np.float32)
    odds[:n] = np.array([1 / _SEEN, _SEEN, 1], np.float32)[states.T][:, None]
    return State(
        tree.copy(),
        np.full(len(tree), total / (2 * n - 3)),
        odds,
        np.append(np.arange(n), np.full(n - 2, -1)),
        np.ones((len(odds), 2), np.int64),
        np.zeros((classes, count), np.float32),
        np.zeros(count, np.float32),
        np.zeros(2 * n, np.int64),
        np.zeros((_DEPTH + 4, 6)),
        np.zeros((_TRIALS, 6)),
    )


@_entry
def refresh(model: Model, state: State, priors: Floats) -> None:
    """Work out all the odds anew, and the posterior of the classes from their `priors`."""
    n, kinds, count = _leaves(state), len(model.shares), len(model.weights)
    for node in range(n, 2 * n - 2):
        state.facing[node] = -1
    chance, total = np.empty((kinds, count)), np.empty(count)
    for c in range(kinds):
        for i in range(count):
            chance[c, i] = priors[c, i]
    _face(model, state, state.tree[0])
    for node in range(2 * n - 2):
        half = state.facing[node]
        for i in range(count):
            total[i] = 1e-300
        for c in range(kinds):
            s, (kept, lost) = model.shares[c], _stay(model, state.lengths[half], c)
            x, own = state.odds[node, c], chance[c]
            if node == 0:  # the top, where the odds from its one neighbour end
                y = state.odds[_node(state.tree[0], n), c]
                for i in range(count):
                    own[i] *= (_ONE - s + s * x[i] * _sent(y[i], s, kept, lost)) / max(x[i], _ONE)
            else:
                for i in range(count):
                    own[i] *= (_ONE - s + s * x[i]) * lost + kept
            if node >= n:  # what was cut off to keep the odds within _SURE
                a, b = _forks(state.tree, half, n)
                x, y = state.odds[_node(a, n), c], state.odds[_node(b, n), c]
                ka, la = _stay(model, state.lengths[a], c)
                kb, lb = _stay(model, state.lengths[b], c)
                for i in range(count):
                    own[i] *= max(_sent(x[i], s, ka, la) * _sent(y[i], s, kb, lb) / _SURE, _ONE)
            for i in range(count):
                total[i] += own[i]
        for c in range(kinds):
            for i in range(count):
                chance[c, i] /= total[i]
    for c in range(kinds):
        for i in range(count):
            state.classes[c, i] = max(chance[c, i], 1e-15)


@_entry
def visit(model: Model, state: State, nodes: Ints, draws: Floats, regraft: bool) -> None:
    """At each of these inner nodes, move one of its parts and change its branches' lengths."""
    n = _leaves(state)
    for turn in range(len(nodes)):
        first, u = n + 3 * (nodes[turn] - n), draws[turn]
        if regraft:
            _regraft(model, state, first + int(3 * u[0]), u[1], u[2])
        for k in range(3):
            if state.tree[first + k] < first:  # each branch once
                _resize(model, state, first + k, u[4 + 4 * k : 8 + 4 * k])


@_inner
def _resize(model: Model, state: State, half: int, u: Floats) -> None:
    """Two Metropolis–Hastings steps: to or from holding no copy, and to a nearby length.

    With odds x and y at its ends, a branch's likelihood is proportional to
    k (1 − s + s·x·y) + (1 − k)(1 − s + s·x)(1 − s + s·y).
    """
    n, other = _leaves(state), state.tree[half]
    _face(model, state, half)
    _face(model, state, other)
    near, far, spare = _node(half, n), _node(other, n), 2 * n - 2
    old = length = state.lengths[half]
    for c in range(len(model.shares)):
        s, (kept, lost) = model.shares[c], _stay(model, old, c)
        x, y, share = state.odds[near, c], state.odds[far, c], state.classes[c]
        if_kept, if_lost = state.odds[spare, c], state.odds[spare + 1, c]
        for i in range(len(x)):
            together = _ONE - s + s * x[i] * y[i]
            apart = (_ONE - s + s * x[i]) * (_ONE - s + s * y[i])
            scale = share[i] / (kept * together + lost * apart)
            if_kept[i], if_lost[i] = together * scale, apart * scale
    score = _branch_prior(model, state, near, far, old)
    for step in range(2):
        if step == 0 and min(near, far) < n:
            new, bias = -length, 0.0
        elif step == 0:
            new = 0.0 if length else model.newborn * np.exp(_logistic(u[0]))
            odds = (new + length) / model.newborn
            density = 1 / (model.newborn * (1 + odds) ** 2)  # of that log-logistic draw
            bias = np.log(density) if length else -np.log(density)
        elif length:
            new, bias = _nearby(length, u[2])
        else:
            break
        found = _branch_prior(model, state, near, far, new)
        if found > -np.inf:
            found += _resized(model, state, new)
            if np.log(u[2 * step + 1]) < found - score + bias:
                length, score = new, found
    if length != old:
        state.lengths[half] = state.lengths[other] = length
        for c in range(len(model.shares)):
            kept, lost = _stay(model, length, c)
            if_kept, if_lost, share = (
                state.odds[spare, c],
                state.odds[spare + 1, c],
                state.classes[c],
            )
            for i in range(len(share)):
                share[i] = kept * if_kept[i] + lost * if_lost[i]
        _normalise(state)


@_inner
def _nearby(length: float, u: float) -> tuple[float, float]:
    """A step in log(exp √t − 1), in which all lengths are known as well; and its log Jacobian."""
    old = np.sqrt(abs(length))
    stepped = old + np.log(-np.expm1(-old)) + _logistic(u) / 2
    new = max(stepped, 0.0) + np.log1p(np.exp(-abs(stepped)))
    return np.sign(length) * new**2, np.log(new * np.expm1(-new) / (old * np.expm1(-old)))


@_inner
def _resized(model: Model, state: State, length: float) -> float:
    spare, ratios = 2 * _leaves(state) - 2, state.ratios
    _clear(ratios)
    for c in range(len(model.shares)):
        kept, lost = _stay(model, length, c)
        if_kept, if_lost = state.odds[spare, c], state.odds[spare + 1, c]
        for i in range(len(ratios)):
            ratios[i] += kept * if_kept[i] + lost * if_lost[i]
    return _log_sum(ratios, model.weights)


@_inner
def _regraft(model: Model, state: State, joint: int, share: float, u: float) -> None:
    """A Gibbs step: lift off the part that `joint` faces, and draw its place among those nearby.

    Where the rest of the tree has odds x and the part sends m, the part multiplies the likelihood
    by (1 − s + s·x·m) / (1 − s + s·x).
    """
    tree, lengths, trials, n = state.tree, state.lengths, state.trials, _leaves(state)
    left, right = _forks(tree, joint, n)
    left, right = min(left, right), max(left, right)
    if right < n:  # two witnesses leave no other place
        return
    for half in (left, right, tree[joint]):
        _face(model, state, half)
    for c in range(len(model.shares)):
        s, (kept, lost) = model.shares[c], _stay(model, lengths[joint], c)
        x, m = state.odds[_node(tree[joint], n), c], state.odds[2 * n - 2, c]
        for i in range(len(x)):
            m[i] = _sent(x[i], s, kept, lost)
    _reweigh(model, state, left, right, True)

    whole = abs(lengths[left]) + abs(lengths[right])
    if max(lengths[left], lengths[right]) <= 0:
        whole = -whole
    count = _explore(model, state, joint, left, right, whole, share)
    trial, spot = _drawn(trials, count, u)
    target, length, cut = int(trials[trial, 0]), trials[trial, 1], trials[trial, 2]
    lower = (-cut if target < n else 0.0, 1.0, cut)[spot] * length
    one, other = tree[left], tree[right]
    _link(state, left, right, whole)
    beyond = tree[target]
    _link(state, one, target, lower)
    _link(state, other, beyond, abs(length) - abs(lower))
    state.facing[_node(joint, n)] = -1
    _face(model, state, target)
    _face(model, state, beyond)
    _reweigh(model, state, target, beyond, False)
    _normalise(state)


@_inner
def _explore(
    model: Model, state: State, joint: int, left: int, right: int, whole: float, share: float
) -> int:
    """Fill in `trials`, depth first from the branch that the lifted part leaves. Gives how many."""
    lengths, walk, n = state.lengths, state.walk, _leaves(state)
    ends = _node(left, n), _node(right, n)
    cut = abs(lengths[left] / whole) if lengths[left] and lengths[right] else share
    here = _grafted(model, state, ends[0], whole, ends[1], 0.0)
    there = _try(model, state, 0, joint, left, whole, cut, ends[1], here)
    best, count, waiting, coins = max(here, there), 1, 0, int(share * 2**40)
    for turn in range(2):
        end, row, fit = (left, ends[1], there) if (turn + coins) % 2 else (right, ends[0], here)
        waiting = _fork(state, waiting, end, row, whole, 0, fit, coins >> 1)
    while waiting and count < _TRIALS:
        waiting -= 1
        step = walk[waiting]
        ahead, aside, row, depth, fit = (
            int(step[0]),
            int(step[1]),
            int(step[2]),
            int(step[4]),
            step[5],
        )
        if fit > best - _HOPELESS:
            near = 2 * n + depth
            _join(model, state, near, row, step[3], _node(aside, n), lengths[aside])
            cut = share * (1 + 1009 * count) % 1  # as good as a new draw for each branch
            fit = _try(model, state, count, joint, ahead, lengths[ahead], cut, near, fit)
            best, count = max(best, fit), count + 1
            waiting = _fork(
                state, waiting, ahead, near, lengths[ahead], depth + 1, fit, coins >> 2 + depth
            )
    return count


@_inner
def _fork(
    state: State,
    waiting: int,
    half: int,
    row: int,
    length: float,
    depth: int,
    fit: float,
    coin: int,
) -> int:
    """Put the two branches beyond a half-branch on the walk; `row` lies `length` behind it."""
    n = _leaves(state)
    if half < n or depth >= _DEPTH:
        return waiting
    forks = _forks(state.tree, half, n)
    for turn in range(2):
        step, first = state.walk[waiting + turn], (turn + coin) % 2
        step[0], step[1], step[2] = forks[first], forks[1 - first], row
        step[3], step[4], step[5] = length, depth, fit
    return waiting + 2


@_inner
def _try(
    model: Model,
    state: State,
    trial: int,
    joint: int,
    ahead: int,
    length: float,
    cut: float,
    near: int,
    here: float,
) -> float:
    """The log posterior of the part at the far end of a branch, at its near end, and at the cut.

    `here` is the log likelihood at the near end; that at the far end is returned. To join a
    witness at the far end is to join it at the cut, and to make it the exemplar.
    """
    n, row = _leaves(state), state.trials[trial]
    part, stem, far = _node(state.tree[joint], n), state.lengths[joint], _node(ahead, n)
    before, there = _branch_prior(model, state, far, near, length), here
    row[0], row[1], row[2], row[3], row[5] = ahead, length, cut, -np.inf, -np.inf
    row[4] = here - before + _fork_prior(model, state, part, stem, far, length, near, 0.0)
    if length > 0:
        a, b = cut * length, (1 - cut) * length
        # The logarithm is the Jacobian of cutting one length in two.
        between = _grafted(model, state, far, a, near, b) + np.log(length) - before
        row[5] = between + _fork_prior(model, state, part, stem, far, a, near, b)
        if far < n:
            row[3] = between + _fork_prior(model, state, part, stem, far, -a, near, b)
        else:
            there = _grafted(model, state, far, 0.0, near, length)
            row[3] = there - before + _fork_prior(model, state, part, stem, far, 0.0, near, length)
    return there


@_inner
def _drawn(trials: Floats, count: int, u: float) -> tuple[int, int]:
    """A trial and one of its three spots, in proportion to their posteriors."""
    top, total = -np.inf, 0.0
    for at in range(3 * count):
        top = max(top, trials[at // 3, 3 + at % 3])
    for at in range(3 * count):
        total += np.exp(trials[at // 3, 3 + at % 3] - top)
        trials[at // 3, 3 + at % 3] = total
    at = 0
    while at < 3 * count - 1 and trials[at // 3, 3 + at % 3] <= u * total:
        at += 1
    return at // 3, at % 3


@_inner
def _reweigh(model: Model, state: State, left: int, right: int, lift: bool) -> None:
    """The classes' weights without the moving part, or back with it between these half-branches."""
    n = _leaves(state)
    moved, rest = 2 * n - 2, 2 * n - 1
    for c in range(len(model.shares)):
        s = model.shares[c]
        ka, la = _stay(model, state.lengths[left], c)
        kb, lb = _stay(model, state.lengths[right], c)
        x, y = state.odds[_node(left, n), c], state.odds[_node(right, n), c]
        m, without, share = state.odds[moved, c], state.odds[rest, c], state.classes[c]
        if lift:
            for i in range(len(x)):
                without[i] = share[i] / _factor(x[i], y[i], m[i], s, ka, la, kb, lb)
        else:
            for i in range(len(x)):
                share[i] = without[i] * _factor(x[i], y[i], m[i], s, ka, la, kb, lb)


@_inner
def _grafted(model: Model, state: State, one: int, a: float, other: int, b: float) -> float:
    """The change in log likelihood with the moving part `a` from one row and `b` from another."""
    moved, ratios = 2 * _leaves(state) - 2, state.ratios
    _clear(ratios)
    for c in range(len(model.shares)):
        s, (ka, la), (kb, lb) = model.shares[c], _stay(model, a, c), _stay(model, b, c)
        x, y = state.odds[one, c], state.odds[other, c]
        m, without = state.odds[moved, c], state.odds[moved + 1, c]
        for i in range(len(x)):
            ratios[i] += without[i] * _factor(x[i], y[i], m[i], s, ka, la, kb, lb)
    return _log_sum(ratios, model.weights)


@kernel_with(fastmath=_FAST, inline="always")
def _factor(x: Real, y: Real, m: Real, s: Real, ka: Real, la: Real, kb: Real, lb: Real) -> Real:
    dx, dy = (_ONE - s + s * x) * la, (_ONE - s + s * y) * lb
    yes, no = s * (dx + ka * x) * (dy + kb * y), (_ONE - s) * (dx + ka) * (dy + kb)
    return (no + yes * m) / (no + yes)


@kernel_with(fastmath=_FAST, inline="always")
def _sent(x: Real, s: Real, kept: Real, lost: Real) -> Real:
    drawn = (_ONE - s + s * x) * lost
    return (drawn + kept * x) / (drawn + kept)


@_inner
def _join(model: Model, state: State, row: int, one: int, a: float, other: int, b: float) -> None:
    """The odds, and the ends of the copy, where two rows meet across branches of these lengths."""
    for c in range(len(model.shares)):
        s, (ka, la), (kb, lb) = model.shares[c], _stay(model, a, c), _stay(model, b, c)
        x, y, joined = state.odds[one, c], state.odds[other, c], state.odds[row, c]
        for i in range(len(x)):
            dx, dy = (_ONE - s + s * x[i]) * la, (_ONE - s + s * y[i]) * lb
            odds = (dx + ka * x[i]) * (dy + kb * y[i]) / ((dx + ka) * (dy + kb))
            joined[i] = min(max(odds, _ONE / _SURE), _SURE)
    ends = state.ends
    ends[row, 0] = (0 if a > 0 else ends[one, 0]) + (0 if b > 0 else ends[other, 0])
    ends[row, 1] = (1 if a > 0 else ends[one, 1]) + (1 if b > 0 else ends[other, 1])


@_inner
def _face(model: Model, state: State, half: int) -> None:
    """Turn the odds of every node behind this half-branch towards it."""
    n, todo, waiting = _leaves(state), state.turning, 1
    todo[0] = half
    while waiting:
        half = todo[waiting - 1]
        if state.facing[_node(half, n)] == half:
            waiting -= 1
            continue
        a, b = _forks(state.tree, half, n)
        if state.facing[_node(a, n)] != a or state.facing[_node(b, n)] != b:
            todo[waiting], todo[waiting + 1] = a, b
            waiting += 2
            continue
        lengths = state.lengths
        _join(model, state, _node(half, n), _node(a, n), lengths[a], _node(b, n), lengths[b])
        state.facing[_node(half, n)] = half


@_inner
def _branch_prior(model: Model, state: State, one: int, other: int, length: float) -> float:
    """The log prior of a branch between two rows, and of the copies at its ends."""
    ends, leaf = state.ends, min(one, other)
    own = _length_prior(model, leaf, length)
    if length > 0:
        return own + _closed(model, state, one) + _closed(model, state, other)
    return own + _copy_prior(model, ends[one, 0] + ends[other, 0], ends[one, 1] + ends[other, 1])


@_inner
def _fork_prior(
    model: Model, state: State, one: int, a: float, two: int, b: float, three: int, c: float
) -> float:
    """The same for three branches that meet."""
    total, witnesses, ends = 0.0, 0, 0
    for row, length in ((one, a), (two, b), (three, c)):
        total += _length_prior(model, row, length)
        if length > 0:
            total += _closed(model, state, row)
            ends += 1
        else:
            witnesses += state.ends[row, 0]
            ends += state.ends[row, 1]
    return total + _copy_prior(model, witnesses, ends)


@_inner
def _closed(model: Model, state: State, row: int) -> float:
    return _copy_prior(model, state.ends[row, 0], state.ends[row, 1] + 1)


@_inner
def _copy_prior(model: Model, witnesses: int, ends: int) -> float:
    return float(model.copy_prior[min(witnesses, 2), ends])


@_inner
def _length_prior(model: Model, row: int, length: float) -> float:
    terminal = row < len(model.exemplar_prior)
    if length <= 0 and not terminal:
        return 0.0
    if length <= 0:  # log-logistic, so that a much corrected exemplar is not ruled out
        return float(
            model.exemplar_prior[row] - np.log(model.mended * (1 - length / model.mended) ** 2)
        )
    at, grid = np.log(length / model.shortest) / model.spacing, model.length_prior[int(terminal)]
    if not 0 <= at < len(grid) - 1:
        return -np.inf
    return float(grid[int(at)] + (at - int(at)) * (grid[int(at) + 1] - grid[int(at)]))


@_inner
def _normalise(state: State) -> None:
    total = state.ratios
    _clear(total)
    for c in range(len(state.classes)):
        share = state.classes[c]
        for i in range(len(total)):
            total[i] += share[i]
    for c in range(len(state.classes)):
        share = state.classes[c]
        for i in range(len(total)):
            share[i] = max(share[i] / total[i], np.float32(1e-15))


@_inner
def _log_sum(values: Floats, weights: Floats) -> float:
    """The weighted sum of logarithms, by a series: the library's would not be vectorised."""
    total = np.float32(0)
    for i in range(len(values)):
        bits = np.float32(values[i]).view(np.int32)
        exponent = np.int32(np.int32(bits - 0x3F3504F3) >> 23)  # leaves a factor from √½ to √2
        factor = np.int32(bits - np.int32(exponent << 23)).view(np.float32)
        z = (factor - _ONE) / (factor + _ONE)
        series = z * (np.float32(2) + z * z * (np.float32(2 / 3) + z * z * np.float32(0.41)))
        total += weights[i] * (np.float32(exponent) * np.float32(0.69314718) + series)
    return float(total)


@_inner
def _stay(model: Model, length: float, c: int) -> tuple[Real, Real]:
    """The chances of keeping a state along a branch, and of drawing a new one."""
    lost = -np.expm1(-abs(length) * model.paces[c])
    return np.float32(max(1 - lost, 1e-9)), np.float32(lost)


@_inner
def _clear(values: Floats) -> None:
    for i in range(len(values)):
        values[i] = 0


@_inner
def _link(state: State, one: int, other: int, length: float) -> None:
    state.tree[one], state.tree[other] = other, one
    state.lengths[one] = state.lengths[other] = length


@_inner
def _logistic(u: float) -> float:
    return float(np.log((u + 1e-12) / (1 - u)))


@_inner
def _leaves(state: State) -> int:
    return (len(state.tree) + 6) // 4


@_inner
def _node(half: int, n: int) -> int:
    return half if half < n else n + (half - n) // 3


@_inner
def _forks(tree: Ints, half: int, n: int) -> tuple[int, int]:
    """The far halves of the other two branches at an inner half-branch's node."""
    first = half - (half - n) % 3
    return tree[first + (half - n + 1) % 3], tree[first + (half - n + 2) % 3]
