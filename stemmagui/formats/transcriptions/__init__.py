"""Unaligned transcriptions: a file or a folder for each witness."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from stemmagui.alignment.edition import align_edition
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.recognition import TRANSCRIPTIONS
from stemmagui.formats.transcriptions.collating import Aligned, has_words, report_solitary
from stemmagui.formats.transcriptions.contents import read_drafts
from stemmagui.formats.transcriptions.folders import check_names, find_witnesses, shared_prefix
from stemmagui.formats.transcriptions.loci import put_in_order
from stemmagui.formats.words import marks
from stemmagui.formats.words.draft import Draft, report
from stemmagui.formats.words.typed import read_typed
from stemmagui.model.collation import Collation, clean
from stemmagui.model.errors import StemmaError
from stemmagui.model.limits import check_size
from stemmagui.model.sigla import listed
from stemmagui.model.source import ImportSettings, Source
from stemmagui.model.wording import counted
from stemmagui.runtime.files import blaming, read_file
from stemmagui.runtime.job import Job


def read_transcriptions(paths: Sequence[Path], settings: ImportSettings, job: Job) -> Source:
    origin = paths[0] if len(paths) == 1 else paths[0].absolute().parent
    log = ImportLog(str(origin), settings, job)
    with blaming(origin):
        witnesses = find_witnesses(paths, log)
        check_size(len(witnesses), 0)
        contents = {file: read_file(file) for _, files in witnesses for file in files}
        files = _drafts(witnesses, contents, log)
        put_in_order(list(files))
        aligned = Aligned(list(files), log)
        if strays := aligned.strays():
            for stray in strays:
                log.skipped("It shares no text with the others", files.pop(stray).name)
            aligned = Aligned(list(files), log)
        prefix = shared_prefix([draft.siglum for draft in files])
        for draft in files:
            draft.siglum = draft.siglum.removeprefix(prefix)
        report(files, log)
        collation, other_layers = aligned.collations()
    if len(collation.witnesses) > 1:
        log.note(f"{counted(len(collation.witnesses), 'transcription')} were aligned word by word.")
        report_solitary(collation, log)
    digests = sorted(hashlib.sha256(data).digest() for data in contents.values())
    return Source(
        origin.resolve().name,
        collation,
        other_layers=other_layers,
        notices=log.notices,
        format=TRANSCRIPTIONS.title,
        paths=tuple(str(path.absolute()) for path in paths),
        checksum=hashlib.sha256(b"".join(digests)).hexdigest(),
        settings=settings,
        chosen=log.chosen,
    )


def collate(texts: Mapping[str, str], job: Job | None = None) -> Collation:
    """Align texts, given by siglum, as if each were typed in a file."""
    log = ImportLog("The texts", ImportSettings(), job or Job())
    drafts = [Draft(siglum, text) for siglum, text in texts.items()]
    read_typed(drafts, log.job)
    return Aligned(drafts, log).collations()[0]


def read_edition(path: Path, collation: Collation, job: Job | None = None) -> Collation:
    """An editor's own text, as one row at the collation's places."""
    log = ImportLog(str(path), ImportSettings(), job or Job())
    with blaming(path):
        drafts = read_drafts(read_file(path), path.suffix, Draft(path.stem), log, edition=True)
        if len(drafts) != 1:
            raise StemmaError("This is no running text. Give it as .txt, .docx, .odt or TEI.")
        read_typed(drafts, log.job, edition=True)
        text = re.sub(f"[{marks.LOCI}]", "", marks.in_layer(drafts[0].text, "corrected"))
        return align_edition(collation, marks.shown(text), log.job)


def _drafts(
    witnesses: Sequence[tuple[str, list[Path]]], contents: Mapping[Path, bytes], log: ImportLog
) -> dict[Draft, Path]:
    """The witnesses that have text, with only the scribe's words left."""
    accounts = {file: ImportLog(str(file), log.asked, log.job) for file in contents}
    found: list[tuple[Draft, Path]] = []
    for done, (name, files) in enumerate(witnesses):
        own, drafts = Draft(clean(name)), list[Draft]()
        for file in files:
            log.job.step(f"Reading {file.name}", done / len(witnesses))
            with blaming(file):
                read = read_drafts(contents[file], file.suffix, own, accounts[file])
            drafts = read or drafts
            if not read and len(contents) == 1:
                raise StemmaError(
                    "This is no transcription of one witness. If it is a table or an apparatus, "
                    "save it as .xlsx or .csv, with a column for each witness, and open that."
                )
            if not read:
                log.skipped("Not a transcription", file.name)
        found += [(draft, files[0]) for draft in drafts]
    read_typed([draft for draft, _ in found], log.job)
    kept = []
    for draft, file in found:
        if has_words(draft, log.asked.layer or "first"):
            kept.append((draft, file))
        else:
            log.skipped("A transcription without text", file.name)
    if not kept:
        raise StemmaError(
            "There is no transcription with text here. Transcriptions are text, Word, ODT, RTF, "
            "TEI, ALTO or PAGE files, one for each witness; a collation is opened by itself."
        )
    _merge(accounts, log)
    check_names([(draft.siglum, file) for draft, file in kept])
    return dict(kept)


def _merge(accounts: Mapping[Path, ImportLog], whole: ImportLog) -> None:
    """What was said of many files is said once."""
    files = defaultdict(list)
    for file, log in accounts.items():
        for notice in log.notices:
            files[notice.kind, notice.text].append(f"{file.name} {notice.where}".strip())
        if log.chosen.encoding:
            whole.record("encoding", log.chosen.encoding)
    for (kind, text), names in files.items():
        (whole.guessed if kind == "guessed" else whole.note)(text, listed(names, 5))
