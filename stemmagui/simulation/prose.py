"""A text to copy, when the user brings none."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from stemmagui.runtime.files import bundled

_WANDERING = 0.25  # how often a word is followed by a stranger, so that phrases seldom repeat


def prose(length: int, random: np.random.Generator) -> list[str]:
    """The bundled story, continued as far as needed by a chain of its own words."""
    story = bundled("resources/example/base.txt").read_text("utf-8").split()
    followers = defaultdict(list)
    for word, follower in pairwise([*story, story[0]]):
        followers[word].append(follower)
    text = story[:length]
    for wander, pick in random.random((length - len(text), 2)).tolist():
        choices = story if wander < _WANDERING and text[-1].isalpha() else followers[text[-1]]
        text.append(choices[int(pick * len(choices))])
    return text
