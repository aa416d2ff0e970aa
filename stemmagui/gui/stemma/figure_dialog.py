"""The dialog for how the stemma looks in print."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from stemmagui.figures.style import COLUMN_WIDTHS, FigureStyle
from stemmagui.gui.widgets import Choice, DialogButtons

_SWITCHES = {
    "colour": ("Colour", "Use colours; without them the figure is black and white."),
    "italic": ("Italic sigla", "Set the witnesses' sigla in italics."),
    "superscript": ("Superscript sigla", "Raise the end of sigla such as M2 or M^ac."),
    "letters": ("Greek letters", "Letter the lost copies where lines part, if they are not many."),
    "bars": ("Bars of extant text", "Show under each witness how much of the text it has."),
    "support": ("Support values", "Show each branch's support as a percentage."),
    "key": ("Key", "Explain the bars, numbers, dashes and colours in a line under the stemma."),
    "branch_lengths": ("Branch lengths", "Draw each line as long as its copy has changed."),
    "paged": ("Fit A4 pages", "Without this the stemma is never cut, and takes one large sheet."),
    "centuries": (
        "Century scale",
        "Set each dated witness at its date in the catalogue.",
    ),
}
_LAYOUTS = {
    "auto": "To suit the size",
    "top-down": "Top down",
    "left-to-right": "Left to right",
    "radial": "Radial",
}
_COLOURINGS = {
    "reference": "Branch of the reference",
    "date": "Date",
    "kind": "Kind of witness",
    "family": "Family",
}
_FONTS = {"serif": "Serif (Times)", "sans-serif": "Sans serif (Arial)"}
_TITLE_BAR = 32
_NATURAL, _OWN = "natural", "own"


class FigureDialog(QDialog):
    changed = Signal(FigureStyle)
    """With every choice, so that the stemma behind can show it."""

    def __init__(self, style: FigureStyle, dated: bool, parent: QWidget) -> None:
        """`dated` tells whether the catalogue has a date for any witness."""
        super().__init__(parent)
        self.setWindowTitle("Figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._style = style
        layout = QVBoxLayout(self)
        columns = QHBoxLayout()
        columns.setSpacing(18)
        columns.addLayout(self._form())
        columns.addLayout(self._boxes())
        layout.addLayout(columns)
        layout.addWidget(DialogButtons(self, "Keep the figure as it is shown."))
        if not (dated or style.centuries):
            self.switches["centuries"].setEnabled(False)
            self.switches["centuries"].setText("Century scale (needs dates in the catalogue)")
        # A line cannot show both time and change.
        scales = self.switches["centuries"], self.switches["branch_lengths"]
        for one, other in scales, scales[::-1]:
            one.clicked.connect(lambda _=False, other=other: other.setChecked(False))
        self._move_below(parent)

    def chosen(self) -> FigureStyle:
        switches: dict[str, Any] = {name: box.isChecked() for name, box in self.switches.items()}
        switches |= {"layout": self.arrangement.key, "colour_by": self.colouring.key}
        return replace(
            self._style,
            width_mm=None if self.column.key == _NATURAL else self.millimetres.value(),
            font=self.face.key,
            font_size=self.points.value(),
            **switches,
        )

    def _move_below(self, pane: QWidget) -> None:
        """Out of the way of the stemma, which shows each choice as it is made."""
        self.adjustSize()
        corner, screen = (
            pane.mapToGlobal(pane.rect().bottomLeft()),
            pane.screen().availableGeometry(),
        )
        self.move(corner.x(), min(corner.y(), screen.bottom() - self.height() - _TITLE_BAR))

    def _form(self) -> QFormLayout:
        style = self._style
        widths = {name: f"{name} ({mm:g} mm)" for name, mm in COLUMN_WIDTHS.items()}
        self.column = Choice(
            {_NATURAL: "As wide as needed", **widths, _OWN: "Another width"},
            "The width of the column that the figure has to fit.",
            self._set_column,
        )
        named = {mm: name for name, mm in COLUMN_WIDTHS.items()}
        self.column.show_key(named.get(style.width_mm, _OWN) if style.width_mm else _NATURAL)
        self.millimetres = self._number(
            style.width_mm or 120, 40, 1000, " mm", "The figure's width."
        )
        self.millimetres.setEnabled(self.column.key == _OWN)
        installed = {family: family for family in (style.font, *QFontDatabase.families())}
        faces = _FONTS | {key: title for key, title in installed.items() if key not in _FONTS}
        self.face = Choice(faces, "The typeface of the sigla and captions.", self._announce)
        self.face.setMinimumContentsLength(18)
        self.face.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.face.show_key(style.font)
        tip = "The size of the sigla; they shrink to fit, but never below 6 pt."
        self.points = self._number(style.font_size, 5, 24, " pt", tip)
        form = QFormLayout(horizontalSpacing=8)
        self.arrangement = Choice(_LAYOUTS, "The direction in which descent runs.", self._announce)
        self.arrangement.show_key(style.layout)
        self.colouring = Choice(_COLOURINGS, "What the colours stand for.", self._announce)
        self.colouring.show_key(style.colour_by)
        form.addRow("&Layout", self.arrangement)
        form.addRow("&Colour by", self.colouring)
        form.addRow("&Width", self.column)
        form.addRow("", self.millimetres)
        form.addRow("&Font", self.face)
        form.addRow("&Size", self.points)
        return form

    def _boxes(self) -> QVBoxLayout:
        column = QVBoxLayout()
        column.setSpacing(2)
        self.switches = {}
        for name, (title, tip) in _SWITCHES.items():
            box = self.switches[name] = QCheckBox(title)
            box.setToolTip(tip)
            box.setChecked(getattr(self._style, name))
            box.toggled.connect(self._announce)
            column.addWidget(box)
        return column

    def _number(self, value: float, least: int, most: int, unit: str, tip: str) -> QDoubleSpinBox:
        box = QDoubleSpinBox(decimals=1, minimum=least, maximum=most, suffix=unit)
        box.setToolTip(tip)
        box.setKeyboardTracking(False)
        box.setValue(value)
        box.valueChanged.connect(self._announce)
        return box

    def _set_column(self, key: str) -> None:
        self.millimetres.setEnabled(key == _OWN)
        self.millimetres.setValue(COLUMN_WIDTHS.get(key, self.millimetres.value()))
        self._announce()

    def _announce(self, _: object = None) -> None:
        self.changed.emit(self.chosen())
