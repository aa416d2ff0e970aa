"""One file's text, whatever its format."""

import re

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import parse_xml
from stemmagui.formats.recognition import TRANSCRIPTIONS, recognise_binary
from stemmagui.formats.sniffing import Content, is_apparatus, is_printed_apparatus
from stemmagui.formats.text import read_text
from stemmagui.formats.transcriptions.documents import document_runs
from stemmagui.formats.transcriptions.encoded import corpus_texts, holds_text, write_encoded
from stemmagui.formats.transcriptions.rtf import rtf_runs
from stemmagui.formats.transcriptions.styled import write_runs
from stemmagui.formats.words.draft import Draft


def read_drafts(
    data: bytes, suffix: str, draft: Draft, log: ImportLog, edition: bool = False
) -> list[Draft]:
    """The draft with the file's text added; or the texts of a corpus; or none, if it is no text."""
    if not data.strip():
        return [draft]
    if kind := recognise_binary(data):
        if kind is not TRANSCRIPTIONS:
            return []
        runs = list((rtf_runs if data.startswith(b"{") else document_runs)(data, log))
        if _is_collation("".join(text for _, text in runs)):
            return []
        write_runs(runs, draft)
        return [draft]
    text = read_text(data, log)
    if suffix.lower() in (".xml", ".tei") or re.match(r"\s*<(\?xml|TEI)\b", text):
        return _encoded_drafts(text, draft, log, edition)
    if _is_collation(text):
        return []
    draft.text += f"{text}\n"
    return [draft]


def _encoded_drafts(text: str, draft: Draft, log: ImportLog, edition: bool) -> list[Draft]:
    root = parse_xml(text)
    if not holds_text(root) or (is_apparatus(Content(text=text)) and not edition):
        return []
    if edition:
        # What an editor supplies is the editor's text, and the readings beside it are not.
        for element in root.iter("{*}supplied", "{*}rdg"):
            element.tag = "hi" if str(element.tag).endswith("supplied") else "note"
    texts = corpus_texts(root)
    drafts = {Draft(siglum): one for siglum, one in texts.items()} if len(texts) > 1 else None
    for own, element in (drafts or {draft: root}).items():
        write_encoded(element, own, log.job)
    return list(drafts or [draft])


def _is_collation(text: str) -> bool:
    """An apparatus, or lines of three cells or more, in most of which two are the same."""
    if "]" in text and is_printed_apparatus(Content(text=text)):
        return True
    rows = [line.split("\t") for line in text[:20_000].split("\n") if line.strip()]
    filled = ([cell for cell in row if cell.strip()] for row in rows)
    return 2 * sum(len(set(row)) < len(row) > 2 for row in filled) > len(rows)
