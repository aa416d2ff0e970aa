"""Names for witnesses in formats that cannot spell every siglum."""

import re
from collections.abc import Sequence
from itertools import count

from anyascii import anyascii


def plain_names(sigla: Sequence[str], width: int = 60) -> list[str]:
    """ASCII letters, digits and underscores, distinct even if case is ignored."""
    plain = [re.sub(r"\W+", "_", anyascii(siglum)).strip("_")[:width] or "W" for siglum in sigla]
    names = [""] * len(sigla)
    taken: set[str] = set()
    # Those that need no change choose first.
    for row in sorted(range(len(sigla)), key=lambda row: plain[row] != sigla[row]):
        endings = ("" if number == 1 else f"_{number}" for number in count(1))
        options = (plain[row][: width - len(ending)] + ending for ending in endings)
        names[row] = next(name for name in options if name.lower() not in taken)
        taken.add(names[row].lower())
    return names
