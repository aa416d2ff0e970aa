"""The stemma editor's operations. Each returns a new stemma, or raises StemmaError with why not."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from stemmagui.figures.stemma.order import skeleton
from stemmagui.model.errors import StemmaError
from stemmagui.model.letters import ARCHETYPE, GREEK, lettered
from stemmagui.model.sigla import listed
from stemmagui.model.spanning import ancestry, as_one_tree
from stemmagui.model.stemma import Link, Stemma, lost_names


def described(stemma: Stemma, name: str) -> str:
    """A copy, for a sentence."""
    if label := stemma.label(name):
        return label
    group = listed(stemma.groups[name], 4)
    return f"the lost copy above {group}" if group else "a lost copy"


def star(witnesses: Sequence[str]) -> Stemma:
    """Every witness straight below the archetype: a stemma that claims nothing."""
    top = next(lost_names(witnesses))
    label = "" if ARCHETYPE in witnesses else ARCHETYPE
    descent = tuple(Link(top, siglum) for siglum in witnesses)
    return Stemma(tuple(witnesses), {top: label}, descent, rooted=True)


def moved(stemma: Stemma, copy: str, exemplar: str, on_branch: bool = False) -> Stemma:
    """A copy and its descendants under another exemplar, or a new lost one just above that."""
    if copy in ancestry(stemma, exemplar):
        raise StemmaError(
            f"The exemplar would descend from its own copy, {described(stemma, copy)}."
        )
    sheet = _OpenStemma(stemma)
    sheet.move(copy, sheet.insert_above(exemplar) if on_branch else exemplar)
    return sheet.finished()


def supposed_exemplar(stemma: Stemma, copy: str) -> str | None:
    """The witness or named copy that it descends from, directly or through mere intermediaries."""
    while link := stemma.link_above.get(copy):
        if stemma.label(copy := link.exemplar):
            return copy
        if len(stemma.children[copy]) > 1:
            break
    return None


def made_sibling(stemma: Stemma, copy: str) -> Stemma:
    """No longer its `supposed_exemplar`'s copy: both descend from a new lost one."""
    if not (exemplar := supposed_exemplar(stemma, copy)):
        raise StemmaError("Its exemplar is a nameless lost copy already.")
    return moved(stemma, copy, exemplar, on_branch=True)


def made_ancestor(stemma: Stemma, witness: str) -> Stemma:
    """The witness takes the place of its lost exemplar, or changes places with an extant one."""
    if witness not in stemma.link_above:
        raise StemmaError(f"{witness} has no exemplar whose place it could take.")
    sheet = _OpenStemma(stemma)
    exemplar = stemma.link_above[witness].exemplar
    sheet.above[witness], sheet.above[exemplar] = sheet.above[exemplar], witness
    if exemplar in stemma.lost:
        sheet.remove(exemplar, heir=witness)
    return sheet.finished()


def without_branch(stemma: Stemma, copy: str) -> Stemma:
    """Its copies pass to the exemplar above; a lost copy vanishes."""
    if copy not in stemma.link_above:
        raise StemmaError("The top of the stemma has no branch above it to collapse.")
    return stemma.without_branches([copy])


def intermediaries(stemma: Stemma) -> list[str]:
    """The nameless lost copies that only pass a text on, from one exemplar to one copy."""
    needed = {end for link in stemma.contamination for end in (link.exemplar, link.copy)}
    return [
        name
        for name in stemma.link_above
        if not stemma.label(name) and len(stemma.children[name]) == 1 and name not in needed
    ]


def with_hyparchetype(stemma: Stemma, copies: Collection[str]) -> Stemma:
    """A new lost copy, with the next free Greek letter, from which these copies alone descend.

    If one is the ancestor of all the others, they become its siblings.
    """
    eldest = _ancestor_among(stemma, copies)
    branches = _whole_branches(stemma, set(copies) - {eldest})
    lines = [ancestry(stemma, name) for name in branches]
    shared = [level[0] for level in zip(*lines, strict=False) if len(set(level)) == 1]
    sheet = _OpenStemma(stemma)
    if eldest or len(branches) == 1:
        new = sheet.insert_above(eldest or branches.pop())
    elif not shared:
        raise StemmaError("These copies have no common ancestor for a hyparchetype to come from.")
    else:
        new = sheet.add_lost(shared[-1])
    sheet.lost[new] = next(_free_letters(stemma))
    for name in branches:
        sheet.move(name, new)
    return sheet.finished()


def named(stemma: Stemma, lost: str, label: str) -> Stemma:
    """An empty label draws the lost copy as a dot."""
    label = " ".join(label.split())
    if label and label in (stemma.label(name) for name in stemma.copies if name != lost):
        raise StemmaError(f"Another copy is already called {label}.")
    return replace(stemma, lost={**stemma.lost, lost: label})


def all_named(stemma: Stemma) -> Stemma:
    """Greek letters for the nameless lost copies, in reading order; ω for the archetype.

    Those where lines part keep the letters that they are drawn with.
    """
    if stemma.rooted and not stemma.label(top := stemma.tops[0]):
        taken = ARCHETYPE in map(stemma.label, stemma.copies)
        stemma = stemma if taken else named(stemma, top, ARCHETYPE)
    stemma = lettered(stemma)
    nameless = [name for name in skeleton(stemma).top_down if not stemma.label(name)]
    nameless.sort(key=lambda name: len(ancestry(stemma, name)))
    letters = dict(zip(nameless, _free_letters(stemma), strict=False))
    return replace(stemma, lost={**stemma.lost, **letters})


def with_contamination(stemma: Stemma, exemplar: str, copy: str) -> Stemma:
    if copy in ancestry(stemma, exemplar):
        raise StemmaError("A copy cannot take readings from itself or from its own descendant.")
    if any({link.exemplar, link.copy} == {exemplar, copy} for link in stemma.links):
        raise StemmaError("These two copies are already joined.")
    return replace(stemma, contamination=(*stemma.contamination, Link(exemplar, copy)))


def without_contamination(stemma: Stemma, link: Link) -> Stemma:
    """A link that is all that holds a copy to the stemma becomes its descent instead."""
    rest = replace(stemma, contamination=tuple(k for k in stemma.contamination if k != link))
    if len(as_one_tree(rest).tops) == 1:
        return rest
    if link.copy in stemma.link_above:
        raise StemmaError("Only this link holds the stemma together. Move one of its ends first.")
    return replace(rest, descent=(*rest.descent, link))


def with_witness(stemma: Stemma, siglum: str, exemplar: str) -> Stemma:
    names = _names_clear_of(stemma, [siglum])
    stemma = _renamed(stemma, names)
    link = Link(names.get(exemplar, exemplar), siglum)
    return replace(stemma, witnesses=(*stemma.witnesses, siglum), descent=(*stemma.descent, link))


def without_witness(stemma: Stemma, siglum: str) -> Stemma:
    """An ancestor's place is kept by a lost copy."""
    if len(stemma.witnesses) == 1:
        raise StemmaError("A stemma needs at least one witness.")
    sheet = _OpenStemma(stemma)
    stand_in = sheet.insert_above(siglum)
    sheet.remove(siglum, heir=stand_in)
    sheet.prune(stand_in)
    return sheet.finished()


def with_sigla(stemma: Stemma, sigla: Mapping[str, Sequence[str]]) -> Stemma:
    """Rename witnesses. One that stands for several gives way to them, as copies of its exemplar.

    If it has other links than that, it stays as a lost copy above them.
    """
    wanted = [siglum for new in sigla.values() for siglum in new]
    stemma = _renamed(stemma, _names_clear_of(stemma, wanted))
    fresh = lost_names({*stemma.copies, *wanted})
    groups = {old: next(fresh) for old, new in sigla.items() if len(new) > 1}
    stemma = _renamed(stemma, {old: new[0] for old, new in sigla.items()} | groups)
    members = [Link(group, siglum) for old, group in groups.items() for siglum in sigla[old]]
    lost = dict.fromkeys(groups.values(), "")
    busy = {link.exemplar for link in stemma.links} | {link.copy for link in stemma.contamination}
    return replace(
        stemma,
        witnesses=(*(w for w in stemma.witnesses if w not in lost), *(k.copy for k in members)),
        lost={**stemma.lost, **lost},
        descent=(*stemma.descent, *members),
    ).without_branches(lost.keys() - busy)


def _names_clear_of(stemma: Stemma, sigla: Collection[str]) -> dict[str, str]:
    """New names for the lost copies that have one of these."""
    fresh = lost_names({*stemma.copies, *sigla})
    return {name: next(fresh) for name in stemma.lost if name in sigla}


def _renamed(stemma: Stemma, names: Mapping[str, str]) -> Stemma:
    def new(name: str) -> str:
        return names.get(name, name)

    def relinked(links: Sequence[Link]) -> tuple[Link, ...]:
        return tuple(replace(k, exemplar=new(k.exemplar), copy=new(k.copy)) for k in links)

    return Stemma(
        tuple(map(new, stemma.witnesses)),
        {new(name): label for name, label in stemma.lost.items()},
        relinked(stemma.descent),
        relinked(stemma.contamination),
        stemma.rooted,
    )


def _ancestor_among(stemma: Stemma, copies: Collection[str]) -> str | None:
    """The one of these witnesses from which all the others descend."""
    held = (name for name in copies if name not in stemma.lost)
    return next((name for name in held if stemma.groups[name].issuperset(copies)), None)


def _whole_branches(stemma: Stemma, copies: Collection[str]) -> list[str]:
    """The fewest branches that hold these copies, taking in no other witness if it can."""
    chosen = frozenset().union(*(stemma.groups[name] for name in copies))
    branches, covered = [], set()
    for name in stemma.top_down:
        link = stemma.link_above.get(name)
        whole = len(copies) > 1 and link and frozenset() < stemma.groups[name] <= chosen
        if link and link.exemplar in covered:
            covered.add(name)
        elif whole or name in copies:
            covered.add(name)
            branches.append(name)
    return branches


def _free_letters(stemma: Stemma) -> Iterator[str]:
    taken = set(map(stemma.label, stemma.copies))
    names = (f"{letter}{turn if turn > 1 else ''}" for turn in count(1) for letter in GREEK)
    return (name for name in names if name not in taken)


class _OpenStemma:
    """A stemma laid open to be redrawn."""

    def __init__(self, stemma: Stemma) -> None:
        self._before = stemma
        self._fresh = lost_names(set(stemma.copies))
        self._contamination = list(stemma.contamination)
        self.lost = dict(stemma.lost)
        self.above: dict[str, str | None] = dict.fromkeys(stemma.copies)
        self.above |= {link.copy: link.exemplar for link in stemma.descent}

    def add_lost(self, exemplar: str | None) -> str:
        name = next(self._fresh)
        self.lost[name], self.above[name] = "", exemplar
        return name

    def insert_above(self, name: str) -> str:
        self.above[name] = new = self.add_lost(self.above[name])
        return new

    def move(self, name: str, exemplar: str) -> None:
        former, self.above[name] = self.above[name], exemplar
        if former != exemplar:
            self.prune(former)

    def remove(self, name: str, heir: str) -> None:
        """The heir takes over its copies and its contamination."""
        del self.above[name]
        self.lost.pop(name, None)
        self.above |= {copy: heir for copy, above in self.above.items() if above == name}
        self._contamination = [
            replace(
                link,
                exemplar=heir if link.exemplar == name else link.exemplar,
                copy=heir if link.copy == name else link.copy,
            )
            for link in self._contamination
        ]

    def prune(self, name: str | None) -> None:
        """A nameless lost copy that no longer joins two lines has no reason to be supposed."""
        needed = {end for link in self._contamination for end in (link.exemplar, link.copy)}
        while name and self.lost.get(name) == "" and name not in needed:
            copies = [copy for copy, above in self.above.items() if above == name]
            if len(copies) > 1:
                return
            del self.lost[name]
            name = self.above.pop(name)
            if copies:
                self.above[copies[0]] = name
                return

    def finished(self) -> Stemma:
        """Support belongs to a group of witnesses, and is kept only where that is unchanged."""
        before = self._before
        witnesses = tuple(name for name in self.above if name not in self.lost)
        links = tuple(Link(above, copy) for copy, above in self.above.items() if above)
        groups = Stemma(witnesses, self.lost, links).groups
        by_group = {before.groups[link.copy]: link for link in before.descent}
        descent = []
        for link in links:
            same = before.groups.get(link.copy) == groups[link.copy]
            old = before.link_above.get(link.copy) if same else by_group.get(groups[link.copy])
            kept = old if old and same and old.exemplar == link.exemplar else None
            descent.append(kept or replace(link, support=old.support if old else None))
        joined = {frozenset((link.exemplar, link.copy)): link for link in descent}
        contamination = tuple(
            link
            for link in self._contamination
            if link.exemplar != link.copy
            and joined.setdefault(frozenset((link.exemplar, link.copy)), link) is link
        )
        return Stemma(witnesses, self.lost, tuple(descent), contamination, before.rooted)
