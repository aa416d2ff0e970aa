"""Each suspected contamination, and any selected witness, with its relatives along the text."""

from typing import NamedTuple

from PySide6.QtWidgets import QHBoxLayout

from stemmagui.gui.derivation import Inputs
from stemmagui.gui.questions.curves import Curves
from stemmagui.gui.questions.reading_list import ReadingList
from stemmagui.gui.widgets import Choice, label
from stemmagui.gui.workbench.common import Panel
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.claims import Mixture
from stemmagui.model.collation import Collation
from stemmagui.model.standing import Standing
from stemmagui.model.stemma import Link
from stemmagui.project.redrawing import described
from stemmagui.readings.claimed import findings_at


class _Suspect(NamedTuple):
    title: str
    witness: str
    """The witness to plot, which for a lost copy is its fullest descendant."""
    family: frozenset[str] = frozenset()
    stretches: tuple[tuple[int, int], ...] = ()
    ends: tuple[str, str] | None = None
    account: str = ""
    places: tuple[int, ...] = ()


class ContaminationPane(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._suspects: dict[str, _Suspect] = {}
        self.curves, self.readings, self._listed = (
            Curves(workspace),
            ReadingList(workspace),
            Inputs(),
        )
        self.readings.setToolTip(
            "The readings taken from the second exemplar; click one to go to it."
        )
        self.choice = Choice(
            {},
            "The copies suspected of a second exemplar; select any witness to see it instead.",
            lambda key: workspace.select(Selection(frozenset({self._suspects[key].witness}))),
        )
        self.choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.choice.setMaximumWidth(360)
        self.caption = label(muted=True)
        top = QHBoxLayout()
        top.addWidget(self.choice)
        top.addWidget(self.caption, 1)
        self.column.addLayout(top)
        below = QHBoxLayout()
        below.addWidget(self.curves, 2)
        below.addWidget(self.readings, 1)
        self.column.addLayout(below, 1)

    def show_link(self, link: Link) -> None:
        self.refresh()
        for key, suspect in self._suspects.items():
            if suspect.ends == (link.exemplar, link.copy):
                self.choice.show_key(key)
        self.refresh()

    def refresh(self) -> None:
        space = self.workspace
        collation = space.prepared.collation if space.prepared else None
        standing = None if space.stale else space.standing
        suspects = _suspects(standing, collation) if standing and collation else []
        picked = space.selection.witnesses.intersection(collation.witnesses if collation else ())
        if space.selection is self.readings.picked:
            picked = frozenset()
        if len(picked) == 1 and not any(suspect.witness in picked for suspect in suspects):
            suspects.append(_Suspect(f"{min(picked)}, as selected", min(picked)))
        self._suspects = {str(number): suspect for number, suspect in enumerate(suspects)}
        self.choice.offer({key: suspect.title for key, suspect in self._suspects.items()})
        self.choice.setVisible(bool(suspects))
        wanted = [key for key, suspect in self._suspects.items() if {suspect.witness} == picked]
        if wanted and self.choice.key not in wanted:
            self.choice.show_key(wanted[0])
        suspect = self._suspects.get(self.choice.key)
        if collation and suspect:
            self.curves.show_witness(collation, suspect.witness, suspect.family, suspect.stretches)
        else:
            self.curves.show_witness(None)
        hint = "No contamination is shown. Select a witness to see its nearest relatives."
        self.caption.setText(suspect.account if suspect else hint if collation else "")
        apparatus = space.apparatus
        if self._listed.changed(suspect, apparatus):
            if suspect and apparatus:
                found = findings_at(apparatus, suspect.places, suspect.family)
                self.readings.show_findings(apparatus, suspect.family, found)
            else:
                self.readings.show_findings()
            self.readings.setVisible(bool(self.readings.readings.findings))


def _suspects(standing: Standing, collation: Collation) -> list[_Suspect]:
    """The links that are drawn, and then those that are only suspected."""
    stemma, coverage = standing.stemma, collation.coverage_of
    mixtures = {(mixture.exemplar, mixture.copy): mixture for mixture in standing.mixtures}
    doubtful = [mixture for mixture in standing.mixtures if not standing.is_drawn(mixture)]
    links: list[Link | Mixture] = [*stemma.contamination, *doubtful]
    suspects = []
    for link in links:
        if family := stemma.groups[link.copy].intersection(coverage):
            witness = (
                link.copy if link.copy in family else max(sorted(family), key=coverage.__getitem__)
            )
            also = "also" if isinstance(link, Link) else "perhaps also"
            title = (
                f"{described(stemma, link.copy)}, {also} from {described(stemma, link.exemplar)}"
            )
            suspect = _Suspect(title, witness, family, link.stretches, (link.exemplar, link.copy))
            if mixture := mixtures.get((link.exemplar, link.copy)):
                account = standing.mixture_sentence(mixture)
                suspect = suspect._replace(account=account, places=mixture.places)
            suspects.append(suspect)
    return suspects
