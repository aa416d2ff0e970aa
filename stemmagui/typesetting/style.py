"""What the editor wants the apparatus to report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ApparatusStyle:
    positive: bool = False
    """Whether the witnesses of the lemma are cited too."""
    groups: bool = True
    """Whether the siglum of a group stands for its members, where all that are extant agree."""
    spelling: bool = False
    """Whether differences of spelling, and others that the editor holds trivial, are reported."""
    singular: bool = True
    """Whether the readings of one witness alone are reported."""
    eliminated: bool = False
    """Whether the eliminated witnesses are cited."""


FULL = ApparatusStyle(positive=True, groups=False, spelling=True, eliminated=True)
"""Nothing is left out."""
