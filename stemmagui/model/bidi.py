"""Scripts that run from right to left, among sigla and numbers that do not."""

import unicodedata

_LEFT_TO_RIGHT_MARK = "\u200e"


def right_to_left(text: str) -> bool:
    """Whether more of its letters run from right to left than the other way."""
    kinds = [] if text.isascii() else list(map(unicodedata.bidirectional, text))
    return kinds.count("R") + kinds.count("AL") > kinds.count("L")


def kept_apart(text: str) -> str:
    """An item for a list. Unmarked, Hebrew or Arabic would trade places with its neighbours."""
    if not text.isascii() and any(map(right_to_left, text)):
        return f"{_LEFT_TO_RIGHT_MARK}{text}{_LEFT_TO_RIGHT_MARK}"
    return text
