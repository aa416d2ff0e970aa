"""The TREES block of a NEXUS file. Other blocks are skipped."""

from collections.abc import Sequence
from itertools import count

from stemmagui.formats.stemmata import newick
from stemmagui.formats.stemmata.draft import Draft
from stemmagui.formats.stemmata.tokens import Tokens
from stemmagui.model.errors import StemmaError
from stemmagui.model.stemma import Stemma


def read(text: str, draft: Draft) -> None:
    tokens = Tokens(text, newick.syntax("(),:;="), draft)
    tokens.expect("#nexus")
    translation: dict[str, str] = {}
    found = False
    while tokens.kind:
        if tokens.accept("taxlabels"):
            labels = _words(tokens)
            numbers = {str(i): label for i, label in enumerate(labels, 1)}
            translation = numbers | {label: label for label in labels}
        elif tokens.accept("translate"):
            pairs = _words(tokens)
            translation |= zip(pairs[::2], pairs[1::2], strict=False)
        elif tokens.accept("tree", "utree"):
            if found:
                newick.note_further_trees(draft)
                return
            while tokens.kind and tokens.text != "=":
                tokens.take()
            tokens.expect("=")
            newick.read_tree(tokens, draft, translation)
            found = True
        elif tokens.kind == "note":
            tokens.take()
        else:
            _words(tokens)
    if not found:
        raise StemmaError("This NEXUS file holds no tree.")


def _words(tokens: Tokens) -> list[str]:
    """The rest of a command."""
    words = []
    while tokens.kind and not tokens.accept(";"):
        if tokens.kind in ("word", "quoted"):
            words.append(newick.label_at(tokens))
        else:
            tokens.take()
    return words


def write(stemma: Stemma) -> str:
    """NEXUS cannot tell A from a, so the second is renamed, with its siglum in a comment."""
    names = _unlike_names(stemma.witnesses)
    taxa = " ".join(newick.quoted(names[siglum]) for siglum in stemma.witnesses)
    tree = ("" if stemma.rooted else "[&U] ") + newick.write(stemma, names)
    return (
        f"#NEXUS\n\nBEGIN TAXA;\n  DIMENSIONS NTAX={len(names)};\n  TAXLABELS {taxa};\nEND;\n\n"
        f"BEGIN TREES;\n  TREE stemma = {tree}END;\n"
    )


def _unlike_names(sigla: Sequence[str]) -> dict[str, str]:
    first = {siglum.casefold(): siglum for siglum in reversed(sigla)}
    names = {}
    for siglum in sigla:
        tries = (siglum if number == 1 else f"{siglum}_{number}" for number in count(1))
        names[siglum] = next(n for n in tries if first.setdefault(n.casefold(), siglum) == siglum)
    return names
