"""Numbers for cells as a reader meets them, and the collation that they make."""

from collections.abc import Iterable, Sequence

import numpy as np

from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION, UNCERTAIN, Cell, Collation, Gap


class Coder(dict[Cell, int]):
    """Gaps keep their own negative numbers; words and sets are numbered from 0."""

    def __init__(self) -> None:
        super().__init__({"": OMISSION} | {gap: int(gap) for gap in Gap})
        self._cells: list[Cell] = []

    def __missing__(self, cell: Cell) -> int:
        if isinstance(cell, str) and (trimmed := " ".join(cell.split())) != cell:
            self[cell] = self[trimmed]
        else:
            self[cell] = len(self._cells)
            self._cells.append(cell)
        return self[cell]

    def numbers(self, cells: Iterable[Cell]) -> Ints:
        return np.fromiter(map(self.__getitem__, cells), np.int32)

    def either(self, words: Iterable[str]) -> int:
        """The number for one of these readings, it is not known which."""
        options = frozenset(words)
        return self[options if len(options) > 1 else next(iter(options), Gap.LACUNA)]

    def word(self, number: int) -> str:
        cell = self._cells[number] if number >= 0 else ""
        return cell if isinstance(cell, str) else ""

    def collation(
        self, sigla: Sequence[str], numbers: Ints, loci: Sequence[str] = (), coded: bool = False
    ) -> Collation:
        used = np.zeros(len(self._cells) + 2, bool)
        used[numbers] = True
        cells = [
            cell if is_used else None for cell, is_used in zip(self._cells, used, strict=False)
        ]
        words = sorted(cell for cell in cells if isinstance(cell, str))
        code: dict[Cell | None, int] = {word: i for i, word in enumerate(words)}
        table = np.array(
            [*(code.get(cell, UNCERTAIN) for cell in cells), LACUNA, OMISSION], np.int32
        )
        codes = np.ascontiguousarray(table[numbers])
        uncertain = {
            (w, p): cell
            for w, p in np.argwhere(codes == UNCERTAIN).tolist()
            if isinstance(cell := cells[numbers[w, p]], frozenset)
        }
        return Collation(tuple(sigla), tuple(words), codes, tuple(loci), uncertain, coded)
