"""Phrases that messages in every layer need."""


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quoted(reading: str) -> str:
    """A reading as it stands in a sentence."""
    return f"“{reading}”" if reading else "the omission"
