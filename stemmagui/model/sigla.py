"""Sigla are case-sensitive strings that people sort and list in their own way."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from stemmagui.model.bidi import kept_apart
from stemmagui.model.errors import StemmaError


def natural_key(siglum: str) -> tuple[list[tuple[int, str]], str]:
    """Sorts L2 before L10, and a beside A."""
    parts = re.split(r"([0-9]+)", siglum.casefold())
    parts[1::2] = [digits.lstrip("0") for digits in parts[1::2]]
    return [(len(part) if i % 2 else 0, part) for i, part in enumerate(parts)], siglum


def listed(names: Iterable[str], most: int = 12) -> str:
    """Names for a sentence, in natural order and cut short when there are many."""
    ordered = sorted(names, key=natural_key)
    most += len(ordered) == most + 1  # one more name is shorter than “and 1 more”
    rest = f" and {len(ordered) - most} more" if len(ordered) > most else ""
    return ", ".join(map(kept_apart, ordered[:most])) + rest


def typed_sigla(text: str, known: Collection[str]) -> list[str]:
    """The sigla in a list parted by commas or spaces, which a `known` siglum may itself hold.

    What is not known is kept as typed, for the caller to refuse.
    """
    names = (re.escape(siglum) for siglum in sorted(known, key=len, reverse=True) if siglum)
    found = re.findall("(?:" + "|".join([*names, r"[^\s,;]+"]) + r")(?![^\s,;])", text)
    return list(dict.fromkeys(found))


def check_distinct(sigla: Iterable[str]) -> None:
    if repeated := [siglum for siglum, count in Counter(sigla).items() if count > 1]:
        raise StemmaError(f"Two witnesses have the same siglum: {listed(repeated)}.")
