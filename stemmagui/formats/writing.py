"""Exporting a collation."""

import csv
import io
import pkgutil
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from stemmagui.model.catalogue import Catalogue
from stemmagui.model.collation import Collation
from stemmagui.model.errors import FileError, Notice
from stemmagui.model.wording import counted
from stemmagui.runtime.files import blaming
from stemmagui.runtime.job import Job

# Each writer takes a collation and a job. It returns bytes, or bytes and those of a key.
_WRITERS = {
    ".tsv": ("Tab-separated table", "tables:write_tsv"),
    ".csv": ("Comma-separated table", "tables:write_csv"),
    ".xlsx": ("Excel workbook", "workbook:write_xlsx"),
    ".xml": ("TEI apparatus", "tei:write_tei"),
    ".nex": ("NEXUS, with a key", "matrices:write_nexus"),
    ".phy": ("PHYLIP, with a key", "matrices:write_phylip"),
}
MOST_STATES = {".nex": 32, ".phy": 8}  # what IQ-TREE and PHYLIP's pars accept
COLLATION_WRITERS = {suffix: title for suffix, (title, _) in _WRITERS.items()}


def write_collation(
    collation: Collation,
    path: Path,
    job: Job | None = None,
    catalogue: Catalogue | None = None,
    edition: Collation | None = None,
) -> dict[Path, bytes]:
    """The file in the format that its suffix names and, where that needs one, its key.

    TEI alone holds the catalogue and the editor's text, which has the collation's places.
    """
    if (suffix := path.suffix.lower()) not in _WRITERS:
        raise FileError(path, f"A collation can be written as {', '.join(_WRITERS)}.")
    writer = pkgutil.resolve_name(f"stemmagui.formats.writers.{_WRITERS[suffix][1]}")
    if suffix == ".xml":
        writer = partial(writer, catalogue=catalogue or {}, edition=edition)
    with blaming(path):
        written = writer(collation, job or Job())
    if isinstance(written, bytes):
        return {path: written}
    return {path: written[0], path.with_name(f"{path.name}.key.tsv"): written[1]}


def collation_notices(collation: Collation, suffix: str) -> tuple[Notice, ...]:
    """What a file with this suffix cannot hold of the collation."""
    if not (most := MOST_STATES.get(suffix.lower())):
        return ()
    notices = []
    if crowded := int((collation.states.max(axis=0, initial=0) >= most).sum()):
        notices.append(
            f"The {suffix} file holds {most} readings a place. At {counted(crowded, 'place')} the "
            "rarest are written as missing; the key lists them."
        )
    if collation.uncertain and suffix.lower() == ".phy":
        sets = counted(len(collation.uncertain), "set")
        notices.append(f"The .phy file has {sets} of possible readings written as missing.")
    return tuple(Notice(text, "skipped") for text in notices)


def csv_bytes(rows: Iterable[list[str]]) -> bytes:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(rows)
    text = stream.getvalue()
    # Excel needs the byte-order mark to know UTF-8.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
