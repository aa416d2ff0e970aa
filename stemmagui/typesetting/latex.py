"""The edition as a document for XeLaTeX and reledmac, with the entries cited by line."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from stemmagui.model.bidi import right_to_left
from stemmagui.model.tex import tex_escaped
from stemmagui.typesetting.conspectus import HEADING, Line
from stemmagui.typesetting.lemmata import bare, folded
from stemmagui.typesetting.lines import last_word, runs_leftward
from stemmagui.typesetting.page import COLON, SPACE, Note, Paragraph, Run

_HEAD = r"""% !TEX program = xelatex
% Run XeLaTeX until the numbers of the lines settle: three times, or six for right-to-left text.
\documentclass[11pt]{article}
\usepackage[a4paper, textwidth=125mm, textheight=215mm]{geometry}
\usepackage{fontspec}
\usepackage[series={A}, noend, nofamiliar, noledgroup, swcaseinsensitive]{reledmac}
"""
# From the right, an entry cannot be broken across the lines of a paragraph, so each has its own.
_RUN_ON = r"""\Xarrangement[A]{paragraph}
\Xnumberonlyfirstinline[A]
\Xsymlinenum[A]{\textmd{|}}
"""
_SETTINGS = r"""\Xafterrule[A]{3pt}
\Xnotenumfont[A]{\bfseries}
\Xnonbreakableafternumber[A]
\Xafternote[A]{1em plus .4em minus .4em}
\Xbeforenotes[A]{1.5em}
\AtBeginDocument{\Xmaxhnotes[A]{.75\textheight}}
\lineation{page}
\newcommand{\term}[1]{\textit{#1}}
\newcommand{\sigla}[1]{\textit{#1}}
\newcommand{\chapternumber}[1]{\textbf{#1}~}
\newcommand{\sectionnumber}[1]{(#1)~}
\newcommand{\siglumline}[2]{\par\noindent\hangindent=5em\hbox to 5em{#1\hss}#2\par}
% To hyphenate, load the language with polyglossia and remove the next line.
\hyphenpenalty=10000
\tolerance=2000 \emergencystretch=3em \frenchspacing
"""
_FONTS = {
    "": ("Libertinus Serif", "Linux Libertine O", "Gentium Plus", "FreeSerif", "Times New Roman"),
    "Arabic": ("Amiri", "Noto Naskh Arabic", "Scheherazade New", "Times New Roman"),
    "Hebrew": ("SBL Hebrew", "Ezra SIL", "Noto Serif Hebrew", "Times New Roman"),
    "Syriac": ("Noto Sans Syriac", "Estrangelo Edessa", "Segoe UI Historic"),
    **{
        script: (f"Noto Serif {script}", f"Noto Sans {script}", "FreeSerif")
        for script in ("Armenian", "Coptic", "Devanagari", "Ethiopic", "Georgian", "Tibetan")
    },
}
_SIGNS = str.maketrans({"⟨": r"$\langle$", "⟩": r"$\rangle$", '"': r"\textquotedbl{}"})
_LINE = 16  # words, more than a line holds


def write_latex(title: str, sigla: list[list[Line]], paragraphs: Sequence[Paragraph]) -> bytes:
    setter = _Setter(paragraphs)
    body = [rf"\begin{{center}}{{\LARGE {setter.text(title)}\par}}\bigskip"]
    body.append(rf"\textsc{{{HEADING}}}\end{{center}}")
    for part in sigla:
        body += (rf"\siglumline{{{setter.runs(a)}}}{{{setter.text(b)}}}" for a, b in part)
        body.append(r"\medskip")
    body.append(r"\clearpage" + r"\setRTL" * setter.leftward)
    if paragraphs:
        body += r"\beginnumbering", *setter.paragraphs(), r"\endnumbering"
    head = [_HEAD, _RUN_ON * (not setter.leftward), _SETTINGS]
    head += [_first_font(r"\setmainfont{%s}", _FONTS[""], "")]
    for script in sorted(setter.scripts):
        command = rf"\newfontfamily\fontfor{script}{{%s}}[Script={script}]"
        head.append(_first_font(command, _FONTS[script], rf"\let\fontfor{script}\relax"))
        words = rf"{{\fontfor{script}\upshape #1}}"
        words = rf"\RL{{{words}}}" if script in _LEFTWARD else words
        head.append(rf"\newcommand{{\in{script}}}[1]{{{words}}}" + "\n")
    if setter.leftward or setter.scripts & _LEFTWARD:
        head.append("\\usepackage{bidi}\n" + _FROM_THE_RIGHT * setter.leftward)
    lines = ["".join(head), r"\begin{document}", *body, "\\end{document}\n"]
    return "\n".join(lines).encode()


_LEFTWARD = {"Arabic", "Hebrew", "Syriac"}
_FROM_THE_RIGHT = r"""\linenummargin{right}
\Xbhookgroup[A]{\setRTL}
\renewcommand{\sectionnumber}[1]{\LR{(#1)}~}
\linespread{1.25}
"""


def _first_font(command: str, fonts: Sequence[str], otherwise: str) -> str:
    """The command for the first of the fonts that is installed."""
    tests = "".join(f"\\IfFontExistsTF{{{font}}}{{{command % font}}}{{%\n" for font in fonts)
    return tests + otherwise + "}" * len(fonts) + "\n"


class _Setter:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._paragraphs, self.leftward = paragraphs, runs_leftward(paragraphs)
        self._words = [word for paragraph in paragraphs for word in paragraph.words]
        self.scripts: set[str] = set()
        """Those met so far that need a font of their own."""
        self._set: dict[str, str] = {}

    def text(self, text: str) -> str:
        if text not in self._set:
            parts = []
            for script, letters in _by_script(text):
                part = tex_escaped(letters).translate(_SIGNS)
                parts.append(rf"\in{script}{{{part}}}" if script else part)
                self.scripts |= {script} - {""}
            self._set[text] = "".join(parts)
        return self._set[text]

    def runs(self, runs: Iterable[Run], leftward: bool = False) -> str:
        parts = []
        for latin, alike in groupby(runs, lambda run: leftward and not _is_leftward(run)):
            part = "".join(map(self._run, alike))
            if latin and (inner := part.strip()):
                part = part.replace(inner, rf"\LR{{{inner}}}")
            parts.append(part)
        return "".join(parts)

    def _run(self, run: Run) -> str:
        command = {"term": "term", "siglum": "sigla", "raised": "textsuperscript"}.get(run.face)
        if run == COLON:
            return "~: "
        return rf"\{command}{{{self.text(run.text)}}}" if command else self.text(run.text)

    def paragraphs(self) -> Iterable[str]:
        words = self._words
        starts, forms = [word.places.start for word in words], [folded(w.text) for w in words]
        notes: defaultdict[int, list[tuple[Note, int]]] = defaultdict(list)
        labelled: set[int] = set()
        like: set[int] = set()
        offset = 0
        for paragraph in self._paragraphs:
            for note in paragraph.notes:
                first, last = offset + note.words.start, last_word(starts, note)
                notes[first].append((note, last))
                if last > first:
                    labelled |= {first, last}
                near = range(max(first - _LINE, 0), min(first + _LINE, len(words)))
                if last == first and len(same := [i for i in near if forms[i] == forms[first]]) > 1:
                    like.update(same)
            offset += len(paragraph.words)
        index = 0
        for paragraph in self._paragraphs:
            yield r"\pstart"
            opening = self._number("chapternumber", paragraph.number)
            parts = []
            for word in paragraph.words:
                said = self._word(index, index in like, notes.get(index, []))
                label = rf"\edlabel{{w{index}}}" if index in labelled else ""
                number = self._number("sectionnumber", word.number)
                space = word.space and " \n"[index in notes]
                parts.append(f"{space}{opening}{number}{said}{label}")
                index, opening = index + 1, ""
            yield "".join(parts).lstrip() + "\n\\pend"

    def _number(self, command: str, number: str) -> str:
        return rf"\{command}{{{self.runs([Run(number, 'sign')], self.leftward)}}}" if number else ""

    def _word(self, index: int, recurs: bool, notes: list[tuple[Note, int]]) -> str:
        """Entries may overlap, so each hangs on its first word, and names its last by a label."""
        text = self._words[index].text
        said, core = self.runs([Run(text)], self.leftward), self.text(bare(text))
        # reledmac counts like words only if they are plain letters, read from the left.
        counted = recurs and core in said and not (self.leftward or re.search(r"[\\{$]", core))
        if counted:
            level = "[inlemma]" * any(last == index for _, last in notes)
            said = said.replace(core, rf"\sameword{level}{{{core}}}", 1)
        for note, last in reversed(notes):
            lemma = self.runs(note.lemma, self.leftward)
            if last == index and counted:
                lemma = lemma.replace(core, rf"\sameword{{{core}}}", 1)
            elif last == index and recurs and index:
                before = Run(bare(self._words[index - 1].text.split()[-1]))
                runs = *note.lemma, SPACE, Run("post", "term"), SPACE, before
                lemma = self.runs(runs, self.leftward)
            lines = rf"\xxref{{w{index}}}{{w{last}}}" if last > index else ""
            body = self.runs(note.body, self.leftward)
            said = rf"\edtext{{{said}}}{{{lines}\lemma{{{lemma}}}\Afootnote{{{body}}}}}"
        return rf"\leavevmode{said}" if said.startswith(("[", "*")) else said


def _is_leftward(run: Run) -> bool:
    return run == COLON or run.text == " … " or right_to_left(run.text)


def _by_script(text: str) -> list[tuple[str, str]]:
    """Stretches of one script, with "" for all that the main font has."""
    if text.isascii():
        return [("", text)]
    stretches: list[tuple[str, str]] = []
    for piece in re.findall(r"[^\0-\u052f]\s*|[\0-\u052f]+", text):
        script = unicodedata.name(piece[0], "?").split()[0].title()
        script = script if script in _FONTS else ""
        if stretches and (stretches[-1][0] == script or piece[0] in "\u200c\u200d"):
            stretches[-1] = stretches[-1][0], stretches[-1][1] + piece
        else:
            stretches.append((script, piece))
    return stretches
