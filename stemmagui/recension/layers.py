"""A collation in two layers: which reading a witness has, and how it spells it."""

from functools import cached_property

import numpy as np

from stemmagui.model.arrays import Flags, Ints
from stemmagui.model.collation import Collation
from stemmagui.model.derived import derived
from stemmagui.readings.apparatus import Apparatus
from stemmagui.recension.slots import Slots
from stemmagui.recension.traits import traits


class Layers:
    """Spelling is copied far less faithfully than wording, so each has its own rates."""

    def __init__(self, spelt: Collation, compared: Collation) -> None:
        self.readings = Slots.of_readings(compared)
        self.spellings = forms = Slots.of_spellings(compared, spelt)
        states = compared.states[forms.holder, forms.place]
        self.reading_of: Ints = np.where(
            forms.attested & (states >= 0),
            self.readings.bounds[forms.place] + states,
            self.readings.unknown[forms.place],
        )
        """For each slot of the spellings."""
        self.reading_traits = traits(self.readings, spelt.coded)
        self.spelling_traits = traits(forms, spelt.coded)
        self.significant = compared.significant
        self.coded = spelt.coded

    @cached_property
    def lost(self) -> Flags:
        """The places that no witness has."""
        return np.equal(self.spellings.widths, 1)

    def spelt(self, word: str, place: int) -> list[int]:
        """The slots of the spellings at which witnesses have this word."""
        return [slot for slot in self.spellings.at(place) if self.spellings.words[slot] == word]


def layers_of(apparatus: Apparatus) -> Layers:
    return derived(apparatus.spelt, Layers, apparatus.compared)
