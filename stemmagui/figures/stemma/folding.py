"""Families drawn as one node. A fold never hides a witness that is not of its family."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from stemmagui.figures.style import Family
from stemmagui.model.stemma import Stemma


@dataclass(frozen=True)
class Fold:
    family: str
    branches: tuple[str, ...]
    """The sibling copies that it holds, with their descendants. It goes by the first's name."""
    witnesses: frozenset[str]

    @property
    def label(self) -> str:
        return f"{self.family} ({len(self.witnesses)})"


@dataclass(frozen=True)
class Folding:
    tree: Stemma
    """What is left to draw. Each fold is a lost copy with its label."""
    folds: Mapping[str, Fold]
    hidden: Mapping[str, str]
    """Each copy in a fold, and the fold's name."""


def folding(tree: Stemma, families: Iterable[Family]) -> Folding:
    """Members that hang from several exemplars make several folds, and a lone one none."""
    folded = sorted((f for f in families if f.folded), key=lambda f: -len(f.witnesses))
    folds: dict[str, Fold] = {}
    hidden: dict[str, str] = {}
    for name in tree.top_down if folded else ():
        if name in hidden:
            hidden |= dict.fromkeys(tree.children[name], hidden[name])
            continue
        for family in folded:
            free = [child for child in tree.children[name] if child not in hidden]
            if fold := _fold(tree, free, family):
                folds[fold.branches[0]] = fold
                hidden |= dict.fromkeys(fold.branches, fold.branches[0])
    return Folding(_without(tree, folds, hidden) if folds else tree, folds, hidden)


def _fold(tree: Stemma, siblings: Sequence[str], family: Family) -> Fold | None:
    branches = tuple(n for n in siblings if tree.groups[n] and tree.groups[n] <= family.witnesses)
    witnesses = frozenset[str]().union(*(tree.groups[name] for name in branches))
    return Fold(family.name, branches, witnesses) if len(witnesses) > 1 else None


def _without(tree: Stemma, folds: Mapping[str, Fold], hidden: Mapping[str, str]) -> Stemma:
    several = {name for name, fold in folds.items() if len(fold.branches) > 1}
    descent = tuple(
        replace(link, support=None, length=0.0) if link.copy in several else link
        for link in tree.descent
        if hidden.get(link.copy, link.copy) == link.copy
    )
    contamination = tuple(
        replace(link, exemplar=exemplar, copy=copy)
        for link in tree.contamination
        if (exemplar := hidden.get(link.exemplar, link.exemplar))
        != (copy := hidden.get(link.copy, link.copy))
    )
    lost = {name: label for name, label in tree.lost.items() if name not in hidden}
    lost |= {name: fold.label for name, fold in folds.items()}
    witnesses = tuple(siglum for siglum in tree.witnesses if siglum not in hidden)
    return Stemma(witnesses, lost, descent, contamination, tree.rooted)
