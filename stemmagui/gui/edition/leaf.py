"""A few hundred places of a text, put into type for the screen."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, get_args

from PySide6.QtGui import QColor, QFont, QPalette, QTextCharFormat

from stemmagui.api.editions import Edition
from stemmagui.figures.palette import blend, distinct
from stemmagui.gui.edition.sheet import Piece, Run
from stemmagui.gui.widgets import tooltip
from stemmagui.model.bidi import kept_apart, right_to_left
from stemmagui.readings.apparatus import locus_of
from stemmagui.recension.wording import Phrase, Standing, phrases
from stemmagui.runtime.job import Job
from stemmagui.typesetting import page
from stemmagui.typesetting.page import Face, Note
from stemmagui.typesetting.setting import typeset

_SURE = 90.0
_NO_WORD = "‸"
_Underline = QTextCharFormat.UnderlineStyle
_SAID: dict[Standing, str] = {
    "undecided": "The stemma cannot decide this place. ",
    "chosen": "Your choice. ",
    "restored": "The witness is lost here, and this is what it probably read. ",
}


class Leaf(NamedTuple):
    edition: Edition
    phrases: list[Phrase]
    notes: list[Note]
    title: str
    right_to_left: bool


def leaf_of(edition: Edition, places: range, job: Job) -> Leaf:
    found = list(phrases(edition.recension, edition.copy, places))
    paragraphs = typeset(edition.established, edition.project.apparatus_style, places, job)
    notes = [note for paragraph in paragraphs for note in paragraph.notes]
    notes.sort(key=lambda note: note.places.start)
    mirrored = right_to_left("".join(phrase.words for phrase in found))
    return Leaf(
        edition, found, notes, locus_of(edition.recension.apparatus.spelt, places), mirrored
    )


def note_pieces(leaf: Leaf) -> Iterator[Piece]:
    """From left to right, as the sigla run, with words of other scripts kept apart."""
    forms: dict[Face, QTextCharFormat] = {face: QTextCharFormat() for face in get_args(Face)}
    for face in "term", "siglum":
        forms[face].setFontItalic(True)
    forms["raised"].setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
    margin, cited = QTextCharFormat(), ""
    margin.setFontWeight(QFont.Weight.Bold)
    for note in leaf.notes:
        runs: list[Run] = [(f"{note.locus}\u00a0", margin)] * (note.locus not in ("", cited))
        cited = note.locus
        for face, alike in groupby(note.runs, _face):
            runs.append(("".join(kept_apart(run.text) for run in alike), forms[face]))
        yield note.places, runs


def _face(run: page.Run) -> Face:
    """The spaces between sigla go with them, since each run of its own takes time to set."""
    return "siglum" if run.text == " " else run.face


def text_pieces(leaf: Leaf, palette: QPalette) -> Iterator[Piece]:
    recension, text = leaf.edition.recension, leaf.edition.copy
    spelt, cited = recension.apparatus.spelt, ""
    noted = {choice.stop - 1 for choice in recension.choices if choice.kind == "note"}
    margin = QTextCharFormat()
    margin.setForeground(palette.placeholderText())
    margin.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
    for phrase in leaf.phrases:
        start = phrase.places.start
        has_note = not noted.isdisjoint(phrase.places)
        open_gap = phrase.standing in ("undecided", "chosen", "conjecture") and (
            recension.layers.readings.widths[start] > 2 or phrase.standing == "conjecture"
        )
        if not (phrase.shows or open_gap or has_note):
            continue
        runs: list[Run] = []
        if spelt.loci and (locus := spelt.loci[start]) not in ("", cited):
            runs.append((f"{(cited := locus)}\u00a0", margin))
        certainty = float(text.certainty[start : phrase.places.stop].min())
        runs.append((phrase.printed or _NO_WORD, _form(phrase, certainty, palette)))
        yield phrase.places, runs + [("✎", margin)] * has_note


def _form(phrase: Phrase, certainty: float, palette: QPalette) -> QTextCharFormat:
    form, standing = QTextCharFormat(), phrase.standing
    if standing == "undecided":
        form.setBackground(QColor(blend(palette.base().color().name(), distinct(1), 0.3)))
    if standing in ("undecided", "plain") and certainty < _SURE:
        form.setUnderlineStyle(_Underline.DotLine)
    if standing == "chosen":
        form.setFontWeight(QFont.Weight.Bold)
    if standing in ("restored", "lost"):
        form.setForeground(palette.placeholderText())
    form.setFontItalic(standing in ("conjecture", "restored"))
    if standing not in ("conjecture", "crux", "lost"):
        form.setToolTip(tooltip(f"{_SAID.get(standing, '')}Certainty {certainty:.0f}%."))
    return form
