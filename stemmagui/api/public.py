"""The Python API, which `import stemmagui` offers. `docs/api.md` has examples."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any
from warnings import warn

from stemmagui.analysis.distances import measure
from stemmagui.analysis.excerpting import excerpt
from stemmagui.analysis.network import NetworkSettings, network_of
from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.preparing import prepare
from stemmagui.analysis.provenance import stored_result
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.result import Result
from stemmagui.api.answers import Answer, table_of
from stemmagui.api.editions import Edition, edition_of
from stemmagui.api.exporting import picture_notices, project_figure, stemma_bytes
from stemmagui.api.heatmaps import NO_READINGS
from stemmagui.api.imputation import ImputationExperiment, run_experiment
from stemmagui.api.networks import NetworkSketch, network_bytes
from stemmagui.api.opening import confined, informed, open_project
from stemmagui.api.overwriting import refuse_inputs, source_files
from stemmagui.api.recensions import needs_inference
from stemmagui.comparison.similarity import Score, score
from stemmagui.figures.heatmap import Heatmap, heatmap_figure
from stemmagui.figures.network.style import NetworkStyle
from stemmagui.figures.style import Family, FigureStyle
from stemmagui.formats import stemmata
from stemmagui.formats.writers.answers import write_table
from stemmagui.formats.writers.distances import write_distances
from stemmagui.formats.writing import write_collation
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.distances import Distances
from stemmagui.model.errors import NoAnswerError, StemmaError
from stemmagui.model.source import ImportSettings, Source
from stemmagui.model.standing import Standing
from stemmagui.model.stemma import Link, Stemma
from stemmagui.project.state import Project
from stemmagui.project.storage import Opened
from stemmagui.readings import evidence as _evidence
from stemmagui.readings import grouping as _grouping
from stemmagui.readings import relatives as _relatives
from stemmagui.readings.apparatus import Apparatus
from stemmagui.render.export import figure_bytes
from stemmagui.runtime.files import blaming, write_files
from stemmagui.runtime.job import Job
from stemmagui.simulation import Scenario, simulate
from stemmagui.splits.network import Network
from stemmagui.typesetting.style import ApparatusStyle

__all__ = [
    "ApparatusStyle",
    "Collation",
    "Distances",
    "Edition",
    "Family",
    "FigureStyle",
    "Gap",
    "ImputationExperiment",
    "Job",
    "Link",
    "Network",
    "Recipe",
    "Result",
    "Scenario",
    "Score",
    "Source",
    "Stemma",
    "StemmaError",
    "curves",
    "distances",
    "edition",
    "evidence",
    "export",
    "export_heatmap",
    "export_table",
    "grouping",
    "imputation",
    "infer",
    "network",
    "profile",
    "read",
    "read_stemma",
    "relatives",
    "score",
    "simulate",
]

File = str | PathLike[str]
Texts = Source | Collation | Distances


@dataclass(frozen=True)
class _Origin:
    """The files behind a value that was handed out, and the choices saved with them."""

    files: tuple[Path, ...] = ()
    recipe: Recipe | None = None
    network: NetworkSettings | None = None
    style: FigureStyle | None = None
    standing: Standing | None = None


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
    origin = _Origin(
        tuple(path.absolute() for path in files),
        opened.project.recipe,
        opened.project.network,
        opened.project.style,
    )
    _mark(origin, source, source.collation, source.distances, source.edition)
    vars(source)["_opened"] = opened  # an edition needs the scribes' words and the editor's choices
    return source


def read_stemma(path: File, witnesses: Iterable[str] = ()) -> Stemma:
    """The `witnesses` of a collation settle labels that the file leaves unclear."""
    return stemmata.read_stemma(Path(path), tuple(witnesses))[0]


def infer(texts: Texts, recipe: Recipe | None = None, *, job: Job | None = None) -> Result:
    result = analyse(_source(texts), _recipe(texts, recipe), job)
    standing = Standing.of(result.stemma, result.claims)
    _mark(replace(_origin(texts), standing=standing), result.stemma, result.distances)
    return result


def imputation(
    texts: Texts,
    reference: Stemma | None = None,
    recipe: Recipe | None = None,
    *,
    job: Job | None = None,
) -> ImputationExperiment:
    """The 2009 experiment, with the `recipe`'s compressor, seed and draws.

    Without a `reference`, the trees are scored against the file's or the project's own, if any.
    """
    source = _source(texts)
    opened: Opened | None = vars(source).get("_opened")
    reference = reference or (opened.project if opened else source).reference
    found = run_experiment(source, _recipe(texts, recipe), reference, (), job or Job())
    _mark(_origin(texts), found)
    return found


def distances(texts: Texts, recipe: Recipe | None = None, *, job: Job | None = None) -> Distances:
    measured = measure(_source(texts), _recipe(texts, recipe), job or Job())[0]
    _mark(_origin(texts), measured)
    return measured


def network(
    texts: Texts,
    recipe: Recipe | None = None,
    *,
    least_places: int | None = None,
    job: Job | None = None,
) -> Network:
    """NeighborNet on the `recipe`'s distance or, without one, on differing places."""
    saved = _origin(texts).network or NetworkSettings()
    settings = NetworkSettings(
        (recipe or saved).distance, saved.least_places if least_places is None else least_places
    )
    found = network_of(_source(texts), _recipe(texts, recipe), settings, job or Job())
    _mark(_origin(texts), found)
    return found


def edition(
    texts: Texts,
    stemma: Stemma | Result | None = None,
    recipe: Recipe | None = None,
    *,
    copy: str = "",
    job: Job | None = None,
) -> Edition:
    """The archetype's text, or a `copy`'s. The top of a `Stemma` is taken for the archetype.

    Without one it is the project's own, or else inferred.
    """
    source, job = _source(texts), job or Job()
    opened: Opened = vars(source).get("_opened") or Opened(Project(source, top=source.archetype))
    project = replace(opened.project, recipe=_recipe(texts, recipe))
    result = stemma if isinstance(stemma, Result) else None
    if isinstance(stemma, Stemma):
        project = replace(project, draft=replace(stemma, rooted=True), top=None)
    elif result:
        project = replace(project, draft=None)
    elif needs_inference(project):
        result = stored_result(opened.runs, project.judged(), project.recipe)
        result = result or analyse(project.judged(), project.recipe, job)
    found = edition_of(project, result, copy, job)
    _mark(_origin(texts), found)
    return found


def evidence(
    texts: Texts,
    group: Iterable[str],
    recipe: Recipe | None = None,
    *,
    against: Iterable[str] | None = None,
    most: float = _evidence.MOST,
    few: float = _evidence.FEW,
) -> _evidence.Evidence:
    """The readings for and against a group, under the recipe's normalisation."""
    return _evidence.evidence(_compared(texts, recipe), group, against, most, few)


def relatives(
    texts: Texts, witness: str, recipe: Recipe | None = None
) -> tuple[_relatives.Relative, ...]:
    """The others, nearest first."""
    return _relatives.relatives(_compared(texts, recipe), witness)


def profile(texts: Texts, witness: str, recipe: Recipe | None = None) -> _relatives.Profile:
    """How much of the witness is extant, its singular readings and its relatives."""
    return _relatives.profile(_compared(texts, recipe), witness)


def curves(
    texts: Texts, witness: str, along: Iterable[str] = (), recipe: Recipe | None = None
) -> _relatives.RelativeCurves:
    """How the witness differs along the text from these or, without any, from the nearest."""
    return _relatives.nearest_relatives(_compared(texts, recipe), witness, (), tuple(along))


def grouping(texts: Texts, recipe: Recipe | None = None) -> _grouping.Grouping:
    """Whose text each witness follows, stretch by stretch."""
    return _grouping.grouping(_compared(texts, recipe))


def export_table(
    answer: Answer,
    path: File,
    texts: Texts,
    recipe: Recipe | None = None,
    *,
    overwrite: bool = False,
) -> None:
    """Write as .xlsx or .csv what `evidence`, `relatives`, `curves` or `grouping` gave for these
    texts and this recipe."""
    apparatus = Apparatus(_compared(texts, recipe), _collation(texts))
    rows = table_of(answer, apparatus, _source(texts).catalogue, Job())
    with blaming(path := Path(path)):
        if not overwrite:
            refuse_inputs([path], _origin(texts).files, "overwrite=True")
        write_files({path: write_table(rows, path.suffix)})


def export(
    what: Stemma | Collation | Distances | Network | Edition | ImputationExperiment,
    path: File,
    texts: Texts | None = None,
    *,
    style: FigureStyle | None = None,
    apparatus: ApparatusStyle | None = None,
    overwrite: bool = False,
) -> None:
    """Write in the format that the suffix names. With `texts`, a drawing gets its bars and dates,
    and TEI the catalogue and the editor's text. A drawing has this `style`, or else its project's.
    An edition has this `apparatus`, or else its project's; in TEI, one that leaves nothing out.

    A file that `what` or the `texts` came from is replaced only with `overwrite`.
    """
    path = Path(path)
    style = style or _origin(texts).style or _origin(what).style or FigureStyle()
    with blaming(path):
        if isinstance(what, Collation):
            source = _source(texts or what)
            edition = source.edition if source.collation is what else None
            files = write_collation(what, path, None, source.catalogue, edition)
        elif isinstance(what, Distances):
            files = {path: write_distances(what, path.suffix)}
        elif isinstance(what, Edition):
            files = {path: what.file(path.suffix, Job(), apparatus)}
        elif isinstance(what, ImputationExperiment):
            files = {path: figure_bytes(what.figure(style), path.suffix)}
        elif isinstance(what, Network):
            sketch = NetworkSketch(what, NetworkStyle(), style)
            files = {path: network_bytes(what, path.suffix, lambda: sketch.drawing(Job()).figure)}
        else:
            project = Project(_source(texts) if texts else Source(""), style=style)
            figure = cache(lambda: project_figure(project, what, _origin(what).standing))
            for notice in picture_notices(path.suffix, figure):
                warn(str(notice), stacklevel=2)
            files = {path: stemma_bytes(what, path.suffix, figure)}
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


def _compared(texts: Texts, recipe: Recipe | None) -> Collation:
    return prepare(_collation(texts), _recipe(texts, recipe), Job()).collation


def _collation(texts: Texts) -> Collation:
    if collation := _source(texts).collation:
        return collation
    raise NoAnswerError(NO_READINGS)
