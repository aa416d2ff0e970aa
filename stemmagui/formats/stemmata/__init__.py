"""Stemma files: Newick, NEXUS trees, DOT, GraphML and the stemmatology challenge's matrix."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from stemmagui.formats.stemmata.draft import Draft
from stemmagui.formats.text import decode
from stemmagui.model.errors import Notice, StemmaError
from stemmagui.model.stemma import Stemma
from stemmagui.model.wording import counted
from stemmagui.runtime.files import blaming, read_file
from stemmagui.runtime.registry import look_up


@dataclass(frozen=True)
class _Format:
    """Its module has `read(text, draft)` and, if it is in STEMMA_WRITERS, `write(stemma)`."""

    module: str
    title: str
    suffixes: tuple[str, ...]
    opening: bytes
    """A pattern for how its files begin."""
    proof: bytes = b""
    """A pattern that its files hold and collations that begin alike do not."""
    holds_contamination: bool = True
    holds_notes: bool = True
    """The names of lost copies, and the support of the branch above a witness."""
    writable: bool = True


_FORMATS = (
    _Format(
        "newick",
        "Newick tree",
        (".nwk", ".newick", ".tre", ".tree", ".treefile"),
        rb"(\[([^][]|\[[^][]*+])*+]\s*+)*+\(",
        rb"\)('[^']*+'|[^\s();])*+\s*+;\s*+\Z",
        holds_contamination=False,
        holds_notes=False,
    ),
    _Format(
        "dot",
        "Graphviz DOT",
        (".dot", ".gv"),
        rb"((#|//).*+\s*+|/\*(?s:.*?)\*/\s*+)*+(strict\s+)?(di)?graph\b[^{\t,]*\{",
    ),
    _Format("graphml", "GraphML", (".graphml",), rb"<(?s:.*?)graphml", rb"attr\.name=.extant"),
    _Format(
        "nexus",
        "NEXUS tree",
        (".nex", ".nexus", ".nxs"),
        rb"#nexus",
        rb"(?s)\A(?!.*begin\s+(data|characters|distances))(?=.*begin\s+trees)",
        holds_contamination=False,
    ),
    _Format(
        "challenge",
        "Challenge matrix",
        (".graph",),
        rb"\d+ *\r?\n\s*\S+ *\r?\n",
        rb"\s-1\s",
        writable=False,
    ),
)
_WRITERS = {suffix: form for form in _FORMATS if form.writable for suffix in form.suffixes}
_OPENING_BYTES = 1 << 14

STEMMA_SUFFIXES = tuple(suffix for form in _FORMATS for suffix in form.suffixes)
UNMISTAKABLE_SUFFIXES = (".nwk", ".newick", ".tre", ".dot", ".gv", ".graph")
"""No collation has these, so even a broken file with one is meant as a stemma."""
STEMMA_WRITERS = {form.suffixes[0]: form.title for form in _FORMATS if form.writable}


def read_stemma(
    path: str | Path, witnesses: Sequence[str] = ()
) -> tuple[Stemma, tuple[Notice, ...]]:
    """Read any stemma file. The collation's `witnesses` settle labels that it leaves unclear."""
    path = Path(path)
    data = read_file(path)
    with blaming(path):
        if not data.strip():
            raise StemmaError("The file is empty.")
        by_suffix = (form for form in _FORMATS if path.suffix.lower() in form.suffixes)
        if not (form := _by_opening(data) or next(by_suffix, None)):
            titles = ", ".join(form.title for form in _FORMATS)
            raise StemmaError(f"This is not a stemma in any format that can be read: {titles}.")
        draft = Draft(path, frozenset(witnesses))
        resolve_name(f"{__name__}.{form.module}:read")(decode(data), draft)
        return draft.finished(), tuple(draft.notices)


def looks_like_stemma(data: bytes) -> bool:
    """Whether a file holds a stemma, and no collation."""
    form = _by_opening(data)
    return bool(form and re.search(form.proof, data.replace(b"\0", b""), re.IGNORECASE))


def write_stemma(stemma: Stemma, suffix: str) -> bytes:
    form = look_up(_WRITERS, suffix.lower(), "stemma format")
    text: str = resolve_name(f"{__name__}.{form.module}:write")(stemma)
    return text.encode()


def export_notices(stemma: Stemma, suffix: str) -> tuple[Notice, ...]:
    """What a file with this suffix would leave out of the stemma."""
    if not (form := _WRITERS.get(suffix.lower())):
        return ()
    texts = []
    if stemma.contamination and not form.holds_contamination:
        links = counted(len(stemma.contamination), "link")
        texts.append(f"contamination ({links} here). DOT and GraphML can.")
    supported = {link.copy for link in stemma.descent if link.support is not None}
    notes = {
        "the support of a branch above a witness": supported.intersection(stemma.witnesses),
        "the name of a lost copy": any(stemma.lost.values()),
    }
    if not form.holds_notes and any(notes.values()):
        texts.append(f"{' or '.join(what for what in notes if notes[what])}. NEXUS can.")
    return tuple(Notice(f"A {form.title} cannot hold {text}", "skipped") for text in texts)


def _by_opening(data: bytes) -> _Format | None:
    # Without its mark and zero bytes, the syntax of UTF-16 reads as ASCII.
    head = data[:_OPENING_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return next((form for form in _FORMATS if re.match(form.opening, head, re.IGNORECASE)), None)
