"""The metrics themselves, as R's stringdist defines its ten by default, and their normalisation."""

from collections.abc import Sequence
from itertools import chain, groupby, islice
from pkgutil import resolve_name

import numpy as np
from rapidfuzz.distance import OSA, DamerauLevenshtein, Hamming, Levenshtein

from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.metrics.ncd import ncd
from stemmagui.metrics.strings import kernels, lane_kernels
from stemmagui.metrics.strings.pairs import Pairs
from stemmagui.metrics.strings.registry import METRICS
from stemmagui.model.arrays import Floats, Ints
from stemmagui.runtime.job import Job
from stemmagui.runtime.registry import look_up

Table = Floats | Ints

_VOWELS_AND_SOUNDS = ("aeiouy", "bfpv", "cgjkqsxz", "dt", "l", "mn", "r")
_SOUND = {
    letter: str(sound)
    for sound, letters in enumerate(_VOWELS_AND_SOUNDS)
    for letter in letters + letters.upper()
}


def measure(metric: str, pairs: Pairs) -> Floats:
    pairs.job.check()
    return np.asarray(resolve_name(look_up(METRICS, metric, "metric").code)(pairs), float)


def normalised(metric: str, pairs: Pairs) -> Floats:
    """Between 0, for equal texts, and 1."""
    table: Floats = resolve_name(METRICS[metric].normalised)(measure(metric, pairs), pairs)
    return table


def distance(metric: str, first: str, second: str) -> float:
    return float(measure(metric, Pairs([first], [second], Job()))[0, 0])


def optimal_alignment(pairs: Pairs) -> Table:
    return pairs.by_rapidfuzz(OSA.distance)


def levenshtein(pairs: Pairs) -> Table:
    return pairs.by_rapidfuzz(Levenshtein.distance)


def damerau_levenshtein(pairs: Pairs) -> Table:
    def saving(row: int, column: int) -> int:
        first, second = pairs.firsts[row], pairs.seconds[column]
        return len(first) + len(second) - DamerauLevenshtein.distance(first, second)

    return pairs.together - pairs.by_lanes(lane_kernels.damerau_savings, saving)


def hamming(pairs: Pairs) -> Table:
    table = np.full((len(pairs.firsts), len(pairs.seconds)), np.inf)
    rows, columns = np.nonzero(pairs.a == pairs.b)
    firsts = [pairs.firsts[row] for row in rows.tolist()]
    seconds = [pairs.seconds[column] for column in columns.tolist()]
    table[rows, columns] = list(map(Hamming.distance, firsts, seconds))
    return table


def indel(pairs: Pairs) -> Table:
    return pairs.together - 2 * pairs.subsequences


def mlcs(pairs: Pairs) -> Table:
    return pairs.longer - pairs.subsequences


def qgram(pairs: Pairs) -> Table:
    common, _, _ = pairs.shared_letters
    return pairs.together - 2 * common


def cosine(pairs: Pairs) -> Table:
    """Undefined where just one text is empty."""
    _, _, products = pairs.shared_letters
    squares = np.outer(*((counts**2).sum(axis=0) for counts in pairs.profiles))
    with np.errstate(invalid="ignore"):
        return np.where(pairs.longer, np.maximum(1 - products / np.sqrt(squares), 0), 0)


def jaccard(pairs: Pairs) -> Table:
    _, shared, _ = pairs.shared_letters
    either = np.add.outer(*(np.count_nonzero(counts, axis=0) for counts in pairs.profiles)) - shared
    return _share(either - shared, either)


def jaro(pairs: Pairs) -> Table:
    firsts, seconds, alphabet = pairs.coded
    return kernels.jaro(firsts.letters, firsts.starts, seconds.letters, seconds.starts, alphabet)


def soundex(pairs: Pairs) -> Table:
    codes = np.array([_soundex_code(text) for text in (*pairs.firsts, *pairs.seconds)])
    firsts, seconds = np.split(np.unique(codes, return_inverse=True)[1], [len(pairs.firsts)])
    return np.not_equal.outer(firsts, seconds).astype(int)


def _soundex_code(text: str) -> str:
    """The first character and the next three consonant sounds; the rest is passed over."""
    sounds = chain([_SOUND.get(text[:1], "0")], filter(None, map(_SOUND.get, text[1:])))
    distinct = (sound for sound, _ in islice(groupby(sounds), 1, None) if sound != "0")
    return (text[:1].upper() + "".join(islice(distinct, 3))).ljust(4, "0")


def common_substrings(pairs: Pairs) -> Ints:
    """NCS: the substrings matched unbroken in the best alignment."""
    firsts, seconds, _ = pairs.coded

    def plain(row: int, column: int) -> int:
        room = 4
        while (count := kernels.common_substrings(firsts[row], seconds[column], room)) < 0:
            room *= 4
        return count

    return pairs.by_lanes(lane_kernels.common_substrings, plain)


def mncs(pairs: Pairs) -> Table:
    return _mncs_unmatched(pairs) - common_substrings(pairs)


def _mncs_unmatched(pairs: Pairs) -> Table:
    return pairs.longer + abs(pairs.a - pairs.b) / 4


def compression(pairs: Pairs) -> Table:
    """NCD under gzip, both orders averaged; under lzma where gzip cannot see across a text."""
    firsts, seconds = (
        [text.encode(errors="surrogatepass") for text in texts]
        for texts in (pairs.firsts, pairs.seconds)
    )

    def sizes(name: str, heads: Sequence[bytes], tails: Sequence[bytes]) -> Floats:
        rows = []
        for head in heads:
            pairs.job.check()
            rows.append(COMPRESSORS[name].sizes(head, [b"", *tails]))
        return np.array(rows, float)

    def under(name: str, heads: Sequence[bytes], tails: Sequence[bytes]) -> Floats:
        forth, back = sizes(name, heads, tails), sizes(name, tails, heads).T
        return ncd(forth[:, :1], back[:1], (forth[:, 1:] + back[1:]) / 2)

    table = under("gzip", firsts, seconds)
    longer = np.maximum.outer(*([len(text) for text in texts] for texts in (firsts, seconds)))
    for row, column in np.argwhere(longer > COMPRESSORS["gzip"].window).tolist():
        table[row, column] = under("lzma", [firsts[row]], [seconds[column]])[0, 0]
    return table


def per_longer(table: Floats, pairs: Pairs) -> Floats:
    return _share(table, pairs.longer)


def per_both(table: Floats, pairs: Pairs) -> Floats:
    return _share(table, pairs.together)


def as_it_is(table: Floats, _: Pairs) -> Floats:
    return np.nan_to_num(table, nan=1)


def breaks_per_letter(table: Floats, pairs: Pairs) -> Floats:
    """A text matched in k even pieces keeps 1/k of its substrings, so NCS tells the breaks.

    The share of substrings lost would not do: it is a half after one break, and soon all.
    """
    kept = _mncs_unmatched(pairs) - table
    substrings = pairs.longer * (pairs.longer + 1) // 2
    return _share(substrings - kept, substrings + pairs.longer * kept)


def _share(part: Table, whole: Table) -> Floats:
    """Nothing out of nothing is 0."""
    share: Floats = part / np.maximum(whole, 1)
    return share
