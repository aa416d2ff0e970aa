"""Asking for files."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget


def _name_filter(title: str, suffixes: Iterable[str]) -> str:
    return f"{title} ({' '.join(f'*{suffix}' for suffix in suffixes)})"


def last_folder() -> Path:
    return Path(str(QSettings().value("folder", str(Path.home()))))


def remember_folder(path: Path) -> None:
    QSettings().setValue("folder", str(path.absolute().parent))


def dragged_files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def ask_what_to_open(
    parent: QWidget, title: str, kind: str, suffixes: Iterable[str], folder: Path | None = None
) -> list[Path]:
    """One file or several; none if the editor cancels."""
    filters = f"{_name_filter(kind, suffixes)};;All files (*)"
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(folder or last_folder()), filters)
    if names:
        remember_folder(Path(names[0]))
    return [Path(name) for name in names]


def ask_where_to_save(
    parent: QWidget, title: str, name: str, formats: Mapping[str, str]
) -> Path | None:
    """A path ending in one of the suffixes of `formats`: the one typed, or else the one picked."""
    filters = {_name_filter(kind, [suffix]): suffix for suffix, kind in formats.items()}
    dialog = QFileDialog(parent, title, str(last_folder()))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    # The dialog adds the suffix itself, so that it asks before overwriting the real name.
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(name.replace(".", " ").replace("/", " "))
    try:
        while dialog.exec():
            path = Path(dialog.selectedFiles()[0])
            if path.suffix.lower() in formats:
                remember_folder(path)
                return path
            dialog.selectFile(f"{path.name}.{dialog.defaultSuffix()}")
        return None
    finally:
        dialog.deleteLater()
