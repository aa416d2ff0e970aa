"""Lucide's icons, in one grey that shows on light and on dark."""

from PySide6.QtGui import QIcon

from stemmagui.runtime.files import bundled


def icon(name: str) -> QIcon:
    return QIcon(str(bundled(f"resources/icons/{name}.svg")))
