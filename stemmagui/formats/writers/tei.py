"""TEI parallel segmentation with a positive apparatus: every entry cites every witness."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from stemmagui.formats.markup import escaped
from stemmagui.formats.tei.apparatus import CODED
from stemmagui.formats.writers.names import plain_names
from stemmagui.model.catalogue import Catalogue, Record
from stemmagui.model.collation import OMISSION, UNCERTAIN, Cell, Collation, Gap
from stemmagui.runtime.job import Job

_DOCUMENT = """\
<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader>
<fileDesc>
<titleStmt><title>{title}</title></titleStmt>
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
    pointers = pointers_to(collation.witnesses)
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
    return document("Collation", collation.witnesses, catalogue, lines)


def pointers_to(sigla: Sequence[str]) -> list[str]:
    # An identifier cannot begin with a digit, and a plain name never with an underscore.
    return [f"#_{name}" if name[0].isdigit() else f"#{name}" for name in plain_names(sigla)]


def document(title: str, sigla: Sequence[str], catalogue: Catalogue, lines: list[str]) -> bytes:
    witnesses = "\n".join(
        _witness(pointer[1:], siglum, catalogue.get(siglum, Record()))
        for pointer, siglum in zip(pointers_to(sigla), sigla, strict=True)
    )
    text = "\n".join(lines)
    return _DOCUMENT.format(title=escaped(title), witnesses=witnesses, text=text).encode()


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
    readings: defaultdict[Cell, list[str]] = defaultdict(list)
    for witness, code in enumerate(collation.cells[:, place].tolist()):
        if code == UNCERTAIN:
            cell: Cell = collation.uncertain[witness, place]
        else:
            cell = collation.words[code] if code >= 0 else "" if code == OMISSION else Gap.LACUNA
        readings[cell].append(pointers[witness])
    lemma = _lemma(edition, place)
    # The first place is always an entry, so that every witness is cited.
    if place and len(readings) == 1:
        (word,) = readings
        if isinstance(word, str) and len(word.split()) == 1 and (not edition or word == lemma):
            return tagged_words(word)
    return app(place + 1, "" if lemma is None else f"<lem>{tagged_words(lemma)}</lem>", readings)


def app(number: int, lem: str, readings: Mapping[Cell, list[str]], more: str = "") -> str:
    """An entry, from the pointers to the witnesses of each reading. `lem` and `more` are XML."""
    undecided = [cell for cell in readings if isinstance(cell, frozenset)]
    sure = [cell for cell in readings if isinstance(cell, str)]
    texts = list(dict.fromkeys([*sure, *sorted(word for one in undecided for word in one)]))
    name = {text: f"r{number}.{n}" for n, text in enumerate(texts, 1)}
    children = [lem]
    for n, text in enumerate(texts, 1):
        named = f' xml:id="{name[text]}"' if undecided else ""
        cited = f' wit="{" ".join(readings[text])}"' if text in readings else ""
        children.append(f'<rdg{named} n="{n}"{cited}>{tagged_words(text)}</rdg>')
    for options in undecided:
        targets = " ".join(f"#{name[text]}" for text in sorted(options))
        cited = " ".join(readings[options])
        children.append(f'<witDetail type="ambiguous" target="{targets}" wit="{cited}"/>')
    if lost := readings.get(Gap.LACUNA):
        children.append(f'<witDetail type="lac" wit="{" ".join(lost)}"/>')
    return f"<app>{''.join(children)}{more}</app>"


def tagged_words(text: str) -> str:
    return " ".join(f"<w>{escaped(word)}</w>" for word in text.split())
