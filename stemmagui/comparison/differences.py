"""The groups on which two stemmata differ."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from stemmagui.model.sigla import listed, natural_key
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job

Group = frozenset[str]


@dataclass(frozen=True)
class Claim:
    """A group that one stemma has and the other has not."""

    group: Group
    contradicted: bool
    """Whether the other has a group that cuts across it, rather than merely leaving it open."""


@dataclass(frozen=True)
class Peculiar:
    """What only one of the two stemmata says."""

    groups: tuple[Claim, ...]
    ancestors: tuple[str, ...]
    """Witnesses that have copies below them."""
    contamination: tuple[tuple[Group, Group], ...]
    """The witnesses at or below the exemplar, and at or below the copy."""
    witnesses: Group


@dataclass(frozen=True)
class Comparison:
    """Over the witnesses that both hold. A group is a split, and so the same from any top."""

    witnesses: Group
    shared: tuple[Group, ...]
    first: Peculiar
    second: Peculiar


def compare(first: Stemma, second: Stemma, job: Job | None = None) -> Comparison:
    job = job or Job()
    everyone = frozenset(first.witnesses).intersection(second.witnesses)
    common = first.splits(everyone).keys() & second.splits(everyone).keys()
    return Comparison(
        everyone,
        tuple(_named(common, first, everyone)),
        _peculiar(first, second, everyone, job),
        _peculiar(second, first, everyone, job),
    )


def differences(own: Peculiar) -> Iterator[tuple[str, Group]]:
    """Each thing that only this stemma says, in words, with the witnesses concerned."""
    for claim in own.groups:
        left_open = "" if claim.contradicted else " (left open by the other)"
        yield listed(claim.group, len(claim.group)) + left_open, claim.group
    for siglum in own.ancestors:
        yield f"{siglum} is an ancestor", frozenset([siglum])
    for giver, taker in own.contamination:
        origin = f"the line of {listed(giver, 4)}" if giver else "a lost line"
        yield f"Contamination of {listed(taker, 4)} from {origin}", giver | taker
    if own.witnesses:
        yield f"Not in the other at all: {listed(own.witnesses)}", own.witnesses


def _peculiar(own: Stemma, other: Stemma, everyone: Group, job: Job) -> Peculiar:
    theirs = other.splits(everyone).keys()

    def cut_across(group: Group) -> bool:
        job.check()
        sides = group, everyone - group
        return any(all(0 < len(side & split) < len(side) for side in sides) for split in theirs)

    groups = _named(own.splits(everyone).keys() - theirs, own, everyone)
    ancestors = _ancestors(own, everyone) - _ancestors(other, everyone)
    known = _contamination(other, everyone)
    return Peculiar(
        tuple(Claim(group, cut_across(group)) for group in groups),
        tuple(sorted(ancestors, key=natural_key)),
        tuple(link for link in _contamination(own, everyone) if link not in known),
        frozenset(own.witnesses) - everyone,
    )


def _named(splits: Iterable[Group], stemma: Stemma, everyone: Group) -> list[Group]:
    """Each split by its side away from the archetype or, if there is none, by its smaller side."""
    below = stemma.splits(everyone)
    sides = (
        stemma.groups[below[split]] & everyone
        if stemma.rooted
        else min(split, everyone - split, key=len)
        for split in splits
    )
    return sorted(sides, key=lambda group: (len(group), sorted(map(natural_key, group))))


def _ancestors(stemma: Stemma, everyone: Group) -> set[str]:
    """A witness from which a stemma merely hangs, by a single link, is no ancestor."""

    def ways(siglum: str) -> int:
        below = sum(bool(stemma.groups[child] & everyone) for child in stemma.children[siglum])
        return below + (stemma.rooted or siglum in stemma.link_above)

    return {siglum for siglum in everyone if ways(siglum) > 1}


def _contamination(stemma: Stemma, everyone: Group) -> list[tuple[Group, Group]]:
    ends = ((stemma.groups[k.exemplar], stemma.groups[k.copy]) for k in stemma.contamination)
    return [(giver & everyone, taker & everyone) for giver, taker in ends if taker & everyone]
