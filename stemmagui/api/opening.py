"""Opens whatever the editor points at as a project."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from stemmagui.analysis.provenance import other_releases
from stemmagui.formats.catalogue import read_catalogue
from stemmagui.formats.reading import read_source
from stemmagui.formats.stemmata import UNMISTAKABLE_SUFFIXES, looks_like_stemma, read_stemma
from stemmagui.model.errors import FileError, Notice, StemmaError
from stemmagui.model.sigla import listed
from stemmagui.model.source import AS_GUESSED, ImportSettings, Source
from stemmagui.project.cataloguing import editions_left_out, known_sigla, new_project, with_entries
from stemmagui.project.file_judgements import EDITION, file_judgements
from stemmagui.project.state import Project
from stemmagui.project.storage import Opened, load_project
from stemmagui.readings.apparatus import locus_of
from stemmagui.readings.loci import passage
from stemmagui.runtime.files import blaming, bundled, read_file
from stemmagui.runtime.job import Job
from stemmagui.simulation import Scenario, simulate

PROJECT_SUFFIX = ".stemma"
EXAMPLE_NAME = "Example (an artificial tradition)"


def is_project(paths: Sequence[Path]) -> bool:
    return len(paths) == 1 and paths[0].suffix.lower() == PROJECT_SUFFIX


def is_stemma(paths: Sequence[Path]) -> bool:
    """Whether this is one file that holds a stemma and no collation."""
    if len(paths) != 1 or not paths[0].is_file():
        return False
    return paths[0].suffix.lower() in UNMISTAKABLE_SUFFIXES or looks_like_stemma(
        read_file(paths[0])
    )


def open_project(paths: Sequence[Path], settings: ImportSettings, job: Job) -> Opened:
    """A saved project with its results, or a new one for a collation or transcriptions."""
    if is_project(paths):
        if settings != AS_GUESSED:
            raise FileError(paths[0], "A project is read already: import settings do not apply.")
        saved = load_project(paths[0])
        return saved._replace(notices=saved.notices + other_releases(saved.runs))
    return Opened(new_project(read_source(paths, settings, job)))


def informed(
    opened: Opened,
    catalogue: Path | None,
    edition: Path | Literal["none"] | None,
    ignored: Collection[str],
    job: Job,
) -> Opened:
    """With what the editor knows besides the texts, and a word on the editions left out."""
    project, notices = opened.project, opened.notices
    if catalogue:
        entries, skipped = read_catalogue(catalogue, known_sigla(project))
        project, notices = with_entries(project, entries), notices + skipped
    kinds = file_judgements(project.source)
    if unknown := set(ignored).difference(kinds):
        raise StemmaError(
            f"The file has no judgements of the kind {listed(unknown)}. "
            f"It has: {listed(kinds) or 'none'}."
        )
    off = project.judgements.switched_off.union(ignored)
    if edition == "none":
        project, off = replace(project, edition=None), off | {EDITION}.intersection(kinds)
    elif edition:
        project = with_edition(project, edition, job)
    project = project.with_switched_off(off)
    return opened._replace(project=project, notices=notices + editions_left_out(project))


def confined(opened: Opened, cited: str | None) -> Opened:
    """To the passage FROM..TO, if one is cited, with a word on how that was understood."""
    if cited is None:
        return opened
    project = opened.project
    if not (collation := project.mended().collation):
        raise FileError(project.source.name, "It holds distances alone, and so has no passages.")
    with blaming(project.source.name):
        places = passage(collation, cited)
    loci = f" ({locus_of(collation, places)})" * any(collation.loci)
    notice = Notice(
        f"Only places {places.start + 1:,} to {places.stop:,} of {collation.places:,} count{loci}."
    )
    return opened._replace(project=project.with_passage(places), notices=(*opened.notices, notice))


def with_edition(project: Project, path: Path, job: Job) -> Project:
    """With the editor's own text, aligned to the collation."""
    from stemmagui.formats.transcriptions import read_edition  # it loads the compiled kernels

    if not (collation := project.source.collation):
        raise FileError(path, "There is no collation to align this text to.")
    with blaming(path):
        return replace(project, edition=read_edition(path, collation, job))


def with_reference(project: Project, path: Path) -> Project:
    reference, _ = read_stemma(path, project.source.witnesses)
    return replace(project, reference=reference, reference_name=path.name)


def example(job: Job) -> Project:
    """The bundled artificial tradition, with its true stemma as the reference."""
    folder = bundled("resources/example")
    source = read_source([folder / "collation.tsv"], ImportSettings(), job)
    project = Project(replace(source, name=EXAMPLE_NAME, paths=()))
    return replace(with_reference(project, folder / "stemma.dot"), reference_name="the true stemma")


def simulated(scenario: Scenario, base_text: str | None, job: Job) -> Project:
    """A new artificial tradition, with its true stemma as the reference."""
    tradition = simulate(scenario, base_text, job)
    source = Source(
        f"Artificial tradition {scenario.seed}", tradition.collation, format="Simulated"
    )
    return Project(source, reference=tradition.stemma, reference_name="the true stemma")
