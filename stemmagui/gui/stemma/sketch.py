"""What the stemma pane is to show, as a value that any thread can draw."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from stemmagui.figures.stemma import Colouring, Drawing, draw_stemma, styled_colouring
from stemmagui.figures.style import FigureStyle
from stemmagui.model.catalogue import Catalogue
from stemmagui.model.standing import Standing
from stemmagui.model.stemma import Stemma
from stemmagui.readings.apparatus import Apparatus
from stemmagui.readings.coincidences import transmission
from stemmagui.runtime.job import Job


@dataclass(frozen=True)
class Sketch:
    stemma: Stemma
    style: FigureStyle
    coverage: Mapping[str, float]
    catalogue: Catalogue
    reference: Stemma | None
    standing: Standing | None = None
    apparatus: Apparatus | None = None
    """When the readings of some `places` are to colour the stemma."""
    places: range = range(0)

    def of_reference(self) -> "Sketch | None":
        """The reference as it stands, in the same type and colours."""
        style = replace(self.style, nudges={}, least_support=0, key=False)
        return (
            replace(self, stemma=self.reference, style=style, standing=None)
            if self.reference
            else None
        )

    def drawing(self, job: Job | None = None) -> Drawing:
        if self.apparatus:
            colouring = _by_reading(self.stemma, self.apparatus, self.places)
        else:
            colouring = styled_colouring(self.stemma, self.style, self.catalogue, self.reference)
        return draw_stemma(
            self.stemma, self.style, self.coverage, colouring, self.catalogue, job, self.standing
        )


def _by_reading(stemma: Stemma, apparatus: Apparatus, places: range) -> Colouring:
    """By the first of the places at which the witnesses differ."""
    varying = (apparatus.compared.states[:, places.start : places.stop] > 0).any(axis=0)
    place = places[int(varying.argmax())]
    found = transmission(stemma, apparatus, place)
    extant = {siglum for reading in found.readings for siglum in reading.witnesses}
    return Colouring(
        found.held,
        f"At {apparatus.spelt.locus(place)}:",
        tuple(reading.label for reading in found.readings),
        found.arose,
        found.borrowed,
        frozenset(stemma.witnesses) - extant,
    )
