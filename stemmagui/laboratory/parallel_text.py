"""One book in several languages, or in several witnesses, fragment by fragment."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from stemmagui.model.errors import Notice, StemmaError
from stemmagui.model.sigla import listed


@dataclass(frozen=True, eq=False)
class ParallelText:
    name: str
    languages: tuple[str, ...]
    fragments: tuple[tuple[str, ...], ...]
    """For each language, one fragment in each row; "" where the language has none."""
    labels: tuple[str, ...]
    """Where each row is found in the editor's file."""
    notices: tuple[Notice, ...] = ()
    of_witnesses: bool = False
    """Whether the languages are really witnesses, and the fragments passages."""

    def __post_init__(self) -> None:
        if len(self.fragments) != len(self.languages) or any(
            len(column) != len(self.labels) for column in self.fragments
        ):
            raise StemmaError("A parallel text needs a cell for each language in each row.")

    @property
    def language_noun(self) -> str:
        return "witness" if self.of_witnesses else "language"

    @property
    def fragment_noun(self) -> str:
        return "passage" if self.of_witnesses else "fragment"

    @property
    def languages_noun(self) -> str:
        return "witnesses" if self.of_witnesses else "languages"

    @property
    def summary(self) -> str:
        return (
            f"{self.name}: {len(self.languages):,} {self.languages_noun} × "
            f"{len(self.labels):,} {self.fragment_noun}s"
        )

    def select(self, languages: Sequence[str]) -> Self:
        """These languages alone, in the text's own order."""
        if unknown := set(languages) - set(self.languages):
            raise StemmaError(
                f"There is no {self.language_noun} called “{min(unknown)}”. "
                f"Choose from {listed(self.languages)}."
            )
        kept = [column for column, name in enumerate(self.languages) if name in languages]
        return replace(
            self,
            languages=tuple(self.languages[column] for column in kept),
            fragments=tuple(self.fragments[column] for column in kept),
        )
