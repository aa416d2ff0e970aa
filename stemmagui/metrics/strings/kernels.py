"""Kernels for texts of any length.

Letters are numbered from 0. Several texts lie end to end, text t from `starts[t]` to
`starts[t + 1]`.
"""

import numpy as np

from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.jit import kernel


@kernel
def common_substrings(first: Ints, second: Ints, room: int) -> int:
    """NCS in linear memory, or -1 if a diagonal needs to remember more than `room` starts.

    Along a run of matches an earlier start gains faster than a later one, so a start is
    forgotten as soon as an earlier one has caught up with it.
    """
    diagonals = len(first) + len(second)
    begun, base = np.empty((diagonals, room), np.int64), np.empty((diagonals, room), np.int64)
    kept, last_row = np.zeros(diagonals, np.int64), np.full(diagonals, -2)
    row, matches = np.zeros(len(second) + 1, np.int64), np.empty(len(second) + 1, np.int64)
    for i in range(len(first)):
        found = 0
        for j in range(len(second)):
            matches[found] = j
            found += first[i] == second[j]
        # From the right, so that each match still sees the row above.
        for match in range(found - 1, -1, -1):
            j = matches[match]
            d = i - j + len(second)
            count = kept[d] if last_row[d] == i - 1 else 0
            if count == room:
                return -1
            begun[d, count], base[d, count] = i, row[j]
            best = alive = 0
            for start in range(count + 1):
                k = i + 1 - begun[d, start]
                score = base[d, start] + k * (k + 1) // 2
                if score > best:
                    begun[d, alive], base[d, alive] = begun[d, start], base[d, start]
                    best, alive = score, alive + 1
            kept[d], last_row[d] = alive, i
            j += 1
            while j <= len(second) and row[j] < best:
                row[j] = best
                j += 1
    return int(row[-1])


@kernel
def jaro(letters: Ints, starts: Ints, others: Ints, other_starts: Ints, alphabet: int) -> Floats:
    """Jaro's distance, with half a transposition counted as a half."""
    out = np.empty((len(starts) - 1, len(other_starts) - 1))
    nowhere = 1 << 30
    unused = np.full(alphabet, nowhere, np.uint32)  # each letter's next free place in the text
    for first in range(len(out)):
        text = letters[starts[first] : starts[first + 1]]
        a = len(text)
        again, distinct, kinds = np.full(a + 1, nowhere, np.uint32), np.empty(a, np.uint32), 0
        for i in range(a - 1, -1, -1):
            again[i], unused[text[i]], distinct[kinds] = unused[text[i]], i, text[i]
            kinds += again[i] == nowhere
        earliest = np.empty(kinds, np.uint32)
        for kind in range(kinds):
            earliest[kind] = unused[distinct[kind]]
        taken, found = np.zeros(a + 1, np.uint8), np.empty(a + 1, np.uint32)
        for second in range(out.shape[1]):
            other = others[other_starts[second] : other_starts[second + 1]]
            b = len(other)
            reach, matches = max(max(a, b) // 2 - 1, 0), 0
            for j in range(min(b, a + reach)):
                letter = other[j]
                at = unused[letter]
                while at < j - reach:
                    at = again[at]
                # Without branches, which would be mispredicted.
                near, place = at <= j + reach, np.uint32(min(at, a))
                following = again[place]
                taken[place], found[np.uint32(matches)] = near, letter
                unused[letter] = following if near else at
                matches += near
            seen = disordered = 0
            for i in range(a):
                disordered += taken[i] & (found[np.uint32(seen)] != text[i])
                seen += taken[i]
                taken[i] = 0
            for kind in range(kinds):
                unused[distinct[kind]] = earliest[kind]
            if matches:
                in_order = 1 - disordered / (2 * matches)
                out[first, second] = 1 - (matches / a + matches / b + in_order) / 3
            else:
                out[first, second] = a + b > 0
        for kind in range(kinds):
            unused[distinct[kind]] = nowhere
    return out


@kernel
def shared_letters(counts: Floats, other_counts: Floats) -> tuple[Floats, Floats, Floats]:
    """From two tables of letter × text: letters in common, kinds in common, and dot products."""
    shape = counts.shape[1], other_counts.shape[1]
    common, kinds, products = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    for first in range(shape[0]):
        for letter in range(len(counts)):
            count = counts[letter, first]
            if count > 0:
                for second in range(shape[1]):
                    other = other_counts[letter, second]
                    common[first, second] += min(count, other)
                    kinds[first, second] += other > 0
                    products[first, second] += count * other
    return common, kinds, products
