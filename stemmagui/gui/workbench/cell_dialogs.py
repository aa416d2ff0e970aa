"""Correcting a word and splitting a cell."""

import unicodedata
from collections import defaultdict
from math import inf

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QScrollArea, QWidget
from rapidfuzz.distance import Levenshtein

from stemmagui.gui.fonts import reading_font
from stemmagui.gui.widgets import label
from stemmagui.gui.workbench.dialogs import JudgementDialog
from stemmagui.gui.workspace import Workspace
from stemmagui.model.bidi import kept_apart
from stemmagui.model.collation import Collation, Gap, clean
from stemmagui.model.sigla import listed
from stemmagui.project.judgements import Decision
from stemmagui.project.state import Project

_MOST_LETTERS = 40  # a longer reading is cut between its words only
_ROWS_IN_SIGHT = 8


def spellings_at(collation: Collation, place: int) -> dict[str, list[str]]:
    """Who has each spelling, the commonest first; "" stands for every cell without a word."""
    found = defaultdict(list)
    for siglum, code in zip(collation.witnesses, collation.cells[:, place].tolist(), strict=True):
        found[clean(collation.words[code]) if code >= 0 else ""].append(siglum)
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))


class CorrectionDialog(JudgementDialog):
    """For selected witnesses that all spell the selected place alike."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        collation, picked = workspace.collation, workspace.selection
        assert collation
        self._place = picked.places.start
        self._old, sigla = next(
            (word, sigla)
            for word, sigla in spellings_at(collation, self._place).items()
            if not picked.witnesses.isdisjoint(sigla)
        )
        self._witnesses = tuple(siglum for siglum in sigla if siglum in picked.witnesses)
        text = f"What really stands in {listed(self._witnesses)} at {collation.locus(self._place)}:"
        super().__init__(workspace, parent, "Correct a Word", text)
        self.word = QLineEdit(self._old)
        self.word.setFont(reading_font())
        self.word.setToolTip("What the scribe wrote; leave it empty for an omission.")
        self.word.selectAll()
        self.add(self.word)
        self.add(label("Your file stays as it is; the report lists the correction.", muted=True))
        self.word.textChanged.connect(self._check)
        self.word.setFocus()
        self._check()

    def edited(self, project: Project) -> Project:
        words, place = (self._old, clean(self.word.text())), self._place
        return project.with_decision(Decision("correct", place, place + 1, self._witnesses, words))

    def _check(self) -> None:
        self.buttons.ok.setEnabled(clean(self.word.text()) != self._old)


class CellSplitDialog(JudgementDialog):
    """A reading is cut alike in all who have it, excluded or not, lest the cut make a variant."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        collation, picked = workspace.project.mended().collation, workspace.selection
        assert collation
        self._collation, self._place = collation, picked.places.start
        text = f"Choose where to cut each reading at {collation.locus(self._place)}."
        super().__init__(workspace, parent, "Split a Cell", text)
        self._spellings = spellings_at(collation, self._place)
        self._cuts = {word: _cuts(word) for word in self._spellings if word}
        self.choices: dict[str, QComboBox] = {}
        self.new_place = QCheckBox("Add a place for the second parts")
        self.new_place.setToolTip("Otherwise they go into the next cell, which must be empty.")
        form = QFormLayout(rows := QWidget())
        for word, cuts in self._cuts.items():
            sigla = self._spellings[word]
            choice = self.choices[word] = QComboBox(minimumContentsLength=24)
            choice.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            choice.setToolTip("What stands before the bar stays; the rest moves on.")
            choice.addItems([word, *(kept_apart(" | ".join(cut).strip()) for cut in cuts)])
            choice.activated.connect(lambda _, word=word: self._follow_choice(word))
            form.addRow(label(listed(sigla, 4), wrap=False), choice)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(rows)
        share = min(_ROWS_IN_SIGHT / max(len(self._cuts), 1), 1)
        area.setMinimumHeight(round(rows.sizeHint().height() * share) + 4)
        area.setMinimumWidth(rows.sizeHint().width() + 24)
        self.add(area)
        self.add(self.new_place)
        self._settled: set[str] = set()
        phrases = [word for word in self._cuts if " " in word]
        phrases.sort(key=lambda word: picked.witnesses.isdisjoint(self._spellings[word]))
        if phrases:
            self.choices[phrases[0]].setCurrentIndex(1)
            self._propose(self._cuts[phrases[0]][0])
        self._check()

    def edited(self, project: Project) -> Project:
        cuts, adds = tuple(self._chosen().values()), self.new_place.isChecked()
        place = self._place
        return project.with_decision(Decision("divide", place, place + 2, (), (), cuts, adds))

    def _chosen(self) -> dict[str, tuple[str, str]]:
        numbers = {word: choice.currentIndex() for word, choice in self.choices.items()}
        return {word: self._cuts[word][number - 1] for word, number in numbers.items() if number}

    def _follow_choice(self, word: str) -> None:
        self._settled.add(word)
        if cut := self._chosen().get(word):
            self._propose(cut)
        self._check()

    def _propose(self, model: tuple[str, str]) -> None:
        """Cut the readings that the editor has not settled so that like goes with like."""
        for word in self._cuts.keys() - self._settled:
            options = [(word, ""), *self._cuts[word]]
            costs = [_unlikeness(word, option, model) for option in options]
            self.choices[word].setCurrentIndex(costs.index(min(costs)))

    def _check(self) -> None:
        chosen, collation, after = self._chosen(), self._collation, self._place + 1
        rows = [collation.witnesses.index(w) for word in chosen for w in self._spellings[word]]
        room = after < collation.places and all(
            isinstance(collation.cell(row, after), Gap) for row in rows
        )
        if room != self.new_place.isEnabled():
            self.new_place.setChecked(not room)
            self.new_place.setEnabled(room)
        self.buttons.ok.setEnabled(bool(chosen))


def _unlikeness(reading: str, cut: tuple[str, str], model: tuple[str, str]) -> float:
    """A word is cut unasked only to leave a piece just like the model's."""
    distances = [Levenshtein.distance(*pieces) for pieces in zip(cut, model, strict=True)]
    within_word = " ".join(cut).strip() != reading
    return inf if within_word and all(distances) else sum(distances)


def _cuts(reading: str) -> list[tuple[str, str]]:
    """Between words, before the whole, and then between letters, but never off an accent."""
    spaces = [n for n, sign in enumerate(reading) if sign == " "]
    letters = [
        n
        for n in range(1, len(reading) if len(reading) <= _MOST_LETTERS else 0)
        if " " not in reading[n - 1 : n + 1] and unicodedata.category(reading[n])[0] != "M"
    ]
    return [(reading[:n], reading[n:].lstrip()) for n in (*spaces, 0, *letters)]
