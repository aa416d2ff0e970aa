"""Whether the tradition is tree-like, and rich enough for a stemma."""

from collections.abc import Iterator

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import Characters
from stemmagui.model.errors import Notice
from stemmagui.model.stemma import Stemma
from stemmagui.model.wording import counted


def retention(stemma: Stemma, characters: Characters) -> float | None:
    """Farris's retention index: the share of the agreements in substance that descent explains."""
    telling = characters.at(characters.substantive & (characters.rarer_count > 1))
    if not len(telling.kinds):
        return None
    changes, most = telling.on(stemma, stemma.witnesses)[0], telling.rarer_count
    return float(telling.independence @ (most - changes) / (telling.independence @ (most - 1)))


def warnings(characters: Characters, index: float | None) -> Iterator[Notice]:
    groups = characters.states.shape[1] - 3
    telling = int((characters.substantive & (characters.rarer_count > 1)).sum())
    if groups and telling < constants.THIN * groups + 1:
        yield Notice(
            f"The evidence is too thin for a stemma: {counted(telling, 'variant')} that could "
            f"group {groups + 3} witnesses. Collate more text.",
            "warning",
        )
    elif index is not None and index < constants.TREE_LIKE:
        yield Notice(
            f"The tradition is not tree-like: this stemma explains only {index:.0%} of the "
            "witnesses’ agreements in variants. The rest are chance, dialect or contamination, so "
            "trust only its firm groups.",
            "warning",
        )
