"""Tiny collations and stemmata, written a letter to a word or copy."""

from stemmagui.model.collation import Gap
from stemmagui.model.stemma import Link, Stemma
from tests.traditions import collation


def collation_of(**texts):
    """A text without spaces has a word for each letter."""
    return collation(**{w: text if " " in text else " ".join(text) for w, text in texts.items()})


def texts_of(collation):
    signs = {Gap.LACUNA: "?", Gap.OMISSION: "-"}
    return {
        siglum: " ".join(
            str(signs.get(cell := collation.cell(row, place), cell))
            for place in range(collation.places)
        )
        for row, siglum in enumerate(collation.witnesses)
    }


def stemma_of(descent, contamination=""):
    """Links as pairs of letters; the small letters are lost copies."""
    names = sorted(set(descent) - {" "})
    return Stemma(
        tuple(name for name in names if name.isupper()),
        {name: "" for name in names if name.islower()},
        tuple(Link(*pair) for pair in descent.split()),
        tuple(Link(*pair) for pair in contamination.split()),
    )
