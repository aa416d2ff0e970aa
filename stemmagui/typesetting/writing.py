"""The edition as a file of any kind."""

from stemmagui.model.collation import clean
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job
from stemmagui.typesetting.conspectus import conspectus
from stemmagui.typesetting.established import EstablishedText
from stemmagui.typesetting.html import write_html
from stemmagui.typesetting.latex import write_latex
from stemmagui.typesetting.plain import write_plain
from stemmagui.typesetting.setting import typeset
from stemmagui.typesetting.style import ApparatusStyle
from stemmagui.typesetting.tei import write_tei
from stemmagui.typesetting.word import write_word

WRITERS = {
    ".docx": "Word, with footnotes",
    ".tex": "LaTeX for reledmac",
    ".xml": "TEI",
    ".html": "Web page",
    ".txt": "Plain text",
}
_OF_PAGES = {".docx": write_word, ".tex": write_latex, ".html": write_html, ".txt": write_plain}


def edition_bytes(
    text: EstablishedText, style: ApparatusStyle, suffix: str, job: Job | None = None
) -> bytes:
    job, suffix = job or Job(), suffix.lower()
    if suffix not in WRITERS:
        raise StemmaError(f"An edition is written as {', '.join(WRITERS)}, not as “{suffix}”.")
    job.step("Setting the text and its apparatus")
    if suffix == ".xml":
        return write_tei(text, style, job)
    paragraphs = typeset(text, style, job=job)
    return _OF_PAGES[suffix](clean(text.title), conspectus(text, style, paragraphs), paragraphs)
