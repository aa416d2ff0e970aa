"""Tables that read back exactly: a row of sigla, then a row for each place."""

from collections.abc import Callable, Iterator

import numpy as np

from stemmagui.formats.blanks import in_long_runs, long_run
from stemmagui.formats.tables.delimited import is_quoted
from stemmagui.formats.tables.dittos import find_dittos
from stemmagui.formats.tables.grid import BLANK
from stemmagui.formats.tables.markers import (
    LACUNA_MARK,
    OMISSION_MARK,
    braced,
    guess_markers,
    inert,
    parse_cell,
)
from stemmagui.formats.writing import csv_bytes
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION, Collation
from stemmagui.runtime.job import Job


def write_tsv(collation: Collation, job: Job) -> bytes:
    def text_of(spell: Callable[[str], str]) -> str:
        return "".join("\t".join(row) + "\n" for row in _rows(collation, spell, job))

    text = text_of(str)
    if '"' in text and is_quoted(text, "\t"):
        text = text_of(lambda word: braced([word]) if word.startswith('"') else word)
    return text.encode()


def write_csv(collation: Collation, job: Job) -> bytes:
    return csv_bytes(_rows(collation, inert, job))


def tabulate(collation: Collation) -> tuple[list[str], Ints]:
    """The texts of the cells, the first blank, and the table as indices into them."""
    cells = collation.cells
    words = [" ".join(word.split()) for word in collation.words]
    words = [word if parse_cell(word) == word else braced([word]) for word in words]
    texts = ["", OMISSION_MARK, LACUNA_MARK, *words]
    table = np.where(cells == OMISSION, _would_be_misread(collation), np.maximum(cells, -1) + 3)
    for (witness, place), options in collation.uncertain.items():
        table[witness, place] = len(texts)
        texts.append(braced(options))
    while misread := _words_like_markers(texts, table, collation.coded):
        for index in misread:
            texts[index] = braced([texts[index]])
    while (dittos := find_dittos(texts, table.T)).meaning != "none":
        for sign in dittos.signs:
            if sign == BLANK:
                table[table == BLANK] = texts.index(OMISSION_MARK)
            else:
                texts[sign] = braced([texts[sign]])
    header = np.arange(len(cells)) + len(texts)
    return [*texts, *collation.witnesses], np.vstack([header, table.T])


def _words_like_markers(texts: list[str], table: Ints, coded: bool) -> list[int]:
    markers = guess_markers(texts, table, coded)
    return [index for index, text in enumerate(texts) if text in markers and index > 2]


def _would_be_misread(collation: Collation) -> Flags:
    """The omissions that cannot be left blank."""
    omitted: Flags = collation.cells == OMISSION
    if collation.coded:
        return omitted
    misread = np.broadcast_to(omitted.all(axis=0), omitted.shape)
    if not (collation.cells == LACUNA).any():
        misread = misread | in_long_runs(omitted, long_run(collation.places))
    return misread


def _rows(collation: Collation, spell: Callable[[str], str], job: Job) -> Iterator[list[str]]:
    texts, table = tabulate(collation)
    spelt = np.array([spell(text) for text in texts], object)
    for row in table:
        job.check()
        yield spelt[row].tolist()
