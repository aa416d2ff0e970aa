"""Zipped documents, such as workbooks, opened within the limit on unpacked size."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from stemmagui.model.errors import StemmaError
from stemmagui.model.limits import MAX_BYTES


@contextmanager
def open_archive(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise StemmaError(
                    f"Unpacked, the file is past the limit of {MAX_BYTES >> 20:,} MB."
                )
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, KeyError) as error:
        raise StemmaError("The file is damaged or cut short: it cannot be unpacked.") from error
