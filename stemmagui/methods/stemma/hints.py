"""Which of two readings looks like the later, by what scribes do in any language.

A hint is positive if the witnesses that have an event are the likelier to have changed the text.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.events import Event, EventKind
from stemmagui.model.arrays import Floats
from stemmagui.model.collation import Collation

_ENDING = 4  # letters


def hints(found: Sequence[Event], collation: Collation, common: Sequence[str]) -> Floats:
    """Events × (the hint from omission, the hint from wording). `common` is the majority text."""
    text = _Text(collation, common)
    return np.array([(text.omission(one), text.wording(one)) for one in found]).reshape(-1, 2)


class _Text:
    def __init__(self, collation: Collation, common: Sequence[str]) -> None:
        self._common, self._words = common, ["", *filter(None, common), ""]
        self._before = list(accumulate(map(bool, common), initial=0))
        self._pairs = Counter(pairwise(self._words))
        ranked = np.sort(collation.cells, axis=0)
        codes = ranked[(np.diff(ranked, axis=0, prepend=-1) > 0) & (ranked >= 0)]
        counts = np.bincount(codes, minlength=len(collation.words)).tolist()
        self._places = dict(zip(collation.words, counts, strict=True))

    def omission(self, event: Event) -> float:
        """Words are lost more than gained, above all between like endings; but some are doubled."""
        if event.kind == EventKind.LOSS:
            return constants.HINTS["loss"]
        if bool(event.theirs) == bool(event.others):
            return 0.0
        words, (before, after) = (event.theirs + event.others).split(), self._around(event)
        hint = constants.HINTS["omission"]
        if words in ([before], [after]):
            hint = constants.HINTS["doubling"]
        elif len(words) > 1 and (words[0] == after or words[-1][-_ENDING:] == before[-_ENDING:]):
            hint += constants.HINTS["same ending"]
        return hint if event.others else -hint

    def wording(self, event: Event) -> float:
        """A word or a phrase that the text has elsewhere gives way to one that it has not."""
        if not (event.theirs and event.others) or event.kind == EventKind.SPELLING:
            return 0.0
        theirs, others = (self._places.get(word, 0) > 1 for word in (event.theirs, event.others))
        if theirs and others:
            phrases = self._phrases(event, event.others) - self._phrases(event, event.theirs)
            return constants.HINTS["unique phrase"] * max(min(phrases, 1), -1)
        unique = "unique form" if event.kind == EventKind.LETTERS else "unique word"
        return constants.HINTS[unique] * (int(others) - int(theirs))

    def _around(self, event: Event) -> tuple[str, str]:
        return self._words[self._before[event.start]], self._words[self._before[event.stop] + 1]

    def _phrases(self, event: Event, word: str) -> int:
        """How many of its two neighbours this word has elsewhere too."""
        (before, after), here = self._around(event), word == self._common[event.start]
        return (self._pairs[before, word] > here) + (self._pairs[word, after] > here)
