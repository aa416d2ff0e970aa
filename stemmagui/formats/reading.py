"""Opening whatever an editor has."""

import hashlib
import pkgutil
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.recognition import (
    FORMATS,
    TABLE,
    TRANSCRIPTIONS,
    WORKBOOK,
    Format,
    recognise_binary,
    recognise_text,
)
from stemmagui.formats.sniffing import Content, is_spaced_collation
from stemmagui.formats.stemmata import looks_like_stemma
from stemmagui.formats.tables.delimited import check_separators, find_separator
from stemmagui.formats.tables.literal import literal_separator
from stemmagui.formats.text import decode, read_text, without_debris
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import AS_GUESSED, ImportSettings, Source
from stemmagui.runtime.files import blaming, read_file
from stemmagui.runtime.job import Job

Origin = Sequence[Path] | str
"""Files, or pasted text."""

COLLATION_SUFFIXES = tuple(dict.fromkeys(suffix for kind in FORMATS for suffix in kind.suffixes))
PASTED = "Pasted text"
_LONGEST_STEMMA = 1 << 24  # characters
_LARGE, _LARGE_WORKBOOK = 4 << 20, 1 << 19  # bytes, past which one call of a parser takes long


def read_source(
    paths: Sequence[Path], settings: ImportSettings = AS_GUESSED, job: Job | None = None
) -> Source:
    """Read one collation, or align a folder or a selection of transcriptions."""
    job = job or Job()
    if not paths:
        raise StemmaError("No file was given.")
    if len(paths) > 1 or paths[0].is_dir():
        return _read_transcriptions(paths, settings, job)
    path = paths[0]
    job.step(f"Reading {path.name}")
    with blaming(path):
        large = _LARGE_WORKBOOK if path.suffix.lower() in WORKBOOK.suffixes else _LARGE
        work = partial(_read_file, path, settings)
        return job.apart(work) if path.stat().st_size > large else work(job)


def read_pasted(text: str, settings: ImportSettings = AS_GUESSED, job: Job | None = None) -> Source:
    """Read text from the clipboard, such as cells copied in a spreadsheet."""
    log = ImportLog(PASTED, settings, job or Job())
    data = text.encode(errors="replace")
    with blaming(PASTED):
        text = without_debris(decode(data, "utf-8"))
        if not text.strip():
            raise StemmaError("There is no text to read.")
        kind = _text_format(text, log)
        return _read(TABLE if kind is TRANSCRIPTIONS else kind, text, data, log)


def identify(origin: Origin, settings: ImportSettings = AS_GUESSED) -> Format:
    """The format of files or of pasted text, which is known even if they cannot be read."""
    if isinstance(origin, str):
        return _text_format(origin, ImportLog(PASTED, settings, Job()))
    if len(origin) != 1 or origin[0].is_dir():
        return TRANSCRIPTIONS
    with blaming(origin[0]):
        return _open(read_file(origin[0]), origin[0], ImportLog(str(origin[0]), settings, Job()))[0]


def _read_file(path: Path, settings: ImportSettings, job: Job) -> Source:
    data, log = read_file(path), ImportLog(str(path), settings, job)
    kind, content = _open(data, path, log)
    if kind is TRANSCRIPTIONS:
        return _read_transcriptions([path], settings, job)
    source = _read(kind, content, data, log)
    return replace(source, name=path.name, paths=(str(path.absolute()),))


def _open(data: bytes, path: Path, log: ImportLog) -> tuple[Format, str | bytes]:
    if kind := recognise_binary(data):
        return kind, data
    check_separators(data)
    text = read_text(data, log)
    kind = _text_format(text, log)
    if kind is TABLE and path.suffix.lower() == ".txt" and not log.asked.separator:
        if _is_tabular(text):
            return TABLE, text
        if is_spaced_collation(Content(text=text)):
            raise log.error(
                "This is a collation laid out with spaces, in which a blank cell cannot be seen. "
                "Convert it to a table with tabs, or give each witness a file of its own."
            )
        return TRANSCRIPTIONS, text
    return kind, text


def _is_tabular(text: str) -> bool:
    """Prose has commas too, but with a space after each."""
    separator = find_separator(text)
    if separator in (None, "\t", "|"):
        return bool(separator)
    return 2 * text.count(f"{separator} ") < text.count(f"{separator}")


def _text_format(text: str, log: ImportLog) -> Format:
    if log.asked.separator or literal_separator(text):
        return TABLE
    if len(text) < _LONGEST_STEMMA and looks_like_stemma(text.encode(errors="replace")):
        raise log.error("This is a stemma, not a collation. Open it as the reference stemma.")
    return recognise_text(text)


def _read(kind: Format, content: str | bytes, data: bytes, log: ImportLog) -> Source:
    source: Source = pkgutil.resolve_name(kind.reader)(content, log)
    return replace(
        source,
        notices=log.notices,
        format=kind.title,
        checksum=hashlib.sha256(data).hexdigest(),
        settings=log.asked,
        chosen=log.chosen,
    )


def _read_transcriptions(paths: Sequence[Path], settings: ImportSettings, job: Job) -> Source:
    source: Source = pkgutil.resolve_name(TRANSCRIPTIONS.reader)(paths, settings, job)
    return source
