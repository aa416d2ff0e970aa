"""The edition as TEI parallel segmentation, with the editor's text in `lem`."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from stemmagui.formats.markup import escaped
from stemmagui.formats.tei.apparatus import CODED
from stemmagui.formats.writers.tei import app, document, pointers_to, tagged_words
from stemmagui.model.choices import TextChoice
from stemmagui.model.collation import LACUNA, OMISSION, Cell, Gap
from stemmagui.runtime.job import Job
from stemmagui.typesetting.citing import is_earlier
from stemmagui.typesetting.established import EstablishedText
from stemmagui.typesetting.running_text import RunningText, emendation
from stemmagui.typesetting.style import ApparatusStyle
from stemmagui.typesetting.variation import Variation


def write_tei(text: EstablishedText, style: ApparatusStyle, job: Job) -> bytes:
    spelt, encoder = text.apparatus.spelt, _Encoder(text, style)
    kind = f' type="{CODED}"' if spelt.coded else ""
    lines = []
    loci = spelt.loci or ("",) * spelt.places
    for locus, units in groupby(encoder.units(), lambda unit: loci[unit.start]):
        lines.append(f'<ab{kind} n="{escaped(locus)}">' if locus else f"<ab{kind}>")
        for unit in units:
            job.check()
            lines.append(encoder.entry(unit))
        lines.append("</ab>")
    return document(text.title or "Edition", encoder.sigla, text.catalogue, lines)


class _Encoder:
    def __init__(self, text: EstablishedText, style: ApparatusStyle) -> None:
        running = RunningText(text)
        table = self._table = Variation(text, running.lemmata, style, text.places)
        self._text, self._style, self._running = text, style, running
        self._columns = np.ascontiguousarray(table.cells.T)
        row_of = {siglum: row for row, siglum in enumerate(table.sigla)}
        self.sigla = [s for s in text.apparatus.spelt.witnesses if table.cited[row_of[s]]]
        self._rows = [row_of[siglum] for siglum in self.sigla]
        self._pointers = pointers_to(self.sigla)
        self._choices: defaultdict[int, list[TextChoice]] = defaultdict(list)
        for choice in running.choices:
            if choice.kind != "reading":
                self._choices[max(choice.start, text.places.start)].append(choice)
        self._tied = {place for tie in text.ties for place in tie}

    def units(self) -> Iterator[range]:
        """The places of each entry: one, or several that divide the witnesses in the same way."""
        text, cells, lemma = self._text, self._columns, self._table.lemma
        places, loci = text.places, text.apparatus.spelt.loci
        agrees, lost = cells == lemma[:, None], cells == LACUNA
        # With a single rival, those who do not agree or lack the text agree with each other.
        rival = np.where(agrees | lost, LACUNA, cells).max(axis=1)
        simple = (agrees | lost | (cells == rival[:, None])).all(axis=1) & (rival != LACUNA)
        simple &= ~np.isin(rival, list(self._table.options))
        alike = ((agrees[1:] == agrees[:-1]) & (lost[1:] == lost[:-1])).all(axis=1)
        joined = np.append(False, alike & simple[1:] & simple[:-1])
        for column, place in enumerate(places[1:], 1):
            if loci and loci[place] != loci[place - 1]:
                joined[column] = False
        for choice in (choice for found in self._choices.values() for choice in found):
            start, stop = max(choice.start - places.start, 0), choice.stop - places.start
            joined[start] = joined[stop : stop + 1] = False
        for span in self._running.conjectures:
            part = slice(span.start - places.start, span.stop - places.start)
            # A reading cannot be partly lost or uncertain, so then the places stay apart.
            whole = (lost[part] == lost[part][0]).all()
            sure = not np.isin(cells[part], list(self._table.options)).any()
            joined[part.start + 1 : part.stop] = whole and sure
        starts = (np.flatnonzero(~joined) + places.start).tolist()
        return (range(start, stop) for start, stop in pairwise([*starts, places.stop]))

    def entry(self, unit: range) -> str:
        style, offset = self._style, self._text.places.start
        part = slice(unit.start - offset, unit.stop - offset)
        lemma = str(self._cell(tuple(self._table.lemma[part].tolist())))
        codes = list(zip(*self._columns[part].tolist(), strict=True))
        by_codes: defaultdict[tuple[int, ...], list[str]] = defaultdict(list)
        for row, pointer in zip(self._rows, self._pointers, strict=True):
            by_codes[codes[row]].append(pointer)
        readings: defaultdict[Cell, list[str]] = defaultdict(list)
        for own, pointers in by_codes.items():
            readings[self._cell(own)] += pointers
        choices = [choice for place in unit for choice in self._choices.get(place, ())]
        support, tied = readings.pop(lemma, []), unit.start in self._tied
        if support and not (style.singular or choices or tied):
            for cell in [cell for cell, own in readings.items() if len(own) == 1]:
                if cell is not Gap.LACUNA:
                    del readings[cell]
        more = "".join([*self._layers(codes), *map(self._note, choices)])
        # The first place is always an entry, so that every witness is cited.
        if not (readings or more or unit.start == offset) and len(lemma.split()) == 1:
            return tagged_words(lemma)
        cited = support and (style.positive or tied or not readings)
        attributes = f' wit="{" ".join(support)}"' if cited else ""
        attributes += ' type="conjecture"' * (not support and bool(lemma)) + ' cert="low"' * tied
        return app(unit.start + 1, f"<lem{attributes}>{tagged_words(lemma)}</lem>", readings, more)

    def _cell(self, codes: tuple[int, ...]) -> Cell:
        if codes[0] == LACUNA:
            return Gap.LACUNA
        words = (self._table.words[code] for code in codes if code > OMISSION)
        return self._table.options.get(codes[0]) or " ".join(words)

    def _layers(self, codes: list[tuple[int, ...]]) -> Iterator[str]:
        table = self._table
        for layer, owner in table.owner.items():
            cell = self._cell(codes[layer]) if codes[layer] != codes[owner] else None
            if table.cited[owner] and isinstance(cell, str):
                name, pointer = table.sigla[layer], self._pointers[self._rows.index(owner)]
                kind = "a.c." if is_earlier(name) else "p.c."
                yield f'<rdg type="{kind}" wit="{pointer}">{tagged_words(cell)}</rdg>'

    def _note(self, choice: TextChoice) -> str:
        said = {"note": choice.text, "crux": "locus corruptus"}.get(choice.kind)
        if said is None:
            said = f"{emendation(choice, self._text.readings)} {choice.author}".strip()
        if choice.kind != "note" and (words := self._text.readings[choice.start : choice.stop]):
            said = f"{' '.join(filter(None, words))}: {said}".removeprefix(": ")
        return f'<note type="{choice.kind}">{escaped(said)}</note>'
