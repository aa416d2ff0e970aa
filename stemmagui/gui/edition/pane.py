"""The Edition page."""

from dataclasses import fields, replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QScrollBar, QSplitter, QTabBar, QTabWidget

from stemmagui.analysis.result import Result
from stemmagui.api.editions import Edition
from stemmagui.api.heatmaps import NO_READINGS
from stemmagui.api.recensions import needs_inference, recension_of
from stemmagui.gui.derivation import Derivation, Inputs
from stemmagui.gui.edition.choosing import ChoicePanel
from stemmagui.gui.edition.leaf import Leaf, leaf_of, note_pieces, text_pieces
from stemmagui.gui.edition.proof import ProofPanel
from stemmagui.gui.edition.sheet import Sheet
from stemmagui.gui.widgets import Choice, action_button, label, menu_button, tool_button
from stemmagui.gui.workbench.actions import JudgementActions
from stemmagui.gui.workbench.common import Panel, side_by_side
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.derived import derived
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import natural_key
from stemmagui.project.state import Project
from stemmagui.recension.proof import branches, extant_exemplar
from stemmagui.recension.texts import Recension
from stemmagui.runtime.job import Job
from stemmagui.typesetting.style import ApparatusStyle

_CELLS = 9_000  # witnesses × places on a leaf, within these bounds for the places:
_FEWEST, _MOST = 40, 300
_OPTIONS = {
    "positive": ("Positive", "Cite the witnesses of the lemma too."),
    "groups": ("Group Sigla", "Let a Greek letter stand for its witnesses, where they agree."),
    "spelling": ("Spelling", "Report differences of spelling, and those that you hold trivial."),
    "singular": ("Singular Readings", "Report the readings of one witness alone."),
    "eliminated": ("Eliminated Witnesses", "Cite the descripti that you have eliminated."),
}


class EditionPane(Panel):
    export_wanted = Signal()

    def __init__(
        self, workspace: Workspace, judgements: JudgementActions, enlarged: QAction
    ) -> None:
        super().__init__(workspace)
        self.edition: Edition | None = None
        """What is shown, which may be a moment behind the project."""
        self._editing = Derivation(self, self._show_edition, self._fail, queued=False)
        self.background = self._editing.background
        self._setting = Derivation(self, self._show_leaf, self._fail)
        self._lit, self._failure = Inputs(), ""
        self.copy = Choice(
            {"": "the archetype"},
            "Whose text to read: the archetype’s, a lost copy’s, or a witness’s, restored.",
            lambda _: self.refresh(),
        )
        self.copy.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        menu = QMenu("Apparatus", self, toolTipsVisible=True)
        self.options = {}
        for option in fields(ApparatusStyle):
            title, tip = _OPTIONS[option.name]
            action = self.options[option.name] = menu.addAction(title)
            action.setCheckable(True)
            action.setToolTip(tip)
            action.triggered.connect(lambda _=False, name=option.name: self._restyle(name))
        self.export = tool_button(
            "Export…",
            "Write this text with its apparatus for Word or LaTeX, or as TEI, HTML or plain text.",
            self.export_wanted.emit,
            flat=True,
        )
        self.where, self.note = label(muted=True, wrap=False), label(muted=True)
        self.leaves = QScrollBar(Qt.Orientation.Horizontal)
        self.leaves.setObjectName("leaves")
        self.leaves.setRange(0, 0)
        self.leaves.setPageStep(1)
        self.leaves.setToolTip("Turn to another part of the text.")
        self.leaves.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.leaves.valueChanged.connect(self._set)
        self.text = Sheet(
            "Click a word, or drag over several. Orange is undecided, dotted less than 90% "
            "certain, and bold your choice.",
            1.25,
        )
        self.notes = Sheet("The apparatus of the text above; click an entry to select it.", 1.0)
        self.choices, self.proof = ChoicePanel(workspace, judgements), ProofPanel(workspace)
        self.side = QTabWidget(documentMode=True)
        for panel, title, tip in (
            (self.choices, "Undecided", "Choose where the stemma cannot."),
            (self.proof, "Proof", "The errors of this copy, and the case for eliminating it."),
        ):
            self.side.setTabToolTip(self.side.addTab(panel, title), tip)
        self.side.currentChanged.connect(self._show_sides)
        for sheet in self.text, self.notes:
            sheet.picked.connect(self._pick)
            sheet.addActions(self.choices.actions())
        self._arrange(menu, enlarged)
        workspace.opened.connect(self._start_afresh)

    def refresh(self) -> None:
        space, project = self.workspace, self.workspace.project
        result = None if project.draft else space.result
        ready = bool(space.apparatus and (result or not needs_inference(project)))
        if ready:
            self._editing.want(_edition, project, result, self.copy.key)
        else:
            self._editing.drop()
        if self.edition and self.edition.recension.apparatus != space.apparatus:
            self.edition = None
        for name, action in self.options.items():
            action.setChecked(getattr(project.apparatus_style, name))
        for sheet in self.text, self.notes:
            sheet.dim(not ready)
        self.export.setEnabled(ready)
        self._follow_selection()
        self._show_sides()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Left in a list of settings, the page's keys would change those.
        if not (event.spontaneous() or isinstance(QApplication.focusWidget(), QTabBar)):
            self.text.setFocus()

    def _arrange(self, menu: QMenu, enlarged: QAction) -> None:
        options = menu_button(menu, "What the apparatus reports.")
        of = label("Text of", wrap=False)
        top = side_by_side(of, self.copy, options, self.export, self.leaves, self.where)
        top.addWidget(action_button(enlarged))
        top.setStretch(4, 1)
        sheets, whole = QSplitter(Qt.Orientation.Vertical), QSplitter()
        for splitter, sizes in (
            (sheets, {self.text: 300, self.notes: 200}),
            (whole, {sheets: 520, self.side: 260}),
        ):
            for widget in sizes:
                splitter.addWidget(widget)
            splitter.setSizes(list(sizes.values()))
        self.column.addLayout(top)
        self.column.addWidget(self.note)
        self.column.addWidget(whole, 1)

    def _start_afresh(self) -> None:
        self._editing.drop()
        self._setting.drop()
        self.edition, self._failure = None, ""
        self.copy.offer({"": "the archetype"})
        self.leaves.setValue(0)
        self.where.clear()
        for sheet in self.text, self.notes:
            sheet.write((), "", False)

    def _fail(self, error: StemmaError) -> None:
        self._start_afresh()
        self._failure = str(error)
        self._show_sides()

    def _show_edition(self, edition: Edition) -> None:
        self.edition, self._failure = edition, ""
        if not self.copy.view().isVisible():
            self.copy.offer(derived(edition.recension, _copies))
        with QSignalBlocker(self.leaves):
            self.leaves.setMaximum((len(edition.project.passage) - 1) // _leaf_size(edition))
        self._follow_selection()
        self._set()
        self._show_sides()

    def _set(self) -> None:
        if edition := self.edition:
            size = _leaf_size(edition)
            places = edition.project.passage[self.leaves.value() * size :][:size]
            self._setting.want(leaf_of, edition, places)

    def _show_leaf(self, leaf: Leaf) -> None:
        self.text.write(text_pieces(leaf, self.palette()), " ", leaf.right_to_left)
        self.notes.write(note_pieces(leaf), " \u2003", False)
        if leaf.title != self.where.text():
            for sheet in self.text, self.notes:
                sheet.verticalScrollBar().setValue(0)
        self.where.setText(leaf.title)
        self._light()

    def _follow_selection(self) -> None:
        places, edition = self.workspace.selection.places, self.edition
        if edition and self._lit.changed(places):
            if places and places.start in (passage := edition.project.passage):
                self.leaves.setValue((places.start - passage.start) // _leaf_size(edition))
            self._light()

    def _light(self) -> None:
        for sheet in self.text, self.notes:
            sheet.light(self.workspace.selection.places)

    def _show_sides(self) -> None:
        space, edition = self.workspace, self.edition
        recension = edition.recension if edition else None
        self.choices.show_place(recension)
        self.proof.show_copy(recension, _name(recension, self.copy.key) if recension else "")
        if space.project.source.distances and not space.collation:
            said = NO_READINGS
        elif not self.export.isEnabled():
            said = space.message or "The text follows when the stemma is ready."
        else:
            said = self._failure or " ".join(map(str, edition.notices if edition else ()))
        self.note.setText(said)
        self.note.setVisible(bool(said))

    def _pick(self, places: range) -> None:
        """A word of a passage that stands or falls as one selects all of it."""
        passages = self.edition.recension.open_passages if self.edition else ()
        whole = (one for one in passages if len(places) == 1 and places.start in one)
        if places.stop <= self.workspace.project.places:
            self.workspace.select(Selection(places=next(whole, places)))

    def _restyle(self, option: str) -> None:
        project = self.workspace.project
        reported = getattr(project.apparatus_style, option)
        style = replace(project.apparatus_style, **{option: not reported})
        self.workspace.edit("Change the apparatus", replace(project, apparatus_style=style))


def _edition(project: Project, result: Result | None, copy: str, job: Job) -> Edition:
    """The archetype's, if the stemma no longer has that copy."""
    recension = recension_of(project, result, job)
    known = copy in derived(recension, _copies)
    text = recension.copy(copy, job) if copy and known else recension.archetype
    recension.undecided  # noqa: B018 (worked out here, and not on the window's thread)
    return Edition(project, recension, text)


def _copies(recension: Recension) -> dict[str, str]:
    """By label, since lost copies are numbered anew in every stemma."""
    stemma, top = recension.stemma, recension.model.lineage.top
    names = branches(recension)
    labels = [stemma.lost[name] for name in names if stemma.lost.get(name) and name != top]
    witnesses = {
        name: name + (f", from {above}" if (above := extant_exemplar(recension, name)) else "")
        for name in sorted(set(names).difference(stemma.lost), key=natural_key)
    }
    letter = stemma.lost.get(top)
    archetype = f"the archetype, {letter}" if letter else "the archetype"
    return {"": archetype, **{label: label for label in labels}, **witnesses}


def _name(recension: Recension, label: str) -> str:
    known = label and label in derived(recension, _copies)
    return recension.name_of(label) if known else recension.model.lineage.top


def _leaf_size(edition: Edition) -> int:
    witnesses = len(edition.recension.apparatus.spelt.witnesses)
    return min(max(_CELLS // witnesses, _FEWEST), _MOST)
