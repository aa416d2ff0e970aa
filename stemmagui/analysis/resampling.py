"""Support and stability for methods that bring none of their own."""

from collections import Counter
from dataclasses import replace
from statistics import fmean

import numpy as np

from stemmagui.analysis.excerpting import extant_part
from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.preparing import Prepared, prepare
from stemmagui.analysis.result import Result
from stemmagui.comparison.similarity import score
from stemmagui.model.errors import NoAnswerError
from stemmagui.model.source import Source
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job

RESAMPLES = 20
_PASSAGES = 50


def can_resample(result: Result, source: Source) -> bool:
    return source.collation is not None and not result.has_support


def resampled(result: Result, source: Source, job: Job) -> Result:
    """Repeat the analysis on random halves of the passages.

    Halves, since a passage drawn twice would cost a compressor next to nothing.
    """
    collation = extant_part(source).collation
    if collation is None or not can_resample(result, source):
        return result
    recipe = replace(result.recipe, draws=1)
    whole = prepare(collation, recipe, job)
    passages = np.array_split(np.arange(collation.places), min(_PASSAGES, collation.places))

    def repeat(number: int) -> Stemma | None:
        random = np.random.default_rng([recipe.seed, number])
        kept = np.sort(random.permutation(len(passages))[: (len(passages) + 1) // 2])
        places = np.concatenate([passages[p] for p in kept])
        half = Prepared(whole.collation.at_places(places), whole.original.at_places(places), ())
        try:
            return analyse(
                Source(source.name, half.original), recipe, job.part(), prepared=half
            ).stemma
        except NoAnswerError:
            return None

    samples = [s for s in job.map("Resampling", repeat, range(RESAMPLES)) if s]
    if not samples:
        return result
    stemma = result.stemma
    found: Counter[str] = Counter()
    for sample in samples:
        held = frozenset(sample.witnesses)
        theirs = sample.splits()
        found.update(
            name
            for name, group in stemma.groups.items()
            if group & held in theirs or held - group in theirs
        )
    branches = set(stemma.splits().values())
    descent = tuple(
        replace(link, support=100 * found[link.copy] / RESAMPLES) if link.copy in branches else link
        for link in stemma.descent
    )
    measures = {**result.measures, "resampled_halves": float(RESAMPLES)}
    if len(stemma.witnesses) > 4:  # fewer leave too little to vary
        measures["stability"] = fmean(score(one, stemma, job).similarity for one in samples)
    return replace(
        result,
        stemma=replace(stemma, descent=descent),
        measures=measures,
    )
