"""Which of a collation's witnesses a stemma means by sigla that the collation lacks."""

import unicodedata
from collections.abc import Collection, Sequence

from stemmagui.model.sigla import natural_key
from stemmagui.model.stemma import Stemma


def unmatched(stemma: Stemma, witnesses: Collection[str]) -> tuple[list[str], list[str]]:
    """The sigla that only the stemma has, and those that only the collation has."""
    own, others = set(stemma.witnesses), set(witnesses)
    return sorted(own - others, key=natural_key), sorted(others - own, key=natural_key)


def suggestions(labels: Sequence[str], free: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Sigla that differ from a label in case, spacing or signs alone, or run together in it."""
    left, found = list(free), {}
    for label in labels:
        alike = [siglum for siglum in left if _bare(siglum) == _bare(label) != ""]
        if sigla := (alike if len(alike) == 1 else _parts(_bare(label), left)):
            found[label] = tuple(sigla)
            left = [siglum for siglum in left if siglum not in sigla]
    return found


def _bare(siglum: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", siglum))).casefold()


def _parts(label: str, free: Sequence[str]) -> list[str]:
    """The sigla that spell out the label, if any do, taking the longest at each point."""
    parts: list[str] = []
    while label:
        fitting = [s for s in free if s not in parts and _bare(s) and label.startswith(_bare(s))]
        if not fitting:
            return []
        parts.append(max(fitting, key=lambda siglum: len(_bare(siglum))))
        label = label.removeprefix(_bare(parts[-1]))
    return parts if len(parts) > 1 else []
