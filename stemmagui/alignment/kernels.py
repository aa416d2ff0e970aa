"""The inner loops of aligning one text with the places made by the others.

Row i of the table of choices has the first i words behind it, and column j the first j places.
Only a band is filled: row i runs from `low[i]` to `high[i]`, its cell j being `rows[i] + j`.
"""

from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.runtime.jit import kernel

# Scores are rough log-odds. An equal word earns its rarity, from 2 to 6.
MISMATCH = -0.6
CHANCE_LIKENESS = 0.25  # the share of letters that unrelated words have in common
CONSENSUS = 0.5  # the say of all the readings at a place, against that of the most suitable one
PASS_ONE, SKIP_OPEN, SKIP_MORE = 2.4, 3.0, 0.3  # places without a word: one, or a line
LOSS_OPEN, LOSS_MORE = 8.0, 0.002  # a lacuna, whose length hardly matters
LOSS_AT_END = 5.0  # less, or a fragment's last word might leap to the end of the work
ADD_ONE, ADD_OPEN, ADD_MORE = 2.6, 5.0, 0.02  # words without a place

JUMP, DRIFT, LOOK_BACK = 3.0, 0.1, 24  # in a chain, where an anchor earns 1

NEVER = -1e30
_MATCH, _PASS, _ADD, _SKIPPING, _LOSING, _ADDING = range(6)


@kernel
def chain(words: Ints, places: Ints, drifts: Floats, tree: Ints, scores: Floats, back: Ints) -> int:
    """Link each anchor to the best one before it in both texts, and give the best chain's last.

    Anchors come by word, and for one word by falling place. Anchor 0 is a dummy that scores 0;
    `tree` is a Fenwick tree of the best anchor up to each place.
    """
    last = 0
    for anchor in range(1, len(words)):
        before, node = 0, places[anchor]
        while node > 0:
            if scores[tree[node]] > scores[before]:
                before = tree[node]
            node &= node - 1
        best = scores[before] - JUMP
        if best <= 0:
            before, best = 0, 0.0
        for other in range(anchor - 1, 0, -1):
            if other < anchor - LOOK_BACK:
                break
            score = scores[other] - DRIFT * abs(drifts[anchor] - drifts[other])
            if score > best and places[other] < places[anchor] and words[other] < words[anchor]:
                before, best = other, score
        scores[anchor], back[anchor] = best + 1, before
        if best + 1 > scores[last]:
            last = anchor
        node = places[anchor] + 1
        while node < len(tree):
            if best + 1 > scores[tree[node]]:
                tree[node] = anchor
            node += node & -node
    return last


@kernel
def weigh(
    text: Ints,
    band: tuple[Ints, Ints, Ints],
    readings: tuple[Ints, Ints, Ints, Floats, Floats],
    lexicon: tuple[Ints, Ints, Floats],
    masks: Ints,
    fits: Floats,
    start: int,
    stop: int,
) -> None:
    """Score these words at each place in the band, by the readings there.

    Likeness is the longest common subsequence of letters, found by Hyyrö's bit vectors.
    """
    low, high, rows = band
    first, last, forms, usual, shares = readings
    letters, starts, rarity = lexicon
    for i in range(start, stop):
        word = text[i]
        length = starts[word + 1] - starts[word]
        for at in range(length):
            masks[letters[starts[word] + at]] |= 1 << at
        for j in range(low[i + 1] + (low[i + 1] == 0), high[i + 1] + 1):
            best, mean = NEVER, 0.0
            for reading in range(first[j - 1], last[j - 1]):
                form = forms[reading]
                bits, common = -1, 0
                for at in range(starts[form], starts[form + 1]):
                    hits = bits & masks[letters[at]]
                    bits = (bits + hits) | (bits - hits)
                while bits != -1:
                    bits, common = bits | (bits + 1), common + 1
                likeness = 2 * common / (length + starts[form + 1] - starts[form])
                excess = (likeness - CHANCE_LIKENESS) * (1 / (1 - CHANCE_LIKENESS))
                worth = rarity[word] if rarity[word] < rarity[form] else rarity[form]
                fit = worth * excess * excess * (2 - excess) if excess > 0 else 0.0
                mean += shares[reading] * fit
                best = usual[reading] + fit if usual[reading] + fit > best else best
            fits[rows[i + 1] + j] = MISMATCH + best + CONSENSUS * (mean - best)
        for at in range(starts[word], starts[word + 1]):
            masks[letters[at]] = 0


@kernel
def fill(
    band: tuple[Ints, Ints, Ints],
    fits: Floats,
    filled: Floats,
    torn: Flags,
    broken: Flags,
    scores: Floats,
    adding: Floats,
    choices: Ints,
    start: int,
    stop: int,
) -> None:
    """Make the best choice in each cell of these rows; `scores` and `adding` hold the last row.

    Passing a place costs as much as it is `filled` by others, and nothing where the text is
    `broken`; adding a word costs nothing where the others are `torn`. A choice has its kind in
    three bits, and a bit for each run that goes on.
    """
    low, high, rows = band
    for i in range(start, stop):
        diagonal = scores[low[i] - 1] if i > 0 and low[i] > low[i - 1] else NEVER
        left = skipping = losing = NEVER
        loss = LOSS_OPEN if 0 < i < len(low) - 1 else LOSS_AT_END
        for j in range(low[i], high[i] + 1):
            above, runs = scores[j], 0
            skipping, losing, run = skipping - SKIP_MORE * filled[j], losing - LOSS_MORE, adding[j]
            if skipping >= left - SKIP_OPEN:
                runs |= 1 << _SKIPPING
            else:
                skipping = left - SKIP_OPEN
            if losing >= left - loss:
                runs |= 1 << _LOSING
            else:
                losing = left - loss
            if run >= above - ADD_OPEN:
                runs |= 1 << _ADDING
            else:
                run = above - ADD_OPEN
            best, choice = diagonal + fits[rows[i] + j], _MATCH
            passed = left - (0.0 if broken[i] else PASS_ONE * filled[j])
            added = above - (0.0 if torn[j] else ADD_ONE)
            if passed > best:
                best, choice = passed, _PASS
            if added > best:
                best, choice = added, _ADD
            if skipping > best:
                best, choice = skipping, _SKIPPING
            if losing > best:
                best, choice = losing, _LOSING
            if run > best:
                best, choice = run, _ADDING
            diagonal = above
            left = scores[j] = best if i + j else 0.0
            adding[j], choices[rows[i] + j] = run - ADD_MORE, runs | choice


@kernel
def trace(rows: Ints, choices: Ints, places: int, path: Ints) -> None:
    """Give each word 2p + 1 if it goes to place p, or 2p if it needs a new place before p."""
    i, j, run = len(path), places, 0
    while i > 0:
        cell = int(choices[rows[i] + j])
        choice = run if run else cell & 7
        run = choice if choice >= _SKIPPING and cell >> choice & 1 else 0
        if choice != _ADD and choice != _ADDING:
            j -= 1
        if choice != _PASS and choice != _SKIPPING and choice != _LOSING:
            i -= 1
            path[i] = 2 * j + (choice == _MATCH)
