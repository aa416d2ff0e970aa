"""A folder or selection of unaligned transcriptions, one file for each witness."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from stemmagui.alignment.aligning import align
from stemmagui.formats.account import Account, counted
from stemmagui.formats.blanks import fill_blanks
from stemmagui.formats.recognition import FORMATS, TRANSCRIPTIONS, recognise_binary
from stemmagui.formats.tables.markers import certain_gap
from stemmagui.formats.text import decode, detect_encoding
from stemmagui.model.collation import OMISSION, Collation, Gap, clean
from stemmagui.model.errors import FileError, StemmaError
from stemmagui.model.limits import check_size
from stemmagui.model.sigla import listed, natural_key
from stemmagui.model.source import ImportSettings, Source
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
_UNRELATED = 0.1  # a witness that shares a smaller part of its words is pointed out


def read_transcriptions(paths: Sequence[Path], settings: ImportSettings, job: Job) -> Source:
    origin = paths[0] if len(paths) == 1 else paths[0].absolute().parent
    account = Account(str(origin), settings, job)
    with blaming(origin):
        files = [file for path in paths for file in _files(path, account)]
        check_size(len(files), 0)
        contents = {file: read_file(file) for file in sorted(set(files), key=_in_order)}
        texts = _texts(contents, account, chosen=paths)
        collation = _collated(texts, account)
    if len(texts) > 1:
        account.note(f"{counted(len(texts), 'transcription')} were aligned word by word.")
        _report_unrelated(collation, account)
    digests = sorted(hashlib.sha256(data).digest() for data in contents.values())
    return Source(
        origin.resolve().name,
        collation,
        notices=account.notices,
        format=TRANSCRIPTIONS.title,
        paths=tuple(str(path.absolute()) for path in paths),
        checksum=hashlib.sha256(b"".join(digests)).hexdigest(),
        settings=settings,
        chosen=account.chosen,
    )


def collate(texts: Mapping[str, str], job: Job | None = None) -> Collation:
    """Align texts, given by siglum. `[...]` marks a lacuna, and so does a long gap."""
    return _collated(texts, Account("The texts", ImportSettings(), job or Job()))


def _collated(texts: Mapping[str, str], account: Account) -> Collation:
    collation = align({siglum: _passages(text) for siglum, text in texts.items()}, account.job)
    cells = collation.cells.copy()
    fill_blanks(cells, cells == OMISSION, "by-length", account)
    return replace(collation, cells=cells)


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


def _files(path: Path, account: Account) -> list[Path]:
    """A file that the editor chose, or the transcriptions in a folder."""
    if not path.is_dir():
        return [path]
    entries = sorted(path.iterdir(), key=_in_order)
    # Files without an extension count only where no file has a known one.
    known = any(e.suffix.lower() in _SUFFIXES and not _is_stray(e) for e in entries)
    wanted = _SUFFIXES if known else ("",)
    files = []
    for entry in entries:
        suffix = entry.suffix.lower()
        if entry.is_dir():
            account.skipped("A folder within the folder", entry.name)
        elif suffix in wanted and entry.is_file() and not _is_stray(entry):
            files.append(entry)
        elif suffix in _OTHER_DOCUMENTS:
            account.skipped("To be read, it must be saved as .docx or .txt", entry.name)
        else:
            account.skipped("Not a transcription", entry.name)
    return files


def _is_stray(file: Path) -> bool:
    return bool(_SYSTEM_FILE.fullmatch(file.name) or _ABOUT_THE_FOLDER.fullmatch(file.stem))


def _texts(
    contents: Mapping[Path, bytes], account: Account, chosen: Sequence[Path]
) -> dict[str, str]:
    """The text of each witness. A file that is no transcription is an error only if chosen."""
    texts: dict[str, str] = {}
    files: dict[str, Path] = {}
    encodings = _encodings(contents, account)
    for done, (file, data) in enumerate(contents.items()):
        account.job.step(f"Reading {file.name}", done / len(contents))
        with blaming(file):
            text = _text(file, data, encodings.get(file), account)
        siglum = unicodedata.normalize("NFC", file.stem).strip()
        if text is None and file in chosen:
            raise FileError(file, "This is not a transcription. A collation is opened by itself.")
        if text is None:
            account.skipped("Not a transcription", file.name)
        elif not any(map(clean, _passages(text))):
            account.skipped("A transcription without text", file.name)
        elif (other := files.setdefault(siglum, file)) != file:
            raise FileError(file, f"It gives the same siglum, {siglum}, as {other}. Rename one.")
        else:
            texts[siglum] = text
    if not texts:
        raise StemmaError("There is no transcription with text: no .txt, .docx or TEI file.")
    return texts


def _encodings(contents: Mapping[Path, bytes], account: Account) -> dict[Path, str]:
    """For each file of text. Those not in Unicode are judged together, or they could disagree."""
    found = {}
    for file, data in contents.items():
        account.job.check()
        with blaming(file):
            if data.strip() and not recognise_binary(data):
                found[file] = account.asked.encoding or detect_encoding(data)
    old = [f for f, name in found.items() if not (name.startswith("utf") or contents[f].isascii())]
    if old:
        guess = detect_encoding(b"\n".join(sorted(contents[file] for file in old)))
        saying = f"The encoding is read as {guess} in {listed(file.name for file in old)}."
        found |= dict.fromkeys(old, account.choose("encoding", guess, saying))
    return found


def _text(file: Path, data: bytes, encoding: str | None, account: Account) -> str | None:
    if not data.strip():
        return ""
    text = decode(data, encoding) if encoding else ""
    if "\0" in text:
        raise StemmaError("The file holds binary data, not text.")
    is_xml = file.suffix.lower() in (".xml", ".tei") or re.match(r"\s*<(\?xml|TEI)\b", text)
    if encoding and not is_xml:
        return None if file.suffix.lower() in _COLLATIONS else text
    from stemmagui.formats.documents import tei_text, word_text  # lxml is slow to load

    own = Account(str(file), account.asked, account.job)
    found = None
    if encoding:
        found = tei_text(text, own)
    elif recognise_binary(data) is TRANSCRIPTIONS:
        found = word_text(data, own)
    for notice in own.notices:
        account.note(notice.text, f"{file.name}, {notice.where}".rstrip(", "))
    return found


def _report_unrelated(collation: Collation, account: Account) -> None:
    has_word = collation.cells >= 0
    in_company = has_word & (has_word.sum(axis=0) > 1)
    alone = np.flatnonzero(in_company.sum(axis=1) < _UNRELATED * has_word.sum(axis=1))
    if alone.size:
        account.note(
            "These share almost no text with any other, and may be of another work: "
            f"{listed(collation.witnesses[row] for row in alone)}."
        )
