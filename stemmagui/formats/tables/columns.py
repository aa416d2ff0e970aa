"""Columns among the witnesses that are the editor's own: a base text, a translation, notes."""

import re
from collections.abc import Collection, Sequence

import numpy as np
from anyascii import anyascii
from rapidfuzz import fuzz, process

from stemmagui.formats.import_log import ImportLog, quoted
from stemmagui.formats.sigla import as_hand
from stemmagui.formats.tables.grid import BLANK, Grid
from stemmagui.formats.tables.layout import like_sigla, like_states, names_places
from stemmagui.model.arrays import Flags, Floats, Ints
from stemmagui.model.source import Role

_CALLED_A_TEXT = re.compile(r"(?i)(text[eo]?|\bbas(e|is)|\blemma(ta)?|\b[eé]di[tz]ione?)\b|\bed\.")
_SAMPLE_CELLS = 100_000
_SAMPLE_WORDS = 60  # of one column
_ALIKE = 60  # per cent of their letters, which two spellings of a word share
_FAR_LESS = 1 / 3
_ENOUGH_WORDS, _ENOUGH_UNDER_A_SIGLUM = 5, 10
_MOST_ODD = 3  # past which the sigla are simply of mixed forms
_MANY = 8  # witnesses
_WHOLE = 0.9  # of the longest text


def editors_columns(
    grid: Grid,
    headings: Sequence[str],
    is_word: Flags,
    coded: bool,
    undescribed: Collection[int],
    log: ImportLog,
) -> dict[int, Role]:
    """In a grid whose first row holds the sigla. Each that is set apart is named in the log."""
    if len(headings) < 3 or len(grid.cells) < 2:
        return {}
    found = {
        column: "it has numbers or labels"
        for column in range(len(headings))
        if not coded and names_places(grid, column, coded)
    }
    body = grid.cells[1:]
    odd = _odd_headings(headings, [c for c in range(len(headings)) if c not in found], undescribed)
    strangers = _strangers(grid, headings, is_word, odd, coded)
    found = dict.fromkeys(strangers, "it has not the witnesses' words") | found
    roles: dict[int, Role] = dict.fromkeys(found, "other")
    rest = [column for column in range(len(headings)) if column not in found]
    if len(rest) > 2:
        called = [column for column in rest if _CALLED_A_TEXT.search(headings[column])]
        for column in called if 2 * len(called) < len(rest) else ():
            # A base manuscript shows itself by its gaps.
            marked = ~is_word[body[:, column]] & (body[:, column] != BLANK)
            if marked.mean() < 1 - _WHOLE:
                roles[column], found[column] = "edition", "its heading calls it a text"
        # Coded tables often leave out what one witness alone reads.
        candidates = [column for column in odd if column not in found and not coded]
        for column in _eclectic(grid, is_word, candidates, rest, log):
            roles[column] = "edition"
            found[column] = "it is whole, and has hardly a reading of its own"
    if len(headings) - len(roles) < 2:
        return {}
    asked = {siglum.name for siglum in log.asked.sigla or ()}
    for column, reason in sorted(found.items()):
        if headings[column] not in asked:
            what = "the editor's text" if roles[column] == "edition" else "no witness"
            log.guessed(f"{quoted(headings[column])} is read as {what}: {reason}.")
    return roles


def _strangers(
    grid: Grid, headings: Sequence[str], is_word: Flags, odd: Collection[int], coded: bool
) -> list[int]:
    """The columns that agree with no other, where the others do."""
    sample = _sample(grid)
    words = is_word[sample]
    shared = (words & (_sharers(sample) > 1)).sum(axis=0) / np.maximum(words.sum(axis=0), 1)
    kinship = np.column_stack([shared, shared])
    suspects = {}
    for column in np.flatnonzero(shared < _FAR_LESS).tolist():
        rows = np.flatnonzero(is_word[grid.cells[1:, column]]) + 1
        rows = rows[:: 1 + len(rows) // _SAMPLE_WORDS]
        suspects[column] = rows = rows[is_word[grid.cells[rows]].sum(axis=1) > 1]
        kinship[column] = _kinship(grid, is_word, rows, column) if rows.size else np.nan
    strangers = []
    for column, rows in suspects.items():
        others = np.delete(kinship, column, axis=0)
        others = others[~np.isnan(others[:, 0])]
        if not rows.size or not others.size:
            continue
        usual = np.median(others, axis=0)
        unequal, unlike = (usual > 0.5) & (kinship[column] < [_FAR_LESS, 0.5] * usual)
        own, heading = grid.cells[rows, column], headings[column]
        if coded:
            is_stranger = not like_states(grid, own)
            is_stranger |= column in odd and unlike and len(rows) >= _ENOUGH_WORDS
        elif like_sigla([heading]):
            enough = _ENOUGH_UNDER_A_SIGLUM * (1 if sum(map(str.isalpha, heading)) > 1 else 3)
            is_stranger = unlike and len(set(own)) >= enough
        elif len(rows) >= _ENOUGH_WORDS:
            is_stranger = unlike or (unequal and column in odd)
        else:
            is_stranger = unlike and 2 * len(rows) < len(grid.cells) and not like_states(grid, own)
        if is_stranger and len(rows) >= _ENOUGH_WORDS and not coded:
            # A manuscript whose cells have slipped still has the words that the others have.
            is_stranger = np.isin(own, np.delete(grid.cells, column, axis=1)).mean() < 0.5
        strangers += [column] * bool(is_stranger)
    return strangers


def _kinship(grid: Grid, is_word: Flags, rows: Ints, column: int) -> Floats:
    """The shares of these cells that another in their row equals, and that one resembles."""
    scores = []
    for row in grid.cells[rows]:
        others = np.unique(np.delete(row, column))
        texts = grid.texts(others[is_word[others]])
        best = process.extractOne(
            grid.values[row[column]], texts, scorer=fuzz.ratio, processor=_bare
        )
        scores.append(best[1] if best else 0)
    return np.array([np.mean(np.array(scores) >= least) for least in (100, _ALIKE)])


def _odd_headings(
    headings: Sequence[str], columns: Sequence[int], undescribed: Collection[int]
) -> list[int]:
    """Names among mere letters and numbers, and headings that alone lack a date or shelfmark."""
    if not columns:
        return []
    sizes = {c: len(headings[c]) if sum(map(str.isalpha, headings[c])) > 1 else 1 for c in columns}
    usual = np.median(list(sizes.values()))
    odd = [
        column
        for column, size in sizes.items()
        if (column in undescribed or size >= max(usual + 2, 4 - headings[column].isupper()))
        and not as_hand(headings[column], headings).of
    ]
    return odd if len(odd) <= _MOST_ODD else []


def _eclectic(
    grid: Grid, is_word: Flags, candidates: Sequence[int], columns: list[int], log: ImportLog
) -> list[int]:
    """A scribe makes mistakes of his own. An editor chooses among those of the scribes."""
    if not candidates:
        return []
    sample = _sample(grid)[:, columns]
    present, inverse = np.unique(sample, return_inverse=True)
    spellings = np.unique([_bare(text) for text in grid.texts(present)], return_inverse=True)[1]
    words = is_word[sample]
    compared = words & (words.sum(axis=1, keepdims=True) > 2)
    # Among many, a manuscript's mistakes count as its own even if a twin or a copy shares them.
    most = 1 if len(columns) < _MANY else 2
    own = (compared & (_sharers(spellings[inverse].reshape(sample.shape)) <= most)).sum(axis=0)
    lengths = words.sum(axis=0)
    found = []
    for column in candidates:
        at = columns.index(column)
        if lengths[at] < _WHOLE * lengths.max() or not compared[:, at].any():
            continue
        rates = np.delete(own / np.maximum(compared.sum(axis=0), 1), at)
        expected = np.median(rates) * compared[:, at].sum()
        at_edge = at in (0, len(columns) - 1)
        # Editors put their text first or last, so elsewhere it takes more proof.
        most_own = _FAR_LESS * expected if at_edge else (expected - _ENOUGH_WORDS) / 10
        if rates.any() and own[at] <= most_own:
            found.append(column)
        elif at_edge and own[at]:
            log.note(
                f"{quoted(grid.values[grid.cells[0, column]])} has readings of its own, and is "
                "read as a manuscript. If it is an edition, say so in the import settings."
            )
    return found


def _sample(grid: Grid) -> Ints:
    return grid.cells[1 :: 1 + grid.cells.size // _SAMPLE_CELLS]


def _sharers(cells: Ints) -> Ints:
    """For each cell, how many of its row are the same."""
    keys = cells + np.arange(len(cells))[:, None] * (int(cells.max()) + 1)
    _, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[inverse].reshape(cells.shape)


def _bare(text: str) -> str:
    """Without the capitals, accents and punctuation that editors add."""
    return "".join(filter(str.isalnum, anyascii(text).lower())) or text
