"""What letting go of a dragged copy does, and how that is announced beforehand."""

from dataclasses import dataclass

from stemmagui.figures.figure import Point
from stemmagui.gui.stemma.hits import Hit
from stemmagui.model.spanning import ancestry
from stemmagui.model.stemma import Stemma
from stemmagui.project import redrawing
from stemmagui.project.redrawing import described


@dataclass(frozen=True)
class Drop:
    copy: str
    key: str | None
    """Under which a nudge of this copy is kept, if the layout takes nudges."""
    target: Hit | None
    by: Point
    shifted: bool
    """Whether the Shift key was down."""

    @property
    def adds_exemplar(self) -> bool:
        return bool(self.target and self.target.on_line and not self.shifted)

    def done_to(self, stemma: Stemma, target: Hit) -> Stemma:
        if self.shifted:
            return redrawing.with_contamination(stemma, target.copy, self.copy)
        return redrawing.moved(stemma, self.copy, target.copy, target.on_line)


def foretold(stemma: Stemma, drop: Drop) -> str:
    copy = described(stemma, drop.copy)
    if not drop.target:
        return f"Move {copy} on the page only" if drop.key else "Drop it on a copy or a line"
    other = described(stemma, drop.target.copy)
    if drop.copy in ancestry(stemma, drop.target.copy):
        return f"Not possible: {other} descends from {copy}"
    if drop.shifted:
        return f"Contaminate {copy} from {other}"
    if drop.adds_exemplar:
        return f"Make {copy} and {other} copies of one lost exemplar"
    return f"Make {copy} a copy of {other}"
