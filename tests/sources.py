"""Views of what a reader gave, for comparing with the right result."""

from pathlib import Path

from stemmagui.model.collation import Gap

CASES = Path(__file__).parent / "cases"


def shown(cell):
    if isinstance(cell, frozenset):
        return "/".join(sorted(option or "-" for option in cell))
    return {Gap.OMISSION: "-", Gap.LACUNA: "?"}.get(cell, cell)


def texts(held):
    """Each witness's cells between spaces, with `-` for an omission and `?` for a lacuna."""
    collation = getattr(held, "collation", held)
    return {siglum: " ".join(map(shown, row)) for siglum, row in cells(collation).items()}


def cells(collation):
    return {
        siglum: [collation.cell(row, place) for place in range(collation.places)]
        for row, siglum in enumerate(collation.witnesses)
    }


def said(source):
    return "\n".join(map(str, source.notices))
