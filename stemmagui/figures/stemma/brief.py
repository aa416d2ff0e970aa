"""What every layout is given: the tree, its labels, and the room that they take."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from stemmagui.figures.figure import Run
from stemmagui.figures.lettering import siglum_runs, text_width
from stemmagui.figures.stemma.page import SIGLUM_SIZE
from stemmagui.figures.stemma.paper import POINTS_PER_MM
from stemmagui.figures.style import FigureStyle
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job

_FOLD_PADDING = 7.0
_CAPTION_WIDTH = 300.0


@dataclass(frozen=True)
class Brief:
    tree: Stemma
    style: FigureStyle
    folds: frozenset[str]
    barred: frozenset[str]
    """The witnesses with a bar of extant text."""
    years: Mapping[str, int]
    """Empty without a century scale."""
    job: Job
    framed: frozenset[str] = frozenset()
    """The copies that need room before them for a probability: descripti, and an inferred root."""

    @cached_property
    def labels(self) -> Mapping[str, tuple[Run, ...]]:
        """Of the copies that are not drawn as dots."""
        greek_is_lost = not any(map(_is_greek, self.tree.witnesses))
        labels: dict[str, tuple[Run, ...]] = {}
        for name in self.tree.copies:
            label, lost = self.tree.label(name), name in self.tree.lost
            if name in self.folds:
                labels[name] = (Run(label, bold=True),)
            elif label:
                runs = siglum_runs(label, self.style.italic or lost, self.style.superscript)
                # Neither grey nor italics is sure to tell in print.
                unmarked = lost and not (greek_is_lost and _is_greek(label)) and label[0] != "["
                labels[name] = (Run("["), *runs, Run("]")) if unmarked else runs
        return labels

    @cached_property
    def widths(self) -> Mapping[str, float]:
        return {
            name: text_width(runs, SIGLUM_SIZE) + _FOLD_PADDING * (name in self.folds)
            for name, runs in self.labels.items()
        }

    @cached_property
    def supported(self) -> frozenset[str]:
        """A chain of lost copies is one branch, whose support is shown once, at its foot."""
        tree = self.tree
        repeated = {
            link.exemplar
            for link in tree.descent
            if link.exemplar in tree.lost
            and len(tree.children[link.exemplar]) == 1
            and tree.link_above.get(link.exemplar, link).support == link.support
        }
        known = frozenset(link.copy for link in tree.descent if link.support is not None)
        return known - repeated if self.style.support else frozenset()

    @cached_property
    def lengths(self) -> Mapping[str, float]:
        """Of the line above each copy, if they are to be drawn. A century scale comes first."""
        lengths = {link.copy: max(link.length or 0, 0) for link in self.tree.descent}
        wanted = self.style.branch_lengths and not self.years
        return lengths if wanted and any(lengths.values()) else {}

    @cached_property
    def longest_path(self) -> float:
        """The greatest sum of `lengths` from a top to a copy."""
        sums = dict.fromkeys(self.tree.tops, 0.0)
        for name in self.tree.top_down:
            if link := self.tree.link_above.get(name):
                sums[name] = sums[link.exemplar] + self.lengths.get(name, 0)
        return max(sums.values())

    def width_for(self, needed: float, scale: float) -> float:
        """The figure's width: that of the column, if any, and else enough for a caption."""
        if self.style.width_mm:
            return max(needed, self.style.width_mm * POINTS_PER_MM / scale)
        return max(needed, _CAPTION_WIDTH * (self.style.key or not self.tree.rooted))


def _is_greek(label: str) -> bool:
    return "α" <= label[:1] <= "ω"
