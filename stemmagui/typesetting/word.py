"""The edition as a Word document, with an entry in each footnote."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from stemmagui.formats.markup import escaped
from stemmagui.model.bidi import right_to_left
from stemmagui.typesetting.conspectus import HEADING, Line
from stemmagui.typesetting.lines import directed, runs_leftward
from stemmagui.typesetting.page import BRACKET, SPACE, Note, Paragraph, Run

_OPEN_XML = "http://schemas.openxmlformats.org"
_W = f'xmlns:w="{_OPEN_XML}/wordprocessingml/2006/main"'
_CHARACTER_STYLES = {"term": "Term", "siglum": "Siglum", "raised": "Raised"}
_ITALIC, _RAISED = "<w:i/><w:iCs/>", '<w:vertAlign w:val="superscript"/>'
_CENTRED, _JUSTIFIED = '<w:jc w:val="center"/>', '<w:jc w:val="both"/>'
_HANGING = '<w:ind w:left="1134" w:hanging="1134"/>'
_STYLES = (
    # Identifier, name, size in half points, and the properties of a paragraph or of characters.
    ("Normal", "Normal", 24, "", ""),
    ("Title", "Title", 36, f'<w:spacing w:after="480"/>{_CENTRED}', ""),
    ("Heading1", "heading 1", 24, f'<w:spacing w:after="240"/>{_CENTRED}', "<w:smallCaps/>"),
    ("Conspectus", "Conspectus", 22, _HANGING, ""),
    (
        "BodyText",
        "Body Text",
        24,
        f'<w:spacing w:line="300" w:lineRule="auto"/><w:ind w:firstLine="340"/>{_JUSTIFIED}',
        "",
    ),
    ("FootnoteText", "footnote text", 18, "<w:suppressLineNumbers/>", ""),
    ("Footer", "footer", 20, _CENTRED, ""),
    ("FootnoteReference", "footnote reference", 0, None, _RAISED),
    ("Term", "Apparatus Term", 0, None, _ITALIC),
    ("Siglum", "Siglum", 0, None, _ITALIC),
    ("Raised", "Raised", 0, None, _RAISED),
    ("Number", "Section Number", 0, None, "<w:b/><w:bCs/>"),
)
_PAGE = (
    '<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1701" w:right="1985" w:bottom="1701" '
    'w:left="1985" w:header="709" w:footer="850" w:gutter="0"/>'
)
_REFERENCE = '<w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>{}</w:r>'


def write_word(title: str, sigla: list[list[Line]], paragraphs: Sequence[Paragraph]) -> bytes:
    leftward = runs_leftward(paragraphs)
    body = [_paragraph("Title", _run(title)), _paragraph("Heading1", _run(HEADING))]
    for part in sigla:
        for index, (name, meaning) in enumerate(part):
            line = _runs(name) + "<w:r><w:tab/></w:r>" + _run(meaning)
            body.append(_paragraph("Conspectus", line, '<w:spacing w:before="200"/>' * (not index)))
    body.append(_paragraph("Normal", "", f"<w:sectPr>{_PAGE}</w:sectPr>"))
    footnotes = [
        f'<w:footnote w:type="{kind}" w:id="{n}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
        for n, kind in ((-1, "separator"), (0, "continuationSeparator"))
    ]
    body += (_text(paragraph, footnotes, leftward) for paragraph in paragraphs)
    body.append(
        f'<w:sectPr><w:footerReference xmlns:r="{_OPEN_XML}/officeDocument/2006/relationships" '
        'w:type="default" r:id="footer"/><w:footnotePr><w:numRestart w:val="eachPage"/>'
        f'</w:footnotePr>{_PAGE}<w:lnNumType w:countBy="5" w:restart="newPage"/>'
        f"{'<w:bidi/>' * leftward}</w:sectPr>"
    )
    page_number = f'<w:fldSimple w:instr="PAGE">{_run("1")}</w:fldSimple>'
    return _package(
        document=f"<w:document {_W}><w:body>{''.join(body)}</w:body></w:document>",
        footnotes=f"<w:footnotes {_W}>{''.join(footnotes)}</w:footnotes>",
        footer=f"<w:ftr {_W}>{_paragraph('Footer', page_number)}</w:ftr>",
        styles=_styles(),
        settings=f'<w:settings {_W}><w:footnotePr><w:numRestart w:val="eachPage"/>'
        '<w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr><w:compat><w:compatSetting '
        'w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>'
        "</w:compat></w:settings>",
    )


def _text(paragraph: Paragraph, footnotes: list[str], leftward: bool) -> str:
    """Entries that end with the same word share a footnote, which is added to `footnotes`."""
    ending: defaultdict[int, list[Note]] = defaultdict(list)
    for note in paragraph.notes:
        # The mark of a long passage stands where the reader needs it: at its start.
        ending[note.words[0 if len(note.lemma) > 1 else -1]].append(note)
    direction, mark = "<w:bidi/>" * leftward, "\u200e" * leftward
    parts = [_run(f"{paragraph.number} ", "Number")] if paragraph.number else []
    for index, word in enumerate(paragraph.words):
        if index and word.space:
            parts.append(_run(" ", leftward=leftward))
        if word.number:
            parts.append(_run(f"{mark}({word.number}){mark}\xa0"))
        parts.append(_run(word.text, leftward=leftward))
        if notes := ending.get(index):
            number, runs = len(footnotes) - 1, [SPACE]
            for note in notes:
                runs += *note.lemma, BRACKET, *note.body, Run("\u200f" * leftward + " | ", "sign")
            content = _REFERENCE.format("<w:footnoteRef/>") + _runs(runs[:-1], leftward)
            content = _paragraph("FootnoteText", content, direction)
            footnotes.append(f'<w:footnote w:id="{number}">{content}</w:footnote>')
            parts.append(_REFERENCE.format(f'<w:footnoteReference w:id="{number}"/>'))
    return _paragraph("BodyText", "".join(parts), direction)


def _paragraph(style: str, runs: str, properties: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>'


def _runs(runs: Sequence[Run], leftward: bool = False) -> str:
    parts = []
    for style, alike in groupby(directed(runs, leftward), lambda r: _CHARACTER_STYLES.get(r.face)):
        text = "".join([run.text for run in alike])
        parts.append(_run(text, style or "", leftward and "\u200f" in text and not style))
    return "".join(parts)


def _run(text: str, style: str = "", leftward: bool = False) -> str:
    """`leftward` decides for text without letters."""
    properties = f'<w:rStyle w:val="{style}"/>' if style else ""
    if right_to_left(text) or (leftward and not any(map(str.isalpha, text))):
        properties += "<w:rtl/>"
    properties = properties and f"<w:rPr>{properties}</w:rPr>"
    return f'<w:r>{properties}<w:t xml:space="preserve">{escaped(text)}</w:t></w:r>'


def _styles() -> str:
    fonts = " ".join(f'w:{script}="Times New Roman"' for script in ("ascii", "hAnsi", "cs"))
    styles = [
        f"<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts {fonts}/><w:noProof/></w:rPr>"
        "</w:rPrDefault></w:docDefaults>"
    ]
    for identifier, name, size, paragraph, characters in _STYLES:
        kind = "character" if paragraph is None else "paragraph"
        sized = f'<w:sz w:val="{size}"/><w:szCs w:val="{size}"/>' if size else ""
        styles.append(
            f'<w:style w:type="{kind}" w:styleId="{identifier}"><w:name w:val="{name}"/>'
            f"{f'<w:pPr>{paragraph}</w:pPr>' if paragraph else ''}"
            f"<w:rPr>{characters}{sized}</w:rPr></w:style>"
        )
    return f"<w:styles {_W}>{''.join(styles)}</w:styles>"


def _package(**parts: str) -> bytes:
    def relationships(targets: dict[str, str]) -> str:
        links = "".join(
            f'<Relationship Id="{kind}" Target="{target}" '
            f'Type="{_OPEN_XML}/officeDocument/2006/relationships/{kind}"/>'
            for kind, target in targets.items()
        )
        namespace = f"{_OPEN_XML}/package/2006/relationships"
        return f'<Relationships xmlns="{namespace}">{links}</Relationships>'

    prefix = "application/vnd.openxmlformats-"
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{prefix}officedocument.'
        f'wordprocessingml.{name}{".main" * (name == "document")}+xml"/>'
        for name in parts
    )
    files = {
        "[Content_Types].xml": f'<Types xmlns="{_OPEN_XML}/package/2006/content-types"><Default '
        f'Extension="rels" ContentType="{prefix}package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": relationships({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": relationships(
            {name: f"{name}.xml" for name in parts if name != "document"}
        ),
        **{f"word/{name}.xml": content for name, content in parts.items()},
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # With no date on its parts, the same edition is the same file.
            content = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{content}'
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return buffer.getvalue()
