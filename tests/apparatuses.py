"""Small TEI files, written for one test."""

ABC = '<witness xml:id="A"/><witness xml:id="B"/><witness xml:id="C"/>'


def tei(body, witnesses=ABC, back=""):
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>no text</title>'
        f"<listWit>{witnesses}</listWit></teiHeader><text><front>no text</front>\n"
        f"<body><p>{body}</p></body><back>{back}</back></text></TEI>"
    )


def app(*readings, lem=None):
    """Each reading is "sigla: content" or a whole element."""
    parts = [] if lem is None else [f"<lem>{lem}</lem>"]
    for reading in readings:
        sigla, _, content = reading.partition(":")
        wit = " ".join(f"#{siglum}" for siglum in sigla.split())
        parts.append(reading if reading[0] == "<" else f'<rdg wit="{wit}">{content}</rdg>')
    return f"<app>{''.join(parts)}</app>"
