"""Colours that readers with any common colour blindness can tell apart."""

from math import ceil
from typing import Final

Colour = str
"""Always `#rrggbb`."""

# A dark window turns the greys over; exports keep them.
INK: Final = "#000000"
MUTED: Final = "#666666"
FAINT: Final = "#d9d9d9"
WASH: Final = "#f3f3f3"
PAPER: Final = "#ffffff"

# Okabe and Ito's set without its yellow, which is lost on paper, then four of Paul Tol's.
DISTINCT: Final = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#cc79a7",
    "#e69f00",
    "#56b4e9",
    "#882255",
    "#999933",
    "#332288",
    "#44aa99",
)

# From early to late. It grows lighter all the way, so the order survives a grey print.
_SEQUENCE: Final = ("#30124e", "#2f56a6", "#0f8f8a", "#7f9f1c", "#f08a00")


def sequence(steps: int) -> tuple[Colour, ...]:
    """Colours for ordered categories."""
    last = len(_SEQUENCE) - 1
    stops = (step * last / max(steps - 1, 1) for step in range(steps))
    return tuple(blend(_SEQUENCE[int(at)], _SEQUENCE[ceil(at)], at % 1) for at in stops)


def distinct(number: int) -> Colour:
    """The colour of a category; they repeat after ten."""
    return DISTINCT[number % len(DISTINCT)]


def rgb(colour: Colour) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def blend(colour: Colour, other: Colour, share: float) -> Colour:
    """A colour with this share of the other mixed in."""
    pairs = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()
