"""Reading and writing whole files, with errors that name the file and the cause."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from stemmagui.model.errors import FileError, StemmaError
from stemmagui.model.limits import MAX_BYTES


@contextmanager
def blaming(file: str | Path) -> Iterator[None]:
    """Name this file in whatever goes wrong inside."""
    try:
        yield
    except FileError:
        raise
    except StemmaError as error:
        raise FileError(file, str(error)) from error
    except OSError as error:
        raise FileError(file, f"{error.strerror or error}.") from error


def read_file(path: Path) -> bytes:
    with blaming(path):
        if path.stat().st_size > MAX_BYTES:
            raise StemmaError(f"The file is past the limit of {MAX_BYTES >> 20:,} MB.")
        return path.read_bytes()


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def has_changed(path: Path, known: str | None) -> bool:
    """Whether writing there would erase anything but the file that had this fingerprint."""
    return path.is_file() and fingerprint(read_file(path)) != known


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file whole. None is replaced until all are safely on disk."""
    # A link goes on pointing at its file, and a private file stays private.
    real = {path: Path(os.path.realpath(path)) for path in contents}
    drafts = {path: real[path].parent / f".{secrets.token_hex(6)}.part" for path in contents}
    try:
        for path, draft in drafts.items():
            with blaming(path), draft.open("xb") as stream:
                if path.is_dir():
                    raise StemmaError("This is a folder.")
                if path.exists():
                    if not os.access(path, os.W_OK):
                        raise StemmaError("The file is read-only.")
                    with suppress(OSError):  # some drives know no permissions
                        shutil.copymode(path, draft)
                stream.write(contents[path])
                stream.flush()
                os.fsync(stream.fileno())
        for path, draft in drafts.items():
            with blaming(path):
                draft.replace(real[path])
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def bundled(name: str) -> Path:
    """A path under `resources/` or `docs/`: inside the package in a wheel, beside it otherwise."""
    package = Path(__file__).parents[1]
    return (package if (package / "resources").is_dir() else package.parent) / name
