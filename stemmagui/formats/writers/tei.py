"""TEI parallel segmentation with a positive apparatus: every entry cites every witness."""

from collections import defaultdict
from itertools import groupby

from stemmagui.formats.markup import escaped
from stemmagui.formats.tei.apparatus import CODED
from stemmagui.formats.writers.names import plain_names
from stemmagui.model.catalogue import Catalogue, Record
from stemmagui.model.collation import LACUNA, UNCERTAIN, Collation, Gap
from stemmagui.runtime.job import Job

_DOCUMENT = """\
<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader>
<fileDesc>
<titleStmt><title>Collation</title></titleStmt>
<publicationStmt><p>Exported from StemmaGUI.</p></publicationStmt>
<sourceDesc>
<listWit>
{witnesses}
</listWit>
</sourceDesc>
</fileDesc>
<encodingDesc><variantEncoding method="parallel-segmentation" location="internal"/></encodingDesc>
</teiHeader>
<text>
<body>
{text}
</body>
</text>
</TEI>
"""


def write_tei(
    collation: Collation, job: Job, catalogue: Catalogue, edition: Collation | None
) -> bytes:
    # An identifier cannot begin with a digit, and a plain name never with an underscore.
    ids = [f"_{name}" if name[0].isdigit() else name for name in plain_names(collation.witnesses)]
    witnesses = [
        _witness(name, siglum, catalogue.get(siglum, Record()))
        for name, siglum in zip(ids, collation.witnesses, strict=True)
    ]
    pointers = [f"#{name}" for name in ids]
    kind = f' type="{CODED}"' if collation.coded else ""
    lines = []
    for locus, places in groupby(
        range(collation.places), lambda p: collation.loci[p] if collation.loci else ""
    ):
        lines.append(f'<ab{kind} n="{escaped(locus)}">' if locus else f"<ab{kind}>")
        for place in places:
            job.check()
            lines.append(_place(collation, place, pointers, edition))
        lines.append("</ab>")
    return _DOCUMENT.format(witnesses="\n".join(witnesses), text="\n".join(lines)).encode()


def _witness(name: str, siglum: str, record: Record) -> str:
    parts = [
        f'<abbr type="siglum">{escaped(siglum)}</abbr>',
        f'<term type="kind">{record.kind}</term>',
    ]
    if date := record.date:
        ends = zip(("notBefore", "notAfter"), date.bounds, strict=True)
        years = "".join(f' {end}="{year:0{4 + (year < 0)}}"' for end, year in ends if year)
        parts.append(f"<origDate{years}>{escaped(date.written)}</origDate>")
    if record.shelfmark:
        parts.append(f'<idno type="shelfmark">{escaped(record.shelfmark)}</idno>')
    if record.note:
        parts.append(f"<note>{escaped(record.note)}</note>")
    return f'<witness xml:id="{name}">{" ".join(parts)}</witness>'


def _lemma(edition: Collation | None, place: int) -> str | None:
    """None where the editor's text says nothing."""
    cell = edition.cell(0, place) if edition else None
    return cell if isinstance(cell, str) else "" if cell is Gap.OMISSION else None


def _place(collation: Collation, place: int, pointers: list[str], edition: Collation | None) -> str:
    readings: defaultdict[str, list[str]] = defaultdict(list)
    undecided: defaultdict[frozenset[str], list[str]] = defaultdict(list)
    lost = []
    for witness, code in enumerate(collation.cells[:, place].tolist()):
        if code == LACUNA:
            lost.append(pointers[witness])
        elif code == UNCERTAIN:
            undecided[collation.uncertain[witness, place]].append(pointers[witness])
        else:
            readings[collation.words[code] if code >= 0 else ""].append(pointers[witness])
    lemma = _lemma(edition, place)
    # The first place is always an entry, so that every witness is cited.
    if place and len(readings) == 1 and not lost and not undecided:
        (word,) = readings
        if len(word.split()) == 1 and (not edition or word == lemma):
            return _words(word)
    texts = list(dict.fromkeys([*readings, *sorted(word for one in undecided for word in one)]))
    name = {text: f"r{place + 1}.{number}" for number, text in enumerate(texts, 1)}
    children = [] if lemma is None else [f"<lem>{_words(lemma)}</lem>"]
    for number, text in enumerate(texts, 1):
        named = f' xml:id="{name[text]}"' if undecided else ""
        cited = f' wit="{" ".join(readings[text])}"' if readings[text] else ""
        children.append(f'<rdg{named} n="{number}"{cited}>{_words(text)}</rdg>')
    for options, cited_for in undecided.items():
        targets = " ".join(f"#{name[text]}" for text in sorted(options))
        children.append(
            f'<witDetail type="ambiguous" target="{targets}" wit="{" ".join(cited_for)}"/>'
        )
    if lost:
        children.append(f'<witDetail type="lac" wit="{" ".join(lost)}"/>')
    return f"<app>{''.join(children)}</app>"


def _words(text: str) -> str:
    return " ".join(f"<w>{escaped(word)}</w>" for word in text.split())
