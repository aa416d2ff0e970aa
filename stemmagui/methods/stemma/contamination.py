"""Finds the copies that had two exemplars, and sets aside what they took from the second."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import Characters, reconstructed
from stemmagui.methods.stemma.events import EventKind
from stemmagui.methods.stemma.suspects import Suspect, Suspicion
from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job
from stemmagui.trees.binary import REACH, hang, leaves_of
from stemmagui.trees.fitch import climb, pack
from stemmagui.trees.reconstruction import ascend

_CELLS_AT_ONCE = 10_000_000  # groups × nodes × characters


@dataclass(frozen=True)
class Borrowing:
    group: Flags
    """The witnesses that descend from the contaminated copy."""
    source: Ints
    """The second exemplar's text, as +1, −1 or 0 for each character."""
    taken: Flags
    """The characters that came from it."""
    share: float
    suspicion: Suspicion


def decontaminated(
    tree: Ints, characters: Characters, job: Job
) -> tuple[Ints, Characters, list[Borrowing]]:
    """The firmest case is set aside, the tree is mended, and the other suspects are tried again."""
    tree, firm = tree.copy(), list[Borrowing]()
    found = _Scan(tree, characters, job).borrowings()
    while any(one.suspicion.firm for one in found) and len(firm) < leaves_of(tree) // 3:
        firm.append(best := max(found, key=lambda b: (b.suspicion.firm, b.suspicion.log_odds)))
        states = characters.states.copy()
        borrowed = best.taken[:, None] & best.group & (states == (best.source > 0)[:, None])
        states[borrowed] = -1
        characters = replace(characters, states=states)
        climb(tree, pack(states, characters.steps * (characters.rarer_count > 1)), job, REACH)
        again = [one.group for one in found if not np.array_equal(one.group, best.group)]
        found = _Scan(tree, characters, job).borrowings(again)
    return tree, characters, firm + [one for one in found if not one.suspicion.firm]


class _Scan:
    def __init__(self, tree: Ints, characters: Characters, job: Job) -> None:
        self._all, self._job, n = characters, job, leaves_of(tree)
        rows = np.flatnonzero(characters.kinds != EventKind.LOSS)
        if len(rows) > constants.SCANNED:  # habits go first, and then an even part of the rest
            rows = rows[characters.substantive[rows]]
            rows = rows[np.unique(np.linspace(0, len(rows) - 1, constants.SCANNED).astype(int))]
        self._characters = characters.at(rows)
        stemma = Stemma.from_parents([*map(str, range(n))], hang(tree)[0]).centred()
        node = {name: number for number, name in enumerate(stemma.copies)}
        self._order = [node[name] for name in stemma.top_down]
        self._exemplars = {node[link.copy]: node[link.exemplar] for link in stemma.descent}
        self._parents = np.array([self._exemplars.get(v, v) for v in range(len(node))])
        self._lines = np.eye(len(node), dtype=np.float32)
        for copy in self._order[1:]:
            self._lines[copy] += self._lines[self._parents[copy]]
        self._groups = self._lines[:n].T > 0
        coverage = characters.attested.mean(axis=0)
        self._whole = np.pad(coverage >= constants.WHOLE * coverage.max(), (0, n - 2))
        self._texts = self._own_texts(self._characters)

    def borrowings(self, among: Sequence[Flags] | None = None) -> list[Borrowing]:
        """Of the groups that most conflict with the tree, or else of those given."""
        groups, cells = self._groups, len(self._groups) * max(len(self._characters.kinds), 1)
        nodes = np.flatnonzero(groups.sum(axis=1) <= groups.shape[1] - 3)
        if among is not None:
            nodes = nodes[[any(np.array_equal(groups[v], g) for g in among) for v in nodes]]
        elif len(nodes) * cells > constants.SCAN_WORK:
            nodes = nodes[np.argsort(-self._conflict()[nodes], kind="stable")]
            nodes = nodes[: int(constants.SCAN_WORK // cells)]
        step = 1 + min(_CELLS_AT_ONCE // cells, len(nodes) // 2)
        batches = [nodes[start : start + step] for start in range(0, len(nodes), step)]
        found = self._job.map("Looking for contamination", self._tested, batches)
        return [self._borrowing(*one) for batch in found for one in batch]

    def _own_texts(self, characters: Characters) -> Ints:
        """Each node's text by its own group alone."""
        links = {copy: [(above, None)] for copy, above in self._exemplars.items()}
        both = np.full(len(characters.kinds), 3, np.uint8)
        best = ascend(self._order, links, dict(enumerate(characters.sets)), both).best
        sets = np.array([best[node] for node in range(len(best))])
        texts: Ints = ((sets >> 1) - (sets & 1)).view(np.int8)
        return texts

    def _conflict(self) -> Ints:
        """The weight of the changes just above each node that happen elsewhere too."""
        characters = self._characters
        changes, texts = reconstructed(
            self._order, self._exemplars, dict(enumerate(characters.sets))
        )
        weights = characters.weights * (changes > 1) / np.maximum(changes, 1)
        return np.array([weights @ (texts[v] != texts[up]) for v, up in enumerate(self._parents)])

    def _without(self, nodes: Ints, characters: Characters) -> tuple[Ints, Ints]:
        """Groups × characters of changes, and groups × nodes × characters of texts."""
        sets = characters.sets[:, None] * ~self._groups[nodes].T[:, :, None]
        changes, texts = reconstructed(self._order, self._exemplars, dict(enumerate(sets)))
        return changes, np.stack([texts[node] for node in range(len(texts))], axis=1)

    def _tested(self, nodes: Ints) -> list[tuple[int, Suspicion]]:
        found, top = [], self._order[0]
        for node, changes, texts in zip(
            nodes, *self._without(nodes, self._characters), strict=True
        ):
            self._job.check()
            joint, outside = self._parents[node], self._lines[:, node] == 0
            texts[top, texts[top] == 0] = -1
            texts[joint], texts[~outside] = texts[self._parents[joint]], 0
            outside[joint] = joint == top
            parents = np.where(self._parents == joint, self._parents[joint], self._parents)
            suspect = Suspect(
                self._characters,
                self._texts[node],
                texts,
                changes <= 1,
                parents,
                self._lines,
                outside,
                self._whole,
            )
            corrected = suspect.corrected()
            shifted = suspect.shifted(*[(corrected.first, corrected.second)] if corrected else [])
            if best := max(filter(None, [shifted, corrected]), key=lambda s: s.firm, default=None):
                found.append((int(node), best))
        return found

    def _borrowing(self, node: int, suspicion: Suspicion) -> Borrowing:
        texts = self._without(np.array([node]), self._all)[1][0]
        own = self._own_texts(self._all)[node]
        first, second = texts[suspicion.first], texts[suspicion.second]
        votes = (first * second < 0) & (own != 0)
        taken, places = (first != second) & (own * second > 0), self._all.starts
        if suspicion.stretches:
            taken &= np.any([(a <= places) & (places < b) for a, b in suspicion.stretches], axis=0)
        else:  # to lack a reading of the first's shows nothing: it may be that witness's own
            votes, taken = votes & (second > 0), taken & (second > 0)
            votes &= self._all.substantive
        share = (taken & votes).sum() / max(votes.sum(), 1)
        return Borrowing(self._groups[node], second, taken, float(share), suspicion)
