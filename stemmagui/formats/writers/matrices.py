"""NEXUS and PHYLIP, for phylogenetic programs, with a key to their names and states.

An omission is a state of its own, since those programs take a gap for missing data.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from stemmagui.formats.nexus import OWN_BLOCK
from stemmagui.formats.phylip import NAME_WIDTH
from stemmagui.formats.tables.literal import OMISSION_MARK
from stemmagui.formats.tables.markers import inert
from stemmagui.formats.writers.names import plain_names
from stemmagui.formats.writing import MOST_STATES
from stemmagui.model.collation import OMISSION, UNCERTAIN, Collation
from stemmagui.runtime.job import Job

_SYMBOLS = "0123456789ABCDEFGHIJKLMNOPQRSTUV"


@dataclass(frozen=True)
class _Matrix:
    rows: list[list[str]]
    symbols: list[dict[str, str]]
    """By place, the symbol of each reading; "" is the omission."""


def write_nexus(collation: Collation, job: Job) -> tuple[bytes, bytes]:
    collation = collation.comparable
    names, matrix = plain_names(collation.witnesses), _matrix(collation, MOST_STATES[".nex"], job)
    for (witness, place), options in collation.uncertain.items():
        symbols = sorted(matrix.symbols[place][option] for option in options)
        matrix.rows[witness][place] = "?" if "?" in symbols else f"{{{''.join(symbols)}}}"
    used = max([1, *(_SYMBOLS.find(s) for place in matrix.symbols for s in place.values())]) + 1
    width = max(map(len, names)) + 2
    lines = [
        "#NEXUS",
        "BEGIN TAXA;",
        f"  DIMENSIONS NTAX={len(names)};",
        f"  TAXLABELS {' '.join(map(_quoted, names))};",
        "END;",
        "BEGIN CHARACTERS;",
        f"  DIMENSIONS NCHAR={collation.places};",
        f'  FORMAT DATATYPE=STANDARD MISSING=? SYMBOLS="{" ".join(_SYMBOLS[:used])}";',
        "  CHARSTATELABELS",
        ",\n".join(_state_labels(matrix)),
        "  ;",
        "  MATRIX",
        *(
            f"    {_quoted(name):{width}} {''.join(row)}"
            for name, row in zip(names, matrix.rows, strict=True)
        ),
        "  ;",
        "END;",
        *_own_block(collation, names),
        "",
    ]
    return "\n".join(lines).encode(), _key(collation, names, matrix)


def write_phylip(collation: Collation, job: Job) -> tuple[bytes, bytes]:
    collation = collation.comparable
    # A name one short of the strict width suits both strict and relaxed readers.
    names = plain_names(collation.witnesses, NAME_WIDTH - 1)
    matrix = _matrix(collation, MOST_STATES[".phy"], job, zero_omits=True)
    rows = (
        f"{name:{NAME_WIDTH}}{''.join(row)}\n" for name, row in zip(names, matrix.rows, strict=True)
    )
    return f"{len(names)} {collation.places}\n{''.join(rows)}".encode(), _key(
        collation, names, matrix
    )


def _matrix(collation: Collation, most: int, job: Job, zero_omits: bool = False) -> _Matrix:
    """The omission comes first, then readings by frequency. With `zero_omits`, no word is 0."""
    table = np.full(collation.cells.shape, "?", "U1")
    symbols = []
    for place, column in enumerate(collation.cells.T):
        job.check()
        counts = Counter(column.tolist())
        code_of = {collation.words[code]: code for code, _ in counts.most_common() if code >= 0}
        options = [
            collation.uncertain[w, place] for w in np.flatnonzero(column == UNCERTAIN).tolist()
        ]
        words = list(dict.fromkeys([*code_of, *sorted(set().union(*options) - {""})]))
        omits = OMISSION in counts or any("" in one for one in options)
        room = _SYMBOLS[omits or zero_omits :][: most - omits]
        symbol = {"": "0"} if omits else {}
        symbol |= dict(zip(words, room.ljust(len(words), "?"), strict=False))
        for word, code in {**code_of, "": OMISSION}.items():
            table[column == code, place] = symbol.get(word, "?")
        symbols.append(symbol)
    return _Matrix(table.tolist(), symbols)


def _state_labels(matrix: _Matrix) -> Iterator[str]:
    for place, symbols in enumerate(matrix.symbols, 1):
        words = [word or OMISSION_MARK for word in symbols if symbols[word] != "?"]
        yield f"    {place} place_{place} / {' '.join(map(_quoted, words)) or '_'}"


def _own_block(collation: Collation, names: list[str]) -> Iterator[str]:
    pairs = zip(names, collation.witnesses, strict=True)
    yield f"BEGIN {OWN_BLOCK.upper()};"
    yield f"  SIGLA {', '.join(f'{_quoted(name)} {_quoted(siglum)}' for name, siglum in pairs)};"
    if collation.loci:
        yield f"  LOCI {' '.join(map(_quoted, collation.loci))};"
    if collation.coded:
        yield "  CODED;"
    yield "END;"


def _quoted(word: str) -> str:
    return "'" + word.replace("'", "''") + "'"


def _key(collation: Collation, names: list[str], matrix: _Matrix) -> bytes:
    rows = [["kind", "place", "locus", "written", "meaning"]]
    rows += [["witness", "", "", *pair] for pair in zip(names, collation.witnesses, strict=True)]
    for place, symbols in enumerate(matrix.symbols):
        start = ["reading", str(place + 1), collation.locus(place)]
        rows += [[*start, symbol, word or OMISSION_MARK] for word, symbol in symbols.items()]
    return "".join("\t".join(map(inert, row)) + "\n" for row in rows).encode()
