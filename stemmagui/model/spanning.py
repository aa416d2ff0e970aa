"""Published stemmata come in pieces that only contamination joins; some uses need one tree."""

from dataclasses import replace

from stemmagui.model.stemma import Link, Stemma


def ancestry(stemma: Stemma, name: str) -> list[str]:
    """The line of descent from a top down to this copy, both included."""
    line = [name]
    while link := stemma.link_above.get(line[-1]):
        line.append(link.exemplar)
    return line[::-1]


def with_orphans_adopted(stemma: Stemma) -> Stemma:
    """Each copy that has only contaminating exemplars descends from the first of them."""
    if len(stemma.tops) == 1:
        return stemma
    above = {link.copy: link.exemplar for link in stemma.descent}
    adopted = []
    for link in stemma.contamination:
        if link.copy not in above and _top(above, link.exemplar) != link.copy:
            above[link.copy] = link.exemplar
            adopted.append(link)
    return _promoted(stemma, adopted)


def as_one_tree(stemma: Stemma) -> Stemma:
    """The pieces joined by descent along their contamination, turned over where they must be."""
    stemma = with_orphans_adopted(stemma)
    while len(stemma.tops) > 1:
        above = {link.copy: link.exemplar for link in stemma.descent}
        main = max(stemma.tops, key=lambda top: len(stemma.groups[top]))
        for link in stemma.contamination:
            inner, outer = link.exemplar, link.copy
            if _top(above, inner) != main:
                inner, outer = outer, inner
            if _top(above, inner) == main != _top(above, outer):
                break
        else:
            return stemma
        turned = stemma.hung_from(outer)
        stemma = replace(
            turned,
            descent=(*turned.descent, replace(link, exemplar=inner, copy=outer)),
            contamination=tuple(other for other in stemma.contamination if other is not link),
        )
    return stemma


def _top(above: dict[str, str], name: str) -> str:
    while name in above:
        name = above[name]
    return name


def _promoted(stemma: Stemma, links: list[Link]) -> Stemma:
    chosen = set(links)
    return replace(
        stemma,
        descent=(*stemma.descent, *links),
        contamination=tuple(link for link in stemma.contamination if link not in chosen),
    )
