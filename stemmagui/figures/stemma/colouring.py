"""Colours for a stemma's copies, and what they stand for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from stemmagui.figures.palette import DISTINCT
from stemmagui.figures.stemma.order import skeleton
from stemmagui.model.stemma import Stemma

_LARGEST_SHARE = 0.45
_SMALLEST_DIVIDED = 4


@dataclass(frozen=True)
class Colouring:
    kinds: Mapping[str, int] = field(default_factory=dict)
    """The number of each coloured copy's colour."""
    heading: str = ""
    legend: tuple[str, ...] = ()
    """The reading that each colour stands for."""
    arose: frozenset[str] = frozenset()
    """The copies in which a reading first appears; its letter marks the line above them."""
    borrowed: Mapping[str, str] = field(default_factory=dict)
    """The copies that have their reading from a contaminating exemplar, and that exemplar."""
    silent: frozenset[str] = frozenset()
    """Witnesses that say nothing here, and are drawn faint."""


def branch_colouring(stemma: Stemma, reference: Stemma) -> Colouring:
    """Witnesses by their main branch in the reference, and lost copies whose witnesses agree."""
    branches = _main_branches(skeleton(reference))
    held = set(stemma.witnesses)
    kinds = {siglum: i for i, branch in enumerate(branches) for siglum in branch & held}
    tree = skeleton(stemma)
    below: dict[str, set[int]] = {}
    for name in reversed(tree.top_down):
        own = {kinds[name]} if name in kinds else set()
        below[name] = own.union(*(below[child] for child in tree.children[name]))
        if name in tree.lost and len(below[name]) == 1:
            (kinds[name],) = below[name]
    for name in tree.top_down:
        link = tree.link_above.get(name)
        if link and not tree.groups[name] and link.exemplar in kinds:
            kinds[name] = kinds[link.exemplar]
    return Colouring(kinds, "Colours: reference branches." if kinds else "")


def _main_branches(tree: Stemma) -> list[frozenset[str]]:
    """Cut the largest group out of the largest branch, until none is near half of the whole."""
    rank = {name: i for i, name in enumerate(tree.top_down)}
    branches = {top: tree.groups[top] for top in tree.tops}
    largest = max(_LARGEST_SHARE * len(tree.witnesses), _SMALLEST_DIVIDED)
    while len(branches) < len(DISTINCT):
        top = max(branches, key=lambda name: len(branches[name]))
        branch = branches[top]
        parts = _groups_within(tree, top, branch)
        cut = max(parts, key=lambda name: len(parts[name]), default=top)
        if len(branch) <= largest or len(parts.get(cut, ())) < 2:
            break
        branches |= {top: branch - parts[cut], cut: parts[cut]}
        # One witness left on the trunk is no branch.
        if len(branches[top]) < 2:
            del branches[top]
    return [branches[name] for name in sorted(branches, key=rank.__getitem__)]


def _groups_within(tree: Stemma, top: str, branch: frozenset[str]) -> dict[str, frozenset[str]]:
    """The highest copies below `top` whose groups are a part of the branch."""
    parts, waiting = {}, [top]
    for name in waiting:
        if tree.groups[name] < branch:
            parts[name] = tree.groups[name]
        else:
            waiting += tree.children[name]
    return parts
