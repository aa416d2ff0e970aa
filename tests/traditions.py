"""Small collations for tests."""

import numpy as np

from stemmagui.model.collation import Collation, Gap
from stemmagui.model.source import Source


def collation(**texts):
    """Each text is its cells between spaces, with `-` for an omission and `?` for a lacuna."""
    gaps = {"-": Gap.OMISSION, "?": Gap.LACUNA}
    cells = [[gaps.get(word, word) for word in text.split()] for text in texts.values()]
    return Collation.from_texts(list(texts), cells)


def source(**texts):
    return Source("test", collation(**texts))


def random_words(count, seed=0, letters="abcdefghiklmnopqrstu"):
    random = np.random.default_rng(seed)
    return ["".join(random.choice(list(letters), random.integers(3, 9))) for _ in range(count)]


def copied(witnesses, places, seed=0, letters="abcdefghiklmnopqrstu"):
    """Each witness copies an earlier one with slips and omissions; every third has a lacuna."""
    random = np.random.default_rng(seed)
    texts = [random_words(places, seed, letters)]
    while len(texts) < witnesses:
        text = list(texts[random.integers(len(texts))])
        for place in random.choice(places, max(2, places // 15), replace=False):
            text[place] = (
                "" if random.random() < 0.2 else text[place] + random.choice(list(letters))
            )
        texts.append(text)
    for text in texts[2::3]:
        start = random.integers(places)
        text[start : start + places // 4] = [Gap.LACUNA] * len(text[start : start + places // 4])
    return Collation.from_texts([f"W{number}" for number in range(witnesses)], texts)
