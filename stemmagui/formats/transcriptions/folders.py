"""Which files are transcriptions, and of which witness."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.recognition import FORMATS
from stemmagui.model.errors import FileError
from stemmagui.model.sigla import natural_key
from stemmagui.runtime.files import read_file

_SUFFIXES = (".txt", ".text", ".docx", ".odt", ".rtf", ".xml", ".tei")
_COLLATIONS = {suffix for kind in FORMATS for suffix in kind.suffixes}.difference(_SUFFIXES)
_OTHER_DOCUMENTS = (".doc", ".pdf", ".pages")
_SYSTEM_FILE = re.compile(r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|icon\r|__macosx", re.I)
_ABOUT_THE_FOLDER = re.compile(
    r"(read[-_ ]?me|lisez[-_ ]?moi|liesmich|leggimi|licen[cs]e|copying|manifest|changelog)"
    r"(?![a-z]).*|notes|todo|credits|sigla|metadata|mets",
    re.IGNORECASE,
)


def find_witnesses(paths: Sequence[Path], log: ImportLog) -> list[tuple[str, list[Path]]]:
    """Each witness's name, and its files in the order of the text."""
    if len(paths) == 1 and not paths[0].is_dir():
        return [(paths[0].stem, list(paths))]
    entries = list(paths[0].iterdir()) if len(paths) == 1 else list(paths)
    files = _transcriptions(entries, log, chosen=len(paths) > 1)
    folders = [entry for entry in _sorted(entries) if entry.is_dir()]
    pages = {folder: own for folder in folders if (own := _pages(folder, log))}
    if len(pages) <= len(files):
        pages = {}
    for folder in folders:
        if folder not in pages:
            log.skipped("A folder within the folder", folder.name)
    return [(file.stem, [file]) for file in files] + _by_witness(pages, log)


def check_names(named: Iterable[tuple[str, Path]]) -> None:
    seen: dict[str, Path] = {}
    for name, file in named:
        if (other := seen.setdefault(name, file)) != file:
            raise FileError(file, f"It gives the same siglum, {name}, as {other}. Rename one.")


def shared_prefix(names: Sequence[str]) -> str:
    """What all the names begin with, up to a separator: it is no part of the sigla."""
    prefixes = [names[0][: end.end()] for end in re.finditer("[-_. ](?=.)", names[0])]
    shared = [p for p in prefixes if all(n.startswith(p) and n != p for n in names)]
    return shared[-1] if shared and len(names) > 1 else ""


def _sorted(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: (natural_key(path.stem), path))


def _is_stray(file: Path) -> bool:
    return bool(_SYSTEM_FILE.fullmatch(file.name) or _ABOUT_THE_FOLDER.fullmatch(file.stem))


def _transcriptions(entries: Sequence[Path], log: ImportLog, chosen: bool) -> list[Path]:
    # In a folder, files without an extension count only where no file has a known one.
    known = any(entry.suffix.lower() in _SUFFIXES and not _is_stray(entry) for entry in entries)
    wanted = _SUFFIXES if known else ("",)
    files = []
    for entry in _sorted(entry for entry in entries if not entry.is_dir()):
        suffix = entry.suffix.lower()
        unwanted = not chosen and not (suffix in wanted and entry.is_file())
        if suffix in _OTHER_DOCUMENTS:
            log.skipped("To be read, it must be saved as .docx or .txt", entry.name)
        elif unwanted or suffix in _COLLATIONS or _is_stray(entry):
            log.skipped("Not a transcription", entry.name)
        else:
            files.append(entry)
    return files


def _pages(folder: Path, log: ImportLog) -> list[Path]:
    """A recogniser exports the same pages in several formats, each in a folder of its own."""
    if _is_stray(folder):
        return []
    kinds = defaultdict(list)
    for file in _sorted([*folder.glob("*"), *folder.glob("*/*")]):
        if file.suffix.lower() in _SUFFIXES and file.is_file() and not _is_stray(file):
            log.job.check()
            kinds[file.parent].append(file)
    return kinds.get(folder) or max(kinds.values(), key=len, default=[])


def _by_witness(pages: dict[Path, list[Path]], log: ImportLog) -> list[tuple[str, list[Path]]]:
    """A folder is a witness, unless its files are alike, and so it is a part of the work."""
    named = defaultdict(list)
    for files in pages.values():
        for file in files:
            named[file.stem].append(file)
    if len(pages) == 1 or _likeness(pages.values()) > _likeness(named.values()) > 0:
        if len(pages) > 1:
            log.guessed("Each folder is read as a part of the work, with a file for each witness.")
        return list(named.items())
    if pages:
        log.guessed("Each folder is read as one witness, its files in the order of their names.")
    return [(folder.name, files) for folder, files in pages.items()]


def _likeness(groups: Iterable[list[Path]]) -> float:
    """The share of words that the first two files of a group have in common, at best."""
    pairs = [files[:2] for files in groups if len(files) > 1][:5]
    words = [[set(re.sub(rb"<[^>]*>", b" ", read_file(f)).split()) for f in pair] for pair in pairs]
    return max(((len(a & b) + 1) / (len(a | b) + 1) for a, b in words), default=0.0)
