"""Asks how an artificial tradition should be copied."""

from dataclasses import fields

from PySide6.QtWidgets import (
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from stemmagui.gui.widgets import DialogButtons, label
from stemmagui.simulation import Scenario


class SimulationDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Simulate a Tradition")
        self.boxes: dict[str, QDoubleSpinBox] = {}
        form = QFormLayout()
        for setting in fields(Scenario):
            about, default = setting.metadata, getattr(Scenario, setting.name)
            whole = isinstance(default, int)
            box = self.boxes[setting.name] = QDoubleSpinBox()
            box.setToolTip(about["description"])
            box.setDecimals(0 if whole else 3)
            box.setRange(about["least"], about["most"])
            box.setSingleStep(1 if whole else (about["most"] - about["least"]) / 40)
            box.setValue(default)
            form.addRow(about["title"], box)
        self.base_text = QPlainTextEdit(tabChangesFocus=True)
        self.base_text.setPlaceholderText("Paste a text to be copied, or let one be invented.")
        self.base_text.setToolTip("The archetype's text.")
        buttons = DialogButtons(self, "Copy the text, and open the tradition.")
        columns = QHBoxLayout()
        columns.addLayout(form)
        columns.addWidget(self.base_text, 1)
        layout = QVBoxLayout(self)
        layout.addWidget(
            label(
                "Artificial scribes copy a text along a known stemma, which becomes the reference, "
                "so you can see how well a method does on a tradition like yours."
            )
        )
        layout.addLayout(columns)
        layout.addWidget(buttons)
        self.resize(640, self.sizeHint().height())

    def scenario(self) -> Scenario:
        """Raises StemmaError if the settings together are past a limit."""
        kinds = {name: type(getattr(Scenario, name)) for name in self.boxes}
        return Scenario(**{name: kinds[name](box.value()) for name, box in self.boxes.items()})
