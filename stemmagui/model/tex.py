"""Text that TeX prints as it stands."""

_ESCAPES = str.maketrans(
    {letter: "\\" + letter for letter in "#$%&_{}"}
    | dict.fromkeys(map(chr, [*range(32), *range(0x7F, 0xA0), *range(0xD800, 0xE000)]), " ")
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "-": "{-}",  # or two would become a dash
        "′": "$'$",
    }
)


def tex_escaped(text: str) -> str:
    return text.translate(_ESCAPES)
