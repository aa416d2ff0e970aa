"""Where an edition's text departs from its witnesses': supplements, deletions and corrections."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from stemmagui.formats.markup import Element, local_name, text_of
from stemmagui.formats.words import marks
from stemmagui.formats.words.elements import Inline, Part
from stemmagui.model.source import Layer

# Like the marks of words/marks.py, these are code points that no text holds.
_EDITOR, _END_EDITOR, _SCRIBE, _END_SCRIBE = "\ufde0\ufde1\ufde2\ufde3"
_OF_EDITOR = re.compile(f"{_EDITOR}[^{_END_EDITOR}]*{_END_EDITOR}|[\ufde0-\ufde3]")
_OF_SCRIBE = re.compile(f"{_SCRIBE}[^{_END_SCRIBE}]*{_END_SCRIBE}|[\ufde0-\ufde3]")
_EMENDING = frozenset(("supplied", "surplus", "secl", "choice"))


class Emender:
    def __init__(self, root: Element) -> None:
        self._inline = Inline(root)

    def contents(self, element: Element, within: str) -> Iterable[Part]:
        """As Inline gives them, with what is only the editor's or only the scribe's marked so.

        `within` is "lem", "rdg", or empty in the running text.
        """
        name = local_name(element)
        if name in _EMENDING and within != "rdg":
            return self._emended(element, name, within == "lem")
        return self._inline.contents(element)

    def _emended(self, element: Element, name: str, in_lemma: bool) -> Iterator[Part]:
        corrections = element.iterchildren("{*}corr", "{*}reg") if name == "choice" else ()
        correction = next(iter(corrections), None)
        if name == "supplied":
            # Whoever is cited for a lemma has all of it. Elsewhere, who has the words is unknown.
            yield ("" if in_lemma else marks.RESTORED) + (element.text or "")
            yield from (part for child in element for part in (child, child.tail or ""))
            yield "" if in_lemma else marks.END_RESTORED
        elif correction is not None or name != "choice":
            yield from (_SCRIBE, *self._inline.contents(element), _END_SCRIBE)
            yield "" if correction is None else f"{_EDITOR}{text_of(correction)}{_END_EDITOR}"
        else:
            yield from self._inline.contents(element)


def versions(text: str, layer: Layer) -> tuple[str, str | None]:
    """The scribe's words and, if they are not the same, the editor's."""
    if text.isascii() or (_EDITOR not in text and _SCRIBE not in text and _END_SCRIBE not in text):
        return marks.in_layer(text, layer), None
    words = marks.in_layer(_OF_EDITOR.sub("", text), layer)
    edited = marks.in_layer(_OF_SCRIBE.sub("", text), layer)
    return words, None if edited == words else edited


def spread(edited: Sequence[str], words: Sequence[str]) -> list[str]:
    """The editor's words over the places of the scribes'."""
    cells: list[list[str]] = [[] for _ in words]
    for step in Levenshtein.opcodes(words, edited) if words else ():
        for offset, word in enumerate(edited[step.dest_start : step.dest_end]):
            cells[max(min(step.src_start + offset, step.src_end - 1), 0)].append(word)
    return list(map(" ".join, cells))
