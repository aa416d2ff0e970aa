"""The ways in which people and programs type a transcription, each applied to its lines."""

import re
import unicodedata

NUMERALS = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def roman(number):
    text = ""
    for letters, value in NUMERALS.items():
        text += letters * (number // value)
        number %= value
    return text


def each_line(form, every=1, joiner="\n"):
    def typist(lines, random):
        return joiner.join(
            form.format(n=n, line=line, c=1 + n // 20, v=1 + n % 20, r=roman(n // every))
            if n % every == 0
            else line
            for n, line in enumerate(lines, 1)
        )

    return typist


def rewrapped(end, broken, start="", page="", lines_a_page=11):
    """In the lines of a manuscript, which end wherever they are full."""

    def typist(lines, random):
        rest, out, number = " ".join(lines), [], 0
        while len(rest) > 45:
            cut = int(random.integers(25, 45))
            while not rest[cut - 2 : cut + 2].isalpha() and rest[cut] != " " and cut > 3:
                cut -= 1
            if not broken:
                cut = rest.index(" ", cut) if " " in rest[cut:] else len(rest)
            leaf, line = divmod(number, lines_a_page)
            mark = page.format(f=f"{1 + leaf // 2}{'rv'[leaf % 2]}", p=leaf + 1) * (line == 0)
            sign = broken if rest[cut : cut + 1].strip() else end
            out.append(mark + start.format(n=line + 1) + rest[:cut] + sign)
            rest, number = rest[cut:].lstrip(), number + 1
        return "\n".join([*out, rest])

    return typist


def some_words(change, share=0.08):
    def typist(lines, random):
        def typed(word):
            if random.random() > share:
                return word[0]
            start = int(random.integers(1, len(word[0]) - 1))
            stop = int(random.integers(start + 1, len(word[0]) + 1))
            return change(word[0][:start], word[0][start:stop], word[0][stop:])

        return re.sub(r"[^\W\d_]{3,}", typed, "\n".join(lines))

    return typist


def dotted(a, b, c):
    return unicodedata.normalize("NFC", a + "".join(letter + "\u0323" for letter in b) + c)


def raised(lines, random):
    digits = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
    return " ".join(str(n).translate(digits) + line for n, line in enumerate(lines, 1))


LOSSLESS = {
    "verse numbers": each_line("{n} {line}"),
    "with stops": each_line("{n}. {line}"),
    "with tabs": each_line("{n:04}\t{line}"),
    "with a bracket": each_line("{n}) {line}"),
    "every fifth line": each_line("{n} {line}", 5),
    "at the line's end": each_line("{line}   {n}", 5),
    "all at the end": each_line("{line} ({n})"),
    "on lines of their own": each_line("{n}\n{line}", 4),
    "chapter and verse": each_line("{c}:{v} {line}"),
    "book, chapter and verse": each_line("Hen {c}.{v} {line}"),
    "abbreviated": each_line("v. {n} {line}"),
    "labels": each_line("X_H1_{c:02}_{n:03} {line}"),
    "lettered": each_line("L{n} {line}"),
    "running on": each_line("{n} {line}", joiner=" "),
    "against the word": each_line("{n}{line}", joiner=" "),
    "in square brackets": each_line("[{n}] {line}", joiner=" "),
    "in round brackets": each_line("({n}) {line}", 3, " "),
    "between dandas": each_line("{line} || {n} ||", 2),
    "raised": raised,
    "Roman": each_line("{r}. {line}", 8),
    "headings": each_line("\nChapter {r}\n\n{line}", 20),
    "headings in any language": each_line("Luku {c}\n{line}", 20),
    "folios": rewrapped("", "", page="[f. {f}] "),
    "folios unbracketed": rewrapped("", "", page="fol. {f} "),
    "bare folios": rewrapped("", "", page="{f} "),
    "folios between bars": rewrapped("", "-", page="|{f}| "),
    "folios in round brackets": rewrapped("", "", page="({f}) "),
    "pages ruled off": rewrapped("", "-", page="--- page {p} ---\n"),
    "lines and folios": rewrapped("", "-", "{n} ", "[{f}]\n"),
    "lines in brackets": rewrapped("", "=", "[l. {n}] ", "<fol. {f}>\n"),
    "folio and line": rewrapped("", "", "12r.{n} "),
    "a recogniser's hyphens": rewrapped("", "¬"),
    "double hyphens": rewrapped("", "⸗"),
    "soft hyphens": rewrapped("", "\u00ad"),
    "a sign after every line": each_line("{line}¬"),
    "a stroke after every line": each_line("{line}/"),
    "bars": rewrapped(" |", "-|"),
    "strokes in running text": each_line("{line} /", joiner=" "),
    "line fillers": rewrapped(" ~~", "¬"),
    "pilcrows": each_line("¶ {line}", 3),
    "bars in words": some_words(lambda a, b, c: f"{a}|{b}{c}"),
    "hyphens run on": some_words(lambda a, b, c: f"{a}¬ {b}{c}"),
    "expansions": some_words(lambda a, b, c: f"{a}({b}){c}"),
    "dotted letters": some_words(dotted),
    "superfluous letters": some_words(lambda a, b, c: f"{a}{{{b}}}{c}"),
    "supplied letters": some_words(lambda a, b, c: f"{a}⟨x⟩{b}<et>{c}"),
    "corrections": some_words(lambda a, b, c: f"{a}⟦{b}⟧\\zz/{c}"),
}
LOSSY = {
    "restored letters": some_words(lambda a, b, c: f"{a}[{b}]{c}"),
    "restored words": some_words(lambda a, b, c: f"[{a}{b}{c}]", 0.03),
    "lost letters": some_words(lambda a, b, c: f"{a}[{'.' * len(b)}]{c}"),
    "lost words": some_words(lambda a, b, c: f"[ca. {len(a + b + c)}]", 0.03),
}
