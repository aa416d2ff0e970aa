"""Whether words that some witnesses lack were lost or added, by what scribes do in any language."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.events import Event, EventKind
from stemmagui.model.arrays import Floats

_ENDING = 4  # letters


def hints(found: Sequence[Event], common: Sequence[str]) -> Floats:
    """Positive where those who have an event are the likelier to have changed the text.

    `common` is the majority's word at each place.
    """
    words = ["", *filter(None, common), ""]
    before = list(accumulate(map(bool, common), initial=0))
    return np.array([_hint(e, words[before[e.start]], words[before[e.stop] + 1]) for e in found])


def _hint(event: Event, before: str, after: str) -> float:
    """Words are lost more than gained, above all between like endings; but some are doubled."""
    if event.kind == EventKind.LOSS:
        return constants.HINTS["loss"]
    if bool(event.theirs) == bool(event.others):
        return 0.0
    words, hint = (event.theirs + event.others).split(), constants.HINTS["omission"]
    if words in ([before], [after]):
        hint = constants.HINTS["doubling"]
    elif len(words) > 1 and (words[0] == after or words[-1][-_ENDING:] == before[-_ENDING:]):
        hint += constants.HINTS["same ending"]
    return hint if event.others else -hint
