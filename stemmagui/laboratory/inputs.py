"""What the laboratory is given: the example, or a tradition as a parallel text."""

from dataclasses import replace

import numpy as np

from stemmagui.laboratory.parallel_text import ParallelText
from stemmagui.laboratory.reading import read_parallel
from stemmagui.metrics.strings.registry import METRICS
from stemmagui.model.errors import NoAnswerError, Notice
from stemmagui.model.sigla import natural_key
from stemmagui.model.source import Source
from stemmagui.runtime.files import bundled

PASSAGE = 3
"""Places to a passage. Any metric knows a whole sentence again, so long ones tell none apart."""

_MOST_PASSAGES = 300
_MOST_WITNESSES = 12
_LONG_RUN = 1.5e7  # pairs of fragments: some minutes of compression


def example_text() -> ParallelText:
    text = read_parallel([bundled("resources/parallel/the-copyist.tsv")])
    return replace(text, name="The Copyist (an example)")


def tradition_text(source: Source, passage: int = PASSAGE) -> ParallelText:
    """Witnesses for languages and runs of places for fragments; a damaged passage is empty."""
    if source.collation is None or source.collation.coded:
        raise NoAnswerError("String metrics need the witnesses' words, and this file has none.")
    if passage < 1:
        raise NoAnswerError("A passage needs at least one place.")
    collation = source.collation.comparable
    starts = np.arange(0, collation.places - passage + 1, passage)
    if len(starts) < 2:
        raise NoAnswerError(f"The text is too short for two passages of {passage:,} places.")
    notices = []
    if len(starts) > _MOST_PASSAGES:
        taken = f"{_MOST_PASSAGES} of the {len(starts):,} passages"
        notices.append(Notice(f"{taken} are used, evenly spread over the text."))
        starts = starts[np.arange(_MOST_PASSAGES) * len(starts) // _MOST_PASSAGES]

    def passages(witness: int) -> tuple[str, ...]:
        places = starts[:, None] + np.arange(passage)
        cells = collation.cells[witness, places].tolist()
        whole = collation.attested[witness, places].all(axis=1)
        return tuple(
            " ".join(collation.words[code] for code in codes if code >= 0) if is_whole else ""
            for codes, is_whole in zip(cells, whole, strict=True)
        )

    witnesses = sorted(collation.witnesses, key=natural_key)
    fragments = tuple(passages(collation.witnesses.index(siglum)) for siglum in witnesses)
    labels = tuple(f"place {collation.locus(start)}" for start in starts.tolist())
    return ParallelText(source.name, tuple(witnesses), fragments, labels, tuple(notices), True)


def usual_languages(text: ParallelText) -> list[str]:
    """All languages; of many witnesses, the fullest, since a chart has room for few pairs."""
    if not text.of_witnesses:
        return list(text.languages)
    by_fullness = sorted(
        zip(text.languages, text.fragments, strict=True),
        key=lambda witness: (witness[1].count(""), witness[1]),
    )
    return [siglum for siglum, _ in by_fullness[:_MOST_WITNESSES]]


def slow_warning(text: ParallelText, metrics: list[str]) -> str:
    """Empty unless the editor would want to know beforehand."""
    pairs = len(text.languages) * (len(text.languages) - 1) / 2 * len(text.labels) ** 2
    slow = [metric for metric in metrics if METRICS[metric].slow]
    if not slow or pairs < _LONG_RUN:
        return ""
    return (
        f"On these {pairs / 1e6:,.0f} million pairs, {slow[0]} takes several times as long as "
        "all other metrics together."
    )
