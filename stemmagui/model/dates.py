"""Dates as Latin, English, French, German and Italian catalogues write them."""

import re
import unicodedata
from dataclasses import dataclass, replace

from stemmagui.model.catalogue import FIRST_YEAR, LAST_YEAR, Date, Record
from stemmagui.model.errors import StemmaError

_LAST_CENTURY = LAST_YEAR // 100
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def roman(number: int) -> str:
    tens, units = divmod(number, 10)
    return "X" * tens + _UNITS[units]


_ORDINALS = (
    "first|prim[oa]|prior[ei]?|premiere?|erste[nrs]?",
    "second[eoa]?|secund[oa]|alter[oa]|deuxieme|zweite[nrs]?",
    "third|terti[oa]|troisieme|dritte[nrs]?|terz[oa]",
    "fourth|quatrieme|vierte[nrs]?",
    *("fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
    *(f"{stem}teenth" for stem in ("thir", "four", "fif", "six", "seven", "eigh", "nine")),
    "twentieth",
)
_ITALIAN_CENTURIES = ("due", "tre", "quattro", "cinque", "sei", "sette", "otto", "nove")
_MONTHS = (
    r"(?:jan|ian|genn|feb|fev|mar|apr|avr|ma[iy]|magg|[ij]un|juin|giu|[ij]ul|juil|lug|aug|aout|ago"
    r"|sep|settem|o[ckt]t|novem|nov\b|de[cz]|dic)[a-z]*"
)
# Each language's words, in the few terms that `_end` knows. The order matters.
_TERMS = (
    (r"b ?c(?: ?e)?|v(?:or)? chr[a-z]*|av(?:ant)? j[ -]*c|a ?c|a(?:nte)? chr[a-z]*(?: n)?", "BC"),
    (r"a ?d|c ?e|n(?:ach)? chr[a-z]*|ap(?:r|res)? j[ -]*c|[dp] ?c|p(?:ost)? chr[a-z]*", "AD"),
    (r"not before|non ante|nicht vor", "POST"),
    (r"not after|non post|nicht nach", "ANTE"),
    (r"ante|before|by|vor|avant|av|prima d(?:el|i)", "ANTE"),
    (r"post|after|nach|apres|dopo", "POST"),
    (r"c|ca|circa|circiter|about|around|um|gegen|etwa|vers|env|environ|verso|intorno", "CIRCA"),
    *((f"{prefix}cento", f"{n} TH") for n, prefix in enumerate(_ITALIAN_CENTURIES, 13)),
    (rf"(?:\d\d? (?:TH )?)?{_MONTHS}(?: \d\d?(?: TH)?(?= \d))?", ""),
    (r"s|saec[a-z]*|sec|secol[oi]|siecles?|cent|century|centuries|jh|jhd?t?s?|jahrh[a-z]*", "TH"),
    *((words, f"{n} TH") for n, words in enumerate(_ORDINALS, 1)),
    (r"last|ultim[oa]|derniere?|letzte[nrs]?", "LAST"),
    (r"(\d|LAST)(?: TH)? (?:half|halfte|h|moitie|meta|dimidi[a-z]+)", r"\1:2"),
    (r"(\d|LAST)(?: TH)? (?:3 TH(?= of| del)|drittel|tiers)", r"\1:3"),
    (r"(\d|LAST)(?: TH)? (?:quarter|viertel|quart|quarto|quadrans)", r"\1:4"),
    (r"LAST:(\d)", r"\1:\1"),
    (r"(?<=\S )in|ineunte|init[a-z]*|early|beginning|anfang|fruhe[ns]?|debut|inizi?o?", "1:4"),
    (r"ex|exeunte|late|end|ende|spate[ns]?|fin|fine", "4:4"),
    (r"med|medio|mid|middle|mitte|milieu|meta", "MID"),
    (r"to|or|and|bis|oder|und|ou|et|au|vel|aut|o|e|(?<=\d )a|(?<=TH )a", "-"),
    (r"of|the|in|between|de[rs]?|im|zwischen|du|l[ae]?|entre|del|dell|il|al|tra|anno|a", ""),
)


@dataclass(frozen=True)
class _End:
    """One end of a range, which may leave its century or its era to the other."""

    number: int | None
    part: tuple[int, int] | None
    """The years of a century that are meant, from 1 to 100."""
    terms: frozenset[str]

    @property
    def is_century(self) -> bool:
        counted = "TH" in self.terms or self.terms.isdisjoint(("BC", "AD"))
        return counted and self.number is not None and self.number <= _LAST_CENTURY

    def years(self) -> tuple[int, int]:
        if not self.number or (self.part and not self.is_century):
            raise ValueError
        if not self.is_century:
            year = -self.number if "BC" in self.terms else self.number
            return year, year
        before = -100 * self.number - 1 if "BC" in self.terms else 100 * self.number - 100
        first, last = self.part or (1, 100)
        return before + first, before + last


def read_date(text: str) -> Date:
    """Such as 1150, c. 1200, 1120–40, ante 1300, 300 BC, s. XI 3/4 or “2. Hälfte 13. Jh.”."""
    try:
        earliest, latest = _interval(_in_terms(text))
        if not FIRST_YEAR <= earliest <= latest <= LAST_YEAR:
            raise ValueError
    except ValueError:
        raise StemmaError(
            f"“{text}” is no date. Type a year or a century, as 1150, 1120–40 or s. XII ex."
        ) from None
    return Date(earliest, latest, " ".join(text.split()))


def written_date(date: Date) -> str:
    """In the editor's words if there are any, or else in words that read back as these years."""
    earliest, latest = date.earliest, date.latest
    if date.written:
        return date.written
    if earliest == FIRST_YEAR or latest == LAST_YEAR:
        return f"post {_year(earliest)}" if latest == LAST_YEAR else f"ante {_year(latest)}"
    if earliest > 0 and earliest % 100 == 1 and latest == earliest + 99:
        return century_name(earliest // 100)
    return "–".join(dict.fromkeys(map(_year, (earliest, latest))))


def date_and_kind(record: Record) -> str:
    """To stand beside a siglum; empty for an undated manuscript."""
    kind = "" if record.kind == "manuscript" else record.kind
    return ", ".join(filter(None, (written_date(record.date) if record.date else "", kind)))


def century_of(year: int) -> int:
    return (year - (year > 0)) // 100


def century_name(century: int) -> str:
    """The hundred years after 1100, whose `century` is 11, are s. XII."""
    return f"s. {roman(century + 1)}" if century >= 0 else f"s. {roman(-century)} BC"


def _year(year: int) -> str:
    return f"{-year} BC" if year < 0 else f"AD {year}" if year <= _LAST_CENTURY else str(year)


def _in_terms(written: str) -> str:
    """Numbers, parts of a century such as 3:4, the capitalised terms, and - or / between ends."""
    text = re.sub(r"[¹²³¼½¾⅓⅔]+", r" \g<0>", written.strip().replace("º", "°"))
    text = unicodedata.normalize("NFKD", text.casefold()).replace("⁄", "/")
    text = re.sub(r"[\u0300-\u036f]", "", re.sub(r"[‐-―−×]", "-", text))
    text = re.sub(r"^(-?\d{4})[-/.]\d\d[-/.]\d\d(?:[t ][\d:.+z-]+)?$", r"\1", text)
    text = re.sub(r"\b\d\d?([./-]) ?\d\d?\1 ?(\d{4})\b", r"\2", text)
    text = re.sub(r"^-(\d+)$", r"\1 bc", text)
    text = re.sub(r"\b(\d{2,3})0['’]?s\b", r"\g<1>0-\g<1>9", text)
    text = re.sub(r"(?<=mid)-|(?<=early)-(?=\d)|(?<=late)-|-(?=cent|c\b)", " ", text)
    text = re.sub(r"(\d|\b[xvi]+)(?:st|nd|rd|th|e|er|ere|re|eme|°)(?![a-z])", r"\1 TH", text)
    text = re.sub(r"\b([xvi]+)(in|med|ex)\b", r"\1 \2", text)
    if re.search(r"[^\w\s.,()\[\]?^'’~/-]", text):
        raise ValueError
    text = " ".join(re.findall(r"\d+|[^\W\d]+|[-/]", text.replace("~", " ca ")))
    for pattern, term in _TERMS:
        text = " ".join(re.sub(rf"(?<!\S)(?:{pattern})(?!\S)", term, text).split())
    numerals = {roman(n).lower(): f"{n} TH" for n in range(1, _LAST_CENTURY + 1)}
    # After a century, 3/4 is its third quarter and 2 its second half; alone, they are centuries.
    text = re.sub(r"(?<=[xvi\d] )([1-4]) / ([2-4])\b", r"\1:\2", text)
    text = re.sub(r"(?<=:\d [-/] )([1-4]) / ([2-4])\b", r"\1:\2", text)
    text = re.sub(r"^([1-4]) / ([2-4])(?= (?:TH )?[xvi\d])", r"\1:\2", text)
    text = re.sub(r"(?<=[xvi\d] )(?<!:\d )([12])(?![\d:]| TH)", r"\1:2", text)
    return " ".join(numerals.get(word, word) for word in text.split())


def _end(text: str) -> _End:
    number, part, terms = None, None, set()
    for word in text.split():
        if word.isdecimal() and number is None:
            number = int(word)
        elif word == "MID" and not part:
            part = 26, 75
        elif ":" in word and not part:
            which, of = map(int, word.split(":"))
            if not 1 <= which <= of:
                raise ValueError
            part = 100 * (which - 1) // of + 1, 100 * which // of
        elif word in ("BC", "AD", "ANTE", "POST", "CIRCA", "TH"):
            terms.add(word)
        else:
            raise ValueError
    return _End(number, part, frozenset(terms))


def _interval(text: str) -> tuple[int, int]:
    first, *others = map(_end, re.split(r"[-/]|(?<=\d )(?=ANTE)", text))
    if others:
        [last] = others
        return _range(first, last, turn="/" in text)
    earliest, latest = first.years()
    if "CIRCA" in first.terms and not first.is_century:
        margin = 25 if earliest % 50 == 0 else 10  # a round number is a rougher guess
        earliest, latest = earliest - margin, latest + margin
    if "ANTE" in first.terms:
        return FIRST_YEAR, latest
    return earliest, LAST_YEAR if "POST" in first.terms else latest


def _range(first: _End, last: _End, turn: bool) -> tuple[int, int]:
    if any(end.number is None and not end.part for end in (first, last)):
        raise ValueError
    start = first.number or last.number or 0
    stop = start if last.number is None else last.number
    shared = last.terms & ({"TH"} if "AD" in first.terms else {"TH", "BC"})
    first = replace(first, number=start, terms=first.terms | shared)
    last = replace(last, number=stop, terms=last.terms | (first.terms & {"TH"}))
    if not first.is_century and "BC" not in first.terms and stop < start:
        if (scale := 10 ** len(str(stop or 10))) > start:
            raise ValueError
        year = start - start % scale + stop
        if year < start:  # 1455-03 is a month, and 1398/9 or 1399/00 runs on
            year = start if stop <= 12 and not turn else year + scale
        return start, year
    (earliest, early_end), (late_start, latest) = first.years(), last.years()
    adjacent = first.is_century and late_start - early_end in (1, 2)
    if turn and adjacent and not (first.part or last.part):
        return early_end - 24, late_start + 24
    return earliest, latest
