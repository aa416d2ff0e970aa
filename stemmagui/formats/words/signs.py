"""Signs that are no letters: hyphens, line fillers, ornaments, and the dots of doubt.

One text's ornament is another's letter, so the witnesses' own vocabulary decides: a sign is no
letter if the words that have it are known without it.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import compress, count
from typing import NamedTuple

from stemmagui.formats.words import marks
from stemmagui.formats.words.draft import Draft, Vocabulary, is_letter
from stemmagui.model.collation import clean

_BROKEN = "Words broken at the end of a line{} are made whole"
_SIGNS = "Signs that are no letters{} are left out"
_DOUBTED = "Dotted letters{} are read as doubtful, and without their dots"

_DOT = "\u0323"
_DIGITS = "0"  # stands for them all
_DOTTED_IN_TRANSLITERATION = "dhklmnrstz"
_ORNAMENTS = "¶⸿§*†‡/\\_#@•※⁂⁋⁜⸎⸏⸐⸑⸒⸓⸔⸕⸖‖"
# Signs for words: "and", "est", measures, money, the planets and the alchemists' substances.
_FOR_WORDS = re.compile("[&⁊⹒÷%°£¢¥\u20a0-\u20cf\u2100-\u214f☉☧\u263d-\u2653\U0001f700-\U0001f77f]")
_STOPS = ".,;:!?·'\"’”»)]।॥。、،؛؟׃։።"
_BETWEEN = rf"[\s{marks.LOCI}]"
_WORD = rf"[^\s{marks.LOCI}]"
_HYPHEN = re.compile(
    rf"([{marks.HYPHENS}])(?<={_WORD}.)"
    rf"((?:[^\S\n]|[|/{marks.LOCI}])*+(?:\n{_BETWEEN}*+)?)[{marks.HYPHENS}„]?(?=({_WORD}{{1,80}}))"
)
_LINE_END = re.compile(
    rf"(?m)([^\w\s{marks.LOCI}\ufdd0-\ufdd8])(?<!\1\1)\1*+(?=[ \t{marks.LOCI}]*$)"
)
_BLANKS = re.compile(r"(\s+)")
_LOCUS = re.compile(f"[{marks.LOCI}]")
_LINE = re.compile(r"\S.*")
_FEWEST_LINES, _MANY = 3, 10
_SELDOM_AT_END = 50  # uses of a sign for each at the end of a line


class _Break(NamedTuple):
    match: re.Match[str]
    head: str
    sign: str
    tail: str
    ends_line: bool


def join_broken_words(draft: Draft, vocabulary: Vocabulary) -> None:
    text, uses = draft.text, vocabulary.uses
    breaks = [
        _Break(match, head, match[1], match[3], "\n" in match[2] or match[1] == "¬")
        for match in (_HYPHEN.finditer(text) if draft.has(marks.HYPHENS) else ())
        if (match[2] or match[1] == "¬") and (head := _head(match))
    ]
    joining = {sign for sign in {one.sign for one in breaks} if _joins(sign, breaks, text, uses)}
    pieces, done = [], 0
    for match, head, sign, tail, ends_line in breaks:
        whole = uses(head + tail)
        if sign in joining:
            joins = whole or (ends_line and not (head[-1].islower() and tail.istitle()))
        else:
            joins = whole and (sign == "-" or not uses(head))
        if joins:
            draft.take(_BROKEN, f"{head}{sign} {tail}")
            is_compound = sign == "-" and uses(head + sign + tail) > whole
            loci = "".join(_LOCUS.findall(match[2]))
            pieces += [text[done : match.start()], sign * is_compound, loci]
            done = match.end()
    draft.text = "".join([*pieces, text[done:]])


def _joins(sign: str, breaks: Sequence[_Break], text: str, uses: Callable[[str], int]) -> bool:
    """Not if it ends every line, belongs to the text's spelling, or mostly parts known words."""
    own = [one for one in breaks if one.sign == sign and one.ends_line]
    at_ends, lines = sum("\n" in one.match[2] for one in own), len(_LINE.findall(text))
    if 10 * at_ends > 8 * lines > 8 * _MANY or text.count(sign) > _SELDOM_AT_END * len(own):
        return False
    apart = sum(uses(b.head) > 0 == uses(b.head + b.tail) and uses(b.tail) > 1 for b in own)
    return 2 * apart <= len(own)


def _head(hyphen: re.Match[str]) -> str:
    """The first part of a broken word; empty if letters do not stand on both sides."""
    before = hyphen.string[max(hyphen.start() - 80, 0) : hyphen.start()]
    head = next(iter(before.split()[-1:]), "")
    sides = head[-1:], hyphen[3][0]
    return head if all(is_letter(s) or "\ufdd0" <= s <= "\ufdd6" for s in sides if s) else ""


def take_line_ends(draft: Draft) -> None:
    """A sign that ends most lines, or a row of dashes that fills one."""
    lines = [line for line in draft.text.split("\n") if line.strip()]
    ends = Counter(line.rstrip()[-1] for line in lines)
    usual = {
        sign
        for sign, times in ends.items()
        if times >= _FEWEST_LINES and 2 * times > len(lines) and not is_letter(sign)
    }.difference(_STOPS)
    if usual or "--" in draft.text:
        draft.replace(
            _LINE_END, _SIGNS, lambda end: "" if end[1] in usual or "--" in end[0] else end[0]
        )


def take_signs(drafts: Sequence[Draft], leaning: bool) -> None:
    """If `leaning`, punctuation that stands alone goes with the word beside it."""
    vocabulary = Vocabulary(drafts)
    marked = defaultdict(list)
    for word in vocabulary.spellings:
        for sign in _signs_in(word):
            marked[sign].append(word)
    strays = {sign for sign in marked if _is_stray(sign, marked[sign], vocabulary, drafts)}
    changes: dict[str, str] = {}
    for sign in sorted(strays):
        for word in marked[sign]:
            if sign != _DIGITS or _is_known_without(sign, word, vocabulary):
                changes[word] = _without(sign, changes.get(word, word))
    letters = marked.keys() - strays
    alone = {
        word: "".join(sign for sign in word if sign in letters or not _is_ornament(sign))
        for word in vocabulary.spellings
        if not _has_letters(word)
    }
    changes |= {word: kept for word, kept in alone.items() if kept != word}
    stops = {kept for kept in alone.values() if leaning and _is_punctuation(kept)}
    for draft in drafts if changes or stops else ():
        _respell(draft, changes, stops)


def may_be_sign(word: str) -> bool:
    return bool(_signs_in(word)) or (not word.isalpha() and any(map(_is_ornament, word)))


def _has_letters(word: str) -> bool:
    return word.isalnum() or any(is_letter(sign) or sign.isalnum() for sign in word)


def _is_ornament(sign: str) -> bool:
    is_symbol = unicodedata.category(sign) in ("Sm", "So", "Sc")
    return sign in _ORNAMENTS or (is_symbol and not _FOR_WORDS.match(sign) and sign != "\ufffd")


def _is_punctuation(word: str) -> bool:
    is_stop = all(unicodedata.category(sign)[0] == "P" for sign in word)
    return bool(word) and is_stop and not _FOR_WORDS.search(word)


def _signs_in(word: str) -> set[str]:
    """What may be no letter in a word. After a word, a stroke is the scribe's punctuation."""
    signs = set()
    if not word.isascii() and _DOT in unicodedata.normalize("NFD", word):
        signs.add(_DOT)
    if not word.isalpha() and any(map(is_letter, word)):
        signs |= set(filter(_is_ornament, word.rstrip(f"/{_STOPS}")))
        signs |= {_DIGITS} if any(map(str.isdecimal, word)) else set()
    return signs


def _without(sign: str, word: str) -> str:
    if sign == _DOT:
        return unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).replace(_DOT, ""))
    return re.sub(r"\d", "", word) if sign == _DIGITS else word.replace(sign, "")


def _is_known_without(sign: str, word: str, vocabulary: Vocabulary) -> bool:
    bare = _without(sign, word)
    is_word = sign != _DIGITS or sum(map(is_letter, bare)) > 1
    return is_word and 8 * vocabulary.uses(bare) >= vocabulary.uses(word)


def _is_stray(sign: str, words: list[str], vocabulary: Vocabulary, drafts: Sequence[Draft]) -> bool:
    if sign in "¶⸿¬†":
        return True
    if sign == _DOT and _is_transliteration(words, drafts):
        return False
    known: Callable[[str], bool] = partial(_is_known_without, sign, vocabulary=vocabulary)
    uses = vocabulary.spellings.__getitem__
    return 2 * sum(map(uses, filter(known, words))) > sum(map(uses, words))


def _is_transliteration(dotted: Iterable[str], drafts: Sequence[Draft]) -> bool:
    """Whether most witnesses have dots, and only under the consonants that orientalists dot."""
    words = set(dotted)
    under = re.findall(f"(.){_DOT}", unicodedata.normalize("NFD", " ".join(words)).lower())
    if 10 * sum(letter in _DOTTED_IN_TRANSLITERATION for letter in under) < 9 * len(under):
        return False
    return 2 * sum(not words.isdisjoint(draft.text.split()) for draft in drafts) >= len(drafts)


def _respell(draft: Draft, changes: Mapping[str, str], stops: set[str]) -> None:
    affected = stops.union(changes)
    if affected.isdisjoint(draft.text.split()):
        return
    # The words, with the blanks between them, and an empty one at each end.
    pieces = ["", "", *_BLANKS.split(draft.text), "", ""]
    for at in list(compress(count(), map(affected.__contains__, pieces))):
        word = pieces[at]
        pieces[at] = new = changes.get(word, word)
        if new != word:
            draft.take(_DOUBTED if clean(new) == _without(_DOT, word) else _SIGNS, word)
        if new in stops:
            beside = 1 if unicodedata.category(new[0]) in ("Ps", "Pi") else -1
            if _LOCUS.match(pieces[at + 2 * beside]) or not pieces[at + 2 * beside]:
                beside = -beside
            pieces[at + beside] = ""
    draft.text = "".join(pieces)
