"""The window's central place, which shows one page at a time."""

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QWidget

from stemmagui.gui.actions import MenuCommand
from stemmagui.gui.focus import focus_on


class Pages(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        """For the toolbar."""
        self.bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.bar.setAccessibleName("Pages")
        self.bar.currentChanged.connect(self.setCurrentIndex)
        self.currentChanged.connect(self.bar.setCurrentIndex)

    def add(self, page: QWidget, title: str, tip: str) -> None:
        self.addWidget(page)
        self.bar.setTabToolTip(self.bar.addTab(title), tip)

    def turn_to(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        focus_on(page)

    def commands(self) -> list[MenuCommand]:
        """For the View menu."""
        return [self._command(number) for number in range(self.count())]

    def _command(self, number: int) -> MenuCommand:
        page = self.widget(number)
        assert page
        title, tip = self.bar.tabText(number), self.bar.tabToolTip(number)
        return MenuCommand(title, tip, lambda: self.turn_to(page), f"F{number + 7}")
