"""Editions and reconstructions that a file lists among its manuscripts, without saying so.

A text without errors of its own may be the extant ancestor of the others, so its readings alone
prove nothing. But where manuscripts go by catalogue numbers, a made text has none.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Mapping, Sequence

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.sigla import overruled
from stemmagui.model.arrays import Floats
from stemmagui.model.collation import Collation
from stemmagui.model.sigla import listed
from stemmagui.model.source import Role, Siglum

_ACRONYM = re.compile(r"([A-Z]{2,})[-_ ]?(\d*)")
_ABBREVIATION = re.compile(r"[A-Z][a-z]{0,3}\.?|𝔐")
_FEW_NUMBERS, _MANY_NUMBERS = 3, 10
_SERIES = 3  # sigla that differ only in their numbers, and so are a catalogue's
_COMPLETE = 0.85
_ENOUGH_VARIANTS = 20


def find_editions(
    rows: Collation, sigla: Mapping[str, Siglum], described: Container[str], log: ImportLog
) -> dict[str, Siglum]:
    """The unnumbered sigla that are complete, never corrected, and seldom stand alone."""
    names = [name for name in rows.witnesses if sigla[name].role == "manuscript"]
    numbered = [name for name in names if name.isdecimal()]
    if len(numbered) < min(_MANY_NUMBERS, max(_FEW_NUMBERS, len(names) / 3)):
        return {}
    known = overruled(log) | {siglum.of for siglum in sigla.values()}
    suspects = {
        name: role
        for name, role in _unnumbered(names).items()
        if name not in known and name not in described and rows.coverage_of[name] >= _COMPLETE
    }
    if not suspects:
        return {}
    among = rows.select([rows.witnesses.index(name) for name in names])
    alone = dict(zip(names, _share_alone(among).tolist(), strict=True))
    usual = np.mean([alone[name] for name in numbered])
    # A letter or a syllable is a manuscript's siglum too, and needs more to tell against it.
    telling = (among.states.max(axis=0) > 0).sum() >= _ENOUGH_VARIANTS
    found = {
        name: Siglum(name, role)
        for name, role in suspects.items()
        if (alone[name] <= usual if role == "edition" else telling and alone[name] <= usual / 2)
    }
    if found:
        log.guessed(
            "Taken for editors’ texts, since they have no catalogue number, no corrections, and "
            f"hardly a lacuna or a reading of their own: {listed(found)}."
        )
    return found


def _unnumbered(names: Sequence[str]) -> dict[str, Role]:
    """An acronym stands for an edition's title or editors; a letter or syllable for a text."""
    acronyms = [match for match in map(_ACRONYM.fullmatch, names) if match]
    series = Counter(match[1] for match in acronyms)
    short = [name for name in names if _ABBREVIATION.fullmatch(name)]
    letters = [name for name in short if _is_letter(name)]
    editions: dict[str, Role] = {m[0]: "edition" for m in acronyms if series[m[1]] < _SERIES}
    # Several letters are a second way of naming manuscripts.
    others = [name for name in short if len(letters) == 1 or name not in letters]
    return editions | dict.fromkeys(others, "reconstruction")


def _is_letter(name: str) -> bool:
    try:
        return len(name) == 1 or bool(unicodedata.lookup(f"GREEK CAPITAL LETTER {name}"))
    except KeyError:
        return False


def _share_alone(collation: Collation) -> Floats:
    """How much of each row's text no other row shares."""
    states = collation.states.astype(np.intp) + 1
    readings = states + np.arange(collation.places) * (states.max() + 1)
    alone = (np.bincount(readings.ravel())[readings] == 1) & (states > 0)
    shares: Floats = alone.sum(axis=1) / np.maximum((states > 0).sum(axis=1), 1)
    return shares
