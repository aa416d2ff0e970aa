"""Opens whatever the editor points at as a project."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stemmagui.analysis.result import Result
from stemmagui.formats.reading import read_source
from stemmagui.formats.stemmata import UNMISTAKABLE_SUFFIXES, looks_like_stemma, read_stemma
from stemmagui.model.errors import FileError
from stemmagui.model.source import AS_GUESSED, ImportSettings, Source
from stemmagui.project.state import Project
from stemmagui.runtime.files import bundled, read_file
from stemmagui.runtime.job import Job
from stemmagui.simulation import Scenario, simulate

PROJECT_SUFFIX = ".stemma"


def is_project(paths: Sequence[Path]) -> bool:
    return len(paths) == 1 and paths[0].suffix.lower() == PROJECT_SUFFIX


def is_stemma(paths: Sequence[Path]) -> bool:
    """Whether this is one file that holds a stemma and no collation."""
    if len(paths) != 1 or not paths[0].is_file():
        return False
    return paths[0].suffix.lower() in UNMISTAKABLE_SUFFIXES or looks_like_stemma(
        read_file(paths[0])
    )


def open_project(
    paths: Sequence[Path], settings: ImportSettings, job: Job
) -> tuple[Project, tuple[Result, ...]]:
    """A saved project with its results, or a new one for a collation or transcriptions."""
    if is_project(paths):
        from stemmagui.project.storage import load_project

        if settings != AS_GUESSED:
            raise FileError(paths[0], "A project is read already: import settings do not apply.")
        return load_project(paths[0])
    return Project(read_source(paths, settings, job)), ()


def with_reference(project: Project, path: Path) -> Project:
    reference, _ = read_stemma(path, project.source.witnesses)
    return replace(project, reference=reference, reference_name=path.name)


def example(job: Job) -> Project:
    """The bundled artificial tradition, with its true stemma as the reference."""
    folder = bundled("resources/example")
    source = read_source([folder / "collation.tsv"], ImportSettings(), job)
    project = Project(replace(source, name="Example (an artificial tradition)", paths=()))
    return replace(with_reference(project, folder / "stemma.dot"), reference_name="the true stemma")


def simulated(scenario: Scenario, base_text: str | None, job: Job) -> Project:
    """A new artificial tradition, with its true stemma as the reference."""
    tradition = simulate(scenario, base_text, job)
    source = Source(
        f"Artificial tradition {scenario.seed}", tradition.collation, format="Simulated"
    )
    return Project(source, reference=tradition.stemma, reference_name="the true stemma")
