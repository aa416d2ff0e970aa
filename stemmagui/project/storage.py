"""The project file: a zip archive of JSON and bare arrays, described in docs/project-file.md."""

import io
import json
import zipfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from stemmagui.analysis.result import Result
from stemmagui.formats.archive import open_archive
from stemmagui.model.collation import UNCERTAIN
from stemmagui.model.errors import StemmaError
from stemmagui.project.codec import decode, encode
from stemmagui.project.state import Project
from stemmagui.runtime.files import blaming, read_file
from stemmagui.version import __version__

FORMAT = "StemmaGUI project"
VERSION = 1
"""Raise it whenever a stored value gains, loses or renames a field, or may hold a new choice."""

_CONTENTS = "contents.json"
_PROJECT = "project.json"


def project_bytes(project: Project, results: Iterable[Result] = ()) -> bytes:
    """The whole file. The same project and results always give the same bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:

        def write(name: str, data: bytes) -> str:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
            return name

        def write_value(name: str, value: object) -> str:
            plain = encode(value, lambda data: write(f"arrays/{len(archive.filelist)}", data))
            return write(name, json.dumps(plain, separators=(",", ":")).encode())

        write_value(_PROJECT, project)
        runs = [write_value(f"results/{n}.json", result) for n, result in enumerate(results, 1)]
        contents = {"format": FORMAT, "version": VERSION, "saved_by": __version__, "results": runs}
        write(_CONTENTS, json.dumps(contents, indent=1).encode())
    return stream.getvalue()


def load_project(path: Path) -> tuple[Project, tuple[Result, ...]]:
    """The project and its results. The file is only read, whatever is wrong with it."""
    data = read_file(path)
    with blaming(path):
        if not data.startswith(b"PK"):
            raise StemmaError("This is not a StemmaGUI project." if data else "The file is empty.")
        with open_archive(data) as archive:
            try:
                return _read(archive)
            except (TypeError, ValueError, LookupError, OverflowError, RecursionError) as error:
                raise StemmaError("The project is damaged: its parts do not fit.") from error


def _read(archive: zipfile.ZipFile) -> tuple[Project, tuple[Result, ...]]:
    unread = set(archive.namelist())

    def fetch(name: str) -> bytes:
        unread.remove(name)  # each part once, or the limit on unpacked size would bound nothing
        return archive.read(name)

    if unread.isdisjoint([_CONTENTS, _PROJECT]):
        raise StemmaError("This is not a StemmaGUI project.")
    contents = json.loads(fetch(_CONTENTS))
    if contents["format"] != FORMAT:
        raise StemmaError("This is not a StemmaGUI project.")
    if contents["version"] > VERSION:
        raise StemmaError(
            f"The project was saved by a newer StemmaGUI ({contents['saved_by']}) than this one "
            f"({__version__}). Update the program to open it."
        )
    project = decode(Project, json.loads(fetch(_PROJECT)), fetch)
    if not _hangs_together(project):
        raise ValueError
    results = (decode(Result, json.loads(fetch(name)), fetch) for name in contents["results"])
    return project, tuple(results)


def _hangs_together(project: Project) -> bool:
    source = project.source
    places = source.collation.places if source.collation else 0
    tables = [table for table in (source.collation, source.other_layers) if table]
    return (
        all(table.places == places for table in tables)
        and all(
            table.uncertain.keys()
            >= set(map(tuple, np.argwhere(table.cells == UNCERTAIN).tolist()))
            for table in tables
        )
        and all(decision.fits(places) for decision in project.judgements.decisions)
        and all(0 <= verdict.place < places for verdict in project.verdicts)
    )
