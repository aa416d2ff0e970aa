"""The string metrics on offer. Importing this loads none of their code."""

from collections.abc import Mapping
from dataclasses import dataclass

_MEASURES = "stemmagui.metrics.strings.measures:"


@dataclass(frozen=True)
class Metric:
    title: str
    description: str
    """One sentence, for tooltips."""
    code: str
    """The function from `Pairs` to their distances."""
    normalised: str = ""
    """The function that brings those distances between 0 and 1, if one can."""
    slow: bool = False

    @property
    def between_witnesses(self) -> bool:
        """Whether it makes a sound distance between witnesses."""
        return bool(self.normalised)


METRICS: Mapping[str, Metric] = {
    "osa": Metric(
        "Optimal string alignment",
        "Counts insertions, deletions, substitutions and swaps of neighbouring letters, "
        "editing no letter twice.",
        _MEASURES + "optimal_alignment",
        _MEASURES + "per_longer",
    ),
    "lv": Metric(
        "Levenshtein",
        "Counts the insertions, deletions and substitutions that turn one text into the other.",
        _MEASURES + "levenshtein",
        _MEASURES + "per_longer",
    ),
    "dl": Metric(
        "Damerau–Levenshtein",
        "Counts insertions, deletions, substitutions and swaps of neighbouring letters.",
        _MEASURES + "damerau_levenshtein",
        _MEASURES + "per_longer",
    ),
    "hamming": Metric(
        "Hamming",
        "Counts the positions at which two texts differ, and is infinite if their lengths do.",
        _MEASURES + "hamming",
    ),
    "lcs": Metric(
        "Insertions and deletions",
        "Counts the letters of both texts outside their longest common subsequence.",
        _MEASURES + "indel",
        _MEASURES + "per_both",
    ),
    "qgram": Metric(
        "Letter counts",
        "Adds up the differences in how often each letter occurs, whatever the order.",
        _MEASURES + "qgram",
        _MEASURES + "per_both",
    ),
    "cosine": Metric(
        "Cosine of letter counts",
        "Compares the proportions in which the letters occur, whatever the order.",
        _MEASURES + "cosine",
        _MEASURES + "as_it_is",
    ),
    "jaccard": Metric(
        "Jaccard",
        "Takes the share of the letters in use that only one of the two texts uses.",
        _MEASURES + "jaccard",
        _MEASURES + "as_it_is",
    ),
    "jw": Metric(
        "Jaro",
        "Weighs how many letters find a match nearby, and how many of those keep their order.",
        _MEASURES + "jaro",
        _MEASURES + "as_it_is",
    ),
    "soundex": Metric(
        "Soundex",
        "Tells only whether two texts begin with the same sounds, as English spells them.",
        _MEASURES + "soundex",
    ),
    "mlcs": Metric(
        "Longest common subsequence",
        "Counts the letters of the longer text outside the longest common subsequence.",
        _MEASURES + "mlcs",
        _MEASURES + "per_longer",
    ),
    "mncs": Metric(
        "Common substrings",
        "Rewards long unbroken matches, by counting the substrings that an alignment keeps whole.",
        _MEASURES + "mncs",
        _MEASURES + "breaks_per_letter",
    ),
    # Between witnesses NCD has a treatment of its own, with a choice of compressors.
    "ncd": Metric(
        "Compression",
        "Measures how little gzip saves on one text by knowing the other.",
        _MEASURES + "compression",
        slow=True,
    ),
}
