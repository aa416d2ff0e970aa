"""What a file's editor says of its readings, fitted to the collation that was read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from stemmagui.formats.import_log import ImportLog
from stemmagui.model.collation import OMISSION, Collation, clean
from stemmagui.model.sigla import listed
from stemmagui.model.source import Source
from stemmagui.model.verdicts import Relation, Verdict

EDITION = "Edition"
"""The name of the editor's row, where the file gives it none."""
NORMAL_FORM = "normalised"

_NEARLY_ALL = 0.9
_TOO_MANY_TO_FOLLOW = 20  # variant places; no critical text follows one witness at them all


def with_scholarship(
    source: Source,
    log: ImportLog,
    edition: Collation | None = None,
    relations: Iterable[Relation] = (),
    verdicts: Iterable[Verdict] = (),
) -> Source:
    """The source with these, as far as they concern readings that its witnesses have."""
    assert source.collation
    readings = _Readings(source.collation)
    if edition and (base := _followed(edition, source.collation)):
        log.guessed(f"The lemmata only repeat {base}, and so are not taken for the editor’s text.")
        edition = None
    return replace(
        source,
        edition=edition or source.edition,
        relations=_joined(relations, readings),
        verdicts=_consistent(verdicts, readings),
    )


def alike_when_normalised(places: Iterable[Iterable[tuple[str, str]]]) -> Iterator[Relation]:
    """From each place's readings, each with the normal form that the file gives it, if any."""
    for place, readings in enumerate(places):
        if len(found := Counter(readings)) < 2:
            continue
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for (words, normal), count in found.items():
            spellings[clean(normal or words)][words] += count
        for normal, counts in spellings.items():
            if len(counts) > 1:
                ranked = sorted(counts, key=lambda words: (words != normal, -counts[words], words))
                yield Relation(place, tuple(ranked), NORMAL_FORM)


class _Readings(dict[int, set[str]]):
    """By place, the readings that some witness has."""

    def __init__(self, collation: Collation) -> None:
        super().__init__()
        self._cells, self._words = collation.cells, (*collation.words, "")

    def __missing__(self, place: int) -> set[str]:
        codes = set(self._cells[:, place].tolist())
        self[place] = {self._words[code] for code in codes if code >= OMISSION}
        return self[place]


def _followed(edition: Collation, collation: Collation) -> str:
    """The witness whose text the edition is, if it is one's."""
    code = {word: number for number, word in enumerate(collation.words)}
    absent = len(code)
    codes = np.array(
        [*(code.get(word, absent) for word in edition.words), absent, absent, OMISSION]
    )
    agrees = collation.cells == codes[edition.cells[0]]
    varies = (collation.attested & ~agrees).any(axis=0) & edition.attested[0]
    if varies.sum() < _TOO_MANY_TO_FOLLOW:
        return ""
    agreed, attested = agrees[:, varies].sum(axis=1), collation.attested[:, varies].sum(axis=1)
    followed = (agreed == attested) & (agreed >= _NEARLY_ALL * varies.sum())
    return listed(collation.witnesses[row] for row in np.flatnonzero(followed))


def _joined(relations: Iterable[Relation], readings: _Readings) -> tuple[Relation, ...]:
    """One relation for each set of readings that are linked, directly or not, in one way."""
    sets: defaultdict[tuple[int, str], list[list[str]]] = defaultdict(list)
    for relation in relations:
        own, words = sets[relation.place, relation.kind], set(relation.readings)
        linked = [word for one in own if not words.isdisjoint(one) for word in one]
        own[:] = [one for one in own if words.isdisjoint(one)]
        own.append(list(dict.fromkeys([*linked, *relation.readings])))
    return tuple(
        Relation(place, attested, kind)
        for (place, kind), own in sorted(sets.items())
        for words in own
        if len(attested := tuple(filter(readings[place].__contains__, words))) > 1
    )


def _consistent(verdicts: Iterable[Verdict], readings: _Readings) -> tuple[Verdict, ...]:
    """An original reading is no error, although some witnesses came back to it by one."""
    given = dict.fromkeys(verdicts)
    return tuple(
        verdict
        for verdict in sorted(given, key=lambda verdict: verdict.place)
        if verdict.reading in readings[verdict.place]
        and len(readings[verdict.place]) > 1
        and (verdict.original or replace(verdict, original=True) not in given)
    )
