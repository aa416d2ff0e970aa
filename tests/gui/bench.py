"""Works the workbench of a main window with the mouse."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Editor:
    def __init__(self, window, qtbot, settle):
        self.window, self.space, self.qtbot, self.settle = window, window.workspace, qtbot, settle
        self.tabs, self.grid = window.workbench, window.table.grid
        window.tabs.setCurrentWidget(window.table)

    def click(self, widget, at=None, keys=PLAIN):
        assert widget.isVisible() and widget.isEnabled()
        self.qtbot.mouseClick(widget, LEFT, keys, at or widget.rect().center())
        self.settle()

    def click_item(self, view, row, column=0, keys=PLAIN):
        view.scrollTo(index := view.model().index(row, column))
        self.click(view.viewport(), view.visualRect(index).center(), keys)

    def click_cell(self, siglum, column, keys=PLAIN):
        cells = self.grid.cells
        row = [cells.siglum(row) for row in range(cells.rowCount())].index(siglum)
        self.click_item(self.grid, row, column, keys)

    def turn_to(self, panel):
        self.tabs.setCurrentWidget(panel)
        self.settle()
        return panel

    def judge(self, command):
        action = self.window.judgements[command]
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def table(self):
        cells = self.grid.cells
        columns = range(cells.columnCount())
        return {
            cells.siglum(row): " ".join(cells.index(row, column).data() for column in columns)
            for row in range(cells.rowCount())
        }

    def dialog(self):
        [shown] = (dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible())
        return shown

    def accept(self):
        self.dialog().accept()
        self.settle()

    def message(self):
        """The text of the message on screen, which is then closed."""
        text = self.dialog().text()
        self.accept()
        return text


def answering(button, action):
    """What `action` returns when the question that it asks is answered with this button."""
    asked = []

    def press():
        asked.append(box := QApplication.activeModalWidget())
        box.button(getattr(QMessageBox.StandardButton, button)).click()

    QTimer.singleShot(0, press)
    outcome = action()
    assert asked
    return outcome
