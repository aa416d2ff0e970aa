"""Each suspected contamination, and any selected witness, with its relatives along the text."""

from typing import NamedTuple

from PySide6.QtWidgets import QHBoxLayout

from stemmagui.gui.questions.curves import Curves
from stemmagui.gui.widgets import Choice, label
from stemmagui.gui.workbench.common import Panel
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.collation import Collation
from stemmagui.model.stemma import Stemma
from stemmagui.project.redrawing import described


class _Suspect(NamedTuple):
    title: str
    witness: str
    """The witness to plot, which for a lost copy is its fullest descendant."""
    family: frozenset[str] = frozenset()
    stretches: tuple[tuple[int, int], ...] = ()


class ContaminationPane(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._suspects: dict[str, _Suspect] = {}
        self.curves = Curves(workspace)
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
        self.column.addWidget(self.curves, 1)

    def refresh(self) -> None:
        space = self.workspace
        collation = space.prepared.collation if space.prepared else None
        suspects = _suspects(space.stemma, collation) if space.stemma and collation else []
        picked = space.selection.witnesses.intersection(collation.witnesses if collation else ())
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
        self.caption.setText(hint if collation and not suspect else "")


def _suspects(stemma: Stemma, collation: Collation) -> list[_Suspect]:
    coverage = collation.coverage_of
    suspects = []
    for link in stemma.contamination:
        if family := stemma.groups[link.copy].intersection(coverage):
            witness = (
                link.copy if link.copy in family else max(sorted(family), key=coverage.__getitem__)
            )
            title = f"{described(stemma, link.copy)}, also from {described(stemma, link.exemplar)}"
            suspects.append(_Suspect(title, witness, family, link.stretches))
    return suspects
