"""Puts the rooted stemma together: its exemplars, rows of lost copies, and contamination."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.consensus import Consensus
from stemmagui.methods.stemma.contamination import Borrowing
from stemmagui.methods.stemma.root import Root
from stemmagui.model.arrays import Flags
from stemmagui.model.claims import Descriptus, Manner, Mixture, RootCandidate, Rooting
from stemmagui.model.stemma import Link, Stemma, lost_names


class Assembly:
    def __init__(
        self, found: Consensus, root: Root, characters: Characters, taken: Sequence[str]
    ) -> None:
        """No lost copy is given a name that is `taken`."""
        self._found, self._root, self._characters = found, root, characters
        self._hung = hung = found.stemma.rooted_at(root.copy, root.on_branch)
        self._texts = characters.on(hung, hung.witnesses)[1]
        self._claims = {siglum: self._claims_of(siglum) for siglum in root.descent}
        self._heads = self._exemplars()
        """The witness that each copy is drawn as, if any."""
        self._fresh = fresh = lost_names({*taken, *hung.witnesses})
        self._names = {
            name: self._heads.get(name) or next(fresh) if name in hung.lost else name
            for name in hung.top_down
        }
        descent = tuple(link for old in hung.descent for link in self._row(old))
        ends = (end for link in descent for end in (link.exemplar, link.copy))
        lost = {name: "" for name in ends if name not in found.on_path}
        self.stemma = Stemma(hung.witnesses, lost, descent, rooted=True)

    def rooting(self) -> Rooting:
        """A rival that is one point with the root, now that a witness is its copy, is no rival."""
        points: dict[tuple[str, bool], float] = {}
        for (copy, on_branch), chance in self._root.chances.items():
            if chance:
                point = self._point(copy, on_branch)
                points[point] = points.get(point, 0) + chance
        own = points.pop((self.stemma.tops[0], False))
        ranked = sorted(points, key=lambda point: -points[point])
        rivals = (p for p in ranked if points[p] >= constants.WORTH_NAMING)
        return Rooting(
            min(100 * own, 100),
            tuple(RootCandidate(*point, 100 * points[point]) for point in rivals),
            self._root.grounds,
            self._root.questions,
        )

    def descripti(self) -> tuple[Descriptus, ...]:
        """Each witness under its nearest candidate, the likeliest claims first."""
        hung, found = self._hung, []
        for siglum, claims in self._claims.items():
            for child, chance in claims.items():
                if chance >= constants.LISTED:
                    found += [self._descriptus(siglum, w, chance) for w in self._nearest(child)]
        if (top := hung.tops[0]) not in hung.lost:
            chance = self._root.chances[top, False]
            found += [self._descriptus(top, w, chance) for w in self._nearest(*hung.children[top])]
        return tuple(sorted(found, key=lambda claim: -claim.probability))

    def contaminated(self, borrowings: Sequence[Borrowing]) -> tuple[Stemma, tuple[Mixture, ...]]:
        """Each links the copy whose text is most like the source to the head of the group."""
        stemma, characters, mixtures, links = self.stemma, self._characters, [], list[Link]()
        texts = characters.on(stemma, stemma.witnesses)[1] if borrowings else {}
        joined = {frozenset((link.exemplar, link.copy)) for link in stemma.descent}
        for one in borrowings:
            group = frozenset(w for w, has in zip(stemma.witnesses, one.group, strict=True) if has)
            copy = min(reversed(stemma.top_down), key=lambda name: len(stemma.groups[name] ^ group))
            copy = min(group) if len(group) == 1 else copy
            outside = [
                n for n in stemma.top_down[::-1] if not stemma.groups[n] <= stemma.groups[copy]
            ]
            if not outside:
                continue
            source = max(outside, key=lambda name: characters.weights @ (texts[name] * one.source))
            # A sister of a contaminated copy seems to share its mixture.
            echo = any(stemma.groups[source] <= stemma.groups[link.copy] for link in links)
            if (pair := frozenset((source, copy))) in joined or (echo and not one.suspicion.firm):
                continue
            joined.add(pair)
            stretches, share = one.suspicion.stretches, 100 * one.share
            manner: Manner = (
                "alternation" if len(stretches) > 1 else "shift" if stretches else "correction"
            )
            mixtures.append(
                Mixture(source, copy, manner, share, self._places(one.taken), stretches)
            )
            if one.suspicion.firm:
                links.append(Link(source, copy, stretches=stretches))
        return replace(stemma, contamination=tuple(links)), tuple(mixtures)

    def _claims_of(self, siglum: str) -> dict[str, float]:
        """For each of its sisters, as the stemma now hangs."""
        if (link := self._hung.link_above.get(siglum)) is None:
            return {}
        chances = self._root.descent[siglum]
        return {
            name: chances[name] for name in self._hung.children[link.exemplar] if name in chances
        }

    def _exemplars(self) -> dict[str, str]:
        """A witness is drawn above its sisters if each of them probably descends from it."""
        least = {w: min(claims.values()) for w, claims in self._claims.items() if claims}
        return {
            self._hung.link_above[siglum].exemplar: siglum
            for siglum in sorted(least, key=least.__getitem__)
            if least[siglum] >= constants.DRAWN_EXEMPLAR
        }

    def _row(self, link: Link) -> Iterator[Link]:
        """The links for one branch of the consensus."""
        ends, copies = (self._names[link.exemplar], self._names[link.copy]), self._found.copies
        if ends[0] == ends[1]:
            return
        above = self._found.stemma.link_above
        if link.exemplar not in self._found.stemma.copies:  # half of the root's branch
            count = (copies[self._root.copy] + (link.copy == self._root.copy)) // 2
        elif link.copy in above and above[link.copy].exemplar == link.exemplar:
            count = copies[link.copy]
        else:
            count = copies[link.exemplar]
        line = [ends[0], *(next(self._fresh) for _ in range(count - 1)), ends[1]]
        length = round((link.length or 0) / (len(line) - 1), 2)
        yield from (Link(*pair, link.support, length) for pair in pairwise(line))

    def _point(self, copy: str, on_branch: bool) -> tuple[str, bool]:
        """A point of the consensus, in the stemma."""
        if (copy, on_branch) == (self._root.copy, self._root.on_branch):
            return self.stemma.tops[0], False
        if not on_branch:
            return self._names[copy], False
        other = self._found.stemma.link_above[copy].exemplar
        above = self._hung.link_above.get(copy)
        lower = copy if above and above.exemplar == other else other
        return self._names[lower], self._names[copy] != self._names[other]

    def _nearest(self, *copies: str) -> Iterator[str]:
        """The witnesses at or below these, but none below another."""
        waiting = list(copies)
        while waiting:
            if (name := waiting.pop()) in self._heads or name not in self._hung.lost:
                yield self._names[name]
            else:
                waiting += self._hung.children[name]

    def _descriptus(self, exemplar: str, copy: str, chance: float) -> Descriptus:
        characters, texts, above = self._characters, self._texts, self._hung.link_above
        own, theirs = (
            characters.states[:, self._hung.witnesses.index(w)] for w in (exemplar, copy)
        )
        node = above[exemplar].exemplar if exemplar in above else exemplar
        source = texts[above[node].exemplar if node in above else node]
        attested = characters.attested[:, [self._hung.witnesses.index(w) for w in (exemplar, copy)]]
        bounds = np.flatnonzero(
            np.diff(attested[:, 1] & ~attested[:, 0], prepend=False, append=False)
        )
        told = (own >= 0) & (theirs >= 0)
        mended = told & (own != theirs) & (texts[exemplar] * texts[node] < 0)
        return Descriptus(
            exemplar,
            copy,
            min(100 * chance, 100),
            self._places(told & (own == theirs) & (texts[exemplar] != source)),
            self._places(mended & characters.substantive),
            tuple(zip(bounds[::2].tolist(), bounds[1::2].tolist(), strict=True)),
        )

    def _places(self, rows: Flags) -> tuple[int, ...]:
        """Those of substantive variants, or else of spellings."""
        substantive = rows & self._characters.substantive
        return tuple(
            np.unique(self._characters.starts[substantive if substantive.any() else rows]).tolist()
        )
