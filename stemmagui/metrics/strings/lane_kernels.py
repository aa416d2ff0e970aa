"""The two costly tables, filled for one text against 32 others at once.

`others` holds letter j of all 32 in slot j + MARGIN - 1, and -1 before and after each text.
The first texts lie end to end in `letters`. Answers go to `out[first text, lane]`.
"""

from typing import Final

import numpy as np

from stemmagui.metrics.strings.lanes import (
    LANES,
    anywhere,
    both,
    equal,
    larger,
    load,
    plus,
    spread,
    store,
    where,
)
from stemmagui.model.arrays import Ints
from stemmagui.runtime.jit import kernel

MARGIN: Final = 4
_ROWS: Final = 16  # of the NCS table that are kept; a longer match is left to the plain kernel
LONGEST: Final = 3_500
"""Up to this length no number outgrows 16 bits: a letter adds at most _ROWS / 2 to NCS."""
_NEVER: Final = -4  # no transposition can start from here


@kernel
def aligned_zeros(slots: int) -> Ints:
    """Slots that each fill one cache line, rather than straddle two."""
    room = np.zeros((slots + 1) * LANES, np.int16)
    skip = (-np.int64(room.ctypes.data) % 64) // 2
    return room[skip : skip + slots * LANES]


@kernel
def damerau_savings(letters: Ints, starts: Ints, others: Ints, lengths: Ints, out: Ints) -> None:
    """The two lengths less the Damerau–Levenshtein distance.

    So counted, a gap saves 0, a substitution 1, a match 2 and a transposition 3, whatever lies
    between its letters. Only transpositions with neighbours in one of the texts can pay (Zhao
    and Sahni 2019), so it is enough to remember the last match in each row and column.
    """
    width = len(others) // LANES
    table = aligned_zeros(3 * width)
    zero, one, two, three, never = spread(0), spread(1), spread(2), spread(3), spread(_NEVER)
    for first in range(len(starts) - 1):
        above, row, columns = 0, width, 2 * width
        for j in range(width):
            store(table, above + j, zero)
            store(table, row + j, zero)
            store(table, columns + j, never)
        last_letter = spread(-2)
        for i in range(starts[first], starts[first + 1]):
            letter = spread(letters[i])
            left, diagonal, before_diagonal, two_up, in_row = zero, zero, never, zero, never
            matched_left = equal(zero, one)
            for j in range(MARGIN, width):
                other, up = load(others, j), load(table, above + j)
                in_column = load(table, columns + j)
                matched = equal(letter, other)
                swap = where(matched_left, in_column, never)
                swap = where(equal(last_letter, other), larger(swap, in_row), swap)
                best = larger(plus(diagonal, where(matched, two, one)), plus(swap, three))
                left = larger(left, larger(best, up))
                store(table, columns + j, where(matched, before_diagonal, in_column))
                in_row = where(matched, two_up, in_row)
                two_up = load(table, row + j)  # the row before last, about to be overwritten
                store(table, row + j, left)
                before_diagonal, diagonal, matched_left = diagonal, up, matched
            above, row, last_letter = row, above, letter
        for lane in range(len(lengths)):
            out[first, lane] = table[(above + lengths[lane] + MARGIN - 1) * LANES + lane]


@kernel
def common_substrings(letters: Ints, starts: Ints, others: Ints, lengths: Ints, out: Ints) -> None:
    """NCS, or -1 where a match is too long for the rows kept."""
    width = len(others) // LANES
    table, too_long = aligned_zeros(_ROWS * width), aligned_zeros(1)
    zero, one, three, six = spread(0), spread(1), spread(3), spread(6)
    for first in range(len(starts) - 1):
        start, length = starts[first], starts[first + 1] - starts[first]
        for j in range(width):
            store(table, j, zero)
        store(too_long, 0, zero)
        letter = back1 = back2 = spread(-2)
        for i in range(1, length + 1):
            letter, back1, back2, back3 = spread(letters[start + i - 1]), letter, back1, back2
            row, up1 = i % _ROWS * width, (i - 1) % _ROWS * width
            up2, up3 = (i - 2) % _ROWS * width, (i - 3) % _ROWS * width
            left = diagonal = zero
            other = other1 = other2 = spread(-1)
            j = MARGIN
            while j < width:
                run = equal(zero, one)
                # Matches of up to three letters are too common to be worth a branch.
                while j < width and not anywhere(run):
                    other, other1, other2, other3 = load(others, j), other, other1, other2
                    up = load(table, up1 + j)
                    run = equal(letter, other)
                    best = where(run, larger(up, plus(diagonal, one)), up)
                    run = both(run, equal(back1, other1))
                    best = where(run, larger(best, plus(load(table, up2 + j - 2), three)), best)
                    run = both(run, equal(back2, other2))
                    best = where(run, larger(best, plus(load(table, up3 + j - 3), six)), best)
                    run = both(run, equal(back3, other3))
                    left, diagonal = larger(left, best), up
                    store(table, row + j, left)
                    j += 1
                k, at = 4, j - 1
                while anywhere(run):
                    if k == _ROWS:
                        store(too_long, 0, where(run, one, load(too_long, 0)))
                        break
                    before = load(table, (i - k) % _ROWS * width + at - k)
                    left = where(run, larger(left, plus(before, spread(k * (k + 1) // 2))), left)
                    store(table, row + at, left)
                    if k == i:
                        break
                    run = both(run, equal(spread(letters[start + i - k - 1]), load(others, at - k)))
                    k += 1
        for lane in range(len(lengths)):
            end = length % _ROWS * width + lengths[lane] + MARGIN - 1
            out[first, lane] = -1 if too_long[lane] else table[end * LANES + lane]
