"""The formats that can be read, and how each is known by its content."""

import re
from dataclasses import dataclass
from itertools import islice

from stemmagui.formats.archive import open_archive
from stemmagui.model.errors import StemmaError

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
    "NEXUS",
    (".nex", ".nexus", ".nxs"),
    "stemmagui.formats.nexus:read",
    ("encoding", "omission_markers", *_BLANKS),
)
PHYLIP = Format(
    "PHYLIP",
    (".phy", ".phylip", ".dist"),
    "stemmagui.formats.phylip:read",
    ("encoding", "omission_markers", *_BLANKS),
)
TRANSCRIPTIONS = Format(
    "Transcriptions",
    (".txt", ".docx", ".xml"),
    "stemmagui.formats.transcriptions:read_transcriptions",
    ("encoding", "blanks", "long_run", "layer"),
)
FORMATS = (TABLE, WORKBOOK, TEI, JSON, GRAPHML, NEXUS, PHYLIP, TRANSCRIPTIONS)

_HEAD = 1 << 16
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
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


def recognise_text(text: str) -> Format:
    """The format of a text. What has no other form may be a table."""
    head = text[:_HEAD].lstrip()
    if re.match(r"<[?!]|<[\w:.-]+(?:\s+[\w:.-]+\s*=|\s*>\s*<)", head):
        return _recognise_xml(text)
    if re.match(
        r'(?://.*+\s*+)*+(?:\{\s*+(?:"[^"\n]*"\s*:|\}?\s*$)|\[\s*(?:\{\s*"|\[\s*["\[{]|\]\s*$))',
        head,
    ):
        return JSON
    return NEXUS if head[:6].upper() == "#NEXUS" else _recognise_counts(head)


def _recognise_xml(text: str) -> Format:
    root = _XML_ROOT.search(re.sub(r"(?s)<!--.*?(?:-->|$)", "", text[:_HEAD]))
    name = root[1] if root else ""
    if name == "graphml":
        return GRAPHML
    if name.lower() in ("html", "svg", "workbook"):
        raise StemmaError(f"The file holds <{name}> markup, which is neither TEI nor GraphML.")
    return (
        TEI if re.search(r"<(?:\w+:)?app[\s>/]", text) and _names_several(text) else TRANSCRIPTIONS
    )


def _names_several(text: str) -> bool:
    """A transcription has entries too, for the corrections in its one manuscript."""
    declared = len(list(islice(re.finditer(r"<(?:\w+:)?witness[\s>/]", text), 2)))
    if declared > 1 or re.search(r"<(?:\w+:)?wit>", text):
        return True
    return len(set(" ".join(re.findall(r"""\swit\s*=\s*["']([^"']*)""", text)).split())) > declared


def _recognise_counts(head: str) -> Format:
    """PHYLIP files begin with their size, and CompLearn's with a siglum and its distances."""
    first, _, rest = head.partition("\n")
    second = rest.lstrip("\n").partition("\n")[0]
    if counts := re.fullmatch(r"[1-9]\d*([ \t]+)\d+(?: +[A-Za-z ]+)?\s*", first):
        # Two numbers and a tab may also be the sigla of two witnesses.
        return TABLE if "\t" in counts[1] and second.count("\t") == 1 else PHYLIP
    if re.fullmatch(r"\d+\s*", first):
        numbers = re.findall(r"\s-?\d*\.?\d+(?:[eE][-+]?\d+)?(?!\S)", rest)
        return PHYLIP if 2 * len(numbers) >= len(rest.split()) else TABLE
    return PHYLIP if re.fullmatch(r"\S+(?: +\d+\.\d+){2,}\s*", first) else TABLE
