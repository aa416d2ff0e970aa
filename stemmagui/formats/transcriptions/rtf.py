"""The running text of a file in Rich Text Format."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from stemmagui.formats.import_log import ImportLog
from stemmagui.formats.markup import names
from stemmagui.formats.transcriptions.styled import Run, Style

_TOKEN = re.compile(
    rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}|[^\\{}])++)|\\(.)|([{}])", re.DOTALL
)
_ESCAPE = re.compile(rb"\\'(..)|[\r\n]")
_FONT = re.compile(rb"\\f(\d+)[^;{}]{0,80}?\\fcharset(\d+)")
_HEADING_STYLE = re.compile(rb"\\s(\d+)[^;{}]{0,400}?[ }](?i:heading \d|title);")
_CODE_PAGES = {
    77: "mac-roman",
    **{128: "cp932", 129: "cp949", 134: "cp936", 136: "cp950", 161: "cp1253", 162: "cp1254"},
    **{177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250"},
}
_UNSEEN = names(
    "* fonttbl colortbl stylesheet info pict object shp footnote annotation fldinst listtext "
    "pntext header headerl headerr headerf footer footerl footerr footerf xe tc"
)
_SEEN_AS = {
    **dict.fromkeys(("par", "line", "row", "page", "sect", "\n", "\r"), "\n"),
    **dict.fromkeys(("emspace", "enspace", "~"), " "),
    **dict.fromkeys(("tab", "cell"), "\t"),
    **{"emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’", "bullet": "•", "_": "-"},
    **{"ldblquote": "“", "rdblquote": "”", "\\": "\\", "{": "{", "}": "}"},
}
_SWITCHES = {"v": "hidden", "strike": "struck", "striked": "struck", "super": "raised"}


@dataclass
class _Group:
    encoding: str
    style: Style = Style()  # noqa: RUF009
    unseen: bool = False
    deleted: bool = False
    fallback: int = 1
    """How many characters follow each Unicode one, for older programs."""


def rtf_runs(data: bytes, log: ImportLog) -> Iterator[Run]:
    usual = _code_page(data)
    fonts = {int(font): _CODE_PAGES.get(int(script), usual) for font, script in _FONT.findall(data)}
    headings = set(map(int, _HEADING_STYLE.findall(data)))
    groups, skip, high = [_Group(usual)], 0, 0
    for name, digits, letters, sign, brace in map(re.Match.groups, _TOKEN.finditer(data)):
        group, text = groups[-1], ""
        word, number = (name or sign or b"").decode("latin-1"), int(digits or 1)
        if brace:
            log.job.check()
            groups[-1:] = (
                [group, replace(group)] if brace == b"{" else groups[:1][len(groups) - 1 :]
            )
            skip = 0
        elif letters:
            raw = _ESCAPE.sub(lambda m: bytes.fromhex((m[1] or b"").decode()), letters)
            text, skip = raw[skip:].decode(group.encoding, "replace"), max(skip - len(raw), 0)
        elif word == "u":
            code, skip = number & 0xFFFF, group.fallback
            units = chr(high) * bool(high) + chr(code)
            high = code if 0xD800 <= code < 0xDC00 else 0
            text = (
                "" if high else units.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            )
        elif word == "f":
            group.encoding = fonts.get(number, usual)
        elif word in ("s", "pard"):
            group.style = group.style._replace(heading=word == "s" and number in headings)
        else:
            text = _SEEN_AS.get(word, "")
            _obey(group, word, number)
        if text and not (group.unseen or group.deleted):
            yield group.style, text


def _obey(group: _Group, word: str, number: int) -> None:
    if word in _UNSEEN:
        group.unseen = True
    elif word in _SWITCHES:
        group.style = group.style._replace(**{_SWITCHES[word]: bool(number)})
    elif word == "nosupersub":
        group.style = group.style._replace(raised=False)
    elif word == "plain":
        group.style, group.deleted = Style(heading=group.style.heading), False
    elif word == "deleted":
        group.deleted = bool(number)
    elif word == "uc":
        group.fallback = max(number, 0)


def _code_page(data: bytes) -> str:
    stated = re.search(rb"\\ansicpg(\d+)", data)
    try:
        return codecs.lookup(f"cp{int(stated[1])}").name if stated else "cp1252"
    except LookupError:
        return "cp1252"
