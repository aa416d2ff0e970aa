"""Bytes to text, and text to lines."""

import chardet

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
    found = chardet.detect(data, max_bytes=len(data), include_encodings=ENCODINGS)["encoding"]
    if not found:
        raise StemmaError("The file holds binary data, not text.")
    return found.lower()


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
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
