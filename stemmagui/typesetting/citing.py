"""Lists of sigla. A set of rows is an integer with a bit for each."""

from collections.abc import Collection, Mapping
from itertools import compress

import numpy as np

from stemmagui.model.arrays import Flags
from stemmagui.typesetting.page import SPACE, Run
from stemmagui.typesetting.variation import MARKED, Variation

_BITS = bytes.maketrans(b"01", b"\0\1")


def row_sets(flags: Flags) -> list[int]:
    """For each column, the rows in which it is set."""
    packed = np.packbits(np.ascontiguousarray(flags.T), axis=1, bitorder="little")
    return [int.from_bytes(column.tobytes(), "little") for column in packed]


def is_earlier(layer: str) -> bool:
    return layer.endswith("(a.c.)")


def siglum_runs(siglum: str) -> list[Run]:
    if marked := MARKED.fullmatch(siglum):
        return [Run(marked[1], "siglum"), Run(marked[2], "raised")]
    return [Run(siglum, "siglum")]


class Citer:
    def __init__(self, table: Variation, groups: Mapping[str, Collection[str]]) -> None:
        self._sigla = table.sigla
        (self.cited,) = row_sets(table.cited[:, None])
        self._hands = [
            (1 << layer, 1 << owner, is_earlier(table.sigla[layer]))
            for layer, owner in table.owner.items()
        ]
        self.layers = sum(layer for layer, _, _ in self._hands)
        self._marked = sum(1 << row for row, name in enumerate(table.sigla) if " (" in name)
        bit = {name: 1 << row for row, name in enumerate(table.sigla)}
        self._groups: list[list[tuple[int, str]]] = [[] for _ in table.sigla]
        """Those to which each row belongs, the narrowest first."""
        for name in sorted(groups, key=lambda name: len(groups[name])):
            members = sum(bit.get(member, 0) for member in set(groups[name])) & self.cited
            for row in self._rows(members):
                self._groups[row].append((members, name))
        self._grouped = sum(1 << row for row, own in enumerate(self._groups) if own)

    def of_their_own(self, rows: int) -> int:
        """Without the layers that only repeat their manuscript."""
        for layer, owner, _ in self._hands if rows & self.layers else ():
            if rows & owner:
                rows &= ~layer
        return rows

    def dissenting(self, rows: int, departing: int) -> int:
        """The layers among the rows whose manuscripts depart."""
        return sum(layer for layer, owner, _ in self._hands if rows & layer and departing & owner)

    def sigla(self, rows: int, absent: int = 0, like: int = 0) -> list[Run]:
        """A group stands for those of its members that are not `absent`, two at least.

        A manuscript is marked as corrected unless its layers are among the rows, or the `like`.
        """
        marks = {
            owner: "p.c." if earlier else "a.c."
            for layer, owner, earlier in self._hands
            if rows & owner and not (rows | like) & layer
        }
        rows = self.of_their_own(rows)
        apart = rows & (self._marked | self.layers | sum(marks))
        names = self._names(rows & ~apart, absent)
        runs = [SPACE, Run(" ".join(names), "siglum")] if names else []
        for row in self._rows(apart):
            mark = [Run(marks[1 << row], "raised")] if 1 << row in marks else []
            runs += [SPACE, *siglum_runs(self._sigla[row]), *mark]
        return runs[1:]

    def _names(self, rows: int, absent: int) -> list[str]:
        groups, outside = [], ~(rows | absent)
        waiting = rows & self._grouped & ~absent
        while waiting & (waiting - 1):
            covered = waiting & -waiting
            chosen = ""
            for members, name in self._groups[covered.bit_length() - 1]:
                if members & outside:
                    break
                if (extant := members & ~absent).bit_count() > covered.bit_count():
                    covered, chosen = extant, name
            waiting &= ~covered
            if chosen:
                groups.append(chosen)
                rows &= ~covered
        if not rows & (rows - 1):
            return [*groups, self._sigla[rows.bit_length() - 1]] if rows else groups
        return [*groups, *compress(self._sigla, _flags(rows))]

    def _rows(self, rows: int) -> list[int]:
        return list(compress(range(len(self._sigla)), _flags(rows))) if rows else []


def _flags(rows: int) -> bytes:
    return f"{rows:b}"[::-1].encode().translate(_BITS)
