"""Tiny collations and stemmata, written a letter to a word or copy."""

from stemmagui.model.collation import Collation, Gap
from stemmagui.model.stemma import Link, Stemma

GAPS = {"?": Gap.LACUNA, "-": Gap.OMISSION}


def collation_of(**texts):
    """A text is a string of one-letter words, or of longer ones between spaces."""
    rows = (text.split() if " " in text else text for text in texts.values())
    return Collation.from_texts(list(texts), [[GAPS.get(c, c) for c in row] for row in rows])


def texts_of(collation):
    signs = {gap: sign for sign, gap in GAPS.items()}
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
