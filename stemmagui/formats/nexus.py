"""NEXUS files of characters or of distances."""

import re
import string
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from stemmagui.formats.import_log import ImportLog, quoted
from stemmagui.formats.matrix import as_number, settle_distances
from stemmagui.formats.nexus_syntax import Block, Command, numbered, read_blocks, unquoted
from stemmagui.formats.states import Alphabet, settle_states, split_states
from stemmagui.formats.tables.literal import OMISSION_MARK
from stemmagui.model.limits import check_size
from stemmagui.model.source import Source

OWN_BLOCK = "stemmagui"
"""Holds what NEXUS cannot: the sigla and loci as spelt."""

_ABSENT = Command("", 0)
_OMISSIONS = (OMISSION_MARK, "om.", "omit", "[om]", "[om.]")
_UNKNOWN_STATES = {"dna": "NX", "rna": "NX", "nucleotide": "NX", "protein": "X"}


def read(text: str, log: ImportLog) -> Source:
    blocks = read_blocks(text, log)
    taxa = [unquoted(word) for word in _first(blocks, "taxa").get("taxlabels", _ABSENT).words()]
    own = _first(blocks, OWN_BLOCK)
    kinds = ("data", "characters", "distances")
    held = [(name, block) for name, block in blocks if name in kinds and "matrix" in block]
    if not held:
        raise log.error("The file has no DATA, CHARACTERS or DISTANCES block with a MATRIX.")
    name, block = min(held, key=lambda one: one[0] == "distances")
    for other, passed in held:
        if passed is not block:
            log.skipped(
                f"Only one matrix is read, and not this of {other.upper()}",
                where=passed["begin"].where,
            )
    if "taxlabels" in block:
        taxa = [unquoted(word) for word in block["taxlabels"].words()]
    if name == "distances":
        return _read_distances(block, taxa, log)
    return _read_characters(block, taxa, own, log)


def _first(blocks: list[tuple[str, Block]], wanted: str) -> Block:
    return next((block for name, block in blocks if name == wanted), {})


def _dimension(block: Block, name: str, default: int, log: ImportLog) -> int:
    value = block.get("dimensions", _ABSENT).options().get(name, str(default))
    if not re.fullmatch(r"[0-9]{1,12}", value) or not int(value):
        where = block.get("dimensions", block["begin"]).where
        raise log.error(f"DIMENSIONS does not give {name.upper()} as a positive number.", where)
    return int(value)


def _is_set(form: dict[str, str], option: str) -> bool:
    return form.get(option, "no").lower() not in ("no", "false")


def _is_denied(form: dict[str, str], option: str) -> bool:
    return f"no{option}" in form or (option in form and not _is_set(form, option))


def _read_characters(block: Block, taxa: list[str], own: Block, log: ImportLog) -> Source:
    form = block.get("format", _ABSENT).options()
    if form.get("datatype", "").lower() == "continuous":
        raise log.error("Continuous characters are not readings.", block["format"].where)
    count, places = (
        _dimension(block, "ntax", len(taxa), log),
        _dimension(block, "nchar", 0, log),
    )
    check_size(count, places)
    symbols = _symbols(form.get("symbols", string.digits))
    exact = _is_set(form, "respectcase") or len(set(symbols.upper())) < len(set(symbols))
    fold: Callable[[str], str] = str if exact or _is_set(form, "tokens") else str.upper
    split = (
        (lambda word: [unquoted(word)])
        if _is_set(form, "tokens")
        else lambda w: split_states(fold(w))
    )
    turned = _is_set(form, "transpose")
    height, width = (places, count) if turned else (count, places)
    names, rows = _matrix(block["matrix"], form, [width] * height, split, log)
    loci, labels = _labels(block, fold(symbols), places)
    if turned:
        names, rows, loci = [], [list(row) for row in zip(*rows, strict=True)], loci or names
    alphabet = Alphabet(
        fold(form.get("missing", "?")) + _UNKNOWN_STATES.get(form.get("datatype", "").lower(), ""),
        fold(form.get("gap") or ("" if "-" in symbols + form.get("missing", "") else "-")),
        fold(form.get("matchchar", "")),
        dict(re.findall(r"(\S)\s*=\s*([{(][^})]*[})]|\S)", fold(form.get("equate", "")))),
        labels,
    )
    spelt = {unquoted(pair[0]): unquoted(pair[-1]) for pair in own.get("sigla", _ABSENT).lists()}
    sigla = [spelt.get(name, name) for name in _named(names, taxa, count, block, log)]
    coded = "coded" in own or not (labels or _is_set(form, "tokens"))
    if own:
        own_loci = [unquoted(locus) for locus in own.get("loci", _ABSENT).words()]
        loci = own_loci if len(own_loci) == places else []
    return settle_states(sigla, rows, alphabet, loci, log, coded)


def _symbols(listed: str) -> str:
    """With each range, such as 0~3, written out."""

    def written_out(ends: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1)))

    return re.sub(r"([0-9A-Za-z])~([0-9A-Za-z])", written_out, "".join(listed.split()))


def _named(
    names: list[str], taxa: list[str], count: int, block: Block, log: ImportLog
) -> list[str]:
    if not any(names) and len(taxa) != count:
        cause = f"The matrix has no labels, and TAXLABELS does not name its {count} witnesses."
        raise log.error(cause, block["matrix"].where)
    by_number = numbered(taxa)
    return [by_number.get(name, name) for name in names] if any(names) else taxa


def _matrix(
    matrix: Command,
    form: dict[str, str],
    widths: Sequence[int],
    split: Callable[[str], list[str]],
    log: ImportLog,
) -> tuple[list[str], list[list[str]]]:
    """The label and the cells of each row, which may run on over lines or be interleaved."""
    labelled, interleaved = not _is_denied(form, "labels"), _is_set(form, "interleave")
    names: list[str] = []
    rows: list[list[str]] = []
    for turn, (where, words) in enumerate(matrix.rows()):
        log.job.check()
        at = turn % len(widths) if interleaved else len(rows) - 1
        for column, word in enumerate(words):
            full = not interleaved and (not rows or len(rows[at]) >= widths[at])
            if full or (interleaved and not column):
                at, name = (len(rows) if full else at), unquoted(word) if labelled else ""
                if at == len(widths):
                    raise log.error(
                        f"The matrix has more than its {at} rows, or a row is too short.", where
                    )
                if at == len(rows):
                    names.append(name)
                    rows.append([])
                elif name != names[at]:
                    raise log.error(
                        f"{quoted(names[at])} should follow, not {quoted(name)}.", where
                    )
                if labelled:
                    continue
            rows[at] += split(word)
            if len(rows[at]) > widths[at]:
                raise log.error(
                    f"The row of {quoted(names[at])} does not end after its {widths[at]} cells.",
                    where,
                )
    for name, row, width in zip(names, rows, widths, strict=False):
        if len(row) < width:
            raise log.error(
                f"The row of {quoted(name)} has {len(row)} of its {width} cells.", matrix.where
            )
    if len(rows) < len(widths):
        raise log.error(f"The matrix has {len(rows)} of its {len(widths)} rows.", matrix.where)
    return names, rows


def _labels(block: Block, symbols: str, places: int) -> tuple[list[str], dict[int, dict[str, str]]]:
    """The name of each place, and the reading that each of its symbols stands for."""
    loci = dict(enumerate(map(unquoted, block.get("charlabels", _ABSENT).words())))
    labels = {}
    for place, locus, words in _label_lists(block):
        loci[place] = unquoted(locus) or loci.get(place, "")
        readings = {
            s: _reading(word) for s, word in zip(symbols, words, strict=False) if word != "_"
        }
        if readings:
            labels[place] = readings
    named = [loci.get(place, "") for place in range(places)] if any(loci.values()) else []
    return named, labels


def _label_lists(block: Block) -> Iterator[tuple[int, str, list[str]]]:
    for number, *words in block.get("statelabels", _ABSENT).lists():
        if number.isdecimal():
            yield int(number[:12]) - 1, "", words
    for number, *words in block.get("charstatelabels", _ABSENT).lists():
        if number.isdecimal():
            slash = words.index("/") if "/" in words else len(words)
            yield int(number[:12]) - 1, " ".join(words[:slash]), words[slash + 1 :]


def _reading(label: str) -> str:
    word = unquoted(label) if label[0] == "'" else label.replace("_", " ")
    return "" if word == OMISSION_MARK or label in _OMISSIONS else word


def _read_distances(block: Block, taxa: list[str], log: ImportLog) -> Source:
    form = block.get("format", _ABSENT).options()
    count = _dimension(block, "ntax", len(taxa), log)
    check_size(count, count)
    diagonal = -1 if _is_denied(form, "diagonal") else 0
    half = np.tri(count, k=diagonal, dtype=bool)
    given = {"lower": half, "upper": half.T}.get(
        form.get("triangle", "lower").lower(), half | half.T
    )
    widths = given.sum(axis=1).tolist()
    # Without labels, the empty row of a triangle leaves no trace.
    kept = [width for width in widths if width] if _is_denied(form, "labels") else widths
    names, rows = _matrix(block["matrix"], form, kept, lambda word: [word], log)
    cells = [cell for row in rows for cell in row]
    numbers = [as_number("?" if cell == form.get("missing") else cell) for cell in cells]
    if None in numbers:
        raise log.error(
            f"{quoted(cells[numbers.index(None)])} is not a distance.", block["matrix"].where
        )
    values = np.full((count, count), np.nan)
    values[given] = numbers
    return settle_distances(_named(names, taxa, count, block, log), values, log)
