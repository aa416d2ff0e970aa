"""The edition as plain text: numbered lines, and the entries under each paragraph."""

from collections.abc import Sequence

from stemmagui.typesetting.conspectus import HEADING, Line
from stemmagui.typesetting.lines import RIGHT_TO_LEFT_MARK, directed, lined, runs_leftward
from stemmagui.typesetting.page import Paragraph


def write_plain(title: str, sigla: list[list[Line]], paragraphs: Sequence[Paragraph]) -> bytes:
    leftward = runs_leftward(paragraphs)
    start = RIGHT_TO_LEFT_MARK * leftward
    blocks = [title, HEADING]
    for part in sigla:
        blocks.append("\n".join(f"{''.join(map(str, name)):<8} {sense}" for name, sense in part))
    for chapter, lines, notes in lined(paragraphs):
        text = [f"{start}       [{chapter}]"] if chapter else []
        for number, words in lines.items():
            said = "".join(f" ({w.number})" * bool(w.number) + w.space + w.text for w in words)
            text.append(f"{start}{number:>5}  {said.lstrip()}")
        entries = (
            f"{start}       {note.locus} {''.join(map(str, directed(note.runs, leftward)))}"
            for note in notes
        )
        blocks += "\n".join(text), "\n".join(entries)
    return ("\n\n".join(filter(None, blocks)) + "\n").encode(errors="replace")
