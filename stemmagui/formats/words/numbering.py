"""Folio marks, numbers of verses and lines, and headings: loci, and not text.

A transcriber's numbers count upwards through the text. A scribe's numerals do not.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from stemmagui.formats.words.draft import Draft
from stemmagui.formats.words.marks import LETTER, LINE, LOCI
from stemmagui.runtime.job import Job

FOLIO_MARKS = "Folio marks and references{} are read as loci"
NUMBERS = "Numbers of verses or lines{} are read as loci"
HEADINGS = "Headings and notes{} are not read as text"
NOTE_CALLS = "Raised numbers{} are no part of their words"

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = {raised: digit for digit, raised in RAISED.items()}

_FOLIO = r"(?:folio|foll?|ff?|fo|fº|bl|blatt|leaf)"
_DIVISION = (
    r"(?:chapter|chapitre|kapitel|cap[ií]tulo|capitolo|capitulum|caput|chap|cap|book|liber|livre|"
    r"buch|part|section|canto|psalm|stanza|strophe|page|pagina|seite|column|verse|line|folio)"
)
_UNIT = rf"(?:{_FOLIO}|{_DIVISION}|pp?|pag|pg|col|ll?|lin|vv?|vs|vers|ch|z|§)"
_SIDE = r"(?: ?(?:recto|verso|[rvʳᵛ][°º]?)(?:[abᵃᵇ]\b| [ab]\b(?! +\w))?)"
_NUMBER = rf"\d{{1,5}}(?:bis)?(?:{_SIDE}|[a-e])?(?:[.:,/–-] ?\d{{1,5}}[a-erv]?){{0,3}}"
_EXTENT = r"(?!(?:ca?|circa|about|approx|lac\w*|gap|illeg\w*)\b\.? ?\d++(?![rv]))"
_NAMED = rf"(?:{_EXTENT}(?:{LETTER}[\w.]{{0,11}}[ :]{{0,2}}){{1,2}}?|§ ?)"
_CERTAIN = rf"(?:{_UNIT}\.? ?{_NUMBER}|\d{{1,4}}{_SIDE}|{_FOLIO}\. ?[ivxlc]{{1,9}}{_SIDE}?)"
_REFERENCE = re.compile(
    rf"[\[{{<⟨]{{1,2}} ?({_NAMED}?{_NUMBER}|{_CERTAIN})\.? ?[\]}}>⟩]{{1,2}}"
    rf"|[|‖/॥]{{1,2}} ?({_UNIT}?\.? ?{_NUMBER}) ?[|‖/॥]{{1,2}}(?!\d)"
    rf"|\( ?({_CERTAIN}) ?\)"
    rf"|\b((?:(?:{_FOLIO}\.|fol|folio) ?\d{{1,4}}{_SIDE}?|{_FOLIO} ?\d{{1,4}}{_SIDE}))(?!\w)[.:]?",
    re.IGNORECASE,
)
_ROMAN = r"(?=[IVXLC])C{0,3}(?:X[CL]|L?X{0,4})(?:I[XV]|V?I{0,4})"
_ROMAN_LABEL = re.compile(rf"(?m)^[ \t]*+(?:[\[(]({_ROMAN})\.?[\])]|({_ROMAN})(?:[.)](?!\S)|$))")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_RULED = r"[ \t#*=_~\[\]()<>—–-]*+"
_HEADING = re.compile(
    rf"(?m)^(?:{_RULED}((?i:{_DIVISION}|pp?|pag|col)\.? ?(?:{_NUMBER}|{_ROMAN}))[.:]?{_RULED}"
    rf"|{_RULED}(\d{{1,4}}{_SIDE}){_RULED}|#{{1,6}} +(\S.*))$"
)
_ABSENT = re.compile(r"(?i)\b(?:missing|lacking|wanting|omitted|deest|desunt|fehl(?:t|en))\b")
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
_DIGITS = re.compile(r"\d+")
_COUNTER = re.compile(r"\d+(?:([rv])[ab]?(?![a-z])|[a-e]\b)?")
_DIGIT = re.compile(r"\d")
_TOKEN = re.compile(f"[^\\s{LOCI}{LINE}]+")
# A label, and then perhaps the word that it is typed against.
_LABEL = re.compile(
    r"(?:[(§#|/]?|[A-Za-z][\w.-]{0,24}?[_.:-]|[A-Za-z]{1,3})"
    r"\d{1,6}(?:(?:(?:[rv][ab]?)?[_.:,/-][A-Za-z]?|[rv][ab]?)\d{1,6}){0,5}"
    r"(?:(?:[rv][ab]?|[a-e])(?!\w))?[.:)\]|]{0,2}(?![\d,;])"
)
_ORDINAL = re.compile(r"(?:st|nd|rd|th)\W*")
_IS_UNIT = re.compile(rf"{_UNIT}\.?", re.IGNORECASE)
_MOST_WORDS = 6  # in a heading or a note
_SMALL_STEP, _ROUND_STEP = 3, 50
_MANY = 10


class _Label(NamedTuple):
    start: int
    stop: int
    text: str
    numbers: tuple[int, ...]
    first: bool = True
    """In its line."""
    last: bool = False
    lead: str = ""
    """The word before it in the line."""
    lead_start: int = 0
    lead_first: bool = False
    against_word: bool = False

    @property
    def shape(self) -> str:
        return _shape(self.text)


def take_references(draft: Draft) -> None:
    """The marks that are known by their form alone, such as [f. 12r]."""
    if _DIGIT.search(draft.text) or "f." in draft.text or "fol." in draft.text:
        draft.replace(_REFERENCE, FOLIO_MARKS, partial(_as_locus, draft))
    if not draft.text.isascii() and _RAISED.search(draft.text):
        draft.replace(re.compile(rf"(?<!\S){_RAISED.pattern}"), NUMBERS, lambda m: _low(draft, m))
        draft.replace(_RAISED, NOTE_CALLS, lambda _: "")


def _low(draft: Draft, raised: re.Match[str]) -> str:
    return draft.loci.mark(raised[0].translate(_LOWERED))


def take_numbering(drafts: Sequence[Draft], job: Job) -> None:
    known: set[str] = set()
    for draft in drafts:
        job.check()
        take_references(draft)
        draft.replace(_HEADING, HEADINGS, partial(_as_locus, draft))
        _take(draft, _counting(_roman_labels(draft.text), fewest=2), NUMBERS)
        known |= _take_series(draft)
    # A fragment may be too short to show a series, and is typed as the others are.
    for draft in drafts if known else ():
        job.check()
        _take(draft, [one for one in _short_lines(draft.text) if one.shape in known], HEADINGS)
        is_short = len(draft.loci) < _SMALL_STEP
        labels = [one for one in _labels(draft.text) if one.shape in known]
        _take(
            draft, [one for one in labels if one.shape != "9" or (one.first and is_short)], NUMBERS
        )
    for draft in drafts:
        _take_notes(draft)


def _as_locus(draft: Draft, match: re.Match[str]) -> str:
    return draft.loci.mark(match[match.lastindex or 0])


def _take_series(draft: Draft) -> set[str]:
    """Gives the shapes of the numbers that were taken."""
    lines = _by_shape(_short_lines(draft.text))
    taken = [label for same in lines for label in _counting(same, fewest=2, round_=False)]
    _take(draft, taken, HEADINGS)
    # A second series may stand behind the first.
    for _ in range(2):
        shapes = _by_shape(_labels(draft.text))
        if not (found := [label for same in shapes for label in _numbering(same, draft.text)]):
            break
        _take(draft, found, NUMBERS)
        taken += found
    return {label.shape for label in taken}


def _by_shape(labels: Iterable[_Label]) -> Iterable[list[_Label]]:
    shapes = defaultdict(list)
    for label in labels:
        shapes[label.shape].append(label)
    return shapes.values()


def _take(draft: Draft, labels: Iterable[_Label], meaning: str) -> None:
    pieces, done = [], 0
    for label in sorted(labels):
        if label.start >= done:
            draft.take(meaning, label.text)
            name = label.text.strip("()[]|/#.: \t").removeprefix(f"{draft.siglum}_")
            pieces += [draft.text[done : label.start], draft.loci.mark(name)]
            done = label.stop
    draft.text = "".join([*pieces, draft.text[done:]])


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for line in text.split("\n") if _DIGIT.search(text) else ():
        if _DIGIT.search(line):
            yield start, line
        start += len(line) + 1


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(int(digits[:9]) for digits in _DIGITS.findall(text))


def _shape(label: str) -> str:
    return "9" if label.isdecimal() else _COUNTER.sub(lambda m: "9r" if m[1] else "9", label)


def _labels(text: str) -> Iterator[_Label]:
    for at, line in _numbered_lines(text):
        tokens = list(_TOKEN.finditer(line))
        for index, token in enumerate(tokens):
            if token[0].isalpha() or not (label := _LABEL.match(token[0])):
                continue
            if (rest := token[0][label.end() :]) and _ORDINAL.fullmatch(rest):
                continue
            start, lead = at + token.start(), tokens[max(index - 1, 0)]
            yield _Label(
                start,
                start + label.end(),
                label[0],
                _numbers(label[0]),
                first=index == 0,
                last=token is tokens[-1] and not rest,
                lead=lead[0] if index else "",
                lead_start=at + lead.start(),
                lead_first=index == 1,
                against_word=rest[:1].isalpha(),
            )


def _roman_labels(text: str) -> list[_Label]:
    labels = []
    for match in _ROMAN_LABEL.finditer(text):
        values = [_ROMAN_VALUES[letter] for letter in match[1] or match[2]]
        value = sum(-one if one < after else one for one, after in pairwise([*values, 0]))
        labels.append(_Label(*match.span(), match[0], (value,)))
    return labels


def _short_lines(text: str) -> Iterator[_Label]:
    """Those that end in a number. They are headings if they differ only in that, and it counts."""
    for at, line in _numbered_lines(text):
        words = line.split()
        if 1 < len(words) <= _MOST_WORDS and words[0][0].isalpha() and _DIGIT.search(words[-1]):
            yield _Label(at, at + len(line), " ".join(words), _numbers(line))


def _take_notes(draft: Draft) -> None:
    """Such as "line 12 is missing", or whatever else recurs unnumbered among numbered lines."""
    lines = [
        (at, line)
        for at, line in _numbered_lines(draft.text)
        if len(line.split()) <= _MOST_WORDS and line.lstrip()[0].isalpha()
    ]
    shapes = Counter(_shape(line) for _, line in lines)
    if not lines:
        return
    numbered = 2 * len(draft.loci) > len(draft.text.split("\n")) - draft.text.count("\n\n")
    pieces, done = [], 0
    for at, line in lines:
        if _ABSENT.search(line) or (numbered and shapes[_shape(line)] > 1):
            draft.take(HEADINGS, line)
            pieces.append(draft.text[done:at])
            done = at + len(line)
    draft.text = "".join([*pieces, draft.text[done:]])


def _numbering(labels: Sequence[_Label], text: str) -> list[_Label]:
    """Among numbers of one shape, those that are the transcriber's."""
    if 2 * sum(label.against_word for label in labels) > len(labels):
        labels = [_without_letter(label) for label in labels]
    found = _counting([label for label in labels if label.first], fewest=2)
    lead, uses = Counter(label.lead for label in labels).most_common(1)[0]
    if lead and 10 * uses >= 9 * len(labels):
        return _with_their_lead([label for label in labels if label.lead == lead], text)
    taken = set(found)
    found += _counting([label for label in labels if label.last and label not in taken], fewest=2)
    taken = set(found)
    if len(taken) == len(labels):
        return found
    has_sides = "9r" in labels[0].shape
    # Verses that run on begin a line only now and then.
    for pool in (labels, [label for label in labels if label not in taken]):
        inline = _counting(pool, fewest=2 if has_sides else 3)
        begins_text = inline and (inline[0].first or not inline[0].lead[-1].isalpha())
        if begins_text or len(inline) >= _MANY or has_sides:
            found += inline
    return list(set(found))


def _without_letter(label: _Label) -> _Label:
    """Where numbers are typed against the words, “12a” is verse 12 and the word “a”."""
    text = label.text.rstrip("abcde")
    return label._replace(stop=label.start + len(text), text=text)


def _with_their_lead(labels: Sequence[_Label], text: str) -> list[_Label]:
    """“v. 3” and “Mt 1:3” are references, but “anno 753” is text."""
    lead = labels[0].lead
    at_margin = all(label.lead_first for label in labels)
    frequent = len(labels) >= _MANY and 2 * len(labels) > text.count("\n")
    if _IS_UNIT.fullmatch(lead) and (at_margin or not lead.isalpha()):
        counting = list(labels) if at_margin and not lead.isalpha() else _counting(labels, 2)
    else:
        named = len(labels[0].numbers) > 1 or (at_margin and frequent and not lead.islower())
        counting = _counting(labels, fewest=2) if named else []
    return [one._replace(start=one.lead_start, text=f"{lead} {one.text}") for one in counting]


def _counting(labels: Sequence[_Label], fewest: int, round_: bool = True) -> list[_Label]:
    """The labels that count upwards, if most do."""
    if len(labels) < fewest:
        return []
    steps = [_step(*pair) for pair in pairwise(labels)]
    usual, times = Counter(steps).most_common(1)[0]

    def follows(one: _Label, other: _Label) -> bool:
        step = _step(one, other)
        is_round = one.numbers[-1] % 5 == 0 == other.numbers[-1] % 5 or one.numbers[-1] == 1
        if step == 1 or (len(labels) > 3 and 0 < step <= _SMALL_STEP):
            return True
        regular = (is_round and step in (4, 5, 10)) or (step == usual and times > 2)
        return round_ and 0 < step <= _ROUND_STEP and regular

    def counts(at: int) -> bool:
        label, before, after = labels[at], labels[max(at - 2, 0) : at], labels[at + 1 : at + 3]
        between = before and after and before[-1].numbers < label.numbers < after[0].numbers
        linked = any(follows(b, label) for b in before) or any(follows(label, a) for a in after)
        starts_again = label.numbers[-1] == 1 and len(labels) >= _MANY
        return linked or (label.first and bool(between or starts_again))

    links = sum(follows(*pair) for pair in pairwise(labels))
    if links < fewest - 1 or 2 * links < len(steps):
        return []
    at_margin = sum(label.first for label in labels) == len(labels) >= _MANY
    if len(labels[0].numbers) > 1 or (at_margin and not labels[0].text.isdecimal()):
        return list(labels)
    return [label for at, label in enumerate(labels) if counts(at)]


def _step(one: _Label, other: _Label) -> int:
    """By how much the first number that changes goes up. From 12r to 12v is one step."""
    changes = (b - a for a, b in zip(one.numbers, other.numbers, strict=False) if a != b)
    return next(changes, int(one.text < other.text))
