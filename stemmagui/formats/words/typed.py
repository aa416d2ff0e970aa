"""From running text as it was typed to marked text, in which only the scribe's words are left."""

import re
from collections.abc import Sequence

from stemmagui.formats.words import brackets, marks, numbering, signs
from stemmagui.formats.words.draft import Draft, Vocabulary
from stemmagui.runtime.job import Job

_RUNS_ON = re.compile(rf"{marks.JOIN}[\s{marks.LOCI}]+")
_ENDS_BEFORE = re.compile(rf"(?<!\s)\s++(?=[{marks.LOCI}]++\s*+{marks.JOIN})")
_WITH_LOCI = re.compile(rf"(?<!\S)([^\s{marks.LOCI}]*+)([{marks.LOCI}]\S*+)")
_LOCUS = re.compile(f"[{marks.LOCI}]")


def read_typed(drafts: Sequence[Draft], job: Job, edition: bool = False) -> None:
    """In an `edition`, brackets and signs are the editor's own, and stay."""
    for draft in drafts:
        draft.text = _whole(draft.text).replace(marks.LINE, "\n")
    numbering.take_numbering(drafts, job)
    for draft in drafts:
        job.check()
        brackets.take_dots(draft)
        if edition:
            brackets.take_gaps(draft)
    if not edition:
        brackets.take_brackets(drafts)
    vocabulary = Vocabulary([Draft(draft.siglum, loci_apart(draft)) for draft in drafts])
    for draft in drafts:
        job.check()
        signs.join_broken_words(draft, vocabulary)
        signs.take_line_ends(draft)
        draft.text = loci_apart(draft)
    job.check()
    signs.take_signs(drafts, leaning=True)


def loci_apart(draft: Draft) -> str:
    """Each mark of a locus as a word by itself: after the word in which it fell."""

    def apart(word: re.Match[str]) -> str:
        loci, letters = " ".join(_LOCUS.findall(word[2])), _LOCUS.sub("", word[0])
        return f"{letters} {loci}" if any(map(str.isalpha, word[1])) else f"{loci} {letters}"

    return _WITH_LOCI.sub(apart, draft.text) if draft.loci else draft.text


def _whole(text: str) -> str:
    if marks.JOIN not in text:
        return text
    text = _RUNS_ON.sub(lambda gap: "".join(gap[0].split()), _ENDS_BEFORE.sub("", text))
    return marks.joined(text)
