"""Import settings, with a preview of what they give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QPlainTextEdit,
    QStackedWidget,
    QTableView,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from stemmagui.formats.reading import PASTED, Origin, identify, read_pasted, read_source
from stemmagui.formats.recognition import TRANSCRIPTIONS, WORKBOOK
from stemmagui.formats.text import decode
from stemmagui.gui.background import Background
from stemmagui.gui.fonts import reading_font
from stemmagui.gui.importing.preview import PreviewModel
from stemmagui.gui.importing.settings_form import SettingsForm
from stemmagui.gui.importing.sigla_panel import SiglaPanel
from stemmagui.gui.importing.summary import NoticeTable, findings, headline
from stemmagui.gui.widgets import DialogButtons, button, heading, label
from stemmagui.model.errors import FileError, StemmaError
from stemmagui.model.source import AS_GUESSED, ImportSettings, Source
from stemmagui.runtime.files import read_file
from stemmagui.runtime.job import Job

_TYPING_PAUSE = 250  # milliseconds
_LINES_SHOWN = 60


@dataclass(frozen=True)
class _Attempt:
    source: Source | None
    headline: str
    applicable: Sequence[str] = ()
    """The settings that may mend a reading that failed."""
    sheets: Sequence[str] = ()
    opening: str = ""
    """The first lines of a text that could not be read, by which to choose its settings."""


class ImportDialog(QDialog):
    """Once accepted, `source` is the origin as read with the settings shown."""

    def __init__(
        self, origin: Origin, settings: ImportSettings = AS_GUESSED, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.source: Source | None = None
        self._origin = origin
        name = PASTED if isinstance(origin, str) else ", ".join(path.name for path in origin[:3])
        self.setWindowTitle(f"Import Settings – {name}")
        self._background = Background(self)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._pause.timeout.connect(self._read)
        self.form, self.sigla = SettingsForm(settings), SiglaPanel(settings.sigla or ())
        self.form.changed.connect(self._outdate)
        self.sigla.changed.connect(self._outdate)
        self.headline, self.notices = heading("Reading…"), NoticeTable()
        self.headline.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.findings = label("", muted=True)
        self.preview = PreviewModel(self)
        self._lay_out()
        self._read()

    def _lay_out(self) -> None:
        self._table = QTableView(wordWrap=False)
        self._table.setFont(reading_font())
        self._table.setToolTip("The collation as these settings read it.")
        self._table.setTabKeyNavigation(False)
        self._table.setModel(self.preview)
        self.opening = QPlainTextEdit(
            readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap
        )
        self.opening.setToolTip("The first lines, as they stand in the file.")
        self._shown = QStackedWidget()
        self._shown.setToolTip(self._table.toolTip())
        self._shown.addWidget(self._table)
        self._shown.addWidget(self.opening)
        self._tabs = QTabWidget()
        for page, title in ((self._shown, "&Preview"), (self.sigla, "&Sigla"), (self.notices, "")):
            self._tabs.setTabToolTip(self._tabs.addTab(page, title), page.toolTip())
        self._show_notices(None)
        buttons = DialogButtons(self, "Open the file as the preview shows it.")
        self.ok = buttons.ok
        self.ok.setEnabled(False)
        reset = button("&Guess Everything", "Clear every setting and correction.", self.reset)
        buttons.addButton(reset, QDialogButtonBox.ButtonRole.ResetRole)
        result = QVBoxLayout()
        result.addWidget(self.headline)
        result.addWidget(self.findings)
        result.addWidget(self._tabs, 1)
        columns = QHBoxLayout()
        columns.addWidget(self.form)
        columns.addLayout(result, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(columns, 1)
        layout.addWidget(buttons)
        self.resize(1100, 660)

    def reset(self) -> None:
        self.form.reset()
        self.sigla.reset()
        self._outdate()

    def done(self, result: int) -> None:
        self._pause.stop()
        self._background.cancel()
        super().done(result)

    def _outdate(self) -> None:
        self._background.cancel()
        self.source = None
        self.ok.setEnabled(False)
        self._table.setEnabled(False)
        self.headline.setText("Reading…")
        self._pause.start()

    def _read(self) -> None:
        origin, settings = (
            self._origin,
            replace(self.form.settings(), sigla=self.sigla.corrections()),
        )
        self._background.start(
            lambda job: _attempt(origin, settings, job),
            self._show,
            lambda error: self._show(_Attempt(None, _fault(error), ("encoding",))),
        )

    def _show(self, attempt: _Attempt) -> None:
        source = self.source = attempt.source
        self.headline.setText(attempt.headline)
        found = findings(source).items() if source else ()
        self.findings.setText("\n".join(f"{title}: {what}" for title, what in found))
        self.findings.setVisible(bool(found))
        self.form.show_reading(
            attempt.applicable, source.chosen if source else None, attempt.sheets
        )
        self.preview.show_source(source)
        self._table.setEnabled(True)
        self.opening.setPlainText(attempt.opening)
        self._shown.setCurrentWidget(self.opening if attempt.opening else self._table)
        self._show_notices(source)
        if source:
            self.sigla.show_source(source)
        self.ok.setEnabled(bool(source))

    def _show_notices(self, source: Source | None) -> None:
        notices = source.notices if source else ()
        self.notices.show_notices(notices)
        self._tabs.setTabText(self._tabs.indexOf(self.notices), f"&Notices ({len(notices)})")


def _attempt(origin: Origin, settings: ImportSettings, job: Job) -> _Attempt:
    """A file that cannot be read still has settings that may mend it."""
    try:
        if isinstance(origin, str):
            source = read_pasted(origin, settings, job)
        else:
            source = read_source(origin, settings, job)
    except StemmaError as error:
        kind = identify(origin, settings)
        if isinstance(origin, str):
            applicable = [name for name in kind.settings if name != "encoding"]
            return _Attempt(None, _fault(error), applicable, opening=_first_lines(origin))
        is_text = kind not in (WORKBOOK, TRANSCRIPTIONS)
        text = decode(read_file(origin[0]), settings.encoding) if is_text else ""
        sheets = _sheets(origin[0]) if kind is WORKBOOK else ()
        return _Attempt(None, _fault(error), kind.settings, sheets, _first_lines(text))
    sheets = _sheets(Path(source.paths[0])) if source.chosen.sheet else ()
    return _Attempt(source, f"{source.format}: {headline(source)}", sheets=sheets)


def _sheets(workbook: Path) -> Sequence[str]:
    from stemmagui.formats.tables.workbook import sheet_names

    return sheet_names(read_file(workbook))


def _first_lines(text: str) -> str:
    lines = text.split("\n", _LINES_SHOWN)[:_LINES_SHOWN]
    return "\n".join(f"{number}\t{line[:300]}" for number, line in enumerate(lines, 1) if text)


def _fault(error: StemmaError) -> str:
    if isinstance(error, FileError):
        error = FileError(Path(error.file).name, error.cause, error.where)
    return f"Cannot be read with these settings. {error}"
