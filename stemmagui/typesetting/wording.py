"""An entry in the words of a philologist."""

from collections.abc import Sequence
from functools import reduce
from operator import and_, or_

from stemmagui.typesetting.citing import Citer, row_sets
from stemmagui.typesetting.departures import Departures
from stemmagui.typesetting.entries import Findings, Variant
from stemmagui.typesetting.lemmata import PUNCTUATION, bare, folded, quoted
from stemmagui.typesetting.page import COLON, SPACE, Run, Word
from stemmagui.typesetting.style import ApparatusStyle

_SPELT_OUT = 3  # words; a transposition among so few is quicker read than described
_SIDES = {"praem.": 0, "": 1, "add.": 2}


class Wording:
    def __init__(self, found: Departures, offset: int, citer: Citer, style: ApparatusStyle) -> None:
        self._citer, self._style, self._offset = citer, style, offset
        self._lost, self._differs = row_sets(found.lost), row_sets(found.differs)
        self._everyone = (1 << len(found.lost)) - 1

    def entry(
        self, words: Sequence[Word], entry: Findings
    ) -> tuple[tuple[Run, ...], tuple[Run, ...]] | None:
        """Its lemma and its body, unless all that it holds is left out."""
        citer, style = self._citer, self._style
        weighty = bool(entry.emendation or entry.remarks)
        variants = {
            variant: rows
            for variant, rows in entry.variants.items()
            if citer.of_their_own(rows).bit_count() > (0 if style.singular or weighty else 1)
        }
        if not (variants or weighty or entry.lacunae or entry.notes):
            return None
        lemma = " ".join([word.text for word in words])
        if entry.emendation.startswith("secl."):
            lemma = "".join(lemma.removeprefix("[").rsplit("]", 1))
        trim = self._trims(lemma, variants)
        parts = []
        if variants or weighty:
            columns = [word.places.start - self._offset for word in words]
            absent = reduce(and_, [self._lost[column] for column in columns])
            parts.append(self._support(columns, entry, absent))
            for variant in sorted(variants, key=lambda v: _rank(v, variants[v])):
                reading = self._reading(lemma.split(), variant, trim)
                parts.append([*reading, SPACE, *citer.sigla(variants[variant], absent)])
        for term, rows in sorted(entry.lacunae.items()):
            parts.append([Run(term, "term"), SPACE, *citer.sigla(rows, like=citer.layers)])
        parts += ([Run(remark, "term")] for remark in entry.remarks)
        body = [run for part in parts if part for run in (COLON, *part)][1:]
        for note in entry.notes:
            body += [Run(" — ", "sign"), Run(note, "note")][not body :]
        return quoted((bare(lemma) if trim else lemma).split()), tuple(body)

    def _support(self, columns: list[int], entry: Findings, absent: int) -> list[Run]:
        """Who has the lemma; in parentheses, who has it but for what other entries report."""
        citer, runs = self._citer, []
        span = slice(entry.places.start - self._offset, entry.places.stop - self._offset)
        departing = reduce(or_, entry.variants.values(), 0)
        if term := entry.emendation.strip():
            runs += [SPACE, Run(term, "term")]
        others = self._everyone & ~departing & ~reduce(or_, self._lost[span])
        exact = others & ~reduce(or_, self._differs[columns[0] : columns[-1] + 1])
        near = others & ~exact & ~reduce(and_, [self._differs[column] for column in columns])
        if (exact | near) & citer.cited:
            exact, near = exact & citer.cited, near & citer.cited
            if not (self._style.positive or (entry.variants and (entry.remarks or term))):
                exact, near = citer.dissenting(exact, departing), citer.dissenting(near, departing)
        if sigla := citer.sigla(exact, absent):
            runs += [SPACE, *sigla]
        if sigla := citer.sigla(near, absent):
            runs += [SPACE, Run("(", "siglum"), *sigla, Run(")", "siglum")]
        if term and len(runs) > 2:
            runs = [*runs[2:], Run(",", "sign"), *runs[:2]]
        return runs[1:]

    def _trims(self, lemma: str, variants: dict[Variant, int]) -> bool:
        """Whether the punctuation around the words is beside the point."""
        rivals = [" ".join(words) for side, words in variants if words and not side]
        if self._style.spelling:
            return all(_edges(rival) == _edges(lemma) for rival in rivals)
        return len({bare(words) for words in (lemma, *rivals)}) > len(rivals)

    def _reading(self, lemma: list[str], variant: Variant, trim: bool) -> list[Run]:
        words = " ".join(variant.words)
        if variant.side:
            words = words if self._style.spelling else bare(words)
            return [Run(words), SPACE, Run(variant.side, "term")]
        if not words:
            return [Run("om.", "term")]
        return self._moved(lemma, list(variant.words)) or [Run(bare(words) if trim else words)]

    def _moved(self, lemma: list[str], words: list[str]) -> list[Run]:
        """If two neighbouring words or phrases have changed places, which went where."""
        if len(lemma) != len(words) or len(lemma) in (1, _SPELT_OUT):
            return []
        old, new = lemma, words
        if not self._style.spelling:
            old, new = list(map(folded, lemma)), list(map(folded, words))
        cuts = (i for i in range(1, len(old)) if old[i] == new[0] and old[i:] + old[:i] == new)
        if not (cut := next(cuts, 0)):
            return []
        if len(lemma) == 2:
            return [Run("transp.", "term")]
        forward = 2 * cut <= len(lemma)
        moved, term, mark = (
            (lemma[:cut], "post", lemma[-1]) if forward else (lemma[cut:], "ante", lemma[0])
        )
        runs = Run(bare(" ".join(moved))), Run(term, "term"), Run(bare(mark))
        return [*(part for run in runs for part in (run, SPACE)), Run("transp.", "term")]


def _rank(variant: Variant, rows: int) -> tuple[object, ...]:
    """In the order of the text; other words before an omission; the better attested first."""
    return _SIDES[variant.side], not variant.words, -rows.bit_count(), variant.words


def _edges(words: str) -> tuple[str, str]:
    before, _, after = words.partition(words.strip(PUNCTUATION + " ") or words)
    return before, after
