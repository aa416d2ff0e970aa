"""The possible roots, ranked by the editor's verdicts on readings."""

from stemmagui.gui.derivation import Derivation
from stemmagui.gui.widgets import button, label
from stemmagui.gui.workbench.common import Lines, Panel, capitalised, side_by_side
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.stemma import Stemma
from stemmagui.model.wording import counted
from stemmagui.readings.rooting import Root, rank_roots

_LISTED, _REASONS = 30, 100
_HINT = (
    "The texts alone do not give the root. Click a place where the witnesses differ and mark a "
    "reading as an error or as original: the possible roots are then ranked here. Or select a "
    "copy in the stemma and set the archetype by hand."
)
_NO_RANKING = (
    "The verdicts rule out no root: at their places the witnesses of the stemma agree, or every "
    "reading is an error."
)


class OrientationPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._ranking = Derivation(self, self._show, queued=False)
        self._roots: list[Root] = []
        self.summary = label(muted=True)
        self.roots = Lines("The best first; click one to see it in the stemma, with the reasons.")
        self.roots.itemSelectionChanged.connect(self._pick)
        self.reasons = Lines("Which verdicts the root picked above goes against or fits.")
        self.reasons.setSelectionMode(Lines.SelectionMode.NoSelection)
        self.adopt = button(
            "Set the Archetype",
            "Hang the stemma from the root picked above, or else from the selected copy.",
            self._adopt,
        )
        self.unset = button("Unset", "Make the orientation provisional again.", self._unset)
        self.column.addWidget(self.summary)
        self.column.addWidget(self.roots, 3)
        self.column.addWidget(self.reasons, 2)
        self.column.addLayout(side_by_side(self.adopt, self.unset))

    def refresh(self) -> None:
        space, apparatus = self.workspace, self.workspace.apparatus
        stemma, verdicts = self._stemma(), space.verdicts
        if stemma and apparatus and verdicts:
            stale = self._ranking.want(rank_roots, stemma, apparatus, verdicts)
        else:
            stale = self._ranking.drop()
        if stale:
            self._show([])
        elif (root := self._picked()) and root.copy != space.selection.copy:
            self.roots.clearSelection()
        self.adopt.setEnabled(bool(self._chosen()))
        self.unset.setEnabled(bool(stemma and stemma.rooted))

    def _stemma(self) -> Stemma | None:
        return None if self.workspace.stale else self.workspace.stemma

    def _chosen(self) -> str | None:
        """The selected node of the stemma, or the one selected witness."""
        stemma, picked = self._stemma(), self.workspace.selection
        copy = picked.copy or (min(picked.witnesses) if len(picked.witnesses) == 1 else None)
        return copy if stemma and copy in stemma.copies else None

    def _picked(self) -> Root | None:
        return next((self._roots[row] for row in self.roots.picked()), None)

    def _show(self, roots: list[Root]) -> None:
        self._roots = roots[:_LISTED]
        self.roots.show_lines(_line(root, self._stemma()) for root in self._roots)
        self._pick()
        best = sum(len(root.against) == len(roots[0].against) for root in roots)
        if best > 1:
            self.summary.setText(f"{best} roots fit equally well; more verdicts would narrow them.")
        elif self._ranking.pending:
            self.summary.setText("Ranking the roots…")
        elif roots:
            self.summary.setText("One root fits the verdicts best.")
        else:
            idle = (
                self.workspace.verdicts and self.workspace.apparatus and not self._ranking.pending
            )
            self.summary.setText(_NO_RANKING if idle and self._stemma() else _HINT)

    def _pick(self) -> None:
        root, stemma = self._picked(), self._stemma()
        self.reasons.setVisible(bool(root and stemma))
        if root and stemma:
            self.reasons.show_lines([*_reasons("✗", root.against), *_reasons("✓", root.agreeing)])
            self.workspace.select(Selection(stemma.groups[root.copy], root.copy))

    def _adopt(self) -> None:
        space, stemma, root = self.workspace, self._stemma(), self._picked()
        if stemma and (copy := self._chosen()):
            on_branch = bool(root and root.on_branch)
            space.select(Selection())
            space.edit("Set the archetype", space.project.with_top(stemma, copy, True, on_branch))

    def _unset(self) -> None:
        self.workspace.edit("Unset the archetype", self.workspace.project.without_top())


def _reasons(sign: str, reasons: tuple[str, ...]) -> list[str]:
    """A file may bring thousands of verdicts."""
    lines = [f"{sign} {capitalised(reason)}." for reason in reasons[:_REASONS]]
    more = len(reasons) - len(lines)
    return lines + [f"{sign} And {counted(more, 'more place')}."] * bool(more)


def _line(root: Root, stemma: Stemma | None) -> str:
    places = counted(len(root.agreeing) + len(root.against), "judged place")
    chosen = stemma and stemma.rooted and root.copy in stemma.tops
    mark = "★ The archetype. " if chosen else ""
    return f"{mark}{root.title}: fits {len(root.agreeing)} of {places}."
