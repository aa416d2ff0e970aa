"""A folder or selection of unaligned transcriptions, one file for each witness."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from stemmagui.alignment.aligning import align
from stemmagui.formats.blanks import LONG_RUN, fill_blanks, in_long_runs, long_run
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.recognition import FORMATS, TRANSCRIPTIONS, recognise_binary
from stemmagui.formats.tables.markers import certain_gap
from stemmagui.formats.text import read_text
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import LACUNA, OMISSION, Collation, Gap, clean
from stemmagui.model.errors import FileError, StemmaError
from stemmagui.model.limits import check_size
from stemmagui.model.sigla import listed, natural_key
from stemmagui.model.source import ImportSettings, Source
from stemmagui.model.wording import counted
from stemmagui.runtime.files import blaming, read_file
from stemmagui.runtime.job import Job

_SUFFIXES = (".txt", ".text", ".docx", ".xml", ".tei")
_COLLATIONS = {suffix for kind in FORMATS for suffix in kind.suffixes}.difference(_SUFFIXES)
_OTHER_DOCUMENTS = (".doc", ".odt", ".rtf", ".pdf", ".pages")
_SYSTEM_FILE = re.compile(r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|icon\r|__macosx", re.I)
_ABOUT_THE_FOLDER = re.compile(
    r"(read[-_ ]?me|lisez[-_ ]?moi|liesmich|leggimi|licen[cs]e|copying|manifest|changelog)"
    r"(?![a-z]).*|notes|todo|credits|sigla|metadata",
    re.IGNORECASE,
)
# A sign that may mark a gap, with the punctuation that leans on it.
_SIGN = re.compile(r"([\[(<⟨][^\[\]()<>⟨⟩\n]{0,80}[\])>⟩]|#[A-Za-z]+#)[.,;:!?]*")
_UNRELATED = 0.9  # the share of a witness's words that stand alone


def read_transcriptions(paths: Sequence[Path], settings: ImportSettings, job: Job) -> Source:
    origin = paths[0] if len(paths) == 1 else paths[0].absolute().parent
    log = ImportLog(str(origin), settings, job)
    with blaming(origin):
        files = _files(paths, log)
        check_size(len(files), 0)
        contents = {file: read_file(file) for file in files}
        texts = _texts(contents, log)
        collation = _collated(texts, log)
    if len(texts) > 1:
        log.note(f"{counted(len(texts), 'transcription')} were aligned word by word.")
        _report_solitary(collation, log)
    digests = sorted(hashlib.sha256(data).digest() for data in contents.values())
    return Source(
        origin.resolve().name,
        collation,
        notices=log.notices,
        format=TRANSCRIPTIONS.title,
        paths=tuple(str(path.absolute()) for path in paths),
        checksum=hashlib.sha256(b"".join(digests)).hexdigest(),
        settings=settings,
        chosen=log.chosen,
    )


def collate(texts: Mapping[str, str], job: Job | None = None) -> Collation:
    """Align texts, given by siglum. `[...]` marks a lacuna, and so does a long gap."""
    return _collated(texts, ImportLog("The texts", ImportSettings(), job or Job()))


def _collated(texts: Mapping[str, str], log: ImportLog) -> Collation:
    collation = align({siglum: _passages(text) for siglum, text in texts.items()}, log.job)
    cells = collation.cells.copy()
    blank = cells == OMISSION
    if log.asked.blanks != "lacuna":
        blank &= ~_facing_additions(cells, log.asked.long_run or long_run(collation.places))
    fill_blanks(cells, blank, "by-length", log)
    return replace(collation, cells=cells)


def _facing_additions(cells: Ints, long: int) -> Flags:
    """Where a witness, like most, runs on unbroken past words that fewer have: it lost nothing."""
    has_word = cells >= 0
    begun = np.logical_or.accumulate(has_word, axis=1)
    unended = np.logical_or.accumulate(has_word[:, ::-1], axis=1)[:, ::-1]
    words = has_word.sum(axis=0)
    rare = 2 * words < (begun & unended).sum(axis=0)
    common = cells[:, ~rare]
    lost = in_long_runs(common < 0, long) | (common == LACUNA)
    lost = np.pad(lost, ((0, 0), (1, 1)), constant_values=True)
    before = np.cumsum(~rare)
    runs_on = rare & ~has_word & ~lost[:, before] & ~lost[:, before + 1]
    facing: Flags = runs_on & (runs_on.sum(axis=0) > words)
    return facing


def _passages(text: str) -> list[str]:
    """The text between marked lacunae, without the marks of omissions."""
    passages: list[list[str]] = [[]]
    start = 0
    for sign in _SIGN.finditer(text):
        if gap := certain_gap(sign[1]):
            passages[-1].append(text[start : sign.start()])
            passages += [[]] if gap is Gap.LACUNA else []
            start = sign.end()
    passages[-1].append(text[start:])
    return [" ".join(pieces) for pieces in passages]


def _in_order(file: Path) -> tuple[object, Path]:
    return natural_key(file.stem), file


def _files(paths: Sequence[Path], log: ImportLog) -> list[Path]:
    """The transcriptions among the files that the editor chose, and in the folders."""
    if len(paths) == 1 and not paths[0].is_dir():
        return list(paths)
    inside = {entry for path in paths if path.is_dir() for entry in path.iterdir()}
    # In a folder, files without an extension count only where no file has a known one.
    known = any(entry.suffix.lower() in _SUFFIXES and not _is_stray(entry) for entry in inside)
    wanted = _SUFFIXES if known else ("",)
    files = []
    for entry in sorted(inside.union(p for p in paths if not p.is_dir()), key=_in_order):
        suffix = entry.suffix.lower()
        unwanted = entry in inside and not (suffix in wanted and entry.is_file())
        if entry.is_dir():
            log.skipped("A folder within the folder", entry.name)
        elif suffix in _OTHER_DOCUMENTS:
            log.skipped("To be read, it must be saved as .docx or .txt", entry.name)
        elif unwanted or suffix in _COLLATIONS or _is_stray(entry):
            log.skipped("Not a transcription", entry.name)
        else:
            files.append(entry)
    return files


def _is_stray(file: Path) -> bool:
    return bool(_SYSTEM_FILE.fullmatch(file.name) or _ABOUT_THE_FOLDER.fullmatch(file.stem))


def _texts(contents: Mapping[Path, bytes], log: ImportLog) -> dict[str, str]:
    texts: dict[str, str] = {}
    files: dict[str, Path] = {}
    accounts = {file: ImportLog(str(file), log.asked, log.job) for file in contents}
    for done, (file, data) in enumerate(contents.items()):
        log.job.step(f"Reading {file.name}", done / len(contents))
        with blaming(file):
            text = _text(file, data, accounts[file])
        siglum = unicodedata.normalize("NFC", file.stem).strip()
        if text is None:
            log.skipped("Not a transcription", file.name)
        elif not any(map(clean, _passages(text))):
            log.skipped("A transcription without text", file.name)
        elif (other := files.setdefault(siglum, file)) != file:
            raise FileError(file, f"It gives the same siglum, {siglum}, as {other}. Rename one.")
        else:
            texts[siglum] = text
    if not texts:
        raise StemmaError(
            "There is no transcription with text here. Transcriptions are .txt, .docx or TEI "
            "files, one for each witness; a collation is opened by itself."
        )
    _merge(accounts, log)
    return texts


def _text(file: Path, data: bytes, log: ImportLog) -> str | None:
    """None if the file is no transcription. Word and TEI are imported late, as lxml is slow."""
    if not data.strip():
        return ""
    if kind := recognise_binary(data):
        from stemmagui.formats.documents import word_text

        return word_text(data, log) if kind is TRANSCRIPTIONS else None
    text = read_text(data, log)
    if file.suffix.lower() in (".xml", ".tei") or re.match(r"\s*<(\?xml|TEI)\b", text):
        from stemmagui.formats.documents import tei_text

        return tei_text(text, log)
    return text


def _merge(accounts: Mapping[Path, ImportLog], whole: ImportLog) -> None:
    """What was said of many files is said once."""
    files = defaultdict(list)
    for file, log in accounts.items():
        for notice in log.notices:
            files[notice.kind, notice.text].append(f"{file.name} {notice.where}".strip())
        for setting in ("encoding", "layer"):
            if value := getattr(log.chosen, setting):
                whole.record(setting, value)
    for (kind, text), names in files.items():
        (whole.guessed if kind == "guessed" else whole.note)(text, listed(names, 5))


def _report_solitary(collation: Collation, log: ImportLog) -> None:
    """Point out the witnesses, and the long passages, that nothing could be aligned with."""
    has_word = collation.cells >= 0
    solitary = has_word & (has_word.sum(axis=0) == 1)
    unrelated = solitary.sum(axis=1) > _UNRELATED * has_word.sum(axis=1)
    if unrelated.any():
        log.note(
            "These share almost no text with any other, and may be of another work: "
            f"{listed(compress(collation.witnesses, unrelated))}."
        )
    long = in_long_runs(solitary, LONG_RUN)
    passages = [
        f"{collation.witnesses[row]} (from place {long[row].argmax() + 1:,})"
        for row in np.flatnonzero(long.any(axis=1) & ~unrelated)
    ]
    if passages:
        log.note(
            "These have a long passage that no other has at that place, whether it is added, "
            f"out of order or lost in the others: {listed(passages)}."
        )
