"""Where each witness is extant, from markers that last across entries."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.tei.apparatus import MARKERS
from stemmagui.model.arrays import Flags, Ints


class Mark(NamedTuple):
    place: int
    row: int
    marker: str
    line: str


def find_lost(marks: Iterable[Mark], named: Flags, names: Sequence[str], log: ImportLog) -> Flags:
    """The cells that lie in a lacuna. Where an entry names a witness, it has that reading."""
    by_row = defaultdict(list)
    for mark in sorted(marks, key=lambda mark: mark.place):
        by_row[mark.row].append(mark)
    lost = np.zeros(named.shape, bool)
    for row, own in by_row.items():
        _follow(own, lost[row], np.flatnonzero(named[row]), names[row], log)
    return lost & ~named


def _follow(marks: list[Mark], lost: Flags, cited: Ints, name: str, log: ImportLog) -> None:
    broke_off: Mark | None = marks[0]._replace(place=0) if marks[0].marker == "witStart" else None
    resumed = 0
    for mark in marks:
        resumes = MARKERS[mark.marker]
        if resumes and broke_off:
            lost[broke_off.place : mark.place] = True
            broke_off, resumed = None, mark.place
        elif not resumes and not broke_off:
            broke_off = mark
        elif mark.marker == "lacunaEnd":
            earlier = int(np.searchsorted(cited, mark.place))
            lost[max(cited[earlier - 1] + 1 if earlier else 0, resumed) : mark.place] = True
            resumed = mark.place
            log.guessed(
                f"The lacunaEnd of {name} is unpaired: with no lacunaStart, the lacuna is taken "
                f"to start after {name} was last cited.",
                mark.line,
            )
        else:
            state = "extant" if resumes else "missing"
            what = f"{mark.marker} of {name}, already {state}"
            log.skipped("An unpaired marker", what, mark.line)
    if broke_off:
        lost[broke_off.place :] = True
        if broke_off.marker == "lacunaStart":
            log.guessed(
                f"The lacunaStart of {name} is unpaired: with no lacunaEnd, the lacuna is taken "
                "to last to the end.",
                broke_off.line,
            )
