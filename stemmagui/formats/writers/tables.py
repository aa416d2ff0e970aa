"""Tables that read back exactly: a row of sigla, then a row for each place."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from stemmagui.formats.blanks import in_long_runs, long_run, meaning_of_blanks
from stemmagui.formats.reading import read_pasted
from stemmagui.formats.tables.literal import LACUNA_MARK, LOCUS_HEADING, OMISSION_MARK
from stemmagui.formats.tables.markers import braced, guess_markers, inert, parse_cell
from stemmagui.formats.writing import csv_bytes
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION, UNCERTAIN, Collation
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job

_LOST, _FIRST_WORD = 2, 3  # among the texts of a sheet


class Sheet(NamedTuple):
    texts: list[str]
    cells: Ints
    """Indices into the texts."""

    def rows(self, job: Job, spell: Callable[[str], str] = str) -> Iterator[list[str]]:
        spelt = np.array([spell(text) for text in self.texts], object)
        for row in self.cells:
            job.check()
            yield spelt[row].tolist()


def write_tsv(collation: Collation, job: Job) -> bytes:
    return faithful(collation, tab_separated, job, with_loci=False)[1]


def write_csv(collation: Collation, job: Job) -> bytes:
    return faithful(collation, lambda sheet, job: csv_bytes(sheet.rows(job, inert)), job)[1]


def tab_separated(sheet: Sheet, job: Job) -> bytes:
    return "".join("\t".join(row) + "\n" for row in sheet.rows(job)).encode()


def faithful(
    collation: Collation,
    encode: Callable[[Sheet, Job], bytes],
    job: Job,
    with_loci: bool = True,
) -> tuple[Sheet, bytes]:
    """The plain table if our reader gives the collation back from it, or else the literal one."""
    loci = collation.loci if with_loci and any(collation.loci) else ()
    data = encode(sheet := _tabulate(collation, loci, literal=False), job)
    if not collation.places or _reads_back(data, collation, loci, job):
        return sheet, data
    if with_loci and not loci and len(collation.cells) < 2:  # one column is no table
        loci = ("",) * collation.places
    sheet = _tabulate(collation, loci, literal=True)
    return sheet, encode(sheet, job)


def _reads_back(data: bytes, collation: Collation, loci: tuple[str, ...], job: Job) -> bool:
    try:
        again = read_pasted(data.decode(), job=job).collation
    except StemmaError:
        return False
    # A witness without text is left out of any table.
    has_text = ((collation.cells >= 0) | (collation.cells == UNCERTAIN)).any(axis=1)
    meant = collation if has_text.all() else collation.select(np.flatnonzero(has_text))
    if not again or (again.witnesses, again.loci) != (meant.witnesses, loci):
        return False
    code = {word: number for number, word in enumerate(meant.words)}
    codes = [*(code.get(word, len(code)) for word in again.words), UNCERTAIN, LACUNA, OMISSION]
    same = np.array_equal(np.array(codes, np.int32)[again.cells], meant.cells)
    return same and again.uncertain == meant.uncertain


def _tabulate(collation: Collation, loci: tuple[str, ...], literal: bool) -> Sheet:
    def escaped(text: str) -> str:
        text = " ".join(text.split())
        is_mark = literal and text in (LACUNA_MARK, OMISSION_MARK, LOCUS_HEADING)
        return braced([text]) if is_mark or parse_cell(text, literal) != text else text

    cells = collation.cells
    texts = ["", OMISSION_MARK, LACUNA_MARK, *map(escaped, collation.words)]
    table = np.where(cells == OMISSION, _would_be_misread(collation), np.maximum(cells, -1) + 3)
    for (witness, place), options in collation.uncertain.items():
        table[witness, place] = len(texts)
        texts.append(braced(options))
    if literal:
        _declare_literal(collation, texts, table)
    while not literal and (misread := _words_like_markers(texts, table, collation.coded)):
        for index in misread:
            texts[index] = braced([texts[index]])
    table = np.vstack([np.arange(len(cells)) + len(texts), table.T])
    texts += map(escaped, collation.witnesses)
    if loci:
        table = np.column_stack([np.arange(len(table)) + len(texts), table])
        texts += [LOCUS_HEADING, *map(escaped, loci)]
    return Sheet(texts, table)


def _declare_literal(collation: Collation, texts: list[str], table: Ints) -> None:
    place = int((table != _LOST).any(axis=0).argmax())
    for witness, code in enumerate(collation.cells[:, place].tolist()):
        if code >= OMISSION:
            table[witness, place] = len(texts)
            texts.append(braced([" ".join(collation.words[code].split()) if code >= 0 else ""]))


def _words_like_markers(texts: list[str], table: Ints, coded: bool) -> list[int]:
    markers = guess_markers(texts, table, coded)
    return [index for index in range(_FIRST_WORD, len(texts)) if texts[index] in markers]


def _would_be_misread(collation: Collation) -> Flags:
    """The omissions that cannot be left blank."""
    omitted: Flags = collation.cells == OMISSION
    if collation.coded:
        return omitted
    misread = np.broadcast_to(omitted.all(axis=0), omitted.shape)
    if meaning_of_blanks(collation.cells == LACUNA, omitted & ~misread) == "by-length":
        misread = misread | in_long_runs(omitted, long_run(collation.places))
    return misread
