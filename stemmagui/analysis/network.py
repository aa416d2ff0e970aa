"""The network of a source."""

from dataclasses import dataclass, replace

from stemmagui.analysis.distances import measure
from stemmagui.analysis.preparing import suited
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import DISTANCES, TREATMENTS
from stemmagui.metrics.stretches import overlap
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import Source
from stemmagui.runtime.job import Job
from stemmagui.runtime.registry import look_up
from stemmagui.splits.network import Network


@dataclass(frozen=True)
class NetworkSettings:
    """What decides a network, besides the recipe's spelling rules and treatment of gaps."""

    distance: str = "mismatch"
    least_places: int | None = None
    """Witnesses extant at fewer places are left out. None suits the number to the text."""

    def __post_init__(self) -> None:
        look_up(DISTANCES, self.distance, "distance")
        if self.least_places is not None and self.least_places < 0:
            raise StemmaError("The least number of places must not be negative.")

    def applied_to(self, recipe: Recipe) -> Recipe:
        """The recipe for the distances, without whatever has no say in them."""
        return replace(
            recipe,
            method="nj",
            distance=self.distance,
            compressor=recipe.compressor if self.distance == "ncd" else Recipe.compressor,
            draws=1,
            seed=recipe.seed if recipe.imputes else 0,
        )


def network_of(source: Source, recipe: Recipe, settings: NetworkSettings, job: Job) -> Network:
    from stemmagui.splits.neighbornet import check_network_size, neighbor_net

    check_network_size(len(source.witnesses))
    recipe, notices = suited(settings.applied_to(recipe), source)
    distances, title = measure(source, recipe, job)[0], ""
    if source.collation:
        # Imputed words are no evidence, so a fragment stays one.
        distances = replace(distances, overlap=overlap(source.collation))
        by = f" by {recipe.compressor}" * recipe.compresses
        title = f"{DISTANCES[recipe.distance]}{by}, {TREATMENTS[recipe.missing].short}"
    network = neighbor_net(distances, job, settings.least_places)
    return replace(network, notices=notices + network.notices, measure=title)
