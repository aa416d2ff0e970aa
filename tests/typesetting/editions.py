"""Small traditions, and the texts that are established from them."""

import random

from stemmagui.model.collation import Collation, Gap
from stemmagui.readings.apparatus import Apparatus
from stemmagui.typesetting.established import EstablishedText


def established(lemmata, loci=(), compared=str, more=None, **rows):
    """Words are parted by spaces; _ is no word and ? a lacuna."""

    def cells(row):
        return [{"_": "", "?": Gap.LACUNA}.get(word, word) for word in row.split()]

    spelt = Collation.from_texts(list(rows), map(cells, rows.values()), loci)
    return EstablishedText(Apparatus(spelt.respelt(compared), spelt), cells(lemmata), **more or {})


def random_text(seed):
    """Few words, so that they recur, and every kind of change, in copies of copies."""
    chance = random.Random(seed)
    words, size = [f"{a}{b}" for a in "bcd" for b in "aei"], 90
    lemmata = [chance.choice(words) if chance.random() < 0.85 else "" for _ in range(size)]
    rows = [lemmata]
    for _ in range(6):
        row = list(chance.choice(rows))
        for _ in range(6):
            start = chance.randrange(size)
            part = slice(start, start + chance.choice([1, 1, 2, 2, 3, 5, 9, 20]))
            old = row[part]
            row[part] = chance.choice(
                [
                    [chance.choice([*words, "bo du"]) for _ in old],
                    [""] * len(old),
                    old[1:] + old[:1],
                    old[-2:] + old[:-2],
                    [Gap.LACUNA] * len(old),
                ]
            )
        rows.append(row)
    spelt = Collation.from_texts("ABCDEFG", rows, [f"{p // 40 + 1}.{p // 8}" for p in range(size)])
    groups = {"ω": "ABCDEFG", "α": "BCD", "β": "CD", "γ": "FG"}
    return EstablishedText(Apparatus(spelt, spelt), lemmata, groups=groups)
