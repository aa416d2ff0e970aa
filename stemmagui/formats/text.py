"""Bytes to text."""

import re

import chardet

from stemmagui.formats.import_log import ImportLog
from stemmagui.model.errors import StemmaError

ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1250",
    "cp1251",
    "cp1252",
    "cp1253",
    "cp1255",
    "cp1256",
    "iso-8859-15",
    "mac-roman",
)


def detect_encoding(data: bytes) -> str:
    if not data.strip():
        raise StemmaError("The file is empty.")
    if declared := _declared_encoding(data):
        return declared
    found = chardet.detect(data, max_bytes=len(data), include_encodings=ENCODINGS)["encoding"]
    if not found:
        raise StemmaError("The file holds binary data, not text.")
    return found.lower()


def _declared_encoding(data: bytes) -> str:
    """An XML declaration's, unless the file has since been saved as UTF-8."""
    declared = re.match(rb"""\s*<\?xml[^>]*encoding=["'](?!(?i:utf|ucs))([\w.-]+)""", data)
    is_utf8 = declared and data.decode(errors="ignore").encode() == data
    return declared[1].decode().lower() if declared and not is_utf8 else ""


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, without a byte-order mark, its lines ended by line feeds."""
    encoding = encoding or detect_encoding(data)
    try:
        text = data.decode(encoding)
    except LookupError as error:
        raise StemmaError(f"There is no text encoding called “{encoding}”.") from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise StemmaError(f"Line {line} is not {encoding} text. Set another encoding.") from error
    text = text.lstrip("\ufeff\u200b\u200e\u200f\u2060")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(data: bytes, log: ImportLog) -> str:
    """The text of a collation or a transcription, with its encoding accounted for."""
    encoding = log.asked.encoding or detect_encoding(data)
    plain = encoding.startswith("utf") or data.isascii()
    log.choose("encoding", encoding, "" if plain else f"The encoding is read as {encoding}.")
    log.job.check()
    return without_debris(decode(data, encoding))


def without_debris(text: str) -> str:
    """Without stray control characters, or the fence around text copied from a web page."""
    if "\0" in text and 10 * text.count("\0") > len(text):
        raise StemmaError("The file holds binary data, or text in another encoding.")
    for control in map(chr, (*range(9), *range(14, 32))):
        text = text.replace(control, "") if control in text else text
    return re.sub(r"(?m)^```\w*$", "", text) if re.match(r"\s*```", text) else text
