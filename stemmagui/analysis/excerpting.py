"""A passage is analysed as if it were the whole text, and what is found is put back in its place.

A judged collation keeps the places outside its passage, as lacunae, so that all views number them
alike. Left in, they would make every witness a fragment and thin out each resampling.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from stemmagui.analysis.result import Result
from stemmagui.model.claims import Claims
from stemmagui.model.collation import LACUNA, Collation
from stemmagui.model.derived import derived
from stemmagui.model.source import Source
from stemmagui.model.stemma import Stemma


def excerpt(source: Source, places: range) -> Source:
    """These places alone, numbered anew, of a source that is displayed or judged."""
    if source.collation is None or len(places) == source.collation.places:
        return source
    verdicts = (v for v in source.verdicts if v.place in places)
    return replace(
        source,
        collation=cut(source.collation, places),
        edition=source.edition and cut(source.edition, places),
        verdicts=tuple(replace(v, place=v.place - places.start) for v in verdicts),
    )


def extant_part(source: Source) -> Source:
    """The source itself, unless it begins or ends with places that every witness has lost."""
    return excerpt(source, source.collation.extent) if source.collation else source


def cut(collation: Collation, places: range) -> Collation:
    part: Collation = derived(collation, Collation.at_places, places)
    return part


def padded(part: Collation, whole: Collation) -> Collation:
    """What has become of the extant part of a collation, between the lacunae of the whole."""
    start, stop = whole.extent.start, whole.extent.stop
    cells = np.pad(part.cells, ((0, 0), (start, whole.places - stop)), constant_values=LACUNA)
    uncertain = {(w, place + start): options for (w, place), options in part.uncertain.items()}
    return replace(whole, words=part.words, cells=cells, uncertain=uncertain)


def renumbered(result: Result, start: int) -> Result:
    """The result for an excerpt, with its places counted from the beginning of the whole."""
    return replace(
        result,
        stemma=_stemma(result.stemma, start),
        other_draws=tuple(_stemma(stemma, start) for stemma in result.other_draws),
        claims=_claims(result.claims, start),
    )


def _stemma(stemma: Stemma, start: int) -> Stemma:
    links = (replace(k, stretches=_stretches(k.stretches, start)) for k in stemma.contamination)
    return replace(stemma, contamination=tuple(links))


def _claims(claims: Claims, start: int) -> Claims:
    def places(old: Iterable[int]) -> tuple[int, ...]:
        return tuple(place + start for place in old)

    rooting = claims.rooting and replace(
        claims.rooting,
        questions=tuple(
            replace(q, start=q.start + start, stop=q.stop + start) for q in claims.rooting.questions
        ),
    )
    descripti = (
        replace(
            d,
            shared=places(d.shared),
            mended=places(d.mended),
            supplied=_stretches(d.supplied, start),
        )
        for d in claims.descripti
    )
    mixtures = (
        replace(m, places=places(m.places), stretches=_stretches(m.stretches, start))
        for m in claims.mixtures
    )
    return replace(claims, rooting=rooting, descripti=tuple(descripti), mixtures=tuple(mixtures))


def _stretches(old: Iterable[tuple[int, int]], start: int) -> tuple[tuple[int, int], ...]:
    return tuple((first + start, stop + start) for first, stop in old)
