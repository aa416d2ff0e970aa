"""CompLearn's blocksort: a code length for the Burrows–Wheeler transform, with no output."""

import numpy as np

from stemmagui.model.arrays import Flags, Ints
from stemmagui.runtime.jit import kernel

_GROUP_STARTS = np.array([0, 1, 2, 3, 5, 8, 12, 19, 30, 46, 71, 109, 167, 256])
_GROUP_OF_RANK = np.repeat(np.arange(13), np.diff(_GROUP_STARTS))
_NEW_MASS = 52


def code_length(text: bytes) -> float:
    """In bits."""
    if not text:
        return 0.0
    # Bytes move up by one, to make room for an end that sorts below them all.
    symbols = np.zeros(len(text) + 1, np.int32)
    symbols[:-1] = np.frombuffer(text, np.uint8)
    symbols[:-1] += 1
    return _code_length(symbols[suffix_array(symbols) - 1] - 1)


@kernel
def _code_length(entries: Ints) -> float:
    """`entries` are the bytes before the sorted suffixes; -1 is the wildcard."""
    front = np.arange(256)
    weights = np.ones(256, np.int64)
    counts = np.ones((13, 13), np.int64)
    counts[0, 0] = 0
    totals = np.full(13, 13)
    totals[0] = 12
    bits, odds, previous, at = np.log2(len(entries) - 1), 1.0, 12, 0
    while at < len(entries):
        byte, rank = entries[at], 0
        while byte >= 0 and front[rank] != byte:
            rank += 1
        if rank:
            target = 0 if rank == 1 else 1
            for j in range(rank, target, -1):
                front[j] = front[j - 1]
            front[target] = byte

        group, group_weight = _GROUP_OF_RANK[rank], 0
        for j in range(_GROUP_STARTS[group], _GROUP_STARTS[group + 1]):
            group_weight += weights[j]
        odds *= totals[previous] * group_weight / (counts[previous, group] * weights[rank])
        counts[previous, group] += 1
        totals[previous] += 1
        previous = group

        mass, low = _NEW_MASS, rank
        while low >= 0 and weights[low] * (rank - low) < mass:
            mass += weights[low]
            low -= 1
        share = mass // (rank - low)
        for j in range(low + 1, rank + 1):
            weights[j] = share

        run = 1
        if rank == 0 and at + 1 < len(entries):
            while at + run < len(entries) and entries[at + run] in (front[0], -1):
                run += 1
            odds *= run * (run + 1)
        at += run
        if odds > 1e250:  # one logarithm serves many entries
            bits, odds = bits + np.log2(odds), 1.0
    return float(bits + np.log2(odds))


@kernel
def suffix_array(symbols: Ints) -> Ints:
    """Induced sorting (Nong, Zhang and Chan 2009) of a text that ends in its only 0."""
    levels = []
    text = symbols
    while True:
        rising, valleys = _valleys(text)
        levels.append((text, rising, valleys))
        text, kinds = _named_valleys(text, valleys, _induced(text, rising, valleys))
        if kinds == len(text):
            break
    order: Ints = np.empty(len(text), np.int32)
    for i in range(len(text)):
        order[text[i]] = i
    while levels:
        text, rising, valleys = levels.pop()
        for i in range(len(order)):
            order[i] = valleys[order[i]]
        order = _induced(text, rising, order)
    return order


@kernel
def _valleys(text: Ints) -> tuple[Flags, Ints]:
    """Which suffixes sort before the next one, and where a run of such suffixes starts."""
    rising = np.ones(len(text), np.bool_)
    for i in range(len(text) - 2, -1, -1):
        rising[i] = (text[i] < text[i + 1]) | ((text[i] == text[i + 1]) & rising[i + 1])
    valleys, found = np.empty(len(text), np.int32), 0
    for i in range(1, len(text)):
        valleys[found] = i
        found += rising[i] > rising[i - 1]
    return rising, valleys[:found].copy()


@kernel
def _induced(text: Ints, rising: Flags, valleys: Ints) -> Ints:
    """All suffixes, in the order that this order of the valleys implies."""
    ends = np.zeros(max(257, len(text)) + 1, np.int32)
    for symbol in text:
        ends[symbol + 1] += 1
    for symbol in range(1, len(ends)):
        ends[symbol] += ends[symbol - 1]
    order = np.zeros(len(text), np.int32)
    free = ends.copy()
    for i in range(len(valleys) - 1, -1, -1):
        free[text[valleys[i]] + 1] -= 1
        order[free[text[valleys[i]] + 1]] = valleys[i]
    free = ends.copy()
    for i in range(len(text)):
        before = order[i] - 1
        if before >= 0 and not rising[before]:
            order[free[text[before]]] = before
            free[text[before]] += 1
    for i in range(len(text) - 1, -1, -1):
        before = order[i] - 1
        if before >= 0 and rising[before]:
            ends[text[before] + 1] -= 1
            order[ends[text[before] + 1]] = before
    return order


@kernel
def _named_valleys(text: Ints, valleys: Ints, order: Ints) -> tuple[Ints, int]:
    """A shorter text with one symbol for each stretch between valleys, and its alphabet's size."""
    number = np.full(len(text), -1, np.int32)
    for i in range(len(valleys)):
        number[valleys[i]] = i
    names, kinds, last, last_length = np.empty(len(valleys), np.int32), 0, 0, -1
    for start in order:
        i = number[start]
        if i < 0:
            continue
        length = valleys[i + 1] - start if i + 1 < len(valleys) else 0
        same = 0
        while length == last_length and same <= length and text[start + same] == text[last + same]:
            same += 1
        kinds += same <= length
        names[i], last, last_length = kinds - 1, start, length
    return names, kinds
