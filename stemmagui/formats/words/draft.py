"""A witness's text while the transcriber's conventions are taken out of it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from stemmagui.formats.import_log import ImportLog, quoted
from stemmagui.formats.words import marks
from stemmagui.model.sigla import listed

_EDGES = ".,;:!?·'\"‘’“”„«»()[]—–"
_MARKS = re.compile(f"[\ufdd0-\ufdd8{marks.LOCI}]")


@dataclass(eq=False)
class Draft:
    siglum: str
    text: str = ""
    loci: marks.Loci = field(default_factory=marks.Loci)
    taken: dict[str, str] = field(default_factory=dict)
    """The first example of each thing that a convention was taken for."""

    def has(self, signs: Iterable[str]) -> bool:
        return any(sign in self.text for sign in signs)

    def take(self, meaning: str, example: str) -> None:
        if meaning not in self.taken:
            self.taken[meaning] = " ".join(_MARKS.sub("", marks.shown(example)).split())

    def replace(
        self, pattern: re.Pattern[str], meaning: str, by: Callable[[re.Match[str]], str]
    ) -> None:
        def noted(match: re.Match[str]) -> str:
            if (new := by(match)) != match[0]:
                self.take(meaning, match[0])
            return new

        self.text = pattern.sub(noted, self.text)


class Vocabulary:
    """How often all the witnesses together use each word, whatever its case and punctuation."""

    def __init__(self, drafts: Sequence[Draft]) -> None:
        self._drafts = drafts

    @cached_property
    def spellings(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for draft in self._drafts:
            counts.update(draft.text.split())
        return counts

    @cached_property
    def _uses(self) -> Counter[str]:
        uses: Counter[str] = Counter()
        for spelling, count in self.spellings.items():
            uses[_key(spelling)] += count
        del uses[""]
        return uses

    def uses(self, word: str) -> int:
        return self._uses[_key(word)]


def _key(word: str) -> str:
    word = word if word.isalpha() else _MARKS.sub("", word).strip(_EDGES)
    return unicodedata.normalize("NFC", word).casefold()


def is_letter(sign: str) -> bool:
    """Marks on letters count, and so do the private characters of medievalists' fonts."""
    category = unicodedata.category(sign)
    return category[0] in "LM" or category == "Co"


def report(drafts: Iterable[Draft], log: ImportLog) -> None:
    """Say once what was taken for what, with an example and the witnesses."""
    found = defaultdict(list)
    for draft in drafts:
        for meaning in draft.taken:
            found[meaning].append(draft)
    for meaning, own in found.items():
        example = own[0].taken[meaning]
        such = f", such as {quoted(example)}," if example else ""
        log.guessed(f"{meaning.format(such)} ({listed([draft.siglum for draft in own], 5)}).")
