"""Light, dark, or whatever the system has: the colours of every widget."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from stemmagui.figures.palette import PAPER, Colour
from stemmagui.runtime.files import bundled

THEMES = {"system": "As the System", "light": "Light", "dark": "Dark"}


@dataclass(frozen=True)
class Scheme:
    """Blue is what is chosen and amber what needs care, which no colour blindness confuses."""

    window: Colour
    paper: Colour
    stripe: Colour
    control: Colour
    hover: Colour
    rule: Colour
    outline: Colour
    ink: Colour
    muted: Colour
    disabled: Colour
    accent: Colour
    """For lines and letters."""
    fill: Colour
    """Under white letters."""
    tint: Colour
    """Under ink."""
    notice: Colour
    amber: Colour


LIGHT = Scheme(
    window="#f7f6f3",
    paper="#ffffff",
    stripe="#faf9f7",
    control="#ffffff",
    hover="#eae8e3",
    rule="#e2dfd9",
    outline="#c9c5bd",
    ink="#1f2329",
    muted="#5b626c",
    disabled="#a0a3a8",
    accent="#1b62ab",
    fill="#2268b2",
    tint="#e1ecf9",
    notice="#fdf3dc",
    amber="#c98a12",
)
DARK = Scheme(
    window="#24272d",
    paper="#1b1d22",
    stripe="#202329",
    control="#30343c",
    hover="#383d46",
    rule="#363a43",
    outline="#4d535e",
    ink="#e5e7eb",
    muted="#a9b0bb",
    disabled="#6c737e",
    accent="#7db7f2",
    fill="#2f70b7",
    tint="#263a53",
    notice="#3a3220",
    amber="#dba53c",
)


def chosen_theme() -> str:
    return str(QSettings().value("theme", "system"))


def use_theme(theme: str) -> None:
    QSettings().setValue("theme", theme)
    schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
    hints = QApplication.styleHints()
    hints.setColorScheme(schemes.get(theme, Qt.ColorScheme.Unknown))
    # Many Linux desktops ignore that request, so the palette is set as well.
    scheme = DARK if schemes.get(theme, hints.colorScheme()) == Qt.ColorScheme.Dark else LIGHT
    sheet = Template(bundled("resources/window.qss").read_text("utf-8"))
    application = _application()
    application.setStyleSheet("")  # which would keep the new palette from the widgets
    application.setPalette(_palette(scheme))
    application.setStyleSheet(
        sheet.substitute(asdict(scheme), icons=bundled("resources/icons").as_posix())
    )


@contextmanager
def unstyled() -> Iterator[None]:
    """For building many widgets: under a style sheet, each is styled again at each nesting."""
    application = _application()
    sheet = application.styleSheet()
    application.setStyleSheet("")
    try:
        yield
    finally:
        application.setStyleSheet(sheet)


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def _palette(scheme: Scheme) -> QPalette:
    palette, role = QPalette(QColor(scheme.control), QColor(scheme.window)), QPalette.ColorRole
    letters = role.Text, role.WindowText, role.ButtonText
    for name, colour in {
        **dict.fromkeys(letters, scheme.ink),
        role.Base: scheme.paper,
        role.AlternateBase: scheme.stripe,
        role.Mid: scheme.outline,
        role.PlaceholderText: scheme.muted,
        role.Highlight: scheme.fill,
        role.HighlightedText: PAPER,
        role.Accent: scheme.accent,
        role.Link: scheme.accent,
    }.items():
        palette.setColor(name, QColor(colour))
    for name in letters:
        palette.setColor(QPalette.ColorGroup.Disabled, name, QColor(scheme.disabled))
    return palette
