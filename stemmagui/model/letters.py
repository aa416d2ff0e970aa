"""Greek letters for the lost copies that an editor would name."""

from dataclasses import replace
from itertools import count

from stemmagui.model.sigla import natural_key
from stemmagui.model.stemma import Stemma

ARCHETYPE = "ω"
GREEK = "αβγδεζηθικλμνξπρστυφχψ"  # without omicron, which reads as the letter o


def lettered(stemma: Stemma) -> Stemma:
    """Each unlabelled lost copy where lines part has a free letter, the higher copies first."""
    taken = {*stemma.witnesses, *stemma.lost.values()}
    rounds = (letter + (str(n) if n > 1 else "") for n in count(1) for letter in GREEK)
    free = (letter for letter in rounds if letter not in taken)
    depth: dict[str, int] = {}
    for name in stemma.top_down:
        link = stemma.link_above.get(name)
        depth[name] = depth[link.exemplar] + 1 if link else 0
    keys = {siglum: natural_key(siglum) for siglum in stemma.witnesses}
    first = {
        name: min(map(keys.__getitem__, stemma.groups[name]))
        for name, label in stemma.lost.items()
        if not label and len(stemma.children[name]) > 1 and stemma.groups[name]
    }
    labels = {
        name: ARCHETYPE
        if stemma.rooted and stemma.tops == (name,) and ARCHETYPE not in taken
        else next(free)
        for name in sorted(first, key=lambda name: (depth[name], first[name]))
    }
    return replace(stemma, lost={**stemma.lost, **labels}) if labels else stemma
