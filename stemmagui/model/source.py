"""What was read from the editor's file, and how."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from stemmagui.model.catalogue import Catalogue, WitnessKind
from stemmagui.model.collation import Collation
from stemmagui.model.distances import Distances
from stemmagui.model.errors import Notice, StemmaError
from stemmagui.model.root_choice import RootChoice
from stemmagui.model.stemma import Stemma
from stemmagui.model.verdicts import Relation, Verdict

Role = Literal[WitnessKind, "first-hand", "corrector", "group", "other"]
WITNESS_ROLES: tuple[Role, ...] = ("manuscript", "print", "version", "quotation")
Orientation = Literal["columns", "rows"]
Blanks = Literal["omission", "lacuna", "by-length"]
Ditto = Literal["none", "base", "previous"]
Uncited = Literal["by-entry", "lemma", "unknown", "omission"]
Layer = Literal["first", "corrected"]
_CHOICES = {
    "orientation": Orientation,
    "blanks": Blanks,
    "ditto": Ditto,
    "uncited": Uncited,
    "layer": Layer,
}


class Siglum(NamedTuple):
    """What a siglum of the file stands for."""

    name: str
    role: Role = "manuscript"
    of: str = ""
    """The witness to which a first hand or a corrector belongs."""
    sporadic: bool = False
    """Whether an apparatus cites it only here and there, so that its silence says nothing."""

    @property
    def is_witness(self) -> bool:
        return self.role in WITNESS_ROLES


@dataclass(frozen=True)
class ImportSettings:
    """How to read a file. None leaves a choice to the reader, which says what it chose."""

    encoding: str | None = None
    separator: str | None = None
    quoting: bool | None = None
    """Whether quotation marks enclose cells, rather than belong to the words."""
    sheet: str | None = None
    first_row: int | None = None
    """The row, from 1, at which the table starts."""
    orientation: Orientation | None = None
    loci: int | None = None
    """How many leading columns name the places; rows, if the witnesses are in rows."""
    coded: bool | None = None
    lacuna_markers: tuple[str, ...] | None = None
    omission_markers: tuple[str, ...] | None = None
    blanks: Blanks | None = None
    long_run: int | None = None
    """The shortest run of blanks that is a lacuna, when they are told apart by length."""
    ditto: Ditto | None = None
    """Whose reading a sign such as " or = repeats; where a table has no such sign, a blank."""
    uncited: Uncited | None = None
    layer: Layer | None = None
    fold_hands: bool | None = None
    """Whether sigla such as 700-c are hands of another; left open, those with far less text are."""
    sigla: tuple[Siglum, ...] | None = None

    def __post_init__(self) -> None:
        for name, kind in _CHOICES.items():
            if (value := getattr(self, name)) not in (None, *get_args(kind)):
                raise StemmaError(f"“{name}” is one of {', '.join(get_args(kind))}, not “{value}”.")


AS_GUESSED = ImportSettings()


@dataclass(frozen=True, eq=False)
class Source:
    """A collation or, where the file holds no readings, distances alone."""

    name: str
    """For titles and messages."""
    collation: Collation | None = None
    distances: Distances | None = None
    other_layers: Collation | None = None
    """The hands that were not chosen, such as "A (a.c.)", each complete, at the same places."""
    notices: tuple[Notice, ...] = ()
    format: str = ""
    paths: tuple[str, ...] = ()
    """The file or files, to read again; empty for pasted text."""
    checksum: str = ""
    """SHA-256 of the bytes read."""
    settings: ImportSettings = AS_GUESSED
    """What the editor asked for."""
    chosen: ImportSettings = AS_GUESSED
    """What the reader used, guesses included."""
    catalogue: Catalogue = field(default_factory=dict)
    edition: Collation | None = None
    """The editor's own text: one row at the same places, with lacunae where it says nothing."""
    reference: Stemma | None = None
    """The stemma, or the families, that the file itself declares."""
    relations: tuple[Relation, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    archetype: RootChoice | None = None
    """Where the editor holds the root to be."""

    @property
    def witnesses(self) -> tuple[str, ...]:
        held = self.collation or self.distances
        return held.witnesses if held else ()
