"""The edition as one web page, which needs no other file."""

from collections.abc import Sequence

from stemmagui.formats.markup import escaped
from stemmagui.typesetting.conspectus import HEADING, Line
from stemmagui.typesetting.lines import Lined, directed, lined, runs_leftward
from stemmagui.typesetting.page import Paragraph, Run

_TAGS = {"term": "i", "siglum": "i", "raised": "sup"}
_STYLE = """
body { font: 1.15rem/1.55 "Libertinus Serif", "Linux Libertine O", "Gentium Plus",
  "Times New Roman", serif; max-width: 33em; margin: 3em auto; padding: 0 3em }
h1, h2 { font-weight: normal; text-align: center }
h2 { font-size: 1em; font-variant: small-caps; letter-spacing: .06em }
table { margin-bottom: 1em; font-size: .9em } td { vertical-align: top; padding-inline-end: 1em }
td:first-child { min-width: 3em } main { margin-top: 3em } sup { line-height: 0 }
.text { margin: 1.2em 0 .5em } .line { display: block; position: relative }
.line:not(:last-child) { text-align: justify; text-align-last: justify }
.line:target { background: #8883 }
.line[data-n]::before { content: attr(data-n); position: absolute; inset-inline-start: -4em;
  width: 3em; text-align: end; font-size: .7em; line-height: 2.4 }
.apparatus { font-size: .8em; line-height: 1.4; margin: 0; padding-top: .4em;
  border-top: 1px solid #8888; text-align: justify }
.entry { margin-inline-end: .9em } .entry a { color: inherit; font-weight: bold;
  text-decoration: none }
"""


def runs_html(runs: Sequence[Run], right_to_left: bool = False) -> str:
    return "".join(
        f"<{tag}>{escaped(text)}</{tag}>" if (tag := _TAGS.get(face)) else escaped(text)
        for text, face in directed(runs, right_to_left)
    )


def write_html(title: str, sigla: list[list[Line]], paragraphs: Sequence[Paragraph]) -> bytes:
    leftward = runs_leftward(paragraphs)
    page = [
        '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{escaped(title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f'<h1 dir="auto">{escaped(title)}</h1>\n<h2>{HEADING}</h2>',
    ]
    for part in sigla:
        rows = (
            f"<tr><td>{runs_html(name)}</td><td>{escaped(sense)}</td></tr>" for name, sense in part
        )
        page += "<table>", *rows, "</table>"
    page.append(f'<main dir="{"rtl" if leftward else "ltr"}">')
    page += (_paragraph(paragraph, leftward) for paragraph in lined(paragraphs))
    return "\n".join([*page, "</main>\n</body>\n</html>\n"]).encode()


def _paragraph(paragraph: Lined, leftward: bool) -> str:
    lines, opening = [], f"<b>{escaped(paragraph.number)}</b> " if paragraph.number else ""
    for number, words in paragraph.lines.items():
        said = "".join(
            word.space
            + f"<sup>{escaped(word.number)}</sup>&nbsp;" * bool(word.number)
            + escaped(word.text)
            for word in words
        )
        shown = f' data-n="{number}"' if number % 5 == 0 else ""
        lines.append(f'<span class="line" id="line{number}"{shown}>{opening}{said.lstrip()}</span>')
        opening = ""
    entries = "\n".join(
        f'<span class="entry">{"&rlm;" * leftward}<a href="#line{note.locus.partition("–")[0]}">'
        f"{note.locus}</a>&nbsp;{runs_html(note.runs, leftward)}</span>"
        for note in paragraph.notes
    )
    text = '<p class="text">' + "\n".join(lines) + "</p>"
    return f'{text}\n<p class="apparatus">{entries}</p>' if entries else text
