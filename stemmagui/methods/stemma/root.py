"""The posterior of the root, the point that is drawn as such, and the questions that would tell."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.consensus import Consensus
from stemmagui.methods.stemma.direction import by_edition, by_verdicts
from stemmagui.methods.stemma.events import EventKind
from stemmagui.methods.stemma.exemplars import Candidates
from stemmagui.methods.stemma.maas import wholeness
from stemmagui.methods.stemma.points import Points
from stemmagui.methods.stemma.root_evidence import (
    from_depths,
    from_hints,
    from_sorts,
    from_verdicts,
    standard_years,
)
from stemmagui.methods.task import Task
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.claims import Ground, Question

# The kinds that an editor can best judge come first.
_ASKED = EventKind.SIGNIFICANT, EventKind.WORD, EventKind.PASSAGE, EventKind.LETTERS, EventKind.GAP
_WORTH_TELLING = 1.5  # odds
_SURE = 1e6


@dataclass(frozen=True)
class Root:
    copy: str
    on_branch: bool
    chances: Mapping[tuple[str, bool], float]
    """Of every copy and branch of the consensus."""
    grounds: Mapping[Ground, float]
    questions: tuple[Question, ...]
    descent: Mapping[str, Mapping[str, float]]
    """As `Candidates.claims`."""


def find_root(found: Consensus, characters: Characters, mixed: Iterable[Flags], task: Task) -> Root:
    """`task` and `characters` have the witnesses of the consensus; `mixed` are groups of them."""
    task.job.step("Seeking the root")
    points, sigla = Points(found.stemma), found.stemma.witnesses
    counts, by_name = characters.on(found.stemma, sigla)
    texts = np.array([by_name[name] for name in points.names])
    changes = texts * (texts * texts[points.parents] < 0)
    candidates = Candidates(points, found.on_path, task.catalogue)
    evidence = _evidence(found, points, characters, texts, changes, task)
    evidence["dates"] += candidates.from_dates()
    evidence["contamination"] = _from_mixtures(points, mixed)
    if task.archetype:
        copy, on_branch = task.archetype.point(found.stemma)
        if not on_branch and found.on_path.get(copy, 0) >= constants.DRAWN_EXEMPLAR:
            copy = found.stemma.link_above[copy].exemplar
        evidence["choice"] = np.full(points.shape, -1e9)
        evidence["choice"][points.row[copy], slice(-1) if on_branch else -1] = 0

    logs = _prior(found, points, task.collation.coverage) + sum(evidence.values())
    passed = points.passed(_normalised(logs))
    evidence["wording"] = from_sorts(points, changes, characters.sorts, passed)
    posterior = _normalised(logs := logs + evidence["wording"])
    chances = _by_point(posterior)
    row, is_copy = _median(points, posterior, chances)
    asked = _questions(points, posterior, characters, changes * (counts == 1), task)
    return Root(
        points.names[row],
        not is_copy,
        {(points.names[r], not c): float(chance) for (r, c), chance in np.ndenumerate(chances)},
        _grounds(logs, evidence, row, is_copy),
        asked if chances[row, is_copy] < constants.SETTLED else (),
        candidates.claims(posterior),
    )


def _prior(found: Consensus, points: Points, coverage: Floats) -> Floats:
    """A root on a branch is a lost copy there: likelier where many are lost, and on a long one."""
    rate, on_path = found.loss_rate, np.array([*found.on_path.values()])
    divisible = np.array([max(found.divisible.get(name, 0), 1e-6) for name in points.names])
    odds = constants.ROOT_BRANCH * rate / (1 - rate) * (divisible / rate) ** constants.ROOM
    table = np.zeros(points.shape)
    table[:, :-1] = np.log(odds / len(constants.SPOTS))[:, None]
    table[0, :-1] = -np.inf
    table[points.leaves] += np.log(np.maximum(1 - on_path, 1e-6))[:, None]
    table[points.leaves, -1] += wholeness(coverage).clip(-50)
    return table


def _evidence(
    found: Consensus, points: Points, characters: Characters, texts: Ints, changes: Ints, task: Task
) -> dict[Ground, Floats]:
    on_path, coverage = np.array([*found.on_path.values()]), task.collation.coverage
    hints: dict[Ground, Floats] = {"omissions": characters.hints}
    if task.edition:
        sides = by_edition(characters, task.original, task.edition, task.job)
        hints["edition"] = -constants.EDITION_HINT * sides
    evidence = {
        ground: from_hints(
            points, changes, own, characters.independence, constants.TENDENCY[ground]
        )
        for ground, own in hints.items()
    }
    task.job.check()
    depth = from_depths(points, on_path, coverage, None)
    # Where few copies are lost, every generation survives, and the depths may say nothing.
    lopsided = constants.LOPSIDED * (1 - found.loss_rate) ** 2
    prior = _normalised(_prior(found, points, coverage))
    relative = np.exp(depth - depth[prior > 0].max()).clip(0, 1)
    evidence["depth"] = np.log(lopsided + (1 - lopsided) * relative / (prior * relative).sum())
    years = standard_years(found.stemma.witnesses, task.catalogue)
    dated = evidence["depth"] if years is None else from_depths(points, on_path, coverage, years)
    evidence["dates"] = dated - evidence["depth"]
    rows, original, weights = by_verdicts(characters, task.collation, task.original, task.verdicts)
    evidence["verdicts"] = from_verdicts(points, texts[:, rows] * original, weights)
    return evidence


def _from_mixtures(points: Points, groups: Iterable[Flags]) -> Floats:
    """A copy with two exemplars is not the ancestor of either."""
    terms = np.zeros((len(points.names), len(points.positions)))
    for group in groups:
        misfit = np.abs(points.below[1:] - group).sum(axis=1)
        if misfit.min() <= len(group) - misfit.max():
            terms[1 + misfit.argmin(), 1:] += np.log(constants.WRONG_MIXTURE)
        else:
            terms[1 + misfit.argmax(), :-1] += np.log(constants.WRONG_MIXTURE)
    return points.total(terms)


def _normalised(logs: Floats) -> Floats:
    chances: Floats = np.exp(logs - logs.max())
    chances /= chances.sum()
    return chances


def _by_point(table: Floats) -> Floats:
    """Copies × (the branch above it, the copy itself)."""
    return np.column_stack([table[:, :-1].sum(axis=1), table[:, -1]])


def _median(points: Points, posterior: Floats, chances: Floats) -> tuple[int, int]:
    """The likeliest of the points that have no more than half the probability beyond them.

    If one point has half, that is the one. Otherwise it errs less, on average, than a likelier
    point far to one side.
    """
    beyond = points.summed(posterior.sum(axis=1))
    row = int(np.flatnonzero(beyond > 0.5)[-1])
    if beyond[row] - chances[row, 0] <= 0.5:
        end = max((row, 1), (int(points.parents[row]), 1), key=lambda point: chances[point])
        return end if chances[end] > constants.NEARBY_ROOT * chances[row, 0] else (row, 0)
    around = [(int(child), 0) for child in np.flatnonzero(points.parents == row)]
    return max([(row, 1), (row, 0), *around], key=lambda point: chances[point])


def _grounds(
    logs: Floats, evidence: Mapping[Ground, Floats], row: int, is_copy: int
) -> dict[Ground, float]:
    """By what factor each kind of evidence changes the odds of the root, given all the others."""

    def log_odds(table: Floats) -> float:
        chances = np.column_stack([np.logaddexp.reduce(table[:, :-1], axis=1), table[:, -1]])
        own, chances[row, is_copy] = chances[row, is_copy], -np.inf
        return float(own - np.logaddexp.reduce(chances.ravel()))

    if "choice" in evidence:
        return {"choice": _SURE}
    limit = np.log(_SURE)
    factors = {
        ground: float(np.exp(np.clip(log_odds(logs) - log_odds(logs - table), -limit, limit)))
        for ground, table in evidence.items()
    }
    telling = (g for g, odds in factors.items() if max(odds, 1 / odds) >= _WORTH_TELLING)
    return {g: factors[g] for g in sorted(telling, key=lambda ground: -factors[ground])}


def _questions(
    points: Points, posterior: Floats, characters: Characters, changes: Ints, task: Task
) -> tuple[Question, ...]:
    """On the branches whose direction is most in doubt; each further one there tells less."""
    passed = points.passed(posterior)
    doubt = passed * (1 - passed)
    ranks = np.full(len(EventKind), len(_ASKED))
    ranks[list(_ASKED)] = range(len(_ASKED))
    judged = np.isin(characters.starts, [verdict.place for verdict in task.verdicts])
    known = (characters.states >= 0).sum(axis=1)
    order = np.lexsort((-known, np.round(-characters.independence, 1), ranks[characters.kinds]))
    order = order[(ranks[characters.kinds[order]] < len(_ASKED)) & ~judged[order]]
    offered = [
        (-doubt[branch] / turn, int(row))
        for branch in np.argsort(-doubt, kind="stable")[: 3 * constants.QUESTIONS]
        for turn, row in enumerate(order[changes[branch, order] != 0][: constants.QUESTIONS], 1)
    ]
    sigla, questions = np.array(task.collation.witnesses), dict[int, Question]()
    for _, row in sorted(offered):
        start, stop = int(characters.starts[row]), int(characters.stops[row])
        zero, one = (tuple(sigla[characters.states[row] == state].tolist()) for state in (0, 1))
        questions.setdefault(start, Question(start, stop, (zero, one)))
    return tuple(questions.values())[: constants.QUESTIONS]
