"""Asks how an artificial tradition should be copied."""

from dataclasses import Field, fields
from typing import Any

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
            whole, scale = isinstance(default, int), _scale(setting)
            box = self.boxes[setting.name] = QDoubleSpinBox()
            box.setToolTip(about["description"])
            box.setDecimals(0 if whole else 1)
            box.setSuffix("%" if scale > 1 else "")
            box.setRange(scale * about["least"], scale * about["most"])
            box.setSingleStep(1 if whole or scale > 1 else 0.1)
            box.setValue(scale * default)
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
        values: dict[str, Any] = {}
        for setting in fields(Scenario):
            kind = type(getattr(Scenario, setting.name))
            values[setting.name] = kind(self.boxes[setting.name].value() / _scale(setting))
        return Scenario(**values)


def _scale(setting: Field[Any]) -> int:
    """Shares are shown as percentages."""
    return 100 if setting.metadata["most"] <= 1 else 1
