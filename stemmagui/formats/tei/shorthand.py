"""An editor's Latin shorthand, such as "om." or "et praem.", written out against the lemma."""

import re
from typing import NamedTuple

from stemmagui.formats.tei.apparatus import EncodedReading, Passage, in_hand
from stemmagui.formats.words.brackets import stated_gap
from stemmagui.model.collation import Gap, clean

_OPERATORS = {
    "om": r"om\.|omm\.|omisit|omiserunt|omitted",
    "lost": r"def\.|illeg\.|lac\.|deest|desunt|deficit|non legitur|n\. ?l\.",
    "before": r"praem\.|praemisit|prae?m\.",
    "after": r"add\.|addidit",
    "invert": r"inv\.|transp\.|transposuit|trsp\.|tr\.",
    "repeat": r"iter\.|iteravit|bis scr\.",
}
_OPERATOR = re.compile(
    r"(?<!\S)(?:"
    + "|".join(f"(?P<{name}>{forms})" for name, forms in _OPERATORS.items())
    + r")(?!\S)"
)
# Every other operator has a full stop.
_IN_FULL = frozenset(re.findall(r"(?<![^| ])[a-z]+(?![^| ])", "|".join(_OPERATORS.values())))
_REMARK = re.compile(
    r"(?<![^\s(])(add|praem|transp|corr|mg|marg|ras|eras|suppl|scr|cf|coni|secl)\."
)
_HAND = re.compile(r"(?:^| )\(?(a\. ?c\.|p\. ?c\.|s\. ?l\.|in m(?:ar)?g\.)\)?$")
_ELLIPSIS = re.compile(r" (?:\.\.\.|…) ")
_BESIDE = re.compile(r"(post|ante) (\S+)(?: (.+))?")


class Written(NamedTuple):
    """A reading in full."""

    words: list[str]
    lost: bool = False
    understood: bool = True
    beside: str = ""
    """The word outside the lemma to which the words have moved."""
    before: bool = False


_UNKNOWN = Written([], lost=True, understood=False)


def take_hand(reading: EncodedReading) -> None:
    """Move a closing "a.c." or "in mg." from a reading's words to its citations."""
    last = reading.parts[-1] if reading.parts and not reading.literal else None
    if isinstance(last, Passage) and (match := _HAND.search(last.words)):
        words = last.words[: match.start()]
        reading.parts[-1:] = [last._replace(words=words)] if words else []
        reading.citations = [in_hand(citation, match[1]) for citation in reading.citations]


def write_out(text: str, lemma: list[str]) -> Written:
    if gap := stated_gap(text):
        return Written([], lost=gap == Gap.LACUNA)
    if "." not in text and "…" not in text and _IN_FULL.isdisjoint(words := text.split()):
        return Written(words)
    operator = _OPERATOR.search(text)
    # What the lemma has too is the author's word, not the editor's.
    if operator and not any(same_word(operator[0], word) for word in lemma):
        rest = f"{text[: operator.start()]} {text[operator.end() :]}".split()
        if _REMARK.search(" ".join(rest)):
            return _UNKNOWN
        return _apply(operator.lastgroup or "", operator[0], rest, lemma) or Written(text.split())
    if (remark := _REMARK.search(text)) and not any(same_word(remark[0], word) for word in lemma):
        return _UNKNOWN
    ends = [end.split() for end in _ELLIPSIS.split(text)]
    if (
        len(ends) == 2
        and len(ends[0]) + len(ends[1]) <= len(lemma)
        and not _ELLIPSIS.search(" ".join(lemma))
    ):
        return Written([*ends[0], *lemma[len(ends[0]) : len(lemma) - len(ends[1])], *ends[1]])
    return Written(text.split())


def same_word(first: str, second: str) -> bool:
    return bare(first) == bare(second)


def bare(word: str) -> str:
    """A word as an apparatus quotes it: without case or punctuation."""
    return "".join(filter(str.isalnum, clean(word))).casefold() or word


def _apply(operation: str, form: str, rest: list[str], lemma: list[str]) -> Written | None:
    """None where the operator is, after all, a word of the text."""
    if operation in ("om", "lost"):
        if not rest:
            return Written([], lost=operation == "lost")
        if operation == "om" and (at := _find(rest, lemma)) is not None:
            return Written(lemma[:at] + lemma[at + len(rest) :])
        return _UNKNOWN if form in ("om.", "def.", "illeg.") else None
    beside = _BESIDE.fullmatch(" ".join(rest))
    if operation == "invert":
        if beside and not beside[3]:
            return Written(lemma, beside=beside[2], before=beside[1] == "ante")
        return Written(lemma[::-1]) if len(lemma) == 2 and not rest else _UNKNOWN
    if operation == "repeat":
        return _UNKNOWN if rest else Written(lemma * 2)
    if beside and beside[3] and (at := _find([beside[2]], lemma)) is not None:
        at += beside[1] == "post"
        return Written([*lemma[:at], *beside[3].split(), *lemma[at:]])
    if not rest:
        return _UNKNOWN
    return Written(rest + lemma if operation == "before" else lemma + rest)


def _find(words: list[str], lemma: list[str]) -> int | None:
    wanted, among = (" " + " ".join(map(bare, one)) + " " for one in (words, lemma))
    return among.count(" ", 0, at) if (at := among.find(wanted)) >= 0 else None
