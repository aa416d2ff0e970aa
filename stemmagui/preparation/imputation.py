"""Fills gaps with readings drawn from the same place (Merivuori and Roos 2009, Algorithm 1)."""

import hashlib
from dataclasses import replace

import numpy as np

from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, OMISSION, Collation


def draw_donors(collation: Collation, omissions_too: bool, seed: int, draw: int = 0) -> Ints:
    """For each cell, the witness to take it from: itself unless it is imputed.

    With `omissions_too`, every empty cell gets a word. Without, lacunae alone are filled, and
    may draw an omission. A place that has nothing to give stays as it is.
    """
    cells = collation.cells
    n = len(cells)
    givers = (cells > OMISSION if omissions_too else cells >= OMISSION).sum(axis=0)
    wanting = (cells <= OMISSION if omissions_too else cells == LACUNA) & (givers > 0)
    # Ranked by reading, and seeded by each witness's text, so that column order plays no part.
    ranked = np.argsort(cells, axis=0)
    donors = np.repeat(np.arange(n), collation.places).reshape(cells.shape)
    for witness in np.flatnonzero(wanting.any(axis=1)).tolist():
        gaps = wanting[witness, collation.extent.start : collation.extent.stop]
        own = hashlib.sha256(collation.text(witness).encode() + gaps.tobytes())
        random = np.random.default_rng([seed, draw, int.from_bytes(own.digest()[:8])])
        places = np.flatnonzero(wanting[witness])
        donors[witness, places] = ranked[n - 1 - random.integers(givers[places]), places]
    return donors


def filled(collation: Collation, donors: Ints) -> Collation:
    imputed = donors != np.arange(len(donors))[:, None]
    return replace(
        collation,
        cells=np.take_along_axis(collation.cells, donors, axis=0),
        uncertain={at: options for at, options in collation.uncertain.items() if not imputed[at]},
        imputed=imputed,
    )
