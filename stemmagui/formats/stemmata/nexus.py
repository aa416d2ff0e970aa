"""The TREES block of a NEXUS file. Other blocks are skipped."""

from collections.abc import Collection, Container, Sequence
from itertools import count

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.nexus_syntax import numbered, read_commands, unquoted, value_start
from stemmagui.formats.stemmata import newick
from stemmagui.formats.stemmata.draft import Draft, number
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import natural_key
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
    names = taxon_names(stemma.witnesses, {w for w in stemma.witnesses if stemma.children[w]})
    tree = ("" if stemma.rooted else "[&U] ") + newick.write(stemma, names, noted=True)
    return f"{taxa_block(names.values())}BEGIN TREES;\n  TREE stemma = {tree}END;\n"


def taxa_block(names: Collection[str]) -> str:
    """With the line that opens a NEXUS file."""
    taxa = " ".join(map(newick.quoted, names))
    return f"#NEXUS\n\nBEGIN TAXA;\n  DIMENSIONS NTAX={len(names)};\n  TAXLABELS {taxa};\nEND;\n\n"


def taxon_names(sigla: Sequence[str], ancestors: Container[str] = ()) -> dict[str, str]:
    """NEXUS cannot tell A from a, nor its readers an ancestor's number from another taxon's.

    The order of the sigla has no say, so that trees, distances and splits agree.
    """
    ordered = sorted(sigla, key=natural_key)
    first = {siglum.casefold(): siglum for siglum in reversed(ordered)}
    names = dict.fromkeys(sigla, "")
    for siglum in ordered:
        stem = f"ms{siglum}" if siglum in ancestors and number(siglum) is not None else siglum
        tries = (stem if turn == 1 else f"{stem}_{turn}" for turn in count(1))
        names[siglum] = next(n for n in tries if first.setdefault(n.casefold(), siglum) == siglum)
    return names
