"""CollateX's JSON: an alignment table in any of its shapes, or the unaligned input."""

import json
import re
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from stemmagui.formats.blanks import fill_blanks
from stemmagui.formats.coding import Coder
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.layers import settle_rows
from stemmagui.formats.tables.markers import certain_gap
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION, Gap, clean
from stemmagui.model.limits import MAX_NESTING, check_size
from stemmagui.model.sigla import check_distinct
from stemmagui.model.source import Source


def read_json(text: str, log: ImportLog) -> Source:
    content = _parsed(text, log)
    if not isinstance(content, dict):
        content = {"witnesses": content}
    witnesses = content.get("witnesses", content.get("sigils"))
    if "table" in content:
        sigla = _sigla(witnesses, log)
        return read_aligned(sigla, _by_witness(content["table"], sigla, log), log)
    if old := _objects(content.get("alignment")):
        sigla = _sigla([one.get("witness") for one in old], log)
        texts = [_listed(one.get("tokens"), f"the tokens of {one['witness']}", log) for one in old]
        return read_aligned(sigla, [[_cell(cell, log) for cell in row] for row in texts], log)
    if unaligned := _objects(witnesses):
        return _read_unaligned(unaligned, log)
    raise log.error(
        "This JSON is not CollateX's: it has no “table”, “alignment” or “witnesses” with text."
    )


def read_aligned(sigla: Sequence[str], texts: Sequence[Sequence[str]], log: ImportLog) -> Source:
    """Rows of words in which a gap is blank, as CollateX aligns them."""
    for siglum, text in zip(sigla, texts, strict=True):
        if len(text) != len(texts[0]):
            raise log.error(f"{siglum} has {len(text)} places, but {sigla[0]} has {len(texts[0])}.")
    check_size(len(sigla), len(texts[0]))
    coder = Coder()
    gaps = {word: gap for word in set().union(*texts) if (gap := certain_gap(word.strip()))}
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
    return settle_rows(coder.collation(sigla, cells), log)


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
    word = fields.get("t") or fields.get("n")
    return sys.intern(word) if type(word) is str and "id" not in fields else fields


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
    # CollateX's own tokens keep the space that follows them; others have none.
    return ("" if any(word[-1:].isspace() for word in words) else " ").join(words)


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
    texts = {
        siglum: _cell(witness.get("tokens", witness.get("content")), log)
        for siglum, witness in zip(sigla, witnesses, strict=True)
    }
    if not any(text.strip() for text in texts.values()):
        raise log.error("No witness has “content” or “tokens”.")
    log.note("The file holds unaligned texts, which have been aligned.")
    return settle_rows(collate(texts, log.job), log)
