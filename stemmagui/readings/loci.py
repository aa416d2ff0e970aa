"""Finds a passage by its loci, as editors cite them, and picks the loci for an axis."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from stemmagui.model.arrays import Ints
from stemmagui.model.collation import Collation, clean
from stemmagui.model.derived import derived
from stemmagui.model.errors import StemmaError
from stemmagui.model.wording import counted

Address = tuple[str, ...]
"""The names and numbers of a locus, and any dash: Mk.2.15-16 is mk, 2, 15, -, 16."""

_WITHIN = 1000  # the rank of a place at which no locus begins


def passage(collation: Collation, cited: str) -> range:
    """The places of FROM..TO, both included. Either may be left open, and one alone is both.

    An end is a locus or the beginning of one, such as a chapter. Numbers that are no loci count
    places from 1, and so does #12 always.
    """
    first, dots, last = cited.partition("..")
    return between(collation, first, last if dots else first)


def between(collation: Collation, first: str, last: str) -> range:
    ends = first.strip(), last.strip()
    if not any(ends):
        raise StemmaError("Say where the passage begins or ends.")
    loci = derived(collation, _Loci)
    # Both ends count alike, lest 1..500 run from chapter 1 to place 500.
    by_number = any(end.isdecimal() and not loci.begins_with(end) for end in ends)

    def span(end: str) -> range:
        if not end:
            return range(collation.places)
        if re.fullmatch(r"#\d{1,9}", end) or (by_number and re.fullmatch(r"\d{1,9}", end)):
            if 1 <= (number := int(end.removeprefix("#"))) <= collation.places:
                return range(number - 1, number)
        elif (found := loci.span(end)) is not None:
            return found
        raise StemmaError(f"There is no locus or place “{end}”. {_extent(collation)}")

    places = range(span(ends[0]).start, span(ends[1]).stop)
    if not places:
        raise StemmaError(
            f"No place lies from “{ends[0]}” to “{ends[1]}”, in this order. {_extent(collation)}"
        )
    return places


def citation(collation: Collation, places: range) -> tuple[str, str]:
    """The ends from which `between` gives just these places: loci, if they are exact enough."""
    ends = collation.locus(places[0]), collation.locus(places[-1])
    try:
        if between(collation, *ends) == places:
            return ends
    except StemmaError:
        pass
    return f"#{places.start + 1}", f"#{places.stop}"


def ticks(collation: Collation, places: range, spacing: float) -> list[int]:
    """Places to label, `spacing` apart at least: where a book, a chapter or a verse begins, in
    this order of preference. Without loci, those with round numbers."""
    if not any(collation.loci):
        step = round_step(spacing)
        return list(range((places.start // step + 1) * step - 1, places.stop, step))
    ranks = derived(collation, _Loci).ranks[places.start : places.stop].copy()
    reach, chosen = max(int(np.ceil(spacing)), 1), []
    while len(ranks) and ranks[best := int(ranks.argmin())] < _WITHIN:
        chosen.append(places.start + best)
        ranks[max(best - reach + 1, 0) : best + reach] = _WITHIN
    return sorted(chosen) or list(places[:1])


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, … that is at least this."""
    steps = (int(digit * 10**power) for power in range(12) for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def _extent(collation: Collation) -> str:
    named = [locus for locus in collation.loci if locus]
    loci = f", from {named[0]} to {named[-1]}" if named else ", and no loci"
    return f"The collation has {counted(collation.places, 'place')}{loci}."


def _address(locus: str) -> Address:
    parts = re.findall(r"\d{1,9}|[^\W\d_]+|-", clean(locus).casefold().replace("–", "-"))
    return tuple(str(int(part)) if part.isdecimal() else part for part in parts)


def _numbers(address: Address) -> Address:
    return tuple(part for part in address if not part.isalpha())


def _in_common(*addresses: Address) -> int:
    """The number of parts with which all begin."""
    columns = zip(*addresses, strict=False)
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, columns)))


class _Loci:
    def __init__(self, collation: Collation) -> None:
        self._written = collation.loci
        parsed = {locus: _address(locus) for locus in set(collation.loci)}
        self._addresses = [parsed[locus] for locus in collation.loci]
        self.ranks: Ints = np.full(collation.places, _WITHIN)
        """How many parts each locus has in common with the one before."""
        before: Address = ()
        for place, address in enumerate(self._addresses):
            if address and address != before:
                self.ranks[place], before = _in_common(before, address), address

    def begins_with(self, cited: str) -> bool:
        return _covered(self._addresses, _address(cited)) is not None

    def span(self, cited: str) -> range | None:
        """Empty, at the right spot, for a verse at which the collation has no place."""
        if not (wanted := _address(cited)):
            named = [place for place, locus in enumerate(self._written) if locus == cited]
            return range(named[0], named[-1] + 1) if named else None
        forms = [self._addresses]
        if wanted == _numbers(wanted) and len(wanted) > 1:
            # Chapter and verse alone will do where there is one book.
            numbers = [_numbers(address) for address in self._addresses]
            common = _in_common(*filter(None, numbers))
            forms += ([address[skip:] for address in numbers] for skip in range(common + 1))
        found = (find(form, wanted) for find in (_covered, _skipped) for form in forms)
        return next((span for span in found if span is not None), None)


def _covered(addresses: Sequence[Address], wanted: Address) -> range | None:
    size = len(wanted)
    places = [place for place, address in enumerate(addresses) if address[:size] == wanted]
    # 12 is not 12-18, where the collation has both.
    places = [p for p in places if addresses[p][size : size + 1] != ("-",)] or places
    return range(places[0], places[-1] + 1) if places else None


def _skipped(addresses: Sequence[Address], wanted: Address) -> range | None:
    *head, last = wanted
    if not head or not last.isdecimal():
        return None
    size = len(head)
    numbers = {
        place: int(address[size])
        for place, address in enumerate(addresses)
        if list(address[:size]) == head and address[size:] and address[size].isdecimal()
    }
    if not numbers:
        return None
    spot = next((place for place, n in numbers.items() if n > int(last)), max(numbers) + 1)
    return range(spot, spot)
