"""The text that an editor prints, and all that its apparatus draws on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from stemmagui.model.arrays import Flags
from stemmagui.model.catalogue import Catalogue
from stemmagui.model.choices import TextChoice
from stemmagui.model.collation import Collation
from stemmagui.readings.apparatus import Apparatus


@dataclass(frozen=True, eq=False)
class EstablishedText:
    apparatus: Apparatus
    readings: Sequence[str]
    """The word printed at each place, unless a conjecture replaces it; "" for none."""
    choices: Sequence[TextChoice] = ()
    """The conjectures, cruces and notes. A chosen reading is in `readings` already."""
    ties: Sequence[range] = ()
    """Where neither the stemma nor the editor has decided."""
    layers: Collation | None = None
    """The manuscripts' other layers, at the same places: "M (p.c.)", "M (a.c.)", "M2"."""
    layer_of: Mapping[str, str] = field(default_factory=dict)
    """The manuscript of each layer that is not named as "M (p.c.)" is."""
    catalogue: Catalogue = field(default_factory=dict)
    groups: Mapping[str, Collection[str]] = field(default_factory=dict)
    """For the siglum of each lost copy, the witnesses that descend from it."""
    eliminated: Collection[str] = frozenset()
    passage: range | None = None
    """The places that are edited, if not all."""
    restored: Flags | None = None
    """In the text of a witness, where it is lost and the words are what it probably had."""
    title: str = ""

    @property
    def places(self) -> range:
        return self.passage or range(len(self.readings))
