"""The Leiden conventions, as they are typed."""

import re
from collections import Counter
from collections.abc import Callable, Container, Sequence

from stemmagui.formats.words import marks
from stemmagui.formats.words.draft import Draft, is_letter
from stemmagui.model.collation import Gap

_LOSSES = "Marks of loss{} are read as lacunae"
_RESTORED = "Letters in square brackets{} are the editor’s, and no evidence"
_DELETED = "Letters in double brackets{} are read as deleted"
_ADDED = "Letters between strokes{} are read as added by a corrector"
_EXPANDED = "Letters in round brackets{} are read as abbreviated"
_SUPPLIED = "Letters in angle brackets{} are the editor’s, and left out"
_SUPERFLUOUS = "Letters in braces{} are read as the scribe wrote them"
_REMARKS = "The transcriber’s remarks{} are not read as text"

_LOST = r"lac|lacuna|def|deest|desunt|deficit|illeg|illegible|missing|gap|lost"
_EXTENT = (
    r"(?:(?:ca?|circa|about|approx)\.? ?|[±~] ?)\d+(?:[-–]\d+)?|\d+ (?:letters?|lines?|words?)"
)
_FILLING = r"[\s.…·?*_\u0323–—-]"
_STATED = {
    Gap.LACUNA: re.compile(
        rf"#lacuna#|[\[(<⟨] ?(?:(?:{_LOST})\.?|(?:\. ?){{2,}}|…+|(?:- ?){{2,}}|\?) ?[\])>⟩]"
        rf"|\[{_FILLING}*+(?:(?:{_EXTENT}){_FILLING}*+)?\]",
        re.IGNORECASE,
    ),
    Gap.OMISSION: re.compile(
        r"#om#|[\[(<⟨] ?(?:om|omit|omitted|omisit|omission)\.? ?[\])>⟩]", re.IGNORECASE
    ),
}
_SIGN = re.compile(r"[\[(<⟨][^\[\]()<>⟨⟩]{0,200}[\])>⟩]|#[A-Za-z]+#")
_REMARK = re.compile(r"[\[(](?:sic!?|!|vac(?:at|\.)?)[\])]", re.IGNORECASE)
_DOTS_IN_WORD = re.compile(rf"(?<={marks.LETTER})(?:\.{{3,}}+|…)(?={marks.LETTER})")
_DOTS_ALONE = re.compile(r"(?<!\S)(?:\.(?: ?\.){2,}|…+|\?{2,}|[_*]{3,})(?!\S)")
_OPEN_EDGE = re.compile(r"(?m)^[ \t]*\]|\[[ \t]*$")


def _pair(start: str, end: str, most: int = 2000) -> re.Pattern[str]:
    signs = re.escape("".join(sorted({*start, *end})))
    return re.compile(f"{re.escape(start)}([^{signs}]{{1,{most}}}+){re.escape(end)}")


_SQUARE, _ROUND = _pair("[", "]", 20_000), _pair("(", ")", 24)
_Around = tuple[str, str] | None
_DELETION: _Around = marks.DELETED, marks.END_DELETED
_ADDITION: _Around = marks.ADDED, marks.END_ADDED
_RESTORATION = marks.RESTORED, marks.END_RESTORED
# The signs, what they mean, and the marks that replace them; None drops what they enclose.
_PAIRS: tuple[tuple[str, str, str, _Around], ...] = (
    ("⟦", "⟧", _DELETED, _DELETION),
    ("〚", "〛", _DELETED, _DELETION),
    ("[[", "]]", _DELETED, _DELETION),
    ("\\", "/", _ADDED, _ADDITION),
    ("⸌", "⸍", _ADDED, _ADDITION),
    ("⸜", "⸝", _ADDED, _ADDITION),
    ("`", "´", _ADDED, _ADDITION),
    ("⟨", "⟩", _SUPPLIED, None),
    ("\u2329", "\u232a", _SUPPLIED, None),
    ("<", ">", _SUPPLIED, None),
    ("{", "}", _SUPERFLUOUS, ("", "")),
    ("⸢", "⸣", _SUPERFLUOUS, ("", "")),
)
OPENERS = "[(#" + "".join(start[0] for start, *_ in _PAIRS)


def stated_gap(sign: str) -> Gap | None:
    """The gap that a sign stands for wherever it is found, as "[...]" does."""
    return next((gap for gap, pattern in _STATED.items() if pattern.fullmatch(sign)), None)


def take_gaps(draft: Draft) -> None:
    if draft.has("[(<⟨#"):
        draft.replace(_REMARK, _REMARKS, lambda m: m[0] * _is_part_of_word(m))
        draft.replace(_SIGN, _LOSSES, _gap)


def take_dots(draft: Draft) -> None:
    """Dots without brackets. After a word they are punctuation."""
    if draft.has(("...", ". .", "…", "??", "___", "***")):
        draft.replace(_DOTS_IN_WORD, _LOSSES, lambda _: marks.LOST)
        draft.replace(_DOTS_ALONE, _LOSSES, lambda _: marks.LOST)


def take_brackets(drafts: Sequence[Draft]) -> None:
    for draft in drafts:
        for start, end, meaning, around in _PAIRS:
            if start in draft.text:
                _take_pairs(draft, start, end, meaning, around)
        take_gaps(draft)
        if "(" in draft.text:
            _take_expansions(draft)
    printed = _printed(drafts)
    for draft in drafts:
        if draft.has("[]"):
            draft.replace(_SQUARE, _RESTORED, _restorer(printed))
            draft.replace(_OPEN_EDGE, _LOSSES, lambda _: marks.LOST)


def _gap(sign: re.Match[str]) -> str:
    gap = None if _is_part_of_word(sign) else stated_gap(sign[0])
    if gap is Gap.LACUNA:
        # Each line of a fragment, or cell of a table, has its own loss.
        return marks.LOST + "".join(f"{end}{marks.LOST}" for end in _line_ends(sign[0]))
    return " " if gap else sign[0]


def _line_ends(text: str) -> list[str]:
    return re.findall("[\n\x1e]", text)


def _take_pairs(draft: Draft, start: str, end: str, meaning: str, around: _Around) -> None:
    """Some transliterations use these signs for letters and accents, and so not in pairs."""

    def replaced(pair: re.Match[str]) -> str:
        if stated_gap(pair[0]) and not _is_part_of_word(pair):
            return pair[0]
        return pair[1].join(around) if around else "".join(_line_ends(pair[1]))

    pattern = _pair(start, end, 200 if start.isascii() and len(start) == 1 else 2000)
    pairs = [inner for inner in pattern.findall(draft.text) if inner[0] != " " != inner[-1]]
    is_markup = start == "<" and "</" in draft.text
    if not start.isascii() or (5 * len(pairs) >= 4 * draft.text.count(start) and not is_markup):
        draft.replace(pattern, meaning, replaced)


def _is_in_word(pair: re.Match[str]) -> bool:
    text = pair.string
    beside = text[max(pair.start() - 1, 0) : pair.start()] + text[pair.end() : pair.end() + 1]
    return any(map(is_letter, beside))


def _is_part_of_word(sign: re.Match[str]) -> bool:
    """As in [om]nia and (sic)ut. After a word, (?) is punctuation."""
    return (sign[0][1:-1].isalpha() or sign[0] == "(?)") and _is_in_word(sign)


def _take_expansions(draft: Draft) -> None:
    """Brackets round a whole word are punctuation, unless the text abounds in expansions."""
    pairs = [pair for pair in _ROUND.finditer(draft.text) if all(map(is_letter, pair[1]))]
    inner = {pair.start() for pair in pairs if _is_in_word(pair)}
    chosen = {pair.start() for pair in pairs} if 2 * len(inner) > len(pairs) else inner
    if inner and 2 * draft.text.count(")") <= 3 * draft.text.count("("):
        draft.replace(_ROUND, _EXPANDED, lambda pair: pair[1 if pair.start() in chosen else 0])


def _printed(drafts: Sequence[Draft]) -> set[str]:
    """The passages that most witnesses put in square brackets, which are then the work's own."""
    passages = [list(_SQUARE.finditer(draft.text)) if "[" in draft.text else [] for draft in drafts]
    if any(_is_in_word(pair) for own in passages for pair in own):
        return set()
    counts = Counter(words for own in passages for words in {pair[1] for pair in own})
    shared = {words for words, count in counts.items() if count > 1 and 2 * count > len(drafts)}
    # A witness that spells or words such a passage otherwise has the brackets all the same.
    return set(counts) if 2 * sum(counts[words] for words in shared) > counts.total() else shared


def _restorer(printed: Container[str]) -> Callable[[re.Match[str]], str]:
    return lambda pair: pair[0] if pair[1] in printed else pair[1].join(_RESTORATION)
