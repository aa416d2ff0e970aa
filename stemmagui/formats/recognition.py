"""The formats that can be read, each with its reader and the test that knows its content.

Readers are named and not imported, so that a start loads none of them.
"""

from collections.abc import Callable
from dataclasses import dataclass

from stemmagui.formats import sniffing
from stemmagui.formats.sniffing import Content, begins, has_line
from stemmagui.model.errors import StemmaError

Sniffer = Callable[[Content], object]

_SIGLA = ("layer", "fold_hands", "sigla")
_BLANKS = ("blanks", "long_run", *_SIGLA)
_TABLE = (
    "first_row",
    "orientation",
    "loci",
    "coded",
    "ditto",
    "lacuna_markers",
    "omission_markers",
    *_BLANKS,
)


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    """For file dialogs only: the content decides what a file is."""
    sniffer: Sniffer
    reader: str
    """Takes the text, or the bytes of a file that is not text, and an ImportLog; gives a Source."""
    settings: tuple[str, ...]
    """The import settings that apply."""


WORKBOOK = Format(
    "Workbook",
    (".xlsx", ".xlsm", ".xls", ".ods"),
    sniffing.is_workbook,
    "stemmagui.formats.tables.table:read_workbook",
    ("sheet", *_TABLE),
)
TRANSCRIPTIONS = Format(
    "Transcriptions",
    (".txt", ".docx", ".odt", ".rtf", ".xml"),
    sniffing.is_transcription,
    "stemmagui.formats.transcriptions:read_transcriptions",
    ("encoding", "blanks", "long_run", "layer"),
)
TABLE = Format(
    "Table",
    (".csv", ".tsv", ".tab", ".txt"),
    lambda content: content.text and not _refusal(content),
    "stemmagui.formats.tables.table:read_delimited",
    ("encoding", "separator", "quoting", *_TABLE),
)
FORMATS = (
    WORKBOOK,
    Format(
        "Table in a document",
        (".docx", ".odt"),
        sniffing.is_tabular_document,
        "stemmagui.formats.tables.table:read_document",
        _TABLE,
    ),
    Format(
        "TEI alignment",
        (".xml",),
        sniffing.is_word_matrix,
        "stemmagui.formats.tei.word_matrix:read",
        ("encoding", *_BLANKS),
    ),
    Format(
        "TEI apparatus",
        (".xml", ".tei"),
        sniffing.is_apparatus,
        "stemmagui.formats.tei.reader:read",
        ("encoding", "uncited", *_SIGLA),
    ),
    Format(
        "CollateX JSON",
        (".json",),
        sniffing.is_json,
        "stemmagui.formats.collatex:read_json",
        ("encoding", *_BLANKS),
    ),
    Format(
        "CollateX GraphML",
        (".graphml", ".xml"),
        lambda content: content.root == "graphml",
        "stemmagui.formats.variant_graph:read",
        ("encoding", *_BLANKS),
    ),
    Format(
        "NEXUS",
        (".nex", ".nexus", ".nxs"),
        lambda content: content.head[:6].upper() == "#NEXUS",
        "stemmagui.formats.nexus:read",
        ("encoding", "omission_markers", *_BLANKS),
    ),
    Format(
        "PHYLIP",
        (".phy", ".phylip", ".dist"),
        sniffing.is_phylip,
        "stemmagui.formats.phylip:read",
        ("encoding", "omission_markers", *_BLANKS),
    ),
    TRANSCRIPTIONS,
    TABLE,
)
"""The first whose sniffer knows a file reads it."""

_EXPORT = "Export the collation as a TEI apparatus, or as a table with a column for each witness."
_UNREADABLE: tuple[tuple[Sniffer, str], ...] = (
    (sniffing.is_old_word, "an old Word document. Save it as .docx or as plain text."),
    (begins(b"%PDF-"), "a PDF document. Open the file that it was made from, or save its text."),
    (
        lambda content: "Index/Document.iwa" in content.parts,
        "a Numbers or Pages document. Export it as .xlsx or .docx.",
    ),
    (
        begins(b"PK\x03\x04"),
        "a zip archive, not a collation. Unpack it first.",
    ),
    (
        begins(b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ"),
        "a compressed archive, not a collation. Unpack it first.",
    ),
    (
        begins(b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*"),
        "a picture. A page must be transcribed before it can be collated.",
    ),
    (begins(b"SQLite format 3\0"), f"a database. {_EXPORT}"),
    (
        lambda content: content.root.lower() == "html",
        "a web page (<html>). Copy its table in a browser, and paste it in place of a file.",
    ),
    (
        lambda content: content.root,
        f"XML whose root is <{{root}}>, which is neither TEI nor GraphML. {_EXPORT}",
    ),
    (
        has_line(r"\\(?:documentclass|usepackage|begin|edtext|[A-E]footnote|app|rdg)[\[{]"),
        f"a LaTeX source, whose apparatus cannot be read. {_EXPORT} ekdosis writes TEI with its "
        "option teiexport.",
    ),
    (
        sniffing.is_printed_apparatus,
        "a critical apparatus as it is printed, which does not say what every witness reads. "
        f"{_EXPORT}",
    ),
    (
        has_line(r"\A(?:>[^\t\n]{1,80}\n(?:[^\s>]+\n+)+){2}>"),
        "a FASTA alignment. Convert it to NEXUS or PHYLIP.",
    ),
    (has_line(r"(?i)^xread\b(?![\t,;])"), "a TNT or Hennig86 matrix. Export it as NEXUS."),
)
"""Kinds of file that no format takes, and what to do with each."""


def recognise_binary(data: bytes) -> Format | None:
    """The format of a file that is not text; None for one that may be."""
    return _recognise(Content(data=data))


def recognise_text(text: str) -> Format:
    return _recognise(Content(text=text)) or TABLE


def _recognise(content: Content) -> Format | None:
    kind = next((kind for kind in FORMATS if kind.sniffer(content)), None)
    if not kind and (refusal := _refusal(content)):
        raise StemmaError(f"This is {refusal.format(root=content.root)}")
    return kind


def _refusal(content: Content) -> str:
    return next((refusal for sniffer, refusal in _UNREADABLE if sniffer(content)), "")
