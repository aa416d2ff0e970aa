"""The largest input accepted. Readers check these before they allocate."""

from stemmagui.model.errors import StemmaError

MAX_WITNESSES = 5_000
MAX_CELLS = 100_000_000
MAX_COPIES = 20_000
MAX_NESTING = 200
MAX_BYTES = 1 << 30  # of a file, and of an archive once unpacked


def check_size(witnesses: int, places: int) -> None:
    """Refuse a collation past the limits."""
    if witnesses > MAX_WITNESSES:
        raise StemmaError(f"{witnesses:,} witnesses are past the limit of {MAX_WITNESSES:,}.")
    if witnesses * places > MAX_CELLS:
        raise StemmaError(
            f"{witnesses:,} witnesses × {places:,} places are past the limit of "
            f"{MAX_CELLS:,} cells."
        )
