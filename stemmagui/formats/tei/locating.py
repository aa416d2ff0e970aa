"""Which words an entry concerns, if it does not stand in their place."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from rapidfuzz import fuzz

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import is_in
from stemmagui.formats.tei.apparatus import EncodedApparatus, EncodedEntry, Passage
from stemmagui.formats.tei.emendations import spread
from stemmagui.formats.tei.shorthand import bare

_Range = tuple[int, int]

_REACH = 300  # words of a long paragraph that are searched for a lemma
_ALIKE = 70  # per cent of their letters, from which a reading is taken to replace a word
_NEARLY_ALL = 0.85
_SAMPLE = 50  # entries that tell how a file is encoded


def locate(apparatus: EncodedApparatus, method: str, log: ImportLog) -> None:
    """Give each entry that points at its words, or quotes them, the `span` of parts they fill."""
    for entry in apparatus.attached:
        entry.span = _anchored(entry, apparatus)
        if not entry.span:
            log.skipped("An entry whose lemma is not found in the text", where=entry.line)
    inline = [
        one for one in apparatus.parts if isinstance(one, EncodedEntry) and not one.only_marks
    ]
    alone = not inline and not apparatus.attached
    quoting = inline if _may_follow_their_words(apparatus, inline, method) else []
    # A pointer to one element, or to a point, leaves it to the lemma to say which words are meant.
    open_ended = [
        entry
        for entry in apparatus.attached
        if entry.span and entry.text and (not entry.end or entry.span[0] == entry.span[1])
    ]
    if quoting or open_ended or apparatus.apart:
        words = _Words(apparatus)
        found: dict[EncodedEntry, _Range] = {}
        for entry in open_ended:
            entry.span = words.narrowed(entry)
        if method == "location-referenced" or any(entry.text for entry in quoting):
            # Common words recur, and an entry that stands in their place must not be moved.
            found = _if_enough(words, quoting, _NEARLY_ALL)
        if any(entry.text for entry in apparatus.apart):
            found |= _if_enough(words, apparatus.apart, 1 / 2)
        _attach(found, apparatus, log)
    _place_the_rest(apparatus, alone, log)


def _anchored(entry: EncodedEntry, apparatus: EncodedApparatus) -> _Range | None:
    first, last = apparatus.anchors.get(entry.start), apparatus.anchors.get(entry.end)
    start = first[0] if first else None if entry.start else entry.position
    end = last[1] if last else None if entry.end else entry.position
    if first and not entry.end and (end is None or first[0] < first[1] <= end):
        end = first[1]
    return None if start is None or end is None or start > end else (start, end)


def _may_follow_their_words(
    apparatus: EncodedApparatus, inline: Sequence[EncodedEntry], method: str
) -> bool:
    if method or any(entry.reference for entry in inline[:_SAMPLE]):
        return method != "parallel-segmentation"
    pairs = zip(apparatus.parts, apparatus.parts[1 : 2 * _SAMPLE], strict=False)
    echoes = [
        bare(before.words.rpartition(" ")[2]) == bare(entry.text.rpartition(" ")[2])
        for before, entry in pairs
        if isinstance(before, Passage) and isinstance(entry, EncodedEntry) and entry.text
    ]
    return 2 * sum(echoes) > max(len(echoes), 2)


class _Words:
    """The text, once its parts are single words."""

    def __init__(self, apparatus: EncodedApparatus) -> None:
        parts: list[Passage | EncodedEntry] = []
        new = []
        for part in apparatus.parts:
            new.append(len(parts))
            if isinstance(part, Passage):
                parts += _single_words(part)
            else:
                part.position = len(parts)
                parts.append(part)
        new.append(len(parts))
        apparatus.parts[:] = parts
        for entry in apparatus.attached:
            entry.span = entry.span and (new[entry.span[0]], new[entry.span[1]])
        for entry in apparatus.apart:
            entry.position = None if entry.position is None else new[entry.position]
        self._at = [at for at, part in enumerate(parts) if isinstance(part, Passage)]
        self._at = [at for at in self._at if any(map(str.isalnum, _text(parts[at])))]
        self._words = [bare(_text(parts[at])) for at in self._at]
        self._lines: defaultdict[str, list[_Range]] = defaultdict(list)
        for locus, run in groupby(range(len(self._at)), lambda k: parts[self._at[k]].locus):
            own = list(run)
            for name in {locus, locus.rpartition(".")[2]}:
                self._lines[name].append((own[0], own[-1] + 1))
        self._cursor = 0

    def narrowed(self, entry: EncodedEntry) -> _Range | None:
        assert entry.span
        start, end = map(self._word_at, entry.span)
        if start == end:
            length = len(entry.text.split())
            start, end = max(start - length, 0), end + length
        return (
            self._parts(next(iter(self._occurrences(entry.text, start, end)), None)) or entry.span
        )

    def find(self, entry: EncodedEntry) -> _Range | None:
        """The lemma in the entry's line: the last before the entry, or the next after the last."""
        here = self._cursor if entry.position is None else self._word_at(entry.position)
        names = entry.reference, re.split(r"[ .:,]", entry.reference)[-1], entry.locus
        lines = next((self._lines[name] for name in names if name and name in self._lines), [])
        if lines:
            start, end = lines[
                min(bisect_right(lines, here - 1, key=lambda k: k[1]), len(lines) - 1)
            ]
        elif entry.position is None:
            return None
        else:
            start, end = 0, here
        near = min(max(here, start), end)
        start, end = max(start, near - _REACH), min(end, near + _REACH)
        found = (
            self._occurrences(entry.text, start, end)
            if entry.lemma
            else self._like(entry, start, end)
        )
        if entry.position is None:
            found = [one for one in found if one[0] >= here] or found
        else:
            found = [one for one in reversed(found) if one[1] <= here] or found
        self._cursor = found[0][0] if found else self._cursor
        return self._parts(found[0] if found else None)

    def _word_at(self, position: int) -> int:
        return bisect_right(self._at, position - 1)

    def _parts(self, words: _Range | None) -> _Range | None:
        return words and (self._at[words[0]], self._at[words[1] - 1] + 1)

    def _occurrences(self, lemma: str, start: int, end: int) -> list[_Range]:
        """A long lemma is quoted by its two ends."""
        first, *last = map(_bare_words, re.split(r"\.\.\.|…| [–—] ", lemma, maxsplit=1))
        heads = self._runs(first, start, end)
        if not last or not last[0]:
            return heads
        tails = self._runs(last[0], start, end)
        return [(a, d) for a, b in heads for d in [d for c, d in tails if c >= b][:1]]

    def _runs(self, words: list[str], start: int, end: int) -> list[_Range]:
        return [
            (at, at + len(words))
            for at in range(start, min(end, len(self._words)) - len(words) + 1)
            if words and self._words[at] == words[0] and self._words[at : at + len(words)] == words
        ]

    def _like(self, entry: EncodedEntry, start: int, end: int) -> list[_Range]:
        """Without a lemma, the words that are most like the first reading."""
        words = _bare_words(entry.readings[0].text) if entry.readings else []
        likeness = {
            (at, at + len(words)): fuzz.ratio(
                " ".join(words), " ".join(self._words[at : at + len(words)])
            )
            for at in range(start, end - len(words) + 1)
            if words
        }
        best = max([_ALIKE, *likeness.values()])
        return [words for words, ratio in likeness.items() if ratio == best]


def _single_words(passage: Passage) -> list[Passage]:
    words = passage.words.split()
    if passage.edited is None:
        return [Passage(word, passage.locus) for word in words]
    edited = spread(passage.edited.split(), words)
    return [Passage(w, passage.locus, e) for w, e in zip(words, edited, strict=True)]


def _text(part: Passage | EncodedEntry) -> str:
    return part.words if isinstance(part, Passage) else ""


def _bare_words(text: str) -> list[str]:
    return [bare(word) for word in text.split() if any(map(str.isalnum, word))]


def _if_enough(
    words: _Words, entries: Sequence[EncodedEntry], share: float
) -> dict[EncodedEntry, _Range]:
    """The entries whose words are found, unless so few are that it is chance."""
    found = {entry: span for entry in entries if (span := words.find(entry))}
    quoted = [entry in found for entry in entries if entry.text]
    return found if sum(quoted) >= share * len(quoted) else {}


def _attach(found: dict[EncodedEntry, _Range], apparatus: EncodedApparatus, log: ImportLog) -> None:
    for entry, span in found.items():
        entry.span, entry.attached = span, True
        if not entry.lemma:
            words = " ".join(map(_text, apparatus.parts[span[0] : span[1]]))
            log.skipped(
                "An entry without a lemma is applied to the words most like it", words, entry.line
            )
    if found:
        log.note("The entries that cite their line are applied to the words that they quote.")
    apparatus.attached += found
    apparatus.parts[:] = [Passage("", "") if part in found else part for part in apparatus.parts]
    apparatus.apart[:] = [entry for entry in apparatus.apart if entry not in found]


def _place_the_rest(apparatus: EncodedApparatus, alone: bool, log: ImportLog) -> None:
    """Entries that point at no words are places of their own."""
    if alone and apparatus.apart and not apparatus.attached:
        if apparatus.parts:
            log.skipped("The entries point at no words, and are read without the text")
        apparatus.parts.clear()
    unanchored = not apparatus.attached and alone
    for entry in apparatus.apart:
        if unanchored or (entry.element is not None and is_in(entry.element, "listApp")):
            apparatus.parts.append(entry)
        else:
            log.skipped("An entry in a note or outside the text", where=entry.line)
