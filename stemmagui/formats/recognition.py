"""The formats that can be read, and how each is known by its content."""

import re
from dataclasses import dataclass

from stemmagui.formats.archive import open_archive
from stemmagui.model.errors import StemmaError

_SIGLA = ("layer", "fold_hands", "sigla")
_BLANKS = ("blanks", "long_run", *_SIGLA)
_TABLE = (
    "first_row",
    "orientation",
    "loci",
    "coded",
    "lacuna_markers",
    "omission_markers",
    *_BLANKS,
)


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    """For file dialogs only: the content decides what a file is."""
    reader: str
    """Takes the text, or the bytes of a workbook, and an Account; returns a Source."""
    settings: tuple[str, ...]
    """The import settings that apply."""


TABLE = Format(
    "Table",
    (".csv", ".tsv", ".tab", ".txt"),
    "stemmagui.formats.tables.delimited:read",
    ("encoding", "separator", "quoting", *_TABLE),
)
WORKBOOK = Format(
    "Workbook",
    (".xlsx", ".xlsm", ".xls", ".ods"),
    "stemmagui.formats.tables.workbook:read",
    ("sheet", *_TABLE),
)
TEI = Format(
    "TEI apparatus",
    (".xml", ".tei"),
    "stemmagui.formats.tei.reader:read",
    ("encoding", "uncited", *_SIGLA),
)
JSON = Format(
    "CollateX JSON", (".json",), "stemmagui.formats.collatex:read_json", ("encoding", *_BLANKS)
)
GRAPHML = Format(
    "CollateX GraphML",
    (".graphml", ".xml"),
    "stemmagui.formats.variant_graph:read",
    ("encoding", *_BLANKS),
)
NEXUS = Format(
    "NEXUS", (".nex", ".nexus", ".nxs"), "stemmagui.formats.nexus:read", ("encoding", *_BLANKS)
)
PHYLIP = Format(
    "PHYLIP", (".phy", ".phylip", ".dist"), "stemmagui.formats.phylip:read", ("encoding", *_BLANKS)
)
TRANSCRIPTIONS = Format(
    "Transcriptions",
    (".txt", ".docx", ".xml"),
    "stemmagui.formats.transcriptions:read_transcriptions",
    ("encoding",),
)
FORMATS = (TABLE, WORKBOOK, TEI, JSON, GRAPHML, NEXUS, PHYLIP, TRANSCRIPTIONS)

_HEAD = 1 << 16
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_STEMMA = re.compile(
    r"(?:(?://|#)[^\n]*+\s*+|/\*.*?\*/\s*+)*+(?:strict\s+)?(?:di)?graph\b[^\n{]*\s*\{", re.I | re.S
)
_XML_ROOT = re.compile(r"<(?![?!])(?:[\w.-]+:)?([\w.-]+)")


def recognise_binary(data: bytes) -> Format | None:
    """The format of a file that is not text."""
    if data.startswith(_OLD_OFFICE):
        if "WordDocument".encode("utf-16-le") in data:
            raise StemmaError("This is an old Word document. Save it as .docx or as plain text.")
        return WORKBOOK
    if data.startswith(b"PK\x03\x04"):
        with open_archive(data) as archive:
            names = archive.namelist()
        if "word/document.xml" in names:
            return TRANSCRIPTIONS
        if "content.xml" in names or any(name.startswith("xl/") for name in names):
            return WORKBOOK
        raise StemmaError("This is a zip archive, not a collation. Unpack it first.")
    if data.startswith((b"%PDF-", b"{\\rtf")):
        raise StemmaError("A PDF or RTF document cannot be read. Save its text as a table or .txt.")
    return None


def recognise_text(text: str) -> Format | None:
    """The format of a text, or None for a stemma. What has no other form may be a table."""
    head = text[:_HEAD].lstrip()
    if re.match(r"<[?!]|<[\w:.-]+(?:\s+[\w:.-]+\s*=|\s*>\s*<)", head):
        return _recognise_xml(text)
    if re.match(r'\{\s*(?:"[^"\n]*"\s*:|\}\s*$|$)|\[\s*(?:\{\s*"|\[\s*["\[{]|\]\s*$)', head):
        return JSON
    if head[:6].upper() == "#NEXUS":
        blocks = {name.lower() for name in re.findall(r"(?i)\bbegin\s+(\w+)", text)}
        only_trees = "trees" in blocks and not blocks & {"data", "characters", "distances"}
        return None if only_trees else NEXUS
    if _STEMMA.match(head) or (re.match(r"(?:\[[^\]]*\]\s*)*\(", head) and _ends_as_tree(text)):
        return None
    return _recognise_counts(head)


def _ends_as_tree(text: str) -> bool:
    return bool(re.search(r"\)[^()\t\n]*\s*;\s*$", text[-1000:]))


def _recognise_xml(text: str) -> Format | None:
    root = _XML_ROOT.search(re.sub(r"(?s)<!--.*?(?:-->|$)", "", text[:_HEAD]))
    if root and root[1] == "graphml":
        return GRAPHML if re.search(r"""attr\.name\s*=\s*["']witness""", text) else None
    if re.search(r"<(?:\w+:)?app[\s>/]", text):
        return TEI
    if root and root[1].lower() in ("html", "svg", "workbook"):
        raise StemmaError(f"The file holds <{root[1]}> markup, which is neither TEI nor GraphML.")
    return (
        TEI
        if re.search(r"<(?:\w+:)?listWit[\s>]", text) and text.count("witness") > 4
        else TRANSCRIPTIONS
    )


def _recognise_counts(head: str) -> Format | None:
    """PHYLIP files, and the stemmata of the Stemmatology Challenge, begin with their size."""
    first, _, rest = head.partition("\n")
    second = rest.lstrip().partition("\n")[0]
    if counts := re.fullmatch(r"([1-9]\d*)([ \t]+)\d+(?: +[A-Za-z ]+)?\s*", first):
        # Two numbers and a tab may also be the sigla of two witnesses.
        is_table = "\t" in counts[2] and second.count("\t") == 1
        return TABLE if is_table else PHYLIP
    if re.fullmatch(r"\d+\s*", first) and not re.search(r"[,;]", second):
        labels = rest.split(maxsplit=4)[:4]
        return PHYLIP if any(re.fullmatch(r"\d*\.\d+|0", label) for label in labels) else None
    return PHYLIP if re.fullmatch(r"\S+(?: +\d+\.\d+){2,}\s*", first) else TABLE
