"""CollateX's JSON: an alignment table in any of its shapes, or the unaligned input."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from stemmagui.formats.blanks import fill_blanks
from stemmagui.formats.coding import Coder
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.layers import settle_rows
from stemmagui.formats.scholarship import EDITION, alike_when_normalised, with_scholarship
from stemmagui.formats.words.brackets import stated_gap
from stemmagui.formats.words.cells import read_cells
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION, Cell, Collation, Gap, clean
from stemmagui.model.limits import MAX_NESTING, check_size
from stemmagui.model.sigla import check_distinct
from stemmagui.model.source import Source
from stemmagui.model.verdicts import Relation, Verdict

_NORMAL = "\0"  # parts a token's text from its normal form, where that differs


def read_json(text: str, log: ImportLog) -> Source:
    content = _parsed(text, log)
    if not isinstance(content, dict):
        content = {"witnesses": content}
    witnesses = content.get("witnesses", content.get("sigils"))
    if "table" in content:
        sigla = _sigla(witnesses, log)
        return _read_tokens(sigla, _by_witness(content["table"], sigla, log), log)
    if old := _objects(content.get("alignment")):
        sigla = _sigla([one.get("witness") for one in old], log)
        texts = [_listed(one.get("tokens"), f"the tokens of {one['witness']}", log) for one in old]
        return _read_tokens(sigla, [[_cell(cell, log) for cell in row] for row in texts], log)
    if unaligned := _objects(witnesses):
        return _read_unaligned(unaligned, log)
    raise log.error(
        "This JSON is not CollateX's: it has no “table”, “alignment” or “witnesses” with text."
    )


def _read_tokens(sigla: Sequence[str], texts: Sequence[Sequence[str]], log: ImportLog) -> Source:
    forms = {cell: _forms(cell) for cell in set().union(*texts)}
    if not any(normal for _, normal in forms.values()):
        return read_aligned(sigla, texts, log)
    shown = {cell: words for cell, (words, _) in forms.items()}
    places = (map(forms.__getitem__, column) for column in zip(*texts, strict=True))
    rows = [list(map(shown.__getitem__, text)) for text in texts]
    return read_aligned(sigla, rows, log, relations=alike_when_normalised(places))


def _forms(cell: str) -> tuple[str, str]:
    words, _, normal = cell.partition(_NORMAL)
    return " ".join(words.split()), " ".join(normal.split())


def read_aligned(
    sigla: Sequence[str],
    texts: Sequence[Sequence[str]],
    log: ImportLog,
    edition: Sequence[Cell] = (),
    relations: Iterable[Relation] = (),
    verdicts: Iterable[Verdict] = (),
) -> Source:
    """Rows of words in which a gap is blank, as CollateX aligns them, and what is said of them."""
    for siglum, text in zip(sigla, texts, strict=True):
        if len(text) != len(texts[0]):
            raise log.error(f"{siglum} has {len(text)} places, but {sigla[0]} has {len(texts[0])}.")
    check_size(len(sigla), len(texts[0]))
    coder = Coder()
    gaps = {word: gap for word in set().union(*texts) if (gap := stated_gap(word.strip()))}
    rows = []
    for text in texts:
        log.job.check()
        rows.append(coder.numbers(map(gaps.get, text, text)))
    cells = np.stack(rows)
    blank = cells == OMISSION
    marked = Gap.LACUNA in gaps.values()
    if marked:
        _extend_lacunae(cells)
    fill_blanks(cells, blank & (cells != LACUNA), "omission" if marked else "by-length", log, "gap")
    typed = coder.collation(sigla, cells)
    read = read_cells(typed, log)

    def spelt(place: int, words: str) -> str:
        """A reading as it was read, without its brackets and signs."""
        rows = [] if read is typed else np.flatnonzero(cells[:, place] == coder[words]).tolist()
        cell = read.cell(rows[0], place) if rows else words
        return cell if isinstance(cell, str) else "" if cell is Gap.OMISSION else words

    edited = [spelt(p, cell) if isinstance(cell, str) else cell for p, cell in enumerate(edition)]
    return with_scholarship(
        settle_rows(read, log),
        log,
        Collation.from_texts([EDITION], [edited], read.loci) if edited else None,
        (replace(r, readings=tuple(spelt(r.place, w) for w in r.readings)) for r in relations),
        (replace(v, reading=spelt(v.place, v.reading)) for v in verdicts),
    )


def _extend_lacunae(cells: Ints) -> None:
    """An aligned text has one token for a lacuna, however long: the gaps beside it belong to it."""
    for row in cells:
        stretch = np.cumsum(row >= 0)
        row[(row < 0) & np.isin(stretch, stretch[row == LACUNA])] = LACUNA


def _parsed(text: str, log: ImportLog) -> Any:
    if "\\" in text and re.search(
        r"(?i)\\ud[89a-f]", re.sub(r"(?i)\\\\|\\ud[89ab]..\\ud[c-f]..", "", text)
    ):
        raise log.error("The JSON holds half of a character (a lone surrogate).")
    text = re.sub(r"\A(\s*//.*)+", lambda comment: "\n" * comment[0].count("\n"), text)
    try:
        return json.loads(
            text, object_hook=_simplified, parse_int=str, parse_float=str, strict=False
        )
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        cut = "; it seems cut short" if error.pos >= len(error.doc.rstrip()) else ""
        raise log.error(f"The JSON is broken: {error.msg}{cut}.", where) from error
    except RecursionError as error:
        raise log.error(f"The JSON is nested past the limit of {MAX_NESTING} levels.") from error


def _simplified(fields: dict[str, Any]) -> Any:
    """A token becomes its text at once, which saves most of the memory."""
    word, normal = fields.get("t") or fields.get("n"), fields.get("n")
    if type(word) is not str or "id" in fields:
        return fields
    differs = type(normal) is str and normal and normal != word.strip()
    return sys.intern(f"{word}{_NORMAL}{normal}" if differs else word)


def _objects(value: Any) -> list[dict[str, Any]]:
    return value if isinstance(value, list) and all(isinstance(v, dict) for v in value) else []


def _listed(value: Any, what: str, log: ImportLog) -> list[Any]:
    if not isinstance(value, list) or not value:
        raise log.error(f"A list is expected for {what}, but is missing or empty.")
    return value


def _sigla(names: Any, log: ImportLog) -> list[str]:
    sigla = []
    for number, name in enumerate(_listed(names, "“witnesses”", log), 1):
        name = name.get("id") if isinstance(name, dict) else name
        if not isinstance(name, str) or not clean(name):
            raise log.error(f"Witness {number} has no siglum.")
        sigla.append(clean(name))
    check_distinct(sigla)
    return sigla


def _by_witness(table: Any, sigla: list[str], log: ImportLog) -> Sequence[Sequence[str]]:
    rows = [
        _listed(row, f"row {number} of the table", log)
        for number, row in enumerate(_listed(table, "“table”", log), 1)
    ]
    odd = next((number for number, row in enumerate(rows) if len(row) != len(sigla)), None)
    if odd is not None and len(rows) != len(sigla):
        raise log.error(
            f"It has {len(rows[odd])} cells for {len(sigla)} witnesses.",
            f"row {odd + 1} of the table",
        )
    texts = []
    for row in rows:
        log.job.check()
        texts.append([_cell(cell, log) for cell in row])
    turned = list(zip(*texts, strict=False))
    if odd is not None or len(rows) != len(sigla):
        return turned if odd is None else texts
    # A square table: Python writes null for a gap, Java [], and witnesses mostly agree.
    cells = [cell for row in rows for cell in row]
    in_rows = None in cells or ([] not in cells and _variety(turned) < _variety(texts))
    guess = "rows" if in_rows else "columns"
    chosen = log.choose("orientation", guess, f"The witnesses are taken to be in {guess}.")
    return texts if chosen == "rows" else turned


def _variety(lines: Sequence[Sequence[str]]) -> int:
    return sum(len(set(line)) for line in lines)


def _cell(cell: Any, log: ImportLog) -> str:
    """The words of a cell: nothing, a token, or several."""
    tokens = cell if isinstance(cell, list) else [cell]
    if len(tokens) == 1 and isinstance(tokens[0], str):
        return tokens[0]
    if not tokens:
        return ""
    words = [_token(token, log) for token in tokens]
    forms = [word.partition(_NORMAL) for word in words]
    # CollateX's own tokens keep the space that follows them; others have none.
    space = "" if any(word[-1:].isspace() for word, *_ in forms) else " "
    text = space.join(word for word, *_ in forms)
    if not any(normal for *_, normal in forms):
        return text
    return text + _NORMAL + " ".join(normal or word for word, _, normal in forms)


def _token(token: Any, log: ImportLog) -> str:
    if isinstance(token, dict):
        if not token.keys() & {"t", "n"}:
            raise log.error(f"A token has no text (“t”): {str(token)[:60]}")
        token = token.get("t") or token.get("n")
    if token is not None and not isinstance(token, str):
        raise log.error(f"A token is expected, not {str(token)[:60]}.")
    return token or ""


def _read_unaligned(witnesses: list[dict[str, Any]], log: ImportLog) -> Source:
    from stemmagui.formats.transcriptions import collate

    sigla = _sigla(witnesses, log)
    given = [witness.get("tokens", witness.get("content")) for witness in witnesses]
    texts = {s: _cell(one, log).partition(_NORMAL)[0] for s, one in zip(sigla, given, strict=True)}
    if not any(text.strip() for text in texts.values()):
        raise log.error("No witness has “content” or “tokens”.")
    log.note("The file holds unaligned texts, which have been aligned.")
    source = settle_rows(collate(texts, log.job), log)
    tokens = {_token(token, log) for one in given if isinstance(one, list) for token in one}
    forms = set(map(_forms, tokens))
    uses = Counter(words for words, _ in forms)
    # Once aligned, a word is known only by its text, which must then have one normal form.
    normal = {words: form for words, form in forms if form and uses[words] == 1}
    if not normal or not (collation := source.collation):
        return source
    spelt = [(word, normal.get(word, "")) for word in collation.words]
    places = (
        [spelt[code] for code in column if code >= 0] for column in collation.cells.T.tolist()
    )
    return with_scholarship(source, log, relations=alike_when_normalised(places))
