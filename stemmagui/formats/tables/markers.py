"""The signs by which a table marks lacunae, omissions and sets of readings."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from stemmagui.formats.import_log import ImportLog, quoted
from stemmagui.formats.tables.literal import LACUNA_MARK, OMISSION_MARK
from stemmagui.formats.words.brackets import stated_gap
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import Cell, Gap

_LOST = r"lac|lacuna|def|deest|desunt|deficit|illeg|illegible|missing"
_LEFT_OUT = r"om|omit|omitted|omisit|omission"
_DOTS = r"(?:\. ?){2,}|…+"
# These are also words or punctuation: lac is milk, and om is Swedish.
_DOUBTFUL = {
    Gap.LACUNA: re.compile(
        rf"(?i:(?:lac|def|illeg)\.|lacuna|deest|illegible)|\?+|NA|#?N/A|{_DOTS}"
    ),
    Gap.OMISSION: re.compile(r"(?i:om\.|omit\.|omitted|omisit)|[-–—]+|∅"),
}
# And these are more often words than not.
_UNLIKELY = {
    Gap.LACUNA: re.compile(
        rf"(?i:{_LOST}|lost|n/a|fehlt|manque|manca|x{{3,}}|nan|null)|None|[*†_]+"
    ),
    Gap.OMISSION: re.compile(rf"(?i:{_LEFT_OUT}|ø)"),
}
_ANY = re.compile("|".join(p.pattern for p in (*_DOUBTFUL.values(), *_UNLIKELY.values())))
DITTO_SIGNS = frozenset([*'"“”„〃=+~✓✔', "''", "id.", "idem", "do.", "ditto", "same"])
_SET = re.compile(r"\{(.*)\}", re.DOTALL)
_MEMBER = re.compile(r"((?:\\.|[^\\|])*+)(?:\||.*)", re.DOTALL)
_MOST_PLACES = 500
_FEWEST_REPLACED = 3


def may_be_marker(value: str) -> bool:
    return bool(_ANY.fullmatch(value)) or (not value[:1].isalnum() and bool(stated_gap(value)))


def tells_of_loss(value: str) -> bool:
    """As “lac.” does, or “two leaves missing”."""
    return stated_gap(value) is Gap.LACUNA or bool(re.search(rf"(?i)\b(?:{_LOST}|lost)\b", value))


def _gap_among(patterns: Mapping[Gap, re.Pattern[str]], value: str) -> Gap | None:
    return next((gap for gap, pattern in patterns.items() if pattern.fullmatch(value)), None)


def guess_markers(values: Sequence[str], cells: Ints, coded: bool) -> dict[str, Gap]:
    """The markers among the cells of a table of witnesses × places."""
    markers = {}
    for code, value in enumerate(values):
        if may_be_marker(value) and (places := np.flatnonzero((cells == code).any(axis=0))).size:
            if gap := _marked_gap(code, values, cells, places[:_MOST_PLACES], coded):
                markers[value] = gap
        elif coded and value in ("zz", "zu", "zw"):  # the Editio Critica Maior's
            markers[value] = Gap.LACUNA
    return markers


def choose_markers(
    values: Sequence[str], cells: Ints, coded: bool, log: ImportLog
) -> dict[str, Gap]:
    guessed = guess_markers(values, cells, coded)
    asked = {*(log.asked.lacuna_markers or ()), *(log.asked.omission_markers or ())}
    markers = {LACUNA_MARK: Gap.LACUNA, OMISSION_MARK: Gap.OMISSION}
    for gap, setting, meaning in (
        (Gap.LACUNA, "lacuna_markers", "a lacuna"),
        (Gap.OMISSION, "omission_markers", "an omission"),
    ):
        found = tuple(sign for sign in guessed if guessed[sign] == gap and sign not in asked)
        signs = ", ".join(quoted(sign) for sign in found if sign not in markers)
        saying = f"Read as the mark of {meaning}: {signs}." if signs else ""
        markers |= dict.fromkeys(log.choose(setting, found, saying), gap)
    return markers


def _marked_gap(
    sign: int, values: Sequence[str], cells: Ints, places: Ints, coded: bool
) -> Gap | None:
    """The likelier a sign is to be a word, the more the table has to show that it is none."""
    value = values[sign]
    if gap := stated_gap(value):
        return gap
    if gap := _gap_among(_DOUBTFUL, value):
        return gap if coded or _faces_words(value, values, cells[:, places]) else None
    gap = _gap_among(_UNLIKELY, value)
    return gap if coded or _replaces_words(sign, values, cells, places) else None


def _faces_words(sign: str, values: Sequence[str], cells: Ints) -> bool:
    """Whether a sign mostly stands where other witnesses have a different word."""
    letters = _letters(sign)
    differs = np.zeros(len(values), bool)
    for code in np.unique(cells).tolist():
        differs[code] = _letters(values[code]) not in ("", letters) and not may_be_marker(
            values[code]
        )
    return bool(2 * differs[cells].any(axis=0).sum() > cells.shape[1])


def _replaces_words(sign: int, values: Sequence[str], cells: Ints, places: Ints) -> bool:
    """Whether a sign repeats as no word does, or a few have it for ever different words."""
    columns = cells[:, places]
    marked, in_a_row = columns == sign, places[2:] - places[:-2] == 2
    runs = (marked[:, :-2] & marked[:, 1:-1] & marked[:, 2:])[:, in_a_row].any()
    usual = [Counter(column).most_common(1)[0][0] for column in columns.T.tolist()]
    replaced = [word for word in usual if values[word] and not may_be_marker(values[word])]
    varied = len(set(replaced)) >= _FEWEST_REPLACED and 2 * len(replaced) > len(usual)
    return varied or (runs and _faces_words(values[sign], values, columns))


def _letters(value: str) -> str:
    return "".join(filter(str.isalnum, value)).casefold()


def parse_cell(value: str, literal: bool = False) -> Cell:
    """A word, or the set written {a|b}. Braces around a lone marker make it a word."""
    if not (match := _SET.fullmatch(value)):
        return value
    members = [re.sub(r"\\(.)", r"\1", found) for found in _MEMBER.findall(match[1] + "|")[:-1]]
    if len(set(members)) > 1:
        return frozenset(members)
    return members[0] if members and (literal or _needs_braces(members[0])) else value


def unbraced(value: str, literal: bool = False) -> str:
    return cell if isinstance(cell := parse_cell(value, literal), str) else value


def _needs_braces(word: str) -> bool:
    is_sign = may_be_marker(word) or word.casefold() in DITTO_SIGNS
    return is_sign or word[:1] in ('"', "{", "=", "+", "-", "@")


def inert(word: str) -> str:
    """A word in a form that no spreadsheet takes for a formula."""
    return braced([word]) if len(word) > 1 and word[0] in "=+-@" else word


def braced(members: Iterable[str]) -> str:
    """Readings in the form that `parse_cell` reads."""
    return "{" + "|".join(re.sub(r"([\\|])", r"\\\1", word) for word in sorted(members)) + "}"
