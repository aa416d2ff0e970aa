"""Which copy stands to the left of which."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from stemmagui.model.sigla import natural_key
from stemmagui.model.spanning import ancestry, with_orphans_adopted
from stemmagui.model.stemma import Link, Stemma


def drawn_order(stemma: Stemma) -> tuple[str, ...]:
    """The witnesses from left to right, each ancestor before its copies."""
    return tuple(name for name in skeleton(stemma).top_down if name not in stemma.lost)


def skeleton(stemma: Stemma) -> Stemma:
    """The tree to lay out: branches by their first siglum, but leaning towards contamination."""
    tree = with_orphans_adopted(stemma)
    first = {siglum: i for i, siglum in enumerate(sorted(tree.witnesses, key=natural_key))}
    for name in reversed(tree.top_down):
        own = first.get(name, len(tree.witnesses))
        first[name] = min([own, *(first[child] for child in tree.children[name])])
    tree = _sorted(tree, first)
    return _sorted(tree, _leanings(tree)) if tree.contamination else tree


def _sorted(tree: Stemma, rank: Mapping[str, int | tuple[int, float]]) -> Stemma:
    """Siblings by rank, and all links in the order of the drawing."""
    tree = replace(tree, descent=tuple(sorted(tree.descent, key=lambda link: rank[link.copy])))
    position = {name: i for i, name in enumerate(tree.top_down)}

    def in_order(links: Sequence[Link]) -> tuple[Link, ...]:
        return tuple(sorted(links, key=lambda link: (position[link.copy], position[link.exemplar])))

    return replace(tree, descent=in_order(tree.descent), contamination=in_order(tree.contamination))


def _leanings(tree: Stemma) -> dict[str, tuple[int, float]]:
    """Ranks that bring the two ends of each link of contamination towards each other."""
    position = {name: i for i, name in enumerate(tree.top_down)}
    slot: dict[str, float] = dict(position)
    pull: Counter[str] = Counter()
    for link in tree.contamination:
        ends = sorted((link.exemplar, link.copy), key=position.__getitem__)
        left, right = (ancestry(tree, end) for end in ends)
        fork = len(set(left).intersection(right))
        pull.update(left[fork + 1 :])
        pull.subtract(right[fork + 1 :])
        if fork < len(left):
            slot[right[fork]] = slot[left[fork]] + 0.5
    return {name: (pull[name], slot[name]) for name in position}
