"""The possible roots, by their probability or, if the method gives none, by the verdicts."""

from stemmagui.gui.derivation import Derivation
from stemmagui.gui.widgets import button, label
from stemmagui.gui.workbench.common import Lines, Panel, capitalised, side_by_side
from stemmagui.gui.workbench.dilemmas import DilemmaBox
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.claims import RootCandidate, Rooting
from stemmagui.model.standing import Standing, percent
from stemmagui.model.stemma import Stemma
from stemmagui.model.wording import counted
from stemmagui.readings.rooting import Root, rank_roots

_LISTED, _REASONS = 30, 100
_HINT = (
    "Click a place where the witnesses differ and mark a "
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
        self._roots: list[Root | RootCandidate] = []
        self._ranked = False
        self.summary = label()
        self.question = DilemmaBox(workspace)
        self.question.hide()
        self.roots = Lines("The best first; click one to see it in the stemma.")
        self.roots.itemSelectionChanged.connect(self._pick)
        self.reasons = Lines("Which verdicts the root picked above goes against or fits.")
        self.reasons.setSelectionMode(Lines.SelectionMode.NoSelection)
        self.adopt = button(
            "Set the Archetype",
            "Hang the stemma from the root picked above, or else from the selected copy.",
            self._adopt,
        )
        self.unset = button("Unset", "Take back your choice of the top.", self._unset)
        self.column.addWidget(self.summary)
        self.column.addWidget(self.question)
        self.column.addWidget(self.roots, 3)
        self.column.addWidget(self.reasons, 2)
        self.column.addLayout(side_by_side(self.adopt, self.unset))

    def refresh(self) -> None:
        space, stemma, standing = self.workspace, self._stemma(), self.workspace.standing
        self.question.refresh()
        if standing and standing.rooting:
            self._show_inferred(standing, standing.rooting)
        else:
            self._rank()
        self.roots.setEnabled(bool(stemma))
        if (root := self._picked()) and self._selecting(root) != space.selection:
            self.roots.clearSelection()
        self.adopt.setEnabled(bool(stemma and (self._picked() or self._chosen())))
        drawn_so = space.project.draft and space.project.draft.rooted
        self.unset.setEnabled(bool(space.project.top or drawn_so))

    def _show_inferred(self, standing: Standing, rooting: Rooting) -> None:
        self._ranking.drop()
        own = RootCandidate(standing.stemma.tops[0], False, rooting.probability)
        rivals, self._ranked = rooting.rivals[:_LISTED], False
        self._roots = [own, *rivals]
        lines = (f"{percent(rival.probability)} {standing.point(rival)}" for rival in rivals)
        self.roots.show_lines([f"{percent(own.probability)} as drawn", *lines])
        self.reasons.hide()
        self.summary.setText(" ".join([standing.root_sentence, *standing.ground_sentences()]))

    def _rank(self) -> None:
        stemma, apparatus, verdicts = (
            self._stemma(),
            self.workspace.apparatus,
            self.workspace.verdicts,
        )
        if stemma and apparatus and verdicts:
            stale = self._ranking.want(rank_roots, stemma, apparatus, verdicts)
        else:
            stale = self._ranking.drop()
        if stale or not (self._ranked and self._roots):
            self._show([])

    def _selecting(self, root: Root | RootCandidate) -> Selection:
        """A root on a branch that is collapsed still has its witnesses."""
        standing, stemma = self.workspace.standing, self.workspace.stemma
        if stemma and root.copy in stemma.groups:
            return Selection(stemma.groups[root.copy], root.copy)
        return Selection(
            standing.stemma.groups.get(root.copy, frozenset()) if standing else frozenset()
        )

    def _stemma(self) -> Stemma | None:
        return None if self.workspace.stale else self.workspace.stemma

    def _chosen(self) -> str | None:
        """The selected node of the stemma, or the one selected witness."""
        stemma, picked = self._stemma(), self.workspace.selection
        copy = picked.copy or (min(picked.witnesses) if len(picked.witnesses) == 1 else None)
        return copy if stemma and copy in stemma.copies else None

    def _picked(self) -> Root | RootCandidate | None:
        return next((self._roots[row] for row in self.roots.picked()), None)

    def _show(self, roots: list[Root]) -> None:
        self._roots, self._ranked = [*roots[:_LISTED]], True
        self.roots.show_lines(_line(root, self._stemma()) for root in roots[:_LISTED])
        self._pick()
        best = sum(len(root.against) == len(roots[0].against) for root in roots)
        if best > 1:
            text = f"{best} roots fit equally well; more verdicts would narrow them."
        elif self._ranking.pending:
            text = "Ranking the roots…"
        elif roots:
            text = "One root fits the verdicts best."
        else:
            idle = (
                self.workspace.verdicts and self.workspace.apparatus and not self._ranking.pending
            )
            text = _NO_RANKING if idle and self._stemma() else _HINT
        standing = self.workspace.standing
        self.summary.setText(f"{standing.root_sentence} {text}" if standing else text)

    def _pick(self) -> None:
        root, stemma = self._picked(), self._stemma()
        self.reasons.setVisible(isinstance(root, Root) and bool(stemma))
        if isinstance(root, Root):
            self.reasons.show_lines([*_reasons("✗", root.against), *_reasons("✓", root.agreeing)])
        if root and stemma:
            self.workspace.select(self._selecting(root))

    def _adopt(self) -> None:
        space, stemma, root = self.workspace, self._stemma(), self._picked()
        if isinstance(root, RootCandidate) and stemma and space.standing:
            stemma = space.standing.stemma
        if stemma and (copy := root.copy if root else self._chosen()):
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
