"""The Export menu's work."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Signal
from PySide6.QtWidgets import QWidget

from stemmagui.analysis.distances import measure
from stemmagui.api.editions import edition_of
from stemmagui.api.exporting import (
    HEATMAP_EXPORTS,
    STEMMA_EXPORTS,
    picture_notices,
    root_notices,
    stemma_bytes,
)
from stemmagui.api.networks import NETWORK_EXPORTS, NetworkSketch, network_bytes
from stemmagui.api.overwriting import refuse_inputs, source_files
from stemmagui.figures.figure import Figure
from stemmagui.figures.heatmap import Heatmap, heatmap_figure
from stemmagui.formats.stemmata import export_notices
from stemmagui.formats.writers.answers import TABLE_WRITERS, Row, write_table
from stemmagui.formats.writers.distances import DISTANCE_WRITERS, distance_notices, write_distances
from stemmagui.formats.writing import (
    COLLATION_WRITERS,
    collation_notices,
    write_collation,
)
from stemmagui.gui.background import Background
from stemmagui.gui.files.dialogs import ask_where_to_save
from stemmagui.gui.widgets import warn
from stemmagui.gui.workspace import Workspace
from stemmagui.model.errors import Notice
from stemmagui.render.export import FIGURE_FORMATS, figure_bytes
from stemmagui.runtime.files import write_files
from stemmagui.runtime.job import Job

Files = Mapping[Path, bytes]


class Exporter(QObject):
    """Each export takes what is on screen when it is asked for, and writes it in the background."""

    line_added = Signal(Background)
    exported = Signal(str)

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._window = workspace, parent

    def stemma(self, figure: Figure) -> None:
        stemma, standing = self._workspace.stemma, self._workspace.standing
        if stemma and (path := self._ask("stemma", STEMMA_EXPORTS)):
            self._write(
                lambda _: {path: stemma_bytes(stemma, path.suffix, lambda: figure)},
                lambda: [
                    *export_notices(stemma, path.suffix),
                    *picture_notices(path.suffix, lambda: figure),
                    *root_notices(standing, path.suffix),
                ],
            )

    def heatmap(self, heatmap: Heatmap | None) -> None:
        places = self._workspace.project.passage
        if heatmap and (path := self._ask("heatmap", HEATMAP_EXPORTS)):
            self._write(
                lambda _: {path: figure_bytes(heatmap_figure(heatmap, places), path.suffix)}
            )

    def picture(self, what: str, draw: Callable[[], Figure]) -> None:
        figure = cache(draw)
        if path := self._ask(what, FIGURE_FORMATS):
            self._write(
                lambda _: {path: figure_bytes(figure(), path.suffix)},
                lambda: picture_notices(path.suffix, figure),
            )

    def table(self, what: str, rows: Callable[[Job], Sequence[Row]]) -> None:
        if path := self._ask(what, TABLE_WRITERS):
            self._write(lambda job: {path: write_table(rows(job), path.suffix)})

    def distances(self) -> None:
        project, result = self._workspace.project, self._workspace.result
        own = result.distances if result else None
        notices: list[Notice] = []

        def files(path: Path, job: Job) -> Files:
            distances = own or measure(project.judged(), project.recipe, job)[0]
            notices.extend(distance_notices(distances, path.suffix))
            return {path: write_distances(distances, path.suffix)}

        if path := self._ask("distances", DISTANCE_WRITERS):
            self._write(partial(files, path), lambda: notices)

    def network(self, sketched: Callable[[Job], NetworkSketch]) -> None:
        notices: list[Notice] = []

        def files(path: Path, job: Job) -> Files:
            sketch = sketched(job)
            figure = cache(lambda: sketch.drawing(job).figure)
            notices.extend(picture_notices(path.suffix, figure))
            return {path: network_bytes(sketch.network, path.suffix, figure)}

        if path := self._ask("network", NETWORK_EXPORTS):
            self._write(partial(files, path), lambda: notices)

    def collation(self) -> None:
        source = self._workspace.project.excerpt()
        if (collation := source.collation) and (path := self._ask("collation", COLLATION_WRITERS)):
            self._write(
                lambda job: write_collation(collation, path, job, source.catalogue, source.edition),
                lambda: collation_notices(collation, path.suffix),
            )

    def edition(self, copy: str) -> None:
        from stemmagui.typesetting.writing import WRITERS  # its libraries are slow to import

        project, result = self._workspace.project, self._workspace.result
        if path := self._ask("edition", WRITERS):
            self._write(
                lambda job: {path: edition_of(project, result, copy, job).file(path.suffix, job)}
            )

    def report(self) -> None:
        from stemmagui.report.html import report_bytes

        project, result = self._workspace.project, self._workspace.result
        if path := self._ask("report", {".html": "Web page"}):
            self._write(lambda job: {path: report_bytes(project, result, job)})

    def finish(self) -> None:
        """Wait for the exports under way, since closing the window would drop them."""
        while any(line.busy for line in self.findChildren(Background)):
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def _ask(self, what: str, formats: Mapping[str, str]) -> Path | None:
        name = f"{Path(self._workspace.project.source.name).stem} {what}"
        return ask_where_to_save(self._window, f"Export the {what}", name, formats)

    def _write(
        self, make: Callable[[Job], Files], left_out: Callable[[], Sequence[Notice]] = tuple
    ) -> None:
        source = self._workspace.project.source

        def work(job: Job) -> tuple[Files, Sequence[Notice]]:
            job.step("Exporting")
            files, notices = make(job), left_out()
            job.check()
            refuse_inputs(files, source_files(source))
            write_files(files)
            return files, notices

        def done(outcome: tuple[Files, Sequence[Notice]]) -> None:
            files, notices = outcome
            self.exported.emit(f"Exported {' and '.join(path.name for path in files)}.")
            if notices:
                warn(self._window, "Exported", "\n\n".join(map(str, notices)))

        # A line that is free, so that a second export does not cancel the first.
        if not (line := next((old for old in self.findChildren(Background) if not old.busy), None)):
            self.line_added.emit(line := Background(self))
        line.start(work, done, lambda error: warn(self._window, "Not Exported", error))
