"""Small traditions, typed in."""

from stemmagui.api.recensions import recension_of
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.source import Source
from stemmagui.model.stemma import Link, Stemma
from stemmagui.project.state import Project

FILLER = " ".join(f"{a}{b}{a}" for a in "bcdfg" for b in "aeiou")
FAMILIES = "o>x o>y x>A x>B y>C y>D"


def stemma(links, contamination=()):
    """Capitals are witnesses."""
    descent = tuple(Link(*link.split(">")) for link in links.split())
    names = sorted({end for link in descent for end in (link.exemplar, link.copy)})
    lost = {name: "" for name in names if name.islower()}
    return Stemma(tuple(n for n in names if n not in lost), lost, descent, contamination, True)


def project(links=FAMILIES, contamination=(), **texts):
    """“-” is an omission and “?” a lacuna. The same few words follow in every witness."""
    gaps = {"-": Gap.OMISSION, "?": Gap.LACUNA}
    rows = [
        [gaps.get(word, word) for word in f"{text} {FILLER}".split()] for text in texts.values()
    ]
    source = Source("Test", Collation.from_texts(list(texts), rows))
    return Project(source, draft=stemma(links, contamination))


def recension(project):
    return recension_of(project, None)
