"""The settings of a simulation."""

from dataclasses import dataclass, field, fields
from typing import Any

from stemmagui.model.errors import StemmaError
from stemmagui.model.limits import MAX_COPIES, MAX_WITNESSES, check_size


def _setting(default: float, least: float, most: float, title: str, description: str) -> Any:
    about = {"least": least, "most": most, "title": title, "description": description}
    return field(default=default, metadata=about)


@dataclass(frozen=True)
class Scenario:
    """Each field's metadata has its `title`, `description`, `least` and `most`, for forms."""

    witnesses: int = _setting(20, 3, MAX_WITNESSES, "Witnesses", "How many copies survive.")
    words: int = _setting(
        1000, 10, 1_000_000, "Words", "The length of the text, unless a base text is given."
    )
    lost: float = _setting(0.4, 0, 0.95, "Copies lost", "The share of all copies that is lost.")
    error_rate: float = _setting(
        0.02, 0, 0.3, "Errors", "The share of words that a typical scribe gets wrong."
    )
    unevenness: float = _setting(
        0.6, 0, 2, "Unevenness", "How widely scribes differ in care: 0 not at all, 0.6 tenfold."
    )
    coincidence: float = _setting(
        0.4, 0, 1, "Easy mistakes", "The share of errors that other scribes are apt to make too."
    )
    mending: float = _setting(
        0.2, 0, 1, "Mending", "The chance that a typical scribe mends an obvious slip."
    )
    habits: float = _setting(
        1.0, 0, 8, "Spelling habits", "How many habits of spelling a typical scribe has."
    )
    skips: float = _setting(
        0.2, 0, 10, "Skipped lines", "How many lines a typical scribe skips in 1,000 words."
    )
    contamination: float = _setting(
        0.0, 0, 1, "Contamination", "The share of scribes who change exemplar part of the way."
    )
    damage: float = _setting(
        0.15, 0, 1, "Damage", "The share of copies that lose leaves, which their copies may lack."
    )
    seed: int = _setting(0, 0, 2**31 - 1, "Seed", "The same seed gives the same tradition.")
    correction: float = _setting(
        0.0, 0, 1, "Correction", "The share of scribes who take readings from a second exemplar."
    )
    dialects: int = _setting(
        0, 0, 8, "Dialects", "How many dialects the scribes write, besides the author's."
    )
    revisers: float = _setting(
        0.0, 0, 1, "Revisers", "The share of scribes who rewrite the text, and add to it."
    )
    selection: float = _setting(
        0.0, 0, 1, "Selection", "The share of singular readings that the collation leaves out."
    )

    def __post_init__(self) -> None:
        for setting in fields(self):
            about = setting.metadata
            if not about["least"] <= getattr(self, setting.name) <= about["most"]:
                raise StemmaError(
                    f"{about['title']} must be from {about['least']:,} to {about['most']:,}."
                )
        if self.copies > MAX_COPIES:
            raise StemmaError(f"{self.copies:,} copies are past the limit of {MAX_COPIES:,}.")
        check_size(self.witnesses, self.words)

    @property
    def copies(self) -> int:
        """How many were ever made."""
        return round(self.witnesses / (1 - self.lost))
