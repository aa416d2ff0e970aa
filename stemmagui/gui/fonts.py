"""The face in which the scribes' words are shown."""

from PySide6.QtGui import QFont, QFontDatabase, QGuiApplication

from stemmagui.runtime.files import bundled

READING_FACE = "Gentium Book Plus"
_SMALL_LETTERS = 1.15
"""At this size its letters are as tall as those of the window's own face."""


def load_fonts() -> None:
    for path in sorted(bundled("resources/fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


def reading_font(scale: float = 1) -> QFont:
    """For Latin, polytonic Greek and Cyrillic. The system's fonts supply other scripts."""
    font = QFont(READING_FACE)
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPointSizeF(QGuiApplication.font().pointSizeF() * _SMALL_LETTERS * scale)
    return font
