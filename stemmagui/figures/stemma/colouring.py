"""Colours for a stemma's copies, and what they stand for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from stemmagui.figures.palette import DISTINCT
from stemmagui.figures.stemma.order import skeleton
from stemmagui.model.stemma import Stemma

_LARGEST_SHARE = 0.3


@dataclass(frozen=True)
class Colouring:
    kinds: Mapping[str, int] = field(default_factory=dict)
    """The number of each coloured copy's colour."""
    heading: str = ""
    legend: tuple[str, ...] = ()
    """The reading that each colour stands for. With these, a letter marks where each arose."""
    silent: frozenset[str] = frozenset()
    """Witnesses that say nothing here, and are drawn faint."""


def branch_colouring(stemma: Stemma, reference: Stemma) -> Colouring:
    """Witnesses by their main branch in the reference, and lost copies whose witnesses agree."""
    tree = skeleton(reference)
    branches = _main_branches(tree)
    kinds = {siglum: i for i, top in enumerate(branches) for siglum in tree.groups[top]}
    kinds = {siglum: kinds[siglum] for siglum in stemma.witnesses if siglum in kinds}
    tree = skeleton(stemma)
    below: dict[str, set[int]] = {}
    for name in reversed(tree.top_down):
        own = {kinds[name]} if name in kinds else set()
        below[name] = own.union(*(below[child] for child in tree.children[name]))
        if name in tree.lost and len(below[name]) == 1:
            (kinds[name],) = below[name]
    return Colouring(kinds, "Colours: the main branches of the reference." if kinds else "")


def _main_branches(tree: Stemma) -> list[str]:
    """Divide the largest branch until none holds much of the tradition, or colours run out."""

    def size(name: str) -> int:
        return len(tree.groups[name])

    branches = list(tree.tops)
    whole: set[str] = set()
    while candidates := [name for name in branches if name not in whole]:
        largest = max(candidates, key=size)
        parts = [child for child in tree.children[largest] if size(child) > 1]
        wanted = len(branches) == 1 or size(largest) > max(_LARGEST_SHARE * len(tree.witnesses), 5)
        if wanted and parts and (len(branches) == 1 or len(branches) + len(parts) <= len(DISTINCT)):
            at = branches.index(largest)
            branches[at : at + 1] = parts
        else:
            whole.add(largest)
    return branches if branches != list(tree.tops[:1]) else []
