"""Colours for a stemma's copies, and what they stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import get_args

from stemmagui.figures.palette import DISTINCT, Colour, sequence
from stemmagui.figures.stemma.order import skeleton
from stemmagui.figures.style import Family, FigureStyle
from stemmagui.model.catalogue import Catalogue, Record, WitnessKind
from stemmagui.model.dates import century_name, century_of
from stemmagui.model.stemma import Stemma

_LARGEST_SHARE = 0.45
_SMALLEST_DIVIDED = 4
_MOST_PERIODS = 6


@dataclass(frozen=True)
class Colouring:
    kinds: Mapping[str, int] = field(default_factory=dict)
    """The number of each coloured copy's colour."""
    heading: str = ""
    legend: tuple[str, ...] = ()
    """What each colour stands for."""
    arose: frozenset[str] = frozenset()
    """The copies in which a reading first appears; its letter marks the line above them."""
    borrowed: Mapping[str, str] = field(default_factory=dict)
    """The copies that have their reading from a contaminating exemplar, and that exemplar."""
    silent: frozenset[str] = frozenset()
    """Witnesses that say nothing here, and are drawn faint."""
    lettered: bool = True
    """Whether the legend's colours have letters, as readings do."""
    hues: tuple[Colour, ...] = DISTINCT


def styled_colouring(
    stemma: Stemma, style: FigureStyle, catalogue: Catalogue, reference: Stemma | None = None
) -> Colouring:
    """By what the style asks for."""
    records = {siglum: catalogue.get(siglum, Record()) for siglum in stemma.witnesses}
    match style.colour_by:
        case "date":
            return _by_date({w: record.date.middle for w, record in records.items() if record.date})
        case "kind":
            held = {record.kind for record in records.values()}
            names = tuple(kind for kind in get_args(WitnessKind) if kind in held)
            kinds = {siglum: names.index(record.kind) for siglum, record in records.items()}
            return Colouring(kinds, "Kind:", names, lettered=False)
        case "family" if style.families:
            return _by_family(stemma, style.families)
        case "family":
            return replace(branch_colouring(stemma, stemma), heading="Colours: main branches.")
    return branch_colouring(stemma, reference) if reference else Colouring()


def _by_date(years: Mapping[str, int]) -> Colouring:
    """A colour for each century, or for each run of centuries where they are many."""
    if not years:
        return Colouring(heading="No witness has a date to be coloured by.")
    centuries = sorted(set(map(century_of, years.values())))
    step = ceil(len(centuries) / _MOST_PERIODS)
    periods = [centuries[start : start + step] for start in range(0, len(centuries), step)]
    kinds = {w: centuries.index(century_of(year)) // step for w, year in years.items()}
    ends = (dict.fromkeys(map(century_name, (period[0], period[-1]))) for period in periods)
    names = tuple("–".join(pair).replace("–s. ", "–") for pair in ends)
    return Colouring(kinds, "Date:", names, lettered=False, hues=sequence(len(names)))


def _by_family(stemma: Stemma, families: Sequence[Family]) -> Colouring:
    """A witness in several families has the colour of the smallest."""
    held = set(stemma.witnesses)
    present = sorted((f for f in families if f.witnesses & held), key=lambda f: -len(f.witnesses))
    kinds = {siglum: i for i, family in enumerate(present) for siglum in family.witnesses & held}
    names = tuple(family.name for family in present)
    return Colouring(_with_lost(stemma, kinds), "Family:" * bool(names), names, lettered=False)


def branch_colouring(stemma: Stemma, reference: Stemma) -> Colouring:
    """Witnesses by their main branch in the reference, and lost copies whose witnesses agree."""
    branches = _main_branches(skeleton(reference))
    held = set(stemma.witnesses)
    kinds = {siglum: i for i, branch in enumerate(branches) for siglum in branch & held}
    return Colouring(_with_lost(stemma, kinds), "Colours: reference branches." if kinds else "")


def _with_lost(stemma: Stemma, of_witnesses: Mapping[str, int]) -> dict[str, int]:
    """A lost copy has the colour of its witnesses, if they have but one."""
    tree, kinds = skeleton(stemma), dict(of_witnesses)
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
    return kinds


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
