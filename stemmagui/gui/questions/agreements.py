"""“Where do A and B agree against C?” The answer's places are marked in every view."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QFormLayout, QSpinBox, QTabBar, QVBoxLayout, QWidget

from stemmagui.api.answers import findings_table
from stemmagui.gui.derivation import Derivation
from stemmagui.gui.questions.reading_list import ReadingList
from stemmagui.gui.questions.sigla_field import SiglaField
from stemmagui.gui.questions.tables import ExportButton
from stemmagui.gui.widgets import label
from stemmagui.gui.workbench.common import side_by_side
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import listed
from stemmagui.model.wording import counted
from stemmagui.readings.apparatus import Apparatus
from stemmagui.readings.evidence import FEW, MOST, Evidence, evidence
from stemmagui.runtime.job import Job

_HINT = "Name two witnesses or more, or one and whom it is set against."
_KINDS = {
    "All": "Readings that all of them share, where extant, and none of the others.",
    "Most": "Readings that most of them share, and few of the others.",
}


class AgreementsPanel(QWidget):
    """Unlike a `Panel` it works while out of sight, since the other views show its answer."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._asking, self._kind_chosen = workspace, False, False
        self._answer = Derivation(self, self._show, lambda error: self._show(None, str(error)))
        self._found: tuple[Apparatus, Evidence] | None = None
        self.group = SiglaField(workspace, "A, B", "The sigla of those who are to agree.")
        self.against = SiglaField(
            workspace, "all others", "Those who are not to join them; one must be extant."
        )
        self.kind = QTabBar(drawBase=False, expanding=False)
        for title, tip in _KINDS.items():
            self.kind.setTabToolTip(self.kind.addTab(title), tip)
        self.most = QSpinBox(minimum=51, maximum=100, value=int(MOST), prefix="≥ ", suffix="%")
        self.most.setToolTip("The share of the extant members that must have the reading.")
        self.few = QSpinBox(minimum=0, maximum=49, value=int(FEW), prefix="≤ ", suffix="%")
        self.few.setToolTip("The share of the extant others that may have it too.")
        self.export, self.caption = ExportButton(), label(muted=True)
        self.readings = ReadingList(workspace)
        self._arrange()

        self.group.edited.connect(self._select_group)
        for signal in self.against.edited, self.most.valueChanged, self.few.valueChanged:
            signal.connect(self._refresh)
        self.kind.currentChanged.connect(self._list)
        for signal in self.kind.tabBarClicked, self.most.valueChanged, self.few.valueChanged:
            signal.connect(self._keep_kind)
        workspace.changed.connect(self._refresh)
        self._show(None, _HINT)

    def ask(self, group: Iterable[str], against: Iterable[str] = ()) -> None:
        self._asking, self._kind_chosen = True, False
        self.against.show_sigla(against)
        self.group.show_sigla(group)
        self._refresh()

    def stop(self) -> None:
        self._asking = False
        self._refresh()

    def _arrange(self) -> None:
        form = QFormLayout()
        form.setSpacing(3)
        form.addRow("Where do", self.group)
        form.addRow("agree against", self.against)
        kinds = side_by_side(self.kind, self.export)
        kinds.setStretch(0, 1)
        self._shares = QWidget()
        parts = self.most, label("of them,", wrap=False), self.few, label("of others", wrap=False)
        self._shares.setLayout(shares := side_by_side(*parts))
        shares.setContentsMargins(0, 0, 0, 0)
        shares.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.setSpacing(3)
        column.addLayout(form)
        column.addLayout(kinds)
        for widget in self._shares, self.caption, self.readings:
            column.addWidget(widget, widget is self.readings)

    def _keep_kind(self) -> None:
        """Until the editor has shown a preference, the list turns to whichever has readings."""
        self._kind_chosen = True

    def _select_group(self) -> None:
        space = self._workspace
        if self._asking and space.collation:
            group = frozenset(self.group.sigla).intersection(space.collation.witnesses)
            if group != space.selection.witnesses:
                space.select(Selection(group))
        self._refresh()

    def _refresh(self) -> None:
        apparatus = self._workspace.apparatus
        group, against = (self.group.sigla, self.against.sigla) if self._asking else ((), ())
        if apparatus and len(group) >= (1 if against else 2):
            shares = self.most.value(), self.few.value()
            if self._answer.want(_answer, apparatus, group, against, *shares):
                self._show(None)
        elif self._answer.drop():
            self._show(None, _HINT)

    def _show(self, answer: tuple[Apparatus, Evidence] | None, why_not: str = " ") -> None:
        self._found = answer
        self.caption.setText(why_not)
        kinds = (answer[1].supporting, answer[1].characteristic) if answer else ()
        for tab, title in enumerate(_KINDS):
            self.kind.setTabText(tab, f"{title} ({len(kinds[tab]):,})" if kinds else title)
        if kinds and not self._kind_chosen:
            self.kind.setCurrentIndex(not kinds[0] and bool(kinds[1]))
        self._list()

    def _list(self) -> None:
        loosely = bool(self.kind.currentIndex())
        self._shares.setVisible(loosely)
        if not self._found:
            self.readings.show_findings()
            self.export.offer()
            self._workspace.mark(frozenset())
            return
        apparatus, found = self._found
        findings = found.characteristic if loosely else found.supporting
        places = frozenset(place for finding in findings for place in finding.places)
        self.readings.show_findings(apparatus, found.group, findings, found.others)
        marked = f"{counted(len(places), 'place')}, marked ▾ in the map and the table."
        self.caption.setText(marked if places else "There is no such reading.")
        kinds = {"characteristic" if loosely else "supporting": findings}
        self.export.offer(
            "agreements",
            lambda job: findings_table(apparatus, found.group, found.others, kinds, job),
        )
        self._workspace.mark(places)


def _answer(
    apparatus: Apparatus, group: Sequence[str], against: Sequence[str], most: int, few: int, _: Job
) -> tuple[Apparatus, Evidence]:
    # The core would go on to list every witness, for which the panel has no room.
    if unknown := {*group, *against}.difference(apparatus.compared.witnesses):
        raise StemmaError(f"No witness in the analysis is called {listed(unknown, 4)}.")
    return apparatus, evidence(apparatus.compared, group, against or None, most, few)
