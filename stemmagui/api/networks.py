"""A project's network as a picture or a file."""

from collections.abc import Callable
from dataclasses import dataclass, field

from stemmagui.figures.figure import Figure
from stemmagui.figures.network.drawing import NetworkDrawing, draw_network
from stemmagui.figures.network.style import NetworkStyle
from stemmagui.figures.stemma.colouring import Colouring, branch_colouring, styled_colouring
from stemmagui.figures.style import FigureStyle
from stemmagui.formats.writers.distances import write_splits
from stemmagui.model.catalogue import Catalogue
from stemmagui.model.stemma import Link, Stemma
from stemmagui.readings.apparatus import Apparatus
from stemmagui.render.export import FIGURE_FORMATS, figure_bytes
from stemmagui.runtime.job import Job
from stemmagui.runtime.registry import look_up
from stemmagui.splits.network import Network

NETWORK_EXPORTS = FIGURE_FORMATS | {".nex": "NEXUS with splits, for SplitsTree"}


@dataclass(frozen=True)
class NetworkSketch:
    """What a picture of the network is to show, as a value that any thread can draw."""

    network: Network
    style: NetworkStyle
    type_style: FigureStyle
    catalogue: Catalogue = field(default_factory=dict)
    stemma: Stemma | None = None
    """When its groups are to be laid over the network."""
    apparatus: Apparatus | None = None
    """When the readings of some `places` are to colour it."""
    places: range = range(0)

    def drawing(self, job: Job) -> NetworkDrawing:
        groups = self.stemma.splits(self.network.witnesses) if self.stemma else None
        return draw_network(
            self.network, self.style, self.type_style, job, self._colouring(), groups
        )

    def _colouring(self) -> Colouring:
        if self.apparatus:
            return _by_reading(self.network, self.apparatus, self.places)
        if self.stemma:
            return _by_branch(self.network, self.stemma)
        style, sigla = self.type_style, self.network.witnesses
        if not style.colour or (style.colour_by == "family" and not style.families):
            return Colouring()
        # Dates, kinds and named families need no tree, so a star stands for one.
        star = Stemma(sigla, {}, tuple(Link(sigla[0], siglum) for siglum in sigla[1:]))
        return styled_colouring(star, style, self.catalogue)


def network_bytes(network: Network, suffix: str, figure: Callable[[], Figure]) -> bytes:
    """`figure` is called only for the formats that are pictures."""
    look_up(NETWORK_EXPORTS, suffix := suffix.lower(), "format for a network")
    return figure_bytes(figure(), suffix) if suffix in FIGURE_FORMATS else write_splits(network)


def _by_branch(network: Network, stemma: Stemma) -> Colouring:
    """Witnesses that the network lacks are taken for lost, so that they use up no colours."""
    drawn = tuple(siglum for siglum in stemma.witnesses if siglum in network.witnesses)
    lost = {copy: "" for copy in stemma.copies if copy not in drawn}
    tree = Stemma(drawn, lost, stemma.descent)
    kinds = branch_colouring(tree, tree).kinds
    return Colouring(kinds, "Colours: the stemma’s main branches." if kinds else "")


def _by_reading(network: Network, apparatus: Apparatus, places: range) -> Colouring:
    """By the first of the places at which the witnesses differ, as the stemma is."""
    varying = (apparatus.compared.states[:, places.start : places.stop] > 0).any(axis=0)
    readings = apparatus.readings(place := places[int(varying.argmax())])
    kinds = {siglum: kind for kind, one in enumerate(readings) for siglum in one.witnesses}
    return Colouring(
        kinds,
        f"At {apparatus.spelt.locus(place)}:",
        tuple(reading.label for reading in readings),
        silent=frozenset(network.witnesses).difference(kinds),
    )
