"""Sets the text, or any stretch of it, with its apparatus."""

from bisect import bisect_right
from itertools import pairwise

from stemmagui.model.derived import derived
from stemmagui.runtime.job import Job
from stemmagui.typesetting.citing import Citer
from stemmagui.typesetting.departures import Departures
from stemmagui.typesetting.entries import Entries
from stemmagui.typesetting.established import EstablishedText
from stemmagui.typesetting.lemmata import Recurrences
from stemmagui.typesetting.page import Note, Paragraph
from stemmagui.typesetting.running_text import RunningText
from stemmagui.typesetting.style import ApparatusStyle
from stemmagui.typesetting.variation import Variation
from stemmagui.typesetting.wording import Wording


def typeset(
    text: EstablishedText,
    style: ApparatusStyle,
    places: range | None = None,
    job: Job | None = None,
) -> list[Paragraph]:
    """The words that begin at these places. An entry says nothing of words outside them."""
    running, job = derived(text, RunningText), job or Job()
    if not (shown := running.within(text.places if places is None else places)):
        return []
    firsts = [shown.start, *(first for first in running.paragraphs if first in shown[1:])]
    notes: list[list[Note]] = [[] for _ in firsts]
    bounds = [*firsts, shown.stop]
    for note in _notes(text, running, style, shown, job):
        own = bisect_right(firsts, note.words.start) - 1
        first, stop = firsts[own], min(note.words.stop, bounds[own + 1])
        words = range(note.words.start - first, stop - first)
        notes[own].append(
            Note(note.places, words, note.locus, note.lemma, note.body, note.occurrence)
        )
    return [
        Paragraph(running.paragraphs.get(first, ""), tuple(running.words[first:stop]), tuple(own))
        for (first, stop), own in zip(pairwise(bounds), notes, strict=True)
    ]


def _notes(
    text: EstablishedText, running: RunningText, style: ApparatusStyle, shown: range, job: Job
) -> list[Note]:
    """With their words counted from the first of the whole text."""
    # What is added after a word goes with that word.
    edges = [running.span.start, *running.starts[1:], running.span.stop]
    places = range(edges[shown.start], edges[shown.stop])
    table = Variation(text, running.lemmata, style, places)
    conjectures = [
        range(conjecture.start - places.start, conjecture.stop - places.start)
        for conjecture in running.conjectures
        if conjecture.start in places
    ]
    found = Departures(table, conjectures, job)
    wording = Wording(found, places.start, Citer(table, text.groups if style.groups else {}), style)
    findings = Entries(text, running, table, found).findings
    recurrences, notes = Recurrences(running.words, running.loci), []
    for words in sorted(findings, key=lambda words: (words.start, -words.stop)):
        job.check()
        if said := wording.entry(running.words[words.start : words.stop], findings[words]):
            first, last = running.loci[words.start], running.loci[words[-1]]
            locus = first if first == last or not first else f"{first}–{last}"
            occurrence = recurrences.occurrence(words.start, said[0])
            notes.append(Note(findings[words].places, words, locus, *said, occurrence))
    return notes
