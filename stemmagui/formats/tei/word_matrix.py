"""An alignment kept as a corpus: a text for each witness, whose words are numbered by place."""

from stemmagui.formats.collatex import read_aligned
from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import XML_ID, line_of, parse_xml, text_of
from stemmagui.formats.scholarship import alike_when_normalised
from stemmagui.model.collation import clean
from stemmagui.model.sigla import check_distinct
from stemmagui.model.source import Source


def read(text: str, log: ImportLog) -> Source:
    sigla, rows = [], []
    for witness in parse_xml(text).iter("{*}TEI"):
        log.job.check()
        sigla.append(clean(witness.get("n") or witness.get(XML_ID, "")))
        if not sigla[-1]:
            raise log.error("This text has no siglum (in @n or @xml:id).", line_of(witness))
        words = [word for word in witness.iter("{*}w") if word.get("n")]
        rows.append([(clean(text_of(word)), word.get("lemma", "")) for word in words])
    check_distinct(sigla)
    relations = alike_when_normalised(zip(*rows, strict=False))
    return read_aligned(
        sigla, [[word for word, _ in row] for row in rows], log, relations=relations
    )
