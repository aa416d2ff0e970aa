"""Stemmata for tests."""

import random
from dataclasses import replace

from stemmagui.model.stemma import Link, Stemma


def stemma(descent, contamination="", rooted=True):
    """Links are written `exemplar>copy` or `exemplar>copy:support`; `*` starts a lost copy."""

    def links(text):
        for word in text.split():
            ends, _, support = word.partition(":")
            yield Link(*ends.split(">"), float(support) if support else None)

    solid, dashed = tuple(links(descent)), tuple(links(contamination))
    names = dict.fromkeys(end for link in solid + dashed for end in (link.exemplar, link.copy))
    lost = {name: "" for name in names if name.startswith("*")}
    return Stemma(tuple(name for name in names if name not in lost), lost, solid, dashed, rooted)


def grown(sigla, seed, contaminated=0):
    """A random stemma with extant ancestors, lost copies, support, lengths and contamination."""
    dice = random.Random(seed)
    sigla = [f"W{number}" for number in range(sigla)] if isinstance(sigla, int) else list(sigla)
    lost = [f"*{number}" for number in range(1, len(sigla) * 2 // 3 + 2)]
    names = [lost[0], *dice.sample(lost[1:] + sigla, len(lost) + len(sigla) - 1)]
    names.sort(key=lambda name: name not in lost and dice.random() < 0.8)
    exemplars, descent = names[:1], []
    for name in names[1:]:
        support = dice.choice([None, 100.0, 87.5, 42.0, 3.0])
        descent.append(Link(dice.choice(exemplars), name, support, dice.choice([None, 0.25, 3.0])))
        if name in lost or dice.random() < 0.2:
            exemplars.append(name)
    tree = Stemma(tuple(sigla), dict.fromkeys(lost, ""), tuple(descent), rooted=seed % 2 == 0)
    tree = tree.without_branches(name for name in lost if not tree.groups[name])
    pairs = {
        tuple(sorted(dice.sample(tree.copies, 2), key=names.index)) for _ in range(contaminated)
    }
    pairs -= {(link.exemplar, link.copy) for link in tree.descent}
    second = tuple(Link(*pair, 60.0, None, ((3, 9), (20, 21))) for pair in sorted(pairs))
    return replace(tree, contamination=second)


def outline(tree):
    """All that a stemma says, whatever its lost copies are numbered and its branches ordered."""
    shapes = {}
    for name in reversed(tree.top_down):
        link = tree.link_above.get(name, Link("", name))
        below = sorted(shapes[child] for child in tree.children[name])
        shapes[name] = f"{tree.label(name)!r}{name in tree.lost}{link.support}:{link.length}{below}"
        shapes[name] = shapes[name].replace("\\", "/").replace("'", "`").replace('"', "``")
    second = [
        (shapes[k.exemplar], shapes[k.copy], k.support, k.stretches) for k in tree.contamination
    ]
    return sorted(shapes[top] for top in tree.tops), sorted(second), tree.rooted
