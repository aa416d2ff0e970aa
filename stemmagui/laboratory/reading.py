"""Opens a parallel text: a table, line-aligned files, TMX, or a web page with a table."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from stemmagui.formats.import_log import ImportLog, quoted
from stemmagui.formats.recognition import WORKBOOK, recognise_binary
from stemmagui.formats.tables import delimited
from stemmagui.formats.tables.grid import Grid, check_area
from stemmagui.formats.text import decode
from stemmagui.laboratory.markup import Rows, html_rows, tmx_rows
from stemmagui.laboratory.parallel_text import ParallelText
from stemmagui.model.collation import clean
from stemmagui.model.errors import FileError, StemmaError
from stemmagui.model.sigla import natural_key
from stemmagui.model.source import AS_GUESSED, ImportSettings
from stemmagui.model.wording import counted
from stemmagui.runtime.files import blaming, read_file
from stemmagui.runtime.job import Job

SUFFIXES = (".tsv", ".csv", ".txt", ".tmx", ".html", ".htm", *WORKBOOK.suffixes)

_ONE_LANGUAGE = (
    "It seems to hold only one language, so there is nothing to compare. Give one file for each "
    "language, or a table in which every row has a cell for each."
)
_REFERENCE = re.compile(r"[^\d]{0,12}\d[\w.:,-]{0,12}")


def read_parallel(
    paths: Sequence[Path], settings: ImportSettings = AS_GUESSED, job: Job | None = None
) -> ParallelText:
    """One file with all the languages, or a folder or several files with one language each."""
    place = paths[0] if len(paths) == 1 else paths[0].absolute().parent
    log = ImportLog(str(place), settings, job or Job())
    log.job.step(f"Reading {place.name}")
    with blaming(place):
        if len(paths) == 1 and place.is_dir():
            paths = [path for path in place.iterdir() if path.is_file() and path.name[0] != "."]
            paths.sort(key=lambda path: natural_key(path.name))
            if not paths:
                raise StemmaError("The folder holds no files.")
        names, rows = _line_aligned(paths, log) if len(paths) > 1 else _whole(paths[0], log)
        return _parallel_text(place.absolute().name, names, rows, log)


def _whole(path: Path, log: ImportLog) -> tuple[list[str], Rows]:
    data = read_file(path)
    if recognise_binary(data) is WORKBOOK:
        from stemmagui.formats.tables import workbook

        return _headed(_grid_rows(workbook.read_grid(data, log)), path, log)
    text = _text(data, log)
    if text.lstrip().startswith("<"):
        if re.search(r"<(\w+:)?tmx[\s>]", text):
            return tmx_rows(text, log)
        if re.search(r"(?i)<(html|table)[\s>]", text):
            return _headed(html_rows(text, log), path, log)
        if re.match(r"\s*<\?xml|[^\t]*</", text):
            raise StemmaError("The file holds markup that is neither TMX nor an HTML table.")
    if not log.asked.separator and _is_prose(text):
        raise StemmaError(_ONE_LANGUAGE)
    return _headed(_grid_rows(delimited.read_grid(text, log)), path, log)


def _text(data: bytes, log: ImportLog) -> str:
    if recognise_binary(data) or "\0" in (text := decode(data, log.asked.encoding)):
        raise StemmaError("The file does not hold plain text.")
    return text


def _is_prose(text: str) -> bool:
    """Prose may have as many commas in each line, but then its first line is no heading."""
    separator = delimited.find_separator(text)
    if separator in (None, "\t"):
        return separator is None
    bare = re.sub(r'"[^"]*"', '"', text)
    spaced = len(re.findall(rf'(?<! )\{separator} (?!")', bare))
    heading = text.lstrip().partition("\n")[0].split(separator)
    return 2 * spaced > bare.count(f"{separator}") and not (heading[1:] and _are_names(heading))


def _grid_rows(grid: Grid) -> Rows:
    return [(grid.line(row), grid.texts(cells)) for row, cells in enumerate(grid.cells)]


def _headed(rows: Rows, path: Path, log: ImportLog) -> tuple[list[str], Rows]:
    """The names of a table's columns, and the rows of text beneath them."""
    where, first = rows[0]
    if _are_names(first):
        return first, rows[1:]
    # Farkas ends a file's name with its languages, as in Title-en-fr-hu.html.
    codes = path.stem.split("-")[-len(first) :]
    named = len(codes) == len(first) and all(re.fullmatch("[a-z]{2,3}", code) for code in codes)
    log.guessed("The first row is read as text, since it does not name languages.", where)
    return codes if named else [""] * len(first), rows


def _are_names(cells: list[str]) -> bool:
    names = [cell.strip() for cell in cells if cell.strip()]
    short = all(len(name.split()) <= 4 and name[-1] not in ".!?。" for name in names)
    return short and (len(set(names)) > 1 or len(names) == 1)


def _line_aligned(paths: Sequence[Path], log: ImportLog) -> tuple[list[str], Rows]:
    columns = []
    for path in paths:
        with blaming(path):
            columns.append(_text(read_file(path), log).removesuffix("\n").split("\n"))
    # Blank lines at the end may be empty fragments, or nothing at all.
    length = max(len("\n".join(lines).rstrip().split("\n")) for lines in columns)
    if min(counts := [len(lines) for lines in columns]) < length:
        short, full = paths[counts.index(min(counts))], paths[counts.index(max(counts))]
        raise FileError(
            short,
            f"It has {counted(min(counts), 'line')}, but {full.name} has {max(counts):,}. "
            "Line-aligned files need a line, even an empty one, for every fragment.",
        )
    check_area(length, len(paths))
    rows = [(f"line {row + 1}", [lines[row] for lines in columns]) for row in range(length)]
    return _telling_parts(paths), rows


def _telling_parts(paths: Sequence[Path]) -> list[str]:
    """What tells the files apart: book.en.txt and book.de.txt give en and de."""
    same_names = len({path.name for path in paths}) < len(paths)
    parts = [re.split(r"([\W_]+)", str(path) if same_names else path.name) for path in paths]
    before = _common_start(parts)
    after = _common_start([name[::-1] for name in parts])
    return ["".join(name[before : len(name) - after]).strip("._- ") for name in parts]


def _common_start(names: list[list[str]]) -> int:
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*names, strict=False))))


def _parallel_text(name: str, names: list[str], rows: Rows, log: ImportLog) -> ParallelText:
    rows = [(where, [clean(cell) for cell in cells]) for where, cells in rows]
    rows = [(where, cells) for where, cells in rows if any(cells)]
    if not rows:
        raise StemmaError("There is no text in it.")
    columns = list(zip(*(cells for _, cells in rows), strict=True))
    kept = _language_columns(names, columns, log)
    if len(kept) < 2:
        raise StemmaError(_ONE_LANGUAGE)
    languages, seen = [], Counter[str]()
    for number, column in enumerate(kept, 1):
        language = clean(names[column]) or f"Language {number}"
        seen[language] += 1
        languages.append(language if seen[language] == 1 else f"{language} ({seen[language]})")
    fragments = tuple(columns[column] for column in kept)
    if empty := sum(column.count("") for column in fragments):
        log.note(f"The comparisons leave out {counted(empty, 'empty cell')}.")
    labels = tuple(where for where, _ in rows)
    return ParallelText(name, tuple(languages), fragments, labels, log.notices)


def _language_columns(
    names: list[str], columns: Sequence[Sequence[str]], log: ImportLog
) -> list[int]:
    """All but the columns that are empty, or hold only numbers or references such as Gen 1:1."""
    filled = [column for column, cells in enumerate(columns) if any(cells)]
    worded = [c for c in filled if any(map(str.isalpha, "".join(columns[c])))] or filled
    prose = [c for c in worded if not all(map(_REFERENCE.fullmatch, filter(None, columns[c])))]
    kept = [c for c in worded if c >= prose[0]] if len(prose) > 1 else worded
    for column, name in enumerate(names):
        if column not in kept and (name or column in filled):
            heading = quoted(name) if name else column + 1
            log.skipped(f"Column {heading} holds no text to compare")
    return kept
