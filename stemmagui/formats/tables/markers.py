"""The signs by which a table marks lacunae, omissions and sets of readings."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from stemmagui.formats.account import Account, quoted
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import Cell, Gap

LACUNA_MARK = "#LACUNA#"
OMISSION_MARK = "#OM#"

_LOST = r"lac|lacuna|def|deest|desunt|deficit|illeg|illegible|missing"
_LEFT_OUT = r"om|omit|omitted|omisit|omission"
_DOTS = r"(?:\. ?){2,}|…+"
_CERTAIN = {
    Gap.LACUNA: re.compile(
        rf"#lacuna#|[\[(<⟨] ?(?:(?:{_LOST})\.?|{_DOTS}|-{{2,}}|\?) ?[\])>⟩]|\[ ?\]", re.I
    ),
    Gap.OMISSION: re.compile(rf"#om#|[\[(<⟨] ?(?:{_LEFT_OUT})\.? ?[\])>⟩]", re.I),
}
# These are also words or punctuation: lac is milk, and om is Swedish.
_DOUBTFUL = {
    Gap.LACUNA: re.compile(
        rf"(?i:(?:lac|def|illeg)\.|lacuna|deest|illegible)|\?+|NA|#?N/A|{_DOTS}"
    ),
    Gap.OMISSION: re.compile(r"(?i:om\.|omit\.|omitted|omisit)|[-–—]+|∅"),
}
_ANY = re.compile(
    "|".join(f"(?i:{pattern.pattern})" for pattern in _CERTAIN.values())
    + "|"
    + "|".join(pattern.pattern for pattern in _DOUBTFUL.values())
)
_SET = re.compile(r"\{(.*)\}", re.DOTALL)
_MEMBER = re.compile(r"((?:\\.|[^\\|])*+)(?:\||.*)", re.DOTALL)
_MOST_PLACES = 500


def may_be_marker(value: str) -> bool:
    return bool(_ANY.fullmatch(value))


def certain_gap(value: str) -> Gap | None:
    """The gap that a sign stands for wherever it is found, as "[...]" does."""
    return next((gap for gap, pattern in _CERTAIN.items() if pattern.fullmatch(value)), None)


def guess_markers(values: Sequence[str], cells: Ints, coded: bool) -> dict[str, Gap]:
    """The markers among the cells of a table of witnesses × places."""
    markers = {}
    for code, value in enumerate(values):
        if may_be_marker(value) and (places := np.flatnonzero((cells == code).any(axis=0))).size:
            if gap := certain_gap(value):
                markers[value] = gap
            elif coded or _faces_words(value, values, cells[:, places[:_MOST_PLACES]]):
                lost = _DOUBTFUL[Gap.LACUNA].fullmatch(value)
                markers[value] = Gap.LACUNA if lost else Gap.OMISSION
        elif coded and value in ("zz", "zu", "zw"):  # the Editio Critica Maior's
            markers[value] = Gap.LACUNA
    return markers


def choose_markers(
    values: Sequence[str], cells: Ints, coded: bool, account: Account
) -> dict[str, Gap]:
    guessed = guess_markers(values, cells, coded)
    asked = {*(account.asked.lacuna_markers or ()), *(account.asked.omission_markers or ())}
    markers = {LACUNA_MARK: Gap.LACUNA, OMISSION_MARK: Gap.OMISSION}
    for gap, setting, meaning in (
        (Gap.LACUNA, "lacuna_markers", "a lacuna"),
        (Gap.OMISSION, "omission_markers", "an omission"),
    ):
        found = tuple(sign for sign in guessed if guessed[sign] == gap and sign not in asked)
        signs = ", ".join(quoted(sign) for sign in found if sign not in markers)
        saying = f"Read as the mark of {meaning}: {signs}." if signs else ""
        markers |= dict.fromkeys(account.choose(setting, found, saying), gap)
    return markers


def _faces_words(sign: str, values: Sequence[str], cells: Ints) -> bool:
    """Whether a sign mostly stands where other witnesses have a different word."""
    letters = _letters(sign)
    differs = np.zeros(len(values), bool)
    for code in np.unique(cells).tolist():
        differs[code] = _letters(values[code]) not in ("", letters) and not may_be_marker(
            values[code]
        )
    return bool(2 * differs[cells].any(axis=0).sum() > cells.shape[1])


def _letters(value: str) -> str:
    return "".join(filter(str.isalnum, value)).casefold()


def parse_cell(value: str) -> Cell:
    """A word, or the set written {a|b}. Braces around a lone marker make it a word."""
    if not (match := _SET.fullmatch(value)):
        return value
    members = [re.sub(r"\\(.)", r"\1", found) for found in _MEMBER.findall(match[1] + "|")[:-1]]
    if len(set(members)) > 1:
        return frozenset(members)
    return members[0] if members and _needs_braces(members[0]) else value


def unbraced(value: str) -> str:
    return cell if isinstance(cell := parse_cell(value), str) else value


def _needs_braces(word: str) -> bool:
    return may_be_marker(word) or word[:1] in ('"', "{", "=", "+", "-", "@")


def inert(word: str) -> str:
    """A word in a form that no spreadsheet takes for a formula."""
    return braced([word]) if len(word) > 1 and word[0] in "=+-@" else word


def braced(members: Iterable[str]) -> str:
    """Readings in the form that `parse_cell` reads."""
    return "{" + "|".join(re.sub(r"([\\|])", r"\\\1", word) for word in sorted(members)) + "}"
