"""Grows a family of copies, and loses some of them."""

from dataclasses import dataclass, replace
from itertools import count, islice, pairwise, product
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from stemmagui.model.arrays import Flags
from stemmagui.model.collation import Collation, clean
from stemmagui.model.errors import StemmaError
from stemmagui.model.limits import check_size
from stemmagui.model.stemma import Link, Stemma, lost_names
from stemmagui.runtime.job import Job
from stemmagui.simulation.prose import prose
from stemmagui.simulation.scenario import Scenario
from stemmagui.simulation.scriptorium import Scriptorium

_CORRECTED = 0.4  # of the readings, that a corrector takes from the second exemplar


@dataclass(frozen=True)
class Tradition:
    collation: Collation
    stemma: Stemma
    """The truth, from the archetype down, with every lost copy that a witness descends from."""
    archetype: tuple[str, ...] = ()
    """What the top of the stemma read at each place; "" for no word."""


@dataclass(frozen=True)
class _Borrowing:
    """A second exemplar, used for the smaller part of the text."""

    exemplar: int
    stretch: tuple[float, float] | None
    """None if its readings are taken one by one, all through the text."""


def simulate(scenario: Scenario, base_text: str | None = None, job: Job | None = None) -> Tradition:
    """Copy `base_text`, whole, or else `scenario.words` words of English."""
    job, random = job or Job(), np.random.default_rng(scenario.seed)
    text = prose(scenario.words, random) if base_text is None else clean(base_text).split()
    if len(text) < 10:
        raise StemmaError(f"A base text needs ten words or more, and this has {len(text)}.")
    check_size(scenario.witnesses, len(text))
    parents = [-1, *(int(random.integers(copy)) for copy in range(1, scenario.copies))]
    extant = random.permutation(scenario.copies)[: scenario.witnesses].tolist()
    shifts = _shifts(parents, extant, scenario.contamination, random)
    if scenario.correction:
        corrected = _shifts(parents, extant, scenario.correction, random)
        shifts |= {copy: replace(second, stretch=None) for copy, second in corrected.items()}
    needed = _with_ancestors(extant, parents, shifts)

    scriptorium = Scriptorium(text, scenario, random)
    places = len(scriptorium.original.readings)
    exemplars, survivals = {-1: scriptorium.original}, {}
    for done, copy in enumerate(needed):
        job.step("Copying the text", done / len(needed))
        exemplar = exemplars[parents[copy]]
        if shift := shifts.get(copy):
            exemplar = exemplar.mixed(exemplars[shift.exemplar], _taken(shift, places, random))
        whole = scriptorium.copy(exemplar)
        survivals[copy] = scriptorium.worn(whole) if copy else whole
        exemplars[copy] = survivals[copy] if random.random() < 0.5 else whole
    sigla = _sigla(len(extant))
    collation, kept = scriptorium.collate(sigla, [survivals[copy] for copy in extant])

    names = dict(zip(extant, sigla, strict=True))
    needed = _from_archetype(needed, parents, shifts, names)
    lost = dict(zip((c for c in needed if c not in names), lost_names(sigla), strict=False))
    names |= lost
    descent = tuple(Link(names[parents[copy]], names[copy]) for copy in needed[1:])
    contamination = []
    for copy in filter(shifts.__contains__, needed):
        shift = shifts[copy]
        ends = [int(kept[: round(end * places)].sum()) for end in shift.stretch or ()]
        stretches = tuple(pairwise(ends))
        contamination.append(Link(names[shift.exemplar], names[copy], stretches=stretches))
    labels = dict.fromkeys(lost.values(), "")
    stemma = Stemma(tuple(sigla), labels, descent, tuple(contamination), True)
    return Tradition(collation, stemma, scriptorium.words(survivals[needed[0]], kept))


def _shifts(
    parents: list[int], extant: list[int], share: float, random: np.random.Generator
) -> dict[int, _Borrowing]:
    """Second exemplars for this share of the copies that leave a trace, and for one at least."""
    able = [copy for copy in _with_ancestors(extant, parents, {}) if copy > 1]
    shifts = {}
    for copy in random.permutation(able)[: max(round(share * len(able)), int(share > 0))].tolist():
        other = int(random.integers(copy - 1))
        part = random.uniform(0.25, 0.5)
        stretch = (0.0, part) if random.random() < 0.5 else (1 - part, 1.0)
        shifts[copy] = _Borrowing(other + (other >= parents[copy]), stretch)
    return shifts


def _taken(second: _Borrowing, places: int, random: np.random.Generator) -> Flags:
    if second.stretch is None:
        return random.random(places) < _CORRECTED
    start, stop = (round(end * places) for end in second.stretch)
    return (start <= np.arange(places)) & (np.arange(places) < stop)


def _with_ancestors(
    copies: list[int], parents: list[int], shifts: dict[int, _Borrowing]
) -> list[int]:
    """In the order in which they were written."""
    found = set(copies)
    for copy in range(len(parents) - 1, 0, -1):
        if copy in found:
            found.add(parents[copy])
            found.update([shifts[copy].exemplar] if copy in shifts else [])
    return sorted(found)


def _from_archetype(
    copies: list[int], parents: list[int], shifts: dict[int, _Borrowing], extant: dict[int, str]
) -> list[int]:
    """Without the lost copies above the latest ancestor of all the witnesses."""
    uses = [parents[copy] for copy in copies] + [shifts[c].exemplar for c in copies if c in shifts]
    while copies[0] not in extant and uses.count(copies[0]) == 1:
        copies = copies[1:]
    return copies


def _sigla(number: int) -> list[str]:
    """A to Z, then Aa, Ab and so on."""
    spellings = (product(ascii_uppercase, *[ascii_lowercase] * extra) for extra in count())
    return list(islice(("".join(letters) for group in spellings for letters in group), number))
