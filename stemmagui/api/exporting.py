"""A project's stemma as a file of any kind."""

from collections.abc import Callable

from stemmagui.figures.figure import Figure
from stemmagui.figures.stemma import branch_colouring, stemma_figure
from stemmagui.formats.stemmata import STEMMA_WRITERS, write_stemma
from stemmagui.model.stemma import Stemma
from stemmagui.project.state import Project
from stemmagui.render.export import FIGURE_FORMATS, figure_bytes

STEMMA_EXPORTS = FIGURE_FORMATS | STEMMA_WRITERS
HEATMAP_EXPORTS = {suffix: FIGURE_FORMATS[suffix] for suffix in (".svg", ".pdf", ".png")}


def project_figure(project: Project, stemma: Stemma) -> Figure:
    """In the project's style, with bars of extant text and the colours of its reference."""
    source = project.displayed()
    coverage = source.collation.coverage_of if source.collation else {}
    colouring = branch_colouring(stemma, project.reference) if project.reference else None
    return stemma_figure(stemma, project.style, coverage, colouring, source.catalogue)


def stemma_bytes(stemma: Stemma, suffix: str, figure: Callable[[], Figure]) -> bytes:
    """`figure` is called only for the formats that are pictures."""
    if suffix.lower() in FIGURE_FORMATS:
        return figure_bytes(figure(), suffix)
    return write_stemma(stemma, suffix)
