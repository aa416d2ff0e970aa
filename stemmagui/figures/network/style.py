"""The editor's choices about how a network looks."""

from dataclasses import dataclass

from stemmagui.model.errors import StemmaError


@dataclass(frozen=True)
class NetworkStyle:
    hidden: int = 0
    """The percentage of the splits between groups that are hidden, from the weakest up."""
    own_branches: bool = True
    """Whether to draw the splits that part a single witness from the rest."""
    groups: bool = False
    """Whether the stemma's groups are laid over the network."""

    def __post_init__(self) -> None:
        if not 0 <= self.hidden <= 100:
            raise StemmaError("The share of splits to hide must be from 0 to 100.")
