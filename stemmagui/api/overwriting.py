"""Keeps an output from replacing the editor's texts or decisions unasked."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from stemmagui.analysis.result import Result
from stemmagui.model.errors import FileError
from stemmagui.model.source import Source
from stemmagui.project.state import Project
from stemmagui.project.storage import load_project, project_bytes
from stemmagui.runtime.files import has_changed


def source_files(source: Source) -> list[Path]:
    """Of a folder, those that are named for a witness: it may hold earlier exports too."""
    files = []
    for path in map(Path, source.paths):
        inside = path.iterdir() if path.is_dir() else ()
        files += [path, *(entry for entry in inside if entry.stem in source.witnesses)]
    return files


def refuse_inputs(outputs: Iterable[Path], inputs: Iterable[Path], option: str = "") -> None:
    """Under whatever name or link they are reached. `option` is how to ask for it."""
    read = [path for path in inputs if path.is_file()]
    for path in outputs:
        if path.exists() and any(map(path.samefile, read)):
            raise FileError(path, f"This is the input. {_advice(option)}")


def runs_to_keep(
    path: Path, project: Project, fingerprint: str | None, option: str
) -> tuple[Result, ...]:
    """Refuse to save a project over another. `fingerprint` is of the file that it came from.

    Over the very same project it may be saved, with the runs that this returns.
    """
    if not has_changed(path, fingerprint):
        return ()
    with suppress(FileError):
        there = load_project(path)
        if not there.notices and project_bytes(there.project) == project_bytes(project):
            return there.runs
    raise FileError(
        path, f"A project is there already, and its decisions would be lost. {_advice(option)}"
    )


def _advice(option: str) -> str:
    return f"Choose another name{f', or give {option} to replace it' if option else ''}."
