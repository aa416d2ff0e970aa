"""The TREES block of a NEXUS file. Other blocks are skipped."""

from itertools import count

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.nexus_syntax import numbered, read_commands, unquoted, value_start
from stemmagui.formats.stemmata import newick
from stemmagui.formats.stemmata.draft import Draft, number
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import AS_GUESSED
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job


def read(text: str, draft: Draft) -> None:
    translation: dict[str, str] = {}
    found = False
    for name, command in read_commands(text, ImportLog(str(draft.file), AS_GUESSED, Job())):
        if name == "taxlabels":
            translation = numbered([unquoted(word) for word in command.words()])
        elif name == "translate":
            for key, *label in command.lists():
                translation[unquoted(key)] = "".join(map(unquoted, label))
        elif name in ("tree", "utree"):
            if found:
                newick.note_further_trees(draft)
                return
            if (start := value_start(text, command)) is None:
                raise draft.fault("Here “=” should follow the tree's name.", command.where)
            newick.read_tree(text, start, draft, translation)
            found = True
    if not found:
        raise StemmaError("This NEXUS file holds no tree.")


def write(stemma: Stemma) -> str:
    """A witness that must be renamed has its siglum in a comment."""
    names = _taxon_names(stemma)
    taxa = " ".join(newick.quoted(names[siglum]) for siglum in stemma.witnesses)
    tree = ("" if stemma.rooted else "[&U] ") + newick.write(stemma, names, noted=True)
    return (
        f"#NEXUS\n\nBEGIN TAXA;\n  DIMENSIONS NTAX={len(names)};\n  TAXLABELS {taxa};\nEND;\n\n"
        f"BEGIN TREES;\n  TREE stemma = {tree}END;\n"
    )


def _taxon_names(stemma: Stemma) -> dict[str, str]:
    """NEXUS cannot tell A from a, nor its readers an ancestor's number from another taxon's."""
    first = {siglum.casefold(): siglum for siglum in reversed(stemma.witnesses)}
    names = {}
    for siglum in stemma.witnesses:
        stem = f"ms{siglum}" if stemma.children[siglum] and number(siglum) is not None else siglum
        tries = (stem if turn == 1 else f"{stem}_{turn}" for turn in count(1))
        names[siglum] = next(n for n in tries if first.setdefault(n.casefold(), siglum) == siglum)
    return names
