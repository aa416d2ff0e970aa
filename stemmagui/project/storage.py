"""The project file: a zip archive of JSON and bare arrays, described in docs/project-file.md."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.result import Result
from stemmagui.formats.archive import open_archive
from stemmagui.model.catalogue import Entry
from stemmagui.model.collation import UNCERTAIN
from stemmagui.model.errors import Notice, StemmaError
from stemmagui.project.codec import decode, encode
from stemmagui.project.state import Project
from stemmagui.project.upgrades import VERSION, Step, Stored, steps_from
from stemmagui.runtime.files import blaming, fingerprint, read_file
from stemmagui.version import __version__

FORMAT = "StemmaGUI project"

_CONTENTS = "contents.json"
_PROJECT = "project.json"
_MISFITS = (TypeError, ValueError, LookupError, AttributeError, OverflowError, RecursionError)
_UNPACKING = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)

Fetch = Callable[[str], bytes]


class Opened(NamedTuple):
    project: Project
    runs: tuple[Result, ...] = ()
    notices: tuple[Notice, ...] = ()
    """On this opening alone; those on the reading of the texts stay with the source."""
    fingerprint: str | None = None
    """Of the project file as it was read, to tell later whether it has changed."""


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


def load_project(path: Path) -> Opened:
    """A project of this version or any earlier. The file is only read, whatever is wrong."""
    data = read_file(path)
    with blaming(path):
        if not data.startswith(b"PK"):
            raise StemmaError("This is not a StemmaGUI project." if data else "The file is empty.")
        with open_archive(data) as archive:
            try:
                return _read(archive)._replace(fingerprint=fingerprint(data))
            except _MISFITS as error:
                raise StemmaError("The project is damaged: its parts do not fit.") from error


def _read(archive: zipfile.ZipFile) -> Opened:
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
    steps, stored = steps_from(contents["version"]), json.loads(fetch(_PROJECT))
    for step in steps:
        step.project(stored)
    notices = _mend_recipe(stored, fetch)
    project = decode(Project, stored, fetch)
    if not _hangs_together(project):
        raise ValueError
    runs = []
    for number, name in enumerate(contents["results"], 1):
        if isinstance(run := _run(name, steps, fetch), Result):
            runs.append(run)
        else:
            notices.append(Notice(f"Stored run {number} is skipped. {run}", "skipped"))
    return Opened(project, tuple(runs), tuple(notices))


def _mend_recipe(stored: Stored, fetch: Fetch) -> list[Notice]:
    """A method that this release lacks must not keep the editor from the decisions."""
    try:
        decode(Recipe, stored["recipe"], fetch)
    except StemmaError as error:
        stored["recipe"] = {"replacements": stored["recipe"]["replacements"]}
        return [Notice(f"The project’s settings give way to the defaults. {error}", "skipped")]
    return []


def _run(name: str, steps: Iterable[Step], fetch: Fetch) -> Result | str:
    """The run, or why it cannot be had."""
    try:
        stored = json.loads(fetch(name))
        for step in steps:
            step.run(stored)
        run: Result = decode(Result, stored, fetch)
    except StemmaError as error:
        return str(error)
    except (*_MISFITS, *_UNPACKING):
        return "It is damaged."
    return run


def _hangs_together(project: Project) -> bool:
    source = project.source
    places = source.collation.places if source.collation else 0
    editions = [table for table in (source.edition, project.edition) if table]
    tables = [table for table in (source.collation, source.other_layers, *editions) if table]
    return (
        all(len(edition.witnesses) == 1 for edition in editions)
        and all(table.places == places for table in tables)
        and all(
            table.uncertain.keys()
            >= set(map(tuple, np.argwhere(table.cells == UNCERTAIN).tolist()))
            for table in tables
        )
        and all(decision.fits(project.places) for decision in project.judgements.decisions)
        and all(0 <= verdict.place < project.places for verdict in project.verdicts)
        and all(0 <= verdict.place < places for verdict in source.verdicts)
        and all(0 <= relation.place < places for relation in source.relations)
        and project.cataloguing.entered.keys() <= source.catalogue.keys()
        and all(names <= Entry.__optional_keys__ for names in project.cataloguing.entered.values())
    )
