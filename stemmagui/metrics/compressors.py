"""The compressors behind compression distance. All of them release the GIL."""

import bz2
import lzma
import threading
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

Sizes = Callable[[bytes, Sequence[bytes]], Sequence[float]]
"""The compressed size of one text followed by each of several others."""


@dataclass(frozen=True)
class Compressor:
    title: str
    window: int
    """The longest text, in bytes, that it can see whole together with another like it."""
    sizes: Sizes
    bytes_per_second: float
    """Roughly, on prose; only used to warn of very long runs."""

    def size(self, text: bytes) -> float:
        return self.sizes(text, [b""])[0]


def _gzip(first: bytes, seconds: Sequence[bytes]) -> list[int]:
    # The first text is deflated once; copies of that state give the same sizes as fresh runs.
    # Short texts get the same sizes from a state that is a tenth as large to copy.
    short = len(first) + max(map(len, seconds), default=0) <= 1786
    primed = zlib.compressobj(9, zlib.DEFLATED, 11, 5) if short else zlib.compressobj(9)
    head = len(primed.compress(first))
    streams = ((primed.copy(), second) for second in seconds)
    return [head + len(stream.compress(second)) + len(stream.flush()) for stream, second in streams]


def _bzip2(first: bytes, seconds: Sequence[bytes]) -> list[int]:
    # The smallest block that holds the text gives the size that block size 9 does, sooner.
    texts = (first + second for second in seconds)
    return [len(bz2.compress(text, min(9, 1 + len(text) // 75_000))) for text in texts]


def _blocksort(first: bytes, seconds: Sequence[bytes]) -> list[float]:
    from stemmagui.metrics.blocksort import code_length

    return [code_length(first + second) / 8 for second in seconds]


def _lzma(first: bytes, seconds: Sequence[bytes]) -> list[int]:
    def size(text: bytes) -> int:
        # A dictionary larger than the text only costs the time to clear it.
        options = {"id": lzma.FILTER_LZMA1, "preset": 6, "dict_size": max(len(text), 4096), "pb": 0}
        return len(lzma.compress(text, lzma.FORMAT_RAW, filters=[options]))

    return [size(first + second) for second in seconds]


_per_thread = threading.local()


def _zstd(first: bytes, seconds: Sequence[bytes]) -> list[int]:
    import zstandard

    if not hasattr(_per_thread, "zstd"):
        _per_thread.zstd = zstandard.ZstdCompressor(level=12)
    return [len(_per_thread.zstd.compress(first + second)) for second in seconds]


COMPRESSORS: Mapping[str, Compressor] = {
    "gzip": Compressor("gzip", 16_000, _gzip, 4e7),
    "bzip2": Compressor("bzip2", 350_000, _bzip2, 1e7),
    "blocksort": Compressor("blocksort", 350_000, _blocksort, 1e7),
    "lzma": Compressor("lzma", 350_000, _lzma, 5e6),
    "zstd": Compressor("zstd", 120_000, _zstd, 3e7),
}
DEFAULT_COMPRESSOR = "gzip"
