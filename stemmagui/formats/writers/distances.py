"""Distances, and the splits made of them, under the names that the tree files use."""

import re
from collections.abc import Sequence
from itertools import count
from math import isnan

import numpy as np

from stemmagui.formats.phylip import NAME_WIDTH
from stemmagui.formats.stemmata.newick import quoted
from stemmagui.formats.stemmata.nexus import taxa_block, taxon_names
from stemmagui.formats.tables.markers import inert
from stemmagui.formats.writing import csv_bytes
from stemmagui.model.distances import Distances
from stemmagui.model.errors import Notice
from stemmagui.model.sigla import listed, natural_key
from stemmagui.runtime.registry import look_up
from stemmagui.splits.network import Network
from stemmagui.trees.unknown_distances import estimated

DISTANCE_WRITERS = {".csv": "Comma-separated table", ".nex": "NEXUS", ".phy": "PHYLIP"}


def write_distances(distances: Distances, suffix: str = ".csv") -> bytes:
    """A square matrix in the format that the suffix names."""
    writers = {".csv": _table, ".nex": _nexus, ".phy": _phylip}
    return look_up(writers, suffix.lower(), "format for distances")(distances)


def distance_notices(distances: Distances, suffix: str) -> tuple[Notice, ...]:
    """What a file with this suffix cannot hold as it is."""
    sigla, suffix, texts = distances.witnesses, suffix.lower(), []
    names = {".nex": taxon_names, ".phy": _phylip_names}.get(suffix, lambda _: {})(sigla)
    if renamed := [f"{siglum} as {name}" for siglum, name in names.items() if name != siglum]:
        texts.append(f"The {suffix} file writes {listed(renamed, len(renamed))}.")
    if suffix == ".phy" and (unknown := int(np.isnan(distances.values).sum()) // 2):
        texts.append(
            "PHYLIP has no sign for an unknown distance, so the .phy file has estimates, made "
            f"through third witnesses, for the pairs that share no text ({unknown:,})."
        )
    return tuple(map(Notice, texts))


def write_splits(network: Network) -> bytes:
    """NEXUS with SplitsTree's SPLITS block."""
    sigla = sorted(network.witnesses, key=natural_key)
    names, numbers = taxon_names(sigla), {siglum: str(i) for i, siglum in enumerate(sigla, 1)}
    cycle = [numbers[siglum] for siglum in network.witnesses]
    rows = (
        f"[{i}, size={len(split.witnesses)}]\t{_decimal(split.weight)}\t"
        f"{' '.join(numbers[siglum] for siglum in split.witnesses)},\n"
        for i, split in enumerate(network.splits, 1)
    )
    return (
        f"{taxa_block(names.values())}BEGIN SPLITS;\n"
        f"  DIMENSIONS NTAX={len(sigla)} NSPLITS={len(network.splits)};\n"
        "  FORMAT labels=no weights=yes confidences=no intervals=no;\n"
        f"  PROPERTIES fit={network.fit:.4f} cyclic;\n"
        f"  CYCLE {' '.join(cycle)};\n  MATRIX\n{''.join(rows)};\nEND;\n"
    ).encode()


def _table(distances: Distances) -> bytes:
    sigla = [inert(siglum) for siglum in distances.witnesses]
    rows = [
        [siglum, *("" if isnan(value) else f"{value:.10g}" for value in row)]
        for siglum, row in zip(sigla, distances.values.tolist(), strict=True)
    ]
    return csv_bytes([["", *sigla], *rows])


def _nexus(distances: Distances) -> bytes:
    names = taxon_names(distances.witnesses).values()
    rows = (
        f"    {quoted(name)} {' '.join(map(_decimal, row))}\n"
        for name, row in zip(names, distances.values.tolist(), strict=True)
    )
    missing = " MISSING=?" * bool(np.isnan(distances.values).any())
    return (
        f"{taxa_block(names)}BEGIN DISTANCES;\n  DIMENSIONS NTAX={len(names)};\n"
        f"  FORMAT LABELS DIAGONAL TRIANGLE=BOTH{missing};\n  MATRIX\n{''.join(rows)}  ;\nEND;\n"
    ).encode()


def _phylip(distances: Distances) -> bytes:
    names = _phylip_names(distances.witnesses).values()
    rows = (
        name.encode().ljust(NAME_WIDTH) + f" {' '.join(map(_decimal, row))}\n".encode()
        for name, row in zip(names, estimated(distances.values).tolist(), strict=True)
    )
    return f"{len(names)}\n".encode() + b"".join(rows)


def _phylip_names(sigla: Sequence[str]) -> dict[str, str]:
    """The sigla, as in Newick, but for the signs that PHYLIP refuses."""
    names, taken = {}, set(sigla)
    for siglum in sigla:
        name = stem = re.sub(r"[][\s():;,]", "_", siglum)
        if stem != siglum:
            tries = (stem if turn == 1 else f"{stem}_{turn}" for turn in count(1))
            taken.add(name := next(tried for tried in tries if tried not in taken))
        names[siglum] = name
    return names


def _decimal(value: float) -> str:
    """Without an exponent, whose minus sign is punctuation in NEXUS."""
    return "?" if isnan(value) else f"{value:.10f}"
