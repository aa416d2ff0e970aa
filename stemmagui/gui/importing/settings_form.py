"""A control for each import setting. Left alone, it shows what the reader guessed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QSpinBox, QWidget

from stemmagui.formats.tables.delimited import SEPARATORS
from stemmagui.formats.text import ENCODINGS
from stemmagui.gui.widgets import Choice
from stemmagui.model.source import ImportSettings

_GUESS = "Guess"
_NONE = "none"


class _Options(Choice):
    def __init__(self, titles: Mapping[Any, str], tip: str) -> None:
        self.changed: Callable[[], object] = lambda: None
        super().__init__({}, tip, lambda _: self.changed())
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(24)
        self.list_values(titles)

    def list_values(self, titles: Mapping[Any, str]) -> None:
        self._titles = dict(titles)
        self.offer({"": _GUESS} | {repr(value): title for value, title in titles.items()})

    def setting(self) -> object:
        return next((value for value in self._titles if repr(value) == self.key), None)

    def show_setting(self, value: object) -> None:
        if value is not None and value not in self._titles:
            self.list_values(self._titles | {value: str(value)})
        self.show_key("" if value is None else repr(value))

    def show_guess(self, value: object) -> None:
        self.setItemText(0, _guess_title(self._titles.get(value, value)))


class _Number(QSpinBox):
    def __init__(self, least: int, tip: str) -> None:
        super().__init__(minimum=least - 1, maximum=10**6)
        self.setToolTip(tip)
        self.changed: Callable[[], object] = lambda: None
        self.valueChanged.connect(lambda _: self.changed())

    def setting(self) -> object:
        return self.value() if self.value() > self.minimum() else None

    def show_setting(self, value: Any) -> None:
        self.setValue(self.minimum() if value is None else value)

    def show_guess(self, value: object) -> None:
        self.setSpecialValueText(_guess_title(value))


class _Markers(QLineEdit):
    def __init__(self, gap: str) -> None:
        tip = f"The cells that mark {gap}, with commas between them, or “{_NONE}”."
        super().__init__()
        self.setToolTip(tip)
        self.changed: Callable[[], object] = lambda: None
        self.textChanged.connect(lambda _: self.changed())

    def setting(self) -> object:
        signs = [sign.strip() for sign in self.text().split(",") if sign.strip()]
        return () if signs == [_NONE] else tuple(signs) or None

    def show_setting(self, value: Any) -> None:
        self.setText("" if value is None else ", ".join(value) or _NONE)

    def show_guess(self, value: Any) -> None:
        self.setPlaceholderText(_guess_title(None if value is None else ", ".join(value) or _NONE))


def _guess_title(guess: object) -> str:
    return _GUESS if guess is None else f"{_GUESS}: {guess}"


def _controls() -> dict[str, tuple[str, _Options | _Number | _Markers]]:
    """By setting, its label and its control."""
    blanks = {"omission": "an omission", "lacuna": "a lacuna", "by-length": "a lacuna in long runs"}
    uncited = {
        "by-entry": "as each entry implies",
        "lemma": "reads the lemma",
        "unknown": "is unknown",
        "omission": "omits the words",
    }
    return {
        "encoding": (
            "Encoding",
            _Options(
                {e: e for e in ENCODINGS},
                "Try another if accented or non-Latin letters look wrong.",
            ),
        ),
        "separator": (
            "Separator",
            _Options(SEPARATORS | {" ": "space"}, "The mark between one cell and the next."),
        ),
        "quoting": (
            "Quotation marks",
            _Options(
                {False: "belong to the words", True: "enclose cells"},
                "Spreadsheets put quotation marks around cells, but words may have their own.",
            ),
        ),
        "sheet": ("Sheet", _Options({}, "The sheet of the workbook that holds the collation.")),
        "first_row": (
            "Table starts at row",
            _Number(1, "Rows above this one, such as a title, are passed over."),
        ),
        "orientation": (
            "Witnesses are in",
            _Options(
                {"columns": "columns", "rows": "rows"},
                "Whether each witness runs down a column or along a row.",
            ),
        ),
        "loci": (
            "Columns of loci",
            _Number(
                0, "How many leading columns name the places (rows, if the witnesses are in rows)."
            ),
        ),
        "coded": (
            "Cells hold",
            _Options(
                {False: "words", True: "coded states"},
                "Codes such as 1 and 2 tell readings apart, but have no spelling to compare.",
            ),
        ),
        "ditto": (
            "A ditto repeats",
            _Options(
                {"none": "nothing", "base": "the base text", "previous": "the witness before"},
                "What a sign such as = stands for or, in a table that has none, a blank.",
            ),
        ),
        "lacuna_markers": ("Lacuna markers", _Markers("a lacuna")),
        "omission_markers": ("Omission markers", _Markers("an omission")),
        "blanks": (
            "A blank is",
            _Options(blanks, "An omission is evidence of kinship, and a lacuna is none."),
        ),
        "long_run": (
            "A long run is",
            _Number(1, "The fewest blanks in a row that make a lacuna rather than an omission."),
        ),
        "uncited": (
            "An uncited witness",
            _Options(
                uncited, "What a witness has where an entry of the apparatus does not name it."
            ),
        ),
        "layer": (
            "Layer",
            _Options(
                {"first": "first hand", "corrected": "after correction"},
                "Which text stands for a manuscript that has been corrected.",
            ),
        ),
        "fold_hands": (
            "Sigla like 700-c",
            _Options(
                {False: "separate witnesses", True: "hands of their manuscripts"},
                "Whether a siglum that extends another is a hand in that manuscript. "
                "Left to guess, it is one if it has far less text.",
            ),
        ),
    }


class SettingsForm(QWidget):
    changed = Signal()

    def __init__(self, settings: ImportSettings) -> None:
        super().__init__()
        self.controls = {}
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 6, 0)
        for name, (title, control) in _controls().items():
            self.controls[name] = control
            self._form.addRow(title, control)
            self._form.setRowVisible(control, False)
            control.show_setting(getattr(settings, name))
            control.changed = self.changed.emit

    def settings(self) -> ImportSettings:
        values: dict[str, Any] = {name: one.setting() for name, one in self.controls.items()}
        return ImportSettings(**values)

    def reset(self) -> None:
        for control in self.controls.values():
            control.show_setting(None)

    def show_reading(
        self, applicable: Sequence[str], chosen: ImportSettings | None, sheets: Sequence[str]
    ) -> None:
        """Show the settings that the reading used; if it failed, all that apply to the format."""
        if sheets and isinstance(sheet := self.controls["sheet"], _Options):
            sheet.list_values({name: name for name in sheets})
        for name, control in self.controls.items():
            guess = getattr(chosen, name, None)
            is_set = control.setting() is not None
            used = guess is not None if chosen else name in applicable
            if name == "long_run" and chosen:
                used = chosen.blanks == "by-length"
            self._form.setRowVisible(control, used or is_set)
            control.show_guess(None if is_set else guess)
