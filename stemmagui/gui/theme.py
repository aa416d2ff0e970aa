"""Light, dark, or whatever the system has."""

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

THEMES = {"system": "As the System", "light": "Light", "dark": "Dark"}

_PaletteRole = QPalette.ColorRole
_LIGHT_AND_DARK = {
    _PaletteRole.Base: ("#ffffff", "#1e2023"),
    _PaletteRole.AlternateBase: ("#f5f5f5", "#26292c"),
    _PaletteRole.Mid: ("#c4c4c4", "#5d636a"),
    _PaletteRole.PlaceholderText: ("#666666", "#b4b9bf"),
    _PaletteRole.Highlight: ("#1f6fb0", "#2f74ad"),
    _PaletteRole.HighlightedText: ("#ffffff", "#ffffff"),
    _PaletteRole.Accent: ("#1f6fb0", "#56a4e0"),
    _PaletteRole.Link: ("#0b5cad", "#7cbcf0"),
}
# The style draws outlines darker than the window, where nobody sees them.
_DARK_OUTLINES = """
QCheckBox::indicator:unchecked, QListView::indicator:unchecked {
  border: 1px solid #9aa1a8; background: #1e2023
}
QMenu::separator { height: 1px; background: #6b7178 }
"""


def chosen_theme() -> str:
    return str(QSettings().value("theme", "system"))


def use_theme(theme: str) -> None:
    QSettings().setValue("theme", theme)
    schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
    hints = QApplication.styleHints()
    hints.setColorScheme(schemes.get(theme, Qt.ColorScheme.Unknown))
    # Many Linux desktops ignore that request, so the palette is set as well.
    dark = schemes.get(theme, hints.colorScheme()) == Qt.ColorScheme.Dark
    palette = QPalette(
        QColor("#4a4f55" if dark else "#f4f4f4"), QColor("#3b3f44" if dark else "#f0f0f0")
    )
    for role, colours in _LIGHT_AND_DARK.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in _PaletteRole.Text, _PaletteRole.WindowText, _PaletteRole.ButtonText:
        palette.setColor(
            QPalette.ColorGroup.Disabled, role, QColor("#8c9298" if dark else "#9a9a9a")
        )
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setStyleSheet("")  # which would keep the new palette from the widgets
    application.setPalette(palette)
    application.setStyleSheet(_DARK_OUTLINES if dark else "")
