"""A project's stemma as a file of any kind."""

from collections.abc import Callable

from stemmagui.figures.figure import Figure
from stemmagui.figures.stemma import stemma_figure, styled_colouring
from stemmagui.formats.stemmata import STEMMA_WRITERS, write_stemma
from stemmagui.model.errors import Notice
from stemmagui.model.standing import Standing
from stemmagui.model.stemma import Stemma
from stemmagui.project.state import Project
from stemmagui.render.export import FIGURE_FORMATS, figure_bytes

STEMMA_EXPORTS = FIGURE_FORMATS | STEMMA_WRITERS
HEATMAP_EXPORTS = {suffix: FIGURE_FORMATS[suffix] for suffix in (".svg", ".pdf", ".png")}


def project_figure(project: Project, stemma: Stemma, standing: Standing | None = None) -> Figure:
    """In the project's style, with bars of extant text."""
    source = project.displayed()
    coverage = source.collation.coverage_of if source.collation else {}
    colouring = styled_colouring(stemma, project.style, source.catalogue, project.reference)
    return stemma_figure(stemma, project.style, coverage, colouring, source.catalogue, standing)


def root_notices(standing: Standing | None, suffix: str) -> list[Notice]:
    """A picture has a caption to say this."""
    if not (standing and standing.uncertain) or suffix.lower() in FIGURE_FORMATS:
        return []
    return [Notice(f"{standing.root_sentence} A {suffix} file does not record that doubt.")]


def picture_notices(suffix: str, figure: Callable[[], Figure]) -> list[Notice]:
    """What to know of the figure, if the suffix is a picture's."""
    return list(map(Notice, figure().notices)) if suffix.lower() in FIGURE_FORMATS else []


def stemma_bytes(stemma: Stemma, suffix: str, figure: Callable[[], Figure]) -> bytes:
    """`figure` is called only for the formats that are pictures."""
    if suffix.lower() in FIGURE_FORMATS:
        return figure_bytes(figure(), suffix)
    return write_stemma(stemma, suffix)
