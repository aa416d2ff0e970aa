"""The laboratory's settings."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from stemmagui.gui.widgets import TickList, heading, tooltip
from stemmagui.laboratory.inputs import PASSAGE, usual_languages
from stemmagui.laboratory.parallel_text import ParallelText
from stemmagui.metrics.strings.registry import METRICS


class Controls(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.metrics = TickList(
            "The metrics to try; untick the worst to see the best more closely."
        )
        self.metrics.offer({name: f"{name}: {m.title}" for name, m in METRICS.items()}, METRICS)
        for row, metric in enumerate(METRICS.values()):
            self.metrics.item(row).setToolTip(tooltip(f"{metric.title}: {metric.description}"))
        self.metrics.setMaximumHeight(self.metrics.sizeHintForRow(0) * len(METRICS) + 6)
        self.languages = TickList("The languages or witnesses to compare, each with every other.")
        self._languages_heading = heading("Languages")
        self.transliterate = QCheckBox("Transliterate")
        self.transliterate.setChecked(True)
        self.transliterate.setToolTip(
            "Spell every script in plain Latin letters, as the paper does."
        )
        self.passage = QSpinBox(minimum=1, maximum=200, value=PASSAGE)
        self.passage.setKeyboardTracking(False)
        self.passage.setPrefix("Places to a passage: ")
        self.passage.setToolTip("The shorter the passages, the harder they are to recognise.")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 0, 0)
        layout.addWidget(heading("Metrics"))
        layout.addWidget(self.metrics, 10)
        layout.addWidget(self._languages_heading)
        layout.addWidget(self.languages, 1)
        layout.addWidget(self.transliterate)
        layout.addWidget(self.passage)
        self.passage.hide()
        for signal in self.metrics.itemChanged, self.languages.itemChanged:
            signal.connect(self.changed)
        self.transliterate.toggled.connect(self.changed)

    def show_text(self, text: ParallelText, before: ParallelText | None) -> None:
        self._languages_heading.setText(text.languages_noun.capitalize())
        self.passage.setVisible(text.of_witnesses)
        if not before or (before.name, before.languages) != (text.name, text.languages):
            self.languages.offer({name: name for name in text.languages}, usual_languages(text))
