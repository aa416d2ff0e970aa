"""Dates as catalogues give them, each taken as the year in its middle."""

import re

from stemmagui.model.errors import StemmaError

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_PARTS = {"": 50, "in": 12, "med": 50, "ex": 88, "1": 25, "2": 75}
_YEARS = re.compile(r"(?:c|ca|circa|ad|a)? ?([0-9]{1,4})(?: ?[-–/] ?([0-9]{1,4}))?")
_CENTURIES = re.compile(
    r"(?:s|saec)? ?(?P<first>[xvi]+|[0-9]{1,2})(?:st|nd|rd|th)?"
    r"(?: ?[-–/] ?(?P<last>[xvi]+|[0-9]{1,2})(?:st|nd|rd|th)?)?"
    r"(?: ?(?:c|cent|century))?(?: ?(?P<part>in|med|ex|1|2))?"
)
_LATEST = 2100


def roman(number: int) -> str:
    tens, units = divmod(number, 10)
    return "X" * tens + _UNITS[units]


_NUMBERS = {spelt: n for n in range(1, 40) for spelt in (str(n), roman(n).lower())}


def read_year(date: str) -> int:
    """Such as 1150, c. 1200, 1120–40, 300 BC, s. XII ex., X/XI or 12th century."""
    text = " ".join(date.lower().replace(".", " ").replace("¹", " 1").replace("²", " 2").split())
    text, before = re.subn(r" ?(bce?|b c( e)?)$", "", text)
    year = None
    if (years := _YEARS.fullmatch(text)) and int(years[1]) > _LATEST // 100:
        first, last = years[1], years[2] or years[1]
        last = last if before else first[: max(len(first) - len(last), 0)] + last
        year = (int(first) + int(last)) // 2
    elif centuries := _CENTURIES.fullmatch(text):
        ends = [_NUMBERS.get(end) for end in (centuries["first"], centuries["last"]) if end]
        part = _PARTS[centuries["part"] or ""]
        if None not in ends:
            start = 100 * sum(filter(None, ends)) // len(ends) - 100
            year = start + (100 - part if before else part)
    if year is None or year > (4000 if before else _LATEST):
        raise StemmaError(f"“{date}” is no date. Type a year or a century, as 1150 or s. XII.")
    return -year if before else year


def century_name(century: int) -> str:
    """The years from 1100 to 1199, whose `century` is 11, are s. XII."""
    return f"s. {roman(century + 1)}" if century >= 0 else f"s. {roman(-century)} BC"


def written_year(year: int) -> str:
    return f"{-year} BC" if year < 0 else str(year)
