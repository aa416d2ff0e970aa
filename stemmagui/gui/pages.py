"""The window's central place, which shows one page at a time."""

from PySide6.QtWidgets import QSizePolicy, QSplitter, QStackedWidget, QTabBar, QWidget

from stemmagui.gui.actions import MenuCommand
from stemmagui.gui.focus import focus_on


class Pages(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        """For the toolbar."""
        self.bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.bar.setObjectName("pages")
        self.bar.setAccessibleName("Pages")
        self.bar.currentChanged.connect(self.setCurrentIndex)
        self.currentChanged.connect(self._turn)
        self._shares: list[float | None] = []
        self._shown = 0

    def add(self, page: QWidget, title: str, tip: str, share: float | None = None) -> None:
        """A page that needs much room names its `share` of the splitter that the pages are in."""
        self._shares.append(share)
        self.addWidget(page)
        self.bar.setTabToolTip(self.bar.addTab(title), tip)

    def turn_to(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        focus_on(page)

    def commands(self) -> list[MenuCommand]:
        """For the View menu."""
        return [self._command(number) for number in range(self.count())]

    def _turn(self, number: int) -> None:
        """Each page keeps the share of the splitter that it last had."""
        self.bar.setCurrentIndex(number)
        left, self._shown = self._shown, number
        if isinstance(splitter := self.parent(), QSplitter) and all(splitter.sizes()):
            own, other = splitter.sizes()
            whole = own + other
            self._shares[left] = own / whole
            own = round(whole * (self._shares[number] or self._shares[0] or own / whole))
            splitter.setSizes([own, whole - own])

    def _command(self, number: int) -> MenuCommand:
        page = self.widget(number)
        assert page
        title, tip = self.bar.tabText(number), self.bar.tabToolTip(number)
        return MenuCommand(title, tip, lambda: self.turn_to(page), f"F{number + 7}")
