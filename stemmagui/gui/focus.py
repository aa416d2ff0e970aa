"""Shows where the keyboard is, and takes it from pane to pane."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QToolButton, QWidget


class _Ring(QWidget):
    def __init__(self, around: QWidget) -> None:
        super().__init__(around)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(around.rect())
        around.installEventFilter(self)
        self.show()

    def eventFilter(self, around: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(around, QWidget):
            self.setGeometry(around.rect())
        elif event.type() == QEvent.Type.FocusOut:
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QPen(self.palette().accent(), 4))
            painter.drawRect(self.rect())


def mark_focus(old: QWidget | None, new: QWidget | None) -> None:
    """A ring round a view or tool that the keyboard has reached, where the style draws none."""
    by_keyboard = old and not QApplication.mouseButtons()
    if by_keyboard and isinstance(new, QAbstractScrollArea | QToolButton):
        _Ring(new)


def focus_next(panes: Sequence[QWidget], step: int) -> None:
    """Go to the next of the panes that are in sight, or with -1 to the one before."""
    panes, focused = [pane for pane in panes if pane.isVisible()], QApplication.focusWidget()
    holding = (n for n, pane in enumerate(panes) if focused and pane.isAncestorOf(focused))
    focus_on(panes[(next(holding, -1) + step) % len(panes)])


def focus_on(pane: QWidget) -> None:
    """On its first view, or failing that on its first control."""
    parts = [pane, *pane.findChildren(QWidget)]
    ready = [
        part
        for part in parts
        if part.isVisible() and part.isEnabled() and part.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    if ready:
        min(ready, key=lambda part: not isinstance(part, QAbstractScrollArea)).setFocus()
