"""What lies under the pointer, and what to say about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from stemmagui.figures.figure import Point
from stemmagui.figures.stemma import Drawing
from stemmagui.figures.stemma.clearance import Box
from stemmagui.model.arrays import Floats
from stemmagui.model.sigla import listed
from stemmagui.model.standing import percent
from stemmagui.model.stemma import Link
from stemmagui.project.redrawing import described


@dataclass(frozen=True)
class Hit:
    """A copy, the line of descent down to it, or a link of contamination that ends in it."""

    copy: str
    on_line: bool = False
    contamination: Link | None = None
    framed: bool = False
    """Whether it is the probability of a descriptus, on that line."""


class Hits:
    def __init__(self, drawing: Drawing) -> None:
        self._drawing = drawing

    def at(self, point: Point, reach: float) -> Hit | None:
        """A frame, or else the nearest copy within reach, or else the nearest line."""
        for copy, frame in self._drawing.frames.items():
            if frame.overlaps(Box(*point, *point)):
                return Hit(copy, on_line=True, framed=True)
        if name := self._drawing.copy_at(point, reach):
            return Hit(name)
        hits, ends = self._segments
        spans, offsets = ends[:, 1] - ends[:, 0], point - ends[:, 0]
        along = (spans * offsets).sum(axis=1) / np.maximum((spans**2).sum(axis=1), 1e-9)
        distances = np.hypot(*(offsets - spans * along.clip(0, 1)[:, None]).T)
        return hits[distances.argmin()] if distances.min(initial=np.inf) <= reach else None

    def description(self, hit: Hit) -> str:
        tree = self._drawing.tree
        if not hit.on_line and (fold := self._drawing.folds.get(hit.copy)):
            return f"{fold.family}: {listed(fold.witnesses, 60)}\nDouble-click to unfold."
        if hit.framed:
            return "\n".join([*self._claims(hit), "Click for the readings for and against."])
        if link := hit.contamination:
            lines = [f"{described(tree, link.copy)} ← {described(tree, link.exemplar)}"]
            places = ", ".join(f"{start + 1}–{end}" for start, end in link.stretches[:6])
            lines.append(f"Contamination at places {places}" if places else "Contamination")
        else:
            link, group = tree.link_above.get(hit.copy), tree.groups[hit.copy]
            kind = "Lost copy" if hit.copy in tree.lost else "Witness"
            lines = ["Branch" if hit.on_line else f"{kind} {tree.label(hit.copy)}".strip()]
            if group - {hit.copy}:
                lines.append(f"Group: {listed(group)}")
        if link and link.support is not None:
            lines.append(
                f"Support{'' if hit.contamination else ' for the group'}: {link.support:.0f}%"
            )
        return "\n".join([*lines, *self._claims(hit)])

    def _claims(self, hit: Hit) -> Iterator[str]:
        standing = self._drawing.standing
        if link := hit.contamination:
            for mixture in standing.mixtures:
                if (mixture.exemplar, mixture.copy) == (link.exemplar, link.copy):
                    yield standing.mixture_sentence(mixture)
            return
        drawn = [claim for claim in standing.descripti if standing.line_of(claim) == hit.copy]
        yield from map(standing.descriptus_sentence, drawn[:6])
        if hit.copy in self._drawing.tree.tops and standing.root != "given":
            yield standing.root_sentence
        for rival in standing.rooting.rivals if standing.rooting and not hit.framed else ():
            if rival.copy == hit.copy:
                yield f"A rival root, {standing.point(rival)}: {percent(rival.probability)}."

    @cached_property
    def _segments(self) -> tuple[list[Hit], Floats]:
        # Contamination comes first, to win where it is also the line that a copy hangs by.
        lines = {Hit(k.copy, True, k): route for k, route in self._drawing.routes.items()}
        lines |= {Hit(name, True): line for name, line in self._drawing.lines.items()}
        hits = [hit for hit, line in lines.items() for _ in line[1:]]
        ends = [pair for line in lines.values() for pair in pairwise(line)]
        return hits, np.array(ends).reshape(-1, 2, 2)
