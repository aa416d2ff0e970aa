"""The Python API, which `import stemmagui` offers. `docs/api.md` has examples."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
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
from stemmagui.api.opening import confined, informed, open_project
from stemmagui.api.overwriting import refuse_inputs, source_files
from stemmagui.comparison.similarity import Score, score
from stemmagui.figures.heatmap import Heatmap, heatmap_figure
from stemmagui.formats import stemmata
from stemmagui.formats.writing import write_collation, write_distances
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.distances import Distances
from stemmagui.model.errors import NoAnswerError, StemmaError
from stemmagui.model.source import ImportSettings, Source
from stemmagui.model.stemma import Link, Stemma
from stemmagui.project.judging import excerpt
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


@dataclass(frozen=True)
class _Origin:
    """The files behind a value that was handed out, and the recipe that was saved with them."""

    files: tuple[Path, ...] = ()
    recipe: Recipe | None = None


def read(
    *paths: File,
    catalogue: File | None = None,
    edition: File | None = None,
    ignore: Collection[str] = (),
    passage: str | None = None,
    job: Job | None = None,
    **settings: Any,
) -> Source:
    """A collation, a folder or selection of transcriptions, or a project as it was judged.

    With a `passage`, FROM..TO, it has those places alone.
    """
    files, job = [Path(path) for path in paths], job or Job()
    table, text = (None if path is None else Path(path) for path in (catalogue, edition))
    opened = open_project(files, ImportSettings(**settings), job)
    opened = informed(opened, table, "none" if edition == "none" else text, ignore, job)
    opened = confined(opened, passage)
    judged = excerpt(opened.project.judged(), opened.project.passage)
    source = replace(judged, notices=opened.notices + judged.notices)
    files += [*source_files(source), *filter(None, (table, text))]
    origin = _Origin(tuple(path.absolute() for path in files), opened.project.recipe)
    _mark(origin, source, source.collation, source.distances, source.edition)
    return source


def read_stemma(path: File, witnesses: Iterable[str] = ()) -> Stemma:
    """The `witnesses` of a collation settle labels that the file leaves unclear."""
    return stemmata.read_stemma(Path(path), tuple(witnesses))[0]


def infer(texts: Texts, recipe: Recipe | None = None, *, job: Job | None = None) -> Result:
    result = analyse(_source(texts), _recipe(texts, recipe), job)
    _mark(_origin(texts), result.stemma, result.distances)
    return result


def distances(texts: Texts, recipe: Recipe | None = None, *, job: Job | None = None) -> Distances:
    measured = measure(_source(texts), _recipe(texts, recipe), job or Job())[0]
    _mark(_origin(texts), measured)
    return measured


def evidence(
    texts: Texts, group: Iterable[str], recipe: Recipe | None = None
) -> _evidence.Evidence:
    """The readings for and against a group, under the recipe's normalisation."""
    prepared = prepare(_collation(texts), _recipe(texts, recipe), Job())
    return _evidence.evidence(prepared.collation, group)


def export(
    what: Stemma | Collation | Distances,
    path: File,
    texts: Texts | None = None,
    *,
    overwrite: bool = False,
) -> None:
    """Write in the format that the suffix names. With `texts`, a drawing gets its bars, and TEI
    the catalogue and the editor's text.

    A file that `what` or the `texts` came from is replaced only with `overwrite`.
    """
    path = Path(path)
    with blaming(path):
        if isinstance(what, Collation):
            source = _source(texts or what)
            edition = source.edition if source.collation is what else None
            files = write_collation(what, path, None, source.catalogue, edition)
        elif isinstance(what, Distances):
            if path.suffix.lower() != ".csv":
                raise StemmaError("Distances are written as .csv.")
            files = {path: write_distances(what)}
        else:
            project = Project(_source(texts) if texts else Source(""))
            files = {path: stemma_bytes(what, path.suffix, lambda: project_figure(project, what))}
        if not overwrite:
            refuse_inputs(files, _origin(what).files + _origin(texts).files, "overwrite=True")
        write_files(files)


def export_heatmap(texts: Texts, path: File) -> None:
    """Write the map of missing text as .svg, .pdf or .png."""
    figure = heatmap_figure(Heatmap.of_words(_collation(texts)).ordered("siglum"))
    with blaming(path := Path(path)):
        write_files({path: figure_bytes(figure, path.suffix)})


def _mark(origin: _Origin, *values: object) -> None:
    """Beside the fields of a frozen value, so that it is neither compared nor stored."""
    for value in filter(None, values):
        vars(value).setdefault("_origin", origin)


def _origin(value: object) -> _Origin:
    if isinstance(value, Source) and not hasattr(value, "_origin"):
        value = value.collation or value.distances
    return getattr(value, "_origin", _Origin())


def _recipe(texts: Texts, given: Recipe | None) -> Recipe:
    return given or _origin(texts).recipe or Recipe()


def _source(texts: Texts) -> Source:
    if isinstance(texts, Collation):
        return Source("The collation", texts)
    return Source("The distances", distances=texts) if isinstance(texts, Distances) else texts


def _collation(texts: Texts) -> Collation:
    if collation := _source(texts).collation:
        return collation
    raise NoAnswerError(NO_READINGS)
