"""Telling lacunae from omissions where a file leaves both blank."""

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION
from stemmagui.model.source import Blanks
from stemmagui.model.wording import counted

# An eye-skip drops a line or two; what is longer is more often a lost leaf or a late start.
LONG_RUN = 30
_SHORTEST_LONG_RUN = 8


def long_run(places: int) -> int:
    """The shortest run of blanks taken for a lacuna. In a short text, a quarter of it is long."""
    return min(LONG_RUN, max(_SHORTEST_LONG_RUN, places // 4))


def in_long_runs(blank: Flags, length: int) -> Flags:
    """The cells that lie in a run of at least `length` blanks along their row."""
    edges = np.diff(np.pad(blank, ((0, 0), (1, 1))).view(np.int8), axis=1)
    starts, ends = np.flatnonzero(edges == 1), np.flatnonzero(edges == -1)
    short = ends - starts < length
    edges.flat[starts[short]] = edges.flat[ends[short]] = 0
    return np.cumsum(edges, axis=1, dtype=np.int8)[:, :-1] > 0


def meaning_of_blanks(lost: Flags, blank: Flags) -> Blanks:
    """Blanks are all omissions only if the file marks more as lost than it leaves in long runs."""
    marked = np.count_nonzero(lost)
    if marked and (
        marked >= np.count_nonzero(blank)
        or marked >= np.count_nonzero(in_long_runs(blank, long_run(blank.shape[1])))
    ):
        return "omission"
    return "by-length"


def fill_blanks(
    cells: Ints, blank: Flags, guess: Blanks, log: ImportLog, noun: str = "blank"
) -> None:
    """Make each blank cell an omission or a lacuna, and say which."""
    meaning = log.choose("blanks", guess)
    length = log.choose("long_run", long_run(cells.shape[1]))
    if not blank.any():
        return
    cells[blank] = LACUNA if meaning == "lacuna" else OMISSION
    total = counted(int(blank.sum()), noun)
    if meaning == "by-length":
        lost = in_long_runs(blank, length)
        cells[lost] = LACUNA
        saying = (
            f"Of {total}, the {lost.sum():,} in runs of {length} or more are read as lacunae, "
            "and the rest as omissions."
            if lost.any()
            else f"{total} read as omitted text: no run reaches {length}, the length of a lacuna."
        )
    else:
        saying = f"{total} read as {'missing' if meaning == 'lacuna' else 'omitted'} text."
    if log.asked.blanks is None:
        log.guessed(saying)
