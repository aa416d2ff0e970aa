"""Reading and writing whole files, with errors that name the file and the cause."""

import os
import secrets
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


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file whole. None is replaced until all are safely on disk."""
    drafts = {path: path.parent / f".{secrets.token_hex(6)}.part" for path in contents}
    try:
        for path, draft in drafts.items():
            with blaming(path), draft.open("xb") as stream:
                if path.is_dir():
                    raise StemmaError("This is a folder.")
                stream.write(contents[path])
                stream.flush()
                os.fsync(stream.fileno())
        for path, draft in drafts.items():
            with blaming(path):
                draft.replace(path)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def bundled(name: str) -> Path:
    """A path under `resources/` or `docs/`: inside the package in a wheel, beside it otherwise."""
    package = Path(__file__).parents[1]
    return (package if (package / "resources").is_dir() else package.parent) / name
