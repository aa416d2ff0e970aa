"""The Python API, which `import stemmagui` offers. `docs/api.md` has examples."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from stemmagui.analysis.distances import measure
from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.preparing import prepare
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.result import Result
from stemmagui.api.exporting import project_figure, stemma_bytes
from stemmagui.api.heatmaps import NO_READINGS
from stemmagui.api.opening import open_project
from stemmagui.comparison.similarity import Score, score
from stemmagui.figures.heatmap import Heatmap, heatmap_figure
from stemmagui.formats import stemmata
from stemmagui.formats.writing import write_collation, write_distances
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.distances import Distances
from stemmagui.model.errors import NoAnswerError, StemmaError
from stemmagui.model.source import ImportSettings, Source
from stemmagui.model.stemma import Link, Stemma
from stemmagui.project.state import Project
from stemmagui.readings import evidence as _evidence
from stemmagui.render.export import figure_bytes
from stemmagui.runtime.files import blaming, write_files
from stemmagui.runtime.job import Job
from stemmagui.simulation import Scenario, simulate

__all__ = [
    "Collation",
    "Distances",
    "Gap",
    "Job",
    "Link",
    "Recipe",
    "Result",
    "Scenario",
    "Score",
    "Source",
    "Stemma",
    "StemmaError",
    "distances",
    "evidence",
    "export",
    "export_heatmap",
    "infer",
    "read",
    "read_stemma",
    "score",
    "simulate",
]

File = str | PathLike[str]
Texts = Source | Collation | Distances


def read(*paths: File, job: Job | None = None, **settings: Any) -> Source:
    """A collation, a folder or selection of transcriptions, or a project as it was judged."""
    files = [Path(path) for path in paths]
    return open_project(files, ImportSettings(**settings), job or Job())[0].judged()


def read_stemma(path: File, witnesses: Iterable[str] = ()) -> Stemma:
    """The `witnesses` of a collation settle labels that the file leaves unclear."""
    return stemmata.read_stemma(Path(path), tuple(witnesses))[0]


def infer(texts: Texts, recipe: Recipe | None = None, *, job: Job | None = None) -> Result:
    return analyse(_source(texts), recipe or Recipe(), job)


def distances(texts: Texts, recipe: Recipe | None = None, *, job: Job | None = None) -> Distances:
    return measure(_source(texts), recipe or Recipe(), job or Job())[0]


def evidence(
    texts: Texts, group: Iterable[str], recipe: Recipe | None = None
) -> _evidence.Evidence:
    """The readings for and against a group, under the recipe's normalisation."""
    prepared = prepare(_collation(texts), recipe or Recipe(), Job())
    return _evidence.evidence(prepared.collation, group)


def export(what: Stemma | Collation | Distances, path: File, texts: Texts | None = None) -> None:
    """Write in the format that the suffix names. With `texts`, a drawing gets its bars."""
    path = Path(path)
    with blaming(path):
        if isinstance(what, Collation):
            write_files(write_collation(what, path))
        elif isinstance(what, Distances):
            if path.suffix.lower() != ".csv":
                raise StemmaError("Distances are written as .csv.")
            write_files({path: write_distances(what)})
        else:
            project = Project(_source(texts) if texts else Source(""))
            data = stemma_bytes(what, path.suffix, lambda: project_figure(project, what))
            write_files({path: data})


def export_heatmap(texts: Texts, path: File) -> None:
    """Write the map of missing text as .svg, .pdf or .png."""
    figure = heatmap_figure(Heatmap.of_words(_collation(texts)).ordered("siglum"))
    with blaming(path := Path(path)):
        write_files({path: figure_bytes(figure, path.suffix)})


def _source(texts: Texts) -> Source:
    if isinstance(texts, Collation):
        return Source("The collation", texts)
    return Source("The distances", distances=texts) if isinstance(texts, Distances) else texts


def _collation(texts: Texts) -> Collation:
    if collation := _source(texts).collation:
        return collation
    raise NoAnswerError(NO_READINGS)
